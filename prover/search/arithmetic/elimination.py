"""Quantifier elimination. It is complete for linear arithmetic with floors; other variables may occur in any way."""

from collections.abc import Sequence

from prover.kernel.polynomials.logic import above, at_least, both, conjuncts, connect, equal, negate, relation
from prover.kernel.polynomials.polynomial import FALSE, TRUE, ZERO, Atom, Poly, Rational, fresh
from prover.kernel.polynomials.terms import ceil, floor, instance, inverse, substitute
from prover.search.arithmetic import signs
from prover.search.arithmetic.budget import Stuck
from prover.search.arithmetic.cases import period, piecewise, without_maximum
from prover.search.arithmetic.facts import Facts

MAX_PERIOD = 32  # past this, a floor gets a variable of its own


def eliminate(quantifier: Atom, known: Sequence[Poly]) -> Poly:
    """A statement without this quantifier that is equivalent to it wherever those that are known hold."""
    index = fresh(quantifier.free.union(*(statement.free for statement in known)))
    body = instance(quantifier, index.poly)
    return _exists(index, body, known) if quantifier.kind == "exists" else negate(_exists(index, negate(body), known))


def _exists(index: Atom, body: Poly, known: Sequence[Poly]) -> Poly:
    outside = [part for part in conjuncts(body) if index.name not in part.free]
    inside = [part for part in conjuncts(body) if index.name in part.free]
    if body == FALSE or not inside:
        return body
    known = [*known, *outside]
    if Facts([*known, *inside]).point() is None:
        return FALSE
    options = _options(index, inside, known)
    if options is None:
        return both(*outside, _between_bounds(index, inside))
    return both(*outside, connect("or", (_exists(index, option, known) for option in options)))


def _options(index: Atom, parts: list[Poly], known: Sequence[Poly]) -> list[Poly] | None:
    """Simpler statements, one of which has a solution exactly if these parts have one. None if they are bounds."""
    body = both(*parts)

    def instead(part: Poly, options: Sequence[Poly]) -> list[Poly]:
        return [both(*(option if other is part else other for other in parts)) for option in options]

    for part in parts:
        if part.kind in ("for", "exists"):
            return instead(part, [eliminate(part.atoms[0], [*known, *(other for other in parts if other is not part)])])
        if (plain := without_maximum(part)) is not None:
            return instead(part, [plain])
    if choices := [part for part in parts if part.kind == "or"]:
        part = min(choices, key=lambda choice: len(choice.args))
        return instead(part, part.args)
    atoms = [atom for part in parts for atom in part.args[0].nested() if index.name in atom.free]
    for atom in atoms:
        if (cases := piecewise(atom)) is not None:
            return [both(condition, substitute(body, {atom: value})) for condition, value in cases]
    for atom in atoms:
        if 1 < (modulus := period(atom, index)) <= MAX_PERIOD:
            return [substitute(body, {index: index.poly * modulus + r}) for r in range(modulus)]
        if modulus > MAX_PERIOD:
            name = fresh(body.free.union(*(statement.free for statement in known)))
            named = both(substitute(body, {atom: name.poly}), is_floor(name.poly, atom.args[0]))
            return [_exists(name, _exists(index, named, known), known)]
    for part in parts:
        poly = part.args[0]
        if part.kind == "=":
            return instead(part, [both(at_least(poly, 0), at_least(-poly, 0))])
        if part.kind == "!=":
            return instead(part, [above(poly, 0), above(-poly, 0)])
        if (line := poly.linear_in(index)) and not line[0].is_constant:
            slope, rest = line
            rising = both(above(slope, 0), at_least(index.poly, _bound(part.kind, slope, rest)))
            falling = both(above(-slope, 0), at_least(-index.poly, _bound(part.kind, -slope, rest)))
            return instead(part, [rising, falling, both(equal(slope, 0), relation(part.kind, rest))])
    return None


def is_floor(whole: Poly, value: Poly) -> Poly:
    return both(at_least(value, whole), above(whole + 1, value))


def _bound(kind: str, slope: Poly, rest: Poly) -> Poly:
    """The least integer x with `slope * x + rest kind 0`, for a positive slope."""
    root = -rest * inverse(slope)
    return ceil(root) if kind == ">=" else floor(root) + 1


def _between_bounds(index: Atom, parts: list[Poly]) -> Poly:
    if all(_grows(part.args[0], index) for part in parts):
        return TRUE
    lower, upper = [], []
    for part in parts:
        if (line := part.args[0].linear_in(index)) is None:
            raise Stuck
        if line[0].offset > 0:
            lower.append(_bound(part.kind, *line))
        else:
            upper.append(-_bound(part.kind, -line[0], line[1]))
    return both(*(at_least(high, low) for low in lower for high in upper))


def _grows(poly: Poly, index: Atom) -> bool:
    """Whether it is positive for every large index, whatever the other variables are."""
    rates: dict[tuple[Rational, int], Poly] = {}
    for monomial, c in poly.terms.items():
        inside = tuple(factor for factor in monomial if index.name in factor[0].free)
        if (rate := signs.growth(inside, index)) is None:
            return False
        rates[rate] = rates.get(rate, ZERO) + Poly({tuple(f for f in monomial if f not in inside): c})
    return above(rates[max(rates)], 0) == TRUE
