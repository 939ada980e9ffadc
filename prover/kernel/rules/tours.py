"""Open and closed tours. A single cell is an open tour, and a closed tour has at least three cells."""

from collections.abc import Iterable
from itertools import pairwise

from chess_encodings.clock import tick
from chess_encodings.cnf.tours import cycle_cover, with_hub
from chess_encodings.model.attacks import attacks
from chess_encodings.model.board import FINITE, has_more_cells, index
from chess_encodings.model.graph import Graph, move_graph
from prover.kernel.arithmetic import Interval
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.lrat import require_refuted
from prover.kernel.quantities import CLOSED_TOUR, OPEN_TOUR, TOURS
from prover.kernel.step import FALSE, TRUE, Step, as_integer, as_list, require


@sound_on(*FINITE)
def tour(ledger: LedgerView, step: Step) -> Interval:
    """`tour` lists every cell once, each a move from the one before. If closed, a move leads back to the first."""
    quantity = step.about(*TOURS)
    cells, rule = step.cells("tour", quantity.board), quantity.rule
    require(len(set(cells)) == len(cells), "the tour visits a cell twice")
    require(not has_more_cells(quantity.board, len(cells)) and cells, "the tour misses a cell")
    if quantity.kind is CLOSED_TOUR:
        require(len(cells) >= 3, "a closed tour needs three cells")
        cells.append(cells[0])
    for source, target in pairwise(cells):
        tick()
        require(attacks(rule, quantity.board, source, target), "a step of the tour is not a move")
    return TRUE


def separates(graph: Graph, removed: Iterable[int], closed: bool) -> bool:
    """Whether the cells that are left fall into more connected parts than a tour could visit."""
    seen = set(removed)
    stretches, parts = max(1, len(seen) + (not closed)), 0
    for start in range(len(graph)):
        parts += start not in seen
        pending = {start} - seen
        while pending:
            tick()
            seen |= pending
            pending = {other for cell in pending for other in graph.adjacent[cell]} - seen
    return parts > stretches


@sound_on(*FINITE)
def separator(ledger: LedgerView, step: Step) -> Interval:
    """There is no tour if the cells not `removed` fall into too many parts, with no move from one to another.

    Removing s > 0 cells cuts a closed tour into at most s stretches, and an open one into s + 1. Each stretch stays
    in one part. A colour count is the case where the rarer colour is removed, and each other cell is a part.
    """
    quantity = step.about(*TOURS)
    graph = move_graph(quantity.piece, quantity.board)
    removed = [index(quantity.board, cell) for cell in step.cells("removed", quantity.board)]
    require(separates(graph, removed, quantity.kind is CLOSED_TOUR), "the removal leaves too few parts")
    return FALSE


@sound_on(*FINITE)
def no_tour(ledger: LedgerView, step: Step) -> Interval:
    """A tour is a cover by cycles that crosses each of the `cuts`, so there is none if that formula is refuted.

    A cut lists nodes by index: the cells, and for an open tour the hub after them.
    """
    quantity = step.about(*TOURS)
    graph, hub = move_graph(quantity.piece, quantity.board), quantity.kind is OPEN_TOUR
    nodes = with_hub(graph) if hub else graph
    cuts = [{as_integer(node, 0, len(nodes) - 1) for node in as_list(cut)} for cut in step.items("cuts")]
    require(all(0 < len(cut) < len(nodes) for cut in cuts), "a cut has nothing on one side")
    require_refuted(cycle_cover(nodes, hub, cuts), step)
    return FALSE
