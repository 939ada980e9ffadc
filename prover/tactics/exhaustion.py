"""A lower bound on a distance by going through every plan. With four moves or so, this beats a refutation."""

from chess_encodings.all_plans import AllPlans, moves_in_a_set, option_count
from chess_encodings.errors import TooLarge
from chess_encodings.plans import is_free
from prover.kernel.arithmetic import Interval
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.tactics.base import Bench, Goal, Tactic


def plans_seconds(distance: Quantity, moves: int) -> float | None:
    """None unless the rule slides and has free gaits only. Only then does a plan that takes a pair also serve it."""
    gaits = distance.rule.gaits
    if not all(is_free(gait) for gait in gaits) or not any(gait.slides for gait in gaits):
        return None
    count = option_count(distance.rule, distance.board)
    try:
        inner = moves_in_a_set(count, moves)
    except TooLarge:
        return None
    per_axis: float = 1e-5 * (count ** (moves - inner) + count ** min(inner, 2)) + 1e-6 * count**2
    return 0.01 + min(len(distance.board), count**2) * per_axis + 1e-6 * len(distance.board)


def separate(bench: Bench, distance: Quantity, moves: int) -> None:
    if not AllPlans(distance.rule, distance.board, moves).may_join(*distance.cells):
        bench.admit(Step("no_plan", distance, Interval(moves + 1), {"moves": moves}))


def _cost(goal: Goal, bench: Bench) -> float | None:
    if goal.quantity.name != "distance" or not goal.quantity.has_rule or goal.threshold is None:
        return None
    return plans_seconds(goal.quantity, goal.threshold)


def _run(goal: Goal, bench: Bench) -> None:
    separate(bench, goal.quantity, goal.threshold or 0)


TACTICS = (Tactic("all plans", "sweep", _cost, _run),)
