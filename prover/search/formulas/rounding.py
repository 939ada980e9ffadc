"""Polynomials that take turns, as one polynomial in a rounded quotient: ceil(n/3)^2, and not three cases."""

import math
from collections.abc import Iterator
from itertools import product

import sympy

from prover.kernel.claim import Apply, Node, Number
from prover.search.formulas.algebra import Expr, expanded, floor, is_integer, offset, tree


def by_rounding(x: Expr, by_residue: list[Expr]) -> Iterator[Expr]:
    """With q = floor((ax + c)/p), the remainder ax + c - pq tells the residues apart. Interpolate in it."""
    period, rest = len(by_residue), sympy.Dummy()
    degree = max(sympy.degree(polynomial, x) for polynomial in by_residue)
    for c in range(period):  # a polynomial in q alone, which interpolation may miss
        forms = {sympy.expand(p.subs(x, period * rest + (r + c) % period - c)) for r, p in enumerate(by_residue)}
        if len(forms) == 1 < period:
            yield forms.pop().subs(rest, floor((x + c) / period))
    for a, c in product(range(1, period), range(period)):
        if math.gcd(a, period) == 1:
            points = [((a * residue + c) % period, polynomial) for residue, polynomial in enumerate(by_residue)]
            joined = sympy.expand(sympy.interpolate(points, rest))
            if sympy.degree(joined, rest) <= max(1, degree):
                yield sympy.expand(joined.subs(rest, a * x + c - period * floor((a * x + c) / period)))


def with_ceilings(node: Node) -> Node:
    """floor((n + 2)/3) is ceil(n/3)."""
    match node:
        case Apply("floor", (Apply("/", (above, Number(by))),)) if is_integer(value := expanded(above)):
            if offset(value) == by - 1:
                return Apply("ceil", (Apply("/", (tree(value - by + 1), Number(by))),))
    return Apply(node.name, tuple(map(with_ceilings, node.args))) if isinstance(node, Apply) else node
