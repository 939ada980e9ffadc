"""The sign, at every integer n, of a sum of terms c * n^j * b^n with b > 0."""

import math
from collections.abc import Callable
from fractions import Fraction

from prover.kernel.limits import MAX_BITS
from prover.kernel.polynomials.polynomial import MAX_DEGREE, Atom, Poly, Rational
from prover.kernel.rules.arithmetic.axioms import rate
from prover.search.arithmetic.budget import Stuck, spend

Series = dict[int, list[int]]  # for each base the coefficients, lowest degree first; the last is not 0
Runs = list[tuple[int, int]]  # (start, sign): each lasts until the next starts, and the last for ever


def series(poly: Poly, index: Atom) -> Series | None:
    """Something of the same sign, in whole numbers."""
    terms: dict[tuple[Rational, int], Rational] = {}
    for monomial, c in poly.terms.items():
        if (growth := rate(monomial, index)) is None or growth[0] or growth[2] > MAX_DEGREE:
            return None
        terms[growth[1:]] = terms.get(growth[1:], 0) + c
    result: Series = {}
    scale, denominator = math.lcm(*(base.denominator for base, _ in terms)), poly.denominator
    for (base, degree), c in sorted(terms.items()):
        if c:
            coefficients = result.setdefault(int(base * scale), [])
            coefficients += [0] * (degree - len(coefficients)) + [int(c * denominator)]
    return result


def _sign(value: int) -> int:
    return (value > 0) - (value < 0)


def sign_at(f: Series, n: int) -> int:
    values = {}
    for base, coefficients in f.items():
        value = 0
        for c in reversed(coefficients):
            value = value * n + c
        spend(1 + len(coefficients) * (1 + value.bit_length() // 512) // 8)
        if value:
            values[base] = value
    if len(values) < 2:
        return _sign(sum(values.values()))
    second, top = sorted(values)[-2:]
    if n * Fraction(top - second, top) >= sum(map(abs, values.values())).bit_length():  # log2(x) >= 1 - 1/x
        return _sign(values[top])
    if n * top.bit_length() > 8 * MAX_BITS:
        raise Stuck
    spend(len(values) * n * top.bit_length() // 64)
    return _sign(sum(value * base**n for base, value in values.items()))


def _difference(f: Series) -> Series:
    """f(n+1) - b f(n) for the least base b. It has one coefficient less, and the sign of the slope of f(n)/b^n."""
    result, least = {}, min(f)
    for base, coefficients in f.items():
        shifted = list(coefficients)
        spend(1 + len(shifted) ** 2 // 16)
        for start in range(len(shifted) - 1):
            for j in reversed(range(start, len(shifted) - 1)):
                shifted[j] += shifted[j + 1]
        new = [base * after - least * before for after, before in zip(shifted, coefficients, strict=True)]
        if new := new[:-1] if base == least else new:
            result[base] = new
    return result


def runs(f: Series) -> Runs:
    """For n >= 0."""
    chain = [f]
    while len({_sign(c) for coefficients in chain[-1].values() for c in coefficients} - {0}) > 1:
        chain.append(_difference(chain[-1]))
    last = chain.pop()
    found = [(0, sign_at(last, 0)), (1, sign_at(last, 1))]
    for g in reversed(chain):
        found = _monotonic_runs(g, [start for start, _ in found])
    return found


def _monotonic_runs(f: Series, starts: list[int]) -> Runs:
    """From each start to the next, the sign moves one way only. In the end it is that of the dominant term."""
    found: Runs = []
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        final = _sign(f[max(f)][-1]) if end is None else sign_at(f, end)
        while True:
            sign = sign_at(f, start)
            if not found or found[-1][1] != sign:
                found.append((start, sign))
            if sign == final:
                break
            start = first_after(start, end, lambda n, sign=sign: sign_at(f, n) != sign)  # type: ignore[misc]
    return found


def first_after(start: int, end: int | None, test: Callable[[int], bool]) -> int:
    """The least n > start that passes a test which, once passed, stays so. It is passed at `end`, or some time."""
    step = 1
    while end is None:
        start, end, step = (start, start + step, 0) if test(start + step) else (start + step, None, 2 * step)
    while end - start > 1:
        middle = (start + end) // 2
        start, end = (start, middle) if test(middle) else (middle, end)
    return end
