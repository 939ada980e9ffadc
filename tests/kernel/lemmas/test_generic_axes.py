"""Cells in every dimension: the lemmas alone, with no look at small cases, prove nothing that is false."""

from importlib import import_module

import pytest

import random_cells
from chess_encodings import clock
from prover.kernel.claim import Number
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.goals import subgoals
from prover.kernel.rules.lemmas.replay import applied
from prover.kernel.rules.question import Bound
from prover.kernel.rules.theorems import THEOREMS
from prover.language import parse
from prover.search.lemmas.claims import general_case
from prover.search.lemmas.reduction import Reduction
from prover.search.lemmas.region import everywhere

CELLS = "x in C(n,k), y in C(n,k)"


def follows(statement):
    prefix = Prefix.of(parse(statement))
    return general_case(prefix, prefix.lows, Reduction(LedgerView(), [])) is not None


@pytest.mark.parametrize(
    ("true", "false"),
    [
        ("min(x[i] for i in 1..k) <= x[2]", "min(x[i] for i in 1..k) <= x[3]"),  # which may not exist
        ("max(x[i] for i in 1..k) >= x[k]", "max(x[i] for i in 1..k) >= y[k]"),
        ("sum(x[i] for i in 1..k) >= x[1]", "sum(x[i] - y[i] for i in 1..k) >= x[1] - y[1]"),
        ("sum(1 for i in 1..k) = k", "sum(i for i in 1..k where x[i] >= 0) <= k"),
        ("count(x[i] = 0 for i in 1..k) <= k", "count(x[i] = 0 for i in 1..k) < k"),
        ("(x[i] = 0 for i in 1..k) implies x = diag(0, k)", "(x[i] = 0 for i in 1..2) implies x = diag(0, k)"),
        ("x[1] = 0 implies (exists i in 1..k: x[i] = 0)", "(exists i in 1..k: x[i] = 0) implies x[1] = 0"),
        ("x = y implies x[2] = y[2]", "x[2] = y[2] implies x = y"),
        ("(x[i] < n for i in 1..k)", "(x[i] < n for i in 1..k + 1)"),
        ("(x[j] >= 0 for j in 1..k)", "(x[j] = x[i] for i in 1..k, j in 1..k)"),
        ("(x[i] <= max(x[j] for j in 1..k) for i in 1..k)", "(x[i] <= min(x[j] for j in 1..k) for i in 1..k)"),
        ("x[1] >= 0", "x[1] / x[2] >= 0"),
        ("x[k] >= 0", "x[k/2] >= 0"),
        ("x != diag(n, k)", "x != cell(n - 1 for i in 1..k)"),
        (
            "distance(K, n, x, cell(n - 1 - x[i] for i in 1..k)) < n",
            "distance(K, n, x, cell(n - x[i] for i in 1..k)) <= n",  # which may be off the board
        ),
        (
            "distance(K, n, x, cell(n - 1 for i in 1..k)) < n",
            "distance(K, n, x, cell(n - 1 for n in 1..k)) < n",  # whose index is not the side
        ),
        ("attacks(K, n, x, y) implies x != y", "distance(K, n, x, y) <= 1 implies attacks(K, n, x, y)"),
        ("not reach(K, n, x, 1) subset reach(N, n, x, 1)", "not reach(N, n, x, 1) subset reach(K, n, x, 1)"),
    ],
)
def test_a_true_statement_follows_and_its_false_neighbour_does_not(true, false):
    assert follows(f"({true}) for n >= 2, k >= 2, {CELLS}")
    assert not follows(f"({false}) for n >= 2, k >= 2, {CELLS}")


@pytest.mark.long
def test_random_statements():
    proved = 0
    for sample in map(random_cells.sample, range(60)):
        with clock.attempt(3):
            if follows(sample.statement):
                proved += 1
                assert sample.truth is None, sample.statement
    assert proved


def test_a_theorem_is_told_of_no_named_cell(monkeypatch):
    [(_, scope)] = subgoals(parse("x[1] >= 0 for x in C(3, 100)"), everywhere())
    monkeypatch.setattr(import_module(THEOREMS["known"]), "known", lambda term, scope: Bound(high=len(scope.cells)))
    assert scope.cells
    assert applied(Number(0), "known", [], scope).high == 0
