"""Forged tours, separators, cuts, placements and duals."""

import itertools
import math
import random

import pytest

import graph_oracle
from chess_encodings.model.graph import move_graph
from forging import placement_data, placement_formula
from graph_oracle import piece_of
from prover.backends import sat
from prover.kernel.arithmetic import Interval
from prover.kernel.ledger import Ledger
from prover.kernel.quantities import DOMINATION, KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.rules import CHECKERS
from prover.kernel.step import FALSE, TRUE, Rejected, Step
from prover.search.tours import models as tour_models

SQUARE = [(0, 0), (0, 1), (1, 1), (1, 0)]


def justified(rule, name, piece, board, lrat=None, **data):
    """The bounds that the step gives, or None if it is rejected."""
    try:
        return CHECKERS[rule](
            Ledger(CHECKERS), Step(rule, Quantity(KINDS[name], piece_of(piece), board), FALSE, data, lrat)
        )
    except Rejected:
        return None


def test_a_tour_visits_every_cell_once_by_moves():
    assert justified("tour", "closed_tour", "R~", (2, 2), tour=SQUARE) == TRUE
    for forged in ([], SQUARE[:3], [*SQUARE, (0, 0)], SQUARE[:2] * 2, sorted(SQUARE), [*SQUARE[:3], (1, 2)], None):
        assert justified("tour", "open_tour", "R~", (2, 2), tour=forged) is None
    assert justified("tour", "open_tour", "K", (10**18,) * 2, tour=SQUARE) is None
    assert justified("tour", "domination", "R~", (2, 2), tour=SQUARE) is None


def test_a_tour_keeps_direction_and_closes_only_with_three_cells():
    file = [(0, 0), (0, 1), (0, 2)]
    assert justified("tour", "open_tour", "Pbar", (1, 3), tour=file) == TRUE
    assert justified("tour", "open_tour", "Pbar", (1, 3), tour=file[::-1]) is None
    assert justified("tour", "closed_tour", "Pbar", (1, 3), tour=file) is None
    assert justified("tour", "closed_tour", "R~", (1, 3), tour=file) == TRUE
    assert justified("tour", "closed_tour", "R~", (1, 2), tour=file[:2]) is None


@pytest.mark.parametrize("closed", [False, True])
@pytest.mark.parametrize(
    ("piece", "board"), [("leaper(1)", (3, 3)), ("K", (1, 4)), ("K", (1, 1)), ("Pbar", (1, 4)), ("Pbar | B~", (2, 4))]
)
def test_no_removal_refutes_a_tour_that_exists(piece, board, closed):
    cells, name = list(itertools.product(*map(range, board))), "closed_tour" if closed else "open_tour"
    removals = [removed for n in range(len(cells) + 1) for removed in itertools.combinations(cells, n)]
    refuted = any(justified("separator", name, piece, board, removed=removed) for removed in removals)
    assert not (refuted and graph_oracle.has_tour(piece, board, closed))
    assert refuted == (closed and (piece, board) in [("leaper(1)", (3, 3)), ("K", (1, 4))])


@pytest.mark.parametrize(("name", "cut"), [("closed_tour", []), ("closed_tour", range(4)), ("open_tour", range(5))])
def test_a_cut_needs_two_sides(name, cut):
    refutation = sat.solve(tour_models.cover_formula(piece_of("K"), (2, 2), name == "open_tour", [cut]))
    assert justified("no_tour", name, "K", (2, 2), refutation.open, cuts=[list(cut)]) is None


def test_a_refutation_of_tours_holds_for_its_own_formula_only():
    cycle, cuts = tour_models.search_with_cuts(piece_of("N"), (3, 8), False)
    proof = sat.solve(tour_models.cover_formula(piece_of("N"), (3, 8), False, cuts)).open
    assert cycle is None
    assert justified("no_tour", "closed_tour", "N", (3, 8), proof, cuts=cuts) == FALSE
    assert justified("no_tour", "closed_tour", "N", (3, 8), None, cuts=cuts) is None
    assert justified("no_tour", "closed_tour", "N", (3, 8), proof, cuts=[]) is None
    assert justified("no_tour", "closed_tour", "N", (3, 8), proof, cuts=[*cuts, [24]]) is None
    assert justified("no_tour", "open_tour", "N", (3, 8), proof, cuts=cuts) is None
    assert justified("no_tour", "closed_tour", "N", (3, 10), proof, cuts=cuts) is None


def test_a_placement_is_checked_with_the_direction_of_attack():
    assert justified("placement", "domination", "Pbar", (1, 3), placement=[(0, 0)]) == Interval(0, 1)
    assert justified("placement", "domination", "Pbar", (1, 3), placement=[(0, 2)]) is None
    assert justified("placement", "domination", "Q", (1, 1), placement=[]) is None
    assert justified("placement", "independence", "Pbar", (1, 4), placement=[(0, 3), (0, 0)]) == Interval(2)
    assert justified("placement", "independence", "Pbar", (1, 4), placement=[(0, 2), (0, 0)]) is None
    assert justified("placement", "independence", "Q", (2, 2), placement=[(0, 0)] * 3) == Interval(1)
    assert justified("placement", "independence", "Q", (2, 2), placement=[(0, 0), (5, 7)]) is None


def test_a_refutation_of_placements_holds_for_its_own_formula_only():
    quantity = Quantity(DOMINATION, piece_of("Q"), (5, 5))
    data = placement_data(quantity, pieces=2)
    proof = sat.solve(placement_formula(quantity, **data)).open
    assert justified("no_placement", "domination", "Q", (5, 5), proof, **data) == Interval(3)
    assert justified("no_placement", "domination", "Q", (5, 5), proof, **{**data, "pieces": 3}) is None
    assert justified("no_placement", "independence", "Q", (5, 5), proof, **data) is None
    assert justified("no_placement", "domination", "Q | N", (5, 5), proof, **data) is None


@pytest.mark.parametrize(
    ("piece", "board", "change"),
    [
        ("Q", (2, 2), {"blocks": [[0, 1, 2]]}),
        ("Q", (2, 2), {"blocks": [[0, 1, 2, 3], [3]]}),
        ("Q", (2, 2), {"lines": [[4]]}),
        ("Q", (2, 2), {"symmetries": [[[0, 0], [0, 0]]]}),
        ("Q", (2, 3), {"symmetries": [[[1, 0], [0, 0]]]}),
        ("Pbar", (3, 3), {"symmetries": [[[0, 0], [1, 1]]]}),
        ("Pbar", (3, 3), {"symmetries": [[[1, 0], [0, 0]]]}),
        ("B", (2, 2, 2), {"symmetries": [[[2, 0], [1, 0], [0, 0]]]}),
    ],
)
def test_no_formula_is_built_from_a_false_symmetry_or_partition(piece, board, change):
    quantity = Quantity(DOMINATION, piece_of(piece), board)
    with pytest.raises(Rejected):
        placement_formula(quantity, pieces=1, **change)


def test_forged_duals():
    def rooks(name, pieces, tree, cliques=()):
        return justified("branching", name, "R~", (2, 2), pieces=pieces, tree=tree, cliques=cliques)

    assert rooks("independence", 3, [[[0, 1]]], [[0, 1]]) == Interval(0, 2)  # a rank stands for its images
    assert rooks("independence", 2, [[[0, 1]]], [[0, 1]]) is None
    assert rooks("independence", 2, [[[0, 1]]], [[0, 1, 2, 3]]) is None
    assert rooks("independence", 2, [[[0, -1]]], [[0, 1]]) is None
    assert rooks("independence", 2, [0, 3, [], [], []]) is None
    assert rooks("independence", 0, [0, [], []]) is None
    assert rooks("domination", 1, [[[0, 1]]]) == Interval(2)
    assert rooks("domination", 1, [0, [[3, 1]], [[0, 1]]]) == Interval(2)
    for tree in ([], [[]], [[[0, 1]]] * 2, [0, [[3, 1]]], [0, [[0, 1]], [[0, 1]]], [4], [[[0, 0]]], [[[-1, 1]]]):
        assert rooks("domination", 1, tree) is None
    assert rooks("domination", 2, [[[0, 1]]]) is None
    assert rooks("domination", 2, [0, 3, [], [[3, 1]], [[0, 1]]]) is None


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("name", ["domination", "independence"])
@pytest.mark.parametrize("board", [(4, 4), (2, 2, 3)])
def test_a_random_tree_proves_nothing_false(name, board):
    rng, cells, accepted = random.Random(name), range(math.prod(board)), 0
    for piece in ["Q", "R~", "N", "K", "B", "R", "P", "Pbar | B~"] * 40:
        splits = rng.sample(cells, rng.randint(0, 2))
        leaves = [
            [[row, rng.randint(1, 3)] for row in rng.sample(cells, rng.randint(1, 12))] for _ in range(len(splits) + 1)
        ]
        near = move_graph(piece_of(piece), board).adjacent
        data = {
            "tree": splits + leaves,
            "cliques": [[x, *near[x][-1:]] for x in cells],
            "pieces": rng.choice([1, 2, 3, 9, 13]),
        }
        if bounds := justified("branching", name, piece, board, **data):
            accepted += 1
            assert bounds.low <= graph_oracle.best(name, piece, board) <= bounds.high
    assert accepted
