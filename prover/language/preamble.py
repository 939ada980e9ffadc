"""Cutting the `let`s and `assume`s off the front of a text, and each part into tokens."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from lark import Token

from chess_encodings.errors import BadInput, PastLimit
from prover.kernel.limits import MAX_TEXT
from prover.language import invariants, labels, lexer, spelling, words

_LETTER = "[A-Za-zα-γε-ω]"
_NAME = rf"{_LETTER}+[0-9]*(?:_(?:{_LETTER}|[0-9])+)*"
_LET = re.compile(r"\s*(?i:let)\b")
_ASSUME = re.compile(r"\s*(?i:assume)\b")
_HEADING = re.compile(rf"\s*({_NAME})\s*(?:\(\s*({_NAME}(?:\s*,\s*{_NAME})*)\s*\))?\s*:?=(?![=>])")
Names = Mapping[str, bool]  # the user's own, and whether each takes arguments


@dataclass(frozen=True)
class Part:
    """A definition, an assumption, or the statement that follows them. Its ends are places in the plain text."""

    source: str
    plain: spelling.Plain
    start: int
    end: int
    name: str = ""
    parameters: tuple[str, ...] = ()
    is_assumption: bool = False

    @property
    def is_blank(self) -> bool:
        return not self.plain.text[self.start : self.end].strip()

    @property
    def text(self) -> str:
        """As the user wrote it."""
        start, end = self.plain.origin((self.start, self.end))
        return "" if self.is_blank else self.source[start:end].strip()

    def in_few_words(self) -> "Part":
        """With the words of a paper reduced to those of the language."""
        origins = [self.plain.origin((at, at + 1)) for at in range(self.start, self.end)]
        plain = words.reduced(spelling.Plain(self.plain.text[self.start : self.end], origins), self.source)
        return replace(self, plain=plain, start=0, end=len(plain.text))

    def tokens(self, names: Names) -> list[Token]:
        def origin(span: tuple[int, int]) -> tuple[int, int]:
            return self.plain.origin((self.start + span[0], self.start + span[1]))

        own = {**names, **({self.name: bool(self.parameters)} if self.name else {})}
        try:
            found = lexer.tokens(self.plain.text[self.start : self.end], own | dict.fromkeys(self.parameters, False))
        except BadInput as error:
            error.span = error.span and origin(error.span)
            raise
        for token in found:
            token.start_pos, token.end_pos = origin(lexer.span_of(token))
            if token == self.name and token.type in ("NAME", "FUNCTION"):
                cause = f"the definition of {self.name} uses itself: it may use earlier definitions only"
                raise BadInput(cause, lexer.span_of(token))
        return found


def has_preamble(text: str) -> bool:
    return starts_with_let(text) or bool(_ASSUME.match(text))


def starts_with_let(text: str) -> bool:
    return bool(re.match(r"[\s$]*(?:\\text\w*\{\s*)?(?i:let)\b", text))


def assuming(ranges: str | None, statement: str) -> str:
    """The statement under a standing assumption."""
    if not (ranges := (ranges or "").strip().rstrip(".;")):
        return statement
    return f"assume {ranges.replace(';', ',')}; {statement}"


def parts_of(source: str) -> Iterator[Part]:
    """Each definition and assumption, and last the statement, which may be blank."""
    if len(source) > MAX_TEXT:
        raise PastLimit(f"the statement is past the limit of {MAX_TEXT:,} characters")
    labels.refuse_label(source)
    plain, position = invariants.written_out(spelling.plain(source)), 0
    while let := _LET.match(plain.text, position) or _ASSUME.match(plain.text, position):
        if let.re is _ASSUME:
            if (end := _end_of_definition(plain.text, let.end())) == len(plain.text):
                break  # it starts a sentence
            if (part := Part(source, plain, let.end(), end, is_assumption=True)).is_blank:
                raise BadInput("the assumption is empty", plain.origin(let.span()))
            yield part
            position = end + 1
            continue
        if not (heading := _HEADING.match(plain.text, let.end())):
            raise BadInput("write 'let name = ...;' or 'let name(a, b) = ...;'", plain.origin(let.span()))
        name, parameters = heading[1], tuple(re.findall(_NAME, heading[2] or ""))
        if reserved := next(filter(lexer.is_reserved, (name, *parameters)), None):
            raise BadInput(
                f"'{reserved}' is a word of the language, so it cannot be defined", plain.origin(heading.span())
            )
        if len({name, *parameters}) <= len(parameters):
            raise BadInput("the name and its parameters all have to differ", plain.origin(heading.span()))
        position = _end_of_definition(plain.text, heading.end())
        if (part := Part(source, plain, heading.end(), position, name, parameters)).is_blank:
            raise BadInput(f"the definition of {name} is empty", plain.origin(heading.span()))
        yield part
        position = min(position + 1, len(plain.text))
    statement = Part(source, plain, position, len(plain.text))
    if position and (label := labels.leading(statement.text)) and label.form != "number":
        raise BadInput(labels.ambiguous(statement.text, label).cause, plain.origin((position, position + label.end)))
    yield statement


def _end_of_definition(text: str, start: int) -> int:
    depth = 0
    for mark in re.compile(r"[()\[\]{};]").finditer(text, start):
        depth += (mark[0] in "([{") - (mark[0] in ")]}")
        if mark[0] == ";" and depth <= 0:
            return mark.start()
    return len(text)
