"""Lemmas that bound a quantity by others: of the same board, of another piece, or of a smaller board."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from chess_encodings.model.board import Board
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel import quantities as kinds
from prover.kernel.claim import Apply, Node
from prover.kernel.codec import decode_piece
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_DIMENSION
from prover.kernel.quantities import COMPONENTS, DIAMETER, DISTANCE, ECCENTRICITY, METRIC, METRICAL, RADIUS, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import has_quick_block
from prover.kernel.rules.distance.covers import every_dimension
from prover.kernel.rules.distance.lower_bounds import projects
from prover.kernel.rules.lemmas.gaps import has_moves
from prover.kernel.rules.lemmas.registry import lemma
from prover.kernel.rules.question import Bound, Question
from prover.kernel.rules.terms import INFINITY, Term, add, both, mul, op, quotient, sub
from prover.kernel.step import as_integer, require

MAX_LEAP = 24  # the sum of its two steps


@lemma(*METRICAL, kinds.MEAN_DISTANCE, kinds.POWER, COMPONENTS)
def order(question: Question) -> Bound:
    """By the definitions, a quantity lies between its least and its greatest value, and there is a component."""
    if question.kind is kinds.POWER:
        return Bound(low=question.sibling(kinds.MIN_POWER), high=question.sibling(kinds.MAX_POWER))
    if question.kind is COMPONENTS:
        return Bound(low=1)
    return Bound(low=question.sibling(RADIUS) if question.kind in kinds.ECCENTRICITIES else 0, high=question.sibling())


def comparison(question: Question, other: Question) -> Bound:
    """The kernel's rules `inclusion` and `order` in one, for a piece that has the moves of the other's."""
    require(question.kind in METRICAL and question.sibling().args[1] == other.sibling().args[1], "the boards differ")
    is_below = other.kind is DIAMETER or (question.kind, question.rest) == (other.kind, other.rest)
    is_below |= other.kind is ECCENTRICITY and (question.kind is RADIUS or question.rest[:1] == other.rest)
    require(is_below or (other.kind is not DISTANCE and other.rule.sign_symmetric), "the two cannot be compared")
    return Bound(has_moves(question, other.piece), high=mul(1 if is_below else 2, other.node()))


@lemma(METRIC, COMPONENTS)
def connected(question: Question) -> Bound:
    """With a finite diameter, and moves that can be taken back, there is one component, and distance is a metric."""
    require(question.rule.sign_symmetric, "the rule depends on signs")
    return Bound(op("<", question.sibling(), INFINITY), 1, 1)


@lemma(METRIC)
def one_cell(question: Question) -> Bound:
    """Any distance is a metric on a board of one cell."""
    return Bound(op("<=", question.sibling(), 0), 1)


@lemma(METRIC, COMPONENTS, ECCENTRICITY, RADIUS, kinds.MEAN_DISTANCE, kinds.WIENER, *kinds.TOURS)
def disconnected(question: Question) -> Bound:
    """Some distance is inf. If moves can be taken back, no cell then reaches all others, and so there is no tour."""
    apart = op("<=", INFINITY, question.sibling())
    if question.kind not in (METRIC, kinds.MEAN_DISTANCE, kinds.WIENER):
        require(question.rule.sign_symmetric, "the rule depends on signs")
    if question.kind.is_predicate:
        return Bound(apart, high=0)
    return Bound(apart, 2 if question.kind is COMPONENTS else INFINITY)


@lemma(*kinds.TOURS)
def gray_code(question: Question) -> Bound:
    """On side 2 a move adds a vector modulo 2. If these span the board, a Gray code in a basis of them is a tour."""
    require(question.rule.sign_symmetric, "the rule depends on signs")
    is_binary = both(op("=", question.side, 2), op(">=", question.dimension, 2))
    return Bound(both(is_binary, op("<=", question.sibling(COMPONENTS), 1)), 1)


@lemma(DIAMETER)
def premise(question: Question, moves: Any, first: Any) -> Bound:
    """A bound on this side for every dimension from the `first` on, as the rule `cover_every_dimension` gives it."""
    side, most, least = as_integer(question.side, 1), as_integer(moves, 0), as_integer(first, 1)
    fact = every_dimension(DIAMETER.name, question.piece, side, most, least)
    return Bound(both(fact, op(">=", question.dimension, least)), high=most)


@lemma(DISTANCE)
def room(question: Question, side: Any) -> Bound:
    """A larger cube has all the paths of the cube of this side. Any other path leaves that one, and comes back."""
    inner, rule = as_integer(side, 1), question.rule
    require(question.axes[0].coordinates, "a cell's coordinates are not at hand")
    inside = question.on_cube(inner, question.dimension).node()
    space = 0 if rule.slides else sub(inner - 1, op("max", *(axes.coordinates[0] for axes in question.axes)))
    return Bound(op(">=", question.side, inner), op("min", inside, add(quotient(space, rule.reach), 2)), inside)


@lemma(*METRICAL)
def projection(question: Question, piece: Any, axes: Any) -> Bound:
    """The kernel's rule of this name, onto the first `axes` axes of a cube of any dimension."""
    image, kept = decode_piece(piece), as_integer(axes, 1, MAX_DIMENSION)
    require(projects(question.rule, rule_of(image), None, range(kept)), "the projection of a move may be no move")
    cells = (Apply("cell", column) for column in zip(*map(question.on_axis, range(1, kept + 1)), strict=True))
    smaller = replace(question.on_cube(question.side, kept), rest=tuple(cells))
    return Bound(op(">=", question.dimension, kept), smaller.node(image))


@lru_cache(maxsize=256)
def _has_quick_block(block: Quantity, moves: int, spare: int) -> bool:
    return has_quick_block(LedgerView(), block, moves, spare)


def block_of(kind: Kind, piece: Piece, side: int, axes: int) -> Quantity:
    """What the lemmas of blocks bound a diameter or a radius by: itself, or the eccentricity of the centre."""
    centre = (((side - 1) // 2,) * axes,) if kind is RADIUS else ()
    return Quantity(ECCENTRICITY if centre else DIAMETER, piece, Board.cube(side, axes), centre)


@lemma(RADIUS, DIAMETER)
def blocks(question: Question, width: Any, moves: Any, first: Any, offset: Any) -> Bound:
    """The kernel's rule `pigeonhole`, in every dimension from the `first` on: d(n, k + width) <= d(n, k) + moves.

    The same holds of the centre's eccentricity, which bounds the radius: any of the centre's axes are a centre again.
    """
    side, start = as_integer(question.side, 1), as_integer(first, 1, MAX_DIMENSION)
    window = range(start, start + as_integer(width, 1, MAX_LEAP))
    block = partial(block_of, question.kind, question.piece, side)
    require(_has_quick_block(block(width), as_integer(moves, 0), start), "some axes hold no block")
    if question.kind is RADIUS:
        return _induction(question.dimension, window, lambda k: block(k).node(), moves, offset)
    return _induction(question.dimension, window, lambda k: question.on_cube(side, k).node(), moves, offset)


@lemma(RADIUS, DIAMETER)
def margins(question: Question, short: Any, long: Any, first: Any, offset: Any) -> Bound:
    """The kernel's rule `margins`, with k leaps: each axis takes the long step once, while the next takes the short."""
    cut, k = as_integer(short, 1, as_integer(long)) + long, question.dimension
    start = as_integer(first, 2 * long)
    window = range(start, start + as_integer(cut, 2, MAX_LEAP) * (2 if question.kind is RADIUS else 1))
    bound = _induction(question.side, window, lambda n: question.on_cube(n, k).node(), k, offset)
    return bound._replace(
        condition=both(has_moves(question, Piece("leaper", (short, long))), op(">=", k, 2), bound.condition)
    )


def _induction(x: Term, window: range, at: Callable[[int], Node], increase: Term, offset: Any) -> Bound:
    """A bound on f(x), given that f(y + p) <= f(y) + `increase` from the start of a window of p values on.

    With no offset j, it is f at the member of the window that is congruent to x, plus the increases. The quotient
    floor((increase * (y - 1) + j)/p) grows in the same way, so it is a bound too if it is one all over the window.
    """
    period, past = len(window), sub(x, window.start)
    if offset is not None:
        *bases, high = (quotient(add(mul(increase, sub(y, 1)), as_integer(offset)), period) for y in (*window, x))
        holds = (op("<=", at(y), base) for y, base in zip(window, bases, strict=True))
        return Bound(both(op(">=", x, window.start), *holds), high=high)
    high = at(window[-1])
    for residue in reversed(range(period - 1)):
        high = op("if", op("=", op("mod", past, period), residue), at(window[residue]), high)
    return Bound(op(">=", x, window.start), high=add(high, mul(increase, quotient(past, period))))
