"""The inference rules. Each checker's docstring states its rule and why it is sound."""

from prover.kernel.ledger import Checker
from prover.kernel.steps import (
    blocks,
    chase,
    counts,
    covers,
    journeys,
    logic,
    paths,
    placements,
    searches,
    tours,
    weights,
)

CHECKERS: dict[str, Checker] = {
    name: checker
    for family in (logic, searches, counts, journeys, chase, paths, covers, weights, blocks, tours, placements)
    for name, checker in family.CHECKERS.items()
}
