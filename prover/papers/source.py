"""A paper's source as one text: its comments dropped, its own macros expanded, and the files that it inputs read in."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream

from chess_encodings.errors import PastLimit
from prover.language import decoding

MAX_TOKENS = 5_000_000  # once the macros are expanded
_VERBATIM = re.compile(
    r"\\begin\{(verbatim\*?|Verbatim|lstlisting|minted|comment)\}.*?\\end\{\1\}|\\verb\*?(\S).*?\2|\\(?:url|href)\{[^}]*\}",
    re.DOTALL,
)
_DEFINERS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")


class Place(NamedTuple):
    file: str  # empty for the paper's own
    line: int

    def __str__(self) -> str:
        return f"{self.file}, " * bool(self.file) + f"line {self.line}"


class _Token(NamedTuple):
    text: str
    place: Place
    is_final: bool = False  # a command that keeps its standard meaning, whatever is defined later


class _Macro(NamedTuple):
    body: list[_Token]
    parameters: int = 0
    default: list[_Token] | None = None  # of the first, if that is optional
    has_star: bool = False


@dataclass(frozen=True)
class Source:
    text: str
    theorems: dict[str, str]  # the title of each environment that `\newtheorem` declares
    notes: list[str]
    _starts: list[int]
    _places: list[Place]

    def place(self, position: int) -> Place:
        return self._places[bisect_right(self._starts, position) - 1]


def _tokens(text: str, file: str) -> Iterator[_Token]:
    """White space is a token. A comment leaves its sign, so that its line does not pass for a blank one."""
    walker, position, line = LatexWalker(text), 0, 1
    while True:
        try:
            token = walker.get_token(position, environments=False)
        except LatexWalkerEndOfStream:
            return
        verbatim = _VERBATIM.match(text, token.pos) if token.tok == "macro" else None
        end = verbatim.end() if verbatim else token.pos + token.len - len(getattr(token, "post_space", ""))
        for start, stop in ((position, token.pos), (token.pos, end)):
            if written := text[start:stop]:
                is_hidden = start == token.pos and (verbatim or token.tok == "comment")
                yield _Token(("%" if token.tok == "comment" else "{}") if is_hidden else written, Place(file, line))
                line += written.count("\n")
        position = end


def _text(tokens: list[_Token]) -> str:
    return "".join(token.text for token in tokens).strip()


class _Expander:
    def __init__(self, path: Path, encoding: str | None) -> None:
        self._path, self._encoding, self._left = path, encoding, MAX_TOKENS
        self._waiting: list[_Token] = []  # the next one is last
        self._macros: dict[str, _Macro] = {}
        self.theorems: dict[str, str] = {}
        self.notes: list[str] = []
        self._read(path, "")

    def _read(self, path: Path, name: str) -> None:
        text, is_guess = decoding.decode(path.read_bytes(), str(path), self._encoding)
        if is_guess:
            self.notes.append(f"{path.name} is not Unicode, so it was read as {decoding.GUESS}, which is a guess")
        self._push(list(_tokens(re.sub(r"\r\n?", "\n", text), name)), path.name)

    def _push(self, tokens: list[_Token], name: str) -> None:
        self._left -= len(tokens) + 50
        if self._left < 0:
            raise PastLimit(
                f"with {name[:40]}, the paper is past the limit of {MAX_TOKENS:,} symbols: does it use itself?"
            )
        self._waiting += reversed(tokens)

    def _takes(self, text: str) -> bool:
        """Whether this comes next, after any white space. If so, it is taken."""
        at = len(self._waiting) - 1
        while at >= 0 and self._waiting[at].text.strip() in ("", "%"):
            at -= 1
        if is_next := at >= 0 and text in ("", self._waiting[at].text):
            del self._waiting[at + (not text) :]
        return is_next

    def _until(self, closing: str) -> list[_Token]:
        taken, depth = list[_Token](), 0
        while self._waiting and ((token := self._waiting.pop()).text != closing or depth):
            depth += (token.text == "{") - (token.text == "}")
            taken.append(token)
        return taken

    def _argument(self) -> list[_Token]:
        return self._until("}") if self._takes("{") else [self._waiting.pop()] if self._takes("") else []

    def _optional(self) -> list[_Token] | None:
        return self._until("]") if self._takes("[") else None

    def _define(self, command: _Token) -> None:
        self._takes("*")
        name = _text(self._argument())

        def made(*texts: str) -> list[_Token]:
            return [_Token(text, command.place) for text in texts]

        if command.text in _DEFINERS:
            count, default = _text(self._optional() or []), self._optional()
            macro = _Macro(self._argument(), int(count) if count.isdecimal() else 0, default)
            if command.text != r"\providecommand" or name not in self._macros:
                self._macros[name] = macro
        elif command.text in (r"\newenvironment", r"\renewenvironment"):
            count, default = _text(self._optional() or []), self._optional()
            opening, closing = self._argument(), self._argument()
            if any(token.text in (r"\begin", r"\[", "$") for token in opening):  # else it may stand for a theorem
                self._macros[rf"\begin{{{name}}}"] = _Macro(opening, int(count) if count.isdecimal() else 0, default)
                self._macros[rf"\end{{{name}}}"] = _Macro(closing)
        elif command.text == r"\DeclareMathOperator":
            self._macros[name] = _Macro([*made(r"\operatorname", "{"), *self._argument(), *made("}")])
        elif command.text == r"\DeclarePairedDelimiter":
            self._macros[name] = _Macro([*self._argument(), *made("#", "2"), *self._argument()], 2, [], has_star=True)
        elif command.text == r"\let":
            self._takes("=")
            meaning = [token._replace(is_final=True) for token in self._argument()]
            self._macros[name] = self._macros.get(_text(meaning)) or _Macro(meaning)
        elif command.text == r"\newtheorem":
            self._optional()
            self.theorems[name] = _text(self._argument())
        else:  # \def, which is left undefined if its parameters are delimited
            parameters, body = _text(self._until("{")), self._until("}")
            if re.fullmatch(r"(#\d)*", parameters):
                self._macros[name] = _Macro(body, len(parameters) // 2)

    def _expand(self, command: _Token) -> None:
        macro, arguments, tokens = self._macros[command.text], list[list[_Token]](), list[_Token]()
        if macro.has_star:
            self._takes("*")
        if macro.default is not None:
            arguments.append(macro.default if (given := self._optional()) is None else given)
        arguments += [self._argument() for _ in range(macro.parameters - len(arguments))]
        numbers, body = {str(at): argument for at, argument in enumerate(arguments, 1)}, iter(macro.body)
        for token in body:
            if token.text == "#" and (token := next(body, token)).text in numbers:
                tokens += numbers[token.text]
            else:
                tokens.append(token._replace(place=command.place))
        self._push(tokens, command.text)

    def _input(self, command: _Token) -> None:
        """Only from the paper's own folder, since the paper may be a stranger's."""
        name, folder = _text(self._argument()), self._path.resolve().parent
        for path in (folder / f"{name}.tex", folder / name) if name.isprintable() and len(name) < 200 else ():
            if path.resolve().is_relative_to(folder) and path.is_file():
                return self._read(path, str(path.resolve().relative_to(folder)))
        self.notes.append(f"{command.place}: {name[:80]} is not in the paper's folder, so it was not read")

    def _skip_false(self) -> None:
        depth = 1
        while depth and self._waiting:
            text = self._waiting.pop().text
            depth += (text.startswith(r"\if") and text != r"\iff") - (text == r"\fi" or (text, depth) == (r"\else", 1))

    def tokens(self) -> Iterator[_Token]:
        others = (r"\def", r"\gdef", r"\let", r"\DeclareMathOperator", r"\DeclarePairedDelimiter", r"\newtheorem")
        while self._waiting:
            token = self._waiting.pop()
            if token.text in (r"\begin", r"\end") and self._takes("{"):
                token = token._replace(text=f"{token.text}{{{_text(self._until('}'))}}}")
            if token.text in self._macros and not token.is_final:
                self._expand(token)
            elif token.text in (*_DEFINERS, *others, r"\newenvironment", r"\renewenvironment"):
                self._define(token)
            elif token.text in (r"\input", r"\include"):
                self._input(token)
            elif token.text == r"\iffalse":
                self._skip_false()
            else:
                yield token


def read(path: Path, encoding: str | None = None) -> Source:
    tokens = list((expander := _Expander(path, encoding)).tokens())
    texts = [token.text for token in tokens]
    for at in range(len(texts) - 1):  # a macro's last command must not run into the letter after it
        texts[at] += " " * (texts[at + 1][0].isalpha() and texts[at][0] == "\\" and texts[at][-1].isalpha())
    starts = list(accumulate(map(len, texts), initial=0))[:-1]
    return Source("".join(texts), expander.theorems, expander.notes, starts, [token.place for token in tokens])
