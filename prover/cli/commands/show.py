import shutil
from typing import Annotated

import typer

from prover.api.showing import image_format, show
from prover.cli import deciding
from prover.cli.terminal import progress, read_text, say, wants_colour


def command(
    subject: Annotated[str, typer.Argument(help="A statement, an expression, a certificate, or - for standard input.")],
    output: deciding.OutputFile = None,
    engine: deciding.Engine = "auto",
    timeout: deciding.Timeout = None,
) -> None:
    """Draw a map, a reach set, a path, a tour, a placement, a chase or a counterexample.

    In the terminal, or with -o as an .svg or .png file. The exit status is 0 for a refuted statement too, and 3 if
    the answer is unknown.

    \b
    Examples:
      prover show "eccentricity(N, 8, a1)"
      prover show "closed_tour(N, 8, 2)" -o tour.svg
      prover show r8.zip -o r8.png
    """
    if output is not None:
        image_format(output)
    with progress():
        picture = show(read_text(subject), engine=engine.lower(), timeout=timeout)
    if output is None:
        say(picture.text(shutil.get_terminal_size((120, 24)).columns, wants_colour()))
    else:
        picture.save(output)
    raise typer.Exit(3 if picture.verdict == "unknown" else 0)
