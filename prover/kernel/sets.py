"""The values of set expressions. A range and a whole board are not listed until they have to be."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations, count
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model import board as boards
from chess_encodings.model.pieces import Piece
from prover.kernel.arithmetic import INF, Exact
from prover.kernel.limits import MAX_COORDINATES, MAX_SET


@dataclass(frozen=True)
class Range:
    low: int
    high: int | None  # None for a range without end

    def __contains__(self, value: Any) -> bool:
        return isinstance(value, int) and self.low <= value and (self.high is None or value <= self.high)


@dataclass(frozen=True)
class AllCells:
    board: boards.Board

    def __contains__(self, cell: Any) -> bool:
        return isinstance(cell, tuple) and boards.contains(self.board, cell)


@dataclass(frozen=True)
class Subsets:
    cells: "AllCells | frozenset[boards.Cell]"

    def __contains__(self, part: Any) -> bool:
        return isinstance(part, frozenset) and all(cell in self.cells for cell in part)


Set = Range | AllCells | Subsets | frozenset[Any] | list[Piece]  # pieces stay in the order that they were written in


def size(values: Set) -> Exact:
    if isinstance(values, AllCells) and values.board.kind == boards.ENDLESS:
        raise BadInput("an endless board is an endless set of cells: take a finite part, or ranges of coordinates")
    if isinstance(values, Subsets):
        check_size(number := size(values.cells))
        return 1 << int(number)
    if isinstance(values, Range):
        return INF if values.high is None else max(0, values.high - values.low + 1)
    return boards.size(values.board) if isinstance(values, AllCells) else len(values)


def members(values: Set) -> Iterator[Any]:
    """Numbers and cells come in ascending order, and subsets by size."""
    if isinstance(values, Subsets):
        cells = list(members(values.cells))
        return (frozenset(part) for number in range(len(cells) + 1) for part in combinations(cells, number))
    if isinstance(values, Range):
        return count(values.low) if values.high is None else iter(range(values.low, values.high + 1))
    if isinstance(values, AllCells) and max(values.board) <= 4096:  # `cells` lists each axis first
        return boards.cells(values.board)
    if isinstance(values, AllCells):
        return (boards.cell_at(values.board, number) for number in range(boards.size(values.board)))
    return iter(values if isinstance(values, list) else sorted(values))


def check_size(number: Exact, coordinates: Exact = 0) -> None:
    """Call this before so many members, with so many coordinates between them, are listed."""
    if number > MAX_SET:
        raise TooLarge(f"a set has more than the {MAX_SET:,} members that can be listed")
    if coordinates > MAX_COORDINATES:
        raise TooLarge(f"some cells have more than the {MAX_COORDINATES:,} coordinates that can be listed")
    if max(number, coordinates) > 4096:
        tick()


def listed(values: Set) -> frozenset[Any]:
    number = size(values)
    check_size(number, number * len(values.board) if isinstance(values, AllCells) else 0)
    return values if isinstance(values, frozenset) else frozenset(members(values))
