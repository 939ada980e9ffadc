"""`export_lean`."""

from dataclasses import dataclass
from pathlib import Path

from chess_encodings.errors import BadInput
from prover.files import FilePath
from prover.kernel.step import Rejected
from prover.lean import folder
from prover.lean.export import project_of
from prover.lean.refusal import NotExportable
from prover.search.portfolio.verification import reading

__all__ = ["LeanProject", "NotExportable", "export_lean", "written"]


@dataclass(frozen=True)
class LeanProject:
    """A folder in which `lake build` checks `theorem claim`."""

    path: Path
    theorem: str  # the proposition, in Lean
    trusts_compiler: bool  # whether the proof uses `native_decide`


def written(certificate: FilePath, output: Path, timeout: float | None) -> LeanProject:
    """Raises what `verify` turns into a status."""
    folder.check_folder(output)
    with reading(certificate, timeout) as read:
        project = project_of(read)
    folder.write(output, project.files)
    return LeanProject(output, project.theorem, project.trusts_compiler)


def export_lean(certificate: FilePath, output: FilePath) -> LeanProject:
    """Write a certificate as a Lake project. Raises BadInput if it is rejected, and NotExportable."""
    try:
        return written(certificate, Path(output), None)
    except Rejected as error:
        raise BadInput(f"the certificate is rejected: {error}") from None
