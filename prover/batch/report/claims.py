"""What the referee's report shows of one row."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from prover.batch.report import typesetting
from prover.batch.report.illustration import Illustration
from prover.batch.report.typesetting import Run, Runs, verbatim
from prover.batch.report.wording import details, one_line
from prover.batch.rows import Row

MAX_RULES = 6
NARROW_PART, NARROW_CLAIM = 130, 1200  # characters of LaTeX
_VALUE = re.compile(r" [<>]?= (inf|[\d/]+)")
_PREAMBLE_WORDS = {"let": "Let", "assume": "Assume"}
Setter = Callable[[str], Runs]


@dataclass(frozen=True)
class Claim:
    row: Row
    preamble: list[tuple[str, Runs]]  # the definitions and assumptions, each after its word
    written: Runs
    understood: Runs  # empty for bad input
    findings: list[Runs]  # the counterexample, the witness, or why there is no verdict
    note: Runs
    picture: Illustration | None = None

    @property
    def rules(self) -> list[str]:
        """How the pieces of a refuted claim move, since its author may have meant others."""
        pieces = self.row.get("pieces", {}) if self.row["verdict"] == "refuted" else {}
        return [f"{piece} {rule}" for piece, rule in pieces.items()][:MAX_RULES]

    @property
    def is_narrow(self) -> bool:
        """Whether both readings are sure to fit side by side on paper."""
        runs = [*self.written, *self.understood, *(run for _, runs in self.preamble for run in runs)]
        widest = max(len(run.text) if run.kind == "mathematics" else 0 for run in runs)
        return widest <= NARROW_PART and sum(len(run.text) for run in runs) <= NARROW_CLAIM


def typeset_claim(row: Row) -> Claim:
    try:
        return _claim(row, typesetting.as_written, typesetting.as_understood, typesetting.as_prose)
    except Exception:  # a fault in typesetting must not cost a long batch its report
        return _claim(row, verbatim, verbatim, _words)


def _words(text: str) -> Runs:
    return (Run("words", text),)


def _claim(row: Row, as_written: Setter, as_understood: Setter, as_prose: Setter) -> Claim:
    preamble, written = typesetting.split_preamble(one_line(row["input"]))
    return Claim(
        row,
        [(_PREAMBLE_WORDS[word], as_written(text)) for word, text in preamble],
        as_written(written),
        () if row["verdict"] == "error" else as_understood(row["statement"]),
        [_finding(row, line, as_understood) for line in details(row)],
        as_prose(one_line(row["note"])) if "note" in row else (),
    )


def _finding(row: Row, line: str, as_understood: Setter) -> Runs:
    """A line that starts with the failing case or with a quantity has that typeset."""
    example = row.get("counterexample") or row.get("witness") or {}
    known = [entry["quantity"] for entry in example.get("quantities", ())]
    for words, formula in [("fails: ", example.get("statement")), *(("", quantity) for quantity in known)]:
        if formula and line.startswith(words + formula):
            rest = line.removeprefix(words + formula)
            if words and formula == row["statement"] and rest:  # it stands just above
                return _words(rest.removeprefix(": "))
            if _VALUE.fullmatch(rest):
                formula, rest = formula + rest, ""
            runs = as_understood(formula) if not row.get("definitions") else verbatim(formula)
            return (*_words(words), *runs, *_words(rest))
    return _words(line.replace(" -> ", " → "))
