"""The reports: Markdown, one self-contained HTML page, and CSV. Each is written as the rows are read."""

import csv
import html
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from prover.batch import rows
from prover.batch.folder import REPORTS, RESULTS
from prover.batch.limits import memory_text
from prover.batch.rows import Row
from prover.files import replacing
from prover.output.text import MAX_LINE, bindings_text, example_lines

_COLUMNS = ("Id", "Claim", "Source", "Verdict", "Evidence", "Counterexample, witness or reason", "Seconds")
_CSV_KEYS = ("id", "line", "statement", "source", "note", "expect", "verdict", "status", "evidence", "seconds")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")
_MARKUP = re.compile(r"[\\`*_\[\]<>|~&$#@]|:(?=//)|(?<=www)\.")
STYLE = """
.prover-batch { font: 14px/1.45 system-ui, sans-serif; }
.prover-batch table { border-collapse: collapse; width: 100%; }
.prover-batch th, .prover-batch td {
  padding: .45em .7em; text-align: left; vertical-align: top; border-bottom: 1px solid #8884; }
.prover-batch th { border-bottom: 2px solid #8888; }
.prover-batch td { overflow-wrap: anywhere; min-width: 6em; }
.prover-batch td:last-child, .prover-batch th:last-child { text-align: right; min-width: 0; white-space: nowrap; }
.prover-batch code { font: 13px ui-monospace, monospace; }
.prover-batch small { display: block; opacity: .75; font-size: 12px; }
.prover-batch .proved { color: #1a8a3c; } .prover-batch .refuted, .prover-batch .error { color: #d43a3a; }
.prover-batch .unknown { color: #b07800; }
.prover-batch .attention { background: #f0a00022; }
.prover-batch input:checked ~ table .expected { display: none; }
"""


@dataclass
class Totals:
    verdicts: Counter[str] = field(default_factory=Counter)
    statuses: Counter[str] = field(default_factory=Counter)
    reused: int = 0

    def add(self, row: Row) -> None:
        self.verdicts[row["verdict"]] += 1
        self.statuses[row["status"]] += 1
        self.reused += row["reused"]

    def __str__(self) -> str:
        count, faults = self.verdicts.total(), self.statuses["fault"]
        words = {"proved": "proved", "refuted": "refuted", "unknown": "unknown", "error": "with bad input"}
        found = ", ".join(f"{self.verdicts[key]:,} {word}" for key, word in words.items() if self.verdicts[key])
        others = count - self.statuses["expected"]
        text = f"{count:,} statement{'s' * (count != 1)}: {found}. "
        text += f"{others:,} not as expected." if others else "All as expected."
        return text + f" {faults:,} met an internal fault." * bool(faults)


def one_line(text: str) -> str:
    """With nothing that could move a terminal's cursor, end a table's row, or turn text around."""
    return _UNPRINTABLE.sub(" ", text)


def verdict_text(row: Row) -> str:
    if row["status"] in ("fault", "error"):
        return str(row["status"])
    expected = f" (expected {row['expect']})" if row["expect"] != "proved" or row["status"] == "unexpected" else ""
    return str(row["verdict"]) + (" (as expected)" if expected and row["status"] == "expected" else expected)


def details(row: Row) -> list[str]:
    """The counterexample, or why there is no verdict."""
    lines = []
    if reason := row.get("reason"):
        lines.append(f"line {row['line']}: " + reason.partition("\n")[0] if row["verdict"] == "error" else reason)
    if example := row.get("counterexample") or row.get("witness"):
        lines += [f"at {bindings_text(example)}"] if example["bindings"] else []
        lines += example_lines(example)
    lines += [f"established: {bound}" for bound in row.get("bounds", ())]
    lines = [line.strip().replace("--json", RESULTS) for line in lines]
    return [one_line(line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]} ...") for line in lines]


def _escape(text: str) -> str:
    return html.escape(one_line(text))


def html_table(listed: Iterable[Row], links: bool = True) -> Iterator[str]:
    yield _HTML_HEAD
    yield from (_html_row(row, details(row), links) for row in listed)
    yield _HTML_FOOT


_HTML_HEAD = f"<table>\n<thead><tr>{''.join(f'<th>{name}</th>' for name in _COLUMNS)}</tr></thead>\n<tbody>\n"
_HTML_FOOT = "</tbody>\n</table>\n"


def _html_row(row: Row, lines: list[str], links: bool = True) -> str:
    verdict, _, remark = verdict_text(row).partition(" ")
    evidence = _escape(row["evidence"])
    cells = (
        _escape(row["id"]),
        f"<code>{_escape(row['statement'])}</code>"
        + (f"<small>{_escape(row['note'])}</small>" if "note" in row else ""),
        _escape(row.get("source", "")),
        f'<b class="{_escape(row["verdict"])}">{_escape(verdict)}</b>'
        + f"<small>{remark[1:-1]}</small>" * bool(remark),
        f'<a href="{_escape(row["certificate"])}">{evidence}</a>' if links and "certificate" in row else evidence,
        "<br>".join(map(html.escape, lines)),
        f"{row['seconds']:.2f}",
    )
    kind = "expected" if row["status"] == "expected" else "attention"
    return f'<tr class="{kind}"><td>{"</td><td>".join(cells)}</td></tr>\n'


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


def _provenance(header: dict[str, Any]) -> str:
    timeout, memory = header["limits"]["timeout"], header["limits"]["memory"]
    limits = [f"{timeout:g} s" if timeout else "no time limit", *([memory_text(memory)] if memory else [])]
    versions = ", ".join(f"{name} {version}" for name, version in header["versions"].items())
    return f"Started {header['started']}. Default limits for a statement: {', '.join(limits)}. Versions: {versions}."


def write_reports(path: Path, header: dict[str, Any], totals: Totals) -> None:
    origin, provenance = header["input"], _provenance(header)
    title = origin.get("title") or f"Results of {origin['name']}"
    notes = [f"{origin['name']}: {note}" for note in origin.get("notes", ())]
    with ExitStack() as stack:
        markdown, page, table = files = [
            io.TextIOWrapper(stack.enter_context(replacing(path / name)), "utf-8", newline="") for name in REPORTS
        ]
        markdown.write("\n\n".join([f"# {_markdown(title)}", str(totals), *map(_markdown, notes), ""]))
        markdown.write(f"| {' | '.join(_COLUMNS)} |\n|{'---|' * 6}--:|\n")
        page.write(
            '<!DOCTYPE html>\n<html lang="en">\n<meta charset="utf-8">\n'
            '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
            f'<meta name="color-scheme" content="light dark">\n<title>{_escape(title)}</title>\n'
            f"<style>body {{ max-width: 100em; margin: 2em auto; padding: 0 1.5em; }}{STYLE}</style>\n"
            f'<body class="prover-batch">\n<h1>{_escape(title)}</h1>\n<p><b>{totals}</b></p>\n'
        )
        page.writelines(f'<p class="attention">{_escape(note)}</p>\n' for note in notes)
        if totals.statuses["expected"] < totals.statuses.total():
            page.write('<input type="checkbox" id="only"> <label for="only">Show only those not as expected</label>\n')
        page.write(_HTML_HEAD)
        table.write("\ufeff")  # or Excel misreads UTF-8
        sheet = csv.writer(table)
        sheet.writerow([*_CSV_KEYS, "details", "certificate"])
        for row in rows.read(path / RESULTS):
            lines = details(row)
            markdown.write(_markdown_row(row, lines))
            page.write(_html_row(row, lines))
            sheet.writerow(map(_csv_cell, [*map(row.get, _CSV_KEYS), "; ".join(lines), row.get("certificate")]))
        markdown.write(f"\n{_markdown(provenance)}\n")
        page.write(f"{_HTML_FOOT}<p><small>{_escape(provenance)}</small></p>\n</body>\n</html>\n")
        for file in files:
            file.detach()
