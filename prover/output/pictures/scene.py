"""What a picture holds, and where each cell goes in it."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import product

from chess_encodings.model.board import ENDLESS, REGION, Board, Cell, Sides, contains, has_more_cells, shifted
from chess_encodings.model.pieces import Piece
from chess_encodings.model.windows import window
from prover.kernel.arithmetic import INF, Exact
from prover.output.pictures.drawing import Colour

MAX_NUMBERED_CELLS = 4096
MAX_NUMBERED_WIDTH = 72
MAX_SHADED_CELLS = 250_000
MAX_SLICES = 81
# Light yellow to dark blue, steadily darker, so it reads the same with any colour vision and in grey.
_RAMP = [(255, 255, 217), (199, 233, 180), (65, 182, 196), (34, 94, 168), (12, 44, 132)]
BLANK, UNREACHABLE, HOLE = (245, 245, 245), (200, 200, 200), (255, 255, 255)
SYMBOLS = "●○▲"  # for the members of the first, second and third set


@dataclass
class Scene:
    title: str  # it may be empty
    board: Board  # finite; of an endless one, the part that is shown
    corner: Cell = ()  # the first coordinate on each axis, if that is not the board's own
    is_cut: bool = False  # whether the board goes on outside the picture
    legend: str = ""  # what the numbers mean
    numbers: dict[Cell, Exact] = field(default_factory=dict)
    symbols: dict[Cell, str] = field(default_factory=dict)  # shown in place of a number
    marks: dict[str, list[Cell]] = field(default_factory=dict)  # by what they mean; at most four kinds
    sets: dict[str, str] = field(default_factory=dict)  # the marks that are sets of pieces, each with its symbol
    path: list[Cell] = field(default_factory=list)
    moves: list[tuple[int, str]] = field(default_factory=list)  # (times, change), for a path too long to list
    is_own_title: bool = False  # the user's words, and not the result's first line
    piece: Piece | None = None  # the one that stands on the sets' cells, or else on the origin
    origin: Cell | None = None  # where the numbers count from
    with_maps: bool = True  # whether numbers that need searches of their own are wanted

    @property
    def counts_the_path(self) -> bool:
        """Whether the numbers are those of the path's steps, as in a tour."""
        return self.numbers.keys() == set(self.path)

    @cached_property
    def lows(self) -> Cell:
        """The first coordinate on each axis. A line is drawn as a plane with one row."""
        return (self.corner or tuple(axis.low for axis in self.board.axes)) + (0,) * (len(self.board) == 1)

    @property
    def bearings(self) -> list[str]:
        """Notes for the legend on how the board goes on past the picture's edge."""
        wrapped = [f"x{number}" for number, axis in enumerate(self.board.axes, 1) if axis.wraps]
        return [f"wrapped along {', '.join(wrapped)}"] * bool(wrapped) + ["the board goes on"] * self.is_cut

    def cell_in(self, x: int, y: int, rest: Cell) -> Cell:
        """So many columns and rows from the corner of a slice."""
        return (x + self.lows[0], y + self.lows[1], *rest)[: len(self.board)]

    def shows(self, cell: Cell) -> bool:
        is_moved = self.is_cut and len(cell) == len(self.corner)
        return contains(self.board, shifted(cell, self.corner, -1) if is_moved else cell)

    def is_hole(self, cell: Cell) -> bool:
        return self.board.kind == REGION and not contains(self.board, cell)

    def slice_rows(self, most_across: int) -> Iterator[list[Cell]]:
        """The planar slices, each named by its coordinates from the third on. Axes 3, 5, ... run across the page."""
        spans = [range(low, low + side) for low, side in zip(self.lows[2:], self.board[2:], strict=True)]
        for fixed in product(*spans[1::2]):
            row = [tuple((a if i % 2 == 0 else fixed)[i // 2] for i in range(len(spans))) for a in product(*spans[::2])]
            yield from (row[start : start + most_across] for start in range(0, len(row), most_across))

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


def blank_scene(title: str, board: Board, cells: Sequence[Cell], margin: int = 1) -> Scene:
    """Of an endless board, the picture has these cells and a margin round them."""
    return Scene(title, *window(board, cells, margin), is_cut=True) if board.kind == ENDLESS else Scene(title, board)


def _shade(fraction: float) -> Colour:
    stop, rest = divmod(min(fraction, 0.9999) * (len(_RAMP) - 1), 1)
    red, green, blue = (round(a + (b - a) * rest) for a, b in zip(*_RAMP[int(stop) : int(stop) + 2], strict=True))
    return red, green, blue


def brightness(colour: Colour) -> int:
    return round(0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2])


def is_dark(colour: Colour) -> bool:
    return brightness(colour) < 125


def can_shade(board: Sides) -> bool:
    return (
        not has_more_cells(tuple(board), MAX_SHADED_CELLS) and math.prod(board[2:]) <= MAX_SLICES and max(board) <= 1000
    )


def can_number(board: Sides) -> bool:
    return can_shade(board) and math.prod(board) <= MAX_NUMBERED_CELLS and max(board[:2]) <= MAX_NUMBERED_WIDTH


def slice_name(rest: Cell) -> str:
    return ", ".join(f"x{axis}={x}" for axis, x in enumerate(rest, 3))


def plane(board: Sides) -> tuple[int, int]:
    return board[0], board[1] if len(board) > 1 else 1
