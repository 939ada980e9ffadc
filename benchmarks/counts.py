"""Counts against Ganak and Graphillion, their growth along a strip, and with `minute` how far a minute goes.

Each count is made in a fresh process, and timed once the imports are done. Ours is certified, and the others are not.
On a busy machine, set OMP_NUM_THREADS=1: Graphillion's threads wait for one another by spinning.
"""

import multiprocessing
import statistics
import sys
import time
from collections.abc import Callable, Iterator

import pyganak
from graphillion import GraphSet
from timing import print_table

import prover

PATIENCE = 60.0  # a run that takes longer counts as this long
SETS = [
    ("8 queens", "8x8", "size(A) = 8 and independent(Q, W, A)"),
    ("10 queens", "10x10", "size(A) = 10 and independent(Q, W, A)"),
    ("4 queens", "9x9", "size(A) = 4 and independent(Q, W, A)"),
    ("16 kings", "8x8", "size(A) = 16 and independent(K, W, A)"),
    ("6 bishops", "7x7", "size(A) = 6 and independent(bishop, W, A)"),
    ("any knights", "7x7", "independent(N, W, A)"),
    ("any kings", "12x12", "independent(K, W, A)"),
    ("5 queens that dominate", "8x8", "size(A) = 5 and dominates(Q, W, A)"),
    ("9 kings that dominate", "7x7", "size(A) = 9 and dominates(K, W, A)"),
    ("any wazirs that dominate", "8x8", "dominates(wazir, W, A)"),
]
STRIPS = [("N", "3x30", True), ("N", "3x100", True), ("N", "3x30", False), ("N", "4x12", False), ("K", "4x30", True)]
STRIPS += [("wazir", "8x30", True)]
GROWTH = [
    ("count(independent(N, box(3, n), A) for A subset box(3, n))", 100, 15),
    ("count(dominates(K, box(4, n), A) for A subset box(4, n))", 100, 15),
    ("count_closed_tours(N, box(3, n))", 100, 15),
    ("count_placements(K, box(4, 2n), 2n)", 20, 150),
]
MINUTE = [
    ("count_placements(Q, n, 2, n)", range(12, 17)),
    ("count(size(A) = n and independent(Q, C(n,2), A) for A subset C(n,2) up to symmetry)", range(11, 17)),
    ("count_placements(K, 10^6, 2, n)", range(6, 13)),
    ("count(independent(K, C(n,2), A) for A subset C(n,2))", range(18, 30)),
    ("count(dominates(K, C(n,2), A) for A subset C(n,2))", range(9, 20)),
    ("count(connected(wazir, C(n,2), A) for A subset C(n,2))", range(7, 20)),
    ("count_walks(N, lattice(2), (0,0), 20n)", range(6, 20, 2)),
    ("count_shortest_paths(N, 200n, 2, (0,0), (200n-1,200n-1))", range(3, 20)),
    ("count_paths(N, 10^6, 2, n)", range(6, 12)),
    ("count_closed_tours(wazir, 2n, 2)", range(6, 12)),
    ("count_closed_tours(N, box(6, n))", range(6, 12)),
]
Count = Callable[[], int]


def ours(expression: str) -> Count:
    return lambda: prover.value(expression).exact


def ganak(statement: str) -> Count:
    counter, named = pyganak.Counter(), []
    for words in map(str.split, prover.encode(statement, keep_symmetries=True).splitlines()):
        if words[:2] == ["c", "var"]:
            named.append(int(words[2]))
        elif words[0] not in ("c", "p"):
            counter.add_clause(list(map(int, words[:-1])))
    counter.set_sampling_set(named)
    return counter.count


def graphillion(piece: str, board: str, is_closed: bool) -> Count:
    """The moves are ordered along the strip. An open tour is a cycle through a hub."""
    graph = prover.graph(piece, board)
    edges = [*graph.edges, *((cell, (-1, 10**9)) for cell in graph if not is_closed)]

    def count() -> int:
        GraphSet.set_universe(sorted(edges, key=lambda edge: sorted(cell[::-1] for cell in edge)), traversal="as-is")
        return 2 * GraphSet.cycles(is_hamilton=True).len()

    return count


def _timed(prepare: Callable[..., Count], *args: object) -> tuple[float, int]:
    prover.check("count_placements(K, 2, 2, 1) = count_open_tours(wazir, 2, 2)/2")  # loads the search
    count, start = prepare(*args), time.perf_counter()
    answer = count()
    return time.perf_counter() - start, answer


def timed(prepare: Callable[..., Count], *args: object) -> tuple[float, int | None]:
    runs: list[tuple[float, int | None]] = []
    while len(runs) < 3 and sum(seconds for seconds, _ in runs) < 2:
        with multiprocessing.Pool(1) as pool:
            try:
                runs.append(pool.apply_async(_timed, (prepare, *args)).get(PATIENCE))
            except multiprocessing.TimeoutError:
                return PATIENCE, None
    return statistics.median(seconds for seconds, _ in runs), runs[0][1]


def compared(problems: list[tuple[str, str, tuple]], peer: str, goal: str) -> None:
    ratios = []

    def rows() -> Iterator[list[str]]:
        for name, expression, job in problems:
            (seconds, answer), (theirs, other) = timed(ours, expression), timed(*job)
            if other not in (None, answer):
                raise SystemExit(f"the answers differ for {name}: {answer} and {other}")
            ratios.append(seconds / theirs)
            yield [name, f"{'over ' * (other is None)}{theirs:.3f}", f"{seconds:.3f}", f"{ratios[-1]:.3g}"]

    print_table(["Count", f"{peer} (s)", "Ours, certified (s)", "Ratio"], rows())
    print(f"geometric mean: {statistics.geometric_mean(ratios):.3g}; worst: {max(ratios):.3g} (goal: {goal})\n")


def growth() -> Iterator[list[str]]:
    for expression, n, goal in GROWTH:
        short, long = (timed(ours, f"let n = {length}; {expression}")[0] for length in (n, 10 * n))
        yield [f"`{expression}`", f"{n}: {short:.2f} s", f"{10 * n}: {long:.2f} s", f"{long / short:.1f}x", f"{goal}x"]


def minute() -> Iterator[list[str]]:
    for expression, sizes in MINUTE:
        reached = ["", ""]
        for n in sizes:
            seconds, answer = timed(ours, f"let n = {n}; {expression}")
            if answer is None:
                break
            reached = [str(n), f"{seconds:.0f} s"]
            if seconds > PATIENCE * 0.6:
                break
        yield [f"`{expression}`", *reached]


def main() -> None:
    if sys.argv[1:] == ["minute"]:
        return print_table(["Count", "n", "Time"], minute())
    sets, strips = [], []
    for name, board, condition in SETS:
        peer = ganak, f"let W = {board}; exists A subset W: {condition}"
        sets.append((f"{name}, {board}", f"let W = {board}; count({condition} for A subset W)", peer))
    for piece, board, is_closed in STRIPS:
        expression = f"count_{'closed' if is_closed else 'open'}_tours({piece}, {board})"
        strips.append((f"`{expression}`", expression, (graphillion, piece, board, is_closed)))
    compared(sets, "Ganak", "a mean below 1")
    compared(strips, "Graphillion", "at most 10")
    return print_table(["Count", "n", "10 n", "Growth", "Goal"], growth())


if __name__ == "__main__":
    main()
