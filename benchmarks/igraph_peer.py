"""Radius and diameter by igraph: `python igraph_peer.py queen|knight N K`.

The edges are built with numpy, and the search starts from one cell of each orbit.
"""

import itertools
import sys

import igraph
import numpy as np


def displacements(piece: str, n: int, k: int) -> list[tuple[int, ...]]:
    """One of each pair of opposite moves."""
    if piece == "queen":
        moves = [tuple(c * s for s in signs) for c in range(1, n) for signs in itertools.product((-1, 0, 1), repeat=k)]
    else:
        moves = [v for v in itertools.product(range(-2, 3), repeat=k) if sorted(map(abs, v)) == [0] * (k - 2) + [1, 2]]
    return [move for move in moves if move > (0,) * k]


def main(piece: str, n: int, k: int) -> None:
    numbers = np.arange(n**k).reshape((n,) * k)
    blocks = []
    for move in displacements(piece, n, k):
        starts = numbers[tuple(slice(max(0, -step), n - max(0, step)) for step in move)]
        ends = numbers[tuple(slice(max(0, step), n - max(0, -step)) for step in move)]
        blocks.append(np.stack([starts.ravel(), ends.ravel()], axis=1))
    graph = igraph.Graph(n=n**k)
    graph.add_edges(np.concatenate(blocks))
    sources = [int(numbers[cell]) for cell in itertools.combinations_with_replacement(range((n + 1) // 2), k)]
    eccentricities = graph.eccentricity(sources)
    print(f"({int(min(eccentricities))}, {int(max(eccentricities))})")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
