"""The English round the formulas. A mark here has its formula's role, as in `⟦C12⟧ for any ⟦H13⟧`.

A formula is taken for a claim only if the words on both sides of it are known to leave it one. All else is a doubt.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from prover.language.words import ADVERBS, HOLDS, IF

MARK = re.compile(r"⟦([A-Z])(\d+)⟧")
_KIND = r"(?:(?:positive|non-?negative|even|odd|integers?)\s+)*"
_PROPERTY = r"(?:\s+(?:(?:is|be|are)\s+)?(?:an?\s+)?(?:(?:positive|non-?negative|even|odd|integers?)\b\s*)+)?"
_EACH = r"for(?:\s+(?:all|any|every|each))?(?:\s+(?:given|fixed))?(?:\s+(?:pair|value|choice)s?(?:\s+of)?)?"
_AND = r"\s*(?:,\s*and|,|and)\s*"


def _list_of(kinds: str, joint: str = _AND) -> str:
    return rf"{_KIND}⟦[{kinds}]\d+⟧{_PROPERTY}(?:{joint}{_KIND}⟦[{kinds}]\d+⟧{_PROPERTY})*"


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_RANGES = _list_of("HV", rf"(?:{_AND}|\s*,?\s*(?:such\s+that|with|where)\s*)")
_UNWORDED = rf"(?!⟦V\d+⟧(?!\s*(?:is\s+)?(?:even|odd))){_list_of('HV')}"  # `n >= 4` or `n odd`, but no bare `n`
_VARIABLE_SOON = r"(?:[\w-]+\s+){0,3}⟦[HV]"
_GIVEN = r"(?:\s+(?:is|are|be)\s+(?:given|fixed))?"
_BESIDE = r"(?:\s*\((?:see|cf\.|by)[^()⟦]*\)|\s*\[ref\]|\s*\(\d+\))*"  # a reference, or an equation's number
_IFF = r"if\s+and\s+only\s+if|iff|only\s+if"
_AFTER = _pattern(
    rf"""{_BESIDE}(?:\s*{HOLDS})?(?:
    \s*,?\s*(?P<worded>(?:{_EACH}|where)\s+{_RANGES}|(?:{_IFF}|if|{IF})\s+(?:{_RANGES}|⟦C\d+⟧)){_GIVEN}
    (?:\s*,?\s*(?P<more>(?:{_EACH}|{IF})\s+{_RANGES}))?
    |\s*\(\s*(?P<aside>(?:{_EACH}\s+)?{_UNWORDED})\s*\)|\s*,?\s*(?P<bare>{_UNWORDED})(?=\s*(?:[.;)]|$|,\s*and\s*⟦C)))""".replace(
        "\n    ", ""
    )
)
_SUPPOSES = r"let(?:\s+us\s+(?:assume|suppose|set|fix)(?:\s+that)?)?|(?:assum|suppos)(?:e|ing)(?:\s+that)?|fix"
_PREMISES = rf"{_list_of('HVC', ' and ')}(?=,? then\b)|{_list_of('HV')}"
_BEFORE = _pattern(
    rf"\b(?:(?:{_EACH}|given)\s+(?P<ranges>{_RANGES})|(?P<word>if|{IF}|{_SUPPOSES})\s+(?P<conditions>{_PREMISES}))"
    rf"{_GIVEN}(?=\s*(?:[,.:;)•]|$|then\b|we\b|it\b|and\b(?!\s*(?!{_EACH}|if){_VARIABLE_SOON})|so\b|the\b|⟦))"
)
_STANDING = _pattern(rf"\b(?:{_SUPPOSES}|case(?:\s+of)?|consider|take|choose)\b")
_CONDITIONAL = _pattern(rf"\b(?:if|unless|otherwise|{IF}|{_SUPPOSES})\b(?!\s+us\b)")
_QUALIFIED = _pattern(
    r"\b(?:exists?|some|certain|sufficiently|enough|small|large|"
    r"(?:the|a)\s+(?:standard|usual)\s+\w*board|in\s+the\s+plane|(?:two|three)\s+dimensions|whereas\s+in\s+general|"
    r"(?:in)?finitely|almost|except|such\s+that|satisfying|(?:that|which|to)\s+satisf\w+|even|odd"
    r"|primes?|multiples?|divisible|congruen\w+|for\s+which)\b"
    r"|\bfor(?=\s+(?:[\w-]+\s+){0,3}⟦V)"
    r"|\b(?:m(?:in|ax)imum|smallest|largest|least|values|cases?)\b(?=(?:\s+\w+){0,2}\s*⟦[VHT])"
)
_DENIED = _pattern(
    r"\b(?:not|cannot|no|never|nor|false|whether|would|impossible|contradict\w*|such\s+that|satisfying|(?:that|which|to)\s+satisf\w+|having"
    r"|until|either|(?:or|for|of|to|with|than|at|on|without|solve|check|test|where|in\s+which|the\s+case)(?=\s*$)|define[sd]?|denotes?|wrongly|incorrect\w*|erroneous\w*)\b|n't\b"
)
_HARMLESS = _pattern(
    r"\bnot\s+(?:difficult|hard)\b|\bby\s+definition\b|\bin\s+(?:this|that|any)\s+case\b|\beven\s+if\b"
)
_CLAUSE_START = _pattern(r"[,;(•¦]|\b(?:since|because|so\s+that|while|whereas|hence|thus|therefore|but)\b")
_EVIDENT = r"(?:is|are)\s+(?:also\s+)?(?:trivial|clear|obvious|immediate|(?:well[- ])?known|easy\s+to\s+\w+)"
_MAY_FOLLOW = _pattern(
    rf"{_BESIDE}(?:\s*(?:moves|{HOLDS}|(?:(?:{ADVERBS}|easily)\s+)?follows(?:\s+that)?|{_EVIDENT}))?{_BESIDE}\s*(?:$|[.;:)•¦]|\((?!\s*(?:unless|except|if|{IF})\b)"
    rf"|,(?!\s*(?:or|for|if|unless|except|with|where|on|{IF}|which\s+is\s+(?:false|absurd|impossible)|a\s+contradiction)\b)"
    r"|,\s*where\s*⟦T\d+⟧\s*(?:is|denotes)\b"
    r"|(?:since|because|by|from|so|and|while|whereas|we|as(?!\s+long)|in\s+(?:view|general)|according|which)\b)"
)
_GOES_ON = _pattern(  # with a further condition, which no claim follows
    rf"{_BESIDE}\s*(?:,\s*and|,|and|\()\s*(?!(?:since|because|by|from|so|as|and|which)\b){_VARIABLE_SOON}(?:(?!⟦C)[^.;)])*(?:[.;)]|$)"
)
_IMPLIES = _pattern(rf"{_BESIDE}\s*(?:(?:{ADVERBS})\s+)?(?:implies|imply)(?:\s+that)?\s*$")
_JOINED = _pattern(rf"{_BESIDE}\s*(?:,\s*and|,|and)(?:\s+also)?(?:\s+that)?\s*")
_SUPPOSED_ASIDE = _pattern(rf"(?<=[a-z,]) \(((?:{IF})\s+{_RANGES})\)")
_ABBREVIATION = r"(?<!\b[A-Za-z])(?<!\bcf)(?<!\bEq)(?<!\bal)(?<!\bFig)(?<!\bThm)(?<!\bRef)(?<!\bresp)(?<!\bpp)"
_SENTENCE_END = re.compile(rf"(?<={_ABBREVIATION}[.?!])\s+(?=[A-Z⟦•(\d])")
_OTHER_BOARD = _pattern(r"\b(?:torus|tori|toroidal|cylind\w+|hexagonal|triangular)\b")
_HEDGED = _pattern(  # wherever in the sentence it stands
    r"\b(?:respectively|else|equivalent|one\s+of\s+the\s+following|which\s+is\s+wrong|forces)\b|\(\s*mod\b"
)
_EXCEPTED = _pattern(  # so too, if the formula has variables
    r"\b(?:exceptions?|apart\s+from|other\s+than|asymptotic\w*|eventually|as\s+soon\s+as|at\s+least\s+for"
    r"|(?:many|most|even|odd|other)\s+(?:cases?|boards)|in\s+the\s+remaining)\b"
)
_DISOWNED = _pattern(  # it reaches past a comma
    r"\b(?:(?:disprove\w*|counterexamples?\s+to)\s+the\s+\w+\s+that|suffices|not\s+true|whether|remains\s+open"
    r"|might\s+expect|under\s+(?:the\s+)?conjecture)\b(?!.*(?:;|\b(?:but|since|because|and)\b))"
)
_GOES_ON_FROM = _pattern(r"\s*(?:•|also|moreover|furthermore|similarly|likewise|consequently|here)(?!\w)")
CONTRAST = _pattern(r";|\b(?:while|whereas|but)\b")
EARLIER_CASE = _pattern(r"\bin\s+(?:this|that|which|the\s+(?:former|latter))\s+case\b")
ABSURD = _pattern(r"\b(?:contradiction|contrary|absurd|impossible)\b")


@dataclass(frozen=True)
class Condition:
    """Words with marks, which the language reads once the formulas are put back."""

    text: str
    start: int
    end: int

    @property
    def formulas(self) -> list[int]:
        return [int(number) for _, number in MARK.findall(self.text)]

    @property
    def is_a_property(self) -> bool:
        """A later range adds to it, and does not replace it."""
        return bool(re.search(r"\b(?:even|odd)\b", self.text))

    def meets(self, other: "Condition") -> bool:
        return self.start < other.end and other.start < self.end


def sentences_of(paragraph: str) -> list[str]:
    return _SENTENCE_END.split(" ".join(paragraph.split()))


def _visible(sentence: str, position: int) -> str:
    """What comes before, with the brackets that are closed by then blanked out."""
    text, count = sentence[:position], 1
    while count:
        text, count = re.subn(r"\([^()]*\)", lambda match: " " * len(match[0]), text)
    return text


def _blanked(text: str, conditions: list[Condition]) -> str:
    for condition in conditions:
        text = text[: condition.start] + " " * len(text[condition.start : condition.end]) + text[condition.end :]
    return text


class Sentence:
    def __init__(self, text: str) -> None:
        text = _SUPPOSED_ASIDE.sub(r", \1,", text)
        self.text, self.marks = text, list(MARK.finditer(text))
        self._after: dict[int, Condition] = {}
        for mark in self.marks:
            is_free = not any(taken.start <= mark.start() < taken.end for taken in self._after.values())
            if (
                is_free
                and mark[1] in "CSH"
                and (found := _AFTER.match(text, mark.end()))
                and not self._starts_one(found)
            ):
                words = ", ".join(filter(None, found.group("worded", "more", "aside", "bare")))
                if mark[1] != "H" or found["worded"]:
                    self._after[mark.start()] = Condition(words, *found.span())
        self.trailing = list(self._after.values())

    def _starts_one(self, found: re.Match[str]) -> bool:
        """In `A, if n > 2, then B`, the condition is B's."""
        return bool(re.match(r"\s*,?\s*then\b", self.text[found.end() :]))

    def _run_from(self, mark: re.Match[str]) -> list[re.Match[str]]:
        """The claims that are listed with it, from it on."""
        run = [mark]
        for other in (other for other in self.marks if other.start() > mark.start()):
            if other[1] != "C" or not _JOINED.fullmatch(self.text, run[-1].end(), other.start()):
                break
            run.append(other)
        return run

    def after(self, mark: re.Match[str]) -> Condition | None:
        return self._after.get(self._run_from(mark)[-1].start())

    def before(self, position: int) -> list[Condition]:
        text = _blanked(_visible(self.text, position), self.trailing)
        found = []
        for match in _BEFORE.finditer(text + "⟦"):
            words = match["ranges"] or match["conditions"]
            found.append(Condition(f"{'for' if match['ranges'] else 'if'} {words}", *match.span()))
        return found

    def premise(self, mark: re.Match[str]) -> re.Match[str] | None:
        """The A of `A implies that B`."""
        earlier = list(MARK.finditer(_visible(self.text, mark.start())))
        gap = _visible(self.text, mark.start())[earlier[-1].end() :] if earlier else ""
        return earlier[-1] if earlier and earlier[-1][1] in "CH" and _IMPLIES.fullmatch(gap) else None

    def standing(self) -> Iterator[tuple[Condition, bool]]:
        """What it supposes for the sentences after it, and whether that was understood."""
        understood, visible = self.before(len(self.text)), _visible(self.text, len(self.text))
        for match in _STANDING.finditer(visible):
            if found := next((c for c in understood if c.start <= match.start() < c.end), None):
                yield found, not re.match(r",\s*(?:not|divisible|prime|coprime)\b", visible[found.end :])
            elif rest := re.match(r"[^,;.]*⟧", visible[match.end() :]):
                yield Condition(rest[0], match.end(), match.end() + rest.end()), False

    def doubt(self, mark: re.Match[str], has_variables: bool) -> str | None:
        """Why the sentence may not assert the formula, under the conditions that were found."""
        if any(c.start <= mark.start() < c.end for c in self.trailing):
            return "it is the condition of another claim"
        if self.text.rstrip().endswith("?"):
            return "it stands in a question"
        if word := _OTHER_BOARD.search(self.text):
            return f"its sentence may be about another kind of board ('{word[0]}')"
        if word := _HEDGED.search(self.text) or (_EXCEPTED.search(self.text) if has_variables else None):
            return f"a word of its sentence ('{word[0]}') may qualify it"
        start = next(
            other for other in self.marks if mark in self._run_from(other) and other[1] in ("C", mark[1])
        ).start()
        before = _blanked(_visible(self.text, start), [*self.trailing, *self.before(start)])
        before = _HARMLESS.sub("", before)
        clause = _CLAUSE_START.split(before)[-1]
        is_bound = has_variables or re.search(r"\b(?:then|would)\b", before)
        if (
            word := _DENIED.search(clause)
            or _DISOWNED.search(before)
            or _CONDITIONAL.search(before if is_bound else clause)
        ):
            return f"the words before it ('{word[0]}') may keep it from being asserted"
        if has_variables and (word := _QUALIFIED.search(before)):
            return f"the words before it ('{word[0]}') may narrow its range"
        last, condition = self._run_from(mark)[-1], self.after(mark)
        rest = self.text[condition.end if condition else last.end() :]
        is_a_list = condition and re.match(rf"{_AND}(?:⟦T|\d)", rest)  # `for $n = 8$, $9$`
        if is_a_list or not _MAY_FOLLOW.match(rest) or (has_variables and _GOES_ON.match(rest)):
            return f"the words after it ('{' '.join(MARK.sub('...', rest).split()[:4])}') may qualify it"
        return None

    @property
    def goes_on(self) -> bool:
        """Whether it may stand under the conditions of the sentence before it."""
        return bool(_GOES_ON_FROM.match(self.text))

    def mentions(self, used: list[Condition]) -> list[re.Match[str]]:
        """The conditions of the sentence that are in none of these."""
        return [m for m in self.marks if m[1] == "H" and not any(c.start <= m.start() < c.end for c in used)]

    def quantifiers(self) -> list[Condition]:
        found = _pattern(rf"\bfor\s+(?:all|any|every|each)\b(?:\s+given)?\s+{_RANGES}").finditer(self.text)
        return [Condition(match[0], *match.span()) for match in found]
