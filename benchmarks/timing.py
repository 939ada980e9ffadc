"""What the benchmarks share. Every figure is a median, and every goal a ratio of two figures from one run."""

import math
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Sequence

PROVER = [sys.executable, "-m", "prover"]


def median_seconds(work: Callable[[], object], repeats: int = 3) -> float:
    def once() -> float:
        start = time.perf_counter()
        work()
        return time.perf_counter() - start

    return statistics.median(once() for _ in range(repeats))


def whole_process(command: Sequence[str], repeats: int = 3, patience: float = math.inf) -> tuple[float, float, str]:
    """The median seconds and peak megabytes of a command that has to succeed, and its output.

    One that takes more seconds than `patience` is run once.
    """
    seconds, megabytes, output = [], [], ""
    while len(seconds) < repeats and sum(seconds[:1]) < patience:
        start = time.perf_counter()
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            output = process.stdout.read()
            _, status, usage = os.wait4(process.pid, 0)
            process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, command)
        seconds.append(time.perf_counter() - start)
        megabytes.append(usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
    return statistics.median(seconds), statistics.median(megabytes), output


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """In Markdown, each row as soon as it is measured."""
    print(f"| {' | '.join(header)} |\n|{'---|' * len(header)}", flush=True)
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
    print()
