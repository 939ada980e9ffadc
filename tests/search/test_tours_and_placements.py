"""Tours, domination and independence from end to end."""

import itertools

import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

import graph_oracle
import oracle
import prover
from chess_encodings.model.graph import move_graph
from forging import parts, status
from prover.backends import process
from prover.backends.answers import Solution
from prover.faults import Fault
from prover.search.sets import biased_search, models
from prover.search.tours import models as tour_models

ENGINES = ["auto", "sat", "cpsat"]


def decided(statement, engine="auto"):
    result = prover.check(statement, engine=engine)
    assert result.evidence == "certified"
    assert engine == "auto" or engine in result.engines
    return bool(result)


def test_schwenks_theorem():
    for m, n in itertools.combinations_with_replacement(range(1, 11), 2):
        excluded = (m % 2 and n % 2) or m in (1, 2, 4) or (m == 3 and n in (4, 6, 8))
        assert decided(f"closed_tour(N, {m}x{n})") == decided(f"closed_tour(N, {n}x{m})") == (not excluded), (m, n)


@pytest.mark.parametrize("engine", ENGINES)
def test_tours_agree_with_brute_force(engine):
    tiny = [("K", (1, 1)), ("K", (1, 2)), ("N", (1, 2)), ("R~", (1, 3)), ("Pbar", (1, 6)), ("P", (1, 3, 3))]
    for (piece, board), closed in itertools.product([*tiny, *graph_oracle.samples(2, 40, 10)], [False, True]):
        statement = f"{'closed' if closed else 'open'}_tour({piece}, {oracle.board_text(board)})"
        assert decided(statement, engine) == graph_oracle.has_tour(piece, board, closed), statement


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["domination", "independence"])
def test_placements_agree_with_brute_force(name, engine):
    for piece, board in [("K", (1, 1)), ("N", (2, 2)), *graph_oracle.samples(3, 15, 12)]:
        quantity, best = f"{name}({piece}, {oracle.board_text(board)})", graph_oracle.best(name, piece, board)
        assert prover.value(quantity, engine=engine).value == str(best), quantity
        assert decided(f"{quantity} <= {best} and not {quantity} < {best}", engine), quantity
        assert decided(f"{quantity} < 10^30", engine), quantity


@pytest.mark.parametrize(
    "statement",
    [
        "open_tour(NE, 3, 5) and not closed_tour(NE, 3, 5)",
        "closed_tour(NE, 2, k) iff k >= 6 for k in 1..8",
        "closed_tour(N, 30, 2)",
        "independence(N, n, 2) = ceil(n^2 / 2) for n in 3..12",  # OEIS A030978
        "independence(Q, 3, 4) = 6 and independence(Q, 3, 5) = 11",  # OEIS A115992
        "domination(Q, 7, 2) = 4 and domination(Q, 8, 2) = 5 and domination(Q, 10, 2) = 5",  # OEIS A075458
        "domination(N, 8, 2) = 12 and independence(Q, 4, 3) = 7",
    ],
)
def test_known_results_have_certificates_that_verify(statement):
    manifest, files = parts(statement)
    assert (manifest["verdict"], status(manifest, files)) == ("proved", "accepted")


@pytest.mark.parametrize(("board", "removed"), [("15x15", 112), ("4x25", 25), ("2x9", 0)])
def test_a_short_argument_names_the_cells_to_remove(board, removed):
    (quantity,) = prover.check(f"closed_tour(N, {board})").counterexample["quantities"]
    assert len(quantity["removed"]) == removed


@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("statement", ["closed_tour(N, torus(100, 3))", "domination(Q, 100, 3) < 50"])
def test_a_board_that_is_too_large_is_unknown_with_its_size_and_the_limit(statement, engine):
    result = prover.check(statement, engine=engine)
    assert result.verdict == "unknown"
    assert "has 1,000,000 cells, and the limit" in result.reason


def test_the_bounds_so_far_are_shown_when_the_solvers_give_up(monkeypatch):
    def stopped(*_):
        raise process.SolverStopped("stopped")

    monkeypatch.setattr(process, "call", stopped)
    monkeypatch.setattr(process, "stream", stopped)
    result = prover.value("domination(Q, 8, 2)", timeout=0.5)
    assert result.verdict == "unknown"
    assert result.bounds[0].startswith("1 <= domination(Q, 8, 2) <= ")


@pytest.mark.parametrize(
    ("statement", "engine", "job", "lie"),
    [
        ("closed_tour(N, 6, 2)", "cpsat", tour_models.search_circuit, None),
        ("closed_tour(N, 6, 2)", "sat", tour_models.search_with_cuts, (None, [])),
        ("open_tour(N, 4, 2)", "sat", tour_models.search_with_cuts, (list(range(17)), [])),
        ("domination(Q, 5, 2) <= 3", "cpsat", models.by_cpsat, []),
        ("domination(Q, 5, 2) <= 2", "cpsat", models.by_cpsat, [{1, 2}]),
        ("independence(Q, 3, 2) > 2", "sat", models.by_sat, ([], Solution({(1,): 1, (2,): 1, (3,): 1}))),
        ("independence(Q, 3, 2) > 2", "sat", models.by_sat, ([], Solution({(1,): 1}))),
    ],
)
def test_a_lying_solver_is_a_fault(monkeypatch, statement, engine, job, lie):
    for name in ("call", "stream"):
        honest = getattr(process, name)
        monkeypatch.setattr(process, name, lambda j, *a, f=honest, **k: lie if job in (j, None) else f(j, *a, **k))
    with pytest.raises(Fault):
        prover.check(statement, engine=engine)


@pytest.mark.parametrize(
    ("statement", "truth"),
    [
        *[("closed_tour(N, 5x6)", True), ("closed_tour(N, 3x8)", False), ("not open_tour(N, 4, 2)", True)],
        *[("domination(Q, 5, 2) <= 3", True), ("domination(Q, 5, 2) < 3", False)],
        *[("independence(Q, 3, 2) >= 2", True), ("independence(Q, 3, 2) <= 2", True)],
    ],
)
def test_an_exported_formula_reads_as_its_comment_says(statement, truth):
    text = prover.encode(statement)
    with Cadical195(bootstrap_with=CNF(from_string=text).clauses) as solver:
        assert f"satisfiable iff the statement is {solver.solve() == truth}".lower() in text


def test_the_biased_search_gives_independent_placements_and_reaches_the_best():
    for piece, board in [("K", (1, 1)), ("N", (2, 2)), *graph_oracle.samples(4, 10, 12)]:
        best, cells = graph_oracle.best("independence", piece, board), oracle.cells(board)
        graph = move_graph(graph_oracle.piece_of(piece), board)
        found = list(biased_search.independent(graph, [sum(cell) for cell in cells], best + 1))
        assert max(map(len, found)) == best
        assert not any(oracle.joins(piece, cells[a], cells[b]) for placed in found for a in placed for b in placed)
