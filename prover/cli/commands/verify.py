from pathlib import Path
from typing import Annotated

import typer

from chess_encodings.errors import BadInput
from prover.cli.deciding import Timeout
from prover.cli.terminal import say, warn
from prover.driver.verification import verify
from prover.kernel.certificate import NotACertificate

_STATUS = {"accepted": 0, "rejected": 1, "unknown": 3}


def _verify_file(path: Path, timeout: float | None) -> int:
    try:
        result = verify(path, timeout)
    except NotACertificate as error:
        warn(f"{path}: {error}")
        return 2
    if result.status == "accepted":
        say(f"{path}: accepted: {str(result.verdict).upper()} ({result.evidence}) {result.statement}")
    else:
        warn(f"{path}: {result.status}: {result.reason}")
    return _STATUS[result.status]


def _verify_folder(path: Path, timeout: float | None) -> int:
    from prover.batch.audit import verify_folder

    try:
        result, summary = verify_folder(path, timeout)
    except BadInput as error:
        warn(f"{path}: {error}")
        return 2
    if result.status == "accepted":
        say(f"{path}: accepted: {summary} (evidence: {result.evidence})")
    else:
        warn(f"{path}: {result.status}:\n  {result.reason}")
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
    statuses = {(_verify_folder if path.is_dir() else _verify_file)(path, timeout) for path in certificates}
    raise typer.Exit(next((status for status in (2, 1, 3) if status in statuses), 0))
