"""A polynomial seen as one in a single atom."""

from collections.abc import Iterator

from prover.kernel.polynomials.polynomial import ZERO, Atom, Monomial, Poly, Rational


def nested(poly: Poly) -> Iterator[Atom]:
    """The atoms at every depth, inner ones first, but for those under a binder."""
    for atom in poly.atoms:
        for arg in atom.args[:-1] if atom.name else atom.args:
            yield from nested(arg)
        yield atom


def by_degree(poly: Poly, atom: Atom) -> dict[int, Poly]:
    """The coefficient of each power of the atom."""
    parts: dict[int, dict[Monomial, Rational]] = {}
    for monomial, c in poly.terms.items():
        rest = tuple(factor for factor in monomial if factor[0] != atom)
        parts.setdefault(dict(monomial).get(atom, 0), {})[rest] = c
    return {degree: Poly(terms) for degree, terms in parts.items()}


def linear_in(poly: Poly, atom: Atom) -> tuple[Poly, Poly] | None:
    """(a, b) such that the polynomial is a * atom + b, and the atom is nowhere in a or b."""
    if atom not in poly.atoms or any(atom in other for other in poly.atoms if other != atom):
        return None
    parts = by_degree(poly, atom)
    return (parts[1], parts.get(0, ZERO)) if set(parts) <= {0, 1} else None


def divided(poly: Poly, atom: Atom, value: Poly) -> tuple[Poly, Poly]:
    """The quotient and the remainder of a division by `atom - value`, by Horner's rule. No degree is negative."""
    coefficients, quotient, remainder = by_degree(poly, atom), ZERO, ZERO
    for degree in range(max(coefficients, default=0), -1, -1):
        quotient, remainder = quotient * atom.poly + remainder, remainder * value + coefficients.get(degree, ZERO)
    return quotient, remainder
