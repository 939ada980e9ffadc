"""One search from the middle of the board, which often bounds the radius as well as a search from every orbit."""

from chess_encodings.symmetry import symmetry
from prover.tactics.base import Bench, Goal, Tactic
from prover.tactics.tools.bounds import compare_with
from prover.tactics.tools.surveys import survey_cost

FEW_ORBITS = 50


def _cost(goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if quantity.name != "radius" or not quantity.has_rule or not quantity.rule.slides:
        return None
    seconds = survey_cost("sweep", quantity)
    # Less than the search takes: it is far likelier to succeed than a guess at a far cell is.
    return seconds / 4 if symmetry(quantity.piece, quantity.board).orbit_count() > FEW_ORBITS else None


def _run(goal: Goal, bench: Bench) -> None:
    quantity = goal.quantity
    middle = quantity.sibling("eccentricity", tuple((side - 1) // 2 for side in quantity.board))
    bench.settle(Goal(middle, goal.threshold), ["sweep"])
    compare_with(bench, quantity, middle)


TACTICS = (Tactic("middle", "sweep", _cost, _run),)
