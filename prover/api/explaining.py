"""`explain`."""

from pathlib import Path

from chess_encodings.errors import BadInput
from prover.files import FilePath
from prover.kernel.step import Rejected
from prover.output.explanation import explanation
from prover.search.portfolio.verification import reading


def explain(certificate: FilePath, *, export: FilePath | None = None) -> str:
    """A certificate as a proof to read. `export` is a folder for each CNF and its LRAT. BadInput if it is rejected."""
    try:
        with reading(certificate, None) as read:
            return explanation(read, None if export is None else Path(export))
    except Rejected as error:
        raise BadInput(f"the certificate is rejected: {error}") from None
