"""Each theorem's argument, with its witness filled in and its pattern shown. docs/theorems.md has the proofs."""

from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from chess_encodings.model.board import Board
from chess_encodings.model.pieces import Piece
from prover.kernel.claim import Apply, Node, literal
from prover.kernel.codec import decode_node
from prover.kernel.quantities import INDEPENDENCE
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.terms import op
from prover.kernel.rules.theorems.geometry import MAX_AXES, Box, fresh
from prover.kernel.rules.theorems.local import query_in
from prover.kernel.rules.theorems.periodic import Periods
from prover.output.documents.blocks import Block, paragraph, table
from prover.output.documents.phrases import listed, say
from prover.output.proofs.diagrams import diagram, is_drawn, marked, numbered
from prover.output.proofs.reason import Reason, because
from prover.output.proofs.terms import neat

MAX_PATTERNS = 6
_CUT = "Cut each long side into one part of a length from {s} to {z}, and further parts of length {p}."
_STRETCH = (
    "Each long side is a base side from {s} to {z}, plus some periods of {p}. On each base board, repeat the band of "
    "the coordinates from {a} to {b} that often. Machine check: the pattern is periodic far enough past the band "
    "that this gives no cell a new neighbourhood."
)


@dataclass(frozen=True)
class Use:
    """A theorem is applied to this term."""

    term: Node
    scope: Scope

    def read(self, data: Any) -> Node:
        names = [*(span.variable for span in self.scope.spans), *(x.name for x in fresh("x", MAX_AXES))]
        return neat(decode_node(data, "number", "cells", "truth", numbers=names))

    def bases(self, start: int, period: int) -> list[Board]:
        board = query_in(self.term)[1]
        box = Box.of(op(INDEPENDENCE.name, literal(Piece("K")), board), self.scope, INDEPENDENCE)
        return list(Periods(box.sides, start, period).bases())


def _periods(start: int, period: int) -> dict[str, int]:
    return {"s": start, "z": start + period - 1, "p": period}


def _box(sides: Any) -> Node:
    return Apply("box", tuple(map(literal, sides)))


def _patterns(bases: list[Board], patterns: list[Any], is_weighted: bool) -> Iterator[Block]:
    for base, cells in list(zip(bases, patterns, strict=True))[:MAX_PATTERNS]:
        weights = Counter(map(tuple, cells))
        words = "On {B}, of total weight {n}" if is_weighted else "On {B}, with {n} cell(s)"
        shown = (say("{w} at {x}", w=weight, x=cell) if is_weighted else cell for cell, weight in weights.items())
        yield paragraph(words + (":" if is_drawn(base) else ": {S}."), B=_box(base), n=len(cells), S=listed(shown))
        yield from diagram(base, weights.get) if is_weighted else marked(base, cells)
    if len(bases) > MAX_PATTERNS:
        yield paragraph("The certificate has {n} more base board(s).", n=len(bases) - MAX_PATTERNS)


def _periodic(words: str, is_weighted: bool) -> Callable[..., Reason]:
    def reason(use: Use, start: int, period: int, margin: int, patterns: list[Any]) -> Reason:
        found = because(f"{words} {_STRETCH}", **_periods(start, period), a=margin, b=margin + period - 1)
        return found.showing(lambda: _patterns(use.bases(start, period), patterns, is_weighted))

    return reason


def _tiling(use: Use, start: int, period: int, tiles: list[list[int]]) -> Reason:
    words = _CUT + " An independent set is independent on each tile, so the tiles' bounds add up."
    rows = [(_box(sides), most) for most, *sides in tiles]
    return because(words, **_periods(start, period)).showing(lambda: table(["Tile", "Most pieces"], rows))


def _splicing(use: Use, start: int, period: int, swaps: list[Any], tours: list[Any]) -> Reason:
    def figures() -> Iterator[Block]:
        for tour in tours[:MAX_PATTERNS]:
            tile = Board(max(column) + 1 for column in zip(*tour, strict=True))
            words = "The tour of {B}" + (":" if is_drawn(tile) else " is {T}.")
            yield from (paragraph(words, B=_box(tile), T=listed(tour, " $->$ ")), *numbered(tile, tour))
        if len(tours) > MAX_PATTERNS:
            yield paragraph("The certificate has {n} more tour(s).", n=len(tours) - MAX_PATTERNS)

    return because(
        _CUT + " Each tile has a tour. The tours of two neighbours become one when the moves $a -> b$ of the earlier "
        "and $c -> d$ of the later give way to $a -> d$ and $c -> b$. Do so along a spanning tree of the tiles. For "
        "each long axis in turn, and in the later tile's coordinates, $a, b, c, d$ are {S}.",
        **_periods(start, period),
        S=listed(map(listed, swaps), "; "),
    ).showing(figures)


def _labels(use: Use, parts: list[Any]) -> Reason:
    is_clique = getattr(use.term, "name", "") == INDEPENDENCE.name
    effect = (
        "a move joins any two cells, so it holds at most one piece"
        if is_clique
        else "no cell attacks another, so it is a colour"
    )
    labels = (say("{f}, which takes at most {n} values", f=use.read(f), n=use.read(n)) for f, n in parts)
    return because(
        f"Sort the cells $(x_1, x_2, ...)$ into classes by {{L}}. Within a class, {effect}.",
        L=listed(labels, ", and by "),
    )


def _grids(use: Use, u: list[int], v: list[int], squares: list[Any]) -> Reason:
    grids = (
        say("one of side {s} from $({x}, {y})$", s=use.read(s), x=use.read(x), y=use.read(y)) for s, x, y in squares
    )
    return because(
        "Each move is a multiple of {u} or of {v}. Take square grids with those two steps: {G}. A piece dominates at "
        "most one row and one column of a grid, and no piece serves two grids. With fewer pieces than its side, a grid "
        "has a row and a column that are missed, and so is their crossing.",
        u=u,
        v=v,
        G=listed(grids, " and "),
    )


THEOREMS: dict[str, str | Callable[..., Reason]] = {
    "known": "This is an instance of a statement that is proved already.",
    "listing": "No cell is listed twice.",
    "unfolding": "Written out for the listed cells, the definition is a statement of arithmetic.",
    "construction": lambda use, members: because("Take the set {S}.", S=use.read(members)),
    "clique": lambda use, members: because("The cells of {S} all attack one another.", S=use.read(members)),
    "labels": _labels,
    "grids": _grids,
    "missed_line": lambda _, axis: because(
        "Fewer pieces than there are lines along axis {a} miss one of those lines. Each cell of it has to be attacked, "
        "and a piece attacks at most one of them in each direction that leads toward the line.",
        a=axis + 1,
    ),
    "smaller_box": lambda _, sides: because(
        "The board holds the box {B}, and nothing blocks, so the attacks there are the same.", B=_box(sides)
    ),
    "odd_board": "Each move changes the colour, so a closed tour has an even number of cells. All sides are odd.",
    "tiling": _tiling,
    "stretching": _periodic(
        "Take the pattern below, which meets the condition at each cell of each base board.", False
    ),
    "packing": _periodic(
        "Weigh the cells as below. All the weight has to be dominated, so divide "
        "it by the most that one piece dominates.",
        True,
    ),
    "splicing": _splicing,
    "overlapping": lambda _, seed: because(
        "Machine check: the box {B} has that many components, and none lies within the last layer of an axis that "
        "grows. Each cell of a new layer lies in a copy of that box, where it is linked to an older layer.",
        B=_box(seed),
    ),
    "rolled_up": lambda _, sides: because(
        "Roll the board onto the torus {B}, where linked cells stay linked. Machine check: the torus has that many "
        "components.",
        B=_box(sides),
    ),
    "one_move": "One move leads from the first cell to the second.",
    "up_to_two": lambda _, is_exact: because(
        "Distinct cells that no move joins are at least 2 apart."
        + " With a diameter of at most 2, they are no farther." * bool(is_exact)
    ),
    "runs": lambda use, legs: because(
        "Play {P}. A box is convex, so a straight run stays on it if its ends do.",
        P=listed((say("the move {m} {n} times", m=move, n=use.read(times)) for move, times in legs), ", and then "),
    ),
    "normal_words": "Each point of the lattice that can be reached has one normal word: the first of its shortest "
    "paths, with the order of the moves ignored. Machine check: these words fall into finitely many families, each a "
    "fixed word plus any number of some moves, and the bound holds on each family. No box has shorter paths than the "
    "lattice.",
    "potential": lambda use, f: because(
        "At the cell $(x_1, x_2, ...)$, let $f = {f}$. It is at most 0 at the "
        "start, and no move raises it by more than 1.",
        f=use.read(f),
    ),
    "descent": lambda use, f, region: because(
        "At the cell $(x_1, x_2, ...)$, let $f = {f}$. Where {R}, it is not negative, "
        "and each cell but the start has a move "
        "to it from another such cell, at which $f$ is less by at least 1.",
        f=use.read(f),
        R=use.read(region),
    ),
    "reversal": "Moves can be taken back, and so can a path.",
    "triangle": "One path may follow another.",
    "near_pairs": "The pairs at distance 1 are the moves, and the diameter bounds the distance of all other pairs.",
    "ball": (
        "One move reaches the cell itself and those that it attacks. As many moves as its eccentricity reach all cells."
    ),
}


def argument(name: str, term: Node, scope: Scope, witness: list[Any]) -> Reason:
    why = THEOREMS[name]
    return because(why) if isinstance(why, str) else why(Use(term, scope), *witness)
