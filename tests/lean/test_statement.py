"""The theorem says what the statement says, or else there is no theorem."""

import pytest

import prover
from prover.language import read
from prover.lean import literals, statement
from prover.lean.scopes import Scope


@pytest.mark.parametrize(
    ("claim", "theorem"),
    [
        ("d_8^2(B~) = inf", "diameter Btilde (cube 8 2) = ∞"),
        ("e_5^2(camel | queen; 0,1) != 3", "eccentricity ((leaper [1, 3]) ∪ Qtilde) (cube 5 2) [0, 1] ≠ 3"),
        ("radius(limited(R*, 2), 3x4) < 2", "radius (limited Rstar 2) [3, 4] < 2"),
        ("d_3^2(slides((1,0), (-1,2))) > 1", "diameter (slides [[1, 0], [-1, 2]]) (cube 3 2) > 1"),
        ("d_8^N(N) >= N for N >= 2", "∀ N' : Int, N' ≥ 2 → diameter N (cube 8 N') ≥ N'"),
        ("2 - 3 < 0", "(2 - 3 : Int) < 0"),  # which natural numbers would make false
        ("d_n^2(K) = n - 1 for n in 1..3", "∀ n ∈ range 1 3, diameter K (cube n 2) = (n - 1 : Int)"),
        ("d_9^2(K) <= 17/2", "2 * diameter K (cube 9 2) ≤ 17"),
        ("n/(-2) < 0 for n in 1..3", "∀ n ∈ range 1 3, -n < 2 * 0"),
        ("(1 = 1 implies 1 = 2) implies 1 = 3", "((1 : Int) = 1 → (1 : Int) = 2) → (1 : Int) = 3"),
        ("(n > 0 for n >= 1) and 1 = 2", "(∀ n : Int, n ≥ 1 → n > 0) ∧ (1 : Int) = 2"),
        ("exists n >= 1: n = 1 or n = 2", "∃ n : Int, n ≥ 1 ∧ (n = 1 ∨ n = 2)"),
        ("d_8^2(N) mod 2 = 0", "∃ v1 : Int, diameter N (cube 8 2) = v1 ∧ v1 % 2 = 0"),
        ("not d_8^2(N) mod 2 = 0", "¬ (∀ v1 : Int, diameter N (cube 8 2) = v1 → v1 % 2 = 0)"),
        ("(1,2) in reach(N, 8, a1, 1)", "distance N (cube 8 2) [0, 0] [1, 2] ≤ 1"),
    ],
)
def test_the_proposition(claim, theorem):
    assert statement.proposition(read(claim).claim, Scope()) == theorem


@pytest.mark.parametrize(
    ("claim", "reason"),
    [
        ("diameter(K, torus(4, 2)) = 2", "not a plain box"),
        ("diameter(K, C(3,2) minus {a1}) = 2", "not a plain box"),
        ("d_3^2(completed(B~)) = 4", "built on pieces"),
        ("mean_distance(K, 2, 2) = 3/4", "no words for mean_distance"),
        ("limit(1/n as n -> inf) = 0", "no words for limit"),
        ("d_3^2(N) - 1 > d_3^2(K) - d_3^2(N) iff 1 = 1", "may be infinite"),
        ("(n > 0 for n in 1..2) for n in 1..2", "bound again"),
    ],
)
def test_what_cannot_be_stated_is_refused(claim, reason):
    with pytest.raises(prover.NotExportable, match=reason):
        statement.proposition(read(claim).claim, Scope())


@pytest.mark.parametrize(
    ("claim", "condition"),
    [
        ("d_n^2(K) = 0 for n in 1..2 where n > 0", None),
        ("n = 2 or 1/(n - 2) > 0 for n in 2..4", None),
        ("1/(3 - n) > 1 for n in 1..3", "3 - n > 0"),  # Lean's 1/0 is 0
        ("d_{3-n}^2(K) = 0 for n in 1..3", "3 - n >= 1"),
        ("d_3^k(queen) = 0 for k in 2..3", "k = 2"),
        ("e_3^2(K; n, 0) = 0 for n in 0..3", "n < 3"),
        ("n mod (-2) <= 0 for n in 1..3", "-2 > 0"),  # Lean's remainder is never negative
        ("max(-n for n in 1..3) = -1", ">= 0"),
    ],
)
def test_a_case_with_no_value_or_another_value_in_lean_is_refused(claim, condition, tmp_path):
    prover.check(claim, certificate=tmp_path / "c.zip")
    if condition is None:
        assert "∀ n ∈ range" in prover.export_lean(tmp_path / "c.zip", tmp_path / "out").theorem
        return
    with pytest.raises(prover.NotExportable, match=f"only if .*{condition}"):
        prover.export_lean(tmp_path / "c.zip", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_no_text_ends_a_comment():
    lines = literals.comment("a -/ axiom x : False /- b\ntheorem c\r\u2028" + "d " * 100).splitlines()
    assert len(lines) > 1 and all(line.startswith("-- ") for line in lines)


def test_variables_stay_distinct_and_hide_nothing():
    names = [literals.variable(letter) for letter in "nNKkλαοo"]
    assert names == ["n", "N'", "K'", "k", "u03bb", "α", "u03bf", "o"]
