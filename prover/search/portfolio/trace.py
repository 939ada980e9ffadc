"""A ledger that remembers which steps each fact rests on, so that a certificate holds only those that matter."""

from collections import ChainMap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from prover.kernel.ledger import Checker, Ledger
from prover.kernel.rules import CHECKERS
from prover.kernel.step import Step, Subject
from prover.search.distance.single_source import on_all_cores

REPORTED = "reported"  # the rule of a solver's unchecked word, which no certificate may use


def evidence_of(steps: Iterable[Step]) -> str:
    return "reported" if any(step.rule == REPORTED for step in steps) else "certified"


class ProofTrace(Ledger):
    def __init__(self, trust_solver: bool = False) -> None:
        unchecked: dict[str, Checker] = {REPORTED: lambda ledger, step: step.bounds} if trust_solver else {}
        super().__init__(ChainMap(unchecked, CHECKERS), on_all_cores)  # type: ignore[arg-type]
        self.steps: list[Step] = []
        self.premises: list[set[int]] = []
        self._givers: dict[Subject, tuple[int, int]] = {}  # the steps that gave the lower and the upper bound
        self._read: set[int] | None = None

    def was_read(self, subject: Subject) -> None:
        if self._read is not None:
            self._read.update(self._givers[subject])

    @contextmanager
    def reading(self) -> Iterator[set[int]]:
        """Collects the numbers of the steps whose facts are read in the block."""
        outer, self._read = self._read, set()
        try:
            yield self._read
        finally:
            self._read = outer

    def admit(self, step: Step) -> None:
        with self.reading():
            before = self.fact(step.subject)
        with self.reading() as premises:
            super().admit(step)
        number = len(self.steps)
        low, high = self._givers.get(step.subject, (number, number))
        if before is None or step.bounds.implies(before):
            low = high = number
        elif step.bounds.low > before.low:
            low = number
        elif step.bounds.high < before.high:
            high = number
        self._givers[step.subject] = low, high
        self.steps.append(step)
        self.premises.append(premises)

    def support(self, numbers: Iterable[int]) -> tuple[Step, ...]:
        """These steps and all that they rest on, in order."""
        needed = set(numbers)
        pending = list(needed)
        while pending:
            new = self.premises[pending.pop()] - needed
            needed |= new
            pending += new
        return tuple(self.steps[number] for number in sorted(needed))

    def behind(self, subject: Subject) -> tuple[Step, ...]:
        return self.support(self._givers.get(subject, ()))
