"""Cells and short ranges, written out."""

from dataclasses import replace

from chess_encodings.clock import tick
from prover.kernel import sets
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, substitute, walk
from prover.kernel.limits import MAX_NODES
from prover.kernel.rules.terms import ZERO, joined, plain
from prover.kernel.step import require
from prover.kernel.trees import plain_value

MAX_LISTED = 64  # axes of a cube whose cells get coordinates, and members of a range or a set that is written out
JOINS = {"sum": "+", "max": "max", "min": "min", "for": "and", "exists": "or", "cell": "cell"}


def unpacked(node: Node, wholes: set[str]) -> Node:
    """With `(a, b)[2]` as `b`, and `(a, b) = (c, d)` by coordinates, in short sums and the like too.

    A cell has a value only if its coordinates are whole, so each has to be a number or one of the variables `wholes`.
    """
    if isinstance(node, Binder):
        if written := unrolled(node, wholes):
            return written
        inner = wholes | {node.variable} if _has_whole_members(node.domain) else wholes - {node.variable}
        return replace(node, where=node.where and unpacked(node.where, inner), body=unpacked(node.body, inner))
    if not isinstance(node, Apply):
        return node
    match node.name, args := tuple(unpacked(argument, wholes) for argument in node.args):
        case "coordinate", (Apply("cell", xs), axis) if _are_whole(xs, wholes):
            if isinstance(place := plain(axis), int) and 1 <= place <= len(xs):
                return xs[place - 1]
        case "=" | "!=", (Apply("cell", xs), Apply("cell", ys)) if len(xs) == len(ys) and _are_whole(xs + ys, wholes):
            return joined("and" if node.name == "=" else "or", [Apply(node.name, p) for p in zip(xs, ys, strict=True)])
    return Apply(node.name, args)


def _are_whole(terms: tuple[Node, ...], wholes: set[str]) -> bool:
    return all(isinstance(x, Number) or (isinstance(x, Variable) and x.name in wholes) for x in terms)


def _has_whole_members(domain: Node) -> bool:
    if isinstance(members := plain_value(domain), frozenset):
        return all(isinstance(member, int) for member in members)
    return isinstance(domain, Apply) and domain.name == "range"


def unrolled(node: Binder, wholes: set[str]) -> Node | None:
    domain = plain_value(node.domain)
    name = JOINS.get(node.kind)
    if name is None or not isinstance(domain, sets.Range) or not 0 < sets.size(domain) <= MAX_LISTED:
        return None
    body = node.instance if name in ("and", "or") else node.body
    if node.where is not None and name not in ("and", "or"):
        if name != "+":
            return None
        body = Apply("if", (node.where, body, ZERO))
    parts, symbols = [], 0
    for member in sets.members(domain):
        tick()
        parts.append(unpacked(substitute(body, {node.variable: member}), wholes))
        require((symbols := symbols + sum(1 for _ in walk(parts[-1]))) <= MAX_NODES, "nested ranges are too long")
    return Apply(name, tuple(parts)) if name == "cell" else joined(name, parts)
