"""A goal about sets as a series of problems: is there a solution that beats this value?"""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from typing import Any
from weakref import WeakKeyDictionary

from chess_encodings.errors import TooLarge
from chess_encodings.model.board import size
from chess_encodings.rows.problem import Problem
from chess_encodings.rows.row import TRUE, Linear
from prover.kernel.arithmetic import INF, Exact, Interval, Undecided, calculate
from prover.kernel.claim import walk
from prover.kernel.ledger import LedgerView
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query, is_over_sets
from prover.kernel.rules.sets import targets
from prover.kernel.step import Opener, Step
from prover.search import tuning
from prover.search.sets.structure import Structure
from prover.search.tactic import Goal, ProofContext, Target

# For each proof in progress: the last queries that were grounded, or why one could not be.
_grounded: WeakKeyDictionary[LedgerView, dict[Query, Structure | str]] = WeakKeyDictionary()


def structure_of(context: ProofContext, query: Query) -> Structure:
    known = _grounded.setdefault(context.ledger, {})
    if query not in known:
        try:
            found: Structure | str = Structure(query, targets.grounded(context.evaluator, query))
        except TooLarge as error:
            found = str(error)
        except Undecided:
            found = "a part of the condition that does not depend on the sets stayed undecided"
        known[query] = found
        if len(known) > tuning.Sets.kept_problems:
            del known[next(iter(known))]
    if isinstance(found := known[query], str):
        raise TooLarge(found)
    return found


def is_sum(target: Target) -> bool:
    """Whether it adds something up over sets, as a count does."""
    return (form := targets.form_of(target)) is not None and Query(form).is_sum


def is_optimum(target: Target) -> bool:
    """Whether it is the best value of some solution, which a truth value is too."""
    return targets.form_of(target) is not None and not is_sum(target)


class Task:
    """Costs are values times `sign`, so that less is always better. It is made afresh whenever the bounds change."""

    def __init__(self, goal: Goal[Target], context: ProofContext) -> None:
        self.goal, self.target, self.context = goal, goal.quantity, context
        self.sign = 1 if targets.is_minimum(self.target) else -1
        self.known = context.bounds(self.target)
        self.least, self.best = sorted(self.sign * end for end in (self.known.low, self.known.high))

    def renewed(self) -> "Task | None":
        """None once the goal is met."""
        return None if self.goal.is_met(self.context.bounds(self.target)) else Task(self.goal, self.context)

    @cached_property
    def _threshold(self) -> int:
        """For a definition by threshold, the number to try: double until it is enough, and then bisect."""
        assert isinstance(self.target, Quantity)
        aim = max(2 * self.least, tuning.Sets.first_threshold) if self.best == INF else (self.least + self.best) // 2
        if self.goal.threshold is not None and (self.best < INF or self.goal.threshold < 2 * aim):
            aim = self.goal.threshold
        return int(max(self.least, min(aim, size(self.target.board))))

    @cached_property
    def structure(self) -> Structure:
        most = self._threshold if targets.is_by_threshold(self.target) else 0
        return structure_of(self.context, targets.query_of(self.target, most))

    @property
    def objective(self) -> Linear | None:
        """The cost, if it is one linear sum."""
        return self.structure.objective

    @cached_property
    def aim(self) -> Exact:
        """The cost to beat next."""
        if targets.is_by_threshold(self.target):
            return self._threshold + 1
        if self.goal.threshold is not None:
            return self.goal.threshold + 1 if self.sign > 0 else -self.goal.threshold
        if self.structure.is_plain:
            return min(self.best, self.cost_of(self.structure.greedy) + self.structure.unit)
        parts = [part.least for guard, part in self.structure.problem.objective if guard == TRUE]
        least = max(self.least, *parts, -INF)
        is_wide = least > -INF and least + tuning.Sets.bisected_gap < self.best < INF
        return calculate("floor", [calculate("/", [least + self.best + 2, 2])]) if is_wide else self.best  # type: ignore[return-value]

    def problem(self, aim: Exact) -> Problem:
        return self.structure.problem if self.structure.query.is_predicate else self.structure.problem.below(aim)

    def cost_of(self, ones: Iterable[int]) -> Exact:
        if self.structure.query.is_predicate:
            return self._threshold if targets.is_by_threshold(self.target) else (self.sign - 1) // 2
        problem = self.structure.problem
        true = problem.completed(ones) if problem.gates else {TRUE, *ones}
        costs = (
            calculate("+", [part.constant, sum(factor for variable, factor in part.terms if variable in true)])
            for guard, part in problem.objective
            if guard == TRUE or guard in true or (guard < 0 and -guard not in true)
        )
        return max(costs, default=-INF)  # type: ignore[type-var, return-value]

    def at_most(self, cost: Exact) -> Interval:
        return Interval(-INF, cost) if self.sign > 0 else Interval(-cost, INF)

    def at_least(self, cost: Exact) -> Interval:
        return Interval(cost, INF) if self.sign > 0 else Interval(-INF, -cost)

    def admit_solution(self, ones: Collection[int]) -> None:
        """`ones` are the true variables."""
        query, names = self.structure.query, self.structure.problem.names
        chosen = [names[variable - 1] for variable in sorted(ones) if variable <= len(names)]
        sets = {b.variable: [cell for name, cell in chosen if name == b.variable] for b in query.ranges}
        if not self.context.bounds(self.target).implies(bounds := self.at_most(self.cost_of(ones))):
            admit_sets(self.context, self.target, query, {name: frozenset(sets[name]) for name in sets}, bounds)

    def admit_none(self, rule: str, aim: Exact, data: dict[str, Any], proofs: Sequence[Opener] = ()) -> None:
        if not self.context.bounds(self.target).implies(self.at_least(aim)):
            lrat, lrats = (proofs[0], ()) if len(proofs) == 1 else (None, tuple(proofs))
            self.context.admit(Step(rule, self.target, self.at_least(aim), data, lrat, lrats))


def admit_sets(context: ProofContext, target: Target, query: Query, sets: dict[str, Any], bounds: Interval) -> None:
    """A range of sets inside the condition needs a step of its own first."""
    if any(is_over_sets(part) for condition in query.conditions for part in walk(condition)):
        for condition in query.conditions:
            if not context.truth(condition, sets):
                break
    context.admit(Step("solution", target, bounds, {"sets": [sorted(sets[b.variable]) for b in query.ranges]}))
