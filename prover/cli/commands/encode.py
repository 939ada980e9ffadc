from typing import Annotated

import typer

from prover.api.encoding import encode
from prover.cli.deciding import OutputFile
from prover.cli.terminal import read_text, say
from prover.files import write_text


def command(
    statement: Annotated[str, typer.Argument(help="Comparisons or predicates, or - for standard input.")],
    format: Annotated[str, typer.Option(metavar="dimacs|cpsat|lp", help="The file format.")] = "dimacs",
    output: OutputFile = None,
    keep_symmetries: Annotated[
        bool, typer.Option("--keep-symmetries", help="Break no symmetry, so that every solution is there.")
    ] = False,
) -> None:
    """Export a comparison for another solver.

    \b
    Examples:
      prover encode "r_8^3(Q~) >= 3" --format dimacs -o r8.cnf
      prover encode "d_1000^50(N) >= 16651" --format lp
      prover encode "d_4^2(N) = 5" --format cpsat
      prover encode "independence(Q, 8, 2) >= 8" --keep-symmetries
    """
    exported = encode(read_text(statement), format.lower(), keep_symmetries=keep_symmetries)
    if output is None:
        say(exported, end="")
    else:
        write_text(output, exported)
