"""What the user may choose about a figure, and its inks."""

from dataclasses import dataclass

from prover.output.pictures.drawing import BLACK, Colour


@dataclass(frozen=True)
class Style:
    grey: bool = False
    checkerboard: bool | None = None  # by default, where the cells' numbers are not the point
    numbers: bool = True
    legend: bool = True
    algebraic: bool = False  # files and ranks, in place of coordinates


@dataclass(frozen=True)
class Palette:
    light: Colour
    dark: Colour
    path: Colour
    marks: tuple[Colour, ...]


# The inks are Okabe and Ito's, which are safe for colour-blind readers. Each kind of mark has a shape of its own too.
COLOURED = Palette(
    (243, 228, 200), (200, 165, 125), (213, 94, 0), ((213, 94, 0), BLACK, (204, 121, 167), (0, 114, 178))
)
GREY = Palette((250, 250, 250), (195, 195, 195), BLACK, (BLACK,) * 4)
FRAME, FAINT = (90, 90, 90), (70, 70, 70)
