"""Guessing a formula or a recurrence from the terms of a sequence. This runs in the worker, and proves nothing."""

from collections.abc import Iterator
from fractions import Fraction
from itertools import product, takewhile

import sympy

from prover.kernel.arithmetic import INF
from prover.kernel.claim import Apply, Node, Number, Variable
from prover.kernel.trees import free_variables, value_of
from prover.search import tuning
from prover.search.formulas.algebra import Expr, atom, floor, fraction, number, offset, power, tree
from prover.search.formulas.rounding import by_rounding, with_ceilings
from prover.search.formulas.runs import Guess, Run
from prover.search.formulas.series import recurrence
from prover.search.formulas.tidying import symbols, tidy


def best_guess(run: Run) -> Guess | None:
    """The guess that most terms confirm. It has to explain at least the later half of them."""
    if run.values[-1:] == (INF,):
        guesses = [Guess(Apply("inf"), (), 1)]
    else:
        finite = [Fraction(v) for v in takewhile(lambda v: abs(v) != INF, reversed(run.values))][::-1]
        guesses = [*_quasi_polynomial(run, finite), *_exponential(run, finite)]
    best = max(guesses, key=lambda guess: guess.agreeing(run) - guess.unknowns, default=None)
    enough = best and best.agreeing(run) >= max(best.unknowns + tuning.Formulas.least_spare, len(run.values) / 2)
    return best if enough else None


def _differences(values: list[Fraction], lag: int) -> list[Fraction]:
    return [b - a for a, b in zip(values, values[lag:], strict=False)]


def _quasi_polynomial(run: Run, values: list[Fraction]) -> Iterator[Guess]:
    """A quasi-polynomial, perhaps divided by a power of the variable, of the shape that most of the last terms confirm.

    Its lowest `wobble` coefficients are periodic, and the `smooth` ones above them are constant. So `wobble`
    differences at the lag of the period, and then `smooth` differences at lag 1, leave zeros.
    """
    best = (tuning.Formulas.least_spare - 1, 0, 0, 0, 0)
    divisors = range(1 if all(value.denominator <= 2 for value in values) else tuning.Formulas.divisor_degree + 1)
    for divisor, period in product(divisors, range(1, tuning.Formulas.period + 1)):
        wobbling = [value * at**divisor for at, value in enumerate(values, run.stop - len(values))]
        for wobble in range(1, (tuning.Formulas.order // period if period > 1 else 1) + 1):
            row = wobbling = _differences(wobbling, period)
            for smooth in range(tuning.Formulas.order - wobble * period + 1):
                spare = len(list(takewhile(lambda difference: not difference, reversed(row))))
                best = max(best, (spare, -divisor, -period, -wobble, -smooth))
                row = _differences(row, 1)
    divisor, period, wobble, smooth = (-entry for entry in best[1:])
    if period:
        x = atom(Variable(run.variable))
        smooth_part = [(0, 1, e) for e in range(wobble, wobble + smooth)]
        basis = [*smooth_part, *product(range(period), [period], range(wobble))]  # (r, m, e) is x^e where x = r mod m
        places = range(run.stop - len(basis), run.stop)
        rows = [[Fraction(at**e * (at % m == r)) for r, m, e in basis] for at in places]
        found = _solve(rows, [value * at**divisor for at, value in zip(places, values[-len(basis) :], strict=True)])
        by_residue = [
            sympy.Add(*(x**e * number(c) for (r, m, e), c in zip(basis, found, strict=False) if residue % m == r))
            for residue in range(period)
        ]
        forms = [_by_cases(x, by_residue), *(() if divisor else by_rounding(x, by_residue))]
        yield Guess(with_ceilings(min((tidy(tree(form / x**divisor)) for form in forms), key=symbols)), (), len(basis))


def _by_cases(x: Expr, by_residue: list[Expr]) -> Expr:
    """One formula for polynomials that take turns."""
    period, first = len(by_residue), by_residue[0]
    if all((other - first).is_number for other in by_residue):
        highest = max(by_residue, key=offset)
        values = [value_of(tree(p), dict.fromkeys(free_variables(tree(x)), r)) for r, p in enumerate(by_residue)]
        whole = all(isinstance(value, int) for value in values) and period > 1
        if whole and all(highest - other < 1 for other in by_residue):
            return floor(highest)
    if period == 2:
        return (first + by_residue[1] + (first - by_residue[1]) * power(number(-1), x)) / 2
    usual = max(by_residue, key=by_residue.count)
    correction: Node = Number(0)
    for residue, polynomial in reversed(list(enumerate(by_residue))):
        if polynomial != usual:
            condition = Apply("=", (Apply("mod", (tree(x), Number(period))), Number(residue)))
            correction = Apply("if", (condition, tree(polynomial - usual), correction))
    return usual if correction == Number(0) else usual + atom(correction)


def _solve(rows: list[list[Fraction]], right: list[Fraction]) -> list[Fraction]:
    """The one solution of a square system, or nothing."""
    system = sympy.Matrix([[*row, value] for row, value in zip(rows, right, strict=True)])
    reduced, pivots = system.to_DM().to_field().rref()
    return [fraction(c) for c in reduced.to_Matrix()[:, -1]] if pivots == tuple(range(len(rows))) else []


def _exponential(run: Run, values: list[Fraction]) -> Iterator[Guess]:
    """The shortest linear recurrence, which is a formula if its characteristic roots are rational."""
    if not (weights := recurrence(values) or recurrence(values[len(values) // 2 :])):
        return
    order, roots = len(weights), sympy.Poly([1, *(-w for w in weights)], sympy.Dummy(), domain="QQ").ground_roots()
    basis = [(fraction(root), e) for root, times in roots.items() for e in range(times)]
    if len(basis) < order:
        yield Guess(None, weights, 2 * order)
        return
    x = atom(Variable(run.variable))
    found = _solve([[r**at * at**e for r, e in basis] for at in range(run.stop - order, run.stop)], values[-order:])
    formula = sympy.Add(*(power(number(r), x) * x**e * number(c) for (r, e), c in zip(basis, found, strict=False)))
    yield Guess(tree(formula), (), 2 * order)
