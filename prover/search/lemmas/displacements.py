"""A short displacement in none of the hyperplanes of a rule's directions. It takes a move for each axis."""

import math
from collections.abc import Iterator
from itertools import combinations, count, takewhile

import numpy as np
from numpy.typing import NDArray

from chess_encodings import clock
from chess_encodings.model.automata import Rule
from prover.kernel.rules.lemmas import hyperplanes
from prover.search import tuning

Rows = NDArray[np.float64]  # fast, and exact at these sizes


def generic(rule: Rule, k: int, swept_cells: int) -> Iterator[list[int]]:
    """The sides up to its longest step are left as base cases. Past `swept_cells`, a shorter one may follow."""
    normals = np.array(hyperplanes.normals(rule, k), dtype=float)
    normals = normals[np.argsort(np.abs(normals).sum(axis=1), kind="stable")]
    yield (found := _at_random(normals).astype(int).tolist())
    if max(found) ** k > swept_cells and len(shorter := _by_scaling(normals, max(found))):
        yield min(shorter.astype(int).tolist(), key=max)


def _sifted(tried: Rows, normals: Rows) -> Rows:
    done = 0
    while len(tried) and done < len(normals):
        clock.tick()
        some = normals[done : done + min(2 * done + 16, 512)]
        tried, done = tried[(tried @ some.T).all(axis=1)], done + len(some)
    return tried


def _at_random(normals: Rows) -> Rows:
    """With ever longer steps."""
    random, k, longest = np.random.default_rng(0), normals.shape[1], 1
    while True:
        tried = random.integers(1, longest + 1, (min(tuning.Lemmas.samples, 20 * longest ** (k - 1)), k))
        tried[np.arange(len(tried)), random.integers(0, k, len(tried))] = longest
        if len(left := _sifted(tried.astype(float), normals)):
            return np.asarray(left[0])
        longest += max(1, longest // 12)


def _by_scaling(normals: Rows, below: int) -> Rows:
    """Multiply a displacement of one axis fewer by p, and add a step w. That misses each hyperplane whose last
    coefficient times w is no multiple of p, which is most of them."""
    k = normals.shape[1]
    *_, most = takewhile(lambda m: m < below and math.comb(m, k - 1) <= tuning.Lemmas.samples, count(k - 1))
    inner = np.array(list(combinations(range(1, most + 1), k - 1)), dtype=float)
    inner = _sifted(inner, normals[normals[:, -1] == 0, :-1])
    found = np.empty((0, k))
    for p in range(below // (k - 1), 1, -1):
        scaled, last = p * inner[p * inner[:, -1] < below], np.arange(1.0, below)
        tried = np.column_stack([scaled.repeat(len(last), axis=0), np.tile(last, len(scaled))])
        found = np.vstack([found, _sifted(tried, normals)])
        below = int(found.max(axis=1).min(initial=below))
    return found
