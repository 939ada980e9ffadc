"""Boards and cells. A cell is the tuple of its coordinates. In code, axes count from 0."""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

Sides = tuple[int, ...]  # all that a method needs to know of a plain box
Cell = tuple[int, ...]
BOX, WRAPPED = "box", "wrapped"  # the kinds of board


class Axis(NamedTuple):
    """Its coordinates are 0 to side - 1. If it wraps, a step off one end comes in at the other."""

    side: int
    wraps: bool = False


class Board(tuple[int, ...]):
    """A board is its axes. It reads as the tuple of their sides, which is quick on 100,000 axes too.

    >>> Board.of([Axis(8), Axis(6, wraps=True)]).kind, Board.cube(8, 2) == (8, 8)
    ('wrapped', True)
    """

    __slots__ = ()

    @staticmethod
    def of(axes: Iterable[Axis]) -> "Board":
        listed = tuple(axes)
        return _Wrapped(listed) if any(axis.wraps for axis in listed) else Board(axis.side for axis in listed)

    @staticmethod
    def cube(side: int, dimension: int) -> "Board":
        return Board((side,) * dimension)

    @property
    def kind(self) -> str:
        """A rule of the kernel declares the kinds that it is sound on."""
        return BOX

    @property
    def axes(self) -> tuple[Axis, ...]:
        return tuple(map(Axis, self))


class _Wrapped(Board):
    _axes: tuple[Axis, ...]

    def __new__(cls, axes: tuple[Axis, ...]) -> "_Wrapped":
        self = super().__new__(cls, (axis.side for axis in axes))
        self._axes = axes
        return self

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Board) and self.axes == other.axes

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash(self.axes)

    @property
    def kind(self) -> str:
        return WRAPPED

    @property
    def axes(self) -> tuple[Axis, ...]:
        return self._axes


def size(board: Sides) -> int:
    return math.prod(side**count for side, count in Counter(board).items())


def has_more_cells(board: Sides, limit: int) -> bool:
    """`size(board) > limit`, without forming a number of millions of digits."""
    count = 1
    for side in board:
        count *= side
        if count > limit:
            return True
    return False


def cells(board: Sides) -> Iterator[Cell]:
    """All cells, in lexicographic order, which is the order of `index`."""
    return itertools.product(*map(range, board))


def contains(board: Sides, cell: Cell) -> bool:
    return len(cell) == len(board) and min(cell, default=0) >= 0 and all(map(operator.lt, cell, board))


def index(board: Sides, cell: Cell) -> int:
    number = 0
    for x, side in zip(cell, board, strict=True):
        number = number * side + x
    return number


def cell_at(board: Sides, number: int) -> Cell:
    coordinates = []
    for side in reversed(board):
        number, x = divmod(number, side)
        coordinates.append(x)
    return tuple(reversed(coordinates))


def stride(board: Sides, axis: int) -> int:
    """How much one step along the axis adds to a cell's index."""
    return math.prod(board[axis + 1 :])


def describe(board: Sides) -> str:
    if len(set(board)) == 1 and len(board) != 2:
        return f"{board[0]}^{len(board)}"
    return "x".join(map(str, board))
