"""What wrapping a board costs, and how a distance on the lattice grows with the coordinates. Whole processes."""

from timing import PROVER, print_table, whole_process

PAIRS = [
    ("diameter(N, torus(1000, 2))", "diameter(N, 1000, 2)"),
    ("distance(N, lattice(2), (0,0), (10^12, 7))", "distance(N, lattice(2), (0,0), (10^3, 7))"),
]


def row(pair: tuple[str, str]) -> list[str]:
    ours, other = (whole_process([*PROVER, "value", expression], repeats=5)[0] for expression in pair)
    return [f"`{pair[0]}`", f"`{pair[1]}`", f"{ours:.2f} s / {other:.2f} s", f"{ours / other:.1f}"]


if __name__ == "__main__":
    print_table(["Value", "Against", "Measured", "Ratio (goal: about 1)"], map(row, PAIRS))
