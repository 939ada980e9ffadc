"""Distances between cells whose coordinates have variables, on a box or on the lattice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from chess_encodings.model.board import Board, Cell, shifted
from chess_encodings.model.moves import directions, is_reversible
from chess_encodings.model.normal_words import cones
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Apply, Node, Variable
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.question import Bound, fixed_piece, one_by_one
from prover.kernel.rules.terms import ALWAYS, INFINITY, Term, add, both, div, mul, op, sub
from prover.kernel.rules.theorems import check_symbols
from prover.kernel.rules.theorems.geometry import (
    MAX_AXES,
    Box,
    Point,
    at,
    attacks,
    either,
    fresh,
    is_whole,
    moved,
    read_term,
    same,
)
from prover.kernel.step import as_integer, as_list, require
from prover.kernel.trees import plain_value


class Trip(NamedTuple):
    """A well-formed distance. On the lattice it has no box."""

    piece: Piece
    box: Box | None
    source: Point
    target: Point

    @staticmethod
    def of(term: Node, scope: Scope) -> "Trip":
        match term:
            case Apply("distance", (mover, Apply("lattice") as frame, Apply("cell", xs), Apply("cell", ys))):
                require(isinstance(board := plain_value(frame), Board) and len(board) <= MAX_AXES, "the board varies")
                piece = Quantity(DISTANCE, fixed_piece(mover), board, ((0,) * len(xs), (0,) * len(ys))).piece
                return Trip(piece, None, list(map(scope.whole, xs)), list(map(scope.whole, ys)))
        box = Box.of(term, scope, DISTANCE)
        require(box.question.axes[0].coordinates, "a cell's coordinates are not at hand")
        return Trip(box.piece, box, *zip(*(axis.coordinates for axis in one_by_one(box.question.axes)), strict=True))

    def holds(self, cell: Point) -> Node:
        return self.box.holds(cell) if self.box else ALWAYS

    def everywhere(self, cell: Sequence[Variable], body: Node) -> Node:
        """The body may bind none of the cell's variables. The lattice is taken orthant by orthant."""
        if self.box:
            return self.box.over(cell, body)
        check_symbols([body], 2 ** len(cell))
        parts = [at(body, cell, list(map(mul, signs, cell))) for signs in product((1, -1), repeat=len(cell))]
        return both(*(_from_zero(cell, part) for part in parts))


def _from_zero(variables: Sequence[Variable], body: Node, kind: str = "for") -> Node:
    for variable in reversed(variables):
        body = Span(variable.name, 0, INFINITY).over(body, kind)
    return body


def _vector(data: Any, axes: int) -> Cell:
    return tuple(map(as_integer, as_list(data, axes)))


def one_move(term: Node, scope: Scope) -> Bound:
    """By the definition."""
    trip = Trip.of(term, scope)
    return Bound(attacks(trip.piece, trip.source, trip.target), 1, 1)


def up_to_two(term: Node, scope: Scope, is_exact: Any) -> Bound:
    """Distinct cells that no move joins are at least 2 apart. If the diameter is at most 2, that is all."""
    trip = Trip.of(term, scope)
    value = op("if", same(trip.source, trip.target), 0, op("if", attacks(trip.piece, trip.source, trip.target), 1, 2))
    return Bound(op("<=", scope.question(term).sibling(), 2), value, value) if is_exact else Bound(low=value)


def runs(term: Node, scope: Scope, legs: Any) -> Bound:
    """Each leg is [move, times]. A box is convex, so a straight run stays in it if its ends do."""
    trip = Trip.of(term, scope)
    cell, conditions, total = trip.source, [], list[Term]()
    for move, data in ((_vector(a, len(cell)), b) for a, b in (as_list(leg, 2) for leg in as_list(legs))):
        require(rule_of(trip.piece).joins((0,) * len(move), move), "a leg is not by a move")
        total.append(times := scope.whole(read_term(data, scope)))
        conditions += [op(">=", times, 0), trip.holds(cell := moved(cell, move, times))]
    return Bound(both(*conditions, same(cell, trip.target)), high=add(*total))


def normal_words(term: Node, scope: Scope, data: Any, is_upper: Any) -> Bound:
    """The distance on the lattice is the length of the gap's normal word, if it has one. No box has a shorter path.

    An upper bound needs that word to exist. It does if the gap is a sum of moves, taken any whole number of times.
    """
    trip, bound = Trip.of(term, scope), scope.number(read_term(data, scope))
    require(not (is_upper and trip.box), "a box may have only longer paths")
    gap, conditions = list(map(sub, trip.target, trip.source)), []
    check_symbols([*gap, bound], len(found := cones(trip.piece, len(gap))))
    for corner, word, free in found:
        point: Point = corner
        for move, times in zip(free, counts := fresh("t", len(free)), strict=True):
            point = moved(point, move, times)
        test = op("<=" if is_upper else ">=", add(*word, *counts), bound)
        conditions.append(_from_zero(counts, op("implies", same(point, gap), test)))
    if not is_upper:
        return Bound(both(*conditions), bound)
    return Bound(
        both(_is_spanned(gap, [m for m, _ in directions(rule_of(trip.piece), len(gap))]), *conditions), high=bound
    )


def _is_spanned(gap: Point, vectors: Sequence[Cell]) -> Node:
    """Bring the vectors to echelon form by Euclid's algorithm, and divide the gap by them."""
    conditions = []
    for axis in range(len(gap)):
        while len(leading := sorted((v for v in vectors if v[axis]), key=lambda v: abs(v[axis]))) > 1:
            least = leading[0]
            vectors = [least, *(shifted(v, least, -(v[axis] // least[axis])) for v in vectors)]
        times = div(gap[axis], leading[0][axis]) if leading else 0
        conditions.append(is_whole(times) if leading else op("=", gap[axis], 0))
        gap, vectors = moved(gap, leading[0], mul(-1, times)) if leading else gap, [v for v in vectors if not v[axis]]
    return both(*conditions)


def _backward(trip: Trip, cell: Point, *copied: Node) -> Iterator[tuple[list[Variable], Point]]:
    """Each cell that has a move to this one, with the variable for a slide's further length."""
    moves = directions(rule_of(trip.piece), len(cell))
    check_symbols(copied, len(moves) * (1 if trip.box else 2 ** len(cell)))
    for move, slides in moves:
        yield (further := fresh("t", slides)), moved(cell, move, mul(-1, add(1, *further)))


def potential(term: Node, scope: Scope, data: Any) -> Bound:
    """If a function f of the cell is at most 0 at the source, and no move raises it by over 1, it is a lower bound."""
    trip = Trip.of(term, scope)
    f = read_term(data, scope, x := fresh("x", len(trip.source)))
    tests = [op("<", op("abs", f), INFINITY)]
    for further, y in _backward(trip, x, f):
        tests.append(_from_zero(further, op("implies", trip.holds(y), op("<=", f, add(at(f, x, y), 1)))))
    condition = both(op("<=", at(f, x, trip.source), 0), *(trip.everywhere(x, test) for test in tests))
    return Bound(condition, at(f, x, trip.target))


def descent(term: Node, scope: Scope, data: Any, region: Any) -> Bound:
    """In the region, f is not negative, and each cell but the source has a move to it from one where f is 1 less."""
    trip = Trip.of(term, scope)
    f, inside = read_term(data, scope, x := fresh("x", len(trip.source))), read_term(region, scope, x, "truth")
    ways = (
        _from_zero(further, both(trip.holds(y), at(inside, x, y), op("<=", add(at(f, x, y), 1), f)), "exists")
        for further, y in _backward(trip, x, f, inside)
    )
    descends = both(op("<", f, INFINITY), op(">=", f, 0), either(same(x, trip.source), *ways))
    condition = both(at(inside, x, trip.target), trip.everywhere(x, op("implies", inside, descends)))
    return Bound(condition, high=at(f, x, trip.target))


def reversal(term: Node, scope: Scope) -> Bound:
    """If moves can be taken back, so can a path."""
    question = scope.question(term)
    require(question.kind is DISTANCE and rule_of(question.piece) and is_reversible(question.piece), "it is one-way")
    return Bound(high=replace(question, rest=question.rest[::-1]).node())


def triangle(term: Node, scope: Scope, place: Any) -> Bound:
    """One path may follow another. The cell between them is the target of the named distance at this place."""
    question, named = scope.question(term), scope.values[as_integer(place, 0, len(scope.values) - 1)][0]
    require(question.kind is named.kind is DISTANCE and rule_of(question.piece), "these are not distances by moves")
    (source, target), middle = question.rest, named.rest[1]
    return Bound(high=add(*(replace(question, rest=ends).node() for ends in ((source, middle), (middle, target)))))
