"""Sets of cells as unknowns, from end to end."""

import itertools
import math
import re
from copy import deepcopy
from fractions import Fraction
from unittest import mock

import highspy
import networkx
import pytest
from pysat.formula import CNF
from pysat.solvers import Cadical195

import forging
import fuzz
import graph_oracle
import oracle
import prover
from chess_encodings.errors import TooLarge
from forging import parts, status
from prover.backends import lanes
from prover.kernel.quantities import KINDS
from prover.language import parse
from prover.search import tuning
from prover.search.portfolio.searcher import Searcher
from prover.search.sets import tactic
from prover.search.sets.branching import Search
from prover.search.tactic import Goal

QUEENS = "exists A subset C({0}, 2): size(A) = {0} and independent(Q, C({0}, 2), A)"


def test_each_definition_has_an_oracle():
    assert {name for name, kind in KINDS.items() if kind.definition and not name.startswith("count")} == {
        *oracle.OVER_SETS
    }


@pytest.mark.long(keep=6)
@pytest.mark.parametrize("engine", ["auto", "sweep", "sat", "cpsat"])
@pytest.mark.parametrize("name", oracle.OVER_SETS)
def test_the_named_quantities_agree_with_brute_force(name, engine):
    for piece, board in [("K", (1, 1)), *graph_oracle.samples(name + engine, 3, 9)]:
        found = prover.value(f"{name}({piece}, {oracle.board_text(board)})", engine=engine)
        assert (found.exact, found.evidence) == (getattr(oracle, name)(piece, board), "certified"), found


@pytest.mark.parametrize(
    "statement",
    [
        "total_domination(N, 8, 2) = 14",  # OEIS A261752
        "connected_domination(Q, 6, 2) = 4",  # OEIS A381091
        "chromatic_number(Q, 5, 2) = 5",  # OEIS A088202
        "peaceable(Q, 5, 2) = 4",  # OEIS A250000
        "domination(rook, 9, 2) = 9",
        "(exists D subset A: size(D) = 2 and independent(K, C(3,2), D)) for A subset C(3,2) where size(A) = 8",
        "min(size(A) for A subset C(5,2) where exists D subset A: size(D) = 5 and independent(Q, C(5,2), D)) = 5",
        "max(min(distance(N, 4, x, y) for x, y in A where x != y) for A subset C(4,2) where size(A) = 2) = 5",
        "exists A subset C(5,2): size(A) = domination(Q, 5, 2) and dominates(Q, C(5,2), A)",
        "max(size(A) for A subset C(3,2) where independent(N, lattice(2), A)) = 5",
        "max(size(A) for A subset C(2,2) where size(A) > 4) = -inf",
    ],
)
def test_known_results_have_certificates_that_verify(statement):
    manifest, files = parts(statement)
    assert (manifest["verdict"], status(manifest, files)) == ("proved", "accepted")


def test_weights_past_a_solvers_numbers_give_unknown_with_the_cause():
    weight = "10^400 * size(A) + count(x[1] = 0 for x in A)"
    found = prover.value(f"min({weight} for A subset C(5,2) where dominates(K, C(5,2), A))", engine="cpsat")
    assert found.verdict == "unknown" and "past the LP solver's floating point" in found.reason


@pytest.mark.parametrize(("name", "engine"), [("branching", "lp"), ("rows", "cpsat")])
def test_a_bound_past_a_solvers_numbers_is_too_large(name, engine):
    context = Searcher("auto", trust_solver=False)
    query = context.query(parse("max(size(A) for A subset C(3,2) where dominates(K, C(3,2), A))"), {})
    (method,) = (method for method in tactic.TACTICS if (method.name, method.engine) == (name, engine))
    with pytest.raises(TooLarge, match="numbers past"):
        method.run(Goal(query, 10**400), context)


def test_a_counterexample_is_the_set_itself():
    statement = "size(A) < 4 for A subset C(4,2) where independent(Q, C(4,2), A) and (0,1) in A"
    result, queens = prover.check(statement), {(0, 1), (1, 3), (2, 0), (3, 2)}
    assert result.counterexample["bindings"] == {"A": frozenset(queens)}
    assert result.to_json()["counterexample"]["bindings"] == {"A": sorted(map(list, queens))}
    assert "A = {(0,1), (1,3), (2,0), (3,2)}" in repr(result)
    assert prover.show(statement).text().count("[●]") == 4


def test_a_batch_keeps_the_set(tmp_path):
    batch = prover.run_batch(["size(A) < 4 for A subset C(2,2)", "peaceable(K, 3x1) = 1"], tmp_path, jobs=1)
    assert batch[0]["counterexample"]["bindings"]["A"] == [[0, 0], [0, 1], [1, 0], [1, 1]]
    assert "{(0,0), (0,1), (1,0), (1,1)}" in (tmp_path / "report.html").read_text()
    assert prover.verify(tmp_path)


@pytest.mark.parametrize(
    ("subject", "marks"),
    [
        ("peaceable(Q, 4, 2)", "○"),
        ("chromatic_number(K, 3x3)", "set, of 1, 2, 3, 4"),
        ("connected(K, 3x3, {a1, b2})", "●"),
    ],
)
def test_sets_are_drawn(subject, marks):
    assert marks in prover.show(subject).text()


@pytest.mark.parametrize(
    ("statement", "reason"),
    [
        ("exists A subset C(8,2): a1 in A and components(K, A) = 4", r"components\(K, A\) is not linear"),
        ("exists A subset C(8,2): 6/size(A) = 3", "it may have no value"),
        ("exists A subset C(8,2): size(D) < 3 for D subset A", "only an inner 'exists'"),
        ("exists A subset C(1000,2): size(A) = 3", "1,000,000 cells, and the limit"),
        ("exists A subset C(40,2): x != y or y != z for x, y, z in A", "more than 4,000,000 cases"),
    ],
)
def test_what_cannot_be_grounded_is_named(statement, reason):
    assert re.search(reason, prover.check(statement, timeout=60).reason)
    with pytest.raises(prover.BadInput, match=reason):
        prover.encode(statement)


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("exists A subset lattice(2): size(A) = 3", "endless"),
        ("exists A subset C(4,2): independent(Q, C(3,2), A)", "off the board"),
        ("dominates(K, lattice(2), {a1})", "endless"),
        ("exists A subset 1..3: size(A) = 3", "set of cells"),
        ("independent(completed(N), C(3,2), {a1})", "needs a piece with moves"),
    ],
)
def test_bad_input(statement, cause):
    with pytest.raises(prover.BadInput, match=cause):
        prover.check(statement)


def solutions_of(exported):
    named = [int(number) for number in re.findall(r"^c var (\d+) ", exported, re.MULTILINE)]
    with Cadical195(bootstrap_with=CNF(from_string=exported).clauses) as solver:
        found = []
        while solver.solve():
            model = solver.get_model()
            found.append(frozenset(model).intersection(named))
            solver.add_clause([-x for x in model if "WARNING" not in exported or abs(x) in named])
        return found


@pytest.mark.long
@pytest.mark.parametrize("statement", [QUEENS.format(8), "independence(Q, 8, 2) >= 8"])
def test_with_symmetries_kept_an_export_has_each_placement_once(statement):
    kept, broken = prover.encode(statement, keep_symmetries=True), prover.encode(statement)
    assert len(solutions_of(kept)) == len(set(solutions_of(kept))) == 92
    assert len(frozenset().union(*solutions_of(kept))) == 64
    assert len(set(solutions_of(broken))) == 12
    assert "--keep-symmetries" in broken
    assert "WARNING" not in kept


def test_an_export_of_a_connected_set_is_exact():
    exported = prover.encode("exists A subset 2x3: connected(wazir, 2x3, A)", keep_symmetries=True)
    sets = (c for size in range(7) for c in itertools.combinations(oracle.cells((2, 3)), size))
    assert len(solutions_of(exported)) == sum(oracle.connected("wazir", (2, 3), chosen) for chosen in sets)


@pytest.mark.parametrize(
    "statement", [QUEENS.format(3), QUEENS.format(4), "peaceable(Q, 3, 2) > 1", "total_domination(N, 3, 2) < inf"]
)
def test_a_linear_export_reads_as_its_comment_says(statement, tmp_path):
    (file := tmp_path / "rows.lp").write_text(exported := prover.encode(statement, "lp"))
    (solver := highspy.Highs()).silent()
    solver.readModel(str(file))
    solver.run()
    is_solved = solver.getModelStatus() == highspy.HighsModelStatus.kOptimal
    assert f"iff the statement is {is_solved == bool(prover.check(statement))}".lower() in exported
    assert "A_0_0" in exported
    assert '"A_0_0"' in prover.encode(statement, "cpsat")


@pytest.mark.parametrize(
    ("expression", "exact"),
    [
        ("2 + 2", 4),
        ("1/3", Fraction(1, 3)),
        ("d_2^2(N)", math.inf),
        ("e4", (4, 3)),
        ("C(1x2)", frozenset({(0, 0), (0, 1)})),
    ],
)
def test_exact_values(expression, exact):
    found = prover.value(expression).exact
    assert (found, type(found)) == (exact, type(exact))


def test_the_move_graph_goes_to_networkx():
    assert networkx.diameter(prover.graph("N", "8x8")) == 6
    assert set(prover.graph("let up = moves((0, 1)); up", "wrap(1x2, 2)").edges) == {((0, 0), (0, 1)), ((0, 1), (0, 0))}
    assert prover.graph("Pbar", "3, 2").is_directed()
    for piece, board in [("N", "lattice(2)"), ("Q", "1000, 3"), ("gold", "8x8"), ("N", "8")]:
        with pytest.raises(prover.BadInput):
            prover.graph(piece, board)


@pytest.mark.parametrize(("written", "expected"), [("domination(Q, 8, 2)", 5), ("peaceable(Q, 5, 2)", 4)])
def test_a_hard_formula_is_refuted_in_cubes(written, expected, tmp_path):
    with fuzz.in_small_parts():
        (result := prover.value(written, engine="sat")).save(path := tmp_path / "cubes.zip")
    assert result.exact == expected and prover.verify(path)
    assert max(len(step.get("lrats", ())) for step in forging.unpack(path)[0]["proof"]) == 4


@pytest.mark.long
def test_subtrees_that_grow_side_by_side_make_one_proof(monkeypatch):
    monkeypatch.setattr(lanes, "count", lambda: 3)
    monkeypatch.setattr(
        lanes, "each", lambda job, calls: ((n, job(*deepcopy(c))) for n, c in [*enumerate(calls)][::-1])
    )
    with mock.patch.object(Search, "parted", autospec=True, side_effect=Search.parted) as parted:
        with tuning.override(tuning.Branching, pause=0, pause_per_row=0):
            assert prover.value("(independence(Q, 5, 3), domination(N, 11, 2))").exact == (13, 21)
        assert parted.call_count > 5
