"""Boards and cells. A cell is the tuple of its coordinates. In code, axes count from 0."""

import itertools
import math
import operator
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from functools import cached_property, lru_cache
from types import MappingProxyType
from typing import NamedTuple

from chess_encodings.errors import BadInput

Sides = tuple[int, ...]  # a Board, or the sides of a plain box
Cell = tuple[int, ...]
BOX, WRAPPED, REGION, ENDLESS = "box", "wrapped", "region", "endless"  # the kinds of board
FINITE = (BOX, WRAPPED, REGION)
EVERY = (*FINITE, ENDLESS)
FAR = 2**200  # stands for the end of an endless axis: no cell or step that can be stated comes near it


class Axis(NamedTuple):
    """Its coordinates are `side` numbers from `low` on. If it wraps, a step off one end comes in at the other."""

    side: int
    wraps: bool = False
    low: int = 0

    @property
    def is_endless(self) -> bool:
        return self.side >= FAR

    def landing(self, x: int, step: int) -> int | None:
        if self.wraps:
            return (x + step) % self.side
        return x + step if 0 <= x + step - self.low < self.side else None


HALF_LINE, LINE = Axis(FAR), Axis(2 * FAR, low=-FAR)


class Board(tuple[int, ...]):
    """A board is its axes. It reads as the tuple of their sides, which is quick on 100,000 axes too.

    This class is the plain box. Boards of two kinds are never equal.

    >>> Board.of([Axis(8), Axis(6, wraps=True)]).kind, Board.cube(8, 2) == (8, 8)
    ('wrapped', True)
    >>> list(cells(Board.of_cells({(0, 1), (-1, 2)})))
    [(-1, 2), (0, 1)]
    """

    __slots__ = ()

    @staticmethod
    def of(axes: Iterable[Axis]) -> "Board":
        listed = tuple(axes)
        if any(axis.wraps and axis.is_endless for axis in listed):
            raise BadInput("an endless axis cannot wrap")
        is_plain = not any(axis.wraps or axis.is_endless for axis in listed)
        return Board(axis.side for axis in listed) if is_plain else _Shaped(listed)

    @staticmethod
    def of_cells(members: Collection[Cell]) -> "Board":
        if len(set(map(len, members))) != 1:
            raise BadInput(
                "the board's cells have different numbers of coordinates" if members else "the board is empty"
            )
        axes = tuple(Axis(max(column) - min(column) + 1, low=min(column)) for column in zip(*members, strict=True))
        box = Board(axis.side for axis in axes)
        return Region(axes, members) if any(a.low for a in axes) or has_more_cells(box, len(members)) else box

    @staticmethod
    def cube(side: int, dimension: int) -> "Board":
        return Board((side,) * dimension)

    @property
    def kind(self) -> str:
        """A rule of the kernel declares the kinds that it is sound on."""
        return BOX

    @property
    def axes(self) -> tuple[Axis, ...]:
        return _plain_axes(self)


@lru_cache(maxsize=8)
def _plain_axes(sides: Sides) -> tuple[Axis, ...]:
    return tuple(map(Axis, sides))


class _Shaped(Board):
    """Some axis wraps or is endless."""

    _axes: tuple[Axis, ...]
    _members: frozenset[Cell]

    def __new__(cls, axes: tuple[Axis, ...], members: Iterable[Cell] = ()) -> "_Shaped":
        self = super().__new__(cls, (axis.side for axis in axes))
        vars(self).update(_axes=axes, _members=frozenset(members))
        return self

    def __setattr__(self, name: str, value: object) -> None:
        raise AttributeError("a board cannot be changed")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return type(self), (self._axes, self._members)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, _Shaped) and self.__reduce__() == other.__reduce__())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __hash__(self) -> int:
        return hash((self._axes, self._members))

    @property
    def kind(self) -> str:
        return REGION if self._members else ENDLESS if max(self) >= FAR else WRAPPED

    @property
    def axes(self) -> tuple[Axis, ...]:
        return self._axes


class Region(_Shaped):
    """A finite set of cells. Its axes are those of the box that just holds it. A move only has to land in the set."""

    @cached_property
    def cells(self) -> tuple[Cell, ...]:
        return tuple(sorted(self._members))

    @cached_property
    def numbers(self) -> MappingProxyType[Cell, int]:
        return MappingProxyType({cell: number for number, cell in enumerate(self.cells)})


def kind_of(board: Sides) -> str:
    return board.kind if isinstance(board, Board) else BOX


def axes(board: Sides) -> tuple[Axis, ...]:
    return board.axes if isinstance(board, Board) else _plain_axes(board)


def unrolled(board: Sides) -> Sides:
    """A box on which the same steps fit. What holds of the moves there, such as an inclusion, holds on the board."""
    return board if kind_of(board) == BOX else tuple(FAR if axis.wraps else axis.side for axis in axes(board))


def size(board: Sides) -> int:
    if isinstance(board, Region):
        return len(board.cells)
    return math.prod(board if len(board) < 64 else (side**count for side, count in Counter(board).items()))


def has_more_cells(board: Sides, limit: int) -> bool:
    """`size(board) > limit`, without forming a number of millions of digits."""
    count = 1
    for side in [size(board)] if isinstance(board, Region) else board:
        count *= side
        if count > limit:
            return True
    return False


def cells(board: Sides) -> Iterator[Cell]:
    """All cells of a finite board, in lexicographic order, which is the order of `index`."""
    return iter(board.cells) if isinstance(board, Region) else itertools.product(*map(range, board))


def contains(board: Sides, cell: Cell) -> bool:
    if isinstance(board, Region):
        return cell in board.numbers
    if len(cell) == len(board) and kind_of(board) == ENDLESS:
        cell = tuple(x - axis.low for x, axis in zip(cell, axes(board), strict=True))
    return len(cell) == len(board) and min(cell, default=0) >= 0 and all(map(operator.lt, cell, board))


def index(board: Sides, cell: Cell) -> int:
    if isinstance(board, Region):
        return board.numbers[cell]
    number = 0
    for x, side in zip(cell, board, strict=True):
        number = number * side + x
    return number


def cell_at(board: Sides, number: int) -> Cell:
    if isinstance(board, Region):
        return board.cells[number]
    coordinates = []
    for side in reversed(board):
        number, x = divmod(number, side)
        coordinates.append(x)
    return tuple(reversed(coordinates))


def shifted(cell: Cell, by: Cell, sign: int = 1) -> Cell:
    return tuple(x + sign * step for x, step in zip(cell, by, strict=True))


def stride(board: Sides, axis: int) -> int:
    """How much one step along the axis of a box adds to a cell's index."""
    return math.prod(board[axis + 1 :])


def describe(board: Sides) -> str:
    if isinstance(board, Region):
        return f"of {size(board):,} given cells"
    if kind_of(board) != BOX and set(axes(board)) == {LINE}:
        return f"Z^{len(board)}"
    sides = ["inf" if side >= FAR else str(side) for side in board]
    words = f"{sides[0]}^{len(board)}" if len(set(board)) == 1 and len(board) != 2 else "x".join(sides)
    wrapped = [str(number) for number, axis in enumerate(axes(board), 1) if axis.wraps]
    return words + f" (wrapped on {'all axes' if len(wrapped) == len(board) else 'axis ' + ', '.join(wrapped)})" * bool(
        wrapped
    )
