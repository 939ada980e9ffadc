"""Where each slice and cell of a scene goes on the page."""

import math
from collections.abc import Iterator
from itertools import product

from chess_encodings.model.board import Cell
from prover.output.pictures.drawing import Point
from prover.output.pictures.scene import Scene, can_number, plane

PAGE_WIDTH = 440.0  # within the text block of A4 or letter paper with margins of an inch
LARGEST_CELL, SMALLEST_CELL = 24.0, 11.0  # a smaller one has no room for a number
GAP_ACROSS, GAP_UP = 20.0, 30.0  # for the coordinates, and the slices' names


class Grid:
    """The lower left corner of the last row of slices is at (0, 0)."""

    def __init__(self, scene: Scene) -> None:
        self.scene = scene
        self.across, self.up = plane(scene.board)
        rows = list(scene.slice_rows(self._slices_across()))
        columns = max(map(len, rows))
        fitting = (PAGE_WIDTH - GAP_ACROSS * columns) / max(columns * self.across, len(rows) * self.up / 1.3)
        self.cell = min(LARGEST_CELL, max(fitting, SMALLEST_CELL if can_number(scene.board) else 0.3))
        step_x, step_y = self.across * self.cell + GAP_ACROSS, self.up * self.cell + GAP_UP
        self.corners: dict[Cell, Point] = {
            rest: (column * step_x, (len(rows) - 1 - line) * step_y)
            for line, row in enumerate(rows)
            for column, rest in enumerate(row)
        }
        self.width, self.height = columns * step_x - GAP_ACROSS, len(rows) * step_y - GAP_UP

    def _slices_across(self) -> int:
        """Along three axes the slices fill even rows. Along more, a slice's place tells its coordinates."""
        board = self.scene.board
        if len(board) != 3:
            return math.prod(board[2:])
        most = max(int(PAGE_WIDTH / (self.across * SMALLEST_CELL + GAP_ACROSS)), math.ceil(math.sqrt(board[2])))
        return math.ceil(board[2] / math.ceil(board[2] / most))

    def centre(self, cell: Cell) -> Point:
        (left, bottom), lows = self.corners[cell[2:]], self.scene.lows
        row = cell[1] - lows[1] if len(cell) > 1 else 0
        return left + (cell[0] - lows[0] + 0.5) * self.cell, bottom + (row + 0.5) * self.cell

    def cells(self) -> Iterator[Cell]:
        """All but the holes."""
        for rest, y, x in product(self.corners, range(self.up), range(self.across)):
            if not self.scene.is_hole(cell := self.scene.cell_in(x, y, rest)):
                yield cell
