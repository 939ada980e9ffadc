"""The empty board: its squares, its edge and its coordinates."""

import re
import string
from collections import defaultdict
from collections.abc import Callable, Iterator

from chess_encodings.errors import BadInput
from chess_encodings.model.board import REGION, Cell
from prover.kernel.arithmetic import INF, Exact
from prover.output.pictures.drawing import (
    WHITE,
    Colour,
    Contour,
    Item,
    Label,
    Point,
    Raster,
    Shape,
    polygon,
    rectangle,
    square,
    text_width,
)
from prover.output.pictures.grid import Grid
from prover.output.pictures.scene import HOLE, Scene, brightness, can_number, slice_name
from prover.output.pictures.style import FAINT, FRAME

Ground = Callable[[Cell], Colour]
COORDINATE_SIZE = 7.0
_SUBSCRIPTS = str.maketrans(string.digits, "₀₁₂₃₄₅₆₇₈₉")


def with_subscripts(words: str) -> str:
    """The axes' names as x₁, x₂ and so on."""
    return re.sub(r"(?<=\bx)\d+", lambda number: number[0].translate(_SUBSCRIPTS), words)


def shades(scene: Scene, grey: bool) -> dict[Exact | None, Colour]:
    """The greys are light enough for print, but none is as light as a cell that cannot be reached."""
    colours = scene.colours()
    if not grey:
        return colours
    greys = {number: round(85 + 0.6 * brightness(colour)) for number, colour in colours.items()} | {None: 245, INF: 255}
    return {number: (level, level, level) for number, level in greys.items()}


def squares(grid: Grid, ground: Ground, is_checkered: bool) -> Iterator[Item]:
    scene = grid.scene
    if can_number(scene.board):
        places = defaultdict(list)
        for cell in grid.cells():
            places[ground(cell)].append(grid.centre(cell))
        for colour, centres in places.items():
            yield Shape([square(grid.cell)], centres, colour, None if is_checkered else WHITE)
    else:
        for rest, corner in grid.corners.items():
            rows = ((scene.cell_in(x, y, rest) for x in range(grid.across)) for y in range(grid.up))
            yield Raster([[HOLE if scene.is_hole(c) else ground(c) for c in row] for row in rows], corner, grid.cell)
    if scene.board.kind == REGION and can_number(scene.board):
        yield Shape(list(_edges(grid)), stroke=FRAME, width=0.7)
    else:
        frame = rectangle(0, 0, grid.across * grid.cell, grid.up * grid.cell)
        yield Shape([frame], list(grid.corners.values()), stroke=FRAME, width=0.7, is_dashed=bool(scene.bearings))


def _edges(grid: Grid) -> Iterator[Contour]:
    """The sides of cells that have no cell beyond them."""
    cells, half = set(grid.cells()), grid.cell / 2
    for cell in sorted(cells):
        x, y = grid.centre(cell)
        for dx, dy in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            if (cell[0] + dx, sum(cell[1:2]) + dy, *cell[2:])[: max(len(cell), 1 + abs(dy))] not in cells:
                ends = [(x + (dx + side * dy) * half, y + (dy + side * dx) * half) for side in (-1, 1)]
                yield polygon(ends, is_closed=False)


def coordinates(grid: Grid, algebraic: bool) -> Iterator[Label]:
    """Below and left of each slice, with its name above."""
    lows, places = grid.scene.lows, defaultdict[tuple[str, bool], list[Point]](list)
    if algebraic and not (min(lows[:2]) >= 0 and lows[0] + grid.across <= len(string.ascii_lowercase)):
        raise BadInput("algebraic labels need a board within the files a to z, with no negative coordinate")
    widest = max(text_width(str(x), COORDINATE_SIZE) for x in (lows[0], lows[0] + grid.across - 1))
    steps = (digit * 10**power for power in range(4) for digit in (1, 2, 5))
    every = next(step for step in steps if step * grid.cell >= max(9, widest + 3))
    for rest, (left, bottom) in grid.corners.items():
        for x in range(-lows[0] % every, grid.across, every):
            name = string.ascii_lowercase[x + lows[0]] if algebraic else str(x + lows[0])
            places[name, True].append((left + (x + 0.5) * grid.cell, bottom - 8.5))
        for y in range(-lows[1] % every, grid.up * (len(grid.scene.board) > 1), every):
            places[str(y + lows[1] + algebraic), False].append((left - 3, bottom + (y + 0.5) * grid.cell - 2.4))
        if rest:
            width, name = grid.across * grid.cell, with_subscripts(slice_name(rest).replace("=", " = "))
            size = min(8.0, (width + 16) / text_width(name, 1))
            yield Label(name, [(left + width / 2, bottom + grid.up * grid.cell + 4)], size)
    for (name, is_below), points in places.items():
        yield Label(name, points, COORDINATE_SIZE, FAINT, "center" if is_below else "right")
