"""Distances, radii and diameters without listing the board."""

import random

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

import oracle
import prover
from prover.backends import process
from prover.backends.answers import Infeasible, Solution
from prover.faults import Fault
from prover.language import parse
from prover.search import tuning
from prover.search.distance import eccentricity_bounds, path_construction, path_formulas, projection, sieve
from prover.search.portfolio.searcher import Searcher
from prover.search.tactic import Goal


def question(text):
    context = Searcher("auto", trust_solver=False)
    return context, context.quantity(parse(f"{text} = 0").args[0], {})


def run(tactics, context, goal, engine=None):
    for tactic in tactics:
        open_goal = not goal.is_met(context.bounds(goal.quantity))
        if open_goal and engine in (None, tactic.engine) and tactic.cost(goal, context) is not None:
            tactic.run(goal, context)
    return context.bounds(goal.quantity)


def distance_text(piece, board, x, y):
    return f"distance({piece}, {oracle.board_text(board)}, {oracle.cell_text(x)}, {oracle.cell_text(y)})"


@pytest.mark.parametrize("piece", oracle.RULED)
def test_paths_agree_with_the_oracle(piece, monkeypatch):
    monkeypatch.setattr(
        path_formulas, "_first_count", lambda distance, moves: 1
    )  # so that small boards are projected too
    rng = random.Random(piece)
    for _ in range(2):
        board = oracle.random_board(rng, dimensions=(2, 3, 4))
        x, y = oracle.random_cell(rng, board), oracle.random_cell(rng, board)
        value = oracle.distance(piece, board, x, y)
        for moves in {min(3, max(0, value - 1)), min(3, value)}:
            context, distance = question(distance_text(piece, board, x, y))
            goal = Goal(distance, moves)
            bounds = run(path_formulas.TACTICS, context, goal, "sat")
            assert goal.is_met(bounds)
            assert bounds.low <= value <= bounds.high


@pytest.mark.parametrize("piece", ["Q", "Qbar", "R", "B~", "rider(1,2)", "B | N", "Pbar | R~"])
def test_far_cells_and_volumes_stay_below_the_oracle(piece, monkeypatch):
    monkeypatch.setattr(tuning.FarCells, "small_board", 0)
    rng = random.Random(piece)
    for board in ((1, 7), (2, 5, 6), oracle.random_board(rng)):
        for name, cells in (("radius", []), ("diameter", []), ("eccentricity", [oracle.random_cell(rng, board)])):
            arguments = ", ".join([piece, oracle.board_text(board), *map(oracle.cell_text, cells)])
            context, subject = question(f"{name}({arguments})")
            value = getattr(oracle, name)(piece, board, *cells)
            for engine in ("sat", "count"):
                assert run(eccentricity_bounds.TACTICS, context, Goal(subject, min(2, value)), engine).low <= value


@pytest.mark.parametrize("piece", ["R*", "Qeven", "BS"])
def test_a_path_on_few_axes_extends_to_many(piece, monkeypatch):
    context, distance = question(f"distance({piece}, 8, diag(0, 999), diag(7, 999))")
    solved, call = [], process.call
    monkeypatch.setattr(process, "call", lambda *job: solved.append(len(job[3].board)) or call(*job))
    assert run(path_formulas.TACTICS, context, Goal(distance, 2), "sat").high <= 2
    assert max(solved) < 50


@pytest.mark.parametrize(
    ("piece", "target", "moves"),
    [("Q", "cell(i for i in 1..1000)", 10), ("Q~", "diag(5, 1000)", 500), ("R~", "diag(5, 1000)", 1000)],
)
def test_direct_paths(piece, target, moves):
    context, distance = question(f"distance({piece}, 2000, diag(0, 1000), {target})")
    assert run(path_construction.TACTICS, context, Goal(distance, 1)).high == moves


@pytest.mark.parametrize(
    ("statement", "engine", "verdict"),
    [
        ("distance(Q, 1000, (0,0,0), (261,120,507)) = 3", "cpsat", "proved"),
        (
            "distance(B, 10^18, (0,0,0), (471325123412341237,495185987698761111,683244135724683579)) = 3",
            "sat",
            "proved",
        ),
        ("distance(Q, 10^9, (0,0,0), (1000,20000000,20001000)) <= 1", "cpsat", "refuted"),
        ("distance(Q, 8, diag(0, 1000), cell(i mod 8 for i in 1..1000)) = 3", "sat", "proved"),
        ("r_1000^3(Q) >= 3", "sat", "proved"),
        ("radius(Q~, 100x200x300x400) <= 3", "sat", "refuted"),
        ("eccentricity(Q | N, 60, (30,30,30)) >= 3", "sat", "proved"),
        ("d_11^100(Q) <= 3", "sat", "refuted"),
        ("d_1000000^4(Q) >= 4 and r_10^100(Q) >= 3", "auto", "proved"),
    ],
)
def test_large_boards(statement, engine, verdict, tmp_path):
    result = prover.check(statement, engine=engine, timeout=120, certificate=tmp_path / "proof.zip")
    assert (result.verdict, result.evidence) == (verdict, "certified")
    assert engine == "auto" or engine in result.engines
    assert prover.verify(tmp_path / "proof.zip")


@pytest.mark.parametrize(
    ("name", "text", "moves", "at_most"),
    [
        ("projection", "radius(BS, 10, 10000)", 2, False),
        ("inclusion", "radius(R*, 10^6, 4)", 3, False),
        ("inclusion", "diameter(R~ | N, 10^6, 4)", 4, True),
    ],
)
def test_bounds_carry_over(name, text, moves, at_most):
    context, subject = question(text)
    bounds = run(
        [tactic for tactic in projection.TACTICS if tactic.name.startswith(name)], context, Goal(subject, moves)
    )
    assert bounds.high <= moves if at_most else bounds.low > moves
    assert context.trace.steps[-1].rule == name


def test_the_sieve_finds_gaps_that_no_two_lengths_make():
    found = sieve.unreached([-1, 0, 1], [6, 6, 6], 18, 2, 3)
    assert len(found) == 3
    for gaps in found:
        assert max(gaps) <= 6
        assert not any(set(gaps) <= {0, a, b, a + b, abs(a - b)} for a in range(19) for b in range(19))
    assert sieve.unreached([-1, 0, 1], [4] * 9, 12, 2, 3) == []


@pytest.mark.parametrize("lie", [Solution({}), Solution({("length", 0, 1): 1, ("letter", 0, 0, 1): 1}), Infeasible()])
def test_a_lying_solver_is_a_fault(lie, monkeypatch):
    context, distance = question("distance(Q, 1000, (0,0), (5,5))")
    monkeypatch.setattr(process, "call", lambda *job: (lie, 0))
    with pytest.raises(Fault):
        run(path_formulas.TACTICS, context, Goal(distance, 1), "cpsat")


@pytest.mark.parametrize(
    ("statement", "reading", "satisfiable"),
    [
        ("r_100^4(Q) >= 4", "if unsatisfiable the statement is true", False),
        ("d_1000^3(Q) <= 2", "if unsatisfiable the statement is false", False),
        ("r_1000^3(Q) >= 4", "if unsatisfiable the statement is true", True),
        ("distance(Q, 10^6, (0,0,0), (1,500,7000)) <= 2", "satisfiable iff the statement is true", False),
        ("distance(Q, 10^6, (0,0,0), (1,500,501)) > 2", "satisfiable iff the statement is false", True),
    ],
)
def test_exports_solve_as_they_read(statement, reading, satisfiable):
    text = prover.encode(statement)
    assert f"c {reading}\n" in text
    with Cadical195(bootstrap_with=CNF(from_string=text).clauses) as solver:
        assert solver.solve() == satisfiable


@pytest.mark.long
def test_a_far_pair_in_the_statement_serves_the_diameter_of_a_smaller_board():
    pair = "distance(Q, 151, (86,3,0,0,0), (128,129,133,147,87)) = 5"
    assert prover.check(f"{pair} and d_150^5(Q) = 5", timeout=300).verdict == "proved"
