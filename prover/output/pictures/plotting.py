"""A drawing as PDF or PNG, through matplotlib."""

import io
import threading
import warnings

import matplotlib.style
import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.image import imsave
from matplotlib.patches import PathPatch
from matplotlib.path import Path

from prover.output.pictures.drawing import Colour, Drawing, Label, Raster, Shape, hexadecimal

DOTS_PER_INCH, MAX_DOTS = 200, 4000
# The fonts come with matplotlib. They are embedded as TrueType, since publishers refuse Type 3.
_SETTINGS = {"pdf.fonttype": 42, "path.simplify": False, "path.snap": False}
_ONE_AT_A_TIME = threading.Lock()  # matplotlib's settings are the whole process's
_FONTS = {False: ["STIXGeneral", "DejaVu Sans"], True: ["DejaVu Sans Mono", "DejaVu Sans"]}
_UNDATED = {"pdf": {"CreationDate": None, "Creator": None, "Producer": None}, "png": {"Software": None}}


def plotted(drawing: Drawing, format: str) -> bytes:
    """`format` is pdf or png. The same drawing gives the same bytes, whatever the user's matplotlibrc."""
    (left, bottom), width, height = drawing.corner, drawing.width, drawing.height
    with _ONE_AT_A_TIME, matplotlib.style.context(["default", _SETTINGS]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(width / 72, height / 72))
        axes = figure.add_axes((0, 0, 1, 1))
        axes.set_axis_off()
        for order, item in enumerate(drawing.items):
            match item:
                case Shape():
                    _add_shape(axes, item, order)
                case Label():
                    _add_label(axes, item, order)
                case Raster():
                    _add_raster(axes, item, order)
        axes.set(xlim=(left, left + width), ylim=(bottom, bottom + height))
        dots = min(DOTS_PER_INCH, MAX_DOTS * 72 / max(width, height))
        figure.savefig(buffer := io.BytesIO(), format=format, dpi=dots, metadata=_UNDATED[format])
    return buffer.getvalue()


def raster_png(raster: Raster) -> bytes:
    """One pixel for each square."""
    pixels = np.array(raster.rows, dtype=np.uint8)
    imsave(buffer := io.BytesIO(), pixels, format="png", origin="lower", metadata={"Software": None})  # type: ignore[dict-item]
    return buffer.getvalue()


def _ink(colour: Colour | None) -> str:
    return f"#{hexadecimal(colour)}" if colour else "none"


def _add_shape(axes: Axes, shape: Shape, order: int) -> None:
    points, codes = [], []
    for contour in shape.contours:
        points += [contour.start, *(point for segment in contour.segments for point in segment)]
        codes += [Path.MOVETO, *(Path.CURVE4 if part[1:] else Path.LINETO for part in contour.segments for _ in part)]
        points += [contour.start] * contour.is_closed
        codes += [Path.CLOSEPOLY] * contour.is_closed
    copies = (np.array(shape.places)[:, None] + np.array(points)).reshape(-1, 2)
    patch = PathPatch(Path(copies, codes * len(shape.places)), facecolor=_ink(shape.fill), edgecolor=_ink(shape.stroke))
    patch.set(linewidth=shape.width, linestyle="dashed" if shape.is_dashed else "solid", zorder=order)
    patch.set(joinstyle="round", capstyle="round", clip_on=False)
    axes.add_artist(patch)


def _add_label(axes: Axes, label: Label, order: int) -> None:
    font = {"family": _FONTS[label.is_code], "size": label.size}
    for x, y in label.places:
        axes.text(x, y, label.words, font, color=_ink(label.colour), ha=label.align, zorder=order, parse_math=False)


def _add_raster(axes: Axes, raster: Raster, order: int) -> None:
    (left, bottom), pixels = raster.corner, np.array(raster.rows, dtype=np.uint8)
    extent = left, left + pixels.shape[1] * raster.side, bottom, bottom + pixels.shape[0] * raster.side
    axes.imshow(pixels, extent=extent, origin="lower", interpolation="none", aspect="auto", zorder=order)
