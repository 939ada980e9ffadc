"""Each formula of a paper becomes a claim with its ranges, or is left out with the reason.

A range comes from the formula, its sentence, what its theorem or paragraph supposes, or the user's assumption, in that
order. The statement has it in words, and a note says where one that does not stand beside the formula was found.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import islice

from chess_encodings.errors import BadInput
from prover.kernel.claim import Binder, Node, sort_of, substitute
from prover.kernel.sets import members
from prover.kernel.trees import plain_value
from prover.kernel.validation import EmptyRange, validate
from prover.language import parse
from prover.language.closure import Unbound
from prover.language.preamble import assuming
from prover.papers import document, prose
from prover.papers.document import Document, Formula, Passage
from prover.papers.prose import Condition, Sentence
from prover.papers.roles import CLAIM, CONDITION, TERM, VARIABLE, role_of

NO_STATEMENT, A_CONDITION = "it states nothing", "it is a range or a condition"
FIRST_CASES = 2
_UNASSERTED = ("definition", "notation", "question", "problem", "exercise")


@dataclass(frozen=True)
class Claim:
    formula: Formula
    heading: str
    statement: str
    note: str = ""


@dataclass(frozen=True)
class Omission:
    formula: Formula
    reason: str


class _Doubt(Exception):
    """The formula is left out."""


def _validate_first_cases(claim: Node) -> None:
    """A cell of two coordinates on a board of k axes shows only once k has a value."""
    validate(claim)
    if isinstance(claim, Binder) and claim.kind == "for" and (domain := plain_value(claim.domain)):
        for member in islice(members(domain), FIRST_CASES):
            with suppress(EmptyRange):
                _validate_first_cases(substitute(claim.instance, {claim.variable: member}))


@lru_cache(maxsize=16)
def _unbound(statement: str) -> set[str]:
    """The variables that have no range."""
    try:
        if sort_of(claim := parse(statement)) != "truth":
            raise _Doubt(NO_STATEMENT)
        _validate_first_cases(claim)
    except Unbound as error:
        return set(error.names)
    except BadInput as error:
        raise _Doubt(error.cause) from None
    return set()


class _Reader:
    def __init__(self, paper: Document, assumption: str | None) -> None:
        self._formulas, self._assumption = list(paper.formulas), assumption
        self._roles = list(map(role_of, paper.formulas))

    def _joined(self, text: str) -> str:
        """A formula that was broken in two, as `$a =$ $b$`, is one again."""
        for run in re.findall(r"⟦\d+⟧(?:\s*⟦\d+⟧)+", text):
            kept, *others = map(int, document.MARK.findall(run))
            marks = [kept]
            for number in others:
                first, second = self._formulas[marks[-1]], self._formulas[number]
                if document.goes_on(first.latex, second.latex) and not first.is_display:
                    self._formulas[marks[-1]] = replace(first, latex=f"{first.latex} {second.latex}")
                    self._roles[marks[-1]] = role_of(self._formulas[marks[-1]])
                else:
                    marks.append(number)
            text = text.replace(run, " ".join(f"⟦{number}⟧" for number in marks))
        return text

    def _marked(self, mark: re.Match[str]) -> str:
        """With its role, and with the punctuation that it has inside, if the sentence does not just go on."""
        end = re.search(r"(?<![.\\])(?<!\\right)([.,;])[\s}]*$", self._formulas[int(mark[1])].latex)
        is_kept = end and not re.match(r"\s*[.,;]" + r"|\s*[a-z(]" * (end[1] == "."), mark.string[mark.end() :])
        is_last = self._formulas[int(mark[1])].is_display and re.match(r"\s*[A-Z⟦]", mark.string[mark.end() :])
        return f"⟦{self._roles[int(mark[1])].kind}{mark[1]}⟧{end[1] if end and is_kept else '.' * bool(is_last)}"

    def _paragraphs(self, passage: Passage) -> list[str]:
        """A blank line beside a display need not end a sentence."""
        displays = "|".join(str(at) for at, formula in enumerate(self._formulas) if formula.is_display) or "-"
        text = re.sub(rf"\s*(⟦(?:{displays})⟧)(?:\s*\(\d+\))?(?:\s*(?=[a-z(]))?", r" \1 ", self._joined(passage.text))
        text = document.MARK.sub(self._marked, re.sub(r"⟧ +(?=[.,;])", "⟧", text))
        return [text] if passage.kind else re.split(r"\n\s*\n", text)

    def _letters(self, condition: Condition) -> set[str]:
        return {letter for number in condition.formulas for letter in self._roles[number].letters}

    def _written(self, text: str) -> str:
        def formula(mark: re.Match[str]) -> str:
            return re.sub(r"(?<![.\\])[.,;]\s*(?=\$+$)", "", self._formulas[int(mark[2])].text)

        return prose.MARK.sub(formula, text)

    def findings(self, passage: Passage) -> Iterator[Claim | Omission]:
        for paragraph in self._paragraphs(passage):
            standing, is_absurd = list[tuple[Condition, bool]](), bool(prose.ABSURD.search(paragraph))
            inherited = set[str]()  # the variables that an earlier sentence's conditions may still hold of
            for sentence in map(Sentence, prose.sentences_of(paragraph)):
                inherited = inherited if sentence.goes_on else set()
                for mark in sentence.marks:
                    formula = self._formulas[int(mark[2])]
                    try:
                        self._check_kind(sentence, mark, passage, is_absurd)
                        statement, note = self._statement(sentence, mark, standing, passage, inherited)
                    except _Doubt as doubt:
                        yield Omission(formula, str(doubt))
                    else:
                        heading = f"{passage.kind} {formula.label or passage.label * bool(passage.kind)}".strip()
                        yield Claim(formula, heading, statement, note)
                standing += sentence.standing()
                inherited |= self._conditioned(sentence)

    def _conditioned(self, sentence: Sentence) -> set[str]:
        """The variables of the conditions that open it, or that stand in it with no claim."""
        has_claim = any(mark[1] == CLAIM for mark in sentence.marks)
        marks = [mark for mark in sentence.marks if mark[1] in (CONDITION, VARIABLE)]
        leading = [n for condition in sentence.before(len(sentence.text)) for n in condition.formulas]
        return {x for n in (leading if has_claim else [int(m[2]) for m in marks]) for x in self._roles[n].letters}

    def _check_kind(self, sentence: Sentence, mark: re.Match[str], passage: Passage, is_absurd: bool) -> None:
        formula, role = self._formulas[int(mark[2])], self._roles[int(mark[2])]
        if role.kind in (TERM, VARIABLE):
            raise _Doubt(NO_STATEMENT)
        if re.search(r":=|\\coloneqq|≔|\\triangleq", formula.latex):
            raise _Doubt("it is a definition")
        if role.kind == CONDITION and (role.is_range or not (formula.is_display or sentence.after(mark))):
            raise _Doubt(A_CONDITION)
        if passage.kind.lower() in _UNASSERTED:
            raise _Doubt(f"it stands in a {passage.kind.lower()}")
        if is_absurd:
            raise _Doubt("it stands in an argument by contradiction")
        if any(premise and premise.start() == mark.start() for premise in map(sentence.premise, sentence.marks)):
            raise _Doubt("it is the hypothesis of the next formula")

    def _attached(self, sentence: Sentence, mark: re.Match[str], letters: set[str]) -> list[Condition]:
        """Those before it that bear on it. Of two about one variable, with a claim between, the later holds."""
        found = list[Condition]()
        for condition in reversed(sentence.before(mark.start())):
            own = self._letters(condition)
            is_replaced = any(own & self._letters(c) and "⟦C" in sentence.text[condition.end : c.start] for c in found)
            is_replaced |= any(
                re.search(r"⟦C.*\b(?:while|whereas)\s*$", sentence.text[condition.end : c.start]) for c in found
            )
            after = sentence.after(mark)
            is_replaced |= bool(
                after
                and own & self._letters(after)
                and prose.CONTRAST.search(sentence.text, condition.end, mark.start())
            )
            if (own & letters or "⟦C" in condition.text) and not is_replaced:
                found.insert(0, condition)
        return found

    def _statement(
        self,
        sentence: Sentence,
        mark: re.Match[str],
        standing: list[tuple[Condition, bool]],
        passage: Passage,
        inherited: set[str],
    ) -> tuple[str, str]:
        body, letters = mark[0], set(self._roles[int(mark[2])].letters)
        if premise := sentence.premise(mark):
            body, letters = f"({premise[0]}) implies ({body})", letters | self._roles[int(premise[2])].letters
        is_open = bool(_unbound(self._written(body)))
        if doubt := sentence.doubt(mark, is_open):
            raise _Doubt(doubt)
        after, before = sentence.after(mark), self._attached(sentence, mark, letters)
        after = after if after and (is_open or "⟦C" in after.text) else None
        before = [condition for condition in before if is_open or "⟦C" in condition.text]
        notes, used = [], [*before, *filter(None, [after])]
        if is_open:  # a theorem's hypotheses hold throughout it, and so does a paragraph's parity
            lasting = [supposed for supposed in standing if passage.kind or supposed[0].is_a_property]
            letters = letters.union(*map(self._letters, used))
            before = [*self._supposed(lasting, letters, passage.kind.lower() not in ("", "proof")), *before]

        def statement() -> str:
            opening = "".join(f"{condition.text}, " for condition in before) + "then " * ("⟦C" in str(before))
            closing = "" if after is None else f"{',' * after.text.startswith('⟦')} {after.text}"
            return self._written(opening + body + closing)

        if (names := _unbound(statement())) and (found := self._elsewhere(sentence, mark, used, names)):
            before, notes = [*found, *before], ["a range is from another part of the sentence"]
        if not passage.kind and (found := self._supposed(standing, _unbound(statement()))):
            place = self._formulas[found[0].formulas[0]].place
            before = [*(condition for condition in found if condition not in before), *before]
            notes.append(f"a range is what the paragraph supposes at {place}")
        if names := _unbound(statement()):
            if passage.kind.lower() == "proof":
                raise _Doubt(f"it stands in a proof, and its sentence gives {min(names)} no range")
            if names & inherited or prose.EARLIER_CASE.search(sentence.text, 0, mark.start()):
                raise _Doubt(f"it may be about an earlier case, and its sentence gives {min(names)} no range")
            if left := _unbound(assuming(self._assumption, statement())):
                raise _Doubt(f"nothing gives {min(left)} a first value; --assume can")
            notes.append(f"the paper gives no range of {' and '.join(sorted(names))} here, so it is the assumed one")
        return statement(), "; ".join(notes)

    def _elsewhere(
        self, sentence: Sentence, mark: re.Match[str], used: list[Condition], names: set[str]
    ) -> list[Condition]:
        """A `for all` may stand far from its formula. Any other condition on these variables is a doubt."""
        used = [*used, *sentence.trailing] if sentence.after(mark) else used  # then the others have their own too
        found = [c for c in sentence.quantifiers() if self._letters(c) & names and not any(map(c.meets, used))]
        others = [self._roles[int(m[2])] for m in sentence.mentions([*used, *found]) if m.start() != mark.start()]
        if len({self._written(c.text) for c in found}) > 1 or any(role.letters & names for role in others):
            listed = " and ".join(sorted(names))
            raise _Doubt(f"its sentence has conditions on {listed}, and it is not clear which hold for it")
        return found[:1]

    def _supposed(
        self, standing: list[tuple[Condition, bool]], names: set[str], all_hold: bool = False
    ) -> list[Condition]:
        """The suppositions about these variables. Unless all hold, a range replaces those before it."""
        found = list[Condition]()
        for condition, is_understood in reversed(standing):
            if shared := self._letters(condition) & names:
                if not is_understood:
                    raise _Doubt(f"an earlier sentence supposes something of {min(shared)} that was not understood")
                found.insert(0, condition)
                is_range = "⟦H" in condition.text and not all_hold
                names = names - shared if is_range else names | self._letters(condition)
        return found


def findings(paper: Document, assumption: str | None) -> list[Claim | Omission]:
    """In the order of the source."""
    reader = _Reader(paper, assumption)
    found = [finding for passage in paper.passages for finding in reader.findings(passage)]
    files = list(dict.fromkeys(formula.place.file for formula in paper.formulas))
    return sorted(found, key=lambda finding: (files.index(finding.formula.place.file), finding.formula.place.line))
