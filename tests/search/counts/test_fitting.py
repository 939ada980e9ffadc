import random
from fractions import Fraction

import pytest

from prover.kernel.printer import text
from prover.kernel.trees import value_of
from prover.language import parse
from prover.search.formulas.fitting import best_guess
from prover.search.formulas.runs import Run
from prover.search.formulas.tidying import tidy

SCOPE = dict.fromkeys("nk", "number")


def run_of(expression, count=24):
    node = parse(expression, SCOPE)
    return Run("n", 1, tuple(value_of(node, {"n": n}) for n in range(1, count + 1)))


@pytest.mark.parametrize(
    "expression",
    [
        "ceil(2n/3)",
        "floor(n^2/4) + n mod 2",
        "n * (n mod 3) + 1",
        "n + (if n mod 4 = 1 then 5 else 0)",
        "(n^3 - 2)/(3n^2)",
        "3 * (5/4)^n - n * 2^n + 1",
        "if n < 6 then inf else 2n",
        "if n < 4 then n else inf",
    ],
)
def test_a_fitted_formula_goes_on_past_its_terms(expression):
    assert best_guess(run_of(expression)).agreeing(run_of(expression, 60)) >= 55


def test_irrational_roots_leave_a_recurrence():
    guess = best_guess(run_of("sum(binomial(n - i, i) for i in 0..n)"))
    assert (guess.formula, guess.weights) == (None, (1, 1))


def test_noise_and_short_runs_give_no_guess():
    rng = random.Random(4)
    assert best_guess(Run("n", 1, tuple(rng.randrange(100) for _ in range(24)))) is None
    assert best_guess(run_of("n^2", 6)) is None
    assert best_guess(run_of("factorial(n)")) is None


def test_tidying_factors():
    assert text(tidy(parse("(8n^2 - 24n + 16)/n^2", SCOPE))) == "8 * (n - 1) * (n - 2)/n^2"


def test_tidying_keeps_the_value():
    rng = random.Random(7)
    atoms = ["n", "k", "3", "(-2)", "(1/2)^k", "floor(n/2)", "binomial(n + k, k)", "((n + 1)/n)^k", "(1/(n + 1))"]

    def formula(depth):
        return f"({formula(depth - 1)} {rng.choice('+-**')} {formula(depth - 1)})" if depth else rng.choice(atoms)

    for _ in range(20):
        node = parse(formula(3), SCOPE)
        again = parse(text(tidy(node)), SCOPE)
        for n, k in [(1, 0), (2, 3), (7, 5)]:
            assert Fraction(value_of(again, {"n": n, "k": k})) == value_of(node, {"n": n, "k": k})
