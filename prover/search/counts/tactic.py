"""Counts and sums over pairs on boards too large for the kernel, from their closed forms."""

from prover.kernel.quantities import COMPONENTS, COUNTED, SUMS_OVER_PAIRS
from prover.search.bounds import improve
from prover.search.tactic import Goal, ProofContext, Tactic

# A closed form takes milliseconds. It is priced so that certified evidence wins if it takes less than this.
PATIENCE_SECONDS = 10.0
_SUBJECTS = {*COUNTED, *SUMS_OVER_PAIRS, COMPONENTS}


def _cost(goal: Goal, context: ProofContext) -> float | None:
    return PATIENCE_SECONDS if goal.quantity.kind in _SUBJECTS and goal.quantity.has_rule else None


def _run(goal: Goal, context: ProofContext) -> None:
    from prover.search.counts.steps import bounds_of

    bounds = bounds_of(goal.quantity)
    improve(context, "closed_form", goal.quantity, bounds, {})


TACTICS = (Tactic("closed form", "algebra", _cost, _run),)
