"""Lower bounds on distances that list no cells, and so hold on boards of any size."""

import math
from collections.abc import Collection, Sequence
from functools import cache, reduce

from chess_encodings.clock import tick
from chess_encodings.cnf import path as formulas
from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.board import Board, size
from chess_encodings.model.moves import power
from chess_encodings.model.pieces import Piece
from prover.kernel.arithmetic import Interval
from prover.kernel.codec import decode_piece
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_BITS
from prover.kernel.lrat import require_refuted
from prover.kernel.quantities import DISTANCE, ECCENTRICITIES, METRICAL
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, as_integer, require

MAX_WIDTH = 256
MAX_JOINT_STATES = 5000
Joint = frozenset[tuple[int, tuple[int | None, ...]]]  # an automaton's state, with those of the image's automata


def path_formula(distance: Quantity, moves: int, width: int) -> Formula:
    """Exact if `width` is 0, and otherwise relaxed to numbers of so many bits."""
    rule, board, (source, target) = distance.rule, distance.board, distance.cells
    if width:
        return formulas.wrapped_path(rule, board, source, target, moves, width)
    return formulas.path(rule, board, source, target, moves)


def no_path(ledger: LedgerView, step: Step) -> Interval:
    """A path of at most `moves` moves would satisfy the formula of this `width`, so a refutation excludes them all."""
    moves = step.integer("moves")
    require_refuted(path_formula(step.about(DISTANCE), moves, step.integer("width", 0, MAX_WIDTH)), step)
    return Interval(moves + 1)


def _casts_into(automaton: MoveAutomaton, image: Rule, dimension: int, axes: Collection[int]) -> bool:
    """Run the automaton on all axes, and beside it, on the kept ones, each automaton of the image that has its
    multiples.
    """
    others = [other for other in image.automata if other.slides or not automaton.slides]

    @cache
    def advance(joint: Joint, kept: bool) -> Joint:
        tick()
        if len(joint) > MAX_JOINT_STATES:
            raise TooLarge("the two rules are too intricate to compare")
        return frozenset(
            (following, tuple(g.read(s, [m]) for g, s in zip(others, theirs, strict=True)) if kept else theirs)
            for state, theirs in joint
            for m, following in automaton.edges[state].items()
        )

    start: Joint = frozenset({(0, (0,) * len(others))})
    joint = reduce(advance, (axis in axes for axis in range(dimension)), start)
    ends = (theirs for state, theirs in joint if state in automaton.accepting)
    return all(any(s in g.accepting for g, s in zip(others, theirs, strict=True)) for theirs in ends)


def projects(rule: Rule, image: Rule, dimension: int, axes: Sequence[int]) -> bool:
    """True only if each move, seen on these axes alone, is a move of `image` or stands still."""
    return all(_casts_into(automaton, image, dimension, set(axes)) for automaton in rule.automata)


def projected(quantity: Quantity, piece: Piece, axes: Sequence[int]) -> Quantity:
    board, *cells = (tuple(row[axis] for axis in axes) for row in (quantity.board, *quantity.cells))
    return Quantity(quantity.kind, piece, Board(board), tuple(cells))


def projection(ledger: LedgerView, step: Step) -> Interval:
    """A quantity is at least what it is for `piece` on some of the `axes`, if the rule `projects` to that piece's.

    The shadow of a path is a path that is no longer, and each cell of the smaller board is a shadow.
    """
    quantity = step.about(*METRICAL)
    axes = [as_integer(axis, 0, len(quantity.board) - 1) for axis in step.items("axes")]
    require(axes and axes == sorted(set(axes)), "the axes do not ascend")
    shadow = projected(quantity, decode_piece(step.data.get("piece")), axes)
    require(projects(quantity.rule, shadow.rule, len(quantity.board), axes), "the shadow of a move may be no move")
    return Interval(ledger.bounds(shadow).low)


def displaced(quantity: Quantity, shift: Sequence[int]) -> Quantity:
    """The distance across `shift` on a box that holds the board, wherever in its lower half the start is."""
    start = tuple((side - 1) // 2 for side in quantity.board)
    box = tuple(side + x for side, x in zip(quantity.board, start, strict=True))
    return Quantity(
        DISTANCE, quantity.piece, Board(box), (start, tuple(x + d for x, d in zip(start, shift, strict=True)))
    )


def displacement(ledger: LedgerView, step: Step) -> Interval:
    """Every eccentricity is at least the `displaced` distance of a `displacement` of at most half of each side.

    The rule ignores signs, so reflect any cell into the lower half of each axis. The displacement fits from there,
    and a path that makes it, shifted to begin at the start of the larger box, stays in that box.
    """
    quantity = step.about(*ECCENTRICITIES)
    require(quantity.rule.sign_symmetric, "the rule depends on signs")
    shift = step.cell("displacement", tuple(side // 2 + 1 for side in quantity.board))
    return Interval(ledger.bounds(displaced(quantity, shift)).low)


def volumes(quantity: Quantity) -> tuple[int, int]:
    """How many displacements are one move that fits on the board, and how many an eccentricity has to make."""
    rule, board = quantity.rule, quantity.board
    if sum(side.bit_length() for side in board) > MAX_BITS:
        raise TooLarge("the board has too many cells to count")
    needed = size(tuple(2 * room + 1 for room in quantity.gaps) if rule.sign_symmetric else board)
    return power(rule, tuple(2 * side - 1 for side in board), tuple(side - 1 for side in board)), needed


def falls_short(kinds: int, needed: int, moves: int) -> bool:
    if min(kinds, moves) * (kinds + moves).bit_length() > MAX_BITS:
        raise TooLarge("there are too many paths to count")
    return math.comb(kinds + moves, moves) < needed


def volume(ledger: LedgerView, step: Step) -> Interval:
    """Of M kinds of move, at most t = `moves` have at most C(M + t, t) sums. If more are needed, some cell is farther.

    Each cell needs a sum of its own. If the rule ignores signs, so does the set of sums: then it has to hold each
    displacement within the `gaps`, in either direction.
    """
    moves = step.integer("moves")
    require(falls_short(*volumes(step.about(*ECCENTRICITIES)), moves), "so many moves may reach every cell")
    return Interval(moves + 1)
