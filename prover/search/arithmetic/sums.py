"""Closed forms of finite sums. The cases of a sum cover all values of the variables, empty ranges included."""

import math
from collections.abc import Sequence
from fractions import Fraction

from prover.kernel.polynomials.logic import above, at_least, both, implies, negate, relation
from prover.kernel.polynomials.polynomial import ONE, RELATIONS, TRUE, ZERO, Atom, Poly, add_up, constant, fresh
from prover.kernel.polynomials.terms import (
    MAX_EXPANDED,
    ceil,
    floor,
    fold,
    instance,
    inverse,
    power,
    quantify,
    substitute,
)
from prover.search import tuning
from prover.search.arithmetic.cases import period, piecewise
from prover.search.arithmetic.coefficients import by_degree, linear_in, nested
from prover.search.arithmetic.proofs import (
    ABSURD,
    Lemma,
    Proof,
    Refutation,
    add,
    axiom,
    chain,
    combine,
    have,
    rewrite,
    witness,
)
from prover.search.arithmetic.reasoning import Case, identity, merged


def simpler(total: Atom) -> list[Case] | None:
    """The sum in closed form, or in terms of sums of simpler things."""
    index = fresh(total.free)
    low, high, body = total.args[0], total.args[1], instance(total, index.poly)
    for method in (_geometric, _binomial, _by_pieces):
        if (result := method(index, low, high, body)) is not None:
            return result
    return None


def within(index: Atom, low: Poly, high: Poly) -> Poly:
    return both(at_least(index.poly, low), at_least(high, index.poly))


def termwise(kind: str, index: Atom, low: Poly, high: Poly, body: Poly, refutation: Refutation) -> Lemma:
    """The sum is `kind` 0, by a refutation of a term in the range that is not. For > the range must not be empty."""

    def lemma(rest: Proof) -> Proof:
        every = quantify("for", index, implies(within(index, low, high), relation(kind, body)))
        each = have(every, lambda: witness(negate(every), index)(refutation()))
        return chain(each, axiom(f"termwise{kind}", index.poly, low, high, body))(rest)

    return lemma


def _same_terms(index: Atom, low: Poly, high: Poly, body: Poly, new: Poly, cases: Sequence[Case]) -> Case:
    """The sums of two terms are equal, as they become the same when these cases, which hold in the range, are used."""

    def refutation() -> Proof:
        differs, lemmas = relation("!=", body - new), []
        for case in cases:
            lemmas += [case.lemma, rewrite(case.atom, case.value, [differs])]
            differs = substitute(differs, {case.atom: case.value})
        return chain(*lemmas)(ABSURD)

    left, value = (fold("sum", index, low, high, term) for term in (body, new))
    return Case(TRUE, left, value, termwise("=", index, low, high, body - new, refutation))


def _rewritten(index: Atom, low: Poly, high: Poly, body: Poly, case: Case) -> Case:
    return _same_terms(index, low, high, body, substitute(body, {case.atom: case.value}), [case])


def _factored(body: Poly, index: Atom, top: Poly | None = None) -> tuple[int, list[Poly], list[Poly]] | None:
    """j, and the factors of x and of y, if the body is r^j * x^r * y^(top - r)."""
    if list(body.terms.values()) != [1]:
        return None
    degree = 0
    x: list[Poly] = []
    y: list[Poly] = []
    for atom, times in next(iter(body.terms)):
        base = -ONE if atom.kind == "sign" else atom.args[0] if atom.kind in ("exp", "power") else None
        if atom == index:
            degree = times
        elif base is None or index.name in base.free:
            return None
        elif atom.args[-1] == index.poly:
            x += [power(base, constant(times))] if base.is_constant else [base] * times
        elif top is not None and atom.args[-1] == top - index.poly:
            y += [base] * times
        else:
            return None
    return degree, x, y


def _geometric(index: Atom, low: Poly, high: Poly, body: Poly) -> list[Case] | None:
    """r^j b^r telescopes: it is the difference of q(r) b^r for a polynomial q, which is found from the top down."""
    factors = _factored(body, index)
    if factors is None or not all(factor.is_constant for factor in factors[1]):
        return None
    base, r = math.prod(factors[1], start=ONE), index.poly
    rest, q = r ** factors[0], ZERO
    while rest.terms:
        j, leading = max(by_degree(rest, index).items())
        term = r ** (j + 1) * Fraction(1, j + 1) if base == ONE else r**j * inverse(base - 1)
        q += term * leading
        rest -= (substitute(term, {index: r + 1}) * base - term) * leading
    closed = identity("telescoping", r, low, high, q * power(base, r))
    return [closed, identity("empty_sum", r, low, high, body).given(negate(closed.condition))]


def _binomial(index: Atom, low: Poly, high: Poly, body: Poly) -> list[Case] | None:
    """The binomial theorem and its derivatives, less the few terms that the range leaves out."""
    r = index.poly
    atom = next((atom for atom in body.atoms if atom.kind == "binomial" and atom.args[1] == r), None)
    if atom is None or index.name in (top := atom.args[0]).free or not (line := linear_in(body, atom)):
        return None
    if (factors := _factored(line[0], index, top)) is None or line[1] != ZERO:
        return None
    # If top is negative, the terms past these ends are not 0.
    if not all(gap.is_constant and 0 <= gap.offset <= MAX_EXPANDED for gap in (low, top - high)):
        return None
    degree, x, y = factors[0], math.prod(factors[1], start=ONE), math.prod(factors[2], start=ONE)
    products = [identity("power_of_product", x, r, *factors[1]), identity("power_of_product", y, top - r, *factors[2])]
    gathered = r**degree * atom.poly * products[0].left * products[1].left
    before = identity("split_sum", r, ZERO, top, body, low - 1)
    after = identity("split_sum", r, low, top, body, high)
    equations = [
        (1, _same_terms(index, ZERO, top, body, gathered, [case for case in products if case.left != case.value])),
        *(
            (_surjections(degree, i), identity("binomial_theorem", r, top, x, y, constant(i)))
            for i in range(degree + 1)
        ),
        (-1, before),
        (-1, after),
    ]
    total, filled = fold("sum", index, low, high, body), at_least(high, low)
    value = total - add_up(case.difference[1] * weight for weight, case in equations)
    summed = combine("=", [(weight, [case.difference]) for weight, case in equations])
    lemma = chain(*(case.given(filled).lemma for _, case in equations), summed)
    return [Case(filled, total, value, lemma), identity("empty_sum", r, low, high, body)]


def _surjections(n: int, k: int) -> int:
    """r^n is the sum over k of this, times binomial(r, k)."""
    return int(sum((-1) ** (k - i) * math.comb(k, i) * i**n for i in range(k + 1)))


def _by_pieces(index: Atom, low: Poly, high: Poly, body: Poly) -> list[Case] | None:
    """Cut the range into residue classes, or at the point where a linear inequality turns."""
    for atom in nested(body):
        if index.name not in atom.free:
            continue
        if 1 < (modulus := period(atom, index)) <= tuning.Arithmetic.sum_period:
            return [identity("sum_by_residues", index.poly, low, high, body, constant(modulus))]
        if cases := simpler(atom) if atom.kind == "sum" else piecewise(atom) if atom.kind == "max" else None:
            return [_rewritten(index, low, high, body, merged(cases))]
        if atom.kind in RELATIONS and (line := linear_in(atom.args[0], index)) and line[0].is_constant:
            if atom.kind in (">=", ">"):
                return _cut(index, low, high, body, atom, *line)
            [gap], is_equation = atom.args, atom.kind == "="
            signs = [(both(at_least(gap, 0), at_least(-gap, 0)), True), (above(gap, 0), False), (above(-gap, 0), False)]
            cases = [identity("true" if zero == is_equation else "false", atom.poly).given(s) for s, zero in signs]
            return [_rewritten(index, low, high, body, merged(cases))]
    return None


def _cut(index: Atom, low: Poly, high: Poly, body: Poly, atom: Atom, slope: Poly, rest: Poly) -> list[Case]:
    """The inequality `atom` has one truth before the turn, and the other from there on."""
    rising, root = slope.offset > 0, -rest * inverse(slope)
    turn = ceil(root) if rising == (atom.kind == ">=") else floor(root) + 1

    def piece(start: Poly, end: Poly, is_after: bool, condition: Poly = TRUE) -> Case:
        truth = identity("true" if is_after == rising else "false", atom.poly)
        same = _rewritten(index, start, end, body, truth.given(both(condition, within(index, start, end))))
        return Case(condition, same.left, same.value, same.lemma)

    started, inside = above(turn, low), both(above(turn, low), at_least(high, turn))
    halves = identity("split_sum", index.poly, low, high, body, turn - 1).given(inside)
    steps = [halves, piece(low, turn - 1, False), piece(turn, high, True)]
    lemma = chain(*(step.lemma for step in steps), add("=", *(step.difference for step in steps)))
    return [
        piece(low, high, True, negate(started)),
        piece(low, high, False, both(started, above(turn, high))),
        Case(inside, halves.left, steps[1].value + steps[2].value, lemma),
    ]


def evaluated(poly: Poly) -> tuple[Poly, Lemma]:
    """With sums in closed form as far as that goes. For a statement, the lemma derives the new one from it."""
    lemmas = []
    while cases := next(filter(None, (simpler(atom) for atom in nested(poly) if atom.kind == "sum")), None):
        case = merged(cases)
        lemmas += [case.lemma, rewrite(case.atom, case.value, [poly])]
        poly = substitute(poly, {case.atom: case.value})
    return poly, chain(*lemmas)
