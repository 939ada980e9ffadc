"""A certificate as a proof to read, with what must be trusted."""

import shutil
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from chess_encodings.cnf.formula import Formula
from chess_encodings.model.board import describe
from prover.export.formats import dimacs
from prover.export.instances import Export
from prover.files import replacing, write_text
from prover.kernel.certificate import Certificate
from prover.kernel.claim import Apply, sort_of, walk
from prover.kernel.printer import BINDER, IFF, text
from prover.kernel.quantities import DEPTH, KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.step import FALSE, TRUE, Opener, Step
from prover.kernel.trees import is_quantity
from prover.output.reasons import inner_proof, reason
from prover.output.text import cell_text, definition_lines, example_lines, headline
from prover.search.portfolio import run
from prover.search.portfolio.archive import proof_names
from prover.search.portfolio.elaboration import elaborated
from prover.search.portfolio.naming import reading_of
from prover.search.portfolio.trace import ProofTrace
from prover.search.portfolio.values import bounds_text, quantity_text
from prover.search.tactic import Target

WIDTH = 110
MAX_LINE = 1500
MAX_PREMISES = 12


def _export(folder: Path, number: int, step: Step, formula: Formula, opener: Opener) -> None:
    """Write out a formula that the kernel built for a step, and its refutation."""
    stem = folder / proof_names(number, step)[step.proofs.index(opener)]
    comments = [f"if unsatisfiable{', with the other cases of the step' * bool(step.lrats)}: {conclusion(step)}"]
    write_text(stem.with_suffix(".cnf"), "".join(f"{line}\n" for line in dimacs(Export(formula, comments))))
    with opener() as proof, replacing(stem.with_suffix(".lrat")) as copy:
        shutil.copyfileobj(proof, copy)


def conclusion(step: Step) -> str:
    subject = step.subject
    if isinstance(subject, Quantity) and subject.kind is DEPTH:
        start = cell_text(subject.cells[0])
        return f"the distances from {start} on the board {describe(subject.board)}, for {subject.piece}"
    node = subject.node() if isinstance(subject, Target) else subject
    is_truth = sort_of(node) == "truth"
    words = quantity_text(subject) if isinstance(subject, Target) else text(node, BINDER if is_truth else IFF)
    if is_truth:
        return {TRUE: words, FALSE: f"it is false that {words}"}.get(step.bounds, "nothing")
    return bounds_text(words, step.bounds)


def _wrapped(words: str, first: str, later: str) -> str:
    short = words if len(words) <= MAX_LINE else f"{words[:MAX_LINE]} ..."
    return textwrap.fill(short, WIDTH, initial_indent=first, subsequent_indent=later, break_on_hyphens=False)


def _steps(certificate: Certificate, trace: ProofTrace, exported: bool) -> Iterator[str]:
    reading = reading_of(certificate)
    for number, (step, premises) in enumerate(zip(certificate.steps, trace.premises, strict=False), 1):
        used = [str(premise + 1) for premise in sorted(premises)]
        used[MAX_PREMISES:] = ["..."] * (len(used) > MAX_PREMISES)
        words = reason(step.rule, step.data) + (f" (From {', '.join(used)}.)" if used else "")
        if step.lrat is not None:
            files = f", written as step-{number}.cnf and step-{number}.lrat" * exported
            words += f" The kernel rebuilt the formula and checked its LRAT refutation{files}."
        elif step.lrats:
            files = f", written as step-{number}-CASE.cnf and step-{number}-CASE.lrat" * exported
            words += f" The kernel rebuilt the formula and checked {len(step.lrats):,} LRAT refutations{files}."
        yield _wrapped(reading.shortened(conclusion(step)), f"{number:>3}. ", "     ")
        yield _wrapped(words, " " * 7, " " * 7)
        for line in inner_proof(step):
            indent = " " * (9 + len(line) - len(line.lstrip()))
            yield _wrapped(line.lstrip(), indent, f"{indent}    ")
    given = " with these facts" * bool(certificate.steps)
    yield f"  Exact evaluation of the statement{given} gives: {certificate.verdict}."


def _meaning(name: str) -> str:
    kind = KINDS[name]
    if kind.definition is None:
        return f"{name} is {kind.meaning}."
    lead = "the least m such that " * (kind.definition.kind == "exists")
    return f"{name} is {kind.meaning}. For the piece X on the board B, that is {lead}{text(kind.definition)}."


def explanation(certificate: Certificate, folder: Path | None) -> str:
    """Replays the certificate, and raises Rejected if that fails. With a folder, writes each CNF and LRAT there."""
    certificate = elaborated(certificate)
    if folder is not None:
        folder.mkdir(parents=True, exist_ok=True)
        steps = (
            replace(step, observer=partial(_export, folder, n, step)) for n, step in enumerate(certificate.steps, 1)
        )
        certificate = replace(certificate, steps=tuple(steps))
    outcome, trace = run.replayed(certificate)
    example = outcome.counterexample or outcome.witness
    trusted = ["Python and its standard library, and the kernel with its move rules and formulas (docs/trust.md)."]
    trusted.append("That the statement and the rules above say what you mean.")
    named = dict.fromkeys(
        part.name for part in walk(certificate.claim) if isinstance(part, Apply) and is_quantity(part)
    )
    sections = {
        "Pieces": [_wrapped(f"{piece} {rule}.", "  ", "    ") for piece, rule in outcome.pieces.items()],
        "Quantities": [_wrapped(_meaning(name), "  ", "    ") for name in named],
        "Proof": list(_steps(certificate, trace, folder is not None)),
        "To check by hand": [_wrapped(line, "  ", "      ") for line in example_lines(example)] if example else [],
        f"What must be trusted (evidence: {outcome.evidence}; no solver is)": [
            _wrapped(t, "  - ", "    ") for t in trusted
        ],
    }
    written_out = [f"written out, as the kernel checks it: {outcome.expanded}"] * bool(outcome.expanded)
    head = "\n  ".join(
        [headline(outcome), *definition_lines(outcome), *written_out, *(f"note: {n}" for n in outcome.notes)]
    )
    return "\n\n".join([head, *("\n".join([title, *lines]) for title, lines in sections.items() if lines)])
