"""Tours and placements by brute force, on the oracle's graphs."""

import itertools
import math
import random
from functools import cache

import oracle
from prover.kernel.evaluate import Evaluator
from prover.language import parse


def piece_of(text):
    """The product's name for one of the oracle's pieces."""
    return Evaluator().quantity(parse(f"orbits({text}, 2, 2)"), {}).piece


def tours(piece, board, closed):
    """Each directed tour once: a closed one starts at the first cell."""
    graph = oracle.graph(piece, board)

    def extend(path):
        if len(path) < len(graph):
            for cell in graph[path[-1]]:
                if cell not in path:
                    yield from extend((*path, cell))
        elif not closed or (len(path) >= 3 and path[0] in graph[path[-1]]):
            yield path

    for start in list(graph)[: 1 if closed else None]:
        yield from extend((start,))


@cache
def has_tour(piece, board, closed):
    """Held and Karp's table of where a path through each set of cells can end."""
    graph = oracle.graph(piece, board)
    paths = {(frozenset([start]), start) for start in list(graph)[: 1 if closed else None]}
    for _ in range(len(graph) - 1):
        paths = {(seen | {cell}, cell) for seen, end in paths for cell in graph[end] if cell not in seen}
    return any(not closed or (len(graph) >= 3 and min(graph) in graph[end]) for _, end in paths)


def placements(name, piece, board, count):
    graph = oracle.graph(piece, board)
    for placed in map(frozenset, itertools.combinations(graph, count)):
        attacked = {target for cell in placed for target in graph[cell]}
        if len(attacked | placed) == len(graph) if name == "domination" else attacked.isdisjoint(placed):
            yield placed


@cache
def best(name, piece, board):
    dominating = name == "domination"
    return next(
        n - (not dominating) for n in itertools.count(1) if any(placements(name, piece, board, n)) == dominating
    )


def samples(seed, count, most_cells):
    """Pieces with boards on which they can move."""
    rng = random.Random(seed)
    while count:
        piece = rng.choice(oracle.RULED + oracle.ONE_WAY)
        board = tuple(rng.randint(1, 5) for _ in range(rng.choice([2, 2, 3, 3, 4])))
        if math.prod(board) <= most_cells and any(oracle.graph(piece, board).values()):
            count -= 1
            yield piece, board
