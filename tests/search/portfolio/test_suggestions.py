import pytest

from prover.language import parse
from prover.search import tuning
from prover.search.portfolio import suggestions
from prover.search.portfolio.searcher import Searcher


def notes(statement, **bindings):
    context = Searcher("auto", False)
    suggestions.suggest(context, parse(statement), {"bindings": bindings})
    return list(context.notes)


@pytest.fixture(autouse=True)
def _ample_time(monkeypatch):
    monkeypatch.setattr(tuning.Suggestions, "time", 120.0)


def test_a_shift_by_one():
    assert notes("d_n^2(K) = n for n >= 1", n=1) == ["it holds with n - 1 in place of n in the formula: that is proved"]
    assert "n + 1 in place of n" in notes("sum(i for i in 1..n) = n(n-1)/2 for n >= 1", n=1)[0]


def test_a_later_start():
    assert notes("d_n^2(N) = ceil(2n/3) for n in 4..12", n=4) == ["it holds from n = 5 to 12: that is proved"]


def test_a_variant_that_is_only_checked_says_so(monkeypatch):
    monkeypatch.setattr("prover.search.portfolio.quantifiers.Quantifiers.prepare", lambda *_: None)
    expected = "it may hold from n = 3 on: that is checked for n in 3..8, and not proved"
    assert notes("d_n^2(Q) = 2 for n >= 2", n=2) == [expected]


@pytest.mark.parametrize(
    ("statement", "n"),
    [
        ("d_n^2(K) = 77 for n >= 1 where n < 3", 1),  # a later start would be vacuous
        ("d_n^2(K) > 3 for n in 1..5", 1),  # one case would be left
        ("2 <= n <= 1000 for n >= 1", 1),  # the first cases from 2 on mislead
    ],
)
def test_no_suggestion(statement, n):
    assert notes(statement, n=n) == []
