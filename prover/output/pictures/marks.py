"""What stands on the board: pieces, frames round marked cells, and the path."""

import math
from collections.abc import Callable, Sequence
from itertools import pairwise

from chess_encodings.model.pieces import Piece
from prover.output.pictures.drawing import (
    BLACK,
    WHITE,
    Colour,
    Contour,
    Point,
    Shape,
    circle,
    cubic,
    diamond,
    polygon,
    square,
    triangle,
)
from prover.output.pictures.glyphs import piece_shapes
from prover.output.pictures.grid import Grid
from prover.output.pictures.scene import SYMBOLS, can_number

Stamp = Callable[[Sequence[Point], float], list[Shape]]  # draws one thing at these places, on cells of this side
MAX_ARROWS = 24
_FRAMES = ((square, 0.86), (circle, 0.43), (diamond, 0.52), (triangle, 0.5))


def piece_stamp(piece: Piece | None, symbol: str) -> Stamp:
    """The first set is of black pieces, the second of white ones, and the third of triangles."""
    if symbol == SYMBOLS[2]:
        return lambda places, cell: [Shape([triangle(0.32 * cell)], places, BLACK)]
    return lambda places, cell: piece_shapes(piece, symbol == SYMBOLS[0], places, cell)


def frame_stamp(kind: int, colour: Colour) -> Stamp:
    form, size = _FRAMES[kind]
    return lambda places, cell: _haloed([form(size * cell)], places, colour, max(1.0, cell / 15))


def line_stamp(colour: Colour) -> Stamp:
    return lambda places, cell: _haloed([polygon([(-cell / 2, 0), (cell / 2, 0)], False)], places, colour, 1.2)


def _haloed(contours: Sequence[Contour], places: Sequence[Point], colour: Colour, width: float) -> list[Shape]:
    """The white rim keeps a line visible on a dark square."""
    return [Shape(contours, places, stroke=ink, width=wide) for ink, wide in ((WHITE, width + 1), (colour, width))]


def path_shapes(grid: Grid, colour: Colour) -> list[Shape]:
    """A short path is arrows. Of a long one, moves between slices are left out: they would hide the numbers."""
    path = grid.scene.path
    steps = [(grid.centre(a), grid.centre(b), a[2:] == b[2:]) for a, b in pairwise(path) if a != b]
    if len(path) > MAX_ARROWS or not can_number(grid.scene.board):
        lines = [polygon(ends, is_closed=False) for *ends, is_planar in steps if is_planar or len(path) <= MAX_ARROWS]
        is_bare = grid.scene.counts_the_path
        return _haloed(lines, [(0, 0)], colour, 0.9)[is_bare:] if lines else []
    arrows = [_arrow(start, end, 0 if is_planar else 0.15, grid.cell) for start, end, is_planar in steps]
    shafts, heads = [shaft for shaft, _ in arrows], [head for _, head in arrows]
    return [*_haloed(shafts, [(0, 0)], colour, 1.2), Shape(heads, fill=colour, stroke=WHITE, width=0.3)] * bool(arrows)


def _arrow(start: Point, end: Point, bend: float, cell: float) -> tuple[Contour, Contour]:
    """Its shaft and its head. It keeps clear of the numbers at both ends."""
    (x, y), dx, dy = start, end[0] - start[0], end[1] - start[1]
    control, length = (x + dx / 2 - bend * dy, y + dy / 2 + bend * dx), max(4.0, 0.24 * cell)
    tail, tip = _towards(start, control, 0.28 * cell), _towards(end, control, 0.28 * cell)
    base = _towards(end, control, 0.28 * cell + length)
    wing = 0.45 * (tip[1] - base[1]), 0.45 * (base[0] - tip[0])
    head = polygon([tip, (base[0] + wing[0], base[1] + wing[1]), (base[0] - wing[0], base[1] - wing[1])])
    return Contour(tail, (cubic(tail, control, base) if bend else (base,),), is_closed=False), head


def _towards(start: Point, target: Point, length: float) -> Point:
    share = length / math.dist(start, target)
    return start[0] + share * (target[0] - start[0]), start[1] + share * (target[1] - start[1])
