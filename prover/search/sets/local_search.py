"""Quick searches for coverings and packings. Each yields better and better ones, until so much work brings none."""

import heapq
import random
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.model.graph import Graph
from prover.search import tuning


class Covering(NamedTuple):
    """Choose the fewest pieces such that each cell has one. Of a problem, these are its variables and its rows."""

    covered_by: Sequence[Sequence[int]]  # the pieces of each cell
    covers: Sequence[Sequence[int]]  # the cells of each piece

    @staticmethod
    def of(covered_by: Sequence[Sequence[int]], pieces: int) -> "Covering":
        covers: list[list[int]] = [[] for _ in range(pieces)]
        for cell, options in enumerate(covered_by):
            for piece in options:
                covers[piece].append(cell)
        return Covering(covered_by, covers)


def greedy_cover(covering: Covering) -> list[int]:
    """Take the piece that covers the most, again and again."""
    waiting, placed = set(range(len(covering.covered_by))), []
    queue = [(-len(cells), piece) for piece, cells in enumerate(covering.covers)]
    heapq.heapify(queue)
    while waiting:
        tick()
        promise, piece = heapq.heappop(queue)
        gained = waiting.intersection(covering.covers[piece])
        if len(gained) == -promise:
            placed.append(piece)
            waiting -= gained
        else:
            heapq.heappush(queue, (-len(gained), piece))
    return placed


def greedy_independent(graph: Graph) -> list[int]:
    """Take the cells in order, as far as they are allowed."""
    barred, placed = set[int](), []
    for cell, near in enumerate(graph.adjacent):
        if cell not in barred:
            placed.append(cell)
            barred.update(near)
    return placed


def cover(covering: Covering, start: list[int], work: int) -> Iterator[list[int]]:
    """Move one piece at a time. A cell gains weight while it stays uncovered, which drives the search on."""
    rng, (covered_by, covers), count = random.Random(work), covering, len(covering.covered_by)
    weight, times, moved = [1] * count, [0] * count, [0] * len(covers)
    holders = [0] * count  # the sum of the pieces that cover a cell: the piece itself, if there is only one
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


def compiled_cover(covering: Covering, start: list[int], work: int) -> Iterator[list[int]]:
    """The same search in the compiled core, for about the same time."""
    from chess_encodings.compiled import calls

    arrays = [
        calls.packed(part) for lists in covering for part in (accumulate(map(len, lists), initial=0), chain(*lists))
    ]
    size, work = len(start) + 1, work * tuning.LocalSearch.compiled_speed
    while len(start) < size:
        size, header = len(start), calls.packed([work, work + len(start)])
        yield (start := list(array("q", b"".join(calls.run("improve_cover", header, *arrays, calls.packed(start))))))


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


def greedy_packing(covering: Covering) -> list[int]:
    """Cells of which no piece covers two."""
    used, apart = set[int](), []
    for cell, options in enumerate(covering.covered_by):
        if used.isdisjoint(options):
            apart.append(cell)
            used.update(options)
    return apart
