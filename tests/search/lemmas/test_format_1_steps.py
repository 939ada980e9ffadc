"""A step of format 1 is elaborated from its witnesses. With false or malformed ones, nothing false is admitted."""

import pytest

from prover.kernel.arithmetic import Interval
from prover.kernel.evaluate import Evaluator
from prover.kernel.step import TRUE, Step
from prover.language import parse
from prover.search.lemmas import steps
from prover.search.lemmas.witnesses import from_format_1
from prover.search.portfolio.searcher import Searcher


def fact_after(rule, subject, **data):
    context = Searcher("auto", False)
    getattr(steps, rule)(Step(rule, subject, TRUE, data), context)
    return context.ledger.fact(subject)


@pytest.mark.parametrize(
    ("data", "lemma", "arguments", "side"),
    [
        (["displacement", ["Q"], [2, 4, 5]], "displacement", ([2, 4, 5],), None),
        (["projection", ["BS"], ["Q"], 3], "projection", (["Q"], 3), None),
        (["blocks", ["N"], 4, 3, 3, 2], "blocks", (3, 3, 2), 4),
        (["margins", ["N"], 1, 2, 4], "margins", (1, 2, 4), None),
        (["templates", ["Qbar"], 2, [], [1]], "templates", ([], [1]), 2),
        (["room", ["N"], 5], "room", (5,), None),
        (["cover", ["Q"], 8, 3, 1], "premise", (3, 1), 8),
    ],
)
def test_the_names_of_the_witnesses(data, lemma, arguments, side):
    witness = from_format_1(data)
    assert (witness.lemma, witness.arguments, witness.side) == (lemma, arguments, side)


@pytest.mark.parametrize(
    "witness",
    [
        7,
        [],
        ["nothing"],
        ["margins", ["N"], 1, 2],
        ["margins", "N", 1, 2, 4],
        ["displacement", ["Q"], [1, 4, 5]],
        ["displacement", ["Q"], {}],
        ["projection", ["Q"], 5, 2],
        ["blocks", ["Q"], 5, 0, 0, 0],
    ],
)
def test_a_bad_witness_is_ignored(witness):
    assert fact_after("lemmas", parse("d_n^3(Q) <= 3 for n >= 1"), witnesses=[witness], starts=[1]) == TRUE
    assert fact_after("lemmas", parse("d_n^3(Q) = 3 for n >= 5"), witnesses=[witness], starts=[5]) is None


@pytest.mark.parametrize("starts", [[4], [], [6, 6], ["6"], [10**30], None])
def test_malformed_starts_give_nothing(starts):
    assert fact_after("lemmas", parse("d_n^3(Q) <= 3 for n >= 6"), witnesses=[], starts=starts) is None


def test_a_quantity_and_a_limit():
    quantity, limit = Evaluator().quantity(parse("d_1000^50(N)"), {}), parse("limit(d_n^3(K)/n as n -> inf)")
    assert fact_after("lemma_bounds", quantity, witnesses=None) == Interval(16651)
    assert fact_after("lemma_limit", limit, witnesses=[], start=1) == Interval(1, 1)
    for rule, subject in [("lemmas", quantity), ("lemma_bounds", limit), ("lemma_limit", quantity)]:
        assert fact_after(rule, subject, witnesses=[], starts=[], start=1) is None
