"""One comparison of numbers, from bounds on the quantities in it."""

from dataclasses import dataclass, field, replace
from typing import NamedTuple, Protocol

from prover.kernel import sets
from prover.kernel.arithmetic import INF, Exact, Interval, narrow, widen
from prover.kernel.claim import Apply, Binder, Bindings, Node, Number, Variable, literal, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.trees import is_quantity
from prover.lean import literals, statement
from prover.lean.bounds import Bounds
from prover.lean.document import bracketed, by_check, check, tactics
from prover.lean.evaluation import needs_facts, work
from prover.lean.places import member_text
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.steps.task import Bound

MAX_TERMS = 500  # of a sum that is written out
_LINEAR = {"+", "*", "/", "neg", "abs", "min", "max", "floor", "ceil", "mod", "inf", "if", "^"}


class Prover(Protocol):
    """What is needed of `claims.Claims`, which imports this module."""

    bounds: Bounds
    evaluator: Evaluator

    def goal(self, node: Node, truth: bool, scope: Scope) -> str: ...

    def prove(self, node: Node, truth: bool, scope: Scope) -> str: ...


class _Supposing(Evaluator):
    """It knows less of some quantities than the ledger does."""

    def __init__(self, bounds: Bounds, supposed: dict[Quantity, Interval]) -> None:
        super().__init__(bounds.ledger)
        self._supposed = supposed

    def measure(self, quantity: Quantity | Query) -> Exact | Interval:
        return narrow(self._supposed[quantity]) if quantity in self._supposed else super().measure(quantity)


def _weakest(bounds: Bounds, node: Node, bindings: Bindings, quantities: list[Quantity]) -> dict[Quantity, Interval]:
    """Bounds that still decide the comparison, and that are as loose as can be. Each spares Lean some work."""
    known = {quantity: bounds.ledger.bounds(quantity) for quantity in quantities}

    def decides(quantity: Quantity, wider: Interval) -> bool:
        return _Supposing(bounds, known | {quantity: wider}).truth(node, bindings) is not None

    for quantity in known if len(known) <= 16 else ():
        low, high = max(0, known[quantity].low), known[quantity].high
        if decides(quantity, Interval(low, INF)):
            high = INF
        if decides(quantity, Interval(0, high)):
            low = 0
        for step in (2**power for power in reversed(range(12))):
            while high < 2**64 and decides(quantity, Interval(low, high + step)):
                high, step = high + step, 2 * step
            if step <= low < INF and decides(quantity, Interval(low - step, high)):
                low -= step
        known[quantity] = Interval(low, high)
    return known


@dataclass
class _Parts:
    """What a comparison is made of, once its ranges are listed and its conditions decided."""

    prover: Prover
    equations: dict[str, str] = field(default_factory=dict)  # each with its proof
    constants: dict[str, str] = field(default_factory=dict)  # equations for what linear arithmetic cannot work out
    quantities: dict[str, Quantity] = field(default_factory=dict)
    leasts: dict[str, tuple[Binder, Scope]] = field(default_factory=dict)
    seconds: float = 0  # that the constants take Lean's kernel

    def add(self, node: Node, scope: Scope) -> None:
        if isinstance(node, Apply) and is_quantity(node):
            self.quantities[statement.whole(node, scope).text] = self.prover.evaluator.quantity(node, scope.values)
        elif isinstance(node, Binder) and node.kind == "least":
            self.leasts[statement.whole(node, scope).text] = node, scope
        elif isinstance(node, Apply) and node.name == "if":
            self.add(node.args[1 if self._decided(node.args[0], scope) else 2], scope)
        elif isinstance(node, Binder) and any(map(_is_unknown, walk(node))):
            self._add_cases(node, scope)
        elif isinstance(node, Apply) and (node.name in _LINEAR or any(map(_is_unknown, walk(node)))):
            for part in (part for part in node.args if scope.sort(part) == "number"):
                self.add(part, scope)
        elif not isinstance(node, Number | Variable):
            term, value = statement.whole(node, scope), self.prover.evaluator.exact(node, scope.values)
            seconds = work(node, scope.values, self.prover.evaluator).kernel
            self.seconds += seconds
            self.constants[f"{term.text} = {literals.extended(value)}"] = by_check(seconds)

    def _decided(self, condition: Node, scope: Scope) -> bool:
        truth, inner = self.prover.evaluator.exact(condition, scope.values), scope.both_ways()
        proof = f"eq_{str(truth).lower()} <| {self.prover.prove(condition, truth, inner)}"
        self.equations[f"({statement.proposition(condition, inner)}) = {truth}"] = proof
        return bool(truth)

    def _add_cases(self, node: Binder, scope: Scope) -> None:
        if sets.size(domain := self.prover.evaluator.exact(node.domain, scope.values)) > MAX_TERMS:
            raise NotExportable(f"a range of more than {MAX_TERMS} quantities is too long for Lean to write out")
        members, written = list(sets.members(domain)), statement.places(scope).members(node.domain)
        if isinstance(node.domain, Apply) and node.domain.name in ("range", "C"):
            self.equations[f"{written} = {literals.listed(map(member_text, members))}"] = by_check()
        for inner in (scope.case(node, member) for member in members):
            if node.where is None or self._decided(node.where, inner):
                self.add(node.body, inner)


def _is_unknown(node: Node) -> bool:
    return needs_facts(node) if isinstance(node, Apply) else isinstance(node, Binder) and node.kind == "least"


class _Known(NamedTuple):
    """A term's bounds, with their proofs."""

    term: str
    bounds: Interval
    lower: str
    upper: str = "Extended.le_infinite"

    def facts(self) -> dict[str, str]:
        low, high = literals.extended(self.bounds.low), literals.extended(self.bounds.high)
        if self.bounds.is_point:
            return {f"{self.term} = {low}": f"Extended.le_antisymm {bracketed(self.upper)} {bracketed(self.lower)}"}
        return {f"{low} ≤ {self.term}": self.lower} | ({f"{self.term} ≤ {high}": self.upper} if high != "∞" else {})


def _of_quantity(bounds: Bounds, term: str, quantity: Quantity, needed: Interval) -> _Known:
    known = _Known(term, needed, bounds.prove(Bound(quantity, False, needed.low)))
    return known if needed.high == INF else known._replace(upper=bounds.prove(Bound(quantity, True, needed.high)))


def _of_least(prover: Prover, term: str, node: Binder, scope: Scope) -> _Known:
    """The earlier cases fail, and the one at its value holds."""
    assert isinstance(node.domain, Apply)
    prover.bounds.document.use("Cases")
    (start, end), bounds = node.domain.args, widen(prover.evaluator.value(node, scope.values))
    form, inner = "from" if end == Apply("inf") else "in", scope.both_ways()
    if bounds.low == INF:
        return _Known(term, bounds, f"least_infinite {prover.prove(replace(node, kind='exists'), False, inner)}")
    earlier = Apply("range", (start, literal(bounds.low - 1)))
    none = prover.prove(Binder("for", node.variable, earlier, None, Apply("not", (node.instance,))), True, inner)
    lower = f"le_least_{form} (last := {bounds.low - 1}) {none} (by decide)"
    if not bounds.is_point:
        return _Known(term, bounds, lower)
    holds = prover.prove(node.instance, True, inner.case(node, bounds.high))
    return _Known(term, bounds, lower, f"least_{form}_le (t := {bounds.high}) {by_check()} {holds}")


def _by_facts(prover: Prover, node: Apply, scope: Scope) -> str:
    """If all the terms are known exactly, they are put in and the rest is worked out. If not, it takes `arithmetic`."""
    parts = _Parts(prover)
    for side in node.args:
        parts.add(side, scope)
    needed = _weakest(prover.bounds, node, scope.values, list(parts.quantities.values()))
    known = [_of_quantity(prover.bounds, term, each, needed[each]) for term, each in parts.quantities.items()]
    known += (_of_least(prover, term, *place) for term, place in parts.leasts.items())
    facts = {fact: proof for each in known for fact, proof in each.facts().items()}
    is_exact = all(each.bounds.is_point for each in known)
    equations = parts.equations | (facts if is_exact else parts.constants)
    lines = [f"have h{at} : {fact} := {proof}" for at, (fact, proof) in enumerate((equations | facts).items(), 1)]
    finish = check(parts.seconds) if is_exact else "arithmetic"
    if not equations:
        return tactics(*lines, finish)
    prover.bounds.document.use("Cases")
    names = [f"h{at}" for at in range(1, len(equations) + 1)]
    lines += [
        f"substitute [{', '.join(f'↓{name}' for name in names)}]",
        *[f"all_goals clear {' '.join(names)}"] * (not is_exact),
    ]
    return tactics(*lines, f"all_goals {finish}")


def _named(prover: Prover, truth: bool, scope: Scope, unknowns: list[Node]) -> str:
    """The comparison says that its quantities are integers."""
    values = [narrow(widen(prover.evaluator.value(part, scope.values))) for part in unknowns]
    if not all(isinstance(value, int) for value in values):
        raise NotExportable(
            "this arithmetic needs its quantities to be finite and known, and the steps do not give that"
        )
    equations = [Apply("=", (part, literal(value))) for part, value in zip(unknowns, values, strict=True)]
    args = [*map(member_text, values), *(prover.prove(equation, True, scope.both_ways()) for equation in equations)]
    return f"⟨{', '.join(args)}, by {check()}⟩" if truth else f"fun h => absurd (h {' '.join(args)}) {by_check()}"


def compared(prover: Prover, node: Apply, truth: bool, scope: Scope) -> str:
    """A proof of the comparison, or of its negation."""
    if unknowns := statement.unknowns(node, scope):
        return _named(prover, truth, scope, unknowns)
    return _by_facts(prover, node, scope)
