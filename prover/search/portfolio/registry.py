"""All the tactics. Each module lists its own in `TACTICS`, or for quantifiers and limits in `CLAIM_TACTICS`."""

from functools import cache
from importlib import import_module
from typing import Any

# Of two tactics that are expected to take equally long, the one listed first goes first.
_MODULES = (
    "distance.definitions", "arithmetic.tactic", "distance.blocks", "distance.chase", "distance.potentials",
    "distance.covers", "distance.template_enumeration", "counts.tactic", "distance.path_construction",
    "distance.landmarks", "distance.layers", "distance.flows", "distance.flows_in_binary", "distance.margins",
    "distance.centre_bound", "distance.path_formulas", "sets.tactic", "distance.eccentricity_bounds",
    "distance.sweeps", "distance.projection", "lemmas.tactic", "tours.tactic", "distance.wide_blocks",
)  # fmt: skip


@cache
def discover(listing: str) -> tuple[Any, ...]:
    modules = [import_module(f"prover.search.{name}") for name in _MODULES]
    return tuple(tactic for module in modules for tactic in getattr(module, listing, ()))
