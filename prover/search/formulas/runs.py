"""The computed terms of a sequence, and a guess at them."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import INF, Exact
from prover.kernel.claim import Node
from prover.kernel.trees import value_of


@dataclass(frozen=True)
class Run:
    """The values of an expression at `variable` = start, start + 1, ..."""

    variable: str
    start: int
    values: tuple[Exact, ...]

    @property
    def stop(self) -> int:
        return self.start + len(self.values)


@dataclass(frozen=True)
class Guess:
    """A formula, or else a recurrence: each term is the sum of `weights` times the terms before, latest first."""

    formula: Node | None
    weights: tuple[Fraction, ...]
    unknowns: int  # how many numbers were fitted

    def agreeing(self, run: Run) -> int:
        """How many of the last terms agree, by exact arithmetic. A recurrence's initial terms count."""
        if self.formula is None:
            return satisfying(run.values, self.weights)
        count = 0
        for value in reversed(run.values):
            try:
                if value_of(self.formula, {run.variable: run.stop - 1 - count}) != value:
                    break
            except BadInput:
                break
            count += 1
        return count


def satisfying(values: Sequence[Exact], weights: Sequence[Fraction]) -> int:
    """How many of the last values obey the recurrence, with the initial terms that they start from."""
    for place in reversed(range(len(weights), len(values))):
        window = values[place - len(weights) : place + 1]
        if INF in map(abs, window) or values[place] != sum(w * values[place - i] for i, w in enumerate(weights, 1)):
            return len(values) - place - 1 + len(weights)
    return len(values)
