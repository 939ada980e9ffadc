"""The inference rules. Each is the function of its name, whose docstring states the rule and why it is sound.

A rule's module is loaded only when a step names the rule, so a reader audits the core and those modules.
"""

from collections.abc import Iterator, Mapping
from importlib import import_module

from prover.kernel.ledger import Checker

_MODULES = {
    "logic": "case",
    "distance.sweeps": "search landmarks census components enclosure axioms",
    "distance.basic": "path layers order inclusion composed violation",
    "distance.lower_bounds": "no_path projection displacement volume",
    "distance.covers": "cover spanning_cover cover_every_dimension no_plan",
    "distance.potentials": "weights congruence stranded",
    "distance.blocks": "axiswise blocks pigeonhole margins",
    "distance.endless": "window rolling pocket",
    "distance.tori": "lifting shifting",
    "distance.chase": "interception game",
    "arithmetic": "arithmetic_proof",
    "lemmas": "lemma_proof",
    "theorems.recurrence": "recurrence",
    "counts": "count",
    "counts.closed_forms": "counting_formula",
    "counts.sets": "frontier_count branching_count cluster_count listed_count burnside",
    "counts.paths": "walk_count shape_count cycle_count",
    "tours": "tour separator no_tour",
    "sets": "solution no_solution all_subsets",
    "sets.duals": "duals",
    "placements": "placement no_placement branching",
}
HOMES = {rule: f"{__name__}.{module}" for module, rules in _MODULES.items() for rule in rules.split()}


class _Rules(Mapping[str, Checker]):
    def __getitem__(self, rule: str) -> Checker:
        checker: Checker = getattr(import_module(HOMES[rule]), rule)
        return checker

    def __contains__(self, rule: object) -> bool:
        return rule in HOMES

    def __iter__(self) -> Iterator[str]:
        return iter(HOMES)

    def __len__(self) -> int:
        return len(HOMES)


CHECKERS: Mapping[str, Checker] = _Rules()
