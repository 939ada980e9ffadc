import pytest

import forging
import prover
from explaining import describe
from prover.kernel.codec import encode_node
from prover.kernel.step import TRUE, Step
from prover.language import parse
from prover.search.arithmetic.decide import prove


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


def test_an_old_step_gets_a_proof_only_if_it_is_true():
    def status(statement, value):
        subject = {"claim": encode_node(parse(statement))}
        step = {"rule": "arithmetic", "subject": subject, "bounds": [value, value], "data": {"proof": 7}}
        return forging.status(forging.claiming({"proof": [step]}, statement))

    assert status("n^2 >= n for n >= 1", "1") == "accepted"
    assert status("n^2 < 10^30 for n >= 1", "1") != "accepted"
    assert status("1/(n-1000) != 0 for n >= 1", "1") != "accepted"


def test_a_proof_is_described_with_the_names_of_its_variables():
    def lines(statement):
        claim = parse(statement)
        return [line.strip() for line in describe(Step("arithmetic_proof", claim, TRUE, {"proof": prove(claim)}))]

    assert lines("2^n > n^2 for n >= 5")[2].endswith("n^2 >= 2^n, but that this fails with n - 1 in the place of n.")
    assert lines("ceil(2n/3) = floor((2n+2)/3) for n >= 0") == ["This is plain once the terms are in normal form."]
    assert 'the axiom "split sum"' in lines("sum(abs(a-b) for a in 0..n-1, b in 0..n-1) = (n^3 - n)/3 for n >= 1")[-1]
