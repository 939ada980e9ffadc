"""What is printed is true as it stands, good input is taken, and finished work is kept."""

import re

import pytest

import forging
import prover
from prover.kernel import __main__ as kernel
from prover.kernel import certificate
from prover.output.pictures.subjects import scene_of
from prover.search import tuning
from prover.search.portfolio import tables

OPEN = "mean_distance(N, 8, 100) > 88"  # no method applies


def test_what_holds_so_far_names_the_outer_variables(monkeypatch):
    monkeypatch.setattr(tuning.Quantifiers, "most_cases", 8)
    result = prover.check(f"i < 4 and j < 5 or {OPEN} for i in 3..3, j >= 0")
    assert result.bounds == ["it holds for i = 3, j in 0..4"]
    result = prover.check(f"1 = 1 and (j < 5 or {OPEN} for j >= 0)")
    assert result.bounds[0] == f"j < 5 or {OPEN} for j in 0..4"


def test_a_finite_range_that_times_out_says_how_far_it_holds():
    result = prover.check("n < 4 or domination(Q, 16, 2) > 8 - k for n in 1..9, k in 0..0", timeout=1)
    assert (result.verdict, result.bounds[0]) == ("unknown", "it holds for n in 1..3")


def test_a_slow_finite_range_gets_an_argument():
    assert prover.check("d_n^2(K) = n - 1 for n in 2..100000")
    assert prover.check("d_n^2(K) < 90000 for n in 2..100000").verdict == "refuted"


@pytest.mark.parametrize(
    ("expression", "terms"),
    [
        ("if n = 0 then 0 else 6/n", "0 6 3"),
        ("if n = 0 then 0 else independence(N, n, 2)", "0 1 4"),
        ("if d_2^2(K) > n then 0 else 2/n", "0 2 1"),
        ("n = 0 or 1/n = 1", "1 1 0"),
        ("product(2 for i in 1..n) + sum(n/n for i in 1..n)", "1 3 6"),
    ],
)
def test_a_guard_protects_its_branch(expression, terms):
    lines = prover.table(f"{expression} for n in 0..2").format("bfile").splitlines()[1:]
    assert [line.split()[1] for line in lines] == terms.split()


def test_a_table_outlasts_an_interruption_and_a_bad_entry(monkeypatch):
    with pytest.raises(prover.BadInput) as caught:
        prover.table("6/(n - 2) for n in 1..3")
    assert [result.value for result in caught.value.table.results.values()] == ["-6", None, "6"]
    entry = tables._entry

    def interrupted(expression, bindings, options):
        if bindings["n"] == 3:
            raise KeyboardInterrupt
        return entry(expression, bindings, options)

    monkeypatch.setattr(tables, "_entry", interrupted)
    with pytest.raises(KeyboardInterrupt) as caught:
        prover.table("n^2 for n in 1..5")
    assert caught.value.table.format("csv").split()[1:] == ["1,1", "2,4"]


def test_a_long_line_in_a_b_file_is_warned_of():
    with pytest.warns(UserWarning, match="1,000 characters"):
        assert prover.table("10^(600n) for n in 1..2").format("bfile").endswith("0" * 1200 + "\n")


def test_a_formula_is_valid_only_where_it_has_a_value():
    with pytest.raises(prover.BadInput, match="division by zero"):
        prover.formula("1/(n-n)")
    assert prover.formula("mean_power(K, n, 2)/(n-3)").valid == "n >= 1 and n - 3 != 0"
    assert prover.formula("mean_power(K, n, 2)/n").valid == "n >= 1"


def test_a_long_manifest_is_written_with_runs_or_not_at_all(monkeypatch, tmp_path):
    result = prover.check("eccentricity(K, 8, diag(0, k)) = 7 for k in 999..1000")
    monkeypatch.setattr(certificate, "MAX_JSON_VALUES", 1000)
    result.save(path := tmp_path / "wide.zip")
    assert forging.unpack(path)[0]["format"] == 2
    assert prover.verify(path)
    monkeypatch.setattr(certificate, "MAX_REPEATED", 5000)
    with pytest.raises(prover.BadInput, match="not written"):
        result.save(tmp_path / "refused.zip")
    with pytest.raises(prover.BadInput, match="past the limit"):
        prover.verify(path)
    assert list(tmp_path.iterdir()) == [path]


@pytest.mark.parametrize(
    ("statement", "cause"),
    [
        ("d_8^2(N) = 99 or 1/0 = 5 or 1 = 1", "division by zero"),
        ("d_8^2(N) = 99 or 1/(n-n) = 5 or 1 = 1 for n in 1..2", "division by zero"),
        ("d_n^2(N) = 1 for n in 9..4", "range of n is empty"),
    ],
)
def test_the_kernel_rejects_what_check_calls_bad_input(statement, cause):
    with pytest.raises(prover.BadInput, match=cause):
        prover.check(statement)
    checked = prover.verify(forging.pack(forging.claiming({"proof": []}, statement)))
    assert (checked.status, cause in checked.reason) == ("rejected", True)


def test_every_reader_of_a_certificate_says_that_it_is_vacuous(tmp_path, capsys):
    prover.check("d_n^2(N) = 1 for n in 4..9 where n > 9", certificate=(path := tmp_path / "empty.zip"))
    assert kernel.check_file(str(path)) == 0
    assert all(
        "vacuously" in said for said in (capsys.readouterr().out, *prover.verify(path).notes, prover.explain(path))
    )
    assert prover.verify(path).notes


@pytest.mark.parametrize(("stored", "status"), [("7 mod 4/2 != 1", "accepted"), ("7 mod (4/2) != 1", "rejected")])
def test_a_statement_may_be_stored_as_the_first_release_printed_it(stored, status):
    assert forging.status({**forging.claiming({"proof": []}, "(7 mod 4)/2 != 1"), "statement": stored}) == status


@pytest.mark.long
def test_long_leaps_meet_no_fault_and_list_nothing():
    assert prover.check("distance(leaper(10^16,1), 10^17, (0,0), (10^16,7)) >= 5")
    result = prover.check("d_{10^12}^2(leaper(10^9,3)) <= 10^11", timeout=2)
    assert result.verdict != "proved" and "memory" not in (result.reason or "")


def test_a_picture_with_no_time_for_its_map_still_shows_the_result():
    result = prover.value("r_8^2(N)")
    assert len(scene_of(result, 60).numbers) == 64
    late = scene_of(result, 0)
    assert ("no time was left" in late.title, late.numbers, list(late.marks)) == (True, {}, ["a centre"])


def test_lines_and_names_in_an_lp_file_are_short():
    lines = prover.encode("e_1^200(K; diag(0,200)) > 0", "lp").splitlines()
    lines += prover.encode("distance(Q, box(2, 2" + ", 1" * 150 + "), diag(0,152), diag(0,152)) > 0", "lp").splitlines()
    assert max(map(len, lines)) <= 255
    assert any(re.match(r"\\ long_1 is", line) for line in lines)
