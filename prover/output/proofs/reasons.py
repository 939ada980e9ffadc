"""The reason of each kind of step. The checkers' docstrings have the full arguments."""

from collections.abc import Callable

from prover.output.proofs import arithmetic, bounds, counts, lemmas, logic, searches, sets
from prover.output.proofs.reason import Checked, Reason

_BY_MODULE = {
    logic: "case recurrence",
    searches: "search landmarks census components enclosure axioms violation path tour separator no_tour "
    "interception game",
    bounds: "layers order inclusion composed no_path no_plan projection displacement volume weights congruence "
    "stranded axiswise pigeonhole margins cover spanning_cover cover_every_dimension window rolling lifting shifting",
    sets: "solution no_solution duals all_subsets frontier_count branching_count cluster_count listed_count burnside "
    "count walk_count shape_count cycle_count placement no_placement branching",
    arithmetic: "arithmetic_proof",
    lemmas: "lemma_proof",
    counts: "counting_formula",
}
REASONS: dict[str, Callable[[Checked], Reason]] = {
    **{rule: getattr(module, rule) for module, rules in _BY_MODULE.items() for rule in rules.split()},
    "blocks": bounds.in_blocks,
    "pocket": searches.enclosure,
}
