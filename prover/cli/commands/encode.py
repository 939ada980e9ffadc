from pathlib import Path
from typing import Annotated

import typer

from prover.api.encoding import encode
from prover.cli.terminal import read_text, say
from prover.files import check_writable, write_text


def command(
    statement: Annotated[str, typer.Argument(help="Comparisons or predicates, or - for standard input.")],
    format: Annotated[str, typer.Option(metavar="dimacs|cpsat|lp", help="The file format.")] = "dimacs",
    output: Annotated[Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write to this file.")] = None,
) -> None:
    """Export a comparison for another solver.

    \b
    Examples:
      prover encode "r_8^3(Q~) >= 3" --format dimacs -o r8.cnf
      prover encode "d_1000^50(N) >= 16651" --format lp
      prover encode "d_4^2(N) = 5" --format cpsat
    """
    if output is None:
        say(encode(read_text(statement), format.lower()), end="")
    else:
        check_writable(output)
        write_text(output, encode(read_text(statement), format.lower()))
