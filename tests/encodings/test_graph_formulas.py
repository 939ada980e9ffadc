"""The formulas of tours and placements have exactly the solutions that brute force finds."""

import itertools
import math
import random

import pytest
from pysat.solvers import Cadical195

import graph_oracle
import oracle
from chess_encodings.errors import TooLarge
from chess_encodings.model.graph import count_moves, move_graph
from forging import placement_formula
from graph_oracle import piece_of
from prover.kernel.quantities import DOMINATION, KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.placements import orbits_fixing
from prover.search.tours import models as tours


def models(formula, *families):
    """Each assignment to the variables of these families that extends to a solution, as the names that are true."""
    shown = {number: name[1:] for name, number in formula.names.items() if name[0] in families}
    found = []
    with Cadical195(bootstrap_with=[clause for clause in formula.clauses if clause]) as solver:
        while () not in formula.clauses and solver.solve():
            true = set(solver.get_model())
            found.append(frozenset(name for number, name in shown.items() if number in true))
            solver.add_clause([-number if number in true else number for number in shown])
    return found


@pytest.mark.parametrize("piece", oracle.RULED)
def test_the_listed_moves_are_the_oracles(piece):
    for board in [(1, 1), (1, 7), (5, 6), (3, 4, 1), (3, 3, 4), (2, 3, 2, 3)]:
        cells, graph = oracle.cells(board), move_graph(piece_of(piece), board)
        assert [[cells[x] for x in targets] for targets in graph.successors] == [*oracle.graph(piece, board).values()]
        arcs = {(a, b) for a, targets in enumerate(graph.successors) for b in targets}
        assert {(a, b) for b, sources in enumerate(graph.predecessors) for a in sources} == arcs
        assert count_moves(piece_of(piece), board) == len(arcs)


def test_too_many_cells_or_moves_are_not_listed():
    with pytest.raises(TooLarge, match=r"over 10\^18 cells"):
        move_graph(piece_of("N"), (10**18,) * 1000)
    with pytest.raises(TooLarge, match="moves on the board 200x200, and the limit"):
        move_graph(piece_of("Q"), (200, 200))


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("piece", "board"),
    [
        *[("K", board) for board in [(1, 1), (1, 2), (1, 3), (2, 2), (2, 4)]],
        *[("N", (3, 4)), ("R~", (2, 3)), ("Pbar", (1, 5)), ("Pbar | B~", (2, 4)), ("P | N", (3, 3))],
        *[("P | leaper(1)", (2, 3)), ("leaper(1)", (2, 2, 2)), ("P", (1, 2, 2))],
    ],
)
def test_tours_are_counted_exactly(piece, board, closed):
    cells = oracle.cells(board)
    expected = []
    for tour in graph_oracle.tours(piece, board, closed):
        nodes = [*map(cells.index, tour), *[len(cells)] * (not closed)]
        expected.append(sorted(itertools.pairwise([*nodes, nodes[0]])))
    cuts = [cut for n in range(1, len(cells) + (not closed)) for cut in itertools.combinations(range(len(cells)), n)]
    problem = piece_of(piece), board, not closed
    for formula in (tours.cover_formula(*problem, cuts), tours.numbered_formula(*problem)):
        assert sorted(map(sorted, models(formula, "move"))) == sorted(expected)


@pytest.mark.parametrize("name", ["domination", "independence"])
@pytest.mark.parametrize(("piece", "board"), list(graph_oracle.samples(1, 20, 9)))
def test_placements_are_counted_exactly_whatever_the_blocks_and_lines(name, piece, board):
    quantity, cells, rng = Quantity(KINDS[name], piece_of(piece), board), oracle.cells(board), random.Random(0)
    order = rng.sample(range(len(cells)), len(cells))
    odd = {"blocks": [order[i : i + 2] for i in range(0, len(order), 2)], "lines": [order[:2], order[1:]]}
    best = graph_oracle.best(name, piece, board)
    for pieces in (0, best - 1, best, best + 1, len(cells) + 1):
        counts = range(pieces + 1) if name == "domination" else range(pieces, len(cells) + 1)
        expected = {
            frozenset((cells.index(cell),) for cell in placed)
            for count in counts
            for placed in graph_oracle.placements(name, piece, board, count)
        }
        for data in ({}, odd):
            found = models(placement_formula(quantity, pieces=pieces, **data), "piece")
            assert (len(found), set(found)) == (len(expected), expected)


@pytest.mark.parametrize(
    ("name", "side", "pieces", "every", "distinct"),
    [("independence", 6, 6, 4, 1), ("independence", 8, 8, 92, 12), ("domination", 5, 3, 186, 37)],
)
def test_breaking_symmetry_leaves_one_queen_placement_of_each_kind(name, side, pieces, every, distinct):
    quantity = Quantity(KINDS[name], piece_of("Q"), (side, side))
    square = [[(first, a), (1 - first, b)] for first, a, b in itertools.product((0, 1), repeat=3)]
    assert len(models(placement_formula(quantity, pieces=pieces), "piece")) == every
    assert len(models(placement_formula(quantity, pieces=pieces, symmetries=square), "piece")) == distinct


@pytest.mark.parametrize("piece", ["Q", "B", "R", "P", "Pbar | B~"])
@pytest.mark.parametrize("board", [(3, 3, 3), (3, 2, 3), (4, 4)])
def test_cells_share_an_orbit_only_by_a_symmetry_that_moves_no_fixed_cell(piece, board):
    cells, graph, rng = oracle.cells(board), oracle.graph(piece, board), random.Random(0)
    images = []
    for order, flips in itertools.product(
        itertools.permutations(range(len(board))), itertools.product((0, 1), repeat=len(board))
    ):
        pairs = list(zip(order, flips, strict=True))
        image = {x: tuple(board[a] - 1 - x[a] if flip else x[a] for a, flip in pairs) for x in cells}
        if set(image.values()) == set(cells) and all(image[y] in graph[image[x]] for x in cells for y in graph[x]):
            images.append(image)
    quantity = Quantity(DOMINATION, piece_of(piece), board)
    assert len(set(orbits_fixing(quantity, []))) == oracle.orbits(piece, board)
    for count in (0, 1, 1, 1, 1, 2, 2, 2):
        fixed = rng.sample(range(math.prod(board)), count)
        fixing = [image for image in images if all(image[cells[x]] == cells[x] for x in fixed)]
        for cell, first in zip(cells, orbits_fixing(quantity, fixed), strict=True):
            assert any(image[cell] == cells[first] for image in fixing)
