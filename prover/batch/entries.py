"""Reading a batch file, as people save it. A bad line or table becomes an entry with an error, and harms no other."""

import codecs
import difflib
import math
import re
import tomllib
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from chess_encodings.errors import BadInput
from prover.driver.outcome import Options

KEYS = ("id", "statement", "source", "expect", "note", "timeout", "engine")
_EXPECTATIONS = {"proved": "proved", "true": "proved", "refuted": "refuted", "false": "refuted", "unknown": "unknown"}
_SPACES = re.compile("[\xa0\u1680\u2000-\u200a\u202f\u205f\u3000\f\v]")
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\xad\x1a]|\x1b\\[[0-9;]*m")  # and a terminal's colour codes
_FENCE = re.compile(r"\s*```\w*\s*")  # of a block that was copied from Markdown
_HEADER = re.compile(r"""\s*\[\[?\s*["']?([A-Za-z][\w.-]*)["']?\s*\]\]?\s*(#.*)?""")
_CURLY_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_BACKSLASH_HINT = "put text that has a backslash in 'single quotes'"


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


def read(raw: bytes, name: str) -> list[Entry]:
    """The entries of a file. It is TOML if its name or a table's header says so."""
    lines = re.split(r"\r*\n|\r", _tidy(_decode(raw, name)))
    lines = ["" if _FENCE.fullmatch(line) else line for line in lines]
    headers = filter(None, map(_HEADER.fullmatch, lines))
    is_toml = name.lower().endswith(".toml") or any(header[1].lower().startswith("claim") for header in headers)
    return _numbered(_tables(lines) if is_toml else _lines(lines), name)


def collect(statements: Iterable[str | Mapping[str, Any]]) -> list[Entry]:
    """The entries of a list, whose items are statements or have the keys of a table. `line` counts the items."""
    tables = (item if isinstance(item, Mapping) else {"statement": item} for item in statements)
    return _numbered((_entry(table, number) for number, table in enumerate(tables, 1)), "the batch")


def _decode(raw: bytes, name: str) -> str:
    """By the byte-order mark, or by where the zero bytes are. A line that is not UTF-8 is taken as Windows-1252."""
    try:
        if raw.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
            text = raw.decode("utf-32")
        elif raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            text = raw.decode("utf-16")
        elif raw.count(0) > len(raw) / 4:
            text = raw.decode("utf-16-le" if raw[1::2].count(0) > raw[::2].count(0) else "utf-16-be")
        else:
            text = "".join(map(_decode_line, raw.splitlines(keepends=True)))
    except UnicodeDecodeError:
        raise BadInput(f"{name} is cut short, or is not a text file: save it as UTF-8 or UTF-16 text") from None
    text = text.rstrip("\0")  # padding that a crash or a transfer left
    if raw.startswith(b"%PDF") or text.count("\0") > 8:
        raise BadInput(f"{name} is not a text file: save it as plain text, in UTF-8 or UTF-16")
    return text


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", errors="replace")


def _tidy(text: str) -> str:
    return text if text.isascii() and text.isprintable() else _SPACES.sub(" ", _INVISIBLE.sub("", text))


def _numbered(entries: Iterable[Entry], name: str) -> list[Entry]:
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


def _lines(lines: list[str]) -> Iterator[Entry]:
    for number, line in enumerate(lines, 1):
        if statement := " ".join(line.partition("#")[0].split()):
            yield Entry("", number, statement)


def _tables(lines: list[str]) -> Iterator[Entry]:
    """Each table is parsed alone, so that a slip in one leaves the others to run, and each has its line."""
    starts = [0, *(place + 1 for place, line in enumerate(lines) if _HEADER.fullmatch(line)), len(lines) + 1]
    part = 0
    while part < len(starts) - 1:
        start, part = starts[part], part + 1
        body = "\n".join(lines[start : starts[part] - 1])
        try:
            table = _parse(body)
        except ValueError as error:
            longer = _across_headers(lines, start, starts[part + 1 : part + 20]) if "at end of" in str(error) else None
            if longer is None:
                yield _malformed(body, start, str(error))
                continue
            table, part = longer[0], part + longer[1]
        header = _HEADER.fullmatch(lines[start - 1]) if start else None
        if header is None:
            yield from _preamble(table, lines)
        elif header[1].lower() == "claim":
            yield _entry(table, start, body)
        else:
            error_text = f"unknown table {header[1]!r}: each statement starts with [[claim]]"
            yield replace(_entry(table, start), error=error_text)


def _parse(body: str) -> dict[str, Any]:
    try:
        return tomllib.loads(body)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        try:  # a word processor curls the quotes
            return tomllib.loads(body.translate(_CURLY_QUOTES))
        except ValueError:
            raise error from None


def _across_headers(lines: list[str], start: int, ends: list[int]) -> tuple[dict[str, Any], int] | None:
    """A table with a string of several lines, some of which look like headers; and how many do."""
    for passed, end in enumerate(ends, 1):
        try:
            return tomllib.loads("\n".join(lines[start : end - 1])), passed
        except (ValueError, RecursionError):
            continue
    return None


def _malformed(body: str, start: int, complaint: str) -> Entry:
    lines = body.rstrip().split("\n")
    place = re.search(r"\(at line (\d+)", complaint)
    number = min(int(place[1]), len(lines)) if place else len(lines)
    culprit = lines[number - 1].strip()
    named = re.search(r"""(?im)^\s*id\s*=\s*["']([^"'\n]+)["']""", body)
    cause = complaint.partition(" (at ")[0].replace("Cannot overwrite a value", "the key is repeated")
    hint = _BACKSLASH_HINT if "\\" in culprit else 'write key = "text", once for each key of a [[claim]]'
    return Entry(named[1].strip() if named else "", start + number, culprit, error=f"not TOML: {cause}; {hint}")


def _preamble(table: dict[str, Any], lines: list[str]) -> Iterator[Entry]:
    """What stands before the first header: nothing, or `claim = [{...}, ...]`."""
    for key, value in table.items():
        line = next((number for number, text in enumerate(lines, 1) if key in text.partition("#")[0]), 1)
        if key.lower() == "claim" and isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield from (_entry(item, line) for item in value)
        else:
            yield Entry("", line, lines[line - 1].strip(), error=f"the key {key!r} is outside any [[claim]] table")


def _entry(table: Mapping[str, Any], line: int, body: str = "") -> Entry:
    """`body` is the text below the header, which is at `line`. A bad entry has the line of its first bad key."""
    fields: dict[str, Any] = {}
    problems: list[str] = []
    for written, value in table.items():
        key = _keyword(str(written))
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
    return Entry(**{"id": "", "statement": "", **fields}, line=line, error="; ".join(problems) or None)


def _keyword(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().rstrip(".").lower()


def _field(key: str, value: Any) -> Any:
    """The value as an entry holds it. A blank is None."""
    if isinstance(value, Mapping | list | tuple):
        raise BadInput(f"{key} must be one value, not a list or a table")
    if key == "statement" and re.search(r"[\b\f]|\t(ilde|ext|imes|o\b)|\n(eq?|ot|eg)\b|\right", str(value)):
        raise BadInput(f"a backslash in the statement was read as an escape: {_BACKSLASH_HINT}")
    text = "" if value is None else _tidy(str(value)).strip()
    if not text:
        return None
    match key:
        case "statement":
            return " ".join(text.split())
        case "expect" if _keyword(text) not in _EXPECTATIONS:
            raise BadInput(f"expect must be proved, refuted or unknown, not {text!r}")
        case "expect":
            return _EXPECTATIONS[_keyword(text)]
        case "engine":
            return Options(_keyword(text)).engine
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
