"""The tactics of the modules that `tuning.order` lists, and their priorities.

A module has its tactics in `TACTICS`, and those for quantifiers and limits in `CLAIM_TACTICS`.
"""

from collections.abc import Mapping
from functools import cache
from importlib import import_module
from typing import Any

from prover.search.tactic import ClaimTactic, Goal, ProofContext, Tactic
from prover.search.tuning.order import TACTIC_MODULES, Preference


def _listed(module: str, listing: str) -> Any:
    return getattr(import_module(f"prover.search.{module}"), listing, ())


@cache
def tactics(modules: tuple[str, ...] = tuple(TACTIC_MODULES)) -> Mapping[Tactic, tuple[Preference, ...]]:
    """In the table's order, each with the preferences that name it."""
    return {
        tactic: tuple(
            p for p in preferences if p.tactic == tactic.name and (not p.engines or tactic.engine in p.engines)
        )
        for module, preferences in TACTIC_MODULES.items()
        if module in modules
        for tactic in _listed(module, "TACTICS")
    }


@cache
def claim_tactics() -> tuple[ClaimTactic, ...]:
    """By rank."""
    found = (tactic for module in TACTIC_MODULES for tactic in _listed(module, "CLAIM_TACTICS"))
    return tuple(sorted(found, key=lambda tactic: tactic.rank))


def priority(
    tactic: Tactic, preferences: tuple[Preference, ...], goal: Goal[Any], context: ProofContext
) -> float | None:
    """The estimated seconds, weighed by the preferences. It is None, or raises TooLarge, where the cost does."""
    if not tactic.takes(goal.quantity) or (seconds := tactic.cost(goal, context)) is None:
        return None
    factor = 1.0
    for preference in preferences:
        if preference.when is None or preference.when(goal, context):
            factor, seconds = factor * preference.factor, seconds + preference.delay
    return factor * max(0, seconds)
