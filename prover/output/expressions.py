"""A formula as a sympy expression that has the kernel's value. It is built from the tree, and no text is parsed."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import Any

import sympy

from prover.kernel.claim import Apply, Binder, Node, Number, Variable
from prover.kernel.printer import text


def _modulo(left: Any, right: Any) -> Any:
    """sympy simplifies some nested remainders wrongly, so the outer one is spelled with a floor."""
    is_nested = left.has(sympy.Mod) or right.has(sympy.Mod)
    return left - right * sympy.floor(left / right) if is_nested else sympy.Mod(left, right)


def _choice(condition: Any, then: Any, otherwise: Any) -> Any:
    if isinstance(then, sympy.Expr):
        return sympy.Piecewise((then, condition), (otherwise, True))
    return sympy.ITE(condition, then, otherwise)


_OPERATIONS: Mapping[str, Callable[..., Any]] = {
    "+": sympy.Add,
    "*": sympy.Mul,
    "/": lambda above, below: above / below,
    "neg": lambda value: -value,
    "^": sympy.Pow,
    "mod": _modulo,
    "abs": sympy.Abs,
    "min": sympy.Min,
    "max": sympy.Max,
    "floor": sympy.floor,
    "ceil": sympy.ceiling,
    "factorial": sympy.factorial,
    "double_factorial": sympy.factorial2,
    "binomial": sympy.binomial,
    "inf": lambda: sympy.oo,
    "undefined": lambda: sympy.nan,
    "if": _choice,
    "=": sympy.Eq,
    "!=": sympy.Ne,
    "<": sympy.Lt,
    "<=": sympy.Le,
    ">": sympy.Gt,
    ">=": sympy.Ge,
    "and": sympy.And,
    "or": sympy.Or,
    "not": sympy.Not,
    "implies": sympy.Implies,
    "iff": sympy.Equivalent,
}


def _symbol(name: str) -> Any:
    return sympy.Symbol(name, integer=True)


def expression(node: Node, starts: Mapping[str, int]) -> Any:
    """It has the node's value wherever that has one, and each variable in `starts` is at least its number there."""
    match node:
        case Number(value):
            return sympy.Integer(value)
        case Variable(name):
            return _symbol(name)
        case Apply(name, args) if name in _OPERATIONS:
            return _OPERATIONS[name](*(expression(argument, starts) for argument in args))
        case Binder("sum", index, Apply("range", ends), None, body):
            low, high = (expression(end, starts) for end in ends)
            shifted = {_symbol(x): at + sympy.Dummy(integer=True, nonnegative=True) for x, at in starts.items()}
            if not (high - low + 1).xreplace(shifted).is_nonnegative:
                high = sympy.Max(high, low - 1)  # to sympy, a sum that runs backward is negative and not empty
            inner = {x: at for x, at in starts.items() if x != index}
            return sympy.Sum(expression(body, inner), (_symbol(index), low, high))
    raise ValueError(f"sympy has no expression for {text(node)}")


def recurrence(variable: str, weights: Sequence[Fraction]) -> Any:
    """The equation a(n) = weights[0] a(n - 1) + weights[1] a(n - 2) + ..."""
    a, n = sympy.Function("a"), _symbol(variable)
    terms = (sympy.Rational(w.numerator, w.denominator) * a(n - lag) for lag, w in enumerate(weights, 1))
    return sympy.Eq(a(n), sympy.Add(*terms))
