"""What a picture holds, and where each cell goes in it."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import product

from chess_encodings.model.board import Cell, Sides, has_more_cells
from prover.kernel.arithmetic import INF, Exact

MAX_NUMBERED_CELLS = 4096
MAX_NUMBERED_WIDTH = 72
MAX_SHADED_CELLS = 250_000
MAX_SLICES = 81
# Light yellow to dark blue, steadily darker, so it reads the same with any colour vision and in grey.
_RAMP = [(255, 255, 217), (199, 233, 180), (65, 182, 196), (34, 94, 168), (12, 44, 132)]
BLANK, UNREACHABLE = (245, 245, 245), (200, 200, 200)
Colour = tuple[int, int, int]


@dataclass
class Scene:
    title: str
    board: Sides
    legend: str = ""  # what the numbers mean
    numbers: dict[Cell, Exact] = field(default_factory=dict)
    symbols: dict[Cell, str] = field(default_factory=dict)  # shown in place of a number
    marks: dict[str, list[Cell]] = field(default_factory=dict)  # by what they mean; at most three kinds
    path: list[Cell] = field(default_factory=list)
    moves: list[tuple[int, str]] = field(default_factory=list)  # (times, change), for a path too long to list
    with_maps: bool = True  # whether numbers that need searches of their own are wanted

    @property
    def counts_the_path(self) -> bool:
        return self.numbers.keys() == set(self.path)

    def label(self, cell: Cell) -> str:
        return self.symbols.get(cell) or str(self.numbers.get(cell, "")).replace("inf", "∞")

    def colours(self) -> dict[Exact | None, Colour]:
        """For each number, and under None for a cell without one."""
        finite = {number for number in self.numbers.values() if number != INF}
        low, high = min(finite, default=0), max(finite, default=0)
        colours: dict[Exact | None, Colour] = {None: BLANK, INF: UNREACHABLE}
        depth = 0.45 if self.counts_the_path else min(1.0, 0.25 * len(finite))  # lines and marks need a light ground
        for number in finite:
            colours[number] = _shade(depth * float((number - low) / (high - low)) if high > low else 0.25)
        return colours


def _shade(fraction: float) -> Colour:
    stop, rest = divmod(min(fraction, 0.9999) * (len(_RAMP) - 1), 1)
    red, green, blue = (round(a + (b - a) * rest) for a, b in zip(*_RAMP[int(stop) : int(stop) + 2], strict=True))
    return red, green, blue


def is_dark(colour: Colour) -> bool:
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2] < 125


def can_shade(board: Sides) -> bool:
    return not has_more_cells(board, MAX_SHADED_CELLS) and math.prod(board[2:]) <= MAX_SLICES and max(board) <= 1000


def can_number(board: Sides) -> bool:
    return can_shade(board) and math.prod(board) <= MAX_NUMBERED_CELLS and max(board[:2]) <= MAX_NUMBERED_WIDTH


def slice_rows(board: Sides, most_across: int) -> Iterator[list[Cell]]:
    """The planar slices, each named by its coordinates from the third on. Axes 3, 5, ... run across the page."""
    across, down = list(product(*map(range, board[2::2]))), product(*map(range, board[3::2]))
    for fixed in down:
        row = [tuple((a if axis % 2 == 0 else fixed)[axis // 2] for axis in range(len(board[2:]))) for a in across]
        yield from (row[start : start + most_across] for start in range(0, len(row), most_across))


def slice_name(rest: Cell) -> str:
    return ", ".join(f"x{axis}={x}" for axis, x in enumerate(rest, 3))


def cell_in(board: Sides, x: int, y: int, rest: Cell) -> Cell:
    return (x, y, *rest)[: len(board)]


def plane(board: Sides) -> tuple[int, int]:
    return board[0], board[1] if len(board) > 1 else 1
