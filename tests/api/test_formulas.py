import json
import subprocess
import sys

import pytest

import oracle
import prover
from prover.kernel.trees import value_of
from prover.language import parse
from prover.output.latex import latex
from prover.search.formulas import guessing

SCOPE = dict.fromkeys("nk", "number")


@pytest.fixture(autouse=True)
def _brief_proofs(monkeypatch):
    monkeypatch.setattr(guessing, "PROOF_SECONDS", 0.5)


def at(formula, **bindings):
    return value_of(parse(formula, SCOPE), bindings)


def test_a_derived_formula_has_its_range_and_its_small_cases():
    found = prover.formula("mean_power(Qbar, 5, k)")
    assert (found.verdict, found.evidence, found.valid) == ("proved", "symbolic", "k >= 2")
    assert at(found.formula, k=3) == at(found.latex, k=3) == oracle.mean_power("Qbar", (5, 5, 5))
    assert found.other_cases == [{"formula": "4", "valid": "k = 1"}]
    assert found
    assert found.latex in found._repr_latex_()


def test_several_quantities_join_their_ranges():
    found = prover.formula("max_power(N, n, k) - min_power(K, n, k) + d_8^2(N)")
    assert found.valid == "n >= 5 and k >= 1"
    assert at(found.formula, n=5, k=2) == 8 - 3 + 6


def test_a_fit_is_called_a_conjecture():
    found = prover.formula("mean_distance(Q, n, 2)")
    assert (found.verdict, found.evidence, found.terms_agree) == ("conjecture", "none", 24)
    assert at(found.formula, n=5) == oracle.mean_distance("Q", (5, 5))
    assert not found
    assert "24 terms agree" in repr(found)
    assert "conjecture" in found._repr_latex_()


def test_a_recurrence_is_a_conjecture():
    found = prover.formula("sum(binomial(n - i, i) for i in 0..n)")
    assert (found.verdict, found.recurrence, found.valid) == ("conjecture", "a(n) = a(n-1) + a(n-2)", "n >= 3")


def test_a_guess_that_fails_later_is_dropped(monkeypatch):
    monkeypatch.setattr(guessing, "PROOF_SECONDS", 30)
    monkeypatch.setattr(guessing, "STAGES", (24,))
    found = prover.formula("max(floor(i/30) for i in 1..n)")
    assert (found.verdict, found.formula) == ("unknown", None)
    assert "fails at n = 30" in found.notes[0]


@pytest.mark.parametrize("text", ["d_8^2(N)", "n = 3", "mean_power(Z, n, 2)", "d_n^3(queen)", "__import__('os')", ""])
def test_bad_input(text):
    with pytest.raises(prover.BadInput):
        prover.formula(text)


@pytest.mark.parametrize(
    "formula",
    [
        "-(n + 1)^2/3 - 2 * 3^k",
        "n - sum(i^k - 1 for i in 1..n) + floor(n/2) * binomial(n, k)",
        "(n mod 3) * min(n, k)!",
    ],
)
def test_latex_reads_back(formula):
    assert at(latex(parse(formula, SCOPE)), n=7, k=3) == at(formula, n=7, k=3)


@pytest.mark.parametrize(
    ("arguments", "status", "verdict"),
    [(["orbits(Q, n, k)"], 0, "proved"), (["domination(Q, n + 40, 3)", "--timeout", "0.5"], 3, "unknown")],
)
def test_the_command(arguments, status, verdict):
    done = subprocess.run([sys.executable, "-m", "prover", "formula", *arguments, "--json"], capture_output=True)
    assert (done.returncode, json.loads(done.stdout)["verdict"]) == (status, verdict)
