"""Bounds on placements by lines and colours, and what a smaller board shows."""

from itertools import combinations, product
from typing import Any

from chess_encodings.model.moves import directions
from prover.kernel.claim import Node
from prover.kernel.quantities import CLOSED_TOUR, DOMINATION, INDEPENDENCE, KINDS
from prover.kernel.rules.lemmas import words
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Bound
from prover.kernel.rules.terms import Term, add, both, mul, op, quotient, sub
from prover.kernel.rules.theorems.constructions import linked
from prover.kernel.rules.theorems.geometry import Box, Point, at, either, fresh, is_whole, moved, read_term, same
from prover.kernel.step import as_integer, as_list, require

MAX_GRIDS = 256
COLOURED = KINDS["chromatic_number"], KINDS["clique_number"]
DOMINATING = (DOMINATION, *(KINDS[f"{word}_domination"] for word in ("total", "independent", "connected")))


def labels(term: Node, scope: Scope, parts: Any) -> Bound:
    """Each part is [label, number]: a term in the cell, from 0 to below that number.

    If cells with the same labels attack one another, each class holds one piece at most. If they never do, the classes
    are colours.
    """
    box = Box.of(term, scope, INDEPENDENCE, *COLOURED)
    x, y, pairs = fresh("x", len(box.sides)), fresh("y", len(box.sides)), [as_list(part, 2) for part in as_list(parts)]
    found, numbers = [read_term(a, scope, x) for a, _ in pairs], [scope.whole(read_term(b, scope)) for _, b in pairs]
    fits = (both(is_whole(a), op(">=", a, 0), op("<", a, b)) for a, b in zip(found, numbers, strict=True))
    test = either(same(x, y), linked(box, x, y)) if box.question.kind is INDEPENDENCE else op("not", linked(box, x, y))
    classes = op("implies", same(found, [at(label, x, y) for label in found]), test)
    return Bound(both(box.over(x, both(*fits)), box.over(x, box.over(y, classes))), high=mul(*numbers))


def _cross(x: Point, y: Point) -> Term:
    return sub(mul(x[0], y[1]), mul(x[1], y[0]))


def grids(term: Node, scope: Scope, first: Any, second: Any, squares: Any) -> Bound:
    """All moves in the plane are multiples of two vectors. Each square is [side, x, y]: a grid of theirs from a corner.

    A piece dominates one row and one column of it at most. So fewer pieces than its side miss a row and a column.
    """
    box, (u, v) = Box.of(term, scope, *DOMINATING), (tuple(map(as_integer, as_list(w, 2))) for w in (first, second))
    area = as_integer(abs(u[0] * v[1] - u[1] * v[0]), 1)
    require(len(box.sides) == 2, "the board is not a plane")
    for move, _ in directions(box.question.rule, 2):
        crosses = [as_integer(_cross(move, w)) for w in (u, v)]
        require(0 in crosses and sum(crosses) % area == 0, "a move is no multiple of one of the vectors")
    found = [[scope.whole(read_term(part, scope)) for part in as_list(square, 3)] for square in as_list(squares)]
    require(len(found) <= MAX_GRIDS, "there are too many grids")
    fits = (
        box.holds(moved(moved(corner, u, i), v, j))
        for side, *corner in found
        for i, j in product((0, sub(side, 1)), repeat=2)
    )
    gaps = (list(map(sub, a[1:], b[1:])) for a, b in combinations(found, 2))
    apart = (either(*(op("!=", op("mod", _cross(gap, w), area), 0) for w in (u, v))) for gap in gaps)
    return Bound(both(*fits, *apart), add(*(side for side, *_ in found)))


def smaller_box(term: Node, scope: Scope, sides: Any) -> Bound:
    """Nothing blocks, so a smaller box has the same attacks among its cells."""
    box = Box.of(term, scope, INDEPENDENCE, KINDS["peaceable"], *COLOURED)
    inner = [as_integer(side, 1) for side in as_list(sides, len(box.sides))]
    return Bound(both(*(op(">=", *pair) for pair in zip(box.sides, inner, strict=True))), box.on(inner))


def odd_board(term: Node, scope: Scope) -> Bound:
    """If each move changes the colour, a closed tour has an even number of cells."""
    question = scope.question(term)
    require(question.kind is CLOSED_TOUR, "the theorem is about closed tours")
    alternates = words.colour_change(question.rule, 0, 2, 1).condition(question.dimension)
    return Bound(both(alternates, *(op("=", op("mod", axes.side, 2), 1) for axes in question.axes)), high=0)


def missed_line(term: Node, scope: Scope, axis: Any) -> Bound:
    """Fewer pieces than there are lines along this axis miss one. A direction leads from a piece to one cell of it."""
    box, along = Box.of(term, scope, *DOMINATING), as_integer(axis, 0, 1)
    require(len(box.sides) == 2, "the board is not a plane")
    steps = [move[1 - along] for move, _ in directions(box.question.rule, 2)]
    most = max(1, sum(step > 0 for step in steps), sum(step < 0 for step in steps))
    return Bound(low=op("min", box.sides[1 - along], quotient(box.sides[along], most, "ceil")))
