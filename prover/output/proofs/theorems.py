"""Each theorem's argument in a sentence, with its witness filled in. docs/theorems.md has the proofs."""

import re
from collections.abc import Callable
from typing import Any

from prover.kernel.codec import decode_node
from prover.kernel.printer import text
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.theorems.geometry import MAX_AXES, fresh
from prover.output.text import cell_text, cells_text


def _sides(sides: list[int]) -> str:
    return " x ".join(map(str, sides))


def _pattern(start: int, period: int, margin: int, cells: list[Any]) -> str:
    return (
        f"On each base board, with sides from {start}, the band of {period} cells from {margin} on can be repeated "
        f"with no new neighbourhood. The first has {cells_text(cells[0])}."
    )


_REASONS: dict[str, Callable[..., str]] = {
    "known": lambda _, statement, truth: "This is an instance of an earlier step.",
    "listing": lambda _: "No cell is listed twice.",
    "unfolding": lambda _: "The definition holds of the listed cells, by arithmetic.",
    "construction": lambda t, members: f"Take the set {t(members)}.",
    "clique": lambda t, members: f"The cells of {t(members)} all attack one another.",
    "labels": lambda t, parts: (
        f"Sort the cells x by {', '.join(t(label) for label, _ in parts)}. Each class is a "
        "clique, or for a colouring has no move in it."
    ),
    "grids": lambda t, u, v, squares: (
        f"Take grids of the steps {cell_text(u)} and {cell_text(v)}, "
        + " and ".join(f"of side {t(side)} from ({t(x)}, {t(y)})" for side, x, y in squares)
        + ". Fewer pieces than its side miss a row and a column of one, and no piece serves two."
    ),
    "missed_line": lambda _, axis: (
        f"Fewer pieces than there are lines along axis {axis + 1} miss one, and a piece "
        "dominates only one of its cells in each direction."
    ),
    "smaller_box": lambda _, sides: f"The board holds the box {_sides(sides)}.",
    "odd_board": lambda _: "Each move changes the colour, and the number of cells is odd.",
    "tiling": lambda _, start, period, tiles: (
        f"Cut each side into one part from {start} to {start + period - 1} long, "
        f"and parts of {period}. The tiles hold at most: {', '.join(f'{n} on {_sides(s)}' for n, *s in tiles)}."
    ),
    "stretching": lambda _, *witness: f"Take a periodic set. {_pattern(*witness)}",
    "packing": lambda _, *witness: f"Weigh the cells so that one piece dominates only so much. {_pattern(*witness)}",
    "splicing": lambda _, start, period, swaps, tours: (
        f"Cut each side into one part from {start} to "
        f"{start + period - 1} long, and parts of {period}. The certificate has {len(tours)} tours of such tiles. Two "
        "neighbours' tours become one when their moves a-b and c-d become a-d and c-b, for (a, b, c, d) = "
        + " or ".join(f"({cells_text(swap)})" for swap in swaps)
        + "."
    ),
    "overlapping": lambda _, seed: f"Copies of the box {_sides(seed)} overlap, so a new layer adds no component.",
    "rolled_up": lambda _, sides: f"The board rolls onto the torus {_sides(sides)}, which has that many components.",
    "one_move": lambda _: "That is one move.",
    "up_to_two": lambda _, is_exact: "Distinct cells that no move joins are at least 2 apart.",
    "runs": lambda t, legs: f"Play {', then '.join(f'{cell_text(move)} {t(times)} times' for move, times in legs)}.",
    "normal_words": lambda _, bound, is_upper: (
        "The kernel lists the shortest paths on the lattice, in finitely many "
        "families, and arithmetic checks the bound on each."
    ),
    "potential": lambda t, f: f"No move raises f(x) = {t(f)} by more than 1.",
    "descent": lambda t, f, region: (
        f"Take f(x) = {t(f)}. Where {t(region)}, each cell but the start has a move to it "
        "from another such cell, at which f is less by 1."
    ),
    "reversal": lambda _: "A path can be taken back.",
    "triangle": lambda _, place: "One path may follow another.",
    "near_pairs": lambda _: "The pairs at distance 1 are the moves, and the diameter bounds the others.",
    "ball": lambda _: "That is the definition of a ball.",
}


def reason(name: str, witness: list[Any], scope: Scope) -> str:
    def shown(data: Any) -> str:
        names = [*(span.variable for span in scope.spans), *(x.name for x in fresh("x", MAX_AXES))]
        return re.sub(r"#x(\d+)", r"x[\1]", text(decode_node(data, "number", "cells", "truth", numbers=names)))

    return _REASONS[name](shown, *witness)
