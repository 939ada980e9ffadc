"""Each kind of step in a sentence. The checkers' docstrings have the full arguments."""

from collections.abc import Callable, Mapping
from typing import Any

from prover.kernel.codec import decode_node, decode_piece
from prover.kernel.printer import text
from prover.kernel.step import Step
from prover.output.proofs import arithmetic, counts, lemmas
from prover.output.text import cell_text, cells_text

Data = Mapping[str, Any]
MAX_SHOWN = 12


def _some(words: list[str]) -> str:
    return "; ".join(words[:MAX_SHOWN]) + (f"; and {len(words) - MAX_SHOWN:,} more" if len(words) > MAX_SHOWN else "")


def _times(count: int) -> str:
    return f" ({count:,} times)" if count > 1 else ""


def _path(data: Data) -> str:
    moves = [
        _some([f"x{axis + 1}{step:+d}" for axis, step in steps]).replace(";", ",") + _times(n)
        for n, steps in data["moves"]
    ]
    return f"These moves are legal, stay on the board, and lead there: {_some(moves) or 'none is needed'}."


def _layers(data: Data) -> str:
    if data["at_most"]:
        return f'The formula "some target is more than {data["moves"]} moves from its source" has no solution.'
    return f'The formula "some source has all its targets within {data["moves"]} moves" has no solution.'


def _weights(data: Data) -> str:
    def weight(slope: int, modulus: int, table: list[list[int]]) -> str:
        extra = [f"{value:+d} if g = {residue} (mod {modulus})" for residue, value in table if value]
        return ", ".join([f"{slope}g"] * (slope != 0 or not extra) + extra[:MAX_SHOWN])

    kinds = [f"{weight(*p)} on {data['axes'].count(i):,} axes" for i, p in enumerate(data["potentials"][:MAX_SHOWN])]
    return (
        f"Weigh the displacement g along each axis: {_some(kinds)}. "
        "Divide the total weight that is needed by the most that one move can add."
    )


def _symmetric(data: Data) -> str:
    return ", up to symmetries that map the rows to themselves" * bool(data["symmetries"])


def _templates(data: Data) -> str:
    lengths = [cell_text([length for _, length in template]) for template in data["plans"]]
    return (
        f"For each pair of cells, one of these {len(lengths):,} lists of move lengths gives a path: {_some(lengths)}."
    )


REASONS: dict[str, str | Callable[[Data], str]] = {
    "case": lambda d: f"The case {text(decode_node(d['value'], 'number', 'cell', 'piece'))} decides it.",
    "search": "A breadth-first search, which the kernel repeats, gives every distance from this cell.",
    "landmarks": lambda d: f"Breadth-first searches from {cells_text(d['sources'])} give those cells' eccentricities. "
    "Where the bound is about all cells, symmetry and the triangle inequality carry it to the others.",
    "census": "One search from a cell of each orbit, weighted by the orbit's size, counts all pairs.",
    "components": "Searches from cells not yet reached find the components one by one.",
    "enclosure": lambda d: f"No move leaves this set, which holds the start but not the end: {cells_text(d['cells'])}.",
    "axioms": "Searches show that the distance is finite, symmetric, and obeys the triangle inequality.",
    "violation": lambda d: f"An axiom fails at {cells_text(d['cells'])}.",
    "count": "This is counted from the move rule, axis by axis.",
    "path": _path,
    "layers": _layers,
    "order": "By definition, distance <= eccentricity <= diameter and radius <= eccentricity. "
    "Where moves can be taken back, the diameter is at most twice any eccentricity.",
    "inclusion": lambda d: f"Of this piece and {decode_piece(d['piece'])}, one has all the moves of the other.",
    "composed": "This follows from the distances of the parts, by the definition.",
    "interception": lambda d: f"The chaser is there when the pawn has made {d['time']} steps."
    if "time" in d
    else "The chaser is late on every cell of the pawn's way.",
    "game": "The game is solved backward from the captures.",
    "no_path": lambda d: f"The formula \"there is a path of at most {d['moves']} moves\" has no solution"
    + (f", even with no edges and coordinates modulo 2^{d['width']}." if d["width"] else "."),
    "projection": lambda d: f"On the axes {cell_text([axis + 1 for axis in d['axes']])} alone, each move is one of "
    f"{decode_piece(d['piece'])} or stands still, so a path is no shorter than its projection.",
    "displacement": lambda d: f"Up to signs, the displacement {cell_text(d['displacement'])} fits from every cell, "
    "and it takes that many moves even on a larger board.",
    "volume": lambda d: f"{d['moves']} moves have fewer different sums than there are displacements to make.",
    "weights": _weights,
    "congruence": lambda d: f"Every move changes the linear form with coefficients {cell_text(d['form'])} by the same "
    "residue, so only some numbers of moves can fit.",
    "window": lambda d: f"Take the finite window that reaches {d['margin']:,} past the two cells. A path in it is "
    "one on the whole board, and a shorter path could be kept inside it.",
    "rolling": lambda d: f"With the board rolled up to the period {d['period']:,}, a path is still a path."
    if d["period"]
    else "With the walls taken away, a path is still a path.",
    "lifting": lambda d: "Unroll the torus to the lattice. A path ends at some copy of its target there, and at most "
    f"{d['moves']:,} moves come near only a few of them.",
    "shifting": lambda d: "Shifts make all cells of a torus alike. So this is at least the distance from the origin to "
    f"{cell_text(d['far'])}, and at most the radius of the plain box, which has fewer moves.",
    "pocket": lambda d: f"No move {'enters' if d['backward'] else 'leaves'} this set, which holds the "
    f"{'end but not the start' if d['backward'] else 'start but not the end'}: {cells_text(d['cells'])}.",
    "stranded": "One of the two cells has no move.",
    "axiswise": lambda d: "The piece has the king's moves, and narrows all gaps at once."
    if d["together"]
    else "The piece has the rook's moves, and closes the gaps one axis at a time.",
    "blocks": lambda d: "The piece crosses one group of axes after another, and the bounds add up: "
    + _some([f"{len(axes)} axes{_times(times)}" for times, axes in d["blocks"]])
    + ".",
    "pigeonhole": lambda d: f"Any {d['width'] + 1} axes hold {d['width']} that are crossed in {d['moves']} moves. "
    f"Take off such a block {d['times']:,} times; the diameter in the dimension that is left bounds the rest.",
    "margins": lambda d: "These moves bring any cell across the margins, into a smaller box whose bound is known: "
    + _some([cell_text(move) + _times(times) for times, move in d["moves"]])
    + ".",
    "cover": _templates,
    "spanning_cover": lambda d: _templates(d)
    + " That is for cells at the two ends of an axis; others fit a smaller cube.",
    "cover_every_dimension": lambda d: _templates(d)
    + " Further axes bring no new case, so this holds in every dimension.",
    "tour": lambda d: f"This visits every cell once, by legal moves: {cells_text(d['tour'], ' -> ')}.",
    "separator": lambda d: f"Without these {len(d['removed']):,} cells there are more parts than a tour could "
    f"join: {cells_text(d['removed']) or 'it is in parts already'}.",
    "no_tour": lambda d: f"The formula \"cycles cover the board and cross {len(d['cuts']):,} cuts\" has no solution.",
    "solution": lambda d: "The condition holds for " + " and ".join(f"{{{cells_text(s)}}}" for s in d["sets"]) + ".",
    "no_solution": lambda d: "Ground the condition to linear rows, with one variable for each cell, and add that the "
    f"sets would go against this. The formula of those rows has no solution{_symmetric(d)}."
    + f" It is refuted in each of {d.get('split', []).count(0):,} cases." * ("split" in d),
    "duals": lambda d: "Ground the condition to linear rows, with one variable for each cell, and add that the sets "
    f"would go against this. In each of {1 + sum(type(node) is int for node in d['tree']):,} case(s){_symmetric(d)}, "
    "the rows add up, with positive weights (exact LP duals), to one that cannot hold.",
    "all_subsets": "The kernel goes through all the sets.",
    "frontier_count": "Ground the condition to linear rows, with one variable for each cell. Decide the variables one "
    "after another, and add up the ways that leave the same to be done. The kernel repeats this.",
    "branching_count": "Ground the condition to linear rows, with one variable for each cell. Split into cases by the "
    "next cell that is in the set, and add up their counts. The kernel repeats this.",
    "cluster_count": "List the connected clusters of at most so many cells, up to shifts, with the places where each "
    "fits. Inclusion and exclusion over them gives the count. The kernel repeats this.",
    "listed_count": lambda d: f"The certificate lists {len(d['solutions']):,} solution(s), each of which is checked."
    + ' The formula "there is another" has no solution.' * ("cuts" in d),
    "burnside": "The board's symmetries map solutions to solutions. So by Burnside's lemma, there are as many orbits "
    "as one symmetry fixes solutions on average.",
    "walk_count": "The walks to a cell are those to the cells one move before it. The kernel adds them up.",
    "shape_count": "List the shapes up to shifts, and count the places where each fits. The kernel repeats this.",
    "cycle_count": "Decide the moves one after another, and add up the ways that join the same pairs of loose ends. "
    "The kernel repeats this.",
    "placement": lambda d: f"Put the pieces on {cells_text(d['placement'])}.",
    "no_placement": lambda d: f"The formula \"{d['pieces']} pieces can be placed\" has no solution.",
    "branching": lambda d: f"{d['pieces']} pieces cannot be placed: a split into cases, with {len(d['tree']):,} moves, "
    "ends in weights on cells (exact LP duals) that leave too little room.",
    "no_plan": lambda d: f"No choice of {d['moves']} move lengths takes every axis from its start to its end.",
    "arithmetic_proof": "By exact arithmetic, from the axioms of docs/arithmetic.md:",
    "lemma_proof": "From the lemmas of docs/lemmas.md:",
    "recurrence": lambda d: "From some size on, both sides obey one linear recurrence in each variable"
    + ", as the kernel sees by running the strip column by column" * bool(d["recurrences"])
    + ". They agree on the cases before that, and on as many more as its order.",
    "counting_formula": "This is the value of a closed form.",
}  # fmt: skip
_INNER_PROOFS = {
    "arithmetic_proof": arithmetic.describe,
    "lemma_proof": lemmas.describe,
    "counting_formula": counts.describe,
}


def reason(rule: str, data: Data) -> str:
    """Only for a step that has been checked, so that its data is well formed."""
    words = REASONS[rule]
    return words if isinstance(words, str) else words(data)


def inner_proof(step: Step) -> list[str]:
    """The lines of the proof that a checked step holds, if it is of such a kind. Leading spaces show its structure."""
    return _INNER_PROOFS[step.rule](step) if step.rule in _INNER_PROOFS else []
