import itertools

import pytest

import oracle
import prover


def test_a_refutation_gives_the_first_case_both_sides_and_a_path():
    result = prover.check("d_n^k(Qbar) = d_n^k(R~) for n in 3..5, k in 2..3")
    found = result.counterexample
    assert (found["bindings"], found["first"], found["left"], found["right"]) == ({"n": 3, "k": 3}, True, "2", "3")
    path = list(map(tuple, found["path"]))
    assert all(oracle.joins("Qbar", *step) for step in itertools.pairwise(path))
    assert oracle.distance("Qbar", (3, 3, 3), path[0], path[-1]) == len(path) - 1 == 2
    assert set(result.pieces) == {"Qbar", "R~"}


@pytest.mark.parametrize("engine", ["sweep", "sat", "cpsat"])
def test_a_refuted_radius_shows_a_centre(engine):
    (radius,) = prover.check("r_6^3(Q) >= 3", engine=engine).counterexample["quantities"]
    assert oracle.eccentricity("Q", (6, 6, 6), tuple(radius["centre"])) == 2


def test_an_existence_shows_its_witness():
    cell = prover.check("exists x in C(5,3): eccentricity(N, 5, x) = 3").witness["bindings"]["x"]
    assert tuple(cell) == next(x for x in oracle.cells((5,) * 3) if oracle.eccentricity("N", (5,) * 3, x) == 3)


def test_the_first_variable_varies_slowest_in_unbounded_ranges():
    assert prover.check("n k < 50 for n >= 1, k >= 1").counterexample["bindings"] == {"n": 1, "k": 50}


def test_a_later_counterexample_says_that_earlier_cases_are_open():
    found = prover.check("n = 1 and domination(Q, 10^6, 2) = 500001 for n in 1..2", timeout=5).counterexample
    assert (found["bindings"], found["first"]) == ({"n": 2}, False)


def test_an_illegal_path_names_the_step():
    found = prover.check("legal(N, 4, [(0,0,0), (1,0,2), (1,1,1)])").counterexample
    assert (found["illegal_step"], found["cells"]) == (2, [[1, 0, 2], [1, 1, 1]])


@pytest.mark.parametrize(
    ("piece", "board", "axiom"),
    [("Pbar", "4, 2", "finiteness"), ("P | N", "4, 2", "symmetry"), ("completed(leaper(1,1))", "3x12", "triangle")],
)
def test_a_failed_metric_names_the_axiom(piece, board, axiom):
    (found,) = prover.check(f"metric({piece}, {board})").counterexample["quantities"]
    assert found["axiom"].startswith(axiom)
    assert len(found["cells"]) == (3 if axiom == "triangle" else 2)


def test_unknown_passes_for_neither_true_nor_false(tmp_path):
    result = prover.check("mean_distance(N, 8, 100) > 88", certificate=tmp_path / "none.zip")
    assert (result.verdict, result.evidence) == ("unknown", "none")
    assert "8^100" in result.reason
    assert not list(tmp_path.iterdir())
    with pytest.raises(ValueError, match="unknown"):
        bool(result)


def test_a_solvers_word_is_a_verdict_only_on_request(tmp_path):
    result = prover.check("d_6^3(Q) = 3", engine="sat", trust_solver=True, certificate=tmp_path / "none.zip")
    assert (result.verdict, result.evidence) == ("proved", "reported")
    assert not list(tmp_path.iterdir())


def test_the_same_proof_gives_the_same_bytes(tmp_path):
    for name in "ab":
        prover.check("d_4^2(N) = 5", engine="sat").save(tmp_path / name)
    assert (tmp_path / "a").read_bytes() == (tmp_path / "b").read_bytes()
    assert prover.verify(tmp_path / "a").statement == "d_4^2(N) = 5"


def test_a_vacuous_proof_says_so():
    assert "vacuously" in prover.check("n = 0 for n in 2..5, k in 1..n where k > 9").notes[0]
    assert not prover.check("n = 5 for n in 2..5, k in 1..n where k > 4").notes
