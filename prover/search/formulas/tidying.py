"""A shorter way to write a formula. sympy proposes it, in the worker, and it is kept if it multiplies out again."""

from dataclasses import replace
from fractions import Fraction
from typing import Any

from chess_encodings.errors import BadInput
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, walk
from prover.kernel.printer import text
from prover.kernel.trees import replaced
from prover.search.counts.terms import NoForm, Terms, atom, product, terms_of, total

MAX_FACTORED_TERMS = 150
_INSIDE = ("^", "floor", "ceil", "binomial", "min", "max")  # functions of numbers, whose arguments are tidied too


def tidy(formula: Node) -> Node:
    """A tree with the same value wherever the formula has one."""
    try:
        terms = terms_of(formula)
    except (NoForm, BadInput):  # there is an inf in it
        return formula
    forms = [terms.tree(), *(form for form in _factored(terms) if terms_of(form) == terms)]
    inner = {part: _tidy_inside(part) for part in terms.atoms}
    return min([*(replaced(form, inner) for form in reversed(forms)), formula], key=_symbols)


def _symbols(formula: Node) -> int:
    """How many numbers and letters it has."""
    return sum(isinstance(part, Number | Variable) for part in walk(formula))


def _tidy_inside(part: Node) -> Node:
    match part:
        case Apply(name, args) if name in _INSIDE:
            return Apply(name, tuple(map(tidy, args)))
        case Binder("sum"):
            return replace(part, body=tidy(part.body))
    return part


def _factored(terms: Terms) -> list[Node]:
    """The formula as a product, and as a sum of products, one for each combination of atoms that are not variables."""
    if not 1 < len(terms.parts) <= MAX_FACTORED_TERMS:
        return []
    groups: dict[frozenset[tuple[Node, int]], Terms] = {}
    for monomial, c in terms.parts.items():
        key = frozenset(item for item in monomial if not isinstance(item[0], Variable))
        groups[key] = Terms([(monomial, c)]) + groups.get(key, 0)
    parts = sorted(map(_as_product, groups.values()), key=lambda part: (text(part)[0] == "-", text(part)))
    flat = [term for part in parts for term in (part.args if isinstance(part, Apply) and part.name == "+" else [part])]
    return [_as_product(terms), *([Apply("+", tuple(flat))] if 1 < len(parts) < len(terms.parts) else [])]


def _as_product(terms: Terms) -> Node:
    from sympy import QQ, ring

    if terms.is_constant:
        return terms.tree()
    atoms = sorted(terms.atoms, key=text)
    rows = [([dict(monomial).get(part, 0) for part in atoms], c) for monomial, c in terms.parts.items()]
    lowest = [min(0, *column) for column in zip(*(exponents for exponents, _ in rows), strict=True)]
    polynomials, *_ = ring([f"x{i}" for i in range(len(atoms))], QQ)
    shifted = {tuple(e - low for e, low in zip(row, lowest, strict=True)): QQ(*c.as_integer_ratio()) for row, c in rows}
    scale, factors = polynomials(shifted).factor_list()

    signed = [i for i, (factor, e) in enumerate(factors) if e % 2 and min(factor.coeffs()) < 0]
    if scale < 0 and signed:  # n - 1 with a minus in front reads worse than 1 - n
        scale, factors[signed[-1]] = -scale, (-factors[signed[-1]][0], factors[signed[-1]][1])

    def back(polynomial: Any) -> Terms:
        return total(
            product(atom(part) ** e for part, e in zip(atoms, row, strict=True))
            * Fraction(int(c.numerator), int(c.denominator))
            for row, c in polynomial.terms()
        )

    above = sorted((_raised(back(f).tree(), e) for f, e in factors), key=lambda f: (len(text(f)), text(f)))
    below = [_raised(part, -e) for part, e in zip(atoms, lowest, strict=True) if e]
    result = _multiplied(abs(int(scale.numerator)), above)
    if below or scale.denominator != 1:
        result = Apply("/", (result, _multiplied(int(scale.denominator), below)))
    return Apply("neg", (result,)) if scale < 0 else result


def _raised(base: Node, exponent: int) -> Node:
    return base if exponent == 1 else Apply("^", (base, Number(exponent)))


def _multiplied(number: int, factors: list[Node]) -> Node:
    factors = [Number(number), *factors] if number != 1 or not factors else factors
    return factors[0] if len(factors) == 1 else Apply("*", tuple(factors))
