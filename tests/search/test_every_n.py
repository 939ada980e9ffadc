import pytest

import prover
import random_theorems

QUEENS = "{(i, 2i+1) for i in 0..n/2-1} union {(n/2+i, 2i) for i in 0..n/2-1}"


@pytest.mark.long(keep=3)
@pytest.mark.parametrize(
    "statement",
    [
        "closed_tour(N, box(3, n)) iff n mod 2 = 0 and n >= 10 for n >= 1",
        "components(N, box(2, n)) = 4 for n >= 2",
        "connected_domination(wazir, box(3, n)) = n for n >= 3",
        "domination(bishop, box(2, n)) <= 2n/3 + 2 for n >= 1",
        "domination(Q, box(3, n)) = 3 for n >= 7",
        "independence(bishop, n, 2) = 2n - 2 for n >= 2",
        "independence(R~, n, 3) = n^2 for n >= 1",
        "independence(wazir, box(m, n)) = ceil(m n/2) for m >= 1, n >= 1",
        "chromatic_number(N, n, 2) = 2 for n >= 3",
        "open_tour(N, n, 2) for n >= 5",
        "components(camel, box(m, n)) = 2 for m >= 7, n >= 7",
        "count_placements(N, torus(n, 2), 2) = n^2 (n^2 - 9)/2 for n >= 5",
        "count_placements(K, n, 2, 3) <= n^6/6 for n >= 1",
        "distance(N, n, (0,0), (n-1,n-1)) = 2 ceil((n-1)/3) for n >= 5",
        "distance(K, lattice(2), (0,0), (x,y)) = max(x, y) for x >= 0, y >= 0",
        "size(reach(K, lattice(3), (0,0,0), t)) = (2t+1)^3 for t >= 0",
        "pairs_at(rook, n, 2, 2) = n^2 (n-1)^2 for n >= 1",
        f"independent(Q, C(n,2), {QUEENS}) and independence(Q, n, 2) = n for n >= 4 where n mod 6 = 4",
    ],
)
def test_a_theorem_is_proved_and_explained(statement, tmp_path):
    assert prover.check(statement, timeout=60, certificate=tmp_path / "proof.zip")
    assert "Conclusion." in prover.explain(tmp_path / "proof.zip")


@pytest.mark.parametrize(
    ("statement", "case"),
    [
        ("count_placements(K, n, 2, 2) = (n^4 - 9n^2 + 12n - 4)/2 + floor(n/30) for n >= 1", 30),
        ("size(reach(N, lattice(2), (0,0), t)) = 14t^2 - 6t + 5 for t >= 3", 3),
        ("domination(wazir, box(3, n)) = floor((3n+4)/4) + floor(n/10^6) for n >= 1", 10**6),
    ],
)
def test_a_late_exception_is_found(statement, case):
    assert list(prover.check(statement, timeout=60).counterexample["bindings"].values()) == [case]


def test_a_construction_gets_a_name_when_the_usual_letters_are_taken():
    ranges = ", ".join(f"{letter} in n..n" for letter in "ijuvwpqrs")
    assert prover.check(f"independence(R~, n, 2) >= n for n >= 1, {ranges}", timeout=60).evidence == "certified"


@pytest.mark.long
def test_a_board_that_is_too_large_to_list():
    assert prover.value("domination(wazir, box(3, 10^12))").exact == 750_000_000_001
    assert prover.value("independence(K, 10^6 + 1, 2)").exact == 500_001**2


@pytest.mark.long
@pytest.mark.parametrize(
    ("expression", "formula"),
    [
        ("independence(K, n, 2)", "ceil(n/2)^2"),
        ("distance(N, n, (0,0), (n-1,n-1))", "2 * floor((n + 1)/3)"),
        ("count_placements(wazir, box(m, n), 1)", "n * m"),
        ("count(independent(wazir, box(2, n), A) for A subset box(2, n))", "a(n) = 2 * a(n-1) + a(n-2)"),
    ],
)
def test_a_table_becomes_a_proved_formula(expression, formula):
    found = prover.formula(expression)
    assert (found.verdict, found.evidence, found.formula or found.recurrence) == ("proved", "certified", formula)


@pytest.mark.long(keep=2)
@pytest.mark.parametrize("seed", [4, 7, 10, 13, 15, 17, 29, 30])
def test_a_proved_formula_holds_further_on_and_a_changed_one_is_not_proved(seed):
    assert random_theorems.trial(seed) == "proved"
