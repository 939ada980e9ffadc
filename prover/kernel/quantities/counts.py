"""The counts of placements, walks, paths and tours. A path and its reverse are two, and a cycle has no start."""

from chess_encodings.model.board import ENDLESS, Board, Cell
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.windows import margin_of_ball
from prover.kernel.quantities.kind import Kind
from prover.kernel.quantities.placements import OF_ONE_SIZE


def has_an_end(piece: Piece, board: Board, cells: tuple[Cell, ...], numbers: tuple[int, ...]) -> None:
    if board.kind == ENDLESS:
        margin_of_ball(rule_of(piece), board, cells[0], min((1, *numbers)))


# fmt: off
COUNT_PLACEMENTS = Kind("count_placements", "piece board number number",
                        "the number of sets of t cells of which none attacks another", definition=OF_ONE_SIZE)
COUNT_WALKS = Kind("count_walks", "piece frame cell number number", "the number of sequences of t moves from x",
                   is_local=True, check=has_an_end)
COUNT_WALKS_TO = Kind("count_walks_to", "piece frame cell cell number number",
                      "the number of sequences of t moves from x to y", is_local=True)
COUNT_SHORTEST_PATHS = Kind("count_shortest_paths", "piece frame cell cell number",
                            "the number of shortest paths from x to y, or 0 if there is none", is_local=True)
COUNT_PATHS = Kind("count_paths", "piece board number number",
                   "the number of directed paths of t moves that repeat no cell")
COUNT_CYCLES = Kind("count_cycles", "piece board number number",
                    "the number of directed cycles of t moves, which have no start and at least three cells")
COUNT_OPEN_TOURS = Kind("count_open_tours", "piece board number", "the number of directed paths through all cells")
COUNT_CLOSED_TOURS = Kind("count_closed_tours", "piece board number",
                          "the number of directed cycles through all cells, which have to be three or more")
# fmt: on

FROM_A_CELL = (COUNT_WALKS, COUNT_WALKS_TO, COUNT_SHORTEST_PATHS)
CYCLES = (COUNT_CYCLES, COUNT_CLOSED_TOURS)
PATHS_AND_CYCLES = (COUNT_PATHS, COUNT_OPEN_TOURS, *CYCLES)
