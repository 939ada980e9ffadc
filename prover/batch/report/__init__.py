"""A batch's reports: a referee's, in HTML and in LaTeX, and tables in Markdown and CSV."""

import io
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from prover.batch import rows
from prover.batch.executor import Executor
from prover.batch.folder import LATEX, MARKDOWN, PAGE, RESULTS, SHEET
from prover.batch.report.tables import write_tables
from prover.batch.report.wording import Totals, details, heading_of, one_line, verdict_text
from prover.batch.rows import Row
from prover.files import replacing

__all__ = ["Totals", "details", "notebook_table", "one_line", "verdict_text", "write_reports"]


@contextmanager
def _text_file(path: Path) -> Iterator[IO[str]]:
    with replacing(path) as file:
        yield (text := io.TextIOWrapper(file, "utf-8", newline=""))
        text.detach()


def write_reports(path: Path, header: dict[str, Any], totals: Totals, executor: Executor) -> None:
    """Each is written as the rows are read. The executor draws the pictures."""
    from prover.batch.report.rendering import rendered
    from prover.batch.report.sections import sections_of

    heading = heading_of(header, totals)
    with _text_file(path / MARKDOWN) as markdown, _text_file(path / SHEET) as sheet:
        write_tables(markdown, sheet, heading, rows.read(path / RESULTS))
    with open(path / RESULTS, "rb") as results:
        sections = sections_of(results, executor)
        for name in (PAGE, LATEX):
            with _text_file(path / name) as file:
                file.writelines(rendered(name, heading=heading, sections=sections))


def notebook_table(shown: Sequence[Row], total: int, summary: str, report: Path) -> str:
    from prover.batch.report.rendering import rendered

    return "".join(rendered("notebook.html", rows=shown, total=total, summary=summary, report=report))
