"""Building and taking apart the trees that the lemmas speak in."""

from collections.abc import Iterable
from functools import cache

from prover.kernel.arithmetic import OPERATIONS, RELATIONS, Exact, calculate, compare
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal
from prover.language import parse

ZERO, ONE, INFINITY = Number(0), Number(1), Apply("inf")
ALWAYS, NEVER = Apply("=", (ZERO, ZERO)), Apply("=", (ZERO, ONE))


def is_finite_number(node: Node) -> bool:
    """Of a tree with no `inf`: whether it is a number, and has no part that could be infinite, as `least` can."""
    if isinstance(node, Binder):
        return node.kind in ("sum", "product") and is_finite_number(node.body)
    if isinstance(node, Apply):
        parts = node.args[1:] if node.name == "if" else node.args
        return node.name in (*OPERATIONS, "if") and all(map(is_finite_number, parts))
    return True


def constant(node: Node) -> Exact | None:
    """The value of a finite number that is written out."""
    match node:
        case Number(value):
            return value
        case Apply("neg" | "/" as name, args):
            values = [constant(argument) for argument in args]
            return None if None in values or values[1:] == [0] else OPERATIONS[name](*values)
    return None


def whole_constant(node: Node) -> int | None:
    value = constant(node)
    return value if isinstance(value, int) else None


def applied(name: str, args: Iterable[Node]) -> Node:
    """An operation on arguments that are defined and finite, worked out as far as they are constant."""
    parts = list(args)
    values = [constant(part) for part in parts]
    if name in ("+", "*", "min", "max"):
        known = [value for value in values if value is not None]
        parts = [part for part, value in zip(parts, values, strict=True) if value is None]
        parts = list(dict.fromkeys(parts)) if name in ("min", "max") else parts
        total = calculate(name, known) if known else None
        if total is not None and (not parts or (name, total) == ("*", 0)):
            return literal(total)
        parts += [] if total is None or (name, total) in (("+", 0), ("*", 1)) else [literal(total)]
        return parts[0] if len(parts) == 1 else Apply(name, tuple(parts))
    if name == "and":
        parts = [NEVER] if NEVER in parts else [part for part in parts if part != ALWAYS] or [ALWAYS]
        return parts[0] if len(parts) == 1 else Apply(name, tuple(parts))
    if name == "if" and parts[0] in (ALWAYS, NEVER):
        return parts[1 if parts[0] == ALWAYS else 2]
    if name == "if" and parts[1] == parts[2]:
        return parts[1]
    if name == "/" and parts[1] == ONE:
        return parts[0]
    if None not in values and name in OPERATIONS:
        return literal(calculate(name, values))
    if name in RELATIONS and values[0] is not None and values[1] is not None:
        return ALWAYS if compare(name, values[0], values[1]) else NEVER
    return Apply(name, tuple(parts))


def folded(node: Node) -> Node:
    """A defined and finite term, with its constant parts worked out."""
    return applied(node.name, map(folded, node.args)) if isinstance(node, Apply) else node


@cache
def _template(text: str, names: tuple[str, ...]) -> Node:
    return parse(text, dict.fromkeys(names, "number"))


def formula(text: str, **values: Node | int) -> Node:
    """A formula with no binder, written in the statement language, with trees or numbers for its letters."""

    def filled(node: Node) -> Node:
        if isinstance(node, Variable):
            value = values[node.name]
            return literal(value) if isinstance(value, int) else value
        return applied(node.name, map(filled, node.args)) if isinstance(node, Apply) else node

    return filled(_template(text, tuple(values)))


def by_residue(number: Node, cases: list[Node]) -> Node:
    """`cases[number mod len(cases)]`."""
    result = cases[-1]
    for residue in reversed(range(len(cases) - 1)):
        result = formula("if x mod m = j then a else b", x=number, m=len(cases), j=residue, a=cases[residue], b=result)
    return result
