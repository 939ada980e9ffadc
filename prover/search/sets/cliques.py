"""Sets of cells that all attack one another. An independent placement has at most one piece in each."""

import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import lru_cache

from chess_encodings.clock import tick
from chess_encodings.model.board import Sides, cells
from chess_encodings.model.graph import Graph
from prover.search import tuning


@lru_cache(maxsize=2)
def _neighbour_sets(graph: Graph) -> Callable[[int], frozenset[int]]:
    return lru_cache(maxsize=4096)(lambda cell: frozenset(graph.adjacent[cell]))


def grown(graph: Graph, seed: int, preferred: Iterable[int]) -> tuple[int, ...]:
    """A maximal clique around the seed, which takes the preferred cells first."""
    tick()
    near = _neighbour_sets(graph)
    clique, common = [seed], near(seed)
    for cell in itertools.chain(preferred, graph.adjacent[seed]):
        if cell in common:
            clique.append(cell)
            if not (common := common & near(cell)):
                break
    return tuple(sorted(clique))


def partition(graph: Graph) -> list[list[int]]:
    """Disjoint cliques that cover the board."""
    waiting, found = set(range(len(graph))), []
    for seed in range(len(graph)):
        if seed in waiting:
            clique = grown(graph, seed, (cell for cell in graph.adjacent[seed] if cell in waiting))
            found.append([cell for cell in clique if cell in waiting])
            waiting.difference_update(clique)
    return found


def lines(graph: Graph, board: Sides) -> list[list[int]]:
    """The straight lines of three or more cells that are all one move apart, each from its first cell."""
    everywhere, near, found = list(cells(board)), _neighbour_sets(graph), []
    for start, targets in enumerate(graph.successors):
        tick()
        rays: dict[tuple[float, ...], list[int]] = {}
        for target in targets:
            steps = [b - a for a, b in zip(everywhere[start], everywhere[target], strict=True)]
            first = next(filter(None, steps))
            rays.setdefault(tuple(step / first for step in steps), [start]).append(target)
        for ray in rays.values():
            if len(ray) > 2 and ray[1] > start and all(set(ray) - near(cell) == {cell} for cell in ray):
                found.append(ray)
    return found


def fill(clique: Iterable[int], shares: Mapping[int, float]) -> float:
    return sum(shares.get(cell, 0) for cell in clique)


def overfull(graph: Graph, shares: Mapping[int, float], seeds: Iterable[int]) -> Iterator[tuple[int, ...]]:
    """Violated clique constraints: cliques in which a fractional placement has more than one piece."""
    for seed in seeds:
        near = sorted(shares.keys() & graph.adjacent[seed], key=lambda cell: (-shares[cell], cell))
        for second in near[: tuning.Branching.cut_tries]:
            clique = grown(graph, seed, [second, *near])
            if fill(clique, shares) > tuning.Branching.violated:
                yield clique
                break


def covering_moves(graph: Graph) -> Iterator[tuple[int, ...]]:
    """Cliques such that each move lies in one."""
    waiting = [set(near) for near in graph.adjacent]
    for seed, others in enumerate(waiting):
        while others:
            clique = grown(graph, seed, sorted(others))
            yield clique
            for cell in clique:
                waiting[cell].difference_update(clique)
