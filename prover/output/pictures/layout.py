"""A scene as a drawing. All slices share one plane, so a move can cross between them."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property

from chess_encodings.model.board import Cell
from prover.kernel.arithmetic import INF
from prover.output.pictures import captions, marks, squares
from prover.output.pictures.captions import LINE, Key
from prover.output.pictures.characters import move_table
from prover.output.pictures.drawing import (
    BLACK,
    WHITE,
    Colour,
    Drawing,
    Item,
    Label,
    Point,
    Shape,
    circle,
    square,
    text_width,
)
from prover.output.pictures.grid import Grid
from prover.output.pictures.scene import SYMBOLS, Scene, can_number, can_shade, is_dark
from prover.output.pictures.style import COLOURED, FAINT, FRAME, GREY, Style

LEAST_TEXT_WIDTH = 260.0
MARGIN = 3.0
MAX_TABLE_ROWS, MAX_TABLE_COLUMNS, TABLE_SIZE = 60, 120, 8.0


def drawing_of(scene: Scene, style: Style) -> Drawing:
    return _Figure(scene, style).drawing() if can_shade(scene.board) else _table(scene)


class _Figure:
    def __init__(self, scene: Scene, style: Style) -> None:
        self.scene, self.style, self.grid = scene, style, Grid(scene)
        self.palette, self.shades = GREY if style.grey else COLOURED, squares.shades(scene, style.grey)
        self.is_small = can_number(scene.board)
        suits = bool(scene.sets) or scene.counts_the_path or not scene.numbers
        self.is_checkered = self.is_small and (suits if style.checkerboard is None else style.checkerboard)
        self.origin = scene.origin if self.is_checkered else None  # there, the piece stands for the number 0

    def drawing(self) -> Drawing:
        grid, labels = self.grid, list(squares.coordinates(self.grid, self.style.algebraic))
        middle, room = grid.width / 2, max(grid.width, LEAST_TEXT_WIDTH)
        top = grid.height + 12 * (len(self.scene.board) > 2)
        title = captions.title_labels(self.scene, (middle, top + 8), room)
        legend = self._legend(middle, room) if self.style.legend else []
        items = [*self._board(), *labels, *title, *(item for line in legend for item in line)]
        spans = [_span(item) for item in items if isinstance(item, Label)]
        left = min(0.0, *(low for low, _ in spans)) - MARGIN
        right = max(grid.width, *(high for _, high in spans)) + MARGIN
        if legend:  # a key stands left of its words
            left = min(left, 2 * middle - right)
        bottom, top = -10 - MARGIN - (LINE * len(legend) + 3) * bool(legend), top + MARGIN + LINE * len(title) + 2
        return Drawing(items, (left, bottom), right - left, top - bottom)

    def _ground(self, cell: Cell) -> Colour:
        if self.is_checkered:
            return self.palette.light if sum(cell) % 2 else self.palette.dark
        return self.shades[self.scene.numbers.get(cell)]

    @cached_property
    def _marks(self) -> list[tuple[Key, list[Cell]]]:
        """A set that is drawn as pieces needs no frames."""
        found, kinds = [], iter(enumerate(self.palette.marks))
        for meaning, cells in self.scene.marks.items():
            if cells and meaning in self.scene.sets:
                found.append(((meaning, marks.piece_stamp(self.scene.piece, self.scene.sets[meaning])), cells))
            elif cells:
                found.append(((meaning, marks.frame_stamp(*next(kinds))), cells))
        return found

    def _board(self) -> Iterator[Item]:
        grid = self.grid
        yield from squares.squares(grid, self._ground, self.is_checkered)
        yield from marks.path_shapes(grid, self.palette.path)
        if self.is_small:
            yield from self._numbers()
        if self.origin:
            yield from marks.piece_stamp(self.scene.piece, SYMBOLS[0])([grid.centre(self.origin)], grid.cell)
        for (_, stamp), cells in self._marks:
            yield from stamp([grid.centre(cell) for cell in cells], max(grid.cell, 6.0))

    def _numbers(self) -> Iterator[Item]:
        scene, side, places = self.scene, self.grid.cell, defaultdict(list)
        for cell in self.grid.cells():
            is_wanted = not scene.sets if cell in scene.symbols else self.style.numbers and cell != self.origin
            if is_wanted and (words := scene.label(cell)):
                places[words, self._ground(cell)].append(self.grid.centre(cell))
        longest = max((len(words) for words, _ in places), default=1)
        size = side * min(0.55 if side < 16 else 0.34 if scene.sets or scene.counts_the_path else 0.42, 1.35 / longest)
        patches = defaultdict[Colour, list[Point]](list)  # they keep the path's lines off the numbers
        for (_, ground), centres in places.items() if scene.path else ():
            patches[WHITE if scene.counts_the_path else ground] += centres
        for ground, centres in patches.items():
            radius = max(0.5 * size, 0.29 * size * longest) + 0.8 * scene.counts_the_path
            yield Shape([circle(radius)], centres, ground, FRAME if scene.counts_the_path else None, 0.3)
        for (words, ground), centres in places.items():
            ink = FAINT if scene.sets else BLACK
            ink = WHITE if is_dark(ground) and not (scene.path and scene.counts_the_path) else ink
            yield Label(words, [(x, y - 0.33 * size) for x, y in centres], size, ink)

    def _legend(self, middle: float, room: float) -> list[captions.Line]:
        scene, keys = self.scene, [key for key, _ in self._marks]
        keys += [("path", marks.line_stamp(self.palette.path))] * (len(scene.path) > 1)
        is_numbered = bool(scene.numbers) and self.is_small and self.style.numbers
        is_shaded = bool(scene.numbers) and not is_numbered and not self.is_checkered
        if is_shaded and INF in scene.numbers.values():
            keys.append(("∞", lambda places, cell: [Shape([square(0.8 * cell)], places, self.shades[INF], FRAME)]))
        caption = [f"{'Numbers' if is_numbered else 'Shades'}: {scene.legend}"] * (is_numbered or is_shaded)
        bearings = ["x1 across, x2 up"] * (len(scene.board) > 1 and not self.style.algebraic) + scene.bearings
        caption += [squares.with_subscripts("; ".join(bearings))]
        return captions.legend_lines(keys, self.shades if is_shaded else {}, caption, (middle, -24), room)


def _span(label: Label) -> tuple[float, float]:
    width = text_width(label.words, label.size, label.is_code)
    before = width * {"left": 0, "center": 0.5, "right": 1}[label.align]
    return min(x for x, _ in label.places) - before, max(x for x, _ in label.places) - before + width


def _table(scene: Scene) -> Drawing:
    lines = [*filter(None, [scene.title]), *move_table(scene)]
    if len(lines) > MAX_TABLE_ROWS:
        lines[MAX_TABLE_ROWS - 6 : -5] = ["..."]
    lines = [line if len(line) <= MAX_TABLE_COLUMNS else f"{line[: MAX_TABLE_COLUMNS - 4]} ..." for line in lines]
    items = [Label(line, [(0, -LINE * n)], TABLE_SIZE, align="left", is_code=True) for n, line in enumerate(lines, 1)]
    width, height = max(_span(item)[1] for item in items), LINE * len(lines) + 2 * MARGIN
    return Drawing(items, (-MARGIN, -height), width + 2 * MARGIN, height)
