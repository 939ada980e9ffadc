"""Counts and sums over pairs on boards of any size, from their closed forms."""

from prover.kernel.quantities import COMPONENTS, COUNTED, SUMS_OVER_PAIRS
from prover.search import tuning
from prover.search.tactic import Goal, ProofContext, Tactic

_SUBJECTS = {*COUNTED, *SUMS_OVER_PAIRS, COMPONENTS}


def _cost(goal: Goal, context: ProofContext) -> float | None:
    return tuning.ClosedForms.seconds if goal.quantity.kind in _SUBJECTS and goal.quantity.has_rule else None


def _run(goal: Goal, context: ProofContext) -> None:
    from prover.search.counts.steps import step_for

    if step := step_for(goal.quantity):
        context.admit(step)


TACTICS = (Tactic("closed form", "algebra", _cost, _run),)
