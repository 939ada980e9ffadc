import io
import itertools
import random

import pytest

from chess_encodings.cnf.formula import Formula
from prover.backends import sat
from prover.backends.answers import Infeasible
from prover.kernel import lrat
from prover.kernel.step import Rejected

SQUARE = [(1, 2), (1, -2), (-1, 2), (-1, -2)]


def test_a_refutation_is_accepted():
    assert lrat.check(SQUARE, io.BytesIO(b"5 1 0 1 2 0\n5 d 1 2 0\n6 0 5 3 4 0\n")) is None


@pytest.mark.parametrize(
    ("clauses", "proof"),
    [
        ([(1, 2)], "2 0 0\n"),
        ([(1, 2)], "2 0 1 0\n"),
        ([(1,)], "2 0 1 1 0\n"),
        (SQUARE, ""),
        (SQUARE, "5 1 0 1 2 0\n"),
        (SQUARE, "5 1 0 1 2 0\n6 0 5 3 4"),
        (SQUARE, "5 1 0 1 2 0\n5 d 3 0\n6 0 5 3 4 0\n"),
        (SQUARE[:3], "4 -1 0 -1 0\n5 0 4 1 2 0\n"),
        (SQUARE[:3], "4 -1 0 4 0\n5 0 4 1 2 0\n"),
        (SQUARE, "5 x 0 1 0\n"),
    ],
)
def test_a_bad_refutation_is_rejected(clauses, proof):
    with pytest.raises(Rejected):
        lrat.check(clauses, io.BytesIO(proof.encode()))


def test_the_solvers_proofs_of_random_formulas_check():
    rng, refuted = random.Random(0), 0
    for _ in range(300):
        formula, size = Formula(), rng.randint(2, 8)
        for _ in range(rng.randint(3, 5 * size)):
            formula.add(rng.choice((-1, 1)) * rng.randint(1, size) for _ in range(rng.choice((1, 2, 3, 3, 3, 3, 3))))
        assignments = itertools.product(*((v, -v) for v in range(1, size + 1)))
        satisfiable = any(all(set(clause) & set(a) for clause in formula.clauses) for a in assignments)
        answer = sat.solve(formula)
        assert isinstance(answer, Infeasible) != satisfiable
        if not satisfiable:
            lrat.check(formula.clauses, answer.open())
            refuted += 1
    assert refuted > 50
