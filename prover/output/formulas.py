"""What `formula` found, as text and as LaTeX."""

from collections.abc import Iterator
from copy import deepcopy
from dataclasses import dataclass, field, fields
from typing import Any, Self

from prover.kernel.claim import Apply, Node, Variable, literal
from prover.kernel.printer import text
from prover.output.latex import latex
from prover.search.formulas.finding import Finding

MAX_TERMS_TEXT = 300


@dataclass(frozen=True, repr=False)
class FormulaReport:
    expression: str
    verdict: str  # proved, conjecture or unknown
    evidence: str  # certified if proved, or else none
    formula: str | None  # in the statement language
    recurrence: str | None  # where only that was found
    valid: str | None  # the condition on the variables, which are integers
    latex: str | None
    other_cases: list[dict[str, str]]  # each has a `formula` and where it is `valid`
    lemmas: list[str]  # their headings in docs/closed-forms.md
    terms: dict[str, Any] | None  # if any were computed: the `variable`, its `start`, and the `values`
    terms_agree: int | None  # how many of the last of those
    generating_function: str | None  # the sum of those terms, and of all later ones, times x^n
    notes: list[str]
    seconds: float
    _found: Finding = field(compare=False)

    @classmethod
    def of(cls, found: Finding) -> Self:
        general = found.cases[0] if found.cases else None
        formula, valid = (general.formula, general.valid) if general else (None, None)
        recurrence = _recurrence(found) if found.recurrence else None
        shown = formula or recurrence
        first = (
            found.start + len(found.terms) - found.agreeing + len(found.recurrence.weights if found.recurrence else ())
        )
        return cls(
            expression=found.written,
            verdict=found.verdict,
            evidence=found.evidence,
            formula=text(formula) if formula else None,
            recurrence=text(recurrence).replace("_{", "(").replace("}", ")") if recurrence else None,
            valid=f"{found.variable} >= {first}" if recurrence else text(valid) if valid else None,
            latex=latex(shown) if shown else None,
            other_cases=[{"formula": text(c.formula), "valid": text(c.valid)} for c in found.cases[1:] if c.valid],
            lemmas=list(dict.fromkeys(lemma for case in found.cases for lemma in case.lemmas)),
            terms={"variable": found.variable, "start": found.start, "values": list(found.terms)}
            if found.terms
            else None,
            terms_agree=found.agreeing or None,
            generating_function=text(found.generating_function) if found.generating_function else None,
            notes=found.notes,
            seconds=found.seconds,
            _found=found,
        )

    def to_json(self) -> dict[str, Any]:
        return {f.name: deepcopy(getattr(self, f.name)) for f in fields(self) if not f.name.startswith("_")}

    def __repr__(self) -> str:
        return "\n  ".join(self._lines())

    def _lines(self) -> Iterator[str]:
        if self.verdict == "unknown":
            yield f"UNKNOWN: no formula was found for {self.expression}"
        elif self.recurrence:
            term = self.recurrence.partition(" ")[0]
            yield f"{self.verdict.upper()}: {self.recurrence}, where {term} = {self.expression}"
        else:
            yield f"{self.verdict.upper()}: {self.expression} = {self.formula}"
        if self.verdict != "unknown":
            yield f"{'valid' if self.verdict == 'proved' else 'conjectured'} for {self.valid or 'all integers'}"
            yield f"LaTeX: {self.latex}"
        yield from (f"for {case['valid']}: {case['formula']}" for case in self.other_cases)
        if self.terms:
            variable, start, values = self.terms["variable"], self.terms["start"], self.terms["values"]
            if self.verdict == "conjecture":
                span = f"{variable} in {start + len(values) - (self.terms_agree or 0)}..{start + len(values) - 1}"
                yield f"this is a conjecture, fitted and not proved: {self.terms_agree} terms agree ({span})"
            listed = ", ".join(values)
            listed = listed if len(listed) <= MAX_TERMS_TEXT else f"{listed[:MAX_TERMS_TEXT].rpartition(' ')[0]} ..."
            yield f"terms from {variable} = {start}: {listed}"
        if self.generating_function:
            yield f"generating function: {self.generating_function}"
        yield from (f"note: {note}" for note in self.notes)
        lemmas = f"; lemmas: {', '.join(self.lemmas)}" if self.lemmas else ""
        yield f"evidence: {self.evidence}{lemmas}; {self.seconds:.2f} s"


def _recurrence(found: Finding) -> Node:
    """As an equation among variables with names such as `a_{n-1}`."""
    assert found.recurrence
    terms: list[Node] = []
    for lag, weight in enumerate(found.recurrence.weights, 1):
        term: Node = Variable(f"a_{{{found.variable}-{lag}}}")
        size = abs(weight)
        term = term if size == 1 else Apply("*", (literal(size if size.denominator > 1 else size.numerator), term))
        terms += [term if weight > 0 else Apply("neg", (term,))] if weight else []
    return Apply("=", (Variable(f"a_{{{found.variable}}}"), Apply("+", tuple(terms))))
