from pathlib import Path
from typing import Annotated

import typer

from chess_encodings.errors import BadInput
from prover.cli.deciding import NoCompiled, Timeout
from prover.cli.terminal import say, warn
from prover.output.text import compiled_lines
from prover.search.portfolio.verification import verify

_STATUS = {"accepted": 0, "rejected": 1, "unknown": 3}


def _verify(path: Path, timeout: float | None, compiled: bool) -> int:
    try:
        if path.is_dir():
            from prover.batch.audit import verify_folder

            result, summary = verify_folder(path, timeout, compiled)
            accepted, gap = f"{summary} (evidence: {result.evidence})", "\n  "
        else:
            result = verify(path, timeout, compiled)
            accepted, gap = f"{str(result.verdict).upper()} ({result.evidence}) {result.statement}", " "
    except BadInput as error:
        warn(f"{path}: {error}")
        return 2
    if result.status == "accepted":
        notes = (f"note: {note}" for note in result.notes)
        say("\n  ".join([f"{path}: accepted: {accepted}", *notes, *compiled_lines(result.compiled)]))
    else:
        warn(f"{path}: {result.status}:{gap}{result.reason}")
    return _STATUS[result.status]


def command(
    certificates: Annotated[list[Path], typer.Argument(help="Certificate files, or folders that a batch wrote.")],
    timeout: Timeout = None,
    no_compiled: NoCompiled = False,
) -> None:
    """Check certificates, with no solver. In a batch's folder, also check the hashes and each row.

    \b
    Examples:
      prover verify r8.zip
      prover verify --timeout 60 audit/
    """
    statuses = {_verify(path, timeout, not no_compiled) for path in certificates}
    raise typer.Exit(next((status for status in (2, 1, 3) if status in statuses), 0))
