r"""A formula from anyone, rewritten as LaTeX that is sure to compile and can only print mathematics.

Nothing is copied through: the formula is parsed, and written anew from a closed list of commands. What is not on the
list is refused, and so is what TeX would show otherwise than the prover reads it, such as `2^10` or `Q~`.

>>> breakable_parts(r"\left(\dfrac12 + d₈²(Q̃)\right) \le 3")
['\\left( \\frac{1}{2} + d_{8}^{2} ( \\tilde{Q} ) \\right) \\le', '3']
"""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from itertools import accumulate, pairwise

from prover.output.escaping import FENCES, RELATIONS, SYMBOLS, command_for

MAX_DEPTH, MAX_ROWS = 12, 30
LONG_PART = 36  # characters, after which a line may break inside brackets too
LONG_FENCE = 120  # characters, the most between brackets that grow
_FRACTIONS = {r"\frac", r"\binom"}
_ACCENTS = {r"\tilde", r"\hat", r"\bar", r"\check", r"\dot", r"\overline", r"\underline"}
_CAPITALS = {r"\mathbb", r"\mathcal"}
_FONTS = {r"\mathrm", r"\mathit", r"\mathbf", r"\mathsf"}
_SPACES = {"\\ ", r"\,", r"\;", r"\quad", r"\qquad"}
_DELIMITERS = {*"()[]|/.", r"\|", r"\{", r"\}", *(f"\\{name}" for name in FENCES)}
_PLAIN = {
    *"()[]|/.,;:!?+-*=<>",
    r"\{",
    r"\}",
    r"\|",
    r"\#",
    r"\%",
    r"\_",
    r"\bmod",
    *_SPACES,
    *(f"\\{s}" for s in SYMBOLS),
}
_RELATIONS = {*"=<>", *(f"\\{name}" for name in RELATIONS)}
_BREAKS = {*",;:+-", r"\cup", r"\cdot", *_SPACES, *_RELATIONS}
_SYNONYMS = {
    **dict.fromkeys((r"\dfrac", r"\tfrac"), r"\frac"),
    **dict.fromkeys((r"\dbinom", r"\tbinom"), r"\binom"),
    **dict.fromkeys((r"\dots", r"\dotsc", r"\dotsb", "…"), r"\ldots"),
    **dict.fromkeys((r"\textrm", r"\textit", r"\textbf", r"\textup", r"\textnormal", r"\emph", r"\mbox"), r"\text"),
    **{r"\widetilde": r"\tilde", r"\widehat": r"\hat", r"\operatorname": r"\mathrm", r"\mod": r"\bmod"},
    **{r"\lt": "<", r"\gt": ">", r"\colon": ":", r"\:": r"\;", r"\lbrace": r"\{", r"\rbrace": r"\}", "−": "-"},
    **{
        "→": r"\to",
        "×": r"\times",
        "·": r"\cdot",
        "¬": r"\neg",
        "÷": r"\div",
        r"\lvert": "|",
        r"\rvert": "|",
        r"\vert": "|",
    },
}
_NEGATED = {"=": r"\neq", r"\in": r"\notin", r"\mid": r"\nmid", r"\leq": r"\nleq", r"\geq": r"\ngeq"}
_COMBINING = {"\u0303": r"\tilde", "\u0304": r"\bar", "\u0305": r"\overline", "\u0302": r"\hat"}
_LAYOUT = re.compile(
    r"(?:\s|\\!|\\(?:label|vspace)\{[^{}]*\}|\\(?:[bB]igg?[lrm]?|middle|(?:no)?limits|(?:display|text)style|nonumber|notag"
    r"|allowbreak|linebreak|rm|bm|boldsymbol)(?![A-Za-z]))*"
)
_SUPERSCRIPTS, _SUBSCRIPTS = "²³¹ʰʲʳʷʸˡˢˣᵃ-ᵛᶜᶠᶻ⁰ⁱ⁴-ⁿ", "₀-₎ₐ-ₜᵢ-ᵥⱼ"
_TOKEN = re.compile(
    rf"\\[A-Za-z]+|\\.|[{_SUPERSCRIPTS}]+|[{_SUBSCRIPTS}]+|[A-Za-z][{''.join(_COMBINING)}]|'+|.|$", re.DOTALL
)
_WORD = re.compile(r"[A-Za-z]{2,}(?:_[A-Za-z]{2,})+|[A-Za-z]{3,}|(?<!\S)[A-Za-z]{2}(?!\S)")
_TEXT_SPACE = r"\\q?quad(?![A-Za-z])|\\[ ,;]"
_TEXT = re.compile(rf"(?:[A-Za-z0-9 .,;:!?'()=+/-]|{_TEXT_SPACE})*")
_TALL = re.compile(r"\\(frac|binom|sum|prod|bigcup|begin|left)(?![a-z])")
_ROWS = re.compile(r"\s*\{(cases|array|(?:aligned|align|eqnarray|gather|gathered|split|multline|equation)\*?)\}")


class Refused(Exception):
    """The formula has to be shown as it was typed."""


@dataclass
class _Atom:
    tex: str
    scripts: str = ""  # those of _ and ^ that it has


def breakable_parts(formula: str, has_words: bool = False) -> list[str]:
    """A line may break between any two. With `has_words`, a run of letters is a word and not a product."""
    parsed = [atom.tex for atom in _Parser(formula, has_words).sequence({""})]
    atoms = [atom for before, atom in pairwise(["", *parsed]) if not before == atom == "\\ "]
    parts: list[str] = []
    current, depth = list[str](), 0
    for atom, following in zip(atoms, [*atoms[1:], ""], strict=False):
        current.append(atom)
        depth += _opening(atom)
        may_break = atom in _BREAKS and following not in _BREAKS and len(current) > 1
        if not following or (may_break and (depth <= 0 or sum(map(len, current)) > LONG_PART)):
            parts.append(" ".join(current))
            current = []
    return parts


def _opening(atom: str) -> int:
    """1 for a bracket that opens, and -1 for one that closes."""
    return (atom in ("(", "[", r"\{")) - atom.startswith((")", "]", r"\}"))


def _joined(atoms: list[_Atom]) -> str:
    return " ".join(atom.tex for atom in atoms)


class _Parser:
    def __init__(self, source: str, has_words: bool = False) -> None:
        self.source, self.position, self.depth = source, 0, 0
        self.has_words = has_words

    def _take(self, pattern: re.Pattern[str] | str) -> re.Match[str] | None:
        if found := re.compile(pattern).match(self.source, self.position):
            self.position = found.end()
        return found

    def _need(self, pattern: re.Pattern[str] | str) -> re.Match[str]:
        if found := self._take(pattern):
            return found
        raise Refused

    def _next(self) -> str:
        """The empty string at the end."""
        self._take(_LAYOUT)
        token = self._need(_TOKEN)[0]
        return _SYNONYMS.get(token, token)

    def _peek(self) -> str:
        self._take(_LAYOUT)
        start, token = self.position, self._next()
        self.position = start
        return token

    def sequence(self, ends: Collection[str]) -> list[_Atom]:
        """Up to one of the ends, which is left unread."""
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refused
        atoms: list[_Atom] = []
        while (token := self._peek()) not in ends:
            if script := self._script(token):
                atoms = atoms or [_Atom("{}")]
                if script[0] in atoms[-1].scripts:
                    raise Refused
                atoms[-1] = _Atom(atoms[-1].tex + script, atoms[-1].scripts + script[0])
            else:
                atoms += self._word() or self._number() or self._atoms(self._next())
        self.depth -= 1
        return atoms

    def _closed_by(self, end: str) -> list[_Atom]:
        atoms = self.sequence({end})
        self._next()
        return atoms

    def _script(self, token: str) -> str | None:
        if token in ("_", "^"):
            self._next()
            if self._take(r"\s*(\d\d|[-+(\[])"):  # TeX would raise the first character alone
                raise Refused
            return f"{token}{{{self._argument()}}}"
        if token.startswith("'"):
            return "^{" + r"\prime " * len(self._next()) + "}"
        for mark, characters in (("^", _SUPERSCRIPTS), ("_", _SUBSCRIPTS)):
            if re.match(f"[{characters}]", token):
                plain = unicodedata.normalize("NFKC", self._next()).replace("−", "-")
                if not plain.isascii():
                    raise Refused
                return f"{mark}{{{_joined(_Parser(plain).sequence({''}))}}}"
        return None

    def _argument(self) -> str:
        has_words, self.has_words = self.has_words, False
        if (token := self._next()) == "{":
            atoms = self._closed_by("}")
        elif token in _FRACTIONS | _ACCENTS or token in (r"\sqrt", r"\pmod"):  # they could nest with no brace
            raise Refused
        else:
            atoms = self._atoms(token)
        self.has_words = has_words
        return _joined(atoms)

    def _word(self) -> list[_Atom]:
        if not (self.has_words and (word := self._take(_WORD))):
            return []
        is_spaced = (self.source[at : at + 1].isspace() for at in (word.start() - 1, word.end()))
        before, after = ([_Atom("\\ ")] * spaced for spaced in is_spaced)
        name = word[0].replace("_", r"\_")
        return [*before, _Atom(rf"\mathrm{{{name}}}"), *after]

    def _number(self) -> list[_Atom]:
        if self._take(r"\.\.(?!\.)"):
            return [_Atom(r"\text{..}")]
        return [_Atom(digits[0])] if (digits := self._take("[0-9]{1,20}")) else []

    def _atoms(self, token: str) -> list[_Atom]:
        if token in _PLAIN or re.fullmatch("[A-Za-z0-9]", token):
            return [_Atom(token)]
        if token == "{":
            return self._group()
        if token == r"\left":
            return self._fenced()
        if token == r"\begin":
            return self._environment()
        if token == r"\text":
            return self._text()
        if token == "~" and not self.source[: self.position - 1][-1:].isupper():  # after a capital it is an accent
            return [_Atom("\\ ")]
        if token in (r"\hskip", r"\hspace"):
            self._need(r"\s*(\{[\d.]+ ?[a-z]{2}\}|[\d.]+ ?[a-z]{2})")
            return [_Atom("\\ ")]
        if token in ("&", "\\\\"):  # of a row that was cut out of its alignment
            return [_Atom(r"\quad")] * (token != "&")
        return [_Atom(self._command(token))] if token.isascii() else self._unicode(token)

    def _command(self, token: str) -> str:
        if token in _FRACTIONS:
            return f"{token}{{{self._argument()}}}{{{self._argument()}}}"
        if token in (r"\sqrt", r"\pmod") and self._peek() != "[":
            return f"{token}{{{self._argument()}}}"
        if token == r"\not" and (negated := _NEGATED.get(self._next())):
            return negated
        if token == r"\tag":
            return rf"\quad ( {self._argument()} )"
        if token in _ACCENTS | _CAPITALS | _FONTS:
            pattern = "[A-Z ]+" if token in _CAPITALS else r"[A-Za-z0-9 ]+" if token in _ACCENTS else r"[^{}]+"
            if re.fullmatch(pattern, argument := self._argument()):
                return f"{token}{{{argument}}}"
        raise Refused

    def _unicode(self, token: str) -> list[_Atom]:
        letter, *accents = list(unicodedata.normalize("NFD", token))
        if letter.isascii() and letter.isalpha() and len(accents) == 1 and accents[0] in _COMBINING:
            return [_Atom(f"{_COMBINING[accents[0]]}{{{letter}}}")]
        if not (known := re.fullmatch(r"\\ensuremath\{(.*)\}", command_for(token[0]) or "")):
            raise Refused
        return _Parser(known[1]).sequence({""})

    def _group(self) -> list[_Atom]:
        """TeX does not show bare braces, but round a list they are those of a set."""
        atoms = self._closed_by("}")
        if "\\" not in self.source and self.has_words:
            return [_Atom(r"\{"), *atoms, _Atom(r"\}")]
        depths = accumulate(_opening(atom.tex) for atom in atoms)
        outer = {atom.tex for atom, depth in zip(atoms, depths, strict=True) if not depth}
        if len(atoms) > 1 and outer & {",", ":"} and ";" not in outer:  # with a semicolon, they are arguments
            raise Refused
        return atoms or [_Atom("{}")]

    def _delimiter(self) -> str:
        if (token := self._next()) not in _DELIMITERS:
            raise Refused
        return token

    def _fenced(self) -> list[_Atom]:
        """Brackets grow only round what is tall, since no line can break between those that do."""
        left, atoms, right = self._delimiter(), self._closed_by(r"\right"), self._delimiter()
        inner = _joined(atoms)
        if _TALL.search(inner) and (len(atoms) == 1 or len(inner) <= LONG_FENCE):
            return [_Atom(rf"\left{left} {inner} \right{right}")]
        return [*[_Atom(left)] * (left != "."), *atoms, *[_Atom(right)] * (right != ".")]

    def _text(self) -> list[_Atom]:
        """A formula inside the words is set beside them. So are their outer spaces, where a line may break."""
        atoms: list[_Atom] = []
        self._need(r"\s*\{")
        while True:
            words = re.sub(_TEXT_SPACE, " ", self._need(_TEXT)[0])
            atoms += [_Atom("\\ ")] * words.startswith(" ")
            atoms += [_Atom(rf"\text{{{words.strip()}}}"), *[_Atom("\\ ")] * words.endswith(" ")] * bool(words.strip())
            if self._need(r"[$}]")[0] == "}":
                return atoms
            atoms += self._closed_by("$")

    def _environment(self) -> list[_Atom]:
        name = self._need(_ROWS)[1]
        if name == "array":
            self._need(r"\s*\{[lcr\s]+\}")
        rows = self._rows()
        self._need(rf"\s*\{{{re.escape(name)}\}}")
        columns = max(map(len, rows), default=0)
        if not rows or max(len(rows), columns) > MAX_ROWS or (name == "cases" and columns > 2):
            raise Refused
        if len(rows) == 1 and name != "cases":
            return [atom for cell in rows[0] for atom in cell]
        lines = (" & ".join(map(_joined, row)) for row in rows)
        body = r" \\ ".join(re.sub(r"^(?=[\[*])", "{}", line) for line in lines)  # or \\ takes it for an option
        opening = "{cases}" if name == "cases" else f"{{array}}{{{'l' * columns}}}"
        return [_Atom(rf"\begin{opening} {body} \end{{{'cases' if name == 'cases' else 'array'}}}")]

    def _rows(self) -> list[list[list[_Atom]]]:
        rows: list[list[list[_Atom]]] = [[]]
        while True:
            rows[-1].append(self.sequence({"&", "\\\\", r"\end"}))
            if (token := self._next()) == r"\end":
                return [row for row in rows if any(row)]
            if token != "&":
                self._take(r"\[[\d.]+ ?(pt|mm|ex|em)\]")
                rows.append([])
