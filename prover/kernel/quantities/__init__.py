"""Each quantity and predicate, defined once, and the families that rules and tactics treat alike."""

from chess_encodings.errors import BadInput
from chess_encodings.model.board import WRAPPED, Board, Cell
from chess_encodings.model.moves import is_reversible
from chess_encodings.model.pieces import Piece, check_pawn
from prover.kernel.quantities.counts import has_an_end
from prover.kernel.quantities.kind import KINDS as KINDS
from prover.kernel.quantities.kind import Kind as Kind
from prover.kernel.quantities.placements import DOMINATION as DOMINATION
from prover.kernel.quantities.placements import INDEPENDENCE as INDEPENDENCE


def _moves_both_ways(piece: Piece, board: Board, cells: tuple[Cell, ...], numbers: tuple[int, ...]) -> None:
    """On a torus, a move that is repeated comes round to its start, so the two kinds of component agree."""
    if not is_reversible(piece) and not (board.kind == WRAPPED and all(axis.wraps for axis in board.axes)):
        raise BadInput(f"{piece} moves one way, so its components could be the weak or the strong ones")


def _has_a_pawn_axis(piece: Piece, board: Board, cells: tuple[Cell, ...], numbers: tuple[int, ...]) -> None:
    check_pawn(board)


def pawn_attacks(board: Board, pawn: Cell, cell: Cell) -> bool:
    files = (board.axes[0].landing(pawn[0], step) for step in (-1, 1))
    return cell[1] == pawn[1] + 1 and cell[0] in files


def _is_legal_position(piece: Piece, board: Board, cells: tuple[Cell, ...], numbers: tuple[int, ...]) -> None:
    """The number is 1 if the king moves first, and 0 if the pawn does."""
    if len(board) != 2 or piece != CHASER or numbers[0] not in (0, 1):
        raise BadInput("catches is about a king and a pawn on a planar board")
    check_pawn(board)
    king, pawn = cells
    if king == pawn:
        raise BadInput("not a legal position: the king and the pawn share a cell")
    if pawn[1] in (0, board[1] - 1):
        raise BadInput("not a legal position: a pawn never stands on the first or the last rank")
    if not numbers[0] and pawn_attacks(board, pawn, king):
        raise BadInput("not a legal position: the king is in check, and the pawn is to move")


CHASER = Piece("K")
_NUMBER, _TRUTH, _FROM_CELL = "piece board number", "piece board truth", "piece frame cell number"

# fmt: off
DISTANCE = Kind("distance", "piece frame cell cell number", "the least number of moves from x to y, or inf",
                needs_moves=False, is_local=True, gap=lambda side, x, y: abs(y - x))
ECCENTRICITY = Kind("eccentricity", _FROM_CELL, "the greatest distance from x",
                    needs_moves=False, gap=lambda side, x: max(x, side - 1 - x))
RADIUS = Kind("radius", _NUMBER, "the least eccentricity", needs_moves=False, gap=lambda side: side // 2)
DIAMETER = Kind("diameter", _NUMBER, "the greatest eccentricity", needs_moves=False, gap=lambda side: side - 1)
DEPTH = Kind("depth", _FROM_CELL, "the greatest finite distance from x, which records that a search was made",
             needs_moves=False, is_stated=False)
METRIC = Kind("metric", _TRUTH, "whether the distance is finite and obeys the metric axioms", needs_moves=False)
COMPONENTS = Kind("components", _NUMBER, "the number of connected components", check=_moves_both_ways)

MEAN_DISTANCE = Kind("mean_distance", _NUMBER, "the mean distance of ordered pairs of cells, equal ones included",
                     needs_moves=False, is_whole=False)
WIENER = Kind("wiener", _NUMBER, "half the sum of the distances of ordered pairs of cells",
              needs_moves=False, is_whole=False)
PAIRS_AT = Kind("pairs_at", "piece board number number", "the number of ordered pairs of cells at distance t",
                needs_moves=False)
PROBABILITY = Kind("probability", "piece board number number number",
                   "the share of ordered pairs of cells at a distance from s to t", needs_moves=False, is_whole=False)

POWER = Kind("power", _FROM_CELL, "the number of cells one move from x", is_local=True, check=has_an_end)
MIN_POWER = Kind("min_power", _NUMBER, "the least number of moves from a cell")
MAX_POWER = Kind("max_power", _NUMBER, "the greatest number of moves from a cell")
MEAN_POWER = Kind("mean_power", _NUMBER, "the mean number of moves from a cell", is_whole=False)
ORBITS = Kind("orbits", _NUMBER, "the number of cells, up to the board's symmetries that keep the moves")

OPEN_TOUR = Kind("open_tour", _TRUTH, "whether some path visits every cell once")
CLOSED_TOUR = Kind("closed_tour", _TRUTH, "whether some cycle of three or more cells visits every cell once")

INTERCEPTS = Kind("intercepts", "piece frame cell cell truth", "whether X from x meets a pawn that runs from y",
                  is_local=True, check=_has_a_pawn_axis)
CATCHES = Kind("catches", "frame cell cell turn truth", "whether a lone king at x captures the pawn at y",
               piece=CHASER, check=_is_legal_position)
# fmt: on

ECCENTRICITIES = (ECCENTRICITY, RADIUS, DIAMETER)
METRICAL = (DISTANCE, *ECCENTRICITIES)
SUMS_OVER_PAIRS = (MEAN_DISTANCE, WIENER, PAIRS_AT, PROBABILITY)
POWERS = (POWER, MIN_POWER, MAX_POWER, MEAN_POWER)
COUNTED = (*POWERS, ORBITS)
PLACEMENTS = (DOMINATION, INDEPENDENCE)
TOURS = (OPEN_TOUR, CLOSED_TOUR)
