"""One step of a proof. Its data comes from a stranger, so a checker reads it through these methods only."""

import copy
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import IO, Any

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.model.board import Cell, Sides, contains
from prover.kernel.arithmetic import Interval
from prover.kernel.claim import Node
from prover.kernel.quantities import Kind
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query

Subject = Quantity | Query | Node  # a tree has no free variable; if it is a statement, its value is 1 or 0
Opener = Callable[[], IO[bytes]]
TRUE, FALSE = Interval(1, 1), Interval(0, 0)


class Rejected(Exception):
    """The proof does not show what it says."""


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Rejected(complaint)


def as_integer(value: Any, least: int = -(2**256), most: int = 2**256) -> int:
    tick()  # a few bytes of runs may stand for a hundred million numbers
    require(type(value) is int and least <= value <= most, "a number is missing, not whole, or out of range")
    return int(value)


def as_list(value: Any, length: int | None = None) -> list[Any]:
    require(isinstance(value, list | tuple) and length in (None, len(value)), "a list is missing or has a wrong length")
    return list(value)


def as_cell(value: Any, board: Sides) -> Cell:
    cell = tuple(as_integer(x) for x in as_list(value))
    require(contains(board, cell), "a cell is off the board")
    return cell


@dataclass(frozen=True, eq=False)
class Step:
    """By the inference `rule`, and with `data` (JSON values) as evidence, `subject` lies within `bounds`."""

    rule: str
    subject: Subject
    bounds: Interval
    data: Mapping[str, Any] = field(default_factory=dict)
    lrat: Opener | None = None  # opens the text of a refutation
    lrats: tuple[Opener, ...] = ()  # or those of several cases
    observer: Callable[[Formula, Opener], None] | None = None  # sees a copy of each formula that is to be refuted

    @property
    def proofs(self) -> tuple[Opener, ...]:
        return (self.lrat,) if self.lrat else self.lrats

    def refutations(self, formula: Formula, cases: Sequence[Sequence[int]]) -> list[tuple[list[tuple[int]], Opener]]:
        """For each case: its literals as unit clauses, and what is offered to refute the formula with those."""
        require(len(self.proofs) == len(cases), "the LRAT proof is missing, or there is not one for each case")
        offered = [([(literal,) for literal in case], proof) for case, proof in zip(cases, self.proofs, strict=True)]
        for units, proof in offered:
            if self.observer:
                tick()
                (shown := copy.deepcopy(formula)).clauses.extend(units)
                self.observer(shown, proof)
        return offered

    def about(self, *kinds: Kind) -> Quantity:
        """The subject, which has to be a quantity of one of these kinds."""
        if not isinstance(self.subject, Quantity) or self.subject.kind not in kinds:
            raise Rejected("the rule does not apply to this subject")
        return self.subject

    def claim(self) -> Node:
        if isinstance(self.subject, Quantity | Query):
            raise Rejected("the rule does not apply to a quantity, or to a range of sets")
        return self.subject

    def integer(self, key: str, least: int = 0, most: int = 2**256) -> int:
        return as_integer(self.data.get(key), least, most)

    def items(self, key: str, length: int | None = None) -> list[Any]:
        return as_list(self.data.get(key), length)

    def cell(self, key: str, board: Sides) -> Cell:
        return as_cell(self.data.get(key), board)

    def cells(self, key: str, board: Sides) -> list[Cell]:
        return [as_cell(value, board) for value in self.items(key)]
