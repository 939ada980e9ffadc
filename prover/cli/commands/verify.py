from pathlib import Path
from typing import Annotated

import typer

from chess_encodings.errors import BadInput
from prover.cli.deciding import Timeout
from prover.cli.terminal import say, warn
from prover.search.portfolio.verification import verify

_STATUS = {"accepted": 0, "rejected": 1, "unknown": 3}


def _verify(path: Path, timeout: float | None) -> int:
    try:
        if path.is_dir():
            from prover.batch.audit import verify_folder

            result, summary = verify_folder(path, timeout)
            accepted, gap = f"{summary} (evidence: {result.evidence})", "\n  "
        else:
            result = verify(path, timeout)
            accepted, gap = f"{str(result.verdict).upper()} ({result.evidence}) {result.statement}", " "
    except BadInput as error:
        warn(f"{path}: {error}")
        return 2
    if result.status == "accepted":
        say("\n  note: ".join([f"{path}: accepted: {accepted}", *result.notes]))
    else:
        warn(f"{path}: {result.status}:{gap}{result.reason}")
    return _STATUS[result.status]


def command(
    certificates: Annotated[list[Path], typer.Argument(help="Certificate files, or folders that a batch wrote.")],
    timeout: Timeout = None,
) -> None:
    """Check certificates, with no solver. In a batch's folder, also check the hashes and each row.

    \b
    Examples:
      prover verify r8.zip
      prover verify --timeout 60 audit/
    """
    statuses = {_verify(path, timeout) for path in certificates}
    raise typer.Exit(next((status for status in (2, 1, 3) if status in statuses), 0))
