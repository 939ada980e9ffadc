"""The centre bound: the eccentricity of the board's central cell is at least the radius, and often equals it."""

from chess_encodings.model.symmetry import symmetry
from prover.kernel.quantities import ECCENTRICITY, RADIUS
from prover.search import tuning
from prover.search.bounds import compare_with
from prover.search.distance.single_source import single_source_cost
from prover.search.tactic import Goal, ProofContext, Tactic


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind is not RADIUS or not quantity.has_rule or not quantity.rule.slides:
        return None
    seconds = single_source_cost("sweep", quantity)
    return seconds if symmetry(quantity.piece, quantity.board).orbit_count() > tuning.Landmarks.few_orbits else None


def _run(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    centre = quantity.sibling(ECCENTRICITY, tuple((side - 1) // 2 for side in quantity.board))
    context.settle(Goal(centre, goal.threshold), ["sweep"])
    compare_with(context, quantity, centre)


TACTICS = (Tactic("centre bound", "sweep", _cost, _run),)
