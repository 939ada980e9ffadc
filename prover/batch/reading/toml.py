"""A batch as TOML, with one [[claim]] table for each statement."""

import json
import re
import tomllib
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from prover.batch.entries import BACKSLASH_HINT, Entry, entry_of
from prover.language.preamble import assuming, starts_with_let

_HEADER = re.compile(r"""\s*\[\[?\s*["']?([A-Za-z][\w.-]*)["']?\s*\]\]?\s*(#.*)?""")
_CURLY_QUOTES = str.maketrans("“”„‘’", '"""\'\'')
_CURLY_VALUE = re.compile(r"""(?m)^([^=\n#]+=[ \t]*)([“”„‘’])(.*?)[“”‘’][ \t]*(?:#.*)?$""")
_loads = partial(tomllib.loads, parse_float=str)  # or the id 1.10 would be 1.1


class Title(str):
    """What the file calls its batch."""


def is_toml(lines: list[str]) -> bool:
    return any(header[1].lower().startswith("claim") for header in map(_HEADER.fullmatch, lines) if header)


def entries(lines: list[str]) -> Iterator[Entry | Title]:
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
            yield entry_of(table, start, body)
        else:
            error_text = f"unknown table {header[1]!r}: each statement starts with [[claim]]"
            yield replace(entry_of(table, start), error=error_text)


def _parse(body: str) -> dict[str, Any]:
    try:
        return _loads(body)
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    except ValueError as error:
        # A word processor curls the quotes. Those inside a value are the user's text, and stay if they can.
        for straightened in (_CURLY_VALUE.sub(_straight_value, body), body.translate(_CURLY_QUOTES)):
            with suppress(ValueError, RecursionError):
                return _loads(straightened)
        raise error from None


def _straight_value(match: re.Match[str]) -> str:
    key, quote, value = match.groups()
    is_escaped = quote in "“”„" and "\\" not in value.replace("\\\\", "")
    return key + json.dumps(value.replace("\\\\", "\\") if is_escaped else value, ensure_ascii=False)


def _across_headers(lines: list[str], start: int, ends: list[int]) -> tuple[dict[str, Any], int] | None:
    """A table with a string of several lines, some of which look like headers; and how many do."""
    for passed, end in enumerate(ends, 1):
        try:
            return _loads("\n".join(lines[start : end - 1])), passed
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
    hint = BACKSLASH_HINT if "\\" in culprit else 'write key = "text", once for each key of a [[claim]]'
    return Entry(named[1].strip() if named else "", start + number, culprit, error=f"not TOML: {cause}; {hint}")


def _preamble(table: dict[str, Any], lines: list[str]) -> Iterator[Entry | Title]:
    """What may stand before the first header: a `title`, `let = [...]`, `assume`, and `claim = [{...}, ...]`."""
    for key, value in sorted(table.items(), key=lambda item: item[0].lower() not in ("let", "assume")):
        line = next((number for number, text in enumerate(lines, 1) if key in text.partition("#")[0]), 1)
        if key.lower() == "claim" and isinstance(value, list) and all(isinstance(item, dict) for item in value):
            yield from (entry_of(item, line) for item in value)
        elif key.lower() == "let":
            lets = map(str, value if isinstance(value, list) else [value])
            yield from (entry_of({"statement": x if starts_with_let(x) else f"let {x}"}, line) for x in lets)
        elif key.lower() == "assume":
            ranges = ", ".join(map(str, value if isinstance(value, list) else [value]))
            yield from [entry_of({"statement": assuming(ranges, "")}, line)] if ranges.strip() else []
        elif key.lower() == "title" and isinstance(value, str):
            yield Title(value.strip())
        else:
            yield Entry("", line, lines[line - 1].strip(), error=f"the key {key!r} is outside any [[claim]] table")
