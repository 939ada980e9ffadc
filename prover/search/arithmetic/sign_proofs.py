"""Proofs of the sign of f(n) = sum of c * n^j * b^n on an interval of natural numbers.

Where f(n) - b f(n-1) is not negative, induction carries f >= 0 up from the left end; where it is not positive, down
from the right. That difference has fewer coefficients, so the argument ends. For 2^n > n^2 from 5 on: it holds at 5,
and the difference with b = 2 is (n-6)^2 + 8(n-6) + 14, whose terms are all positive from 6 on.
"""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial

from prover.kernel.polynomials.logic import at_least, both, either, negate, relation
from prover.kernel.polynomials.polynomial import TRUE, Atom, Monomial, Poly, Rational, constant
from prover.kernel.polynomials.terms import substitute
from prover.kernel.rules.arithmetic.axioms import rate
from prover.search.arithmetic import signs
from prover.search.arithmetic.budget import Stuck
from prover.search.arithmetic.coefficients import by_degree, divided
from prover.search.arithmetic.proofs import (
    ABSURD,
    Lemma,
    Proof,
    Summand,
    absurd,
    axiom,
    chain,
    combine,
    have,
    induction,
    one_of,
    split,
    substitution,
)
from prover.search.arithmetic.reasoning import follows

Run = tuple[int, int | None, int]  # from, to, and the sign there
_OPPOSITE = {">=": ">", ">": ">="}


def _runs(f: Poly, n: Atom, low: int, high: int | None) -> Iterator[Run]:
    found = signs.runs(signs.series(f, n) or {})
    found = [run for run, before in zip(found, [(0, None), *found], strict=False) if run[1] != before[1]]
    for (start, sign), following in zip(found, [*(start for start, _ in found[1:]), None], strict=True):
        end = high if following is None else following - 1 if high is None else min(high, following - 1)
        if end is None or max(start, low) <= end:
            yield max(start, low), end, sign


def _up_to(n: Atom, high: int | None) -> Poly:
    return TRUE if high is None else at_least(constant(high), n.poly)


def _between(n: Atom, low: int, high: int | None) -> Poly:
    return both(at_least(n.poly, low), _up_to(n, high))


def intervals(part: Poly, n: Atom, low: int, high: int | None) -> tuple[Poly, Lemma]:
    """Where a relation holds, given that n is within these bounds."""
    runs, [f] = list(_runs(part.args[0], n, low, high)), part.args
    holding = [run for run in runs if relation(part.kind, constant(run[2])) == TRUE]
    choice = either(*(_between(n, start, end) for start, end, _ in holding))

    def refutation(run: Run) -> Proof:
        start, end, sign = run
        if run in holding:
            return absurd(_between(n, start, end))
        if part.kind == "!=":
            sides = (_has_sign(">=", g, n, start, end) for g in (f, -f))
            return chain(*sides, axiom("antisymmetry", f))(absurd(part))
        if part.kind == "=":
            zero = combine(">", [(1, [(">", f * sign)]), (-sign, [("=", f)])])
            return chain(_has_sign(">", f * sign, n, start, end), zero)(ABSURD)
        return _refute(_OPPOSITE[part.kind], -f, n, start, end)

    branches = [(_up_to(n, run[1]), partial(refutation, run)) for run in runs]
    return choice, have(choice, lambda: one_of(branches[:-1], branches[-1][1]))


def _has_sign(kind: str, f: Poly, n: Atom, low: int, high: int | None) -> Lemma:
    return have(relation(kind, f), partial(_refute, kind, f, n, low, high))


def _refute(kind: str, f: Poly, n: Atom, low: int, high: int | None) -> Proof:
    """That n is within the bounds, and `f kind 0` fails."""
    if low == high:
        return _at_point(kind, f, n, low)
    for end, direction in [(low, 1)] if high is None else [(low, 1), (high, -1)]:
        if (summands := _expanded(kind, f, n, end, direction)) is not None:
            return combine(kind, summands)(absurd(relation(kind, f)))
    if high is not None and high - low <= len(f.terms) ** 2:  # shorter than the inductions would be
        points = [(_up_to(n, value), partial(_at_point, kind, f, n, value)) for value in range(low, high + 1)]
        return one_of(points[:-1], points[-1][1])
    bases = [growth[1] for monomial in f.terms if (growth := rate(monomial, n))]
    earlier = substitute(f, {n: n.poly - 1})
    if _expanded(">=", f - earlier * max(bases), n, low + 1, 1) is not None:
        return _inductively(kind, f, n, (low, high, 1), max(bases))
    runs = list(_runs(f - earlier * min(bases), n, low + 1, high))
    runs[0] = low, *runs[0][1:]
    pieces = [(_up_to(n, run[1]), partial(_inductively, kind, f, n, run, min(bases))) for run in runs]
    return one_of(pieces[:-1], pieces[-1][1])


def _expanded(kind: str, f: Poly, n: Atom, end: int, direction: int) -> list[Summand] | None:
    """f in powers of the distance from an end, if each term is then seen to be positive."""
    summands: list[Summand] = []
    coefficients: dict[Monomial, dict[Monomial, Rational]] = {}
    for monomial, c in f.terms.items():
        exponential = tuple(factor for factor in monomial if factor[0] != n)
        coefficients.setdefault(exponential, {})[tuple(factor for factor in monomial if factor[0] == n)] = c
    is_strict = False
    for exponential, terms in coefficients.items():
        for degree, c_j in by_degree(substitute(Poly(terms), {n: n.poly * direction + end}), n).items():
            if c_j.offset < 0:
                return None
            is_strict |= degree == 0
            summands.append((c_j, [(">", Poly({exponential: 1})), *[(">=", (n.poly - end) * direction)] * degree]))
    return summands if is_strict or kind == ">=" else None


def _inductively(kind: str, f: Poly, n: Atom, run: Run, base: Rational) -> Proof:
    """Past the start of the run, f(n) - base * f(n-1) has its sign."""
    low, high, sign = run
    if low == high:
        return _at_point(kind, f, n, low)
    if sign >= 0:
        step, first, inner = 1, low, (low + 1, high)
    elif high is not None:
        step, first, inner = -1, high, (low, high - 1)
    else:
        raise Stuck
    distance, scale = (n.poly - first) * step, Fraction(base) ** step
    facts = [at_least(n.poly, low), *([] if high is None else [_up_to(n, high)]), negate(relation(kind, f))]
    before = substitute(both(*facts), {n: n.poly - step})
    difference = f - substitute(f, {n: n.poly - step}) * scale
    stepping = chain(
        _has_sign(">=", difference, n, *inner),
        combine(_OPPOSITE[kind], [(1, [(_OPPOSITE[kind], -f)]), (1, [(">=", difference)])]),
        follows(_between(n, low + step, None if high is None else high + step), _between(n, *inner)),
    )
    cases = split(at_least(distance, 1), _at_point(kind, f, n, first), stepping(absurd(before)))
    return induction(n, n.poly - step, distance, facts)(cases)


def _at_point(kind: str, f: Poly, n: Atom, value: int) -> Proof:
    pinned, failure = axiom("antisymmetry", n.poly - value), negate(relation(kind, f))
    with suppress(Stuck):
        return chain(pinned, substitution(n, constant(value), n.poly, [failure]))(ABSURD)
    # b^n is too large to write. With only the other factors evaluated, the sign is settled much earlier.
    quotient, g = divided(f, n, constant(value))
    *_, (start, _, _) = _runs(g, n, 0, None)
    if start >= value:
        raise Stuck
    return chain(
        pinned,
        follows(at_least(n.poly, start), at_least(n.poly, value)),
        _has_sign(kind, g, n, start, None),
        combine(kind, [(1, [(kind, g)]), (quotient, [("=", n.poly - value)])]),
    )(absurd(failure))
