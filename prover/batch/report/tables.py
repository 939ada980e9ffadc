"""The reports that are one table in input order: Markdown and CSV."""

import csv
import re
from collections.abc import Iterable
from typing import IO, Any

from prover.batch.report.wording import COLUMNS, Heading, details, one_line, verdict_text
from prover.batch.rows import Row

_CSV_KEYS = ("id", "line", "statement", "source", "note", "expect", "verdict", "status", "evidence", "seconds")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)|(?<=www)\.")


def write_tables(markdown: IO[str], table: IO[str], heading: Heading, listed: Iterable[Row]) -> None:
    markdown.write("\n\n".join([f"# {_markdown(heading.title)}", heading.summary, *map(_markdown, heading.notes), ""]))
    markdown.write(f"| {' | '.join(COLUMNS)} |\n|{'---|' * 6}--:|\n")
    table.write("\ufeff")  # or Excel misreads UTF-8
    sheet = csv.writer(table)
    sheet.writerow([*_CSV_KEYS, "details", "certificate"])
    for row in listed:
        lines = details(row)
        markdown.write(_markdown_row(row, lines))
        sheet.writerow(map(_csv_cell, [*map(row.get, _CSV_KEYS), "; ".join(lines), row.get("certificate")]))
    markdown.write(f"\n{_markdown(heading.provenance)}\n")


def _markdown(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", one_line(text))


def _markdown_row(row: Row, lines: list[str]) -> str:
    verdict = verdict_text(row)
    cells = (
        _markdown(row["id"]),
        "<br>".join(_markdown(row[key]) for key in ("statement", "note") if key in row),
        _markdown(row.get("source", "")),
        verdict if row["status"] == "expected" else f"**{verdict}**",
        f"[{row['evidence']}]({row['certificate']})" if "certificate" in row else row["evidence"],
        "<br>".join(map(_markdown, lines)),
        f"{row['seconds']:.2f}",
    )
    return f"| {' | '.join(cells)} |\n"


def _csv_cell(value: Any) -> Any:
    """A spreadsheet would run a cell that starts like a formula."""
    if not isinstance(value, str):
        return value
    text = one_line(value)
    return f"'{text}" if text.lstrip().startswith(("=", "+", "-", "@")) else text
