"""From the kernel's plain statement of a lemma to a formula that reads well: sums are closed, and products expanded."""

import math

import sympy

from prover.kernel.claim import Apply, Binder, Node, Variable
from prover.kernel.trees import free_variables, replaced
from prover.search import tuning
from prover.search.formulas import algebra
from prover.search.formulas.algebra import Expr, atom, offset, tree
from prover.search.formulas.conditions import Conditions
from prover.search.names import unused_names


def closed(node: Node, conditions: Conditions) -> Expr:
    """The node's value where a lemma's hypotheses hold. What it needs beyond them joins the conditions."""

    def inner(part: Node) -> Expr:
        return closed(part, conditions)

    match node if free_variables(node) else None:
        case Apply("^", (base, exponent)):
            value, times = inner(base), inner(exponent)
            if value != 0 or times.is_number:
                return algebra.power(value, times)
            conditions.at_least(times, 1)
            return value
        case Apply("floor", (operand,)):
            return algebra.floor(inner(operand))
        case Apply("mod", (left, right)) if algebra.is_integer(inner(Apply("/", (left, right)))):
            return sympy.S.Zero
        case Apply("min", args):
            return _least(list(map(inner, args)))
        case Apply("binomial", (top, chosen)):
            return _binomial(inner(top), inner(chosen))
        case Binder("sum", index, Apply("range", (first, last)), None, body):
            return _series(index, inner(first), inner(last), body, conditions)
    return algebra.expanded(node, inner)


def _least(values: list[Expr]) -> Expr:
    """Of two values that differ by a number, only the smaller is kept."""
    offsets: dict[Expr, Expr] = {}
    for value in values:
        varying = value - offset(value)
        offsets[varying] = sympy.Min(offsets.get(varying, sympy.oo), offset(value))
    kept = [varying + constant for varying, constant in offsets.items()]
    return kept[0] if len(kept) == 1 else atom(Apply("min", tuple(sorted(map(tree, kept), key=algebra.by_text))))


def _binomial(top: Expr, chosen: Expr) -> Expr:
    """For `top` >= 0."""
    for few in (chosen, top - chosen):
        if few.is_Integer and 0 <= few <= tuning.Formulas.most_expanded:
            return sympy.expand(sympy.Mul(*(top - i for i in range(few))) / math.factorial(few))
    return algebra.expanded(Apply("binomial", (tree(top), tree(chosen))))


def _series(index: str, first: Expr, last: Expr, body: Node, conditions: Conditions) -> Expr:
    def term(at: Node) -> Expr:
        return closed(replaced(body, {Variable(index): at}), conditions)

    if (length := last - first + 1).is_Integer and length <= tuning.Formulas.most_expanded:
        return sympy.Add(*(term(tree(first + i)) for i in range(length)))
    taken = free_variables(body) - {index} | free_variables(tree(first)) | free_variables(tree(last))
    name = next(unused_names("ijtuvw", taken))
    general, symbol = term(Variable(name)), atom(Variable(name))
    opaque = [part for part in algebra.atoms(general) if part != Variable(name) and name in free_variables(part)]
    if opaque or not general.is_polynomial(symbol):
        return atom(Binder("sum", name, Apply("range", (tree(first), tree(last))), None, tree(general)))
    end = sympy.Dummy()
    sums = (c * sympy.summation(symbol**e, (symbol, 1, end)) for (e,), c in general.as_poly(symbol).terms())
    partial = sympy.Add(*sums)
    return sympy.expand(partial.subs(end, last) - partial.subs(end, first - 1))
