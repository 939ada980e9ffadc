"""Proved statements of a common form, laid out by rows and columns."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from findings import Finding


class Form(NamedTuple):
    entry: str  # a pattern with the groups `column` and `value`
    row: str  # the row's name, from the pattern's groups
    variable: str  # of the columns


_QUANTITY = r"(?P<of>[dr])_n\^(?P<column>\d+)\((?P<piece>\S+)\) = (?P=column)"
# By the start of their statements' ids.
FORMS = {
    "least-": Form(rf"\(least n >= 1: {_QUANTITY}\) = (?P<value>\d+)", "`{of}_n^k({piece})`", "k"),
    "stays-": Form(rf"\(?{_QUANTITY} for n >= (?P<value>\d+)\)?", "`{of}_n^k({piece})`", "k"),
    "knight-radius-table-": Form(r"r_(?P<column>\d+)\^(?P<k>\d+)\(N\) = (?P<value>\d+)", "k = {k}", "n"),
}


class Cell(NamedTuple):
    value: int
    certificate: str


class Grid(NamedTuple):
    variable: str
    columns: list[int]
    rows: dict[str, dict[int, Cell]]


def _entries(finding: Finding, prefix: str) -> list[re.Match[str]]:
    """What a statement gives to a grid. That is nothing, unless it is a proved conjunction of such entries.

    It may also name far pairs, which help the search.
    """
    parts = (part for part in finding.statement.split(" and ") if not part.startswith("distance("))
    entries = [re.fullmatch(FORMS[prefix].entry, part) for part in parts]
    fits = finding.id.startswith(prefix) and finding.verdict == "proved" and finding.certificate and all(entries)
    return list(filter(None, entries)) if fits else []


def is_in_a_grid(finding: Finding) -> bool:
    return any(_entries(finding, prefix) for prefix in FORMS)


def grid(found: Iterable[Finding], prefix: str) -> Grid:
    form, rows = FORMS[prefix], dict[str, dict[int, Cell]]()
    for finding in found:
        for entry in _entries(finding, prefix):
            row, column = rows.setdefault(form.row.format_map(entry.groupdict()), {}), int(entry["column"])
            cell = Cell(int(entry["value"]), finding.certificate or "")
            row[column] = min(cell, row.get(column, cell))  # of two thresholds, the lower says more
    return Grid(form.variable, sorted({column for row in rows.values() for column in row}), dict(sorted(rows.items())))
