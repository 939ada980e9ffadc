from pathlib import Path
from typing import Annotated

import typer

from prover.cli.deciding import Timeout
from prover.cli.terminal import say
from prover.output.explanation import FORMATS, explanation
from prover.search.portfolio.verification import reading


def command(
    certificate: Annotated[Path, typer.Argument(help="A certificate file.")],
    format: Annotated[str, typer.Option(metavar="|".join(FORMATS), help="Text, or a LaTeX document.")] = "text",
    export: Annotated[Path | None, typer.Option(metavar="DIR", help="Write each CNF and its LRAT proof here.")] = None,
    timeout: Timeout = None,
) -> None:
    """Check a certificate, and print it as a proof to read. The exit status is that of verify.

    \b
    Examples:
      prover explain r8.zip
      prover explain r8.zip --format latex > r8.tex    # then: pdflatex r8.tex
      prover explain r8.zip --export proofs    # then: cake_lpr proofs/step-1.cnf proofs/step-1.lrat
    """
    with reading(certificate, timeout) as read:
        words = explanation(read, export, format)
    say(words)
