"""Going through all the subsets of a tiny board. It needs no rows, so it takes a condition that is not linear."""

from contextlib import suppress

from chess_encodings.errors import TooLarge
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Interval, Undecided
from prover.kernel.claim import walk
from prover.kernel.query import Query
from prover.kernel.rules.sets import solutions, value_by_cases, worth
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.sets.task import admit_sets
from prover.search.tactic import QUERIES, Goal, ProofContext, Tactic


def seconds_for_all(query: Query, context: ProofContext) -> float | None:
    cells = 0
    widest: dict[str, frozenset[object]] = {}
    with suppress(Undecided, TooLarge):
        for binder in query.ranges:
            whole = context.evaluator.exact(binder.domain, widest).cells
            if (cells := cells + int(sets.size(whole))) > tuning.Sets.exhausted_cells:
                return None
            widest[binder.variable] = sets.listed(whole)
        return float(2**cells * (1 + cells) * sum(1 for _ in walk(query.root)) * tuning.Sets.seconds_per_symbol)
    return None


def _run(goal: Goal[Query], context: ProofContext) -> None:
    query, evaluator, sign = goal.quantity, context.evaluator, -1 if goal.quantity.name in ("max", "exists") else 1
    with suppress(Undecided):
        if query.is_sum:
            return context.admit(Step("all_subsets", query, value_by_cases(evaluator, query)))
        best = context.bounds(query).high if sign > 0 else context.bounds(query).low
        for case in solutions(evaluator, query):
            if sign * (value := worth(evaluator, query, case)) < sign * best:
                best = value
                admit_sets(context, query, query, dict(case), Interval(-INF, best) if sign > 0 else Interval(best, INF))
                if goal.is_met(context.bounds(query)):
                    return None
        context.admit(Step("all_subsets", query, Interval(best, INF) if sign > 0 else Interval(-INF, best)))
    return None


def _cost(goal: Goal[Query], context: ProofContext) -> float | None:
    return seconds_for_all(goal.quantity, context)


TACTICS = (Tactic("all subsets", "argument", _cost, _run, boards=(QUERIES,)),)
