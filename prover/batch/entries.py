"""One statement of a batch, with what its file says about it. A bad one has an error, and harms no other."""

import difflib
import math
import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from chess_encodings.errors import BadInput
from prover.language.preamble import assuming
from prover.search.portfolio.outcome import Options

KEYS = ("id", "statement", "source", "expect", "note", "timeout", "engine", "assume")
_EXPECTATIONS = {"proved": "proved", "true": "proved", "refuted": "refuted", "false": "refuted", "unknown": "unknown"}
# A thin space between digits groups them, and is the statement's business.
_SPACES = re.compile(r"[\xa0\u1680\u2000-\u2008\u200a\u205f\u3000\f\v]|(?<!\d)[\u2009\u202f]|[\u2009\u202f](?!\d)")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|\x1b\\[[0-9;]*m")  # and a terminal's colour codes
# White space but for a tab or a line break between two operands, which must not pass for a product.
_LAYOUT = re.compile(r"(?<=[\w)\]}!])( *[\t\n]\s*)(?=[\w(\[{\\])|(?<=\d)([\u2009\u202f])(?=\d)|\s+")
BACKSLASH_HINT = "put text that has a backslash in 'single quotes'"


@dataclass(frozen=True, slots=True)
class Entry:
    id: str  # by default, its number in the batch
    line: int
    statement: str
    source: str | None = None
    note: str | None = None
    expect: str = "proved"
    timeout: float | None = None
    engine: str | None = None
    error: str | None = None  # why it cannot run


def tidy(text: str) -> str:
    return text if text.isascii() and text.isprintable() else _SPACES.sub(" ", _INVISIBLE.sub("", text))


def numbered(entries: Iterable[Entry], name: str) -> list[Entry]:
    """With an id for each. Only a given id can be repeated: a default one gives way."""
    listed = list(entries)
    if not listed:
        raise BadInput(f"{name} has no statement")
    given = {entry.id: entry for entry in reversed(listed) if entry.id}
    for place, entry in enumerate(listed):
        if not entry.id:
            default = str(place + 1)
            while default in given:
                default += "'"
            listed[place] = replace(entry, id=default)
        elif given[entry.id] is not entry and not entry.error:
            listed[place] = replace(entry, error=f"the id {entry.id!r} is repeated from line {given[entry.id].line}")
    return listed


def compact(statement: str) -> str:
    def shortened(gap: re.Match[str]) -> str:
        return gap[2] or (" " if not gap[1] else "\t" if "\t" in gap[1] else "\n")

    return _LAYOUT.sub(shortened, statement.strip())


def entry_of(table: Mapping[str, Any], line: int, body: str = "") -> Entry:
    """`body` is the text below the header, which is at `line`. A bad entry has the line of its first bad key."""
    fields: dict[str, Any] = {}
    problems: list[str] = []
    for written, value in table.items():
        key = keyword(str(written))
        try:
            if key not in KEYS:
                close = difflib.get_close_matches(key, KEYS, 1)
                advice = f"did you mean {close[0]!r}?" if close else f"the keys are {', '.join(KEYS)}"
                raise BadInput(f"unknown key {written!r}: {advice}")
            if key in fields:
                raise BadInput(f"the key {key!r} is repeated")
            fields[key] = _field(key, value)
        except BadInput as error:
            place = re.search(rf"""(?m)^[ \t"']*{re.escape(str(written))}[ \t"']*=""", body)
            if place and not problems:
                line += 1 + body.count("\n", 0, place.start())
            problems.append(error.cause)
    fields = {key: value for key, value in fields.items() if value is not None}
    if "statement" not in fields and not problems:
        problems.append("the claim has no statement")
    if "statement" in fields:
        fields["statement"] = assuming(fields.get("assume"), fields["statement"])
    fields.pop("assume", None)
    return Entry(**{"id": "", "statement": "", **fields}, line=line, error="; ".join(problems) or None)


def keyword(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().rstrip(".").lower()


def _field(key: str, value: Any) -> Any:
    """The value as an entry holds it. A blank is None."""
    if key == "assume" and isinstance(value, list | tuple):
        value = ", ".join(map(str, value))
    if isinstance(value, Mapping | list | tuple):
        raise BadInput(f"{key} must be one value, not a list or a table")
    if key in ("statement", "assume") and re.search(r"[\b\f]|\t(ilde|ext|imes|o\b)|\n(eq?|ot|eg)\b|\right", str(value)):
        raise BadInput(f"a backslash in the statement was read as an escape: {BACKSLASH_HINT}")
    text = "" if value is None else tidy(str(value)).strip()
    if not text:
        return None
    match key:
        case "statement" | "assume":
            return compact(text)
        case "expect" if keyword(text) not in _EXPECTATIONS:
            raise BadInput(f"expect must be proved, refuted or unknown, not {text!r}")
        case "expect":
            return _EXPECTATIONS[keyword(text)]
        case "engine":
            return Options(keyword(text)).engine
        case "timeout":
            try:
                return Options(timeout=float(text.removesuffix("s"))).timeout
            except ValueError:
                raise BadInput(f"timeout must be a positive number of seconds, not {text!r}") from None
    return text


def seconds_for(entry: Entry, default: float | None) -> float | None:
    """The entry's own time limit, or else the batch's. None if there is none."""
    seconds = entry.timeout or default
    return None if seconds == math.inf else seconds
