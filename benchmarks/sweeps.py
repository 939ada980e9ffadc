"""Start-up, and radius and diameter against a peer on scipy. Every side is a whole process. Needs the `bench` extra."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path

from timing import PROVER, print_table, whole_process

PEER = [sys.executable, str(Path(__file__).with_name("peer.py"))]
BOARDS = [("Q", "queen", 14, 4), ("N", "knight", 8, 6), ("Q", "queen", 8, 5), ("N", "knight", 200, 2)]


def start_up() -> Iterator[list[str]]:
    ours = whole_process([*PROVER, "check", "r_8^3(Q~) >= 3"], repeats=15)[0]
    theirs = whole_process([sys.executable, "-c", "import numpy"], repeats=15)[0]
    yield ["`r_8^3(Q~) >= 3`", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.1f}x", "at most 4x"]


def against_the_peer() -> Iterator[list[str]]:
    for piece, name, n, k in BOARDS:
        seconds, megabytes, output = whole_process(
            [*PROVER, "value", f"(r_{n}^{k}({piece}), d_{n}^{k}({piece}))", "--json"], 5
        )
        their_seconds, their_megabytes, answer = whole_process([*PEER, name, str(n), str(k)])
        result = json.loads(output)
        if (result["value"], result["evidence"]) != (answer.strip(), "certified"):
            raise SystemExit(f"the answers differ: {output} {answer}")
        yield [
            f"`{piece}` on {n}^{k}",
            f"{seconds:.2f} s, {megabytes:.0f} MB",
            f"{their_seconds:.2f} s, {their_megabytes:.0f} MB",
            f"{their_seconds / seconds:.1f}x faster, 1/{their_megabytes / megabytes:.0f} of the memory",
        ]


if __name__ == "__main__":
    print_table(["Check", "Ours", "`import numpy`", "Ratio", "Goal"], start_up())
    print_table(["Radius and diameter", "Ours", "The peer", "Ratio"], against_the_peer())
