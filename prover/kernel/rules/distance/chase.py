"""Steps about a piece that runs after a pawn."""

from collections.abc import Iterator, Mapping
from functools import lru_cache
from itertools import product
from types import MappingProxyType

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import BOX, ENDLESS, WRAPPED, Board, Cell, cells, size
from chess_encodings.model.pieces import PAWN_AXIS, rule_of
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.maps import on_rank
from prover.kernel.quantities import CATCHES, CHASER, DISTANCE, INTERCEPTS, pawn_attacks
from prover.kernel.quantity import Quantity
from prover.kernel.step import FALSE, TRUE, Step, require

MAX_GAME_CELLS = 100 * 100
MAX_TABLED_CELLS = 16 * 16
Position = tuple[Cell, int, bool]  # the king's cell, the pawn's rank, and whether the king is to move


def meeting(quantity: Quantity, time: int) -> Quantity:
    """The chaser's distance to where the pawn is after so many steps."""
    chaser, pawn = quantity.cells
    return quantity.sibling(DISTANCE, chaser, on_rank(pawn, pawn[PAWN_AXIS] + time))


def times(quantity: Quantity) -> range:
    return range(quantity.board[PAWN_AXIS] - quantity.cells[1][PAWN_AXIS])


@sound_on(BOX, WRAPPED, ENDLESS)
def interception(ledger: LedgerView, step: Step) -> Interval:
    """By definition: the chaser is in time at step `time`, or, if no time is given, late at every step."""
    quantity = step.about(INTERCEPTS)
    if "time" in step.data:
        time = step.integer("time", 0, times(quantity)[-1])
        require(ledger.bounds(meeting(quantity, time)).high <= time, "the chaser may be late")
        return TRUE
    for time in times(quantity):
        tick()
        require(ledger.bounds(meeting(quantity, time)).low > time, "the chaser may be in time")
    return FALSE


def opening(quantity: Quantity) -> Position:
    return quantity.cells[0], quantity.cells[1][1], bool(quantity.numbers[0])


def replies(board: Board, file: int, position: Position) -> Iterator[Position]:
    """The positions after each legal move. The king has captured when it stands on the pawn's cell.

    The king may not stay where the pawn attacks. A pawn that is blocked passes, as its own king would move instead.
    """
    (king, rank, king_moves), last = position, board[1] - 1
    if king_moves:
        for cell in neighbours(rule_of(CHASER), board, king):
            if cell == (file, rank) or (rank < last and not pawn_attacks(board, (file, rank), cell)):
                yield cell, rank, False
    elif rank == last or king == (file, rank + 1):
        yield king, rank, True
    else:
        yield king, rank + 1, True
        if rank == 1 and last >= 3 and king != (file, 3):
            yield king, 3, True


def winning_positions(quantity: Quantity) -> Mapping[Position, int]:
    """The positions from which the king forces the capture, each with the half-moves that it needs."""
    if quantity.board[0] * quantity.board[1] > MAX_GAME_CELLS:
        raise TooLarge(f"the game is solved on boards of up to {MAX_GAME_CELLS:,} cells")
    only = opening(quantity) if size(quantity.board) > MAX_TABLED_CELLS else None
    return MappingProxyType(_solved(quantity.board, quantity.cells[1][0], only))


@lru_cache(maxsize=16)
def _solved(board: Board, file: int, only: Position | None) -> dict[Position, int]:
    """The game from one position, or with None from all, so that a range of positions shares the work."""
    positions = [only] if only else list(product(cells(board), range(1, board[1]), (False, True)))
    parents: dict[Position, list[Position]] = {position: [] for position in positions}
    needed, won = {}, []  # how many more replies have to be wins, before a position is one
    for position in positions:
        tick()
        if position[0] == (file, position[1]):
            won.append(position)
            continue
        following = list(replies(board, file, position))
        needed[position] = 1 if position[2] else len(following)
        for reply in following:
            if reply not in parents:
                positions.append(reply)
            parents.setdefault(reply, []).append(position)
    depths = dict.fromkeys(won, 0)
    for position in won:
        tick()
        for parent in parents[position]:
            needed[parent] -= 1
            if needed[parent] == 0:
                depths[parent] = depths[position] + 1
                won.append(parent)
    return depths


@sound_on(BOX, WRAPPED)
def game(ledger: LedgerView, step: Step) -> Interval:
    """Retrograde analysis: the king wins if one of its moves leads to a win, or if all of the pawn's do."""
    quantity = step.about(CATCHES)
    return exactly(int(opening(quantity) in winning_positions(quantity)))
