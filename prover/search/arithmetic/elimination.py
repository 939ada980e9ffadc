"""Quantifier elimination by test points. It is complete for linear arithmetic with floors; other variables may occur
in any way.

`exists x: 2x >= n and x <= m` holds exactly if ceil(n/2) <= m, and then x = ceil(n/2) will do. So a `for` is as strong
as its instances at such points, and those are what a proof uses.
"""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial, reduce

from prover.kernel.polynomials.logic import above, at_least, both, conjuncts, either, equal, negate, relation
from prover.kernel.polynomials.polynomial import FALSE, TRUE, ZERO, Atom, Poly, fresh
from prover.kernel.polynomials.terms import ceil, floor, instance, inverse, maximum, substitute
from prover.kernel.rules.arithmetic.axioms import dominant_term
from prover.search import tuning
from prover.search.arithmetic import proofs
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.cases import period, piecewise, without_maximum
from prover.search.arithmetic.coefficients import linear_in, nested
from prover.search.arithmetic.facts import Facts
from prover.search.arithmetic.proofs import Lemma, Proof, chain, combine, have
from prover.search.arithmetic.thresholds import Thresholds


@dataclass(frozen=True)
class _TestPoint:
    """Under the condition, the value is a solution. If it has the index, any that satisfies `growing` will do."""

    condition: Poly
    value: Poly
    growing: tuple[Poly, ...] = ()


def eliminate(part: Poly, known: Sequence[Poly], refute: Callable[[Poly], Proof]) -> tuple[Poly, Lemma]:
    """A statement without this `for` that is equivalent to it wherever those that are known hold."""
    index, points = _test_points(part, known)

    def refuted_at(point: _TestPoint) -> Proof:
        case = both(point.condition, *point.growing, instance(part.atoms[0], point.value))
        with allowance(tuning.Arithmetic.instance_work):
            return proofs.instance(part, point.value)(refute(case))
        return proofs.instance(part, point.value)(refute(both(*known, case)))

    def refutation(point: _TestPoint) -> Proof:
        if not point.growing:
            return refuted_at(point)
        thresholds = Thresholds(index, both(part, *known).free)
        positive = [
            chain(thresholds.positive(grows.args[0]), proofs.add(grows.kind, (">", grows.args[0])))
            for grows in point.growing
        ]

        def choose(value: Poly) -> Lemma:
            return chain(proofs.let(index, value), combine(">=", [(1, [("=", index.poly - value)])]))

        return thresholds.discharged(chain(*positive)(refuted_at(point)), TRUE, choose)

    lemma = chain(*(have(negate(point.condition), partial(refutation, point)) for point in points))
    return both(*(negate(point.condition) for point in points)), lemma


def _test_points(quantifier: Poly, known: Sequence[Poly]) -> tuple[Atom, list[_TestPoint]]:
    """For the witnesses of an `exists`, or the counterexamples of a `for`."""
    index = fresh(quantifier.free.union(*(statement.free for statement in known)))
    body, points = instance(quantifier.atoms[0], index.poly), {}
    for point in _solutions(index, body if quantifier.kind == "exists" else negate(body), known):
        points[point.condition] = point
        if point.condition == TRUE:
            return index, [point]
    return index, [point for point in points.values() if point.condition != FALSE]


def _solutions(index: Atom, body: Poly, known: Sequence[Poly]) -> Iterator[_TestPoint]:
    outside = [part for part in conjuncts(body) if index.name not in part.free]
    inside = [part for part in conjuncts(body) if index.name in part.free]
    if body == FALSE or not inside:
        yield _TestPoint(body, ZERO)
    elif Facts([*known, *outside, *inside]).point() is not None:
        for point in _simplified(index, inside, [*known, *outside]):
            yield _TestPoint(both(*outside, point.condition), point.value, point.growing)


def _simplified(index: Atom, parts: list[Poly], known: Sequence[Poly]) -> Iterator[_TestPoint]:
    """The solutions of simpler statements, one of which has a solution exactly if these parts have one."""
    body = both(*parts)

    def instead(part: Poly, options: Sequence[Poly]) -> Iterator[_TestPoint]:
        for option in options:
            yield from _solutions(index, both(*(option if other is part else other for other in parts)), known)

    for part in parts:
        if part.kind in ("for", "exists"):
            _, points = _test_points(part, [*known, *(other for other in parts if other is not part)])
            found = either(*(point.condition for point in points))
            return instead(part, [found if part.kind == "exists" else negate(found)])
        if plain := without_maximum(part):
            return instead(part, [plain[0]])
    if choices := [part for part in parts if part.kind == "or"]:
        part = min(choices, key=lambda choice: len(choice.args))
        return instead(part, part.args)
    atoms = [atom for part in parts for atom in nested(part.args[0]) if index.name in atom.free]
    for atom in atoms:
        if cases := piecewise(atom):
            options = (both(case.condition, substitute(body, {atom: case.value})) for case in cases)
            return (point for option in options for point in _solutions(index, option, known))
    for atom in atoms:
        if (modulus := period(atom, index)) > 1:
            return (
                _by_residues(index, body, known, modulus)
                if modulus <= tuning.Arithmetic.eliminated_period
                else _named(index, body, known, atom)
            )
    for part in parts:
        poly = part.args[0]
        if part.kind == "=":
            return instead(part, [both(at_least(poly, 0), at_least(-poly, 0))])
        if part.kind == "!=":
            return instead(part, [above(poly, 0), above(-poly, 0)])
        if (line := linear_in(poly, index)) and not line[0].is_constant:
            slope, rest = line
            rising = both(above(slope, 0), at_least(index.poly, _bound(part.kind, slope, rest)))
            falling = both(above(-slope, 0), at_least(-index.poly, _bound(part.kind, -slope, rest)))
            return instead(part, [rising, falling, both(equal(slope, 0), relation(part.kind, rest))])
    return iter([_between_bounds(index, parts)])


def _by_residues(index: Atom, body: Poly, known: Sequence[Poly], modulus: int) -> Iterator[_TestPoint]:
    for r in range(modulus):
        for point in _solutions(index, substitute(body, {index: index.poly * modulus + r}), known):
            yield _TestPoint(point.condition, point.value * modulus + r, point.growing)


def _named(index: Atom, body: Poly, known: Sequence[Poly], atom: Atom) -> Iterator[_TestPoint]:
    """Give a floor a variable of its own, and eliminate that second."""
    name = fresh(body.free.union(*(statement.free for statement in known)))
    for inner in _solutions(index, both(substitute(body, {atom: name.poly}), is_floor(name.poly, *atom.args)), known):
        for outer in _solutions(name, inner.condition, known):
            if inner.growing and outer.growing:
                raise Stuck
            chosen = {name: substitute(outer.value, {name: index.poly})}
            growing = [substitute(part, chosen) for part in inner.growing]
            growing += [substitute(part, {name: index.poly}) for part in outer.growing]
            yield _TestPoint(outer.condition, substitute(inner.value, chosen), tuple(growing))


def is_floor(whole: Poly, value: Poly) -> Poly:
    return both(at_least(value, whole), above(whole + 1, value))


def _bound(kind: str, slope: Poly, rest: Poly) -> Poly:
    """The least integer x with `slope * x + rest kind 0`, for a positive slope."""
    root = -rest * inverse(slope)
    return ceil(root) if kind == ">=" else floor(root) + 1


def _between_bounds(index: Atom, parts: list[Poly]) -> _TestPoint:
    lower, upper = [], []
    for part in parts:
        if (line := linear_in(part.args[0], index)) is None:
            if all((term := dominant_term(p.args[0], index)) and above(term[1], 0) == TRUE for p in parts):
                return _TestPoint(TRUE, index.poly, tuple(parts))
            raise Stuck
        if line[0].offset > 0:
            lower.append(_bound(part.kind, *line))
        else:
            upper.append(_bound(part.kind, -line[0], line[1]))
    value = reduce(maximum, lower) if lower and not 0 < len(upper) < len(lower) else -reduce(maximum, upper)
    return _TestPoint(both(*(at_least(-high, low) for low in lower for high in upper)), value)
