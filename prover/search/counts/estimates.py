"""How long each method of counting would take, in seconds. Sizes are estimated before anything is allocated."""

import math
import random
from bisect import bisect_left
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.counting import layers
from chess_encodings.counting.branching import Masks
from chess_encodings.counting.layers import Advance, Tally
from chess_encodings.counting.shapes import Space
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Cell, size
from prover.kernel.quantity import Quantity
from prover.search import tuning
from prover.search.tactic import Target

NEVER = 1e30


def of_layers(advance: Advance, start: Any, steps: Sequence[Any], widths: Sequence[int], tally: Tally) -> float:
    """Make the first layers, and suppose that the logarithm of the states stays in proportion to the width."""
    states, sizes, work = {start[0]: {start[1]: 1}}, list[float](), 0.0
    for layer in steps:
        states = advance(states, layer)
        sizes.append(sum(map(len, states.values())))
        if (work := work + sizes[-1] + tuning.Counts.states_per_part * len(states)) > tuning.Counts.probed_states:
            break
    weight = work / max(1.0, sum(sizes))
    if rest := widths[len(sizes) :]:
        rate = math.log(max(1.0, *sizes)) / max(1, *widths[: len(sizes)])
        most = tally.most if tally.width else math.inf
        by_width = {w: min(math.exp(min(rate * w, 70)), (w + 1.0) ** min(most, 20)) for w in set(rest)}
        sizes += map(by_width.__getitem__, rest)
    bits = tally.width * (tally.most + 1) / 2 + len(steps) / 8
    if (peak := max(sizes, default=0)) * (layers.BYTES_PER_STATE + bits / 7) > tuning.Counts.doubt * layers.MAX_BYTES:
        raise TooLarge(f"a frontier would have about 10^{math.log10(peak):.0f} states, which is past the memory limit")
    seconds = weight * tuning.Counts.seconds_per_state + bits * tuning.Counts.seconds_per_bit
    return sum(sizes) * seconds + len(steps) * tuning.Counts.seconds_per_layer


def tree_size(root: Any, children: Callable[[Any, random.Random], tuple[int, Any]]) -> float:
    """Knuth's estimate, from random descents. `children` gives how many a node has, and one of them."""
    rng, total = random.Random(0), 0.0
    for _ in range(tuning.Counts.descents):
        node, level = root, 1.0
        while level and total < NEVER:
            tick()
            total += level
            count, node = children(node, rng)
            level *= count
    return total / tuning.Counts.descents


def of_branching(masks: Masks) -> float:
    spare, has_conflicts = masks.most - masks.least, any(mask != -1 for mask in masks.compatible[1:])
    widest = masks.widest

    def children(node: tuple[int, int, int], rng: random.Random) -> tuple[int, Any]:
        free, waiting, left = node
        if waiting:
            options = free & masks.clauses[(waiting & -waiting).bit_length()] * (waiting.bit_count() <= left * widest)
        else:
            usable = bisect_left(masks.room, True, 1, key=lambda room: room < left - spare) - 1
            options = free & ((1 << usable) - 1) * has_conflicts
        if left <= 1 or not options:
            return 0, None
        at = rng.choice([at for at, bit in enumerate(reversed(f"{options:b}"), 1) if bit == "1"])
        free &= ~(options & (1 << at) - 1) & masks.compatible[at]
        return options.bit_count(), (free, waiting & masks.unmet[at], left - 1)

    nodes = tree_size((masks.free, (1 << len(masks.clauses) - 1) - 1, masks.most), children)
    return nodes * (tuning.Counts.seconds_per_pick + len(masks.room) * tuning.Counts.seconds_per_bit)


def of_paths(space: Space, moves: int) -> float:
    def children(path: tuple[Cell, ...], rng: random.Random) -> tuple[int, Any]:
        options = list(space.near(path[-1]).difference(path)) if path else space.starts
        if not options or len(path) > moves or (path and space.widths(path) is None):
            return 0, None
        return len(options), (*path, rng.choice(options))

    return tree_size((), children) * tuning.Counts.seconds_per_shape * (1 + moves / 8)


def of_clusters(space: Space, pieces: int) -> float:
    """A connected set gains about as many neighbours with each cell as one cell has."""
    degree = max(2, len(space.near(space.starts[len(space.starts) // 2], True)))
    shapes = len(space.starts) * min(NEVER, (1.1 * degree) ** max(0, pieces - 1) / 2)
    return float(shapes * tuning.Counts.seconds_per_shape)


def unless_quicker(by_shapes: Callable[[Quantity], float | None], target: Target) -> float | None:
    """The time to list the board, if shapes give the count sooner. Then it is not listed for an estimate."""
    with suppress(TooLarge):
        if isinstance(target, Quantity) and (seconds := by_shapes(target)) is not None:
            listing = min(size(target.board), 10**9) * tuning.Counts.seconds_per_cell
            return listing if seconds < listing else None
    return None
