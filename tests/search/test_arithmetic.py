import pytest

import prover


def test_an_identity_is_proved_with_certified_evidence():
    outcome = prover.check("ceil(2n/3) = floor((2n+2)/3) for n >= 0")
    assert (outcome.verdict, outcome.evidence, outcome.engines) == ("proved", "certified", ["algebra"])


def test_a_late_counterexample_is_certified():
    outcome = prover.check("min(n, k)^2 < 10^30 for n >= 1, k >= 1")
    assert (outcome.verdict, outcome.evidence) == ("refuted", "certified")
    assert (outcome.counterexample["bindings"], outcome.counterexample["first"]) == ({"n": 10**15, "k": 10**15}, True)


def test_a_counterexample_that_is_too_large_to_evaluate_is_named():
    outcome = prover.check("2^n * (10^15 - n) > 0 for n >= 1")
    assert (outcome.verdict, outcome.evidence) == ("refuted", "certified")
    assert any(f"n = {10**15}" in note for note in outcome.notes)


def test_a_late_division_by_zero_is_bad_input():
    with pytest.raises(prover.BadInput, match=r"division by zero.*n = 1000000"):
        prover.check("1/(n - 10^6) != 0 for n >= 1")


@pytest.mark.parametrize(
    ("expression", "expected", "evidence"),
    [
        ("least n >= 1: n^2 > 10^30", str(10**15 + 1), "certified"),
        ("least n >= 2: 2^n > n^50", "439", "certified"),
        ("limit(7 - (31/32)^k as k -> inf)", "7", "certified"),
        ("sum(r for r in 1..10^7)", "50000005000000", "certified"),
    ],
)
def test_values(expression, expected, evidence):
    outcome = prover.value(expression)
    assert (outcome.value, outcome.evidence) == (expected, evidence)
