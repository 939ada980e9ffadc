"""Goals that need no search of their own: counts, definitions, and what one distance says of another."""

from chess_encodings.pieces import Detour, meaning
from chess_encodings.symmetry import symmetry
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.codec import encode_subject
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.kernel.steps import counts, journeys
from prover.tactics.base import Bench, Goal, Tactic


def compare_with(bench: Bench, quantity: Quantity, other: Quantity) -> None:
    """Carry over what is known of another distance, eccentricity, radius or diameter of the same piece and board."""
    data = {"other": encode_subject(other)}
    bounds = journeys.order(bench.ledger, Step("order", quantity, Interval(), data))
    if not bench.bounds(quantity).implies(bounds):
        bench.admit(Step("order", quantity, bounds, data))


def settle_detour(bench: Bench, quantity: Quantity) -> bool:
    """Find the planar diameters that the piece's distance may depend on."""
    what, side = meaning(quantity.piece), quantity.board[0]
    parts = what.returning(side) if isinstance(what, Detour) else ()
    return all(bench.settle(Goal(Quantity("diameter", part, (side, side)), None)) for part in parts)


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
