"""Variables that range over cells, in terms of variables that range over whole numbers."""

from dataclasses import replace

from chess_encodings.clock import tick
from prover.kernel import sets
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, substitute, walk
from prover.kernel.limits import MAX_NODES
from prover.kernel.rules.lemmas.gaps import MEASURES, named_gap
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.question import one_by_one
from prover.kernel.rules.terms import ONE, ZERO, Term, both, joined, mul, op, plain, sub
from prover.kernel.step import require
from prover.kernel.trees import plain_value, replaced

MAX_LISTED = 64  # axes of a cube whose cells get coordinates, and members of a range or a set that is written out


def over_cells(name: str, board: Node, body: Node, scope: Scope) -> tuple[Node, Scope]:
    """What has to be proved of any one cell of the board.

    In a given dimension the cell is one variable for each coordinate. Otherwise it is only a name, and each measure
    of its gaps to another such cell is a variable, of which just what is true of all pairs is assumed.
    """
    axes = scope.axes(board, [])
    k, n, _ = axes[0]
    if len(axes) > 1 or (isinstance(k, int) and k <= MAX_LISTED):
        spans = [Span(f"{name}[{i}]", 0, sub(axis.side, 1)) for i, axis in enumerate(one_by_one(axes), 1)]
        cell = Apply("cell", tuple(Variable(span.variable) for span in spans))
        scope = scope.with_spans(spans)
        return unpacked(replaced(body, {Variable(name): cell}), {span.variable for span in scope.spans}), scope
    for other in [cell[0] for cell in scope.cells if cell[1:] == (n, k)]:
        widest, total, moving, odd = gaps = [named_gap(measure, other, name) for measure in MEASURES]
        ends = zip(gaps, (sub(n, 1), mul(k, sub(n, 1)), k, k), strict=True)
        scope = scope.with_spans(Span(gap.name, ZERO, most) for gap, most in ends if isinstance(gap, Variable))
        scope = scope.assuming(both(op("<=", odd, moving), op("<=", moving, total), op("<=", widest, total)))
        indices = {part.variable for part in walk(body) if isinstance(part, Binder)} - {other, name}
        body = replaced(body, _measures(other, name, indices, k) | _measures(name, other, indices, k))
    return body, replace(scope, cells=(*scope.cells, (name, n, k)))


def _measures(x: str, y: str, indices: set[str], k: Term) -> dict[Node, Node]:
    """The trees that define a measure of the gaps between two cells, each with the measure's variable."""
    widest, total, moving, odd = (named_gap(measure, x, y) for measure in MEASURES)
    found = {op(relation, Variable(x), Variable(y)): op(relation, widest, ZERO) for relation in ("=", "!=")}
    for i in indices:
        a, b = (op("coordinate", Variable(cell), Variable(i)) for cell in (x, y))
        for kind, where, term, measure in [
            ("max", None, op("abs", sub(a, b)), widest),
            ("sum", None, op("abs", sub(a, b)), total),
            ("sum", op("!=", a, b), ONE, moving),
            ("sum", None, op("if", op("=", a, b), 0, 1), moving),
            ("sum", op("=", op("mod", sub(a, b), 2), 1), ONE, odd),
            ("sum", None, op("mod", sub(a, b), 2), odd),
        ]:
            found[Binder(kind, i, op("range", 1, k), where, term)] = measure
    return found


def unpacked(node: Node, wholes: set[str]) -> Node:
    """With `(a, b)[2]` as `b`, and `(a, b) = (c, d)` by coordinates, in short sums and the like too.

    A cell has a value only if its coordinates are whole, so each has to be a number or one of the variables `wholes`.
    """
    if isinstance(node, Binder):
        if unrolled := _unrolled(node, wholes):
            return unrolled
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


def _unrolled(node: Binder, wholes: set[str]) -> Node | None:
    domain = plain_value(node.domain)
    name = {"sum": "+", "max": "max", "min": "min", "for": "and", "exists": "or"}.get(node.kind)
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
    return joined(name, parts)
