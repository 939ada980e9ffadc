import shlex
from pathlib import Path
from typing import Annotated

import typer

from prover.api.exporting import NotExportable, written
from prover.cli.deciding import Timeout
from prover.cli.terminal import say, warn
from prover.lean.export import COMPILER_TOO, KERNEL_ONLY


def command(
    certificate: Annotated[Path, typer.Argument(help="A certificate file.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="DIR", help="A new folder, or that of an earlier export.")
    ],
    timeout: Timeout = None,
) -> None:
    """Write a certificate as a Lean theorem, in a Lake project. Status 3 names what cannot be exported.

    \b
    Examples:
      prover lean r8.zip -o r8    # then: cd r8 && lake build
    """
    try:
        project = written(certificate, output, timeout)
    except NotExportable as error:
        warn(f"prover: not exported: {error}")
        raise typer.Exit(3) from None
    say(f"theorem claim : {project.theorem}")
    say(f"  {COMPILER_TOO if project.trusts_compiler else KERNEL_ONLY}")
    say(f"  To check it: cd {shlex.quote(str(output))} && lake build")
