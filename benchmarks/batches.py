"""The speed of `prover batch`, as whole processes. Run: python benchmarks/batches.py"""

import itertools
import statistics
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import PROVER, print_table, whole_process

LOOP = "import sys, prover\nfor line in open(sys.argv[1]):\n    assert prover.check(line)"
REPEATS = 3
CROSSING = "distance(N, {n}, (0, 0), ({n} - 1, {n} - 1)) = 2 floor(({n} + 1) / 3)"  # under --engine sat
SIDES = range(20, 36)


def small(count: int) -> list[str]:
    """All different, and each a few milliseconds of work."""
    cases = ((n, x, y) for n in itertools.count(8) for x in range(n) for y in range(n))
    return [f"distance(K, {n}, (0, 0), ({x}, {y})) = {max(x, y)}" for n, x, y in itertools.islice(cases, count)]


def written(folder: Path, statements: list[str]) -> str:
    path = folder / f"{len(statements)}.txt"
    path.write_text("\n".join(statements) + "\n")
    return str(path)


def batch(folder: Path, file: str, *options: str) -> tuple[float, float]:
    """Median seconds, and megabytes of the largest process. Each run has a new folder, so nothing is reused."""
    command = ["sh", "-c", 'exec "$@" 2>/dev/null', "sh", *PROVER, "batch", file, *options, "--out"]
    runs = [whole_process([*command, tempfile.mkdtemp(dir=folder)], repeats=1) for _ in range(REPEATS)]
    return statistics.median(run[0] for run in runs), statistics.median(run[1] for run in runs)


def goals(folder: Path) -> Iterator[tuple[str, str, str, str]]:
    def row(name: str, first: float, second: float, unit: str, goal: str) -> tuple[str, str, str, str]:
        return name, f"{first:.2f} {unit} / {second:.2f} {unit}", f"{first / second:.2f}", goal

    thousand = written(folder, small(1000))
    loop = whole_process([sys.executable, "-c", LOOP, thousand], REPEATS)[0]
    seconds, megabytes = batch(folder, thousand)
    yield row("1,000 small statements: batch / loop over `prover.check`", seconds, loop, "s", "at most 2")
    more_seconds, more_megabytes = batch(folder, written(folder, small(10_000)))
    yield row("10,000 / 1,000 statements: time", more_seconds, seconds, "s", "at most 12")
    yield row("10,000 / 1,000 statements: memory", more_megabytes, megabytes, "MB", "at most 2")
    for name, statements, goal in (
        ("solver-bound statements", [CROSSING.format(n=n) for n in SIDES], "at least 1.7"),
        ("the same cases as one `for`", [f"{CROSSING.format(n='n')} for n in {SIDES[0]}..{SIDES[-1]}"], "none"),
    ):
        one, two = (batch(folder, written(folder, statements), "--engine", "sat", "--jobs", j)[0] for j in "12")
        yield row(f"{name}: one job / two", one, two, "s", goal)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        print_table(["Batch", "Measured", "Ratio", "Goal"], goals(Path(scratch)))
