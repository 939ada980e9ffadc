"""Quick searches for placements. Each yields better and better ones, and stops after so much work without one."""

import heapq
import random
from collections.abc import Iterator

from chess_encodings.clock import tick
from chess_encodings.model.graph import Graph
from prover.search import tuning


def greedy_dominating(graph: Graph) -> list[int]:
    """Take the cell that dominates the most, again and again."""
    waiting, placed = set(range(len(graph))), []
    queue = [(-len(targets) - 1, cell) for cell, targets in enumerate(graph.successors)]
    heapq.heapify(queue)
    while waiting:
        tick()
        promise, cell = heapq.heappop(queue)
        gained = waiting.intersection([cell, *graph.successors[cell]])
        if len(gained) == -promise:
            placed.append(cell)
            waiting -= gained
        else:
            heapq.heappush(queue, (-len(gained), cell))
    return placed


def greedy_independent(graph: Graph) -> list[int]:
    """Take the cells in order, as far as they are allowed."""
    barred, placed = set[int](), []
    for cell, near in enumerate(graph.adjacent):
        if cell not in barred:
            placed.append(cell)
            barred.update(near)
    return placed


def dominating(graph: Graph, start: list[int], work: int) -> Iterator[list[int]]:
    """Move one piece at a time. A cell gains weight while it stays undominated, which drives the search on."""
    rng, count = random.Random(work), len(graph)
    covers = [[cell, *targets] for cell, targets in enumerate(graph.successors)]
    covered_by = [[cell, *sources] for cell, sources in enumerate(graph.predecessors)]
    weight, times, moved = [1] * count, [0] * count, [0] * count
    holders = [0] * count  # the sum of the pieces that dominate a cell: the piece itself, if there is only one
    gain, loss = [len(cells) for cells in covers], dict[int, int]()  # of adding a piece, and of lifting one
    waiting = set(range(count))

    def add(piece: int) -> None:
        loss[piece] = gain[piece]
        for cell in covers[piece]:
            if times[cell] == 1:
                loss[holders[cell]] -= weight[cell]
            elif not times[cell]:
                waiting.remove(cell)
                for other in covered_by[cell]:
                    gain[other] -= weight[cell]
            times[cell] += 1
            holders[cell] += piece

    def lift(piece: int) -> None:
        del loss[piece]
        for cell in covers[piece]:
            times[cell] -= 1
            holders[cell] -= piece
            if times[cell] == 1:
                loss[holders[cell]] += weight[cell]
            elif not times[cell]:
                waiting.add(cell)
                for other in covered_by[cell]:
                    gain[other] += weight[cell]

    for piece in start:
        tick()
        add(piece)
    turn, left, added = 0, work, -1
    while left > 0 and loss:
        tick()
        turn += 1
        if not waiting:
            yield list(loss)
            lift(min(loss, key=loss.__getitem__))
            left = work
            continue
        lifted = min(loss, key=lambda piece: (piece == added, loss[piece], moved[piece]))
        lift(lifted)
        options = covered_by[rng.choice(list(waiting))]
        left -= 100 + 3 * len(loss) + len(waiting) * len(options)
        added = max(options, key=lambda piece: (piece != lifted, gain[piece], -moved[piece]))
        add(added)
        moved[lifted] = moved[added] = turn
        for cell in waiting:
            weight[cell] += 1
            for other in covered_by[cell]:
                gain[other] += 1


def independent(graph: Graph, start: list[int], work: int) -> Iterator[list[int]]:
    """Tabu search: add a piece if possible, or else swap one, and now and then force one in."""
    rng, count = random.Random(work), len(graph)
    placed, attackers, barred_until = set[int](), [0] * count, [0] * count
    attacked = [set(range(count)), set[int]()]  # the empty cells with no attacker, and with one

    def toggle(piece: int, change: int) -> None:
        placed.symmetric_difference_update([piece])
        attacked[0].symmetric_difference_update([piece])
        for cell in graph.adjacent[piece]:
            before = attackers[cell]
            attackers[cell] = after = before + change
            if before < 2:
                attacked[before].remove(cell)
            if after < 2:
                attacked[after].add(cell)

    for piece in start:
        tick()
        toggle(piece, 1)
    best, turn, left = len(start), 0, work
    while left > 0 and len(placed) < count:
        tick()
        turn += 1
        options = list(attacked[0]) or [cell for cell in attacked[1] if barred_until[cell] < turn]
        is_guided = options and (attacked[0] or rng.random() > tuning.LocalSearch.noise)
        piece = rng.choice(options) if is_guided else rng.randrange(count)
        left -= 50 + len(attacked[1]) + 5 * len(graph.adjacent[piece])
        if piece not in placed:
            for other in placed.intersection(graph.adjacent[piece]):
                toggle(other, -1)
                tenure = tuning.LocalSearch.least_tenure + rng.randrange(tuning.LocalSearch.tenure_spread)
                barred_until[other] = turn + tenure
            toggle(piece, 1)
        if len(placed) > best and not attacked[0]:
            best, left = len(placed), work
            yield list(placed)


def greedy_packing(graph: Graph) -> list[int]:
    """Cells of which no piece dominates two."""
    used, apart = set[int](), []
    for cell, sources in enumerate(graph.predecessors):
        if cell not in used and used.isdisjoint(sources):
            apart.append(cell)
            used.update(sources, [cell])
    return apart
