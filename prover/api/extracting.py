"""`extract`."""

from pathlib import Path

from prover.files import FilePath
from prover.papers.batch_file import extracted


def extract(paper: FilePath, *, assume: str | None = None, encoding: str | None = None) -> str:
    """The claims of a LaTeX file, as the text of a batch in TOML."""
    return extracted(Path(paper), assume, encoding).text
