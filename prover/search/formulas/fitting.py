"""Guessing a formula or a recurrence from the terms of a sequence. This runs in the worker, and proves nothing."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import product, takewhile
from typing import Any

from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import INF, Exact
from prover.kernel.claim import Apply, Node, Number, Variable
from prover.kernel.trees import free_variables, value_of
from prover.search.counts.terms import Terms, atom, floor, lift, total

MAX_PERIOD = 12
MAX_ORDER = 30
MAX_DIVISOR_DEGREE = 8
LEAST_SPARE = 4  # terms that agree with a guess, beyond those that determine it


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
            return _satisfying(run.values, self.weights)
        count = 0
        for value in reversed(run.values):
            try:
                if value_of(self.formula, {run.variable: run.stop - 1 - count}) != value:
                    break
            except BadInput:
                break
            count += 1
        return count


def _satisfying(values: Sequence[Exact], weights: Sequence[Fraction]) -> int:
    for place in reversed(range(len(weights), len(values))):
        window = values[place - len(weights) : place + 1]
        if INF in map(abs, window) or values[place] != sum(w * values[place - i] for i, w in enumerate(weights, 1)):
            return len(values) - place - 1 + len(weights)
    return len(values)


def best_guess(run: Run) -> Guess | None:
    """The guess that most terms confirm. It has to explain at least the later half of them."""
    if run.values[-1:] == (INF,):
        guesses = [Guess(Apply("inf"), (), 1)]
    else:
        finite = [Fraction(v) for v in takewhile(lambda v: abs(v) != INF, reversed(run.values))][::-1]
        guesses = [*_quasi_polynomial(run, finite), *_exponential(run, finite)]
    best = max(guesses, key=lambda guess: guess.agreeing(run) - guess.unknowns, default=None)
    enough = best and best.agreeing(run) >= max(best.unknowns + LEAST_SPARE, len(run.values) / 2)
    return best if enough else None


def _fraction(number: Any) -> Fraction:
    return Fraction(int(number.p), int(number.q))


def _differences(values: list[Fraction], lag: int) -> list[Fraction]:
    return [b - a for a, b in zip(values, values[lag:], strict=False)]


def _quasi_polynomial(run: Run, values: list[Fraction]) -> Iterator[Guess]:
    """Over a power of the variable. Differences at lag 1 remove a polynomial, and at the period its wobble."""
    best = (LEAST_SPARE - 1, 0, 0, 0, 0)
    divisors = range(1 if all(value.denominator <= 2 for value in values) else MAX_DIVISOR_DEGREE + 1)
    for divisor, period in product(divisors, range(1, MAX_PERIOD + 1)):
        wobbling = [value * at**divisor for at, value in enumerate(values, run.stop - len(values))]
        for wobble in range(1, (MAX_ORDER // period if period > 1 else 1) + 1):
            row = wobbling = _differences(wobbling, period)
            for smooth in range(MAX_ORDER - wobble * period + 1):
                spare = len(list(takewhile(lambda difference: not difference, reversed(row))))
                best = max(best, (spare, -divisor, -period, -wobble, -smooth))
                row = _differences(row, 1)
    divisor, period, wobble, smooth = (-number for number in best[1:])
    if period:
        x = atom(Variable(run.variable))
        smooth_part = [(0, 1, e) for e in range(wobble, wobble + smooth)]
        basis = [*smooth_part, *product(range(period), [period], range(wobble))]  # (r, m, e) is x^e where x = r mod m
        places = range(run.stop - len(basis), run.stop)
        rows = [[Fraction(at**e * (at % m == r)) for r, m, e in basis] for at in places]
        found = _solve(rows, [value * at**divisor for at, value in zip(places, values[-len(basis) :], strict=True)])
        by_residue = [
            total(x**e * c for (r, m, e), c in zip(basis, found, strict=False) if residue % m == r)
            for residue in range(period)
        ]
        yield Guess((_by_cases(x, by_residue) / x**divisor).tree(), (), len(basis))


def _by_cases(x: Terms, by_residue: list[Terms]) -> Terms:
    """One formula for polynomials that take turns."""
    period, first = len(by_residue), by_residue[0]
    if all((other - first).is_constant for other in by_residue):
        highest = max(by_residue, key=lambda other: other.constant)
        values = [value_of(p.tree(), dict.fromkeys(free_variables(x.tree()), r)) for r, p in enumerate(by_residue)]
        whole = all(isinstance(value, int) for value in values) and period > 1
        if whole and all((highest - other).constant < 1 for other in by_residue):
            return floor(highest)
    if period == 2:
        return (first + by_residue[1] + (first - by_residue[1]) * lift(-1) ** x) / 2
    usual = max(by_residue, key=by_residue.count)
    correction: Node = Number(0)
    for residue, polynomial in reversed(list(enumerate(by_residue))):
        if polynomial != usual:
            condition = Apply("=", (Apply("mod", (x.tree(), Number(period))), Number(residue)))
            correction = Apply("if", (condition, (polynomial - usual).tree(), correction))
    return usual if correction == Number(0) else usual + atom(correction)


def _solve(rows: list[list[Fraction]], right: list[Fraction]) -> list[Fraction]:
    """The one solution of a square system, or nothing."""
    from sympy import Matrix

    reduced, pivots = Matrix([[*row, value] for row, value in zip(rows, right, strict=True)]).to_DM().to_field().rref()
    return [_fraction(c) for c in reduced.to_Matrix()[:, -1]] if pivots == tuple(range(len(rows))) else []


def _exponential(run: Run, values: list[Fraction]) -> Iterator[Guess]:
    """The shortest linear recurrence, which is a formula if its characteristic roots are rational."""
    from sympy import Dummy, Poly

    for order in range(1, min(MAX_ORDER, (len(values) - LEAST_SPARE) // 2) + 1):
        rows = [values[-i - order : -i][::-1] for i in range(1, order + 1)]
        weights = tuple(_solve(rows, values[: -order - 1 : -1]))
        if weights and weights[-1] and _satisfying(values, weights) >= 2 * order + LEAST_SPARE:
            roots = Poly([1, *(-w for w in weights)], Dummy(), domain="QQ").ground_roots()
            basis = [(_fraction(root), e) for root, times in roots.items() for e in range(times)]
            if len(basis) < order:
                yield Guess(None, weights, 2 * order)
                return
            x = atom(Variable(run.variable))
            found = _solve(
                [[r**at * at**e for r, e in basis] for at in range(run.stop - order, run.stop)], values[-order:]
            )
            formula = total(lift(r) ** x * x**e * c for (r, e), c in zip(basis, found, strict=False))
            yield Guess(formula.tree(), (), 2 * order)
            return
