"""Goals that need no search of their own: counts, definitions, and what one distance says of another."""

from chess_encodings.model.board import EVERY, REGION, size
from chess_encodings.model.symmetry import symmetry
from prover.kernel.arithmetic import exactly
from prover.kernel.quantities import COUNTED, MAX_POWER, MEAN_POWER, METRICAL, MIN_POWER
from prover.kernel.rules import counts
from prover.kernel.rules.distance import basic
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import settle_detour
from prover.search.tactic import DELEGATES, Goal, ProofContext, Tactic, on_boards


def _count_cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind not in COUNTED:
        return None
    extreme = quantity.kind in (MIN_POWER, MAX_POWER)
    cells = min(symmetry(quantity.piece, quantity.board).orbit_count(), 10**12) if extreme else 1
    if quantity.kind is MEAN_POWER and quantity.board.kind == REGION:
        cells = size(quantity.board)
    runs = min(max(quantity.board), 4 * len(quantity.board))
    return tuning.Definitions.seconds_per_count * cells * len(quantity.board) * runs


def _count(goal: Goal, context: ProofContext) -> None:
    context.admit(Step("count", goal.quantity, exactly(counts.count_of(goal.quantity))))


def _composition_cost(goal: Goal, context: ProofContext) -> float | None:
    return DELEGATES if goal.quantity.kind in METRICAL and basic.parts_of(goal.quantity) else None


def _compose(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    if not settle_detour(context, quantity):
        return
    for part in basic.parts_of(quantity):
        context.settle(Goal(part, None))
        context.admit(Step("composed", quantity, basic.composed_bounds(context.ledger, quantity)))
        if goal.is_met(context.bounds(quantity)):
            return


TACTICS = on_boards(
    EVERY,
    Tactic("count", "count", _count_cost, _count),
    Tactic("composition", "argument", _composition_cost, _compose),
)
