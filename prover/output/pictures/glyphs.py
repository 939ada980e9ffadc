"""The pieces' figures, as outlines, so that no reader needs a chess font."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise
from pathlib import Path

from chess_encodings.model.pieces import Piece
from prover.output.pictures.drawing import BLACK, WHITE, Contour, Point, Segment, Shape, circle, cubic

# The white and the black figure, and the pieces that have them. Any other piece is a disc.
_FIGURES = {
    "♔♚": ("K",),
    "♕♛": ("Q", "Q~", "Qeven", "Qbar", "queen"),
    "♖♜": ("R", "R~", "R*"),
    "♗♝": ("B", "B~", "Beven", "BS", "Bbar", "bishop"),
    "♘♞": ("N", "NE"),
    "♙♟": ("P", "P~", "Pbar", "promoting"),
}
_BY_NAME = {name: pair for pair, names in _FIGURES.items() for name in names}


def piece_shapes(piece: Piece | None, is_black: bool, places: Sequence[Point], cell: float) -> list[Shape]:
    """The piece on cells of this side. Its white parts are painted, or the square would show through."""
    if piece is None or piece.name not in _BY_NAME:
        return [Shape([circle(0.3 * cell)], places, BLACK if is_black else WHITE, BLACK, 0.04 * cell)]
    contours = [_scaled(contour, cell) for contour in _outline(_BY_NAME[piece.name][is_black])]
    outward = max(map(_area, contours), key=abs)
    silhouette = [contour for contour in contours if _area(contour) * outward > 0]
    return [Shape(silhouette, places, WHITE, WHITE, 0.05 * cell), Shape(contours, places, BLACK)]


def _scaled(contour: Contour, factor: float) -> Contour:
    segments = tuple(tuple((x * factor, y * factor) for x, y in segment) for segment in contour.segments)
    return Contour((contour.start[0] * factor, contour.start[1] * factor), segments)


def _area(contour: Contour) -> float:
    """Its sign tells a hole from an outer edge."""
    points = [contour.start, *(point for segment in contour.segments for point in segment), contour.start]
    return sum(a[0] * b[1] - a[1] * b[0] for a, b in pairwise(points))


@cache
def _outline(character: str) -> list[Contour]:
    """Centred in a cell of side 1. The font is the DejaVu Sans that comes with matplotlib."""
    from matplotlib import get_data_path
    from matplotlib.ft2font import FT2Font
    from matplotlib.path import Path as Outline

    font = FT2Font(str(Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")))
    font.set_size(1000, 72)
    font.load_char(ord(character))
    vertices, codes = font.get_path()
    centred = (vertices - (vertices[codes != Outline.CLOSEPOLY].min(0) + vertices.max(0)) / 2) * 1.1 / 1000
    contours: list[tuple[Point, list[Segment]]] = []
    pen = 0.0, 0.0
    for numbers, code in Outline(centred, codes).iter_segments(simplify=False):
        points = [(float(x), float(y)) for x, y in numbers.reshape(-1, 2)]
        if code == Outline.MOVETO:
            contours.append((points[0], []))
        elif code != Outline.CLOSEPOLY:
            contours[-1][1].append(cubic(pen, *points) if code == Outline.CURVE3 else tuple(points))
        pen = points[-1]
    return [Contour(start, tuple(segments)) for start, segments in contours]
