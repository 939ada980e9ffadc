"""A sieve for far cells: displacements that no t lengths add up to, whatever letters the axes take.

Two queen's moves of lengths a and b change an axis by 0, a, b, a + b or a - b. Any three gaps that are not of that form
make a cell at distance 3 or more. Call this in a worker process.
"""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import islice, product

import numpy as np
from numpy.typing import NDArray

from prover.search import tuning

Table = NDArray[np.int16]  # a column for each choice of lengths, with the sums that it makes


def _ascending(longest: int, count: int) -> Table:
    """All ascending choices of so many lengths, as columns."""
    table = np.arange(1, longest + 1, dtype=np.int16)[None]
    for _ in range(count - 1):
        parts = [table[:, table[-1] <= last] for last in range(1, longest + 1)]
        table = np.hstack([np.vstack([part, np.full_like(part[:1], c)]) for c, part in enumerate(parts, 1)])
    return table


def unreached(letters: Sequence[int], rooms: Sequence[int], longest: int, moves: int, count: int) -> list[list[int]]:
    """Up to `count` displacements within the rooms. They are guesses, as only lengths up to a limit are tried.

    Each axis in turn takes a gap that few of the remaining choices of lengths can make, until none remains.
    """
    if moves * math.log(len(letters)) > math.log(tuning.FarCells.sieve_entries / 1000):
        return []
    words = [word for word in product(letters, repeat=moves) if word > (0,) * moves]
    limit = min(longest, tuning.FarCells.sieve_length, 2**15 // (moves * max(letters)) - 1)
    while limit > 0 and math.comb(limit + moves - 1, moves) * len(words) > tuning.FarCells.sieve_entries:
        limit -= 1
    if limit < 1:
        return []
    caps = [room if limit == longest else min(room, limit // 2) for room in rooms]
    axes = sorted((axis for axis, cap in enumerate(caps) if cap), key=caps.__getitem__)[-tuning.FarCells.sieve_axes :]
    rng, work = random.Random(0), 0

    def extend(sums: Table, gaps: list[int]) -> Iterator[list[int]]:
        nonlocal work
        if not sums.size:
            yield gaps
        elif len(gaps) < len(axes):
            cap = caps[axes[len(gaps)]]
            makers = np.bincount(sums.ravel(), minlength=cap + 1)
            fresh = [gap for gap in range(1, cap + 1) if gap not in gaps]
            if len(gaps) == len(axes) - 1:
                yield from islice(([*gaps, gap] for gap in fresh if not makers[gap]), 1)
                return
            fresh.sort(key=lambda gap: makers[gap] * rng.uniform(1, 1.3))
            for gap in fresh[: tuning.FarCells.sieve_branches if gaps else None]:
                if (work := work + sums.size + 20_000) < tuning.FarCells.sieve_passes * tuning.FarCells.sieve_entries:
                    yield from extend(sums[:, (sums == gap).any(axis=0)], [*gaps, gap])

    lengths = _ascending(limit, moves)
    sums = np.stack([abs(sum(m * row for m, row in zip(word, lengths, strict=True))) for word in words])
    found = (dict(zip(axes, gaps, strict=False)) for gaps in extend(sums, []))
    return [[gaps.get(axis, cap) for axis, cap in enumerate(caps)] for gaps in islice(found, count)]
