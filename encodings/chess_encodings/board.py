"""A board is the tuple of its sides, and a cell the tuple of its coordinates. In code, axes count from 0."""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Iterator

Board = tuple[int, ...]
Cell = tuple[int, ...]


def size(board: Board) -> int:
    return math.prod(side**count for side, count in Counter(board).items())


def has_more_cells(board: Board, limit: int) -> bool:
    """`size(board) > limit`, without forming a number of millions of digits."""
    count = 1
    for side in board:
        count *= side
        if count > limit:
            return True
    return False


def cells(board: Board) -> Iterator[Cell]:
    """All cells, in lexicographic order, which is the order of `index`."""
    return itertools.product(*map(range, board))


def contains(board: Board, cell: Cell) -> bool:
    return len(cell) == len(board) and min(cell, default=0) >= 0 and all(map(operator.lt, cell, board))


def index(board: Board, cell: Cell) -> int:
    number = 0
    for x, side in zip(cell, board, strict=True):
        number = number * side + x
    return number


def cell_at(board: Board, number: int) -> Cell:
    coordinates = []
    for side in reversed(board):
        number, x = divmod(number, side)
        coordinates.append(x)
    return tuple(reversed(coordinates))


def stride(board: Board, axis: int) -> int:
    """How much one step along the axis adds to a cell's index."""
    return math.prod(board[axis + 1 :])


def describe(board: Board) -> str:
    if len(set(board)) == 1 and len(board) != 2:
        return f"{board[0]}^{len(board)}"
    return "x".join(map(str, board))
