"""A shorter way to write a formula, from the factorisations that sympy finds."""

from dataclasses import replace

import sympy

from chess_encodings.errors import BadInput
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, walk
from prover.kernel.printer import text
from prover.kernel.trees import replaced
from prover.search import tuning
from prover.search.formulas.algebra import Expr, NotFinite, atom, atoms, expanded, fraction, product, terms, tree

_INSIDE = ("^", "floor", "ceil", "binomial", "min", "max")  # functions of numbers, whose arguments are tidied too


def tidy(formula: Node) -> Node:
    """A tree that should have the same value wherever the formula has one."""
    try:
        value = expanded(formula)
    except (NotFinite, BadInput):
        return formula
    inner = {part: _tidy_inside(part) for part in atoms(value)}
    return min([*(replaced(form, inner) for form in reversed([tree(value), *_factored(value)])), formula], key=symbols)


def symbols(formula: Node) -> int:
    """How many numbers and letters it has."""
    return sum(isinstance(part, Number | Variable) for part in walk(formula))


def _tidy_inside(part: Node) -> Node:
    match part:
        case Apply(name, args) if name in _INSIDE:
            return Apply(name, tuple(map(tidy, args)))
        case Binder("sum"):
            return replace(part, body=tidy(part.body))
    return part


def _factored(value: Expr) -> list[Node]:
    """The formula as a product, and as a sum of products, one for each combination of atoms that are not variables."""
    summands = sympy.Add.make_args(value)
    if not 1 < len(summands) <= tuning.Formulas.factored_terms:
        return []
    groups: dict[frozenset[tuple[Node, int]], Expr] = {}
    for summand in summands:
        key = frozenset(item for item in terms(summand)[0][0].items() if not isinstance(item[0], Variable))
        groups[key] = summand + groups.get(key, 0)
    parts = sorted(map(_as_product, groups.values()), key=lambda part: (text(part)[0] == "-", text(part)))
    flat = [term for part in parts for term in (part.args if isinstance(part, Apply) and part.name == "+" else [part])]
    return [_as_product(value), *([Apply("+", tuple(flat))] if 1 < len(parts) < len(summands) else [])]


def _as_product(value: Expr) -> Node:
    if value.is_number:
        return tree(value)
    parts = terms(value)
    below = {part: -e for part in atoms(value) if (e := min(monomial.get(part, 0) for monomial, _ in parts)) < 0}
    numerator = sympy.expand(value * sympy.Mul(*(atom(part) ** e for part, e in below.items())))
    content, factors = sympy.Poly(numerator, *map(atom, atoms(value)), domain="QQ").factor_list()
    scale = fraction(content)
    signed = [i for i, (factor, e) in enumerate(factors) if e % 2 and min(factor.coeffs()) < 0]
    if scale < 0 and signed:  # n - 1 with a minus in front reads worse than 1 - n
        scale, factors[signed[-1]] = -scale, (-factors[signed[-1]][0], factors[signed[-1]][1])
    result = product({tree(factor.as_expr()): e for factor, e in factors}, abs(scale.numerator))
    if below or scale.denominator != 1:
        result = Apply("/", (result, product(below, scale.denominator)))
    return Apply("neg", (result,)) if scale < 0 else result
