"""Each export is solved from its text, by a reader that the product does not use."""

import operator
import random
import re
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from ortools.sat.python import cp_model
from pysat.formula import CNF
from pysat.solvers import Cadical195

import oracle
import prover
from chess_encodings.errors import BadInput

RELATIONS = {"<": operator.lt, "<=": operator.le, "=": operator.eq, "!=": operator.ne, ">=": operator.ge}
HIGHS = """
import sys, highspy
solver = highspy.Highs()
solver.silent()
assert solver.readModel(sys.argv[1]).name != "kError"
solver.run()
print(solver.getModelStatus().name)
"""


def solve_dimacs(text):
    formula = CNF(from_string=text)
    variables, clauses = map(int, re.search(r"^p cnf (\d+) (\d+)$", text, re.MULTILINE).groups())
    assert formula.nv <= variables
    assert len(formula.clauses) == clauses
    with Cadical195() as solver:
        for clause in formula.clauses:
            solver.add_clause(clause)
        return solver.solve()


def solve_cpsat(text):
    model, solver = cp_model.CpModel(), cp_model.CpSolver()
    assert model.proto.parse_text_format(text)
    solver.parameters.num_workers = 1
    return {cp_model.OPTIMAL: True, cp_model.INFEASIBLE: False}[solver.solve(model)]


def solve_lp(text):
    """In a process of its own, since ortools loads another build of HiGHS."""
    with tempfile.TemporaryDirectory() as folder:
        (path := Path(folder, "problem.lp")).write_text(text)
        status = subprocess.run([sys.executable, "-c", HIGHS, path], capture_output=True, text=True, check=True).stdout
    return {"kOptimal": True, "kInfeasible": False}[status.strip()]


SOLVERS = {"dimacs": solve_dimacs, "cpsat": solve_cpsat, "lp": solve_lp}


def shown(statement, format):
    """What solving the file shows of the statement, by the file's own reading: True, False, or None for nothing."""
    text = prover.encode(statement, format)
    [(kind, truth)] = re.findall(r"^\S (satisfiable iff|if unsatisfiable) the statement is (true|false)$", text, re.M)
    solvable = SOLVERS[format](text)
    if kind == "satisfiable iff":
        return solvable == (truth == "true")
    return None if solvable else truth == "true"


def random_comparison(rng):
    piece, board = rng.choice(oracle.RULED), oracle.random_board(rng, 16, (2, 2, 3))
    name = rng.choice(["distance", "eccentricity", "radius", "diameter"])
    cells = [oracle.random_cell(rng, board) for _ in range({"distance": 2, "eccentricity": 1}.get(name, 0))]
    value, relation = getattr(oracle, name)(piece, board, *cells), rng.choice(list(RELATIONS))
    number = rng.choice([oracle.INF, *(min(value, 4) + shift for shift in (-1, 0, 0, 1))])
    arguments = ", ".join([piece, oracle.board_text(board), *map(oracle.cell_text, cells)])
    return f"{name}({arguments}) {relation} {number}", RELATIONS[relation](value, number)


@pytest.mark.long
@pytest.mark.parametrize("format", SOLVERS)
def test_small_comparisons_are_exact(format):
    rng = random.Random(format)
    for _ in range({"dimacs": 60, "cpsat": 15, "lp": 6}[format]):
        statement, truth = random_comparison(rng)
        assert shown(statement, format) is truth, statement


@pytest.mark.parametrize(("word", "join"), [("and", operator.and_), ("or", operator.or_), ("implies", operator.le)])
def test_joined_comparisons_are_exact(word, join):
    rng = random.Random(word)
    for _ in range(10):
        (first, a), (second, b) = random_comparison(rng), random_comparison(rng)
        assert shown(f"{first} {word} not {second}", "dimacs") is join(a, not b), (first, second)


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("format", SOLVERS)
@pytest.mark.parametrize(
    ("statement", "truth"),
    [
        ("d_1000^3(N) < 1000", False),
        ("d_1000^2(N) >= 668", None),
        ("distance(N, 10^18, (0,0), (10^17,0)) > 10^16", True),
    ],
)
def test_leapers_on_boards_that_cannot_be_listed(statement, truth, format):
    assert shown(statement, format) is truth


@pytest.mark.parametrize("format", ["cpsat", "lp"])
@pytest.mark.parametrize("statement", ["d_1000^50(N) >= 16651", "r_1000^4(N) >= 667"])
def test_the_knights_lower_bounds(statement, format):
    assert shown(statement, format) is True


def test_the_queens_radius():
    assert shown("r_100^4(Q) >= 4", "dimacs") is True


def test_an_export_is_the_same_each_time():
    assert prover.encode("d_100^5(N) > 160", "lp") == prover.encode("d_100^5(N) > 160", "lp")


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("1 = 1", "one quantity"),
        ("d_4^2(N)", "one quantity"),
        ("d_4^2(N) > r_4^2(N)", "one quantity"),
        ("d_4^2(N) mod 2 = 1", "one quantity"),
        ("d_n^2(N) > 3 for n in 4..5", "one quantity"),
        ("d_1000^50(B~) < inf", "no finite bound"),
        ("mean_distance(K, 4, 2) > 1", "no encoding"),
        ("d_4^2(P~) > 3", "no encoding"),
        ("d_1000^50(N) = 16651", "each inequality"),
        ("d_8^50000(N) > 9", "more than"),
    ],
)
def test_other_statements_are_refused(statement, cause):
    with pytest.raises(BadInput, match=cause):
        prover.encode(statement)
