"""What the exporter of one step is given, and what it gives back."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from prover.kernel.arithmetic import Exact, Interval
from prover.kernel.ledger import LedgerView
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.lean import literals
from prover.lean.document import Document


class Bound(NamedTuple):
    """A predicate that holds is at least 1, and one that fails is at most 0."""

    quantity: Quantity
    is_upper: bool
    value: Exact

    def follows_from(self, known: Interval) -> bool:
        return known.high <= self.value if self.is_upper else known.low >= self.value

    def statement(self) -> str:
        subject, value = literals.quantity(self.quantity), literals.extended(self.value)
        if self.quantity.is_predicate:
            return f"¬ {subject}" if self.is_upper else subject
        return f"{subject} ≤ {value}" if self.is_upper else f"{value} ≤ {subject}"


class Proved(NamedTuple):
    """A proof of the bound that was wanted, or of this better one."""

    proof: str
    value: Exact | None = None


class Premises(Protocol):
    """What is needed of `bounds.Bounds`, which imports this module."""

    document: Document
    ledger: LedgerView

    def prove(self, bound: Bound, before: int) -> str: ...

    def known(self, quantity: Quantity, before: int) -> Interval: ...


@dataclass(frozen=True)
class Task:
    bound: Bound
    step: Step
    number: int  # of the step; its premises come before it
    premises: Premises

    @property
    def quantity(self) -> Quantity:
        return self.bound.quantity

    @property
    def moves(self) -> int:
        """The bound, which is finite."""
        return int(self.bound.value)

    @property
    def piece(self) -> str:
        return literals.piece(self.quantity.piece)

    @property
    def board(self) -> str:
        return literals.board(self.quantity.board)

    def use(self, *modules: str) -> None:
        self.premises.document.use(*modules)

    def known(self, quantity: Quantity) -> Interval:
        return self.premises.known(quantity, self.number)

    def at_most(self, quantity: Quantity, value: Exact) -> str:
        return self.premises.prove(Bound(quantity, True, value), self.number)

    def at_least(self, quantity: Quantity, value: Exact) -> str:
        return self.premises.prove(Bound(quantity, False, value), self.number)

    def likewise(self, quantity: Quantity, comparison: str) -> Proved:
        """The same bound, by way of another quantity. `comparison` proves how the two compare."""
        premise = self.premises.prove(self.bound._replace(quantity=quantity), self.number)
        first, second = (f"({comparison})", premise) if self.bound.is_upper else (premise, f"({comparison})")
        return Proved(f"Extended.le_trans {first} {second}")
