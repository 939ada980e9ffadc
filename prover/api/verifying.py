"""`verify`."""

from prover.driver import verification
from prover.driver.verification import Verification
from prover.files import FilePath

__all__ = ["Verification", "verify"]


def verify(certificate: FilePath, *, timeout: float | None = None) -> Verification:
    """Check a certificate with no solver. Raises BadInput if the file is not one, or is too costly to replay."""
    return verification.verify(certificate, timeout)
