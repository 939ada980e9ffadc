"""Putting a cell in the place of a variable leaves terms such as `(0, 3)[2]`. This works them out for a reader."""

from collections.abc import Container
from dataclasses import replace

from prover.kernel import sets
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal, substitute, walk
from prover.kernel.trees import plain_value

MAX_WRITTEN_OUT = 8  # cases of a range
MAX_SYMBOLS = 200  # of the binder, so that nested ranges stay short
_JOINTS = {"for": "and", "exists": "or", "sum": "+", "product": "*", "min": "min", "max": "max", "cell": "cell"}


def with_coordinates(node: Node, kept: Container[Node] = ()) -> Node:
    """An equivalent tree. The parts that are `kept` stay as they are."""
    if node in kept:
        return node
    match node:
        case Apply("coordinate", (cell, axis)):
            cell, axis = with_coordinates(cell, kept), with_coordinates(axis, kept)
            return _coordinate(cell, axis) or replace(node, args=(cell, axis))
        case Apply(_, args):
            return replace(node, args=tuple(with_coordinates(argument, kept) for argument in args))
        case Binder(_, _, domain, where, body):
            if _runs_through_a_cell(node) and (plain := _written_out(node)):
                return with_coordinates(plain, kept)
            domain, body = with_coordinates(domain, kept), with_coordinates(body, kept)
            return replace(node, domain=domain, where=where and with_coordinates(where, kept), body=body)
    return node


def _coordinate(cell: Node, axis: Node) -> Node | None:
    match cell, plain_value(axis):
        case Apply("cell", coordinates), int(place) if 1 <= place <= len(coordinates):
            return coordinates[place - 1]
    return None


def _runs_through_a_cell(node: Binder) -> bool:
    """Whether its variable picks the coordinates of a cell that is written out."""
    picks = (part.args for part in walk(node) if isinstance(part, Apply) and part.name == "coordinate")
    return any(getattr(cell, "name", "") == "cell" and Variable(node.variable) in walk(axis) for cell, axis in picks)


def _written_out(node: Binder) -> Node | None:
    """A short range case by case. A count or a cell reads better as its value, and a long range has no other form."""
    domain = plain_value(node.domain)
    if not isinstance(domain, sets.Range) or domain.high is None or node.kind not in _JOINTS:
        return None
    is_statement = node.kind in ("for", "exists")
    is_short = 0 < sets.size(domain) <= MAX_WRITTEN_OUT and len([*walk(node)]) <= MAX_SYMBOLS
    prefers_value = not is_statement and (node.where or node.kind == "cell" or not is_short)
    if prefers_value and (value := plain_value(node)) is not None:
        return literal(value)
    if not is_short or (node.where and not is_statement and node.kind != "sum"):
        return None
    term = Apply("if", (node.where, node.body, Number(0))) if node.where else node.body
    case = node.instance if is_statement else term
    cases = tuple(substitute(case, {node.variable: member}) for member in sets.members(domain))
    return Apply(_JOINTS[node.kind], cases) if cases[1:] or node.kind == "cell" else cases[0]
