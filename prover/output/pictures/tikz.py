"""A drawing as a `tikzpicture`. It needs no TikZ library and no chess font, and its words take the document's type."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from chess_encodings.errors import BadInput
from prover.output.escaping import code_tex, text_tex
from prover.output.pictures.drawing import Colour, Contour, Drawing, Label, Point, Raster, Shape, decimal, hexadecimal

# TeX holds a whole picture in its memory, which has 5,000,000 words in TeX Live.
MAX_SEGMENTS = 60_000
SEGMENTS_OF_A_LABEL = 8
CONTOURS_OF_A_PATH = 50  # TikZ takes quadratic time over one path
# Words are scaled from one size, since Computer Modern comes in only a few.
_OPTIONS = r"x=1pt, y=1pt, inner sep=0pt, line join=round, line cap=round, font=\fontsize{10}{12}\selectfont"
_SHIFT = r"shift/.expanded={\p}"
_ANCHORS = {"left": "base west", "center": "base", "right": "base east"}


def share_of_memory(drawing: Drawing) -> float:
    return sum(map(_cost, drawing.items)) / MAX_SEGMENTS


def as_tikz(drawing: Drawing) -> str:
    if share_of_memory(drawing) > 1:
        raise BadInput("this figure has too many parts for TeX's memory: write it as a .pdf file")
    inks = {ink for item in drawing.items for ink in _inks(item) if ink}
    lines = [rf"\begin{{tikzpicture}}[{_OPTIONS}]"]
    lines += [rf"\definecolor{{{_name(ink)}}}{_model(ink)}" for ink in sorted(inks)]
    lines += [rf"\useasboundingbox {_pair(drawing.corner)} rectangle +{_pair((drawing.width, drawing.height))};"]
    for item in drawing.items:
        lines += _shape(item) if isinstance(item, Shape) else [_label(item)] if isinstance(item, Label) else _runs(item)
    return "\n".join([*lines, "\\end{tikzpicture}%\n"])


def _cost(item: Shape | Label | Raster) -> int:
    if isinstance(item, Raster):
        return sum(5 for row in item.rows for _ in groupby(row))
    each = SEGMENTS_OF_A_LABEL if isinstance(item, Label) else sum(2 + len(part.segments) for part in item.contours)
    return each * len(item.places)


def _inks(item: Shape | Label | Raster) -> Iterable[Colour | None]:
    if isinstance(item, Raster):
        return {colour for row in item.rows for colour in row}
    return [item.colour] if isinstance(item, Label) else [item.fill, item.stroke]


def _name(colour: Colour) -> str:
    return f"ink{hexadecimal(colour)}"


def _model(colour: Colour) -> str:
    """A grey is not mixed from colours, so that a press prints it with black alone."""
    return (
        f"{{gray}}{{{colour[0] / 255:.3f}}}" if len(set(colour)) == 1 else f"{{HTML}}{{{hexadecimal(colour).upper()}}}"
    )


def _pair(point: Point) -> str:
    return f"({decimal(point[0])},{decimal(point[1])})"


def _wrapped(words: str) -> str:
    return textwrap.fill(words, 118, subsequent_indent="  ", break_on_hyphens=False, break_long_words=False)


def _at_each(places: Sequence[Point]) -> str:
    return _wrapped(rf"\foreach \p in {{{', '.join(map(_pair, places))}}}")


def _contour(contour: Contour) -> str:
    steps = (
        f"-- {_pair(end)}" if not controls else f".. controls {' and '.join(map(_pair, controls))} .. {_pair(end)}"
        for *controls, end in contour.segments
    )
    return " ".join([_pair(contour.start), *steps, *["-- cycle"] * contour.is_closed])


def _shape(shape: Shape) -> Iterator[str]:
    options = [f"fill={_name(shape.fill)}"] if shape.fill else []
    options += [f"draw={_name(shape.stroke)}, line width={decimal(shape.width)}pt"] if shape.stroke else []
    options += ["dashed"] * shape.is_dashed
    is_copied = list(shape.places) != [(0, 0)]
    length = len(shape.contours) if shape.fill else CONTOURS_OF_A_PATH  # a hole stays with its outline
    for first in range(0, len(shape.contours), length):
        outline = " ".join(map(_contour, shape.contours[first : first + length]))
        path = _wrapped(rf"\path[{', '.join(options + is_copied * [_SHIFT])}] {outline};")
        yield f"{_at_each(shape.places)}\n  {path}" if is_copied else path


def _label(label: Label) -> str:
    options = f"anchor={_ANCHORS[label.align]}, text={_name(label.colour)}, scale={label.size / 10:.3g}"
    words = rf"\texttt{{{code_tex(label.words)}}}" if label.is_code else text_tex(label.words)
    if len(label.places) == 1:
        return rf"\node[{options}] at {_pair(label.places[0])} {{{words}}};"
    return f"{_at_each(label.places)}\n  \\node[{options}] at \\p {{{words}}};"


def _runs(raster: Raster) -> Iterator[str]:
    (left, bottom), side = raster.corner, raster.side
    for y, row in enumerate(raster.rows):
        x = 0
        for colour, run in groupby(row):
            length, corner = len(list(run)), _pair((left + x * side, bottom + y * side))
            size = _pair((length * side + 0.1, side + 0.1))  # it runs under the next, so that no seam shows
            yield rf"\fill[{_name(colour)}] {corner} rectangle +{size};"
            x += length
