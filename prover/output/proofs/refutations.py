"""The LRAT refutations of a proof: their sizes, and their files for another checker."""

import shutil
from dataclasses import replace
from functools import partial
from pathlib import Path

from chess_encodings.cnf.formula import Formula
from prover.export.formats import dimacs
from prover.export.instances import Export
from prover.files import replacing, write_text
from prover.kernel.step import Opener, Step
from prover.language import Reading
from prover.output.documents.notation import Notation
from prover.output.documents.phrases import Code
from prover.output.documents.plain import words_of
from prover.output.proofs.facts import stated
from prover.output.proofs.reason import Reason, because
from prover.search.portfolio.archive import proof_names


class Refutations:
    def __init__(self, reading: Reading, folder: Path | None) -> None:
        """With a folder, each formula and its refutation are written there."""
        self._notation, self._folder = Notation(reading, {}), folder
        self._sizes: dict[int, tuple[int, int]] = {}  # of each step's formula: its variables and its clauses

    def observed(self, place: int, step: Step) -> Step:
        """The kernel copies the formula for each observed case, so a step with cases is observed only for export."""
        return replace(step, observer=partial(self._see, place, step)) if self._folder or step.lrat else step

    def _see(self, place: int, step: Step, formula: Formula, opener: Opener) -> None:
        self._sizes[place] = formula.variable_count, len(formula.clauses)
        if self._folder is None:
            return
        stem = self._folder / proof_names(place + 1, step)[step.proofs.index(opener)]
        fact = words_of(stated(step.subject, step.bounds), self._notation)
        comments = [f"if unsatisfiable{', with the other cases of the step' * bool(step.lrats)}: {fact}"]
        write_text(stem.with_suffix(".cnf"), "".join(f"{line}\n" for line in dimacs(Export(formula, comments))))
        with opener() as proof, replacing(stem.with_suffix(".lrat")) as copy:
            shutil.copyfileobj(proof, copy)

    def reason(self, place: int, step: Step) -> Reason:
        """Of a step that has been replayed, and has refutations."""
        if step.lrat:
            words = (
                "the formula, of {V} variable(s) and {C} clause(s), and checked its LRAT refutation, of {L} line(s)."
            )
        else:
            words = "the formula, and checked LRAT refutations of {J} case(s), of {L} line(s) in all."
        variables, clauses = self._sizes.get(place, (0, 0))
        return because(
            f"Machine check: the kernel built {words}" + " The files are {Z}." * bool(self._folder),
            V=variables,
            C=clauses,
            J=len(step.proofs),
            L=sum(map(_length, step.proofs)),
            Z=Code(f"step-{place + 1}{'-*' * bool(step.lrats)}.cnf and .lrat"),
        )


def _length(opener: Opener) -> int:
    with opener() as proof:
        return sum(block.count(b"\n") for block in iter(partial(proof.read, 1 << 20), b""))
