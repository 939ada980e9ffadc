"""A statement as a Lean proposition, in the words of the specification.

Lean's numbers here are integers and `∞`. So a comparison of fractions is multiplied out, and a quantity may only be
added, scaled, or put in a `min` or a `max`. For other arithmetic, the proposition says that the quantity is an integer.

>>> from prover.language import read
>>> print(proposition(read("d_n^2(K) <= n/2 + 3 for n in 1..8").claim, Scope()))
∀ n ∈ range 1 8, 2 * diameter K (cube n 2) ≤ (n + 2 * 3 : Int)
"""

from collections.abc import Iterator
from dataclasses import replace
from functools import reduce

from prover.kernel.arithmetic import RELATIONS
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal
from prover.kernel.query import is_over_sets
from prover.kernel.rules.terms import INFINITY, ONE, ZERO
from prover.kernel.trees import is_quantity, plain_value
from prover.lean import literals, terms
from prover.lean.places import Places, unstated
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.terms import ATOM, CALL, Fraction, Term, call, infix, over_one_denominator, times

_RELATIONS = {"=": "=", "!=": "≠", "<": "<", "<=": "≤", ">": ">", ">=": "≥"}
_CONNECTIVES = {"and": "∧", "or": "∨", "implies": "→", "iff": "↔"}
_PREDICATES = literals.PREDICATES | {name: name.title() for name in ("attacks", "independent", "dominates", "legal")}


class NeedsAnInteger(NotExportable):
    def __init__(self) -> None:
        super().__init__("the specification has no such arithmetic on a number that may be infinite")


def places(scope: Scope) -> Places:
    return Places(scope, integer)


def bare(text: str) -> str:
    """Without the brackets round a call."""
    return text[1:-1] if text.startswith(("(range ", "(cells ")) else text


def proposition(node: Node, scope: Scope) -> str:
    match node:
        case Binder("for" | "exists"):
            return _quantified(node, scope)
        case Apply("not", (operand,)):
            return f"¬ {_operand(operand, scope.negated(), is_tight=True)}"
        case Apply(name, _) if name in _CONNECTIVES:
            parts = [_operand(*part) for part in operands(node, scope)]
            if name == "implies":  # the arrow groups to the right
                parts[1] = proposition(*list(operands(node, scope))[1]) if _is_arrow(node.args[1]) else parts[1]
            return f" {_CONNECTIVES[name]} ".join(parts)
        case Apply("if", _):
            return proposition(as_connectives(node), scope)
        case Apply("in", (_, Apply("reach"))):
            return proposition(as_distance(node, scope), scope)
        case Apply(name, (left, right)) if name in RELATIONS and scope.sort(left) == "number":
            return _comparison(node, scope)
        case Apply("=" | "!=" as name, (left, right)) if scope.sort(left) == "cell":
            return f"({places(scope).cell(left)} : Cell) {_RELATIONS[name]} {places(scope).cell(right)}"
        case Apply("in", (member, members)):
            return _membership(member, members, scope)
        case Apply(name, _) if name in _PREDICATES:
            return f"{_PREDICATES[name]} {places(scope).arguments(node)}"
    raise unstated(node)


def _is_arrow(node: Node) -> bool:
    return isinstance(node, Binder) or (isinstance(node, Apply) and node.name == "implies")


def _operand(node: Node, scope: Scope, is_tight: bool = False) -> str:
    text = proposition(node, scope)
    is_compound = isinstance(node, Apply) and node.name in (*_CONNECTIVES, "if", *(RELATIONS if is_tight else ()))
    return f"({text})" if is_compound or text.startswith(("∀", "∃")) else text


def operands(node: Apply, scope: Scope) -> Iterator[tuple[Node, Scope]]:
    """Each operand of a connective, with the scope in which it is read."""
    for at, part in enumerate(node.args):
        if node.name == "iff":
            yield part, scope.both_ways()
        else:
            yield part, scope.negated() if (node.name, at) == ("implies", 0) else scope
            scope = scope.assuming(Apply("not", (part,)) if node.name == "or" else part)


def as_connectives(choice: Apply) -> Apply:
    condition, then, otherwise = choice.args
    return Apply(
        "and", (Apply("implies", (condition, then)), Apply("implies", (Apply("not", (condition,)), otherwise)))
    )


def as_distance(membership: Apply, scope: Scope) -> Apply:
    target, ball = membership.args
    assert isinstance(ball, Apply)
    *place, moves = ball.args
    scope.require(">=", moves, ZERO)
    scope.require("=", Apply("mod", (moves, ONE)), ZERO)
    return Apply("<=", (Apply("distance", (*place, target)), moves))


def _membership(member: Node, members: Node, scope: Scope) -> str:
    match members:
        case Apply("range", (low, high)) if high == INFINITY:
            return f"{integer(member, scope).typed().text} ≥ {integer(low, scope).text}"
    is_cell = scope.sort(member) == "cell"
    written = places(scope).cell(member) if is_cell else integer(member, scope).text
    return f"{written} ∈ {bare(places(scope).members(members))}"


def bounded(binder: Binder, scope: Scope) -> tuple[str, str | None]:
    """The variable with its range, or else with its type and then the condition that is its range."""
    name = literals.variable(binder.variable)
    match binder.domain:
        case Apply("range", (low, high)) if high == INFINITY:
            return f"{name} : Int", f"{name} ≥ {integer(low, scope).text}"
        case Apply("subsets", (members,)):
            return f"{name} : List Cell", f"{name}.Sublist {places(scope).members(members)}"
    return f"{name} ∈ {bare(places(scope).members(binder.domain))}", None


def _quantified(node: Binder, scope: Scope) -> str:
    (head, condition), inner = bounded(node, scope), scope.entering(node)
    if node.kind == "for":
        body = proposition(node.instance, inner) if _is_arrow(node.instance) else _operand(node.instance, inner)
        return f"∀ {head}, {condition} → {body}" if condition else f"∀ {head}, {proposition(node.instance, inner)}"
    if condition:
        return f"∃ {head}, {condition} ∧ {_conjunct(node.instance, inner)}"
    return f"∃ {head}, {proposition(node.instance, inner)}"


def _conjunct(node: Node, scope: Scope) -> str:
    """The last operand of an `∧`, which groups to the right."""
    return proposition(node, scope) if isinstance(node, Apply) and node.name == "and" else _operand(node, scope)


def _comparison(node: Apply, scope: Scope) -> str:
    if not (named := unknowns(node, scope)):
        return _compared(node, scope)
    names = {part: f"v{number}" for number, part in enumerate(named, 1)}
    parts = [f"{whole(part, scope).text} = {name}" for part, name in names.items()]
    parts.append(_compared(node, replace(scope, names=names)))
    head = f"{' '.join(names.values())} : Int"
    return f"∃ {head}, {' ∧ '.join(parts)}" if scope.polarity else f"∀ {head}, {' → '.join(parts)}"


def unknowns(comparison: Apply, scope: Scope) -> list[Node]:
    """The quantities that get names, if the comparison needs them to be integers.

    Where it is to be proved, it says that they are. Where it is to be refuted, its negation says so.
    """

    def outermost(node: Node) -> Iterator[Node]:
        if is_quantity(node) or (isinstance(node, Binder) and whole(node, trial).is_extended):
            yield node
        elif isinstance(node, Apply) and scope.sort(node) == "number":
            for part in node.args:
                yield from outermost(part) if scope.sort(part) == "number" else ()

    trial = replace(scope, conditions=[])
    try:
        _compared(comparison, trial)
    except NeedsAnInteger:
        found = list(dict.fromkeys(part for side in comparison.args for part in outermost(side)))
        if scope.polarity is None or not found:
            raise
        return found
    return []


def _compared(node: Apply, scope: Scope) -> str:
    sides, _ = over_one_denominator([number(side, scope) for side in node.args])
    left, right = terms.alike(*sides)
    return f"{(left if right.is_typed else left.typed()).text} {_RELATIONS[node.name]} {right.text}"


def whole(node: Node, scope: Scope) -> Term:
    """An integer, or `∞`."""
    above, below = number(node, scope)
    if below == terms.ONE:
        return above
    scope.require("=", Apply("mod", (node, ONE)), ZERO)
    return infix("/", _finite(above), below)


def _finite(term: Term) -> Term:
    if term.is_extended:
        raise NeedsAnInteger
    return term


def integer(node: Node, scope: Scope) -> Term:
    return _finite(whole(node, scope))


def number(node: Node, scope: Scope) -> Fraction:
    match node:
        case _ if node in scope.names:
            return Fraction(Term(scope.names[node]))
        case Number(value):
            return Fraction(terms.numeral(value))
        case Variable(name):
            return Fraction(Term(places(scope).name(name)))
        case Binder():
            return _over_a_range(node, scope)
        case Apply(name, _) if name in literals.QUANTITIES:
            return Fraction(Term(f"{name} {places(scope).arguments(node)}", CALL, is_extended=True))
        case Apply("inf"):
            return Fraction(terms.INFINITY)
        case Apply("+", parts):
            return _sum(parts, scope)
        case Apply("*", parts):
            return _product(parts, scope)
        case Apply("/", (dividend, divisor)):
            return _quotient(dividend, divisor, scope)
        case Apply("^", (base, exponent)):
            return _power(base, exponent, scope)
        case Apply("min" | "max" | "if"):
            return _choice(node, scope)
        case Apply("neg" | "abs" | "floor" | "ceil" | "mod"):
            return _on_fractions(node, scope)
    return Fraction(_on_integers(node, scope))


def _sum(parts: tuple[Node, ...], scope: Scope) -> Fraction:
    """The terms that may be infinite come first, since nothing can be subtracted from those."""
    negated = [part.args[0] if isinstance(part, Apply) and part.name == "neg" else None for part in parts]
    summands, below = over_one_denominator([number(n or part, scope) for part, n in zip(parts, negated, strict=True)])
    infinite, rest = [], None
    for term, is_negated in zip(summands, negated, strict=True):
        if term.is_extended and not is_negated:
            infinite.append(term)
        elif rest is None:
            rest = terms.negative(_finite(term)) if is_negated else term
        else:
            rest = infix("-" if is_negated else "+", rest, _finite(term))
    return Fraction(reduce(lambda a, b: infix("+", a, b), [*infinite, *filter(None, [rest])]), below)


def _product(parts: tuple[Node, ...], scope: Scope) -> Fraction:
    factors = [number(part, scope) for part in parts]
    finite = [part for part, factor in zip(parts, factors, strict=True) if not factor.above.is_extended]
    for part in finite if len(finite) < len(parts) else ():
        if (value := plain_value(part)) is not None and value <= 0:
            raise NeedsAnInteger
        scope.require(">", part, ZERO)
    if len(finite) < len(parts) - 1:
        raise NeedsAnInteger
    return Fraction(times(*(factor.above for factor in factors)), times(*(factor.below for factor in factors)))


def _quotient(dividend: Node, divisor: Node, scope: Scope) -> Fraction:
    if (value := plain_value(divisor) or 0) < 0:
        dividend, divisor = Apply("neg", (dividend,)), literal(-value)
    (a, b), (c, d) = number(dividend, scope), number(divisor, scope)
    scope.require(">", divisor, ZERO)
    return Fraction(times(d, a), times(b, _finite(c)))


def _power(base: Node, exponent: Node, scope: Scope) -> Fraction:
    if (value := plain_value(exponent)) is not None and value < 0:
        return _quotient(ONE, Apply("^", (base, literal(-value))), scope)
    scope.require(">=", exponent, ZERO)
    (above, below), times_over = number(base, scope), integer(exponent, scope)
    return Fraction(
        terms.power(_finite(above), times_over), below if below == terms.ONE else terms.power(below, times_over)
    )


def branches(choice: Apply, scope: Scope) -> list[tuple[Node, Scope]]:
    condition, then, otherwise = choice.args
    return [(then, scope.assuming(condition)), (otherwise, scope.assuming(Apply("not", (condition,))))]


def _conditional(condition: Node, scope: Scope, then: Term, otherwise: Term) -> Term:
    if any(isinstance(part, Binder) and not _is_listed(part) for part in _binders(condition)):
        raise unstated(condition)
    then, otherwise = terms.of_one_type(then, otherwise)
    text = f"(if {proposition(condition, scope.both_ways())} then {then.text} else {otherwise.text})"
    return Term(text, is_extended=then.is_extended)


def _binders(node: Node) -> Iterator[Node]:
    """The quantifiers of a condition. A tour in it is refused, since Lean has no way to decide that."""
    if isinstance(node, Apply) and node.name in literals.PREDICATES:
        raise unstated(node)
    if isinstance(node, Binder):
        yield node
        yield from _binders(node.instance) if node.kind in ("for", "exists") else ()
    elif isinstance(node, Apply) and node.name in (*_CONNECTIVES, "not", "if"):
        for part in node.args:
            yield from _binders(part)


def _is_listed(binder: Binder) -> bool:
    return not is_over_sets(binder) and not (isinstance(binder.domain, Apply) and INFINITY in binder.domain.args)


def _choice(node: Apply, scope: Scope) -> Fraction:
    if node.name == "if":
        options = [number(*branch) for branch in branches(node, scope)]
    else:
        options = [number(part, scope) for part in node.args]
    if len({option.below for option in options}) > 1 and node.name == "if":
        for branch, _ in branches(node, scope):  # its denominator is now outside the guard
            number(branch, scope)
    numerators, below = over_one_denominator(options)
    if node.name == "if":
        return Fraction(_conditional(node.args[0], scope, *numerators), below)

    def better(first: Term, second: Term) -> Term:
        first, second = terms.of_one_type(first, second)
        return replace(call(node.name, first, second), is_extended=first.is_extended)

    return Fraction(reduce(better, numerators), below)


def _on_fractions(node: Apply, scope: Scope) -> Fraction:
    fractions = [number(part, scope) for part in node.args]
    above, below = fractions[0]
    match node.name:
        case "floor" | "ceil" if below == terms.ONE:
            return fractions[0]
        case "floor":
            return Fraction(infix("/", _finite(above), below))
        case "ceil":
            return Fraction(call("ceilDiv", _finite(above), below))
        case "mod":
            scope.require(">", node.args[1], ZERO)
            numerators, below = over_one_denominator(fractions)
            return Fraction(infix("%", *map(_finite, numerators)), below)
    return Fraction(call("abs", _finite(above)) if node.name == "abs" else terms.negative(_finite(above)), below)


def _on_integers(node: Node, scope: Scope) -> Term:
    match node:
        case Apply("gcd" | "lcm" as name, parts):
            args = (integer(part, scope) for part in parts)
            return reduce(lambda a, b: Term(f"({call(f'Int.{name}', a, b).text} : Int)"), args)
        case Apply("factorial" | "binomial" as name, parts):
            if name == "factorial":
                scope.require(">=", parts[0], ZERO)
            return call(name, *(integer(part, scope) for part in parts))
        case Apply("coordinate", (cell, axis)):
            scope.require(">=", axis, ONE)
            scope.require("<=", axis, places(scope).dimension(cell))
            return call("coordinate", Term(places(scope).cell(cell)), integer(axis, scope))
        case Apply("size", (members,)):
            return Term(f"({places(scope).members(members)}.length : Int)")
        case Apply("attackers", (mover, frame, members, cell)):
            board = places(scope).board_of(frame, cell)
            place, target = places(scope).arguments(Apply("attacks", (mover, board))), places(scope).cell(cell, board)
            return Term(f"({places(scope).members(members, board)}.countP (Attacks {place} · {target}) : Int)")
    raise unstated(node)


def _over_a_range(node: Binder, scope: Scope) -> Fraction:
    name, inner = literals.variable(node.variable), replace(scope.entering(node), names={})
    if node.kind == "least" and isinstance(node.domain, Apply) and node.domain.name == "range":
        head, condition = bounded(node, scope)
        test = _conjunct(node.instance, inner.both_ways())
        return Fraction(Term(f"(least fun {name} => {condition or head} ∧ {test})", is_extended=True))
    if node.kind not in ("sum", "product", "min", "max") or not _is_listed(node):
        raise unstated(node)
    members = places(scope).members(node.domain)
    body = whole(node.body, inner.assuming(node.where) if node.where else inner)
    if node.kind == "max":  # `maximum` starts from 0
        if node.where or not is_quantity(node.body):
            scope.require(">=", node, ZERO)
        else:
            scope.require(">", Apply("size", (node.domain,)), ZERO)
    if node.where:
        skipped = {"product": terms.ONE, "min": terms.INFINITY}.get(node.kind, terms.ZERO)
        body = _conditional(node.where, inner, body, skipped)
    if node.kind in ("min", "max"):
        function = "minimum" if node.kind == "min" else "maximum"
        return Fraction(Term(f"({function} {members} fun {name} => {body.as_extended().text})", is_extended=True))
    if node.kind == "sum" and body.is_extended:
        return Fraction(Term(f"({members}.map fun {name} => {body.text}).sum", is_extended=True))
    return Fraction(Term(f"({node.kind} {members} fun {name} => {_finite(body).text})", ATOM))
