"""Putting a cell in the place of a variable leaves terms such as `(0, 3)[2]`. This works them out for a reader."""

from collections.abc import Container
from dataclasses import replace

from prover.kernel import sets
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, substitute, walk
from prover.kernel.trees import plain_value

MAX_WRITTEN_OUT = 8  # cases of a range
MAX_SYMBOLS = 200  # of the binder, so that nested ranges stay short
_JOINTS = {"for": "and", "exists": "or", "sum": "+", "product": "*", "min": "min", "max": "max"}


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
    """A short range case by case, or else the value."""
    domain, is_statement = plain_value(node.domain), node.kind in ("for", "exists")
    is_short = isinstance(domain, sets.Range) and 0 < sets.size(domain) <= MAX_WRITTEN_OUT
    if is_short and node.kind in _JOINTS and (is_statement or not node.where) and len([*walk(node)]) <= MAX_SYMBOLS:
        case = node.instance if is_statement else node.body
        cases = tuple(substitute(case, {node.variable: member}) for member in sets.members(domain))
        return Apply(_JOINTS[node.kind], cases) if cases[1:] else cases[0]
    is_bounded = not isinstance(domain, sets.Range) or domain.high is not None
    value = plain_value(node) if is_bounded and not is_statement and node.kind != "union" else None
    return None if value is None else literal(value)
