"""Reading a batch file as people save it: plain text, TOML, or a spreadsheet's CSV or TSV."""

import hashlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from pathlib import PurePath
from typing import Any

from chess_encodings.errors import BadInput
from prover.batch.entries import Entry, entry_of, numbered, tidy
from prover.batch.reading import lists, sheets, toml
from prover.batch.reading.preambles import with_preambles
from prover.language import decoding

_FENCE = re.compile(r"\s*```\w*\s*")  # of a block that was copied from Markdown
_SOFT_HYPHEN, _MARK = "\xad", "\ue000"


@dataclass(frozen=True)
class Batch:
    entries: list[Entry]
    origin: dict[str, Any]  # the input's `name`; for a file its `sha256`, and perhaps `title`, `encoding` and `notes`


def read(raw: bytes, name: str, encoding: str | None = None, assumption: str | None = None) -> Batch:
    origin: dict[str, Any] = {"name": PurePath(name).name, "sha256": hashlib.sha256(raw).hexdigest()}
    text, is_guess = decoding.decode(raw, name, encoding)
    notes = []
    if is_guess:
        origin["encoding"] = decoding.GUESS
        notes.append(
            f"it is not Unicode, so it was read as {decoding.GUESS}, which is a guess. If a name looks wrong, save it "
            "as UTF-8, or give --encoding."
        )
        text = text.replace(_SOFT_HYPHEN, _MARK)  # it may be a Mac's ≠, so it has to outlast the tidying
    lines = ["" if _FENCE.fullmatch(line) else line for line in re.split(r"\r*\n|\r", tidy(text))]
    suffix, entries = PurePath(name).suffix.lower(), []
    if suffix == ".toml" or toml.is_toml(lines):
        for item in toml.entries(lines):
            if isinstance(item, toml.Title):
                origin["title"] = str(item)
            else:
                entries.append(item)
    elif header := sheets.header_of(lines, is_sheet=suffix in sheets.SUFFIXES):
        entries, notes = list(sheets.entries(lines, header)), notes + header.notes()
    else:
        entries = lists.entries(lines)
        notes += ["no column is named 'statement', so each line was read as one."] * (suffix in sheets.SUFFIXES)
    entries = list(map(_checked, entries)) if is_guess else entries
    return Batch(numbered(with_preambles(entries, assumption), name), origin | ({"notes": notes} if notes else {}))


def collect(statements: Iterable[str | Mapping[str, Any]], assumption: str | None = None) -> list[Entry]:
    """The entries of a list, whose items are statements or have the keys of a table. `line` counts the items."""
    tables = (item if isinstance(item, Mapping) else {"statement": item} for item in statements)
    entries = (entry_of(table, number) for number, table in enumerate(tables, 1))
    return numbered(with_preambles(entries, assumption), "the batch")


def _checked(entry: Entry) -> Entry:
    """Of a file whose encoding is a guess."""
    texts = {key: getattr(entry, key) for key in ("id", "statement", "source", "note")}
    plain = replace(entry, **{key: text and text.replace(_MARK, "") for key, text in texts.items()})
    try:
        decoding.check_guess(entry.statement.replace(_MARK, _SOFT_HYPHEN))
    except BadInput as error:
        return replace(plain, error=entry.error or error.cause)
    return plain
