"""A scene as SVG or PNG, through matplotlib. All slices share one pair of axes, so a move can cross between them."""

import io
import math
import textwrap
from collections import defaultdict
from itertools import pairwise, product

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.collections import PathCollection
from matplotlib.colors import ListedColormap, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import FancyArrowPatch, Rectangle
from matplotlib.path import Path
from matplotlib.patheffects import withStroke
from matplotlib.textpath import TextPath
from matplotlib.transforms import Affine2D, BboxTransformTo

from chess_encodings.model.board import Cell
from prover.kernel.arithmetic import INF
from prover.output.pictures.characters import move_table
from prover.output.pictures.scene import HOLE, Scene, can_number, can_shade, is_dark, plane, slice_name

# Okabe and Ito's colour-blind-safe vermilion, black and purple, each with a shape of its own.
MARKS = [("#d55e00", "s"), ("#000000", "o"), ("#cc79a7", "D")]
PATH_COLOUR = "#d55e00"
CELL_INCHES = 0.36
MAX_TABLE_ROWS = 60
Corners = dict[Cell, tuple[float, float]]  # for each slice, the centre of its cell (0, 0)


def _layout(scene: Scene) -> tuple[Corners, float, float]:
    across, up = plane(scene.board)
    gap = max(1.6, across / 10)
    wraps = len(scene.board) == 3 and scene.board[2] > 5
    rows = list(scene.slice_rows(math.ceil(math.sqrt(2 * scene.board[2])) if wraps else 81))
    corners = {
        rest: (column * (across + gap), (len(rows) - 1 - line) * (up + 1.3 * gap))
        for line, row in enumerate(rows)
        for column, rest in enumerate(row)
    }
    return corners, max(x for x, _ in corners.values()) + across, max(y for _, y in corners.values()) + up


def _draw_slice(axes: Axes, scene: Scene, rest: Cell, corner: tuple[float, float], points: float) -> None:
    (across, up), (left, bottom), colours = plane(scene.board), corner, scene.colours()
    rows = ((scene.cell_in(x, y, rest) for x in range(across)) for y in range(up))
    shades = [[HOLE if scene.is_hole(cell) else colours[scene.numbers.get(cell)] for cell in row] for row in rows]
    box = (left - 0.5, left + across - 0.5, bottom - 0.5, bottom + up - 0.5)
    if can_number(scene.board):
        edges = np.arange(across + 1) + box[0], np.arange(up + 1) + box[2]
        axes.pcolormesh(*edges, np.array(shades, dtype=np.uint8), edgecolors="white", linewidth=0.6)
    else:
        axes.imshow(np.array(shades, dtype=np.uint8), extent=box, origin="lower", interpolation="nearest")
    border = Rectangle((box[0], box[2]), across, up, fill=False, edgecolor="#777777", lw=0.7, clip_on=False)
    border.set_linestyle("dashed" if scene.bearings else "solid")
    axes.add_patch(border)
    every = next(step for step in (1, 2, 5, 10, 20, 50, 100, 200, 500) if step * points >= 16)
    small = {"fontsize": 7, "color": "#555555", "textcoords": "offset points", "annotation_clip": False}
    for x in range(-scene.lows[0] % every, across, every):
        label = str(x + scene.lows[0])
        axes.annotate(label, (left + x, box[2]), (0, -3), ha="center", va="top", **small)  # type: ignore[arg-type]
    for y in range(-scene.lows[1] % every, up, every):
        label = str(y + scene.lows[1])
        axes.annotate(label, (box[0], bottom + y), (-3, 0), ha="right", va="center", **small)  # type: ignore[arg-type]
    name = slice_name(rest)
    axes.annotate(name, (left + across / 2 - 0.5, box[3]), (0, 3), textcoords="offset points", ha="center", fontsize=8)


def _draw_labels(axes: Axes, scene: Scene, corners: Corners, points: float) -> None:
    """As one collection of outlines for each label, since thousands of text objects take seconds to lay out."""
    colours, places = scene.colours(), defaultdict(list)
    for rest, (left, bottom) in corners.items():
        for x, y in product(*map(range, plane(scene.board))):
            if label := scene.label(cell := scene.cell_in(x, y, rest)):
                places[label, colours[scene.numbers.get(cell)]].append((left + x, bottom + y))
    in_points = Affine2D().scale(1 / 72) + axes.figure.dpi_scale_trans
    for (label, shade), centres in places.items():
        glyphs = TextPath((0, 0), label, size=min(0.42, 1.15 / len(label)) * points)
        box = glyphs.get_extents()
        shapes: list[tuple[Path, str]] = [(glyphs, "white" if is_dark(shade) else "black")]
        if scene.path:  # a patch of the cell's colour keeps the path's lines off the number
            shapes.insert(
                0, (Path.unit_rectangle().transformed(BboxTransformTo(box.padded(1))), "#" + bytes(shade).hex())
            )
        centred = Affine2D().translate(-(box.x0 + box.x1) / 2, -(box.y0 + box.y1) / 2)
        for shape, colour in shapes:
            copies = PathCollection([shape.transformed(centred)], offsets=centres, offset_transform=axes.transData)
            copies.set(facecolor=colour, linewidth=0, transform=in_points, zorder=4)
            axes.add_collection(copies, autolim=False)


def _draw_marks(axes: Axes, scene: Scene, corners: Corners, points: float) -> list[Line2D]:
    def centre(cell: Cell) -> tuple[float, float]:
        x, y = corners[cell[2:]]
        return x + cell[0] - scene.lows[0], y + (cell[1] - scene.lows[1] if len(cell) > 1 else 0)

    keys, short = [], len(scene.path) <= 24 and can_number(scene.board)
    for source, target in pairwise(scene.path):
        if short or source[2:] == target[2:]:  # in a long tour, lines between slices would hide the numbers
            shrink, bend = 0.3 * points * short, 0.0 if source[2:] == target[2:] else 0.15
            arrow = FancyArrowPatch(centre(source), centre(target), arrowstyle="-|>" if short else "-", zorder=3)
            arrow.set(color=PATH_COLOUR, linewidth=1.6 if short else 0.9, mutation_scale=11)
            arrow.set_connectionstyle("arc3", rad=bend)
            arrow.shrinkA = arrow.shrinkB = shrink
            axes.add_patch(arrow)
    for (meaning, marked), (colour, shape) in zip(scene.marks.items(), MARKS, strict=False):
        style = {"marker": shape, "color": colour, "fillstyle": "none", "markeredgewidth": 1.8, "linestyle": "none"}
        size = max(8, points * (0.62 if shape == "D" else 0.84))
        (line,) = axes.plot(*zip(*map(centre, marked), strict=True), markersize=size, **style)  # type: ignore[arg-type]
        line.set(zorder=5, clip_on=False, path_effects=[withStroke(linewidth=3, foreground="white")])
        keys.append(Line2D([], [], label=meaning, markersize=8, **style))  # type: ignore[arg-type]
    return keys + [Line2D([], [], color=PATH_COLOUR, label="path")] * (len(scene.path) > 1)


def _board_figure(scene: Scene) -> Figure:
    corners, width, height = _layout(scene)
    inches = min(CELL_INCHES, (22 if can_number(scene.board) else 8) / max(width, height))
    figure = Figure(figsize=(width * inches, height * inches))
    axes = figure.add_axes((0, 0, 1, 1))
    for rest, corner in corners.items():
        _draw_slice(axes, scene, rest, corner, 72 * inches)
    if can_number(scene.board):
        _draw_labels(axes, scene, corners, 72 * inches)
    keys = _draw_marks(axes, scene, corners, 72 * inches)
    axes.set(xlim=(-0.52, width - 0.48), ylim=(-0.52, height - 0.48))
    axes.set_axis_off()
    letters = max(48, int(width * inches * 12))
    title = textwrap.fill(textwrap.shorten(scene.title, 3 * letters, placeholder=" ..."), letters)
    axes.set_title(title, fontsize=10, family="monospace", pad=22 if len(scene.board) > 2 else 9, parse_math=False)
    caption = "; ".join([*([f"Numbers: {scene.legend}"] if scene.numbers else []), "x1 across, x2 up", *scene.bearings])
    below = (0.5, -0.22 / (height * inches))
    axes.legend(
        handles=keys,
        title=caption,
        title_fontsize=8,
        fontsize=8,
        ncols=3,
        frameon=False,
        loc="upper center",
        bbox_to_anchor=below,
    )
    finite = {number: colour for number, colour in scene.colours().items() if number not in (None, INF)}
    if finite and not can_number(scene.board):
        values = sorted(float(number) for number in finite if number is not None)
        ramp = ListedColormap([np.array(finite[value]) / 255 for value in values])
        figure.colorbar(ScalarMappable(Normalize(values[0], values[-1]), ramp), cax=axes.inset_axes((1.03, 0, 0.03, 1)))
    return figure


def _table_figure(scene: Scene) -> Figure:
    lines = [textwrap.shorten(scene.title, 120, placeholder=" ..."), *(line[:120] for line in move_table(scene))]
    if len(lines) > MAX_TABLE_ROWS:
        lines[MAX_TABLE_ROWS - 6 : -5] = ["..."]
    figure = Figure(figsize=(0.1, 0.1))
    figure.text(0, 1, "\n".join(lines), family="monospace", fontsize=9, va="top", linespacing=1.4, parse_math=False)
    return figure


def as_image(scene: Scene, format: str) -> bytes:
    """`format` is svg or png. The same scene gives the same bytes."""
    with matplotlib.rc_context({"svg.hashsalt": "chess-prover"}):
        figure = _board_figure(scene) if can_shade(scene.board) else _table_figure(scene)
        metadata = {"Date": None, "Creator": None} if format == "svg" else {"Software": None}
        figure.savefig(buffer := io.BytesIO(), format=format, dpi=150, bbox_inches="tight", metadata=metadata)
    return buffer.getvalue()
