"""A drawing as one SVG element. It has no ids and no style sheet, so any number of them can stand in one page."""

import base64
from collections.abc import Iterator
from xml.etree.ElementTree import Element, tostring

from prover.output.pictures.drawing import Contour, Drawing, Item, Label, Point, Raster, Shape, decimal, hexadecimal

_SERIF = "'STIX Two Text', 'Times New Roman', 'Liberation Serif', 'Nimbus Roman', serif"
_ANCHORS = {"left": "start", "center": "middle", "right": "end"}


def as_svg(drawing: Drawing, description: str = "") -> str:
    (left, bottom), width, height = drawing.corner, drawing.width, drawing.height
    box = dict(zip(("x", "y", "width", "height"), map(decimal, (left, -bottom - height, width, height)), strict=True))
    root = Element("svg", xmlns="http://www.w3.org/2000/svg", viewBox=" ".join(box.values()), role="img")
    root.attrib |= {"width": f"{box['width']}pt", "height": f"{box['height']}pt", "font-family": _SERIF}
    root.attrib |= {"stroke-linejoin": "round", "stroke-linecap": "round"}
    root.attrib |= {"aria-label": description} if description else {}
    root.append(Element("rect", box, fill="#fff"))
    root.extend([element for item in drawing.items for element in _elements(item)])
    return tostring(root, encoding="unicode")


def _elements(item: Item) -> Iterator[Element]:
    match item:
        case Shape():
            yield _path(item)
        case Label():
            yield _texts(item)
        case Raster():
            yield _image(item)


def _pair(point: Point, origin: Point = (0, 0)) -> str:
    return f"{decimal(round(point[0], 2) - round(origin[0], 2))} {decimal(round(origin[1], 2) - round(point[1], 2))}"


def _relative(contour: Contour) -> str:
    """All but its start, so that every copy has the same text."""
    starts = [contour.start, *(segment[-1] for segment in contour.segments)]
    steps = (
        ("l" if len(segment) == 1 else "c") + " ".join(_pair(point, start) for point in segment)
        for start, segment in zip(starts, contour.segments, strict=False)
    )
    return "".join(steps) + "z" * contour.is_closed


def _path(shape: Shape) -> Element:
    contours = [(contour.start, _relative(contour)) for contour in shape.contours]
    data = "".join(f"M{_pair((x + dx, y + dy))}{rest}" for x, y in shape.places for (dx, dy), rest in contours)
    path = Element("path", d=data, fill=f"#{hexadecimal(shape.fill)}" if shape.fill else "none")
    if shape.stroke:
        path.attrib |= {"stroke": f"#{hexadecimal(shape.stroke)}", "stroke-width": decimal(shape.width)}
        path.attrib |= {"stroke-dasharray": "3 2"} if shape.is_dashed else {}
    return path


def _texts(label: Label) -> Element:
    group = Element("g", {"font-size": decimal(label.size), "text-anchor": _ANCHORS[label.align]})
    group.attrib |= {"fill": f"#{hexadecimal(label.colour)}"} | ({"font-family": "monospace"} if label.is_code else {})
    for x, y in label.places:
        group.append(text := Element("text", x=decimal(x), y=decimal(-y)))
        text.text = label.words.replace(" ", "\N{NO-BREAK SPACE}") if "  " in f" {label.words}" else label.words
    return group


def _image(raster: Raster) -> Element:
    from prover.output.pictures.plotting import raster_png

    width, height = len(raster.rows[0]) * raster.side, len(raster.rows) * raster.side
    image = Element("image", x=decimal(raster.corner[0]), y=decimal(-raster.corner[1] - height))
    image.attrib |= {"width": decimal(width), "height": decimal(height), "style": "image-rendering: pixelated"}
    image.set("href", f"data:image/png;base64,{base64.b64encode(raster_png(raster)).decode()}")
    return image
