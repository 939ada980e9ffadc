"""`verify`."""

import os
from pathlib import Path

from prover.files import FilePath
from prover.search.portfolio import verification
from prover.search.portfolio.verification import Verification

__all__ = ["Verification", "verify"]


def verify(certificate: FilePath, *, timeout: float | None = None, compiled: bool = True) -> Verification:
    """Check a certificate, or all of a batch's folder, with no solver.

    Raises BadInput if it is neither, or is too costly to replay. In a folder, each certificate has the time limit.
    """
    if isinstance(certificate, str | os.PathLike) and os.path.isdir(certificate):
        from prover.batch.audit import verify_folder

        return verify_folder(Path(certificate), timeout, compiled)[0]
    return verification.verify(certificate, timeout, compiled)
