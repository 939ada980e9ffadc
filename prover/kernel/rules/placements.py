"""Domination and independence, as stored certificates prove them. New proofs use the rules of `sets`.

A piece attacks the cells that it can move to. Cells are indices, but in `placement`.
"""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.cnf import placements
from chess_encodings.cnf.formula import Formula
from chess_encodings.model.board import FINITE, cell_at, cells, index
from chess_encodings.model.graph import MAX_MOVES, Graph, move_graph
from chess_encodings.model.isometries import Isometries
from chess_encodings.model.symmetry import symmetry
from prover.kernel.arithmetic import Interval
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.lrat import require_refuted
from prover.kernel.quantities import DOMINATION, PLACEMENTS
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, as_integer, as_list, require


def _problem(step: Step) -> tuple[Quantity, Graph, bool]:
    quantity = step.about(*PLACEMENTS)
    return quantity, move_graph(quantity.piece, quantity.board), quantity.kind is DOMINATION


def _sets(step: Step, key: str, graph: Graph) -> list[list[int]]:
    sets = [[as_integer(cell, 0, len(graph) - 1) for cell in as_list(entry)] for entry in step.items(key)]
    require(all(0 < len(entry) == len(set(entry)) for entry in sets), "a set is empty or has a cell twice")
    return sets


def beyond(quantity: Quantity, pieces: int) -> Interval:
    """What follows if so many pieces cannot be placed."""
    return Interval(pieces + 1) if quantity.kind is DOMINATION else Interval(0, pieces - 1)


@sound_on(*FINITE)
def placement(ledger: LedgerView, step: Step) -> Interval:
    """The pieces of `placement` occupy or attack every cell, or else none attacks another."""
    quantity, graph, dominating = _problem(step)
    placed = {index(quantity.board, cell) for cell in step.cells("placement", quantity.board)}
    if dominating:
        require(not graph.undominated(placed), "a cell is neither occupied nor attacked")
        return Interval(0, len(placed))
    require(all(placed.isdisjoint(graph.successors[cell]) for cell in placed), "one piece attacks another")
    return Interval(len(placed))


def _image(quantity: Quantity, entry: Any) -> list[int]:
    """Where a symmetry takes the cells. For each axis, `entry` has the axis that it copies, and 1 to reflect it.

    Where the symmetries are listed, the entry is two such things: that map, and a shift along the axes that wrap.
    """
    board, group = quantity.board, symmetry(quantity.piece, quantity.board)
    if isinstance(group, Isometries):
        rows, steps = as_list(entry, 2)
        mapping = tuple(
            (as_integer(axis), as_integer(flip)) for axis, flip in (as_list(row, 2) for row in as_list(rows))
        )
        require(mapping in group.maps, "the map is no symmetry")
        shift = tuple(map(as_integer, as_list(steps, len(board))))
        tick()
        return [index(board, group.moved(mapping, shift, x)) for x in cells(board)]
    pairs = [as_list(pair, 2) for pair in as_list(entry, len(board))]
    axes, flips = [as_integer(axis) for axis, _ in pairs], [as_integer(flip, 0, 1) for _, flip in pairs]
    for alike in group.classes:
        require(sorted(axes[axis] for axis in alike.axes) == sorted(alike.axes), "these axes may not be swapped")
        require(alike.sign_symmetric or not any(flips[axis] for axis in alike.axes), "this axis may not be reflected")
    tick()
    return [index(board, tuple(board[a] - 1 - x[a] if flip else x[a] for a, flip in pairs)) for x in cells(board)]


def placement_formula(step: Step) -> Formula:
    quantity, graph, dominating = _problem(step)
    blocks, symmetries = _sets(step, "blocks", graph), step.items("symmetries")
    require(sorted(cell for block in blocks for cell in block) == [*range(len(graph))], "the blocks are no partition")
    require(len(symmetries) * len(graph) <= MAX_MOVES, "there are too many symmetries")
    images = [_image(quantity, entry) for entry in symmetries]
    return placements.placement(graph, dominating, step.integer("pieces"), blocks, _sets(step, "lines", graph), images)


@sound_on(*FINITE)
def no_placement(ledger: LedgerView, step: Step) -> Interval:
    """So many `pieces` cannot be placed if their formula is refuted. `blocks`, `lines` and `symmetries` shape it."""
    require_refuted(placement_formula(step), step)
    return beyond(step.about(*PLACEMENTS), step.integer("pieces"))


def orbits_fixing(quantity: Quantity, fixed: Sequence[int], coarser: Sequence[int] = ()) -> Sequence[int]:
    """For each cell, the first of its orbit under the symmetries that move no `fixed` cell.

    Write the fixed cells and x as rows. Two x share an orbit iff the columns agree, up to permitted swaps and
    reflections. `coarser` is the result for fewer fixed cells: if it shows no symmetry, none is left.
    """
    if coarser and len(set(coarser)) == len(coarser):
        return coarser
    board, group = quantity.board, symmetry(quantity.piece, quantity.board)
    if isinstance(group, Isometries):
        return [index(board, first) for first in group.orbits_fixing([cell_at(board, cell) for cell in fixed])]
    everywhere, columns = list(cells(board)), []
    for number, alike in enumerate(group.classes):
        for axis in alike.axes:
            tick()
            plain = [(*(everywhere[cell][axis] for cell in fixed), x) for x in range(alike.side)]
            names = [
                (number, min(c, tuple(alike.side - 1 - x for x in c)) if alike.sign_symmetric else c) for c in plain
            ]
            columns.append([names[cell[axis]] for cell in everywhere])
    first: dict[Any, int] = {}
    return [first.setdefault(tuple(sorted(key)), cell) for cell, key in enumerate(zip(*columns, strict=True))]


def survivors(rows: Sequence[tuple[Sequence[int], int]], free: set[int], orbit: Sequence[int], left: int) -> set[int]:
    """The free cells that could hold one of the `left` pieces, given weighted sets of cells.

    A set of positive weight holds at least one of those pieces, and one of negative weight at most one. So does
    each symmetric image. Let a cell's load be the weight of the sets that it is in, averaged over its orbit. Then
    the pieces' loads add up to at least the total weight, and no piece has more than the greatest load.
    """
    sizes, loads = Counter(orbit[cell] for cell in free), [0] * len(orbit)
    for row, weight in rows:
        tick()
        for cell in free.intersection(row):
            loads[orbit[cell]] += weight
    scale = math.lcm(*sizes.values())
    mean = {first: loads[first] * scale // count for first, count in sizes.items()}
    needed = scale * sum(weight for _, weight in rows) - (left - 1) * max(mean.values(), default=0)
    return {cell for cell in free if mean[orbit[cell]] >= needed}


@sound_on(*FINITE)
def branching(ledger: LedgerView, step: Step) -> Interval:
    """So many `pieces` cannot be placed, by exact LP duals and cases. The `tree` lists its nodes in preorder.

    A case has some pieces placed, and the others on its free cells. A cell splits it: a piece stands there, or
    none stands in its orbit, since a symmetry of the case would take that piece there. A list of [row, weight]
    keeps the `survivors` free, and closes the case if there are none. For domination a row is a cell that is not
    yet dominated, and stands for the cells that would dominate it. For independence it is one of the `cliques`.
    """
    quantity, graph, dominating = _problem(step)
    pieces, cliques = step.integer("pieces"), _sets(step, "cliques", graph)
    for clique in map(set, cliques):
        tick()
        require(all(clique.difference(graph.adjacent[cell]) == {cell} for cell in clique), "a set is not a clique")
    cases: list[tuple[list[int], set[int], Sequence[int]]] = [([], set(range(len(graph))), orbits_fixing(quantity, []))]
    for entry in step.items("tree"):
        tick()
        require(0 < len(cases) * len(graph) <= MAX_MOVES, "the tree goes on after its last case, or is too deep")
        placed, free, orbit = cases.pop()
        require(len(placed) < pieces + dominating, "a case has too many pieces")
        if type(entry) is int:
            require(entry in free, "a case is split at a cell that is not free")
            cases.append((placed, {cell for cell in free if orbit[cell] != orbit[entry]}, orbit))
            rest = free.difference([entry], () if dominating else graph.adjacent[entry])
            cases.append(([*placed, entry], rest, orbits_fixing(quantity, [*placed, entry], orbit)))
            continue
        last = len(graph if dominating else cliques) - 1
        pairs = (as_list(pair, 2) for pair in as_list(entry))
        weights = {as_integer(row, 0, last): as_integer(weight, 1) for row, weight in pairs}
        if dominating:
            require(weights and weights.keys() <= graph.undominated(placed), "the weights need undominated cells")
        rows = [([r, *graph.predecessors[r]], w) if dominating else (cliques[r], -w) for r, w in weights.items()]
        if free := survivors(rows, free, orbit, pieces - len(placed)):
            cases.append((placed, free, orbit))
    require(not cases, "a case is left open")
    return beyond(quantity, pieces)
