"""Goals that need no search of their own: counts, definitions, and what one distance says of another."""

from chess_encodings.symmetry import symmetry
from prover.kernel.arithmetic import exactly
from prover.kernel.step import Step
from prover.kernel.steps import counts, journeys
from prover.tactics.base import Bench, Goal, Tactic
from prover.tactics.tools.bounds import settle_detour


def _count_cost(goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if quantity.name not in counts.COUNTED:
        return None
    extreme = quantity.name in ("min_power", "max_power")
    cells = min(symmetry(quantity.piece, quantity.board).orbit_count(), 10**12) if extreme else 1
    return 1e-5 * cells * len(quantity.board) * min(max(quantity.board), 4 * len(quantity.board))


def _count(goal: Goal, bench: Bench) -> None:
    bench.admit(Step("count", goal.quantity, exactly(counts.count_of(goal.quantity))))


def _composition_cost(goal: Goal, bench: Bench) -> float | None:
    return 2.0 if goal.quantity.name in journeys.METRICAL and journeys.parts_of(goal.quantity) else None


def _compose(goal: Goal, bench: Bench) -> None:
    quantity = goal.quantity
    if not settle_detour(bench, quantity):
        return
    for part in journeys.parts_of(quantity):
        bench.settle(Goal(part, None))
        bench.admit(Step("composed", quantity, journeys.composed_bounds(bench.ledger, quantity)))
        if goal.is_met(bench.bounds(quantity)):
            return


TACTICS = (
    Tactic("count", "count", _count_cost, _count),
    Tactic("composition", "argument", _composition_cost, _compose),
)
