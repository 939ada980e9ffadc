"""LaTeX and Unicode, rewritten as the plain text that the lexer reads. Each character remembers where it came from."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit
from prover.kernel.limits import MAX_DEPTH
from prover.language import symbols

_COMMAND = re.compile(r"\\(?:[A-Za-z]+|.)|.", re.DOTALL)
_SKIP = re.compile(
    r"\\(?:[hv]skip|m?kern)\s*-?[0-9.]+\s*(?:pt|mm|cm|em|ex|mu)|(?<![A-Za-z])~|(?<=.)\$\$\s*\(\d+\)(?![^\s.,;])"
)
_STAR = re.compile(r"(?<=[Rr])\^\s*(?:(?:\\star|\\ast|[*∗⋆])|\{\s*(?:\\star|\\ast|[*∗⋆])\s*\})")
_MIXED_NUMBER = re.compile(r"\d\s*(?:\\[dt]?frac\s*(?:\{\d+\}|\d)\s*(?:\{\d+\}|\d)|[¼-¾⅐-⅞])")
_GROUPED_DIGITS = re.compile(r"\d{1,3}(?:(?:\\,\s*|\\thinspace\s*|[\u2009\u202f])\d{3})+(?!\d|\s*\^|[⁰-⁹¹²³ⁿ])")
_NUMBER_SET = re.compile(
    r"""(?:\\mathbb\s*\{?\s*(?P<letter>[NZ])(?:\s*\}(?<=[NZ]\}))?|(?P<glyph>[ℕℤ]))
    (?:\s*(?:(?P<zero>_\s*(?:0|\{0\})|₀)|(?P<positive>[\^_]\s*(?:[+*]|\{[+*]\})|[⁺₊])))?
    (?:\s*(?:[-−∖]|\\setminus)\s*\\?\{(?P<without>\s*\d{1,9}\s*(?:,\s*\d{1,9}\s*)*)\\?\})?""",
    re.VERBOSE,
)
_IN_A_NUMBER = re.compile(r"(?:[0-9]|[\^_]\s*)$")  # or in a script, which would take all the digits
_CASES = re.compile(r"\\begin\{(d?cases)\}")
_MATRIX = re.compile(r"\\begin\s*\{(?:(?P<fence>[pbvBV]?)(?:small)?matrix\*?|array)\}")
_OPENING = re.compile(r"\s*(?:\$+|\\[\[(])?\s*")  # after which a matrix with no fence only lays the statement out
_ROUNDING = re.compile(r"\\[lr](?:floor|ceil)|[⌊⌋⌈⌉]")
_CONDITION = re.compile(r"&|\b(?:iff|if|when|for|otherwise|else)\b|\\iff\b")
_FILLER = re.compile(r"[\s,;.]*(?:(?:iff|if|when|for)\b)?")
_LOOSE_SCRIPT = "this may be a script, a footnote or a garbled symbol: close the space before it, or retype it"
_SCRIPTS = {"<super>": "^", "<sub>": "_"}


@dataclass(frozen=True)
class Plain:
    text: str
    origins: list[tuple[int, int]] | None = None  # for each character; None if the text is the user's own

    def origin(self, span: tuple[int, int]) -> tuple[int, int]:
        if not self.origins:
            return span
        last = len(self.origins) - 1
        return self.origins[min(span[0], last)][0], self.origins[min(max(span[0], span[1] - 1), last)][1]

    def rewritten(
        self, pattern: re.Pattern[str], replacement: Callable[[re.Match[str]], str], start: int = 0
    ) -> "Plain":
        """As by `re.sub`, from `start` on. New text comes from all of what it replaces."""
        if not (matches := list(pattern.finditer(self.text, start))):
            return self
        old = list(zip(self.text, self.origins or ((at, at + 1) for at in range(len(self.text))), strict=True))
        output, position = Output(), 0
        for match in matches:
            try:
                output += old[position : match.start()] + _made(replacement(match), *self.origin(match.span()))
            except BadInput as error:
                raise BadInput(error.cause, self.origin(match.span())) from None
            position = match.end()
        output += old[position:]
        return Plain("".join(character for character, _ in output), [origin for _, origin in output])


def plain(source: str) -> Plain:
    if source.isascii() and not re.search(r"[\\$]|[Rr]\^\{?\*", source):
        return Plain(source)
    _check_rounding(source)
    characters = _Reader(source).read(0, len(source), 0)
    return Plain("".join(character for character, _ in characters), [origin for _, origin in characters])


def _check_rounding(source: str) -> None:
    """Both closing brackets become `)`, so the lexer would take `⌊x⌉`, the nearest integer, for a floor."""
    opened = list[bool]()  # whether each is a floor
    for bracket in _ROUNDING.finditer(source):
        is_floor = bracket[0] in (r"\lfloor", r"\rfloor", "⌊", "⌋")
        if symbols.PLAIN[bracket[0]] != ")":
            opened.append(is_floor)
        elif opened and opened.pop() != is_floor:
            cause = "this may be a floor, a ceiling or the nearest integer: match the brackets, or write floor(x + 1/2)"
            raise BadInput(cause, bracket.span())


Output = list[tuple[str, tuple[int, int]]]


def _made(text: str, start: int, end: int) -> Output:
    return [(character, (start, end)) for character in text]


def _script_mark(character: str) -> str | None:
    return _SCRIPTS.get(unicodedata.decomposition(character).partition(" ")[0])


class _Reader:
    def __init__(self, source: str) -> None:
        self._source = source

    def read(self, position: int, end: int, depth: int) -> Output:
        if depth > MAX_DEPTH:
            raise PastLimit(f"past the limit of {MAX_DEPTH} levels of nesting", (position, position + 1))
        output: Output = []
        while position < end:
            tick()
            part, position = self._next(position, end, depth)
            output += part
        return output

    def _next(self, start: int, end: int, depth: int) -> tuple[Output, int]:
        source = self._source
        if match := _SKIP.match(source, start, end):
            return _made(" ", *match.span()), match.end()
        if match := _STAR.match(source, start, end):
            return _made("*", *match.span()), match.end()
        if (match := _MIXED_NUMBER.match(source, start, end)) and source[start - 1 : start] not in ("^", "_"):
            raise BadInput(
                "this may be a mixed number or a product: write '+' or '*' before the fraction", match.span()
            )
        if (match := _GROUPED_DIGITS.match(source, start, end)) and not _IN_A_NUMBER.search(source, start - 9, start):
            return _made(re.sub(r"\D", "", match[0]), *match.span()), match.end()
        if match := _NUMBER_SET.match(source, start, end):
            return _made(_number_set(match), *match.span()), match.end()
        if match := _CASES.match(source, start, end):
            return self._cases(match, end, depth)
        if (match := _MATRIX.match(source, start, end)) and (
            match["fence"] or not _OPENING.fullmatch(source, 0, start)
        ):
            cause = r"this may be a vector, a binomial, a determinant or cases: write (a, b), \binom, |a| or 'if'"
            raise BadInput(cause, match.span())
        match = _COMMAND.match(source, start, end)
        assert match
        word, after = match.group(), match.end()
        if "①" <= word <= "⓿":
            raise BadInput("this is a label, and no part of the statement: remove it", (start, after))
        if word in symbols.REFUSED:
            raise BadInput(symbols.REFUSED[word], (start, after))
        if word in symbols.PLAIN or word in symbols.GREEK:
            return _made(f" {symbols.GREEK.get(word) or symbols.PLAIN[word]} ", start, after), after
        if word in symbols.GLUED or word in symbols.INVISIBLE:
            return _made(symbols.GLUED.get(word, ""), start, after), after
        if word[0] == "\\":
            return self._command(word, start, end, depth)
        if mark := _script_mark(word):
            if source[start - 1 : start].isspace():
                raise BadInput(_LOOSE_SCRIPT, (start, after))
            while after < end and _script_mark(source[after]) == mark:
                after += 1
            script = unicodedata.normalize("NFKD", source[start:after]).replace("−", "-")
            return _made(f"{mark}{{{script}}}", start, after), after
        simple = "".join(symbols.GLUED.get(c, c) for c in unicodedata.normalize("NFKD", word))
        return _made(f"({simple.replace('⁄', '/')})" if "⁄" in simple else simple, start, after), after

    def _argument(self, position: int, end: int) -> tuple[int, int, int]:
        """Where a command's next argument starts and ends, and where the text goes on."""
        while position < end and self._source[position].isspace():
            position += 1
        level = 0
        for match in _COMMAND.finditer(self._source, position, end):
            level += (match.group() == "{") - (match.group() == "}")
            if level == 0:
                braced = match.group() == "}"
                return position + braced, match.end() - braced, match.end()
            if level < 0:
                break
        raise BadInput("an argument is missing, or its '{' is never closed", (min(position, end - 1), position + 1))

    def _command(self, word: str, start: int, end: int, depth: int) -> tuple[Output, int]:
        after = start + len(word)
        if word in symbols.IGNORED_WITH_ARGUMENT:
            return _made(" ", start, after), self._argument(after, end)[2]
        if word in symbols.SIZES:
            first, last, after = self._argument(after, end)
            return ([] if self._source[first:last] == "." else self.read(first, last, depth + 1)), after
        if word == r"\not":
            first, last, after = self._argument(after, end)
            negated = {"=": "!=", r"\in": "notin", r"\subseteq": "notsubset", r"\exists": "not exists"}
            if self._source[first:last] in negated:
                return _made(f" {negated[self._source[first:last]]} ", start, after), after
        if word not in symbols.TEMPLATES:
            raise BadInput(f"unknown LaTeX command {word[:40]}", (start, start + len(word)))
        opening, *others = symbols.TEMPLATES[word]
        output = _made(opening, start, after)
        for closing in others:
            first, last, after = self._argument(after, end)
            inner = self.read(first, last, depth + 1)
            while inner and inner[-1][0].isspace():
                inner.pop()
            output += inner + _made(closing, after - 1, after)
        return output, after

    def _cases(self, opening: re.Match[str], end: int, depth: int) -> tuple[Output, int]:
        """Rows `value & condition` become nested `if`s. Where no row applies, the value is undefined."""
        closer = rf"\end{{{opening[1]}}}"
        stop = self._source.find(closer, opening.end(), end)
        if stop < 0:
            raise BadInput(f"{closer} is missing", opening.span())
        output, position, rest = _made(" (", *opening.span()), opening.end(), "undefined"
        for row in self._source[position:stop].split("\\\\"):
            here, position = (position, position + len(row)), position + len(row) + 2
            if not row.strip():
                continue
            characters = self.read(*here, depth + 1)
            text = "".join(character for character, _ in characters)
            ampersand = next((i for i, (_, at) in enumerate(characters) if self._source[at[0]] == "&"), None)
            word = _CONDITION.search(text)
            cut = ampersand if ampersand is not None else word.start() if word else None
            if cut is None or not rest:
                raise BadInput("each row of cases needs a value and a condition, with 'otherwise' last", here)
            value = characters[: len(text[:cut].rstrip(" \t\n,;."))]
            filler = _FILLER.match(text, cut)
            condition = slice(filler.end() if filler else cut, len(text.rstrip(" \t\n,;.")))
            if text[condition].strip() in ("otherwise", "else"):
                output, rest = output + value, ""
            else:
                output += _made(" if ", *here) + characters[condition] + _made(" then ", *here) + value
                output += _made(" else ", *here)
        return output + _made(f"{rest}) ", stop, stop + len(closer)), stop + len(closer)


def _number_set(match: re.Match[str]) -> str:
    """The naturals or the positive integers, less a first few, as a range."""
    without = {int(number) for number in (match["without"] or "").split(",") if number}
    natural = (match["letter"] or match["glyph"]) in "Nℕ"
    if not natural and "*" in (match["positive"] or ""):
        raise BadInput("this may be the nonzero integers or the positive ones: write 'n >= 1'", match.span())
    if not (match["positive"] or (natural and (match["zero"] or 0 in without))):
        cause = "this may start at 0 or at 1" if natural else "a range needs a first number"
        raise BadInput(f"{cause}: write 'n >= 0' or 'n >= 1'", match.span())
    first = 1 if match["positive"] else 0
    while first in without:
        first += 1
    if max(without, default=0) > first:
        raise BadInput("to leave out scattered numbers, write 'n >= 0 where n != ...'", match.span())
    return f" ({first}..inf) "
