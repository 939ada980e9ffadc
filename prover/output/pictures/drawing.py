"""A figure as shapes and words, in no format yet. Lengths are in points, and y runs up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

Colour = tuple[int, int, int]
Point = tuple[float, float]
Segment = tuple[Point, ...]  # its end, after the two control points if it is a cubic curve
BLACK, WHITE = (0, 0, 0), (255, 255, 255)
_KAPPA = 0.5523  # of the cubic curve that is nearest to a quarter circle


@dataclass(frozen=True)
class Contour:
    start: Point
    segments: tuple[Segment, ...]
    is_closed: bool = True


@dataclass(frozen=True)
class Shape:
    """One copy of the contours at each place. They are filled by the nonzero rule."""

    contours: Sequence[Contour]
    places: Sequence[Point] = ((0, 0),)
    fill: Colour | None = None
    stroke: Colour | None = None
    width: float = 0.5
    is_dashed: bool = False


@dataclass(frozen=True)
class Label:
    """One copy of the words at each place, which is on their baseline."""

    words: str
    places: Sequence[Point]
    size: float
    colour: Colour = BLACK
    align: Literal["left", "center", "right"] = "center"
    is_code: bool = False


@dataclass(frozen=True)
class Raster:
    """Squares too many to be shapes. The rows run from the bottom."""

    rows: Sequence[Sequence[Colour]]
    corner: Point
    side: float


Item = Shape | Label | Raster


@dataclass(frozen=True)
class Drawing:
    items: Sequence[Item]  # the later ones on top
    corner: Point  # the lower left
    width: float
    height: float


def polygon(points: Iterable[Point], is_closed: bool = True) -> Contour:
    start, *rest = points
    return Contour(start, tuple((point,) for point in rest), is_closed)


def rectangle(left: float, bottom: float, width: float, height: float) -> Contour:
    return polygon([(left, bottom), (left + width, bottom), (left + width, bottom + height), (left, bottom + height)])


def square(side: float) -> Contour:
    return rectangle(-side / 2, -side / 2, side, side)


def diamond(radius: float) -> Contour:
    return polygon([(radius, 0), (0, radius), (-radius, 0), (0, -radius)])


def triangle(radius: float) -> Contour:
    return polygon([(0, radius), (-radius, -0.8 * radius), (radius, -0.8 * radius)])


def circle(radius: float) -> Contour:
    quarter = (radius, _KAPPA * radius), (_KAPPA * radius, radius), (0.0, radius)
    turns = ((1, 0), (0, 1), (-1, 0), (0, -1))
    return Contour((radius, 0), tuple(tuple((c * x - s * y, s * x + c * y) for x, y in quarter) for c, s in turns))


def cubic(start: Point, control: Point, end: Point) -> Segment:
    """The quadratic curve with this control point."""
    return (*(((x + 2 * control[0]) / 3, (y + 2 * control[1]) / 3) for x, y in (start, end)), end)


def text_width(words: str, size: float, is_code: bool = False) -> float:
    """An estimate from above, since the reader's program chooses the font."""
    return len(words) * size * (0.61 if is_code else 0.53)


def hexadecimal(colour: Colour) -> str:
    return bytes(colour).hex()


def decimal(length: float) -> str:
    return f"{round(length, 2) + 0.0:g}"  # the sum has no negative zero
