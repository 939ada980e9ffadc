"""Counts and sums over pairs on boards too large for the kernel, from their closed forms."""

from prover.kernel.steps.counts import COUNTED
from prover.tactics.base import Bench, Goal, Tactic
from prover.tactics.searches import OVER_ALL_PAIRS
from prover.tactics.tools.bounds import improve

# A closed form takes milliseconds. It is priced so that certified evidence wins if it takes less than this.
PATIENCE_SECONDS = 10.0
_SUBJECTS = {*COUNTED, *OVER_ALL_PAIRS, "components"} - {"metric"}


def _cost(goal: Goal, bench: Bench) -> float | None:
    return PATIENCE_SECONDS if goal.quantity.name in _SUBJECTS and goal.quantity.has_rule else None


def _run(goal: Goal, bench: Bench) -> None:
    from prover.algebra.forms.steps import bounds_of

    bounds = bounds_of(goal.quantity)
    improve(bench, "closed_form", goal.quantity, bounds, {})


TACTICS = (Tactic("closed form", "algebra", _cost, _run),)
