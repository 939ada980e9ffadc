"""Theorems for every n about placements, tours, counts and distances. docs/theorems.md has their proofs.

A `lemma_proof` cites a theorem by its function's name, so that is frozen. The function takes a term, its scope, and the
parts of a witness as JSON values. Wherever the condition of its Bound holds, the term is well formed and within it.
"""

from collections.abc import Iterable
from itertools import islice

from chess_encodings.errors import TooLarge
from prover.kernel.claim import walk
from prover.kernel.rules.terms import Term, tree

MAX_SYMBOLS = 3_000_000  # in all that a theorem says of a term

_MODULES = {
    "constructions": "listing unfolding construction clique",
    "distances": "one_move up_to_two runs normal_words potential descent reversal triangle",
    "instances": "known",
    "joining": "splicing overlapping rolled_up",
    "lines": "labels grids missed_line smaller_box odd_board",
    "pairs": "near_pairs ball",
    "periodic": "tiling stretching packing",
}
THEOREMS = {name: f"{__name__}.{module}" for module, names in _MODULES.items() for name in names.split()}


def check_symbols(terms: Iterable[Term], copies: int = 1) -> None:
    """Call this before the terms are written out so many times. A part that is shared counts each time."""
    if any(islice((part for term in terms for part in walk(tree(term))), MAX_SYMBOLS // max(1, copies), None)):
        raise TooLarge("the theorem's statement is too long")
