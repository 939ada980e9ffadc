import itertools
import random

import pytest
from pysat.solvers import Cadical195

import oracle
import prover
from chess_encodings.cnf import layers
from chess_encodings.model import moves
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.pieces import rule_of
from chess_encodings.model.symmetry import symmetry
from prover.kernel.codec import decode_piece, encode_node
from prover.language import parse


def piece_of(name):
    return decode_piece(encode_node(parse(f"radius({name}, 2, 2)").args[0]))


# The cells one move from (1,0,0) on the 4^3 board, as Ripà's figures have them (arXiv:2311.00016).
LINES = "000 200 300 110 120 130 101 102 103"
FIGURES = {
    "Bbar": "011 211 322",
    "B": "010 210 320 011 211 322",
    "R*": f"{LINES} 010 210 320 001 201 302 111 122 133",
    "R": f"{LINES} 001 201 302 111 122 133",
    "R~": LINES,
    "Q": f"{LINES} 001 201 302 111 122 133 010 210 320 011 211 322",
    "K": "000 200 010 110 210 001 101 201 011 111 211",
    "P": "110 120 101 111 102 122",
    "Pbar": "110 120",
    "B~": "010 210 320 001 111 201 122 302 133",
    "Beven": "010 210 320 001 111 201 122 302 133",
}


def caption(piece, cells):
    listed = ", ".join(f"({','.join(cell)})" for cell in ["100", *cells.split()])
    return prover.check(f"S_1({piece}; 4,3; 1,0,0) = {{{listed}}}")


@pytest.mark.parametrize(("piece", "cells"), FIGURES.items())
def test_figure_captions(piece, cells):
    assert caption(piece, cells)


def test_the_knights_caption_has_five_cells_too_many():
    found = caption("N", "020 220 200 300 110 120 130 310 121 301 002 112 202").counterexample
    assert (found["missing"], found["extra"]) == ([], [[1, 1, 0], [1, 2, 0], [1, 3, 0], [2, 0, 0], [3, 0, 0]])


@pytest.mark.long(keep=6)
@pytest.mark.parametrize("name", oracle.RULED)
def test_moves_and_their_counts(name):
    rng, rule = random.Random(name), rule_of(piece_of(name))
    for board in [(17, 9), (2, 2, 2, 2, 3), *(oracle.random_board(rng) for _ in range(4))]:
        edges = oracle.graph(name, board)
        assert moves.total_power(rule, board) == sum(map(len, edges.values()))
        for x in rng.sample(list(edges), min(4, len(edges))):
            assert sorted(neighbours(rule, board, x)) == [y for y in edges if rule.joins(x, y)] == edges[x]
            assert moves.power(rule, board, x) == len(edges[x])


@pytest.mark.parametrize("name", ["R", "B", "P", "Pbar", "B | R", "Pbar | R~", "P | B", "Pbar | K", "N"])
def test_symmetry_is_exactly_that_of_the_moves(name):
    for board in [(3, 3), (3, 3, 3), (2, 2, 2), (3, 2, 3), (1, 3, 3), (3, 1, 3), (2, 3, 3, 2)]:
        found = symmetry(piece_of(name), board)
        assert found.orbit_count() == len(list(found.representatives())) == oracle.orbits(name, board)
        assert sum(map(found.orbit_size, found.representatives())) == len(oracle.cells(board))


def test_inclusion():
    for board, (a, b) in itertools.product([(4, 4), (2, 3, 3)], itertools.product(oracle.RULED[::2], repeat=2)):
        larger, smaller = oracle.graph(a, board), oracle.graph(b, board)
        expected = all(set(smaller[x]) <= set(larger[x]) for x in larger)
        assert moves.includes(rule_of(piece_of(a)), rule_of(piece_of(b)), board) == expected


def test_counts_on_a_board_too_wide_to_walk():
    n = 10**18
    assert prover.check(f"power(Q, {n}, (0, 0)) = 3 * ({n} - 1) and mean_power(R~, {n}, 3) = 3 * ({n} - 1)")
    assert prover.check(f"{n}^2 * mean_power(B~, {n}, 2) = 2 * {n} * ({n} - 1) * (2 * {n} - 1) / 3")


@pytest.mark.parametrize("name", ["N", "Q~", "B", "P", "rider(1,2) | leaper(1)"])
def test_layer_formulas_have_a_model_for_exactly_the_right_cells(name):
    board, rule = (4, 3), rule_of(piece_of(name))
    cells = oracle.cells(board)
    for t in range(4):
        far, centre = layers.far_pair(rule, board, cells, None, t), layers.centre(rule, board, cells, None, t)
        with Cadical195(bootstrap_with=far.clauses) as solver:
            for x, y in itertools.product(cells, cells):
                found = solver.solve([far.names["source", x], far.names["target", y]])
                assert found == (oracle.distance(name, board, x, y) > t)
        with Cadical195() as solver:
            solver.append_formula(centre.clauses)
            for x in cells:
                assert solver.solve([centre.names["source", x]]) == (oracle.eccentricity(name, board, x) <= t)
