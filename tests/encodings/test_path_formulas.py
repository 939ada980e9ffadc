"""The binary gadgets and the path formulas, against arithmetic and the oracle."""

import itertools
import random

import pytest
from pysat.solvers import Cadical195

import oracle
from chess_encodings.cnf import path
from chess_encodings.cnf.binary import Arithmetic, constant
from chess_encodings.cpsat import path as integer_path
from chess_encodings.errors import TooLarge
from chess_encodings.model.pieces import rule_of
from prover.backends import cpsat
from prover.backends.answers import Solution
from prover.kernel.evaluate import Evaluator
from prover.language import parse


def rule(piece):
    return rule_of(Evaluator().quantity(parse(f"radius({piece}, 2, 3) = 1").args[0], {}).piece)


def satisfiable(formula):
    with Cadical195() as solver:
        for clause in formula.clauses:
            solver.add_clause(clause)
        return solver.solve()


def journeys(piece, count):
    rng = random.Random(piece)
    for _ in range(count):
        board = oracle.random_board(rng)
        x, y = oracle.random_cell(rng, board), oracle.random_cell(rng, board)
        yield board, x, y, oracle.distance(piece, board, x, y)


def test_sums_and_comparisons_of_three_bits():
    for a, b, c in itertools.product(range(8), repeat=3):
        formula = Arithmetic()
        formula.require_sum(constant(a, 3), constant(b, 3), constant(c, 3))
        assert satisfiable(formula) == ((a + b) % 8 == c)
    for a, b in itertools.product(range(8), repeat=2):
        formula = Arithmetic()
        formula.require_at_most(constant(a, 3), constant(b, 3))
        assert satisfiable(formula) == (a <= b)


def test_multiples_of_three_bits():
    for factor, a, c in itertools.product((-7, -2, -1, 0, 3, 6, 11), range(8), range(8)):
        formula = Arithmetic()
        formula.require_equal(formula.multiple(factor, constant(a, 3)), constant(c, 3), formula.variable("always"))
        formula.add([formula.variable("always")])
        assert satisfiable(formula) == (factor * a % 8 == c)


@pytest.mark.long(keep=6)
@pytest.mark.parametrize("piece", oracle.RULED)
def test_the_formulas_agree_with_the_oracle(piece):
    moving = rule(piece)
    for board, x, y, distance in journeys(piece, 5):
        for moves in {min(4, distance), min(3, max(0, distance - 1))}:
            assert satisfiable(path.path(moving, board, x, y, moves)) == (distance <= moves), (board, x, y, moves)
        if distance <= 5:
            for width in (1, 2, 7):
                assert satisfiable(path.wrapped_path(moving, board, x, y, distance, width)), (board, x, y, width)


@pytest.mark.parametrize("piece", oracle.RULED)
def test_the_integer_model_agrees_with_the_oracle(piece):
    for board, x, y, distance in journeys(piece, 2):
        for moves in {min(4, distance), min(3, max(0, distance - 1))}:
            answer = cpsat.solve_model(*integer_path.path(rule(piece), board, x, y, moves))
            assert isinstance(answer, Solution) == (distance <= moves), (board, x, y, moves)


def test_wrapping_ignores_the_edges_and_the_high_bits():
    board, corner = (1000, 1000), (0, 0)
    assert satisfiable(path.wrapped_path(rule("Q"), board, corner, (1, 17), 1, 4))
    assert not satisfiable(path.wrapped_path(rule("Q"), board, corner, (1, 17), 1, 5))
    assert satisfiable(path.wrapped_path(rule("N"), (4, 4), corner, (1, 1), 2, 6))
    assert not satisfiable(path.path(rule("N"), (4, 4), corner, (1, 1), 2))


def test_the_size_grows_with_the_logarithm_of_the_side():
    def clauses(n, k):
        return len(path.path(rule("Q~"), (n,) * k, (0,) * k, (n - 1,) * k, 3).clauses)

    assert clauses(10**18, 4) < 3.2 * clauses(10**6, 4)
    assert clauses(8, 40) < 11 * clauses(8, 4)


def test_absurd_paths_are_refused_at_once():
    with pytest.raises(TooLarge):
        path.path(rule("Q"), (8, 8), (0, 0), (1, 2), 10**30)
