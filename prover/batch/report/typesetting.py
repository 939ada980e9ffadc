"""A claim as it was written and as it was understood, in runs of words, mathematics and verbatim text."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from markupsafe import Markup

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.batch.report.formulas import Refused, breakable_parts
from prover.batch.report.mathml import mathml
from prover.output.latex import claim_latex

MAX_LENGTH = 2000  # characters of a text that is typeset
MAX_PREAMBLE = 12  # definitions and assumptions that are set apart
PARSE_SECONDS = 1.0
_DELIMITED = re.compile(r"\$\$(.+?)\$\$|\$((?:\\text\{[^{}]*\}|[^$])++)\$|\\\((.+?)\\\)|\\\[(.+?)\\\]")
_MATHEMATICAL = re.compile(r"[\\_^${}]")
_PREAMBLE = re.compile(r"\s*(let|assume)\s", re.IGNORECASE)


@dataclass(frozen=True)
class Run:
    kind: Literal["words", "code", "mathematics"]
    text: str  # of mathematics, LaTeX that is safe to compile
    mathml: str = ""


Runs = tuple[Run, ...]


def verbatim(text: str) -> Runs:
    return (Run("code", text),)


def split_preamble(text: str) -> tuple[list[tuple[str, str]], str]:
    """Each leading `let` and `assume`, as that word and what follows it, and then the claim.

    >>> split_preamble("assume n >= 4; let e = e_n^2(K; 0,0); e > 2")
    ([('assume', 'n >= 4'), ('let', 'e = e_n^2(K; 0,0)')], 'e > 2')
    """
    parts, start = list[tuple[str, str]](), 0
    while (
        len(parts) < MAX_PREAMBLE and (word := _PREAMBLE.match(text, start)) and (end := _end_of_part(text, word.end()))
    ):
        parts.append((word[1].lower(), text[word.end() : end].strip()))
        start = end + 1
    return parts, text[start:].strip()


def _end_of_part(text: str, start: int) -> int | None:
    depth = 0
    for mark in re.compile(r"\\;|[()\[\]{};]").finditer(text, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == ";" and depth <= 0:
            return mark.start()
    return None


def as_written(text: str) -> Runs:
    """Plain ASCII is the prover's own notation, which TeX would misread, so it stays as it was typed."""
    if len(text) <= MAX_LENGTH and (not text.isascii() or re.search(r"[\\$]|[_^]\{", text)):
        with suppress(Refused):
            return tuple(_prose(text) if _DELIMITED.search(text) else _mathematics(text, has_words=True))
    return verbatim(text)


def as_prose(text: str) -> Runs:
    """A note, with any formulas that it has between dollars."""
    if len(text) <= MAX_LENGTH and _DELIMITED.search(text):
        with suppress(Refused):
            return tuple(_prose(text))
    return (Run("words", text),)


def as_understood(statement: str) -> Runs:
    """`statement` is canonical text. Its LaTeX is checked like any other."""
    if len(statement) <= MAX_LENGTH:
        with suppress(Refused, BadInput, TooLarge, RecursionError), clock.attempt(PARSE_SECONDS):
            return tuple(_mathematics(claim_latex(statement)))
    return verbatim(statement)


def _prose(text: str) -> Iterator[Run]:
    start = 0
    for formula in _DELIMITED.finditer(text):
        yield from _between(text[start : formula.start()])
        yield from _mathematics(formula[formula.lastindex or 0])
        start = formula.end()
    yield from _between(text[start:])


def _between(words: str) -> Iterator[Run]:
    if _MATHEMATICAL.search(words):
        yield from (Run("words", " "), *_mathematics(words, has_words=True), Run("words", " "))
    elif words:
        yield Run("words", re.sub("(?<![A-Z])~", " ", words))


def _mathematics(formula: str, has_words: bool = False) -> Iterator[Run]:
    if not (parts := breakable_parts(formula, has_words)):
        raise Refused
    return map(_run, parts)


@lru_cache(maxsize=1024)
def _run(part: str) -> Run:
    return Run("mathematics", Markup(part), mathml(part))
