"""Formulas as sympy's Laurent polynomials, in which every part that is not a sum or a product is an opaque symbol.

So sympy is asked only to expand, to factor and to sum polynomials. It is never given text, it runs in the worker, and
what comes of it counts only once the kernel has accepted a proof.
"""

import math
from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from typing import Any

import sympy

from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal
from prover.kernel.printer import text
from prover.kernel.rules.terms import joined
from prover.kernel.trees import free_variables, value_of
from prover.search import tuning

Expr = Any  # of sympy, expanded
Monomial = dict[Node, int]  # atoms with their exponents
_ATOMS: dict[Expr, Node] = {}


class NotFinite(Exception):
    """A part of the formula is inf."""


def atom(node: Node) -> Expr:
    symbol = sympy.Symbol(text(node))
    _ATOMS[symbol] = node
    return symbol


def number(value: int | Fraction) -> Expr:
    return sympy.Rational(value.numerator, value.denominator)


def fraction(value: Expr) -> Fraction:
    return Fraction(int(value.p), int(value.q))


def offset(value: Expr) -> Expr:
    """The constant term."""
    return value.as_coeff_Add()[0]


def atoms(value: Expr) -> list[Node]:
    return [_ATOMS[symbol] for symbol in sorted(value.free_symbols, key=str)]


def terms(value: Expr) -> list[tuple[Monomial, Fraction]]:
    return [
        ({_ATOMS[symbol]: int(e) for symbol, e in monomial.as_powers_dict().items() if symbol != 1}, fraction(c))
        for monomial, c in value.as_coefficients_dict().items()
        if c
    ]


def is_integer(value: Expr) -> bool:
    """Whether it plainly is an integer when its variables are."""
    return all(c.denominator == 1 and all(e > 0 and _is_integer(p) for p, e in m.items()) for m, c in terms(value))


def _is_integer(node: Node) -> bool:
    match node:
        case Apply("min" | "max" | "mod" | "abs", args):
            return all(is_integer(expanded(argument)) for argument in args)
    return isinstance(node, Variable) or (isinstance(node, Apply) and node.name in ("floor", "ceil", "binomial"))


def floor(value: Expr) -> Expr:
    if value.is_number:
        return sympy.floor(value)
    return value if is_integer(value) else atom(Apply("floor", (tree(value),)))


def power(base: Expr, exponent: Expr) -> Expr:
    if exponent.is_Integer and base.is_number:
        return number(Fraction(OPERATIONS["^"](fraction(base), int(exponent))))
    if exponent.is_Integer and (not base.is_Add or 0 <= exponent <= tuning.Formulas.most_expanded):
        return sympy.expand(base**exponent)
    if exponent.is_Integer and exponent < 0:
        return atom(tree(base)) ** exponent
    if base == 1:
        return base
    shift = sympy.floor(offset(exponent)) if base.is_number and base != 0 else sympy.S.Zero
    return atom(Apply("^", (tree(base), tree(exponent - shift)))) * power(base, shift)


def expanded(node: Node, inner: Callable[[Node], Expr] | None = None) -> Expr:
    """`inner` converts the operands, and is by default this function, which leaves other operations as they are."""
    inner = inner or expanded
    if not free_variables(node):
        if isinstance(value := value_of(node), float):
            raise NotFinite
        return number(value)
    match node:
        case Apply("+", args):
            return sympy.Add(*map(inner, args))
        case Apply("*", args):
            return sympy.expand(sympy.Mul(*map(inner, args)))
        case Apply("neg", (operand,)):
            return -inner(operand)
        case Apply("/", (above, below)):
            return sympy.expand(inner(above) * power(inner(below), -sympy.S.One))
        case Apply("^", (base, exponent)):
            return power(inner(base), inner(exponent))
    return atom(node)


def tree(value: Expr) -> Node:
    """As one fraction, with the terms of highest degree first, but for a positive one in the lead."""
    value = sympy.expand(value)
    if value.is_number:
        return literal(int(value) if value.is_Integer else fraction(value))
    parts, below = terms(value), Counter[Node]()
    for monomial, _ in parts:
        below |= Counter({part: -e for part, e in monomial.items()})
    scale = math.lcm(*(c.denominator for _, c in parts))
    above = [({p: e for p in (*m, *below) if (e := m.get(p, 0) + below[p])}, int(c * scale)) for m, c in parts]
    above.sort(key=lambda term: (-_degree(term[0]), -_growth(term[0]), by_text(product(term[0]))))
    above.insert(0, above.pop(next((i for i, (_, c) in enumerate(above) if c > 0), 0)))
    signed = [product(m, c) if c > 0 else Apply("neg", (product(m, -c),)) for m, c in above]
    numerator = joined("+", signed)
    return Apply("/", (numerator, product(below, scale))) if below or scale > 1 else numerator


def product(monomial: Monomial, coefficient: int = 1) -> Node:
    """For positive exponents and a positive coefficient."""
    ordered = sorted(monomial.items(), key=lambda item: by_text(item[0]))
    factors = [part if e == 1 else Apply("^", (part, Number(e))) for part, e in ordered]
    if coefficient != 1 or not factors:
        factors.insert(0, Number(coefficient))
    return joined("*", factors)


def by_text(node: Node) -> tuple[int, str]:
    return len(words := text(node)), words


def _degree(monomial: Monomial) -> int:
    """A long sum counts as less than a number, so that it is written last."""
    return sum(-1 if isinstance(part, Binder) else e for part, e in monomial.items())


def _growth(monomial: Monomial) -> Fraction:
    """The product of the bases of its exponentials."""
    bases = (part.args[0] for part in monomial if isinstance(part, Apply) and part.name == "^")
    return math.prod((value_of(base) for base in bases if not free_variables(base)), start=Fraction(1))
