"""`explain`."""

from pathlib import Path

from chess_encodings.errors import BadInput
from prover.files import FilePath
from prover.kernel.step import Rejected
from prover.output.explanation import explanation
from prover.search.portfolio.verification import reading


def explain(certificate: FilePath, *, format: str = "text", export: FilePath | None = None) -> str:
    """A certificate as a proof to read: as "text", or as a whole "latex" document. BadInput if it is rejected.

    `export` is a folder for each CNF and its LRAT.
    """
    try:
        with reading(certificate, None) as read:
            return explanation(read, None if export is None else Path(export), format)
    except Rejected as error:
        raise BadInput(f"the certificate is rejected: {error}") from None
