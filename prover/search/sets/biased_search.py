"""A long search for independent placements, for a worker process.

A plain search tends to give up the same few cells each time, such as a corner. Each round here favours one orbit.
"""

import random
from collections.abc import Iterator
from typing import Any

from chess_encodings.model.graph import Graph
from prover.search import tuning


def _largest_met(attacks: Any, weight: Any, rng: random.Random) -> list[int]:
    """The largest placement that a tabu search meets. It adds the piece that gains most, and lifts those attacked."""
    import numpy as np

    count, turns = len(weight), tuning.BiasedSearch.turns_per_cell * len(weight)
    gain, barred_until = weight.copy(), np.zeros(count, dtype=np.int32)
    noise = np.random.default_rng(rng.getrandbits(32)).random(2 * count, dtype=np.float32)  # breaks ties
    placed, best = set[int](), list[int]()
    for turn in range(1, turns):
        piece = rng.randrange(count)
        if turn % tuning.BiasedSearch.noise_period:
            piece = int(np.where(barred_until < turn, gain + noise[piece : piece + count], -np.inf).argmax())
        if piece in placed:
            continue
        for other in [other for other in placed if attacks[piece, other]]:
            placed.remove(other)
            gain += weight[other] * attacks[other]
            tenure = tuning.BiasedSearch.least_tenure + rng.randrange(tuning.BiasedSearch.tenure_spread)
            barred_until[other] = turn + tenure
        placed.add(piece)
        gain -= weight[piece] * attacks[piece]
        barred_until[piece] = turns
        if len(placed) > len(best):
            best = sorted(placed)
    return best


def independent(graph: Graph, orbits: list[int], enough: float) -> Iterator[list[int]]:
    """The best placement of each round, until one has enough pieces. Orbits that hold few are favoured first."""
    import numpy as np

    rng = random.Random(0)
    attacks, orbit = np.zeros((len(graph), len(graph)), dtype=bool), np.array(orbits)
    for cell, near in enumerate(graph.adjacent):
        attacks[cell, list(near)] = True
    weight = np.ones(len(graph), dtype=np.float32)
    for number in range(tuning.BiasedSearch.rounds):
        yield (placed := _largest_met(attacks, weight, rng))
        if len(placed) >= enough:
            return
        firsts, counts = np.unique(orbit[placed], return_counts=True)
        favoured = firsts[np.argsort(counts, kind="stable")[rng.choice([0, number % len(firsts)])]]
        weight = np.where(orbit == favoured, tuning.BiasedSearch.favour, 1).astype(np.float32)
