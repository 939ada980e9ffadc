"""How quickly input past a limit is refused, and how closely `--timeout` holds. Each row is one whole process."""

import io
import json
import os
import subprocess
import tempfile
import time
import zipfile
from collections.abc import Iterator
from pathlib import Path

from timing import PROVER, print_table

from prover.kernel.certificate import FORMAT

PAST_A_LIMIT = {
    "a tower of powers": "9^9^9^9 = 1",
    "a huge factorial": "factorial(10^12) > 0",
    "a huge dimension": "d_8^1000000000000(Q) = 3",
    "a huge range": "n > 0 for n in 1..10^15",
    "deep brackets": "(" * 100_000 + "1" + ")" * 100_000 + " = 1",
    "a long chain of signs": "-" * 300_000 + "1 = 1",
    "too many symbols": "1" + "+1" * 450_000 + " = 1",
    "too many digits": "9" * 900_000 + " = 1",
    "too long a text": "1 = 1" + " and 1 = 1" * 1_000_000,
}
HARD = [
    ("sweep", "mean_distance(Q~, 8, 8) < 4"),
    ("sat", "domination(Q, 16, 2) <= 8"),
    ("cpsat", "domination(Q, 16, 2) <= 8"),
    ("auto", "d_100000^6(Q) >= 6"),
    ("auto", "wiener(N, n, 2) != 7 for n >= 2"),
    ("auto", "r_8^100000(N) = 133334"),
]


def run(arguments: list[str], text: str = "") -> tuple[int, float, float]:
    """The exit status, the seconds and the peak megabytes."""
    with tempfile.TemporaryFile() as source:
        source.write(text.encode())
        source.seek(0)
        start = time.perf_counter()
        process = subprocess.Popen(
            [*PROVER, *arguments], stdin=source, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
        )
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    return process.returncode, time.perf_counter() - start, usage.ru_maxrss / 1024


def archives() -> Iterator[tuple[str, bytes]]:
    def packed(*parts: str) -> bytes:
        with (
            zipfile.ZipFile(buffer := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive,
            archive.open("certificate.json", "w") as file,
        ):
            for part in parts:
                file.write(part.encode())
        return buffer.getvalue()

    true = {"format": 1, "claim": ["=", 1, 1], "verdict": "proved", "proof": []}
    search = {"quantity": "depth", "piece": ["K"], "board": [10**6] * 2, "cells": [[0, 0]], "numbers": []}
    yield "a cut-off certificate", packed(json.dumps(true))[:100]
    yield "a certificate that unpacks to 500 MB", packed(*[" " * 10**6] * 500)
    yield "a deeply nested certificate", packed("[" * 10**6)
    yield "a certificate with a huge integer", packed(json.dumps({**true, "claim": ["=", "9" * 10**7, 1]}))
    yield "a newer format", packed(json.dumps({**true, "format": FORMAT + 1}))
    step = {"rule": "search", "subject": search, "bounds": ["0", "0"], "data": {}}
    yield "a search too costly to replay", packed(json.dumps({**true, "proof": [step]}))


def refusals() -> Iterator[list[object]]:
    results = [(name, run(["check", "-"], text)) for name, text in PAST_A_LIMIT.items()]
    with tempfile.TemporaryDirectory() as folder:
        for name, content in archives():
            (path := Path(folder) / "certificate.zip").write_bytes(content)
            results.append((name, run(["verify", str(path)])))
    for name, (status, seconds, megabytes) in results:
        yield [name, status, f"{seconds:.1f} s", f"{megabytes:.0f} MB"]


def time_limits() -> Iterator[list[object]]:
    for engine, statement in HARD:
        status, seconds, _ = run(["check", statement, "--engine", engine, "--timeout", "3"])
        yield [f"`{statement}`", engine, status, f"{seconds:.1f} s"]


if __name__ == "__main__":
    print_table(["Input", "Status", "Time", "Memory"], refusals())
    print_table(["With `--timeout 3`", "Engine", "Status", "Time"], time_limits())
