"""Small planar boards with a mark on each cell."""

from collections.abc import Callable, Iterable, Sequence

from chess_encodings.model.board import ENDLESS, Board, Cell, contains
from prover.output.documents.blocks import Block, Diagram

MAX_SIDE = 20


def is_drawn(board: Board) -> bool:
    return len(board) == 2 and board.kind != ENDLESS and max(board) <= MAX_SIDE


def diagram(board: Board, mark: Callable[[Cell], object]) -> list[Block]:
    """Nothing, if the board is too large or not planar. A hole is left blank, and a mark of None is a dot."""
    if not is_drawn(board):
        return []
    files, ranks = (tuple(range(axis.low, axis.low + axis.side)) for axis in board.axes)

    def shown(cell: Cell) -> str:
        return "" if not contains(board, cell) else "." if (found := mark(cell)) is None else str(found)

    return [Diagram(tuple(tuple(shown((x, y)) for x in files) for y in ranks[::-1]), files, ranks[::-1])]


def marked(board: Board, cells: Iterable[Sequence[int]]) -> list[Block]:
    return diagram(board, dict.fromkeys(map(tuple, cells), "*").get)


def numbered(board: Board, cells: Iterable[Sequence[int]]) -> list[Block]:
    return diagram(board, {tuple(cell): number for number, cell in enumerate(cells, 1)}.get)
