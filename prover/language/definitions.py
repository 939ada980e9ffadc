"""`let`: a definition, a use of one, and writing the uses out. The kernel sees only what has been written out."""

import string
from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from chess_encodings.errors import PastLimit
from prover.kernel.claim import Apply, Binder, Node, Variable
from prover.kernel.limits import MAX_DEPTH, MAX_NODES
from prover.kernel.trees import free_variables
from prover.language.syntax import ASSOCIATIVE, Syntax, as_board, as_cells, union_of

_SPARE_LETTERS = "ijlmpqtuvw" + string.ascii_letters + "αβγεζηθικλμξπρστφχψω"


@dataclass(frozen=True, eq=False)
class Definition:
    """What a parameter is depends on the argument, so the body is read once for each list of sorts that it meets."""

    name: str
    parameters: tuple[str, ...]
    syntax: Syntax
    number: int  # its place among the definitions of its text
    earlier: Mapping[str, "Definition"]
    bodies: dict[tuple[str, ...], tuple[Node, str]] = field(default_factory=dict)  # each with its own sort


@dataclass(frozen=True, kw_only=True)
class Use(Apply):
    definition: Definition
    body: Node = field(compare=False)
    sort: str = field(compare=False)


def expanded(node: Node) -> Node:
    """With each use replaced by its body. A variable that a body binds is renamed if an enclosing one has its name."""
    left = MAX_NODES

    def visit(node: Node, values: Mapping[str, Node], taken: frozenset[str], use: Use | None, depth: int) -> Node:
        nonlocal left
        if use and ((left := left - 1) < 0 or depth > 2 * MAX_DEPTH):
            limit = f"{MAX_NODES:,} symbols, or of {MAX_DEPTH} levels of nesting"
            raise PastLimit(f"written out, {use.definition.name} is past the limit of {limit}", use.span)
        match node:
            case Variable(name):
                if name in values and not isinstance(values[name], Variable):  # count its symbols once more
                    visit(values[name], {}, frozenset(), use, depth)
                return values.get(name, node)
            case Binder(_, variable, domain, where, body):
                name = variable
                if use and variable in taken:
                    name = next((letter for letter in _SPARE_LETTERS if letter not in taken), "")
                    if not name:
                        raise PastLimit("written out, this has more variables than there are letters", use.span)
                inner = {**values, variable: Variable(name)}, taken | {name}, use, depth + 1
                over = visit(domain, values, taken, use, depth + 1)
                return replace(
                    node, variable=name, domain=over, where=where and visit(where, *inner), body=visit(body, *inner)
                )
            case Apply(name, args):
                parts = tuple(visit(argument, values, taken, use, depth + 1) for argument in args)
                if isinstance(node, Use):
                    given = dict(zip(node.definition.parameters, parts, strict=True))
                    return visit(node.body, given, taken, use or node, depth + 1)
                return _rebuilt(node, parts)
        return node

    return visit(node, {}, frozenset(free_variables(node)), None, 0)


def _rebuilt(node: Apply, parts: tuple[Node, ...]) -> Node:
    """A name that was taken for some set of cells may turn out to be a whole board, and one for a piece a union."""
    if node.name == "region":
        return as_board(parts[0], node.span)
    if node.name == "C":
        return as_cells(parts[0], node.span)
    if node.name == "|":
        return union_of(parts, node.span)
    if node.name in ASSOCIATIVE and isinstance(first := parts[0], Apply) and first.name == node.name:
        parts = (*first.args, *parts[1:])  # as the parser would read the text
    return Apply(node.name, parts, node.span)
