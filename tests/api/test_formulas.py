import itertools
import json
import math
import subprocess
import sys
from fractions import Fraction

import pytest
import sympy

import oracle
import prover
from prover.kernel.trees import conjuncts, value_of
from prover.language import parse
from prover.output.expressions import expression
from prover.output.latex import latex
from prover.search import tuning
from prover.search.formulas import finding, guessing
from prover.search.formulas.cases import Case
from prover.search.formulas.proving import check_everywhere
from prover.search.portfolio.outcome import Options

SCOPE = dict.fromkeys("nk", "number")


@pytest.fixture(autouse=True)
def _brief_proofs(monkeypatch):
    monkeypatch.setattr(tuning.Formulas, "fitted_proof_time", 0.5)


def at(formula, **bindings):
    return value_of(parse(formula, SCOPE), bindings)


def test_a_derived_formula_has_its_range_and_its_small_cases():
    found = prover.formula("mean_power(Qbar, 5, k)")
    assert (found.verdict, found.evidence, found.valid) == ("proved", "certified", "k >= 2")
    assert at(found.formula, k=3) == at(found.latex, k=3) == oracle.mean_power("Qbar", (5, 5, 5))
    assert found.other_cases == [{"formula": "4", "valid": "k = 1"}]
    assert found
    assert found.latex in found._repr_latex_()


def test_several_quantities_join_their_ranges():
    found = prover.formula("max_power(N, n, k) - min_power(K, n, k) + d_8^2(N)")
    assert found.valid == "n >= 5 and k >= 1"
    assert at(found.formula, n=5, k=2) == 8 - 3 + 6


def test_a_count_up_to_symmetry_has_terms():
    found = prover.formula("count(size(A) = 1 for A subset box(n) up to symmetry)", timeout=2)
    assert found.terms["values"][:5] == ["1", "1", "2", "2", "3"]


@pytest.mark.long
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
    monkeypatch.setattr(tuning.Formulas, "fitted_proof_time", 30)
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


@pytest.mark.parametrize(
    ("text", "formula", "valid"),
    [
        ("mean_power(N, n, k)", "4 * k * (k - 1) * (n - 1) * (n - 2)/n^2", "n >= 1 and k >= 1"),
        ("mean_power(Q, n, 3)", "(n - 1) * (9 * n - 4)/n", "n >= 1"),
        ("mean_power(Q, i, k)", "sum(((3 * i - 2 * j)/i)^k - 1 for j in 1..i - 1)", "i >= 1 and k >= 1"),
        ("orbits(Q, 8, k)", "(k + 1) * (k + 2) * (k + 3)/6", "k >= 1"),
        ("min_power(R~, 8 - n, 2)", "2 * (7 - n)", "n <= 7"),
        ("(n^2 + n k)/n", "k + n", "n != 0"),
    ],
)
def test_a_derived_formula_is_certified_and_tidy(text, formula, valid):
    found = prover.formula(text)
    assert (found.verdict, found.evidence, found.formula, found.valid) == ("proved", "certified", formula, valid)


def test_a_derived_formula_that_the_kernel_does_not_accept_is_not_called_proved(monkeypatch):
    wrong, right = (parse(formula, SCOPE) for formula in ("2n - 1", "2n - 2"))
    monkeypatch.setattr(finding, "rewritten", lambda *_: [Case(wrong, parse("n >= 1", SCOPE))])
    found = prover.formula("min_power(R~, n, 2)")
    assert [at(found.formula, n=n) for n in (1, 50)] == [0, 98]
    cases = [Case(right, parse("n >= 2", SCOPE)), Case(wrong, parse("n = 1", SCOPE))]
    monkeypatch.setattr(finding, "rewritten", lambda *_: cases)
    found = prover.formula("min_power(R~, n, 2)")
    assert (found.verdict, found.valid, found.other_cases) == ("proved", "n >= 2", [])


@pytest.mark.parametrize(
    ("statement", "valid", "verdict"),
    [
        ("n + k != -1", "n >= 0", "refuted"),
        ("n + k != -1", "n >= 0 and k >= 0", "proved"),
        ("n != 0", "n <= 0", "refuted"),
        ("n != -9", "n <= 0", "refuted"),
        ("n != 1", "n <= 0", "proved"),
        ("n != k", "n >= 1 and n <= 5 and k = 5", "refuted"),
        ("n != k", "n >= 1 and n <= 5 and k = 6", "proved"),
        ("n k != 0", "n != 0 and k - 1 >= 0", "proved"),
    ],
)
def test_a_range_is_checked_to_both_of_its_ends(statement, valid, verdict):
    assert check_everywhere(parse(statement, SCOPE), [*conjuncts([parse(valid, SCOPE)])], Options()).verdict == verdict


def sympy_at(formula, **bindings):
    value = formula.subs({sympy.Symbol(name, integer=True): x for name, x in bindings.items()}).doit()
    return Fraction(value.p, value.q) if value.is_finite else math.inf * int(sympy.sign(value))


@pytest.mark.parametrize(
    "formula",
    [
        "floor(n/3) - ceil((n + k)/2) + abs(n) * min(n, k) - max(n, 2, k)",
        "n mod 3 + (n/2) mod (k^2 + 1) + k mod (-3)",
        "(2 * (n mod 3)) mod 5 + ((n mod 4) * (k mod 3) + n) mod 2",
        "binomial(n, k) + 100 binomial(n, n) + 10000 binomial(n, n - 1) + binomial(-2, k) + binomial(n, 3)",
        "sum(i^2 + k for i in k..n) + sum(sum(2^j for j in 1..i) for i in -1..n)",
        "if n > k and not n = 2 then 1/(n - k) else if (k < 0 implies n >= 0) iff n != 1 then (-2)^k else inf",
        "min(n, inf) - 1/inf + factorial(abs(n)) + double_factorial(abs(k) - 1) + n^abs(k)",
        "n - inf",
    ],
)
def test_a_sympy_expression_has_the_kernels_value(formula):
    converted = expression(parse(formula, SCOPE), {})
    for n, k in itertools.product(range(-3, 5), repeat=2):
        assert sympy_at(converted, n=n, k=k) == at(formula, n=n, k=k), (n, k)


@pytest.mark.long
def test_a_closed_form_as_sympy():
    n, k, i = sympy.symbols("n k i", integer=True)
    assert prover.formula("mean_power(N, n, 2)").sympy().equals(8 * (n - 1) * (n - 2) / n**2)
    queen = prover.formula("mean_power(Q, n, k)").sympy()
    assert queen.limits == ((i, 1, n - 1),)
    assert queen.subs({n: 4, k: 2}).doit() == oracle.mean_power("Q", (4, 4))
    a = sympy.Function("a")
    assert prover.formula("sum(binomial(n - i, i) for i in 0..n)").sympy() == sympy.Eq(a(n), a(n - 1) + a(n - 2))
    with pytest.raises(ValueError, match="neither a formula nor a recurrence"):
        prover.formula("product(i for i in 1..n)").sympy()
