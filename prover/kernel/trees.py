"""What rules and search ask of a tree with variables."""

from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import ABOUT_ATTACKS, QUANTITIES, Apply, Binder, Node, Variable, walk
from prover.kernel.evaluate import Evaluator

_ON_BOARDS = {*QUANTITIES, *ABOUT_ATTACKS, "reach", "legal", "subsets"}
OPPOSITE = {"=": "!=", "!=": "=", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}


def free_variables(node: Node) -> set[str]:
    match node:
        case Variable(name):
            return {name}
        case Apply(_, args):
            return set().union(*map(free_variables, args))
        case Binder(_, variable, domain, where, body):
            inner = free_variables(body) | (free_variables(where) if where else set())
            return free_variables(domain) | (inner - {variable})
    return set()


def is_quantity(node: Node) -> bool:
    return isinstance(node, Apply) and node.name in QUANTITIES


def mentions_pieces(node: Node) -> bool:
    return any(isinstance(part, Apply) and part.name in _ON_BOARDS for part in walk(node))


def replaced(node: Node, changes: Mapping[Node, Node]) -> Node:
    """With these subtrees replaced, except below a binder that would capture a variable of either side."""
    if node in changes:
        return changes[node]
    if isinstance(node, Apply):
        return Apply(node.name, tuple(replaced(argument, changes) for argument in node.args))
    if isinstance(node, Binder):
        inner = {a: b for a, b in changes.items() if node.variable not in free_variables(a) | free_variables(b)}
        where = node.where and replaced(node.where, inner)
        return replace(node, domain=replaced(node.domain, changes), where=where, body=replaced(node.body, inner))
    return node


def value_of(node: Node, bindings: Mapping[str, Any] | None = None) -> Any:
    """The kernel's value of a tree that needs no fact. Raises Undecided or BadInput."""
    return Evaluator().exact(node, bindings or {})


def plain_value(node: Node) -> Any:
    """The value of a tree that needs no variable and no fact, or else None."""
    if not free_variables(node) and not mentions_pieces(node):
        with suppress(Undecided, BadInput):
            return value_of(node)
    return None


def has_binder(node: Node) -> bool:
    return any(isinstance(part, Binder) for part in walk(node))


def conjuncts(nodes: Iterable[Node]) -> Iterator[Node]:
    for node in nodes:
        yield from conjuncts(node.args) if isinstance(node, Apply) and node.name == "and" else [node]
