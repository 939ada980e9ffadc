import shutil
from typing import Annotated, Any

import typer

from chess_encodings.errors import BadInput
from prover.api.showing import image_format, show
from prover.cli import deciding
from prover.cli.terminal import progress, read_text, say, wants_colour


def _text(metavar: str, help: str) -> Any:
    return typer.Option(metavar=metavar, help=help)


def command(
    subject: Annotated[
        str, typer.Argument(help="A statement, an expression, a set of cells, a certificate, or - for standard input.")
    ],
    output: deciding.OutputFile = None,
    board: Annotated[str | None, _text("8x8", "The board to draw a set of cells on.")] = None,
    piece: Annotated[str | None, _text("Q", "The piece that stands on a set's cells.")] = None,
    mark: Annotated[str | None, _text("CELLS", "Frame these cells too, such as {a1, c2}.")] = None,
    title: Annotated[str | None, _text("TEXT", "Your own title, in place of the result.")] = None,
    no_title: Annotated[bool, typer.Option("--no-title", help="Leave the title out.")] = False,
    no_legend: Annotated[bool, typer.Option("--no-legend", help="Leave a figure's legend out.")] = False,
    no_numbers: Annotated[bool, typer.Option("--no-numbers", help="Leave the numbers off a figure's cells.")] = False,
    grey: Annotated[bool, typer.Option("--grey", "--gray", help="Use only black, white and greys.")] = False,
    checkerboard: Annotated[
        bool | None,
        typer.Option("--checkerboard/--shaded", help="A figure's squares. By default only maps are shaded."),
    ] = None,
    algebraic: Annotated[bool, typer.Option("--algebraic", help="Label a figure's files and ranks, from a1.")] = False,
    engine: deciding.Engine = "auto",
    timeout: deciding.Timeout = None,
) -> None:
    """Draw a map, a reach set, a path, a tour, a placement, a chase, a counterexample or your own cells.

    In the terminal, or with -o as an .svg, .png or .pdf file, or as TikZ in a .tex file. The exit status is 0 for a
    refuted statement too, and 3 if the answer is unknown.

    \b
    Examples:
      prover show "eccentricity(N, 8, a1)"
      prover show "closed_tour(N, 8, 2)" -o tour.pdf --grey --no-title
      prover show "{a1, c2, e3}" --board 8x8 --piece Q -o queens.tex
      prover show r8.zip -o r8.png
    """
    if output is not None:
        image_format(output)
    if no_title and title is not None:
        raise BadInput("give either --title or --no-title")
    with progress():
        picture = show(
            read_text(subject),
            engine=engine.lower(),
            timeout=timeout,
            board=board,
            piece=piece,
            mark=mark,
            title="" if no_title else title,
            grey=grey,
            checkerboard=checkerboard,
            numbers=not no_numbers,
            legend=not no_legend,
            algebraic=algebraic,
        )
    if output is None:
        say(picture.text(shutil.get_terminal_size((120, 24)).columns, wants_colour()))
    else:
        picture.save(output)
    raise typer.Exit(3 if picture.verdict == "unknown" else 0)
