"""The kernel's evaluator, made to go and prove the facts that it lacks. Tactics get it as their `ProofContext`."""

import math
import time
from collections import deque
from collections.abc import Callable, Collection, Iterator
from contextlib import suppress
from functools import partial
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput
from prover.backends.process import SolverStopped
from prover.faults import Fault
from prover.kernel import sets
from prover.kernel.arithmetic import INF, ON_INTERVALS, RELATIONS, Exact, Interval, calculate
from prover.kernel.claim import QUANTITIES, Apply, Binder, Bindings, Node, literal
from prover.kernel.closures import Code, located, three_valued
from prover.kernel.codec import encode_node
from prover.kernel.evaluate import Evaluator
from prover.kernel.operations import relate
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.query import is_over_sets
from prover.kernel.step import FALSE, TRUE, Rejected, Step
from prover.kernel.trees import has_binder, mentions_pieces
from prover.search import tuning
from prover.search.portfolio import comparisons, quantifiers
from prover.search.portfolio.comparisons import Pending
from prover.search.portfolio.established import Established
from prover.search.portfolio.planner import Planner
from prover.search.portfolio.trace import REPORTED, ProofTrace
from prover.search.portfolio.values import brief
from prover.search.tactic import SEARCH_ENGINES, Goal, Target


class Searcher(Evaluator):
    def __init__(
        self, engine: str, trust_solver: bool, show: Callable[[str], None] | None = None, claim: Node | None = None
    ) -> None:
        self._trace = ProofTrace(trust_solver)
        super().__init__(self._trace.view)
        self.known = Evaluator(self.ledger)  # which seeks no fact
        self.trust_solver = trust_solver
        self.engines: dict[str, None] = {}
        self.notes: dict[str, None] = {}
        self.opinions: dict[Target, tuple[Interval, str]] = {}
        self.unfinished: dict[tuple[Target, str], str] = {}
        self.asked: dict[Target, None] = {}  # by the statement itself, and not settled
        self.named_distances = deque[Quantity](maxlen=tuning.Planner.named_distances)
        self.planner = Planner(self, engine)
        self.quantifiers = quantifiers.Quantifiers(self, Established(claim))
        self.deadline = time.monotonic() + clock.remaining()
        self._patience, self._skips_left = math.inf, 0  # a goal that takes longer is put off, so many times
        self._show = show
        self.after_step: Callable[[], None] = lambda: None

    @property
    def trace(self) -> ProofTrace:
        return self._trace

    @property
    def evaluator(self) -> Evaluator:
        return self

    def bounds(self, quantity: Target) -> Interval:
        return self.ledger.bounds(quantity)

    def admit(self, step: Step) -> None:
        try:
            with clock.until(self.deadline):  # a proof that was found is worth checking past the tactic's slice
                self.trace.admit(step)
        except (Rejected, BadInput) as error:
            raise Fault(f"the kernel rejected a '{step.rule}' step: {error}") from None
        self.after_step()

    def settle(self, goal: Goal[Target], engines: Collection[str] | None = None) -> bool:
        return self.planner.pursue(lambda: [] if goal.is_met(self.bounds(goal.quantity)) else [goal], engines)

    def report(self, quantity: Target, bounds: Interval, engine: str) -> bool:
        earlier = self.opinions.get(quantity, (bounds, engine))[0]
        self.opinions[quantity] = earlier & bounds, engine
        if self.trust_solver:
            self.admit(Step(REPORTED, quantity, bounds, {"engine": engine}))
        return self.trust_solver

    def certify(self, quantity: Target, bounds: Interval, engine: str) -> bool:
        if not self.report(quantity, bounds, engine):
            others = [other for other in SEARCH_ENGINES if other != engine]
            known = self.bounds(quantity)
            for end in [bounds.low - 1] * (bounds.low > known.low) + [bounds.high] * (bounds.high < known.high):
                is_threshold = end not in (INF, -INF) and comparisons.is_whole(quantity)
                self.settle(Goal(quantity, int(end) if is_threshold else None), others)
        known = self.bounds(quantity)
        if known.high < bounds.low or bounds.high < known.low:
            raise Fault(f"{engine} gave a wrong answer for the {brief(quantity)}")
        return known.implies(bounds)

    def decide_by_case(self, node: Binder, member: Any, first: bool) -> None:
        bounds = {"for": FALSE, "exists": TRUE}.get(node.kind) or Interval(member, member)
        self.admit(Step("case", node, bounds, {"value": encode_node(literal(member))}))
        self.quantifiers.deciding[node] = quantifiers.Case(member, first)

    def credit(self, engine: str) -> None:
        self.engines[engine] = None

    def note(self, remark: str) -> None:
        self.notes[remark] = None

    def stopped_at(self, quantity: Target, method: str, progress: str) -> None:
        self.unfinished[quantity, method] = progress

    def progress(self, activity: str) -> None:
        if self._show:
            self._show(activity)

    def decide(self, claim: Node) -> bool | None:
        """Under a time limit, a hard part is put off once or twice, since a later part may decide the whole."""
        if clock.remaining() < math.inf and not (isinstance(claim, Apply) and claim.name in RELATIONS):
            most = tuning.Planner.most_put_off
            self._patience, self._skips_left = clock.remaining() * tuning.Planner.patience_share, most
            truth = self.truth(claim, {})
            was_put_off, self._skips_left = self._skips_left < most, 0
            if truth is not None or not was_put_off:
                return truth
        return self.truth(claim, {})

    def _work_on(self, goals: Callable[[], list[Goal[Target]]]) -> None:
        """Goals that come from the statement itself."""
        asked = [goal.quantity for goal in goals()]
        if not asked:
            return
        self.asked.update(dict.fromkeys(asked))
        self.named_distances += (x for x in asked if isinstance(x, Quantity) and x.kind is DISTANCE)
        with clock.attempt(self._patience if self._skips_left > 0 else math.inf):
            if self.planner.pursue(goals):
                for quantity in asked:
                    self.asked.pop(quantity, None)
            return
        self._skips_left -= 1

    def _meet(self, goal: Goal[Target]) -> None:
        self._work_on(lambda: [] if goal.is_met(self.bounds(goal.quantity)) else [goal])

    def measure(self, quantity: Target) -> Exact | Interval:
        self._meet(Goal(quantity, None))
        return super().measure(quantity)

    def at_least(self, quantity: Target, least: int) -> bool | None:
        self._meet(Goal(quantity, least - 1))
        return super().at_least(quantity, least)

    def pending(self, node: Node, bindings: Bindings) -> Any:
        """The value, or the arithmetic that is left to do once some quantities are known."""
        if isinstance(node, Binder) and is_over_sets(node) and node.kind not in ("for", "exists"):
            return self.query(node, bindings)
        if isinstance(node, Apply):
            if node.name in QUANTITIES:
                try:
                    return self.quantity(node, bindings)
                except BadInput as error:
                    raise located(error, node, bindings) from None
            if node.name == "if":
                return self.pending(node.args[1 if self.exact(node.args[0], bindings) else 2], bindings)
            if node.name in ON_INTERVALS:
                args = tuple(self.pending(argument, bindings) for argument in node.args)
                if any(isinstance(argument, Target | Pending) for argument in args):
                    return Pending(node.name, args)
                with suppress(BadInput):  # the evaluation below raises it again, with its place
                    return calculate(node.name, args)
        return self.value(node, bindings)

    def relation(self, node: Apply, left: Code, right: Code) -> Code:
        """In a long range, the facts at hand decide most cases, so the kernel's evaluator is asked first."""
        if not mentions_pieces(node):
            return super().relation(node, left, right)
        if has_binder(node):
            return partial(self._compare, node)
        known = three_valued(self.known.code(node))
        return lambda bindings: self._compare(node, bindings) if (truth := known(bindings)) is None else truth

    def _compare(self, node: Apply, bindings: Bindings) -> bool | None:
        left, right = (self.pending(side, bindings) for side in node.args)
        if not isinstance(left, Target | Pending) and not isinstance(right, Target | Pending):
            return relate(node.name, left, right)
        comparison = Pending(node.name, (left, right))
        self._work_on(lambda: comparisons.goals(comparison, self.bounds))
        for quantity in comparisons.quantities(comparison):
            if not self.has_a_value(quantity) and comparisons.outcome(comparison, self.bounds) is not None:
                self._meet(Goal(quantity, None))
        is_sensible = all(map(self.has_a_value, comparisons.quantities(comparison)))
        return comparisons.outcome(comparison, self.bounds) if is_sensible else None

    def binder(self, node: Binder, bindings: Bindings) -> Any:
        try:
            self.quantifiers.prepare(node, bindings)
        except SolverStopped as error:
            self.planner.note_stop(error)
        try:
            return super().binder(node, bindings)
        except quantifiers.Argued:
            return super().binder(node, bindings)

    def truths(self, node: Binder, domain: sets.Set, bindings: Bindings) -> Iterator[bool | None]:
        return self.quantifiers.truths(node, domain, bindings, self.cases(node, domain, bindings))

    def case_of(self, node: Binder, seconds: float) -> quantifiers.Case | None:
        """The case that decided a `for` or an `exists`. Earlier ones that stayed open get so many seconds more."""
        known = self.quantifiers.deciding.get(node) or self._finite_case(node)
        if known is not None and not known.first:
            with suppress(clock.OutOfTime, BadInput), clock.attempt(min(seconds, clock.remaining() / 2)):
                return self.quantifiers.first_case(node, known)
        return known

    def _finite_case(self, node: Binder) -> quantifiers.Case | None:
        known, test, first = self.known, node.instance, True
        for case in known.cases(node, known.exact(node.domain, {}), {}):
            truth = None
            with suppress(BadInput):
                truth = known.truth(test, case)
            if truth is (node.kind == "exists"):
                return quantifiers.Case(case[node.variable], first)
            first &= truth is not None
        return None
