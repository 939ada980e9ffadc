"""Queen distances against a plain CP-SAT model, and how they scale. Ours includes the kernel's check.

Both sides run in this process, after their solvers have been loaded.
"""

import random
import statistics
import time
from collections.abc import Callable, Iterator
from functools import partial
from itertools import count

from ortools.sat.python import cp_model
from timing import median_seconds, print_table

import prover

PATIENCE = 60  # seconds for one solve of the plain model
Cell = tuple[int, ...]
Journey = tuple[int, Cell, Cell]  # the side, the source and the target


def plain_distance(n: int, source: Cell, target: Cell) -> int | None:
    """One integer for each position and each length, for one move more each time, on one worker as ours is."""
    for moves in count(1):
        model = cp_model.CpModel()
        between = [[model.new_int_var(0, n - 1, "") for _ in source] for _ in range(moves - 1)]
        for here, there in zip([source, *between], [*between, target], strict=True):
            length = model.new_int_var(0, n - 1, "")
            for x, y in zip(here, there, strict=True):
                signs = {sign: model.new_bool_var("") for sign in (-1, 0, 1)}
                model.add_exactly_one(signs.values())
                for sign, chosen in signs.items():
                    model.add(y - x == sign * length).only_enforce_if(chosen)
        solver = cp_model.CpSolver()
        solver.parameters.num_workers = 1
        solver.parameters.max_time_in_seconds = PATIENCE
        if (status := solver.solve(model)) != cp_model.INFEASIBLE:
            break
    return moves if status == cp_model.OPTIMAL else None


def certified(expression: str) -> int:
    result = prover.value(expression)
    if result.evidence != "certified":
        raise SystemExit(f"not certified: {result}")
    return int(result.value)


def our_distance(n: int, source: Cell, target: Cell) -> int:
    return certified(f"distance(Q, {n}, {source}, {target})")


def random_journey(n: int, k: int, seed: int = 0) -> Journey:
    rng = random.Random(seed)
    return n, tuple(rng.randrange(n) for _ in range(k)), tuple(rng.randrange(n) for _ in range(k))


def timed(find: Callable[..., int | None], journey: Journey) -> tuple[int | None, float]:
    """The answer and the median seconds. A search that gives up is not repeated."""
    start = time.perf_counter()
    if (answer := find(*journey)) is None:
        return None, time.perf_counter() - start
    return answer, median_seconds(partial(find, *journey))


def against_plain_model() -> Iterator[list[str]]:
    journeys = {
        "1000^4": (1000, (0, 0, 0, 0), (261, 120, 507, 779)),
        "(10^6)^4": (10**6, (0, 0, 0, 0), (471325, 495185, 683244, 398055)),
        "8^1000": random_journey(8, 1000),
    }
    ratios, cut_short = [], False
    for board, journey in journeys.items():
        (answer, ours), (their_answer, theirs) = timed(our_distance, journey), timed(plain_distance, journey)
        if their_answer not in (None, answer):
            raise SystemExit(f"the answers differ on {board}: {answer} and {their_answer}")
        ratios.append(theirs / ours)
        cut_short |= their_answer is None
        over = "over " * (their_answer is None)
        yield [board, str(answer), f"{ours:.2f} s", f"{over}{theirs:.2f} s", f"{over}{ratios[-1]:.1f}x"]
    yield ["geometric mean (goal: 3x)", "", "", "", f"{'over ' * cut_short}{statistics.geometric_mean(ratios):.1f}x"]


def distance_seconds(n: int, k: int) -> float:
    """The median over five pairs of cells."""
    return statistics.median(median_seconds(partial(our_distance, *random_journey(n, k, s)), 1) for s in range(5))


def scaling() -> Iterator[list[str]]:
    series = [
        ("distance on 8^k", "k", (100, 1000, 10_000), partial(distance_seconds, 8), 15),
        ("`d_8^k(Q)`", "k", (100, 1000, 10_000), lambda k: median_seconds(partial(certified, f"d_8^{k}(Q)")), 15),
        ("distance on n^4", "n", (10**4, 10**5, 10**6, 10**7), lambda n: distance_seconds(n, 4), 3),
    ]
    for work, variable, sizes, measure, goal in series:
        before = None
        for size in sizes:
            seconds = measure(size)
            growth = [f"{seconds / before:.1f}x", f"at most {goal}x"] if before else ["", ""]
            yield [work, f"{variable} = {size:,}", f"{seconds:.2f} s", *growth]
            before = seconds


if __name__ == "__main__":
    for find in (our_distance, plain_distance):
        find(*random_journey(100, 3))
    print_table(["Queen distance on", "Moves", "Ours", "Plain CP-SAT", "Speed-up"], against_plain_model())
    print_table(["Work", "Size", "Ours", "Growth", "Goal"], scaling())
