from pathlib import Path
from typing import Annotated

import typer

from prover.cli import deciding
from prover.cli.terminal import say, warn
from prover.files import write_text
from prover.papers.batch_file import extracted


def command(
    paper: Annotated[Path, typer.Argument(help="The paper's .tex file.")],
    output: deciding.OutputFile = None,
    assume: deciding.Assume = None,
    encoding: deciding.Encoding = None,
) -> None:
    """Write the claims of a LaTeX paper as a batch. What is left out follows as comments, with the reason.

    \b
    Examples:
      prover extract paper.tex -o claims.toml --assume "n >= 4, k >= 2"
      prover batch claims.toml --out audit --timeout 60
    """
    if output is not None and output.exists() and output.samefile(paper):
        raise typer.BadParameter("that is the paper itself", param_hint="--output")
    found = extracted(paper, assume, encoding)
    if output is None:
        say(found.text.rstrip("\n"))
    else:
        write_text(output, found.text)
    for remark in (*found.notes, found.summary):
        warn(f"prover: {remark}")
