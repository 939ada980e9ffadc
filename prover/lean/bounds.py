"""The bounds that a certificate gives, as Lean theorems. Only those that the claim needs are proved."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from chess_encodings.errors import TooLarge
from prover.kernel.arithmetic import INF, Interval, exactly
from prover.kernel.claim import Node
from prover.kernel.ledger import LedgerView
from prover.kernel.printer import text
from prover.kernel.quantities import DISTANCE, ECCENTRICITY, METRICAL
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, Subject
from prover.lean import literals
from prover.lean.document import Document, by_check
from prover.lean.refusal import NotExportable
from prover.lean.steps import EXPORTERS, LAST_RESORT
from prover.lean.steps.task import Bound, Task


class StepNotExportable(NotExportable):
    """It names the step, so the steps that rest on that one need add nothing."""


def refusal(step: Step, reason: object) -> NotExportable:
    if isinstance(reason, StepNotExportable):
        return reason
    subject = text(step.subject if isinstance(step.subject, Node) else step.subject.node())
    return StepNotExportable(f"the step '{step.rule}' for {subject[:200]} cannot be exported: {reason}")


class Bounds:
    def __init__(self, steps: Sequence[Step], ledger: LedgerView, document: Document) -> None:
        self.ledger, self.document, self.steps = ledger, document, steps
        self.exporters = dict(EXPORTERS)
        self._about: defaultdict[Subject, list[int]] = defaultdict(list)
        for number, step in enumerate(steps):
            self._about[step.subject].append(number)

    def steps_about(self, subject: Subject) -> list[Step]:
        return [self.steps[number] for number in self._about[subject]]

    def _givers(self, quantity: Quantity, before: int) -> Iterator[tuple[int, Interval]]:
        """The earlier steps that bound the quantity. A search gives every distance from its cell."""
        yield from ((number, self.steps[number].bounds) for number in self._about[quantity] if number < before)
        if quantity.kind in (DISTANCE, ECCENTRICITY):
            yield from (
                (number, self.ledger.bounds(quantity)) for number in self._about[quantity.search] if number < before
            )

    def known(self, quantity: Quantity, before: int) -> Interval:
        known = _at_once(quantity)
        for _, bounds in self._givers(quantity, before):
            known &= bounds
        return known

    def prove(self, bound: Bound, before: int | None = None) -> str:
        """The name of a theorem that states exactly this bound."""
        statement, before = bound.statement(), len(self.steps) if before is None else before
        if name := self.document.find(statement):
            return name
        if bound.follows_from(_at_once(bound.quantity)):
            return self._by_definition(bound)
        numbers = [number for number, known in self._givers(bound.quantity, before) if bound.follows_from(known)]
        tasks = [Task(bound, self.steps[number], number, self) for number in numbers]
        attempts = [(exporter, task) for task in tasks for exporter in self.exporters.get(task.step.rule, ())]
        reasons: list[NotExportable] = []
        for exporter, task in [*attempts, *((LAST_RESORT, task) for task in tasks[:1])]:
            try:
                with self.document.attempt():
                    proof, value = exporter(task)
                    found = bound if value is None else bound._replace(value=value)
                    return self._weakened(self.document.add("bound", found.statement(), proof), bound)
            except (NotExportable, TooLarge) as error:
                reasons.append(refusal(task.step, error if attempts else "the library has no checker for that rule"))
        raise reasons[0]

    def _weakened(self, proof: str, bound: Bound) -> str:
        parts = [proof, "(by decide)"][:: 1 if bound.is_upper else -1]
        return self.document.add("bound", bound.statement(), f"Extended.le_trans {' '.join(parts)}")

    def _by_definition(self, bound: Bound) -> str:
        quantity, place = bound.quantity, literals.place(bound.quantity)
        self.document.use("Distance" if quantity.kind in METRICAL else "Witnesses")
        if bound.is_upper and bound.value == INF:
            return self.document.add("bound", bound.statement(), "Extended.le_infinite")
        if bound.is_upper:
            proof = f"distance_self {literals.piece(quantity.piece)} {literals.board(quantity.board)} _"
        else:
            proof = f"{quantity.name}_nonneg {place}" if bound.value <= 0 else f"distance_pos {place} {by_check()}"
        return self._weakened(f"({proof})", bound)


def _at_once(quantity: Quantity) -> Interval:
    """The bounds that the definition gives with no step."""
    if quantity.kind is DISTANCE:
        return exactly(0) if len(set(quantity.cells)) == 1 else Interval(1)
    return Interval(0, 1 if quantity.is_predicate else INF)
