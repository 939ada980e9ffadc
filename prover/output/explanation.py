"""A certificate as a proof to read, with what must be trusted."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from pathlib import Path
from typing import Any

from chess_encodings.errors import BadInput
from prover.kernel.certificate import Certificate
from prover.kernel.claim import Binder, Variable
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import DEPTH
from prover.language import Reading, read
from prover.language.reading import preamble_of
from prover.output.documents.blocks import Block, Document, Paragraph, paragraph
from prover.output.documents.notation import Notation
from prover.output.documents.phrases import Code, Phrase, Steps, Strong, listed, node_of, phrase_of, say
from prover.output.documents.plain import as_text
from prover.output.documents.tex import as_latex
from prover.output.names import definitions_in
from prover.output.proofs.facts import Facts, History, history_of, stated
from prover.output.proofs.glossary import glossary
from prover.output.proofs.reason import Checked
from prover.output.proofs.reasons import REASONS
from prover.output.proofs.refutations import Refutations
from prover.output.proofs.steps import Told, grouped, step_blocks
from prover.output.text import example_lines
from prover.search.portfolio import run
from prover.search.portfolio.elaboration import elaborated
from prover.search.portfolio.naming import reading_of
from prover.search.portfolio.outcome import Outcome
from prover.search.portfolio.trace import ProofTrace

FORMATS = {"text": as_text, "latex": as_latex}
MAX_RECALLED = 6  # facts that the conclusion states again


def check_format(name: str) -> None:
    if name not in FORMATS:
        raise BadInput(f"unknown format {name!r}: choose {', '.join(FORMATS)}")


def _typed(words: str, outcome: Outcome) -> Phrase:
    """A text of the outcome as mathematics, if it can be read as such."""
    try:
        return phrase_of(read(preamble_of(outcome.definitions) + words).written)
    except BadInput:
        return phrase_of(Code(words))


def _place(outcome: Outcome) -> Phrase:
    """Where the deciding case is."""
    bindings: dict[str, Any] = (outcome.counterexample or outcome.witness or {}).get("bindings", {})
    values = {name: _typed(x, outcome) if isinstance(x, str) else x for name, x in bindings.items()}
    shown = (say("${v} =$ {x}", v=Variable(name), x=value) for name, value in values.items())
    return say(" at {B}", B=listed(shown)) if bindings else Phrase()


def _head(outcome: Outcome, reading: Reading) -> Iterator[Block]:
    yield paragraph("{verdict}{at}: {S}", verdict=Strong(outcome.verdict.upper()), at=_place(outcome), S=reading.claim)
    for name, body in definitions_in(reading.written):
        yield Paragraph(say("where ${name} = {body}$", name=name, body=body), depth=1)
    yield from (Paragraph(say("note: {note}", note=note), depth=1) for note in outcome.notes)


def _told(certificate: Certificate, trace: ProofTrace, history: History, refutations: Refutations) -> Iterator[Told]:
    arguments = set[Phrase]()
    for place, (step, premises) in enumerate(zip(certificate.steps, trace.premises, strict=False)):
        reason = REASONS[step.rule](Checked(step, Facts(history, place, trace.view), arguments))
        yield Told(
            place, step, reason + refutations.reason(place, step) if step.proofs else reason, frozenset(premises)
        )


def _conclusion(certificate: Certificate, outcome: Outcome, facts: Facts) -> Block:
    """From the facts that the evaluation of the claim reads."""
    Evaluator(facts).truth(certificate.claim, {})
    steps, truth = frozenset[int]().union(*map(facts.givers, facts.read)), certificate.verdict == "proved"
    used = {subject: bounds for subject, bounds in facts.read.items() if getattr(subject, "kind", "") is not DEPTH}
    recalled = listed((stated(subject, bounds) for subject, bounds in islice(used.items(), MAX_RECALLED)), "; ")
    cases = ", case by case," * isinstance(certificate.claim, Binder)
    if steps and certificate.claim in map(node_of, used):
        words = "By {R}, the statement is {truth}."
    elif steps and _place(outcome):
        words = "By {R}, the statement " + ("holds" if truth else "fails") + "{at}."
    elif steps and facts.is_itemised and 0 < len(used) <= MAX_RECALLED:
        words = f"By {{R}}, {{F}}. So{cases} the statement is {{truth}}."
    else:
        words = f"Exact evaluation{' with {R}' * bool(steps)}{cases} shows that the statement is {{truth}}."
    return Paragraph(
        say(words, R=Steps(steps), F=recalled, at=_place(outcome), truth=str(truth).lower()), label="Conclusion."
    )


def _example(outcome: Outcome) -> Iterator[Block]:
    if not (example := outcome.counterexample or outcome.witness):
        return
    if fails := example.get("holds") is False and "statement" in example:
        has_sides = "left" in example and "missing" not in example
        sides = {side: _typed(example[side], outcome) for side in ("left", "right") if has_sides}
        words = "This fails: {S}." + " The left side is {left}, and the right is {right}." * has_sides
        yield paragraph(words, S=_typed(example["statement"], outcome), **sides)
    yield from (Paragraph(phrase_of(Code(line))) for line in example_lines(example | {"holds": None, "quantities": []}))
    for entry in example.get("quantities", []):
        value, *details = example_lines({"first": True, "quantities": [entry]})
        if details or fails:
            yield Paragraph(_typed(value, outcome))
            yield from (Paragraph(phrase_of(Code(line.strip())), depth=1) for line in details)


def _document(certificate: Certificate, folder: Path | None) -> Document:
    reading = reading_of(certificate)
    refutations, history = Refutations(reading, folder), history_of(certificate.steps)
    observed = tuple(refutations.observed(place, step) for place, step in enumerate(certificate.steps))
    outcome, trace = run.replayed(replace(certificate, steps=observed))
    groups = grouped(list(_told(certificate, trace, history, refutations)))
    numbers = {told.place: number for number, told in enumerate((told for group in groups for told in group), 1)}
    conclusion = _conclusion(certificate, outcome, Facts(history, len(certificate.steps), trace.view))
    sections: dict[str, Sequence[Block]] = {
        "Terms": list(glossary([certificate.claim, *map(node_of, history)])),
        "Proof": [*step_blocks(groups, numbers), conclusion],
        "To check by hand": list(_example(outcome)),
        "What must be trusted": [
            paragraph(
                "The evidence is {evidence}: the kernel has checked every step, and trusts no solver. That leaves "
                "Python and its standard library, the kernel with its move rules and formulas (docs/trust.md), and "
                "that the statement and the terms above say what you mean.",
                evidence=outcome.evidence,
            )
        ],
    }
    shown = {title: blocks for title, blocks in sections.items() if blocks}
    return Document(list(_head(outcome, reading)), shown, Notation(reading, numbers))


def explanation(certificate: Certificate, folder: Path | None = None, format: str = "text") -> str:
    """Replays the certificate, and raises Rejected if that fails. With a folder, writes each CNF and LRAT there."""
    check_format(format)
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
    return FORMATS[format](_document(elaborated(certificate), folder))
