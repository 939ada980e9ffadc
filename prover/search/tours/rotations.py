"""A quick search for a tour: Warnsdorff's rule, and Pósa's rotations wherever that gets stuck.

Warnsdorff's rule goes to the cell with the fewest unvisited neighbours. If the path a b c d e is stuck and e is next to
b, the pivot, a rotation gives a b e d c: the same cells, with a new end to go on from.
"""

import random
from collections.abc import Sequence

from chess_encodings.clock import tick
from prover.search import tuning

Neighbours = Sequence[Sequence[int]]


def _distances(neighbours: Neighbours, sources: Sequence[int]) -> list[int]:
    found = [len(neighbours)] * len(neighbours)
    level, seen, depth = set(sources), set(sources), 0
    while level:
        tick()
        for cell in level:
            found[cell] = depth
        level, depth = set[int]().union(*(neighbours[cell] for cell in level)) - seen, depth + 1
        seen |= level
    return found


def find_tour(neighbours: Neighbours, off_centre: Sequence[int], closed: bool, seed: int) -> list[int] | None:
    """Every move has to be reversible. Of the cells with fewest exits, the one most `off_centre` is visited first."""
    rng, count = random.Random(seed), len(neighbours)
    exits, visited = [len(near) for near in neighbours], [False] * count
    path: list[int] = []
    rotations = tuning.Tours.rotations + tuning.Tours.rotations_per_cell * count
    options = [rng.randrange(count) if seed else min(range(count), key=exits.__getitem__)]
    while True:
        while options:
            tick()
            path.append(min(options, key=lambda cell: (exits[cell], -off_centre[cell])))
            visited[path[-1]] = True
            for cell in neighbours[path[-1]]:
                exits[cell] -= 1
            options = [cell for cell in neighbours[path[-1]] if not visited[cell]]
        if len(path) == count and (not closed or (count > 2 and path[0] in neighbours[path[-1]])):
            return path
        away: list[int] = []
        while not away or away[path[-1]] != 1:
            tick()
            if (rotations := rotations - 1) < 0:
                return None
            pivots = [cell for cell in neighbours[path[-1]] if cell != path[-2]]
            if not away or not pivots or rotations % (tuning.Tours.turn_period + count // 4) == 0:
                if away:
                    path.reverse()
                away = _distances(neighbours, [cell for cell in range(count) if not visited[cell]] or path[:1])
                continue
            # The end moves to a pivot, and the stretch after the pivot is walked backwards.
            compared = 1 if rng.random() < tuning.Tours.stray else min(len(pivots), tuning.Tours.pivots)
            tried = rng.sample(pivots, compared)
            cut = min((path.index(pivot) + 1 for pivot in tried), key=lambda place: away[path[place]])
            path[cut:] = path[: cut - 1 : -1]
        options = [cell for cell in neighbours[path[-1]] if not visited[cell]]
