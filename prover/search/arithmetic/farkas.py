"""Contradictions among linear inequalities over the reals, in which each monomial is an unknown of its own."""

import math
from collections.abc import Sequence
from fractions import Fraction

from prover.kernel.polynomials.polynomial import ONE, Monomial, Poly
from prover.search.arithmetic.budget import spend

_RIGHT = -1  # the column of the right-hand side
Equation = dict[int, int]


def multipliers(stated: Sequence[tuple[Poly, bool]]) -> dict[tuple[Poly, bool], Fraction]:
    """Weights by which the facts add up to 0 > 0, if there are any. True marks a strict fact, and 1 > 0 is one."""
    facts = _usable(sorted([(ONE, True), *stated], key=lambda fact: not fact[1]))
    scales = [poly.denominator for poly, _ in facts]
    equations: dict[Monomial, Equation] = {}
    for column, (poly, _) in enumerate(facts):
        for monomial, c in poly.terms.items():
            equations.setdefault(monomial, {})[column] = int(c * scales[column])
    goal = {column: 1 for column, (_, strict) in enumerate(facts) if strict} | {_RIGHT: 1}
    weights: dict[tuple[Poly, bool], Fraction] = {}
    for column, weight in _nonnegative_solution(list(equations.values()), goal).items():
        if weight:
            weights[facts[column]] = weights.get(facts[column], 0) + weight * scales[column]
    return weights


def _usable(facts: list[tuple[Poly, bool]]) -> list[tuple[Poly, bool]]:
    """Without those that have a term which no other can cancel."""
    while True:
        spend(sum(len(poly.terms) for poly, _ in facts))
        signs = {(monomial, c > 0) for poly, _ in facts for monomial, c in poly.terms.items()}
        kept = [fact for fact in facts if all((monomial, c < 0) in signs for monomial, c in fact[0].terms.items())]
        if len(kept) == len(facts):
            return kept
        facts = kept


def _nonnegative_solution(homogeneous: list[Equation], goal: Equation) -> dict[int, Fraction]:
    """The simplex method with Bland's rule. Every basic solution is 0 until the goal can be met in one pivot."""
    basis: dict[int, Equation] = {}
    pending = sorted(homogeneous, key=len, reverse=True)

    def pivot(row: Equation, column: int) -> None:
        nonlocal goal
        row = row if row[column] > 0 else {j: -c for j, c in row.items()}
        pending[:] = [_eliminated(other, row, column) for other in pending]
        basis.update({j: _eliminated(other, row, column) for j, other in basis.items()})
        basis[column], goal = row, _eliminated(goal, row, column)

    while pending:
        if row := pending.pop():
            pivot(row, max(row))
    while (entering := min((j for j, c in goal.items() if c > 0 and j != _RIGHT), default=None)) is not None:
        leaving = min((j for j, row in basis.items() if row.get(entering, 0) > 0), default=None)
        if leaving is None:
            return {entering: Fraction(1)} | {j: Fraction(-row.get(entering, 0), row[j]) for j, row in basis.items()}
        pivot(basis.pop(leaving), entering)
    return {}


def _eliminated(row: Equation, pivot: Equation, column: int) -> Equation:
    if column not in row:
        return row
    a, b = pivot[column], row[column]
    spend((len(row) + len(pivot)) * (1 + (a * b).bit_length() // 256) // 8 + 1)
    result = {j: c for j in row | pivot if (c := a * row.get(j, 0) - b * pivot.get(j, 0))}
    divisor = math.gcd(*result.values())
    return {j: c // divisor for j, c in result.items()} if divisor > 1 else result
