"""Radius and diameter as a careful user would find them: `python peer.py Q|Q~|N N K`.

numpy builds the edges and scipy searches. Only one cell of each orbit is a source, and each search bounds the other
eccentricities by the triangle inequality (Takes and Kosters's method), so that most sources are never searched.
"""

import itertools
import sys

import numpy as np
from scipy.sparse import coo_array, csr_array
from scipy.sparse.csgraph import breadth_first_order


def displacements(piece: str, n: int, k: int) -> list[tuple[int, ...]]:
    if axes := {"Q": k, "Q~": 2}.get(piece):
        signs = [v for v in itertools.product((-1, 0, 1), repeat=k) if 0 < sum(map(abs, v)) <= axes]
        return [tuple(c * s for s in v) for c in range(1, n) for v in signs]
    return [v for v in itertools.product(range(-2, 3), repeat=k) if sorted(map(abs, v)) == [0] * (k - 2) + [1, 2]]


def move_graph(piece: str, n: int, k: int) -> csr_array:
    numbers = np.arange(n**k, dtype=np.int32).reshape((n,) * k)
    starts, ends = [], []
    for move in displacements(piece, n, k):
        starts.append(numbers[tuple(slice(max(0, -step), n - max(0, step)) for step in move)].ravel())
        ends.append(numbers[tuple(slice(max(0, step), n - max(0, -step)) for step in move)].ravel())
    rows, columns = np.concatenate(starts), np.concatenate(ends)
    edges = coo_array((np.ones(len(rows)), (rows, columns)), shape=(n**k, n**k))
    edges.has_canonical_format = True  # no edge is repeated, so there is nothing to sort or merge
    return edges.tocsr()


def distances(graph: csr_array, source: int) -> np.ndarray:
    """The search lists the cells level by level, and each level ends where the parents leave the one before."""
    order, parents = breadth_first_order(graph, source)
    place = np.empty_like(order)
    place[order] = np.arange(len(order))
    parent_places, ends = place[parents[order[1:]]], [1]
    while ends[-1] < len(order):
        ends.append(1 + int(np.searchsorted(parent_places, ends[-1])))
    return np.repeat(np.arange(len(ends)), np.diff([0, *ends]))[place]


def main(piece: str, n: int, k: int) -> None:
    graph, cells = move_graph(piece, n, k), np.indices((n,) * k).reshape(k, -1)
    folded = np.ravel_multi_index(np.sort(np.minimum(cells, n - 1 - cells), axis=0), (n,) * k)
    by_orbit = np.argsort(folded, kind="stable")
    sources, firsts = np.unique(folded[by_orbit], return_index=True)
    least, most = np.zeros(len(sources), dtype=int), np.full(len(sources), n**k)
    turn = 0
    while (open_diameter := most.max() > least.max()) | (open_radius := least.min() < most.min()):
        if open_diameter and (turn % 2 == 0 or not open_radius):
            chosen = most.argmax()
        else:
            chosen = np.flatnonzero((least == least.min()) & (least < most))[-1]  # the last is the most central
        found = distances(graph, int(sources[chosen]))[by_orbit]
        nearest, eccentricity = np.minimum.reduceat(found, firsts), found.max()
        least = np.maximum.reduce([least, np.maximum.reduceat(found, firsts), eccentricity - nearest])
        most, turn = np.minimum(most, eccentricity + nearest), turn + 1
    print(f"({least.min()}, {most.max()})")


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3]))
