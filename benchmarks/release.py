"""This checkout against the first release, which git unpacks. Whole processes, each with the kernel's check.

    python benchmarks/release.py [PROGRAM]

`PROGRAM 1 50` is a search for five-move pairs of the queen on the sides 1 to 50 of five axes, which gives no proof.
"""

import compileall
import json
import math
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from timing import print_table, whole_process

RELEASE, HERE = "ea549db", Path(__file__).parents[1]
FAR = "distance(N,6,x,y) > 1 and distance(N,6,y,z) > 1 and distance(N,6,x,z) > 1"
SWEEPS = ["d_8^7(Q~)", "wiener(N, 200, 2)"]
RANGES = [f"count({FAR} for x, y, z in C(6,2))", "count(intercepts(K, 10, x, p) for x in C(10,2), p in C(10,2))"]
PLACEMENTS = ["domination(rook, 10, 2)", "domination(N, 14, 2)", "domination(Q, 12, 2)", "independence(Q, 6, 3)"]
HEADER = ["Work", "Ours", "The first release", "Speed-up", "Memory"]


def prover_in(root: Path) -> list[str]:
    return ["env", f"PYTHONPATH={root}:{root / 'encodings'}", sys.executable, "-P", "-m", "prover"]


def compared(old: Path, name: str, *arguments: str, repeats: int = 3) -> tuple[float, list[str]]:
    """Each side has its own certificate, at {}."""
    ours, theirs = (
        whole_process([*prover_in(root), *(a.replace("{}", f"{old}/{side}.zip") for a in arguments)], repeats, patience)
        for side, root, patience in (("ours", HERE, math.inf), ("theirs", old, 10))
    )
    if "--json" in arguments and json.loads(ours[2])["value"] != json.loads(theirs[2])["value"]:
        raise SystemExit(f"the answers differ: {ours[2]} {theirs[2]}")
    cells = [f"{seconds:.2f} s, {megabytes:.0f} MB" for seconds, megabytes, _ in (ours, theirs)]
    return (gain := theirs[0] / ours[0]), [name, *cells, f"{gain:.1f}x", f"{ours[1] / theirs[1]:.1f}x"]


def rows(old: Path) -> Iterator[list[str]]:
    yield compared(old, "`r_8^3(Q~) >= 3`", "check", "r_8^3(Q~) >= 3", repeats=21)[1]
    for work in SWEEPS:
        yield compared(old, f"`{work}`", "value", work, "--json", "--certificate", "{}")[1]
        yield compared(old, "the same, verified", "verify", "{}")[1]
    for work in RANGES:
        yield compared(old, f"`{work}`", "value", work, "--json")[1]
    gains = []
    for work in PLACEMENTS:
        gain, row = compared(old, f"`{work}`", "value", work, "--json")
        gains.append(gain)
        yield row
    yield ["these four, in geometric mean", "", "", f"{statistics.geometric_mean(gains):.1f}x", ""]


def covers(program: str) -> Iterator[list[str]]:
    ours = whole_process([*prover_in(HERE), "check", statement := "d_n^5(Q) <= 4 for n in 1..50"])[0]
    theirs = whole_process([program, "1", "50"], patience=5)[0]
    yield [f"`{statement}`", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}"]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        tree = subprocess.run(["git", "-C", HERE, "archive", RELEASE], stdout=subprocess.PIPE, check=True).stdout
        subprocess.run(["tar", "-x", "-C", folder], input=tree, check=True)
        for root in (HERE, Path(folder)):  # as pip would
            compileall.compile_dir(root / "prover", quiet=1)
            compileall.compile_dir(root / "encodings", quiet=1)
        print_table(HEADER, rows(Path(folder)))
    for program in sys.argv[1:]:
        print_table(["Check", "Ours", "With no proof", "Ratio (goal: at most 2)"], covers(program))
