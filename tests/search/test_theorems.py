"""Statements for every n or every k, from text to verdict."""

import pytest

import prover
from prover.language import parse
from prover.search.lemmas import claims
from prover.search.portfolio.quantifiers import Case
from prover.search.portfolio.searcher import Searcher


def argued(statement):
    """What the lemmas alone make of a statement, with no look at its first cases."""
    context, node = Searcher("auto", False), parse(statement)
    claims.argue(node, context)
    return context.truth(node, {}) if context.ledger.fact(node) else None


@pytest.mark.long(keep=2)
@pytest.mark.parametrize(
    "statement",
    [
        "d_n^k(N) = floor(k(n-1)/3) + (if k(n-1) mod 3 = 2 then 2 else 1) for n >= 4, k >= 2 where n + k > 6",
        "r_n^3(N) = floor(n/2) + 1 for n >= 4",
        "d_n^3(Q~) = (if n < 5 then 2 else 3) for n >= 2",
        "d_n^k(Q) >= 3 for n >= 6, k >= 3",
        "d_6^k(Q) = 3 for k >= 3",
        "floor(k/2) <= d_8^k(Qbar) <= k/2 + 4 for k >= 2",
        "d_8^k(Q~) <= (k+7)/2 for k >= 1",
        "d_n^k(N) >= k(n-1)/3 for k >= 2, n in 4..6",
        "distance(N, n, (0,0), (1,1)) = 4 for n >= 4",
        "distance(Q, n, (0,0), (1,2)) = 2 for n >= 3",
        "legal(N, n, [(0,0), (2,1), (1,3)]) and not legal(N, n, [(0,0), (1,1)]) for n >= 4",
        "r_n^k(Qeven) >= 2 for n >= 2, k >= 3",
    ],
)
def test_theorems(statement):
    assert argued(statement) is True


@pytest.mark.long(keep=1)
@pytest.mark.parametrize(
    "statement",
    [
        "d_n^2(N) = ceil(2n/3) for n >= 4",
        "r_n^3(Q~) = 3 for n >= 7",
        "d_4^k(N) = k + 1 for k >= 2",
        "distance(N, n, (0,0), (0,3)) = 5 for n >= 4",
        "legal(N, n, [(0,0), (1,1)]) for n >= 4",
        "r_n^k(Qeven) >= 2 for n >= 2, k >= 2",
    ],
)
def test_a_false_case_below_the_threshold_stops_the_proof(statement):
    assert argued(statement) is not True


def test_a_late_counterexample_is_the_first():
    context, node = Searcher("auto", False), parse("d_n^k(K) < 100000 for n >= 1, k >= 1")
    claims.argue(node, context)
    assert context.quantifiers.deciding[node] == Case(100001, first=True)


def test_a_huge_board_and_a_limit():
    assert prover.check("metric(completed(B~), 1000, 50)").evidence == "certified"
    assert prover.value("limit(d_8^k(N)/k as k -> inf)").value == "7/3"


def test_a_high_bound_on_a_slider_comes_from_wide_blocks():
    result = prover.check("d_8^7(Q~) <= 6")
    assert (result.verdict, result.evidence) == ("proved", "certified")
