"""A batch as CSV or TSV: a header with a `statement` column, and a row for each claim."""

import csv
import difflib
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

from prover.batch.entries import KEYS, Entry, entry_of, keyword

SUFFIXES = (".csv", ".tsv", ".tab")
_SEPARATORS = ",;\t|"
_ALONE = "\x1f"  # the separator of a sheet with one column, whose commas are all the statement's
_GUARD = re.compile(r"^'(?=\s*[-=+@])")  # keeps a spreadsheet from running a cell


@dataclass(frozen=True)
class Header:
    line: int
    separator: str
    names: list[str]  # as written
    skipped: int  # lines with text above it

    @staticmethod
    @cache
    def is_read(name: str) -> bool:
        """A misspelt key is read too, so that it is reported."""
        return bool(difflib.get_close_matches(keyword(name), KEYS, 1, cutoff=0.8))

    def notes(self) -> list[str]:
        others = ", ".join(repr(name) for name in self.names if name and not self.is_read(name))
        notes = [f"the text above the header, which is line {self.line}, was not read."] * bool(self.skipped)
        return notes + [f"these columns were not read: {others}."] * bool(others)


def header_of(lines: list[str], is_sheet: bool) -> Header | None:
    """The first line with a cell named `statement`. Where `#` starts a comment, that is not in one."""
    for at, line in enumerate(lines):
        if "statement" in line.lower() and len(line) < 10_000 and (is_sheet or not line.lstrip().startswith("#")):
            for separator in [s for s in _SEPARATORS if s in line] or [_ALONE]:
                names = [name.strip() for name in next(csv.reader([line], delimiter=separator, skipinitialspace=True))]
                if "statement" in map(keyword, names):
                    skipped = sum(bool(above.strip(f" {_SEPARATORS}")) for above in lines[:at])
                    return Header(at + 1, separator, names, skipped)
    return None


def entries(lines: list[str], header: Header) -> Iterator[Entry]:
    start = header.line
    while start < len(lines):
        # A new reader for each row, so that a quote that is never closed spoils only its own.
        rest = (f"{lines[at]}\n" for at in range(start, len(lines)))
        reader = csv.reader(
            rest, delimiter=header.separator, skipinitialspace=True, strict=_has_open_quote(lines[start])
        )
        try:
            cells = [cell.strip() for cell in next(reader)]
        except csv.Error as error:
            yield Entry("", start + 1, lines[start].strip(), error=f"not CSV, check the quotes: {error}")
            start += 1
            continue
        is_comment = lines[start].lstrip().startswith("#") and not any(cells[1:])
        if "".join(cells).strip("-: ") and cells != header.names and not is_comment:
            yield _entry(cells, header, start + 1)
        start += reader.line_num


def _has_open_quote(line: str) -> bool:
    return line.count('"') % 2 == 1


def _entry(cells: list[str], header: Header, line: int) -> Entry:
    read = [
        (name, _GUARD.sub("", cell)) for name, cell in zip(header.names, cells, strict=False) if header.is_read(name)
    ]
    entry = entry_of(dict(read), line)
    last = max(at for at, name in enumerate(header.names) if name)
    if any(cells[last + 1 :]):
        cause = f'the row has more cells than the header: put text that has {header.separator!r} in "quotes"'
        return replace(entry, error=cause)
    if len(dict(read)) < len(read):
        return replace(entry, error="two columns have the same name")
    return entry
