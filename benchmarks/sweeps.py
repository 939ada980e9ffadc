"""Radius and diameter against a peer on scipy. Every side is a whole process. Needs the `bench` extra."""

import json
import statistics
import sys
from collections.abc import Iterator
from pathlib import Path

from timing import PROVER, print_table, whole_process

PEER = [sys.executable, str(Path(__file__).with_name("peer.py"))]
BOARDS = [("Q", 14, 4), ("Q", 18, 4), ("Q~", 8, 6), ("N", 8, 6), ("N", 8, 7), ("N", 200, 2), ("N", 1500, 2)]


def against_the_peer() -> Iterator[list[str]]:
    gains = []
    for piece, n, k in BOARDS:
        seconds, megabytes, output = whole_process(
            [*PROVER, "value", f"(r_{n}^{k}({piece}), d_{n}^{k}({piece}))", "--json"], 5
        )
        their_seconds, their_megabytes, answer = whole_process([*PEER, piece, str(n), str(k)], patience=10)
        result = json.loads(output)
        if (result["value"], result["evidence"]) != (answer.strip(), "certified"):
            raise SystemExit(f"the answers differ: {output} {answer}")
        gains.append(their_seconds / seconds)
        yield [
            f"`{piece}` on {n}^{k}",
            f"{seconds:.2f} s, {megabytes:.0f} MB",
            f"{their_seconds:.2f} s, {their_megabytes:.0f} MB",
            f"{their_seconds / seconds:.1f}x faster, 1/{their_megabytes / megabytes:.0f} of the memory",
        ]
    yield ["geometric mean", "", "", f"{statistics.geometric_mean(gains):.1f}x faster"]


if __name__ == "__main__":
    print_table(["Radius and diameter", "Ours", "The peer", "Ratio"], against_the_peer())
