"""From a claim tree to polynomials: what it means, and where the kernel's evaluator gives it a value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import reduce
from typing import TypeGuard

from prover.kernel.arithmetic import RELATIONS, Exact
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal
from prover.kernel.polynomials import terms
from prover.kernel.polynomials.logic import (
    above,
    at_least,
    both,
    choose,
    connect,
    either,
    equal,
    implies,
    negate,
    relation,
)
from prover.kernel.polynomials.polynomial import FALSE, ONE, TRUE, ZERO, Atom, Poly, constant, variable
from prover.kernel.step import Rejected
from prover.kernel.trees import OPPOSITE, free_variables

MAX_UNROLLED = 16  # members of a constant range that are written out; stored proofs depend on it
_OUTSIDE = "the claim is outside the arithmetic of integers"
_MIRROR = str.maketrans("<>", "><")


@dataclass(frozen=True)
class Meaning:
    """Wherever `defined` holds, the tree is inf if `plus` holds, -inf if `minus` does, and otherwise `poly`."""

    poly: Poly
    defined: Poly = TRUE
    plus: Poly = FALSE
    minus: Poly = FALSE

    @property
    def infinite(self) -> Poly:
        return either(self.plus, self.minus)

    @property
    def finite(self) -> Poly:
        return negate(self.infinite)

    @property
    def zero(self) -> Poly:
        return both(self.finite, equal(self.poly, 0))

    @property
    def positive(self) -> Poly:
        return either(self.plus, both(self.finite, above(self.poly, 0)))

    @property
    def whole(self) -> Poly:
        return both(self.finite, equal(terms.floor(self.poly), self.poly))

    def __neg__(self) -> "Meaning":
        return Meaning(-self.poly, self.defined, self.minus, self.plus)


Scope = Mapping[str | int, Meaning]  # a whole number as a key only makes the scope grow


def _add(a: Meaning, b: Meaning) -> Meaning:
    clash = either(both(a.plus, b.minus), both(a.minus, b.plus))
    return Meaning(a.poly + b.poly, negate(clash), either(a.plus, b.plus), either(a.minus, b.minus))


def _multiply(a: Meaning, b: Meaning) -> Meaning:
    if (infinite := either(a.infinite, b.infinite)) == FALSE:
        return Meaning(a.poly * b.poly)
    alike, defined = choose(a.positive, b.positive, negate(b.positive)), negate(both(infinite, either(a.zero, b.zero)))
    return Meaning(a.poly * b.poly, defined, both(infinite, alike), both(infinite, negate(alike)))


def _divide(a: Meaning, b: Meaning) -> Meaning:
    product = _multiply(a, Meaning(b.finite * terms.inverse(b.poly)))
    return replace(product, defined=both(negate(b.zero), either(a.finite, b.finite)))


def _modulo(a: Meaning, b: Meaning) -> Meaning:
    rest = a.poly - b.poly * terms.floor(a.poly * terms.inverse(b.poly))
    return Meaning(rest, both(a.finite, b.finite, negate(b.zero)))


def _raise(a: Meaning, b: Meaning) -> Meaning:
    exponent = terms.floor(b.poly)
    value, defined = terms.power(a.poly, exponent), both(b.whole, implies(a.zero, at_least(exponent, 0)))
    if a.infinite == FALSE:
        return Meaning(value, defined)
    grows, negative = both(a.infinite, b.positive), both(a.minus, above(terms.power(-ONE, exponent) * -1, 0))
    defined = both(defined, negate(both(a.infinite, b.zero)))
    return Meaning(a.finite * value, defined, both(grows, negate(negative)), both(grows, negative))


def _maximum(a: Meaning, b: Meaning) -> Meaning:
    value = _if(a.minus, b.poly, _if(b.minus, a.poly, terms.maximum(a.poly, b.poly)))
    return Meaning(value, TRUE, either(a.plus, b.plus), both(a.minus, b.minus))


def _if(condition: Poly, then: Poly, otherwise: Poly) -> Poly:
    return otherwise + condition * (then - otherwise)


def _double_factorial(a: Meaning) -> Meaning:
    """With h = ceil(n/2), it is 2^h h! for an even n, and (2h)! over that for an odd one."""
    number = terms.floor(a.poly)
    half = terms.ceil(number * Fraction(1, 2))
    even = terms.power(constant(2), half) * terms.factorial(half)
    value = _if(equal(half * 2, number), even, terms.factorial(half * 2) * terms.inverse(even))
    return Meaning(value, both(a.whole, at_least(a.poly, -1)))


_OPERATIONS: dict[str, Callable[..., Meaning]] = {  # each gives only its own condition for being defined
    "+": _add,
    "*": _multiply,
    "/": _divide,
    "mod": _modulo,
    "^": _raise,
    "max": _maximum,
    "min": lambda a, b: -_maximum(-a, -b),
    "neg": lambda a: -a,
    "abs": lambda a: Meaning(terms.maximum(a.poly, -a.poly), TRUE, a.infinite),
    "floor": lambda a: replace(a, poly=terms.floor(a.poly)),
    "ceil": lambda a: replace(a, poly=terms.ceil(a.poly)),
    "factorial": lambda a: Meaning(terms.factorial(a.poly), both(a.whole, at_least(a.poly, 0))),
    "double_factorial": _double_factorial,
    "binomial": lambda a, b: Meaning(terms.binomial(a.poly, b.poly), both(a.whole, b.whole)),
}


def _operate(name: str, *args: Meaning) -> Meaning:
    result = _OPERATIONS[name](*args)
    return replace(result, defined=both(*(arg.defined for arg in args), result.defined))


def compare(name: str, a: Meaning, b: Meaning) -> Poly:
    match name:
        case "=":
            return either(both(a.plus, b.plus), both(a.minus, b.minus), both(a.finite, b.finite, equal(a.poly, b.poly)))
        case ">=":
            return either(a.plus, b.minus, both(a.finite, b.finite, relation(">=", a.poly - b.poly)))
        case "<=":
            return compare(">=", b, a)
    return negate(compare(OPPOSITE[name], a, b))


def _lazily(kind: str, parts: list[Meaning]) -> Meaning:
    """A part has to be defined only if those before it have not settled the matter."""
    defined = TRUE
    for part in reversed(parts):
        defined = both(part.defined, implies(part.poly if kind == "and" else negate(part.poly), defined))
    return Meaning(connect(kind, (part.poly for part in parts)), defined)


@dataclass(frozen=True)
class Range:
    low: Poly
    high: Poly
    endless: Poly
    defined: Poly

    def holds(self, member: Poly) -> Poly:
        return both(at_least(member, self.low), either(self.endless, at_least(self.high, member)))


class Translator:
    """`constant_of` gives the value of a `least`, `min`, `max` or `limit` that has no free variable."""

    def __init__(self, constant_of: Callable[[Binder], Exact]) -> None:
        self._constant_of = constant_of

    def meaning(self, node: Node, scope: Scope) -> Meaning:
        match node:
            case Number(value):
                return Meaning(constant(value))
            case Variable(name) if name in scope:
                return scope[name]
            case Binder():
                return self._binder(node, scope)
            case Apply("inf"):
                return Meaning(ZERO, plus=TRUE)
            case Apply("undefined"):
                return Meaning(ZERO, defined=FALSE)
            case Apply("in", (member, values)):
                return self._membership(self.meaning(member, scope), values, scope)
            case Apply(name, (left, right)) if name in RELATIONS and _is_open_extreme(left):
                return self._compare_extreme(name, left, right, scope)
            case Apply(name, (left, right)) if name in RELATIONS and _is_open_extreme(right):
                return self._compare_extreme(name.translate(_MIRROR), right, left, scope)
            case Apply(name, args) if name in (*_OPERATIONS, *RELATIONS, "and", "or", "not", "implies", "iff", "if"):
                return self._apply(name, [self.meaning(arg, scope) for arg in args])
        raise Rejected(_OUTSIDE)

    def _apply(self, name: str, args: list[Meaning]) -> Meaning:
        match name, args:
            case "and" | "or", _:
                return _lazily(name, args)
            case "not", [a]:
                return Meaning(negate(a.poly), a.defined)
            case "implies", [a, b]:
                return _lazily("or", [self._apply("not", [a]), b])
            case "iff", [a, b]:
                return Meaning(choose(a.poly, b.poly, negate(b.poly)), both(a.defined, b.defined))
            case "if", [condition, a, b]:
                test = condition.poly
                value = (choose if a.poly.is_statement and b.poly.is_statement else _if)(test, a.poly, b.poly)
                defined = both(condition.defined, choose(test, a.defined, b.defined))
                return Meaning(value, defined, choose(test, a.plus, b.plus), choose(test, a.minus, b.minus))
            case _, [a, b] if name in RELATIONS:
                return Meaning(compare(name, a, b), both(a.defined, b.defined))
            case "+" | "*" | "min" | "max", _:
                return reduce(lambda a, b: _operate(name, a, b), args)
        return _operate(name, *args)

    def _compare_extreme(self, name: str, extreme: Binder, bound: Node, scope: Scope) -> Meaning:
        """A maximum over a finite range reaches a finite bound if some case does. `least` is a minimum."""
        other, beyond = self.meaning(bound, scope), ">" if extreme.kind == "max" else "<"
        if other.infinite != FALSE or (extreme.kind != "least" and self.range(extreme.domain, scope).endless != FALSE):
            raise Rejected(_OUTSIDE)
        key = max([extreme.variable, *map(str, scope)], key=len) + "'"  # no variable has this name

        def some_case(relation: str) -> Meaning:
            test = Apply(relation, (extreme.body, Variable(key)))
            if extreme.kind == "least":
                test = Apply("and", (extreme.body, Apply(relation, (Variable(extreme.variable), Variable(key)))))
            return self._quantifier(replace(extreme, kind="exists", body=test), {**scope, key: other})

        reaches, passes = some_case(beyond + "="), some_case(beyond)
        level = both(reaches.poly, negate(passes.poly))
        outcomes = {beyond: passes.poly, "=": level, beyond + "=": reaches.poly}
        truth = outcomes[name] if name in outcomes else negate(outcomes[OPPOSITE[name]])
        return Meaning(truth, both(other.defined, reaches.defined))

    def range(self, node: Node, scope: Scope) -> Range:
        if not isinstance(node, Apply) or node.name != "range":
            raise Rejected(_OUTSIDE)
        low, high = (self.meaning(end, scope) for end in node.args)
        defined = both(low.defined, high.defined, low.whole, either(high.plus, high.whole))
        return Range(terms.floor(low.poly), terms.floor(high.poly), high.plus, defined)

    def _membership(self, member: Meaning, values: Node, scope: Scope) -> Meaning:
        if isinstance(values, Apply) and values.name == "set":
            listed = [self.meaning(value, scope) for value in values.args]
            defined = both(member.defined, *(value.defined for value in listed))
            return Meaning(either(*(compare("=", member, value) for value in listed)), defined)
        span = self.range(values, scope)
        return Meaning(both(member.whole, span.holds(member.poly)), both(member.defined, span.defined))

    def _binder(self, node: Binder, scope: Scope) -> Meaning:
        if node.kind in ("for", "exists"):
            return self._quantifier(node, scope)
        if node.kind in ("sum", "product"):
            return self._fold(node, scope)
        if free_variables(node):
            raise Rejected(_OUTSIDE)
        return self.meaning(literal(self._constant_of(node)), {})

    def _quantifier(self, node: Binder, scope: Scope) -> Meaning:
        """It counts as defined only if every case is, though the evaluator stops at the first that decides."""
        test = node.instance
        if isinstance(node.domain, Apply) and node.domain.name == "set":
            members = [self.meaning(value, scope) for value in node.domain.args]
            defined = both(*(member.defined for member in members))
        else:
            span = self.range(node.domain, scope)
            length, defined = span.high - span.low + 1, span.defined
            if span.endless != FALSE or not length.is_constant or length.offset > MAX_UNROLLED:
                index, inner = enter(node, scope)
                body, inside = self.meaning(test, inner), span.holds(index.poly)
                case = implies(inside, body.poly) if node.kind == "for" else both(inside, body.poly)
                everywhere = terms.quantify("for", index, implies(inside, body.defined))
                return Meaning(terms.quantify(node.kind, index, case), both(defined, everywhere))
            members = [Meaning(span.low + i) for i in range(int(length.offset))]
        cases = [self.meaning(test, {**scope, node.variable: member}) for member in members]
        truth = connect("and" if node.kind == "for" else "or", (case.poly for case in cases))
        return Meaning(truth, both(defined, *(case.defined for case in cases)))

    def _fold(self, node: Binder, scope: Scope) -> Meaning:
        span, (index, inner) = self.range(node.domain, scope), enter(node, scope)
        neutral = Number(int(node.kind == "product"))
        body = self.meaning(node.body if node.where is None else Apply("if", (node.where, node.body, neutral)), inner)
        if span.endless != FALSE or body.infinite != FALSE:
            raise Rejected(_OUTSIDE)
        everywhere = terms.quantify("for", index, implies(span.holds(index.poly), body.defined))
        return Meaning(terms.fold(node.kind, index, span.low, span.high, body.poly), both(span.defined, everywhere))


def enter(node: Binder, scope: Scope) -> tuple[Atom, Scope]:
    """A variable for the binder that no enclosing one has, and the scope of its body."""
    index = variable(f"{len(scope):03}")
    return index, {**scope, len(scope): Meaning(ZERO), node.variable: Meaning(index.poly)}


def _is_open_extreme(node: Node) -> TypeGuard[Binder]:
    return isinstance(node, Binder) and node.kind in ("min", "max", "least") and bool(free_variables(node))
