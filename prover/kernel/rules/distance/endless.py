"""Distances on endless boards, from those on finite ones: a window, or the board rolled up."""

import math
from itertools import count

from chess_encodings.errors import TooLarge
from chess_encodings.model import windows
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import ENDLESS, LINE, WRAPPED, Axis, Board, Cell, shifted
from prover.kernel.arithmetic import INF, Exact, Interval, exactly
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, require


def windowed(distance: Quantity, margin: int) -> Quantity:
    board, corner = windows.window(distance.board, distance.cells, margin)
    if max(board) > MAX_SIDE:
        raise TooLarge(f"the proof would need a window with a side of over {MAX_SIDE:,}")
    return Quantity(DISTANCE, distance.piece, board, tuple(shifted(cell, corner, -1) for cell in distance.cells))


def margin_for(distance: Quantity, moves: int) -> int:
    """If there is a path of at most so many moves, there is one in the window with this margin.

    A leaper has to get out and back. For a slider, fix the t words of a path. Their multiples then solve a system of
    inequalities with coefficients up to R and constants up to B, whose subdeterminants are at most D = (t + 1)! R^t B.
    So it has a solution with none above (t + 1) D (Schrijver, Theory of Linear and Integer Programming, Theorem 17.1).
    Where axes wrap with the common period L, the multiples keep their residues, and the unknowns are the quotients.
    """
    reach, axes, (source, target) = distance.rule.reach, distance.board.axes, distance.cells
    if not distance.rule.slides:
        return moves // 2 * reach
    period = math.lcm(*(axis.side for axis in axes if axis.wraps))
    walls = (x if axis.is_endless else axis.side for axis, x in zip(axes, source, strict=True) if axis != LINE)
    constant = max(1, *walls, *map(abs, shifted(target, source, -1))) + moves * reach * period
    quotient = (moves + 1) * math.factorial(moves + 1) * int((reach * period) ** moves) * constant
    return moves * reach * period * (quotient + 1)


def steinitz_margin(distance: Quantity) -> int:
    return 2 * len(distance.board) * distance.rule.reach


def beyond_window(distance: Quantity, margin: int, inside: Exact) -> Exact:
    """The lower bound that follows from one `inside` the window."""
    is_ample = set(distance.board.axes) == {LINE} and margin >= steinitz_margin(distance)
    if is_ample and (inside == INF or not distance.rule.slides):
        return inside
    first = 2 * (margin // distance.rule.reach) * (not distance.rule.slides)
    return min(inside, next(moves for moves in count(first) if margin_for(distance, moves) > margin))


@sound_on(ENDLESS)
def window(ledger: LedgerView, step: Step) -> Interval:
    """A path in the window with this `margin` is a path. And a short path can be kept inside: see `margin_for`.

    With no walls, any leaps of at most R along each of k axes can be ordered to stay within 2kR of the straight way,
    by Steinitz's lemma with Grinberg and Sevastyanov's constant k, applied to the leaps less their mean. Then the
    window has the leaper's very distance. A slide is so many leaps, so what is out of reach there is out of reach.
    """
    distance, margin = step.about(DISTANCE), step.integer("margin", 0, MAX_SIDE)
    known = ledger.bounds(windowed(distance, margin))
    return Interval(beyond_window(distance, margin, known.low), known.high)


def rolled(distance: Quantity, period: int) -> Quantity:
    if not period:
        axes = [LINE] * len(distance.board)
    elif distance.board.kind == WRAPPED:
        axes = [Axis(math.gcd(period, axis.side), wraps=True) if axis.wraps else axis for axis in distance.board.axes]
    else:
        axes = [Axis(period, wraps=True) if axis.is_endless else axis for axis in distance.board.axes]
    cells = (tuple(x % a.side if a.wraps else x for x, a in zip(cell, axes, strict=True)) for cell in distance.cells)
    return Quantity(DISTANCE, distance.piece, Board.of(axes), tuple(cells))


@sound_on(ENDLESS, WRAPPED)
def rolling(ledger: LedgerView, step: Step) -> Interval:
    """Wrap each endless axis with this `period`, or with 0 take away all the walls. A path stays a path.

    On a finite board, each axis that wraps is wound up further, to the part of the period that divides its side.
    """
    distance, period = step.about(DISTANCE), step.integer("period", 0, MAX_SIDE)
    require(distance.has_rule, "it needs a piece with moves")  # a new path may be longer than a completion's 2^k
    require(period or not any(axis.wraps for axis in distance.board.axes), "a path may need the axes that wrap")
    return Interval(ledger.bounds(rolled(distance, period)).low)


def next_to(distance: Quantity, cell: Cell, backward: bool) -> list[Cell]:
    """The cells one move after this one, or before it. Those are the moves on the mirror image of the board."""
    board = distance.board
    if not backward:
        return list(neighbours(distance.rule, board, cell))

    def mirrored(x: Cell) -> Cell:
        return tuple(2 * axis.low + axis.side - 1 - y for y, axis in zip(x, board.axes, strict=True))

    return list(map(mirrored, neighbours(distance.rule, board, mirrored(cell))))


@sound_on(ENDLESS)
def pocket(ledger: LedgerView, step: Step) -> Interval:
    """These `cells` hold the source but not the target, and no move leaves them. If `backward`, it is the reverse."""
    distance, backward = step.about(DISTANCE), bool(step.integer("backward", 0, 1))
    inside = set(step.cells("cells", distance.board))
    require(
        distance.cells[backward] in inside and distance.cells[not backward] not in inside, "the ends are not parted"
    )
    require(all(inside.issuperset(next_to(distance, cell, backward)) for cell in inside), "a move crosses the border")
    return exactly(INF)
