"""Lower bounds on distances that list no cells, and so hold on boards of any size."""

import math
from collections.abc import Iterator, Sequence
from functools import cache, reduce
from typing import NamedTuple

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


class Joint(NamedTuple):
    """An automaton's state, with the states of those automata of another rule that can read the same word."""

    automaton: MoveAutomaton
    state: int
    others: frozenset[tuple[MoveAutomaton, int]]

    def successors(self, kept: bool = True) -> Iterator["Joint"]:
        """After one more axis, which the others read only if it is kept."""
        for m, target in self.automaton.edges[self.state].items():
            others = ((other, other.edges[s][m]) for other, s in self.others if m in other.edges[s])
            yield Joint(self.automaton, target, frozenset(others) if kept else self.others)

    def is_matched(self, ends: bool = True) -> bool:
        """Whether another accepts too. If the word `ends` here, that is asked only of one that is a move."""
        return (ends and self.state not in self.automaton.accepting) or any(s in g.accepting for g, s in self.others)


def side_by_side(rule: Rule, image: Rule) -> frozenset[Joint]:
    """Each automaton at its start, beside those of the image that have its multiples."""
    starts = ((g, frozenset((h, 0) for h in image.automata if h.slides or not g.slides)) for g in rule.automata)
    return frozenset(Joint(automaton, 0, others) for automaton, others in starts)


def projects(rule: Rule, image: Rule, dimension: int | None, axes: Sequence[int]) -> bool:
    """True only if each move, seen on these axes alone, is a move of `image` or stands still. None is any dimension."""

    @cache
    def advance(layer: frozenset[Joint], kept: bool) -> frozenset[Joint]:
        tick()
        if len(layer) > MAX_JOINT_STATES * len(rule.automata):
            raise TooLarge("the two rules are too intricate to compare")
        return frozenset(following for joint in layer for following in joint.successors(kept))

    kept = map(set(axes).__contains__, range(dimension or axes[-1] + 1))
    return all(joint.is_matched(dimension is not None) for joint in reduce(advance, kept, side_by_side(rule, image)))


def projected(quantity: Quantity, piece: Piece, axes: Sequence[int]) -> Quantity:
    board, *cells = (tuple(row[axis] for axis in axes) for row in (quantity.board, *quantity.cells))
    return Quantity(quantity.kind, piece, Board(board), tuple(cells))


def projection(ledger: LedgerView, step: Step) -> Interval:
    """A quantity is at least what it is for `piece` on some of the `axes`, if the rule `projects` to that piece's.

    A path projects to a path that is no longer, and each cell of the smaller board is a projection.
    """
    quantity = step.about(*METRICAL)
    axes = [as_integer(axis, 0, len(quantity.board) - 1) for axis in step.items("axes")]
    require(axes and axes == sorted(set(axes)), "the axes do not ascend")
    image = projected(quantity, decode_piece(step.data.get("piece")), axes)
    require(projects(quantity.rule, image.rule, len(quantity.board), axes), "the projection of a move may be no move")
    return Interval(ledger.bounds(image).low)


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
