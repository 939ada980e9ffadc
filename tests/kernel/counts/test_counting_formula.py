"""Forged steps of the rule `counting_formula`."""

import itertools
import math
from contextlib import suppress

import pytest

from chess_encodings.errors import TooLarge
from prover.kernel.arithmetic import exactly
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.counts import closed_forms
from prover.kernel.rules.question import Hypotheses
from prover.kernel.step import Rejected, Step
from prover.language import parse

KING, ROOK, EXTREME = ({"lemma": name} for name in ("King-like distances", "Rook-like distances", "Extreme power"))
PARITY, SEEDS = {"lemma": "Parity classes"}, {"lemma": "Connected seeds"}
GENUINE = [
    ("mean_distance(R~, 8, 80)", 70, {**ROOK, "stride": None}),
    ("pairs_at(leaper(1), 8, 30, 0)", 8**30, {**ROOK, "stride": 1}),
    ("probability(K, 8, 80, 0..9)", 1, {**KING, "past": 1}),
    ("max_power(leaper(1,5), 8, 80)", 2 * 80 * 79, {**EXTREME, "by": "diagonal", "coordinates": [1]}),
    ("min_power(N, 3, 80)", 0, {**EXTREME, "by": "no move", "coordinates": [1]}),
    ("max_power(N, 8, 3)", 24, {**EXTREME, "by": "cells", "coordinates": [0, 3]}),
    ("components(Bbar, 8, 80)", 2**79, PARITY),
    ("components(N, 8, 80)", 1, {**SEEDS, "seed": [4, 2]}),
]
JUNK = [None, True, -1, 0, 1.5, 10**17, 10**400, "", "1", [], [[]], [None], [1, 1, 1], [10**17, 150], [2, 10**17], {}]


def instance(node, data):
    return closed_forms.instance(Hypotheses().question(node), data)


def admit(expression, value, data):
    Ledger(CHECKERS).admit(Step("counting_formula", Evaluator().quantity(parse(expression), {}), exactly(value), data))


@pytest.mark.parametrize(("expression", "value", "data"), GENUINE)
def test_a_genuine_step_passes_with_its_own_value_only(expression, value, data):
    admit(expression, value, data)
    for key, junk in itertools.product([*data, "unread"], [*JUNK, ...]):
        forged = {k: v for k, v in {**data, key: junk}.items() if v is not ...}
        with pytest.raises((Rejected, TooLarge)):
            admit(expression, value + 1, forged)


@pytest.mark.parametrize(
    ("expression", "value", "data"),
    [
        ("mean_distance(R*, 8, 80)", 70, ROOK),  # the rook's value
        ("mean_distance(R~, 8, 80)", 210, {**ROOK, "stride": 1}),  # the wazir's
        ("mean_distance(R~, box(8, 8, 9))", 3, ROOK),
        ("pairs_at(Q, 3, 80, 2)", 9**80 - 7**80, {**KING, "past": 1}),  # the queen is a king on side 2 only
        ("probability(K, 8, 80, 0..6)", 1, {**KING, "past": 1}),
        ("probability(K, 8, 80, 7..9)", 0, {**KING, "past": 2}),
        ("mean_distance(completed(B~), 8, 9)", math.inf, PARITY),
        ("mean_distance(B~, 1, 9)", math.inf, PARITY),
        ("mean_distance(BS, 8, 9)", math.inf, PARITY),
        ("pairs_at(B~, 8, 9, 1)", math.inf, PARITY),
        ("components(N, 3, 9)", 1, PARITY),
        ("components(N, 3, 9)", 1, {**SEEDS, "seed": [4, 2]}),
        ("components(N, 3, 9)", 1, {**SEEDS, "seed": [3, 2]}),
        ("components(N, 8, 1)", 1, {**SEEDS, "seed": [4, 2]}),
        ("components(B~, 8, 9)", 1, {**SEEDS, "seed": [1, 1]}),
        ("components(Bbar, 8, 9)", 1, {**SEEDS, "seed": [2, 1]}),
        ("max_power(leaper(1,5), 8, 9)", 0, EXTREME),  # the centre's power
        ("max_power(leaper(1,5), 8, 9)", 0, {**EXTREME, "by": "diagonal", "coordinates": [3]}),
        ("max_power(leaper(1,5), 8, 9)", 0, {**EXTREME, "by": "diagonal", "coordinates": [3, 1]}),
        ("max_power(leaper(1,5), 8, 9)", 0, {**EXTREME, "by": "no move", "coordinates": [3]}),
        ("max_power(leaper(1,5), 8, 9)", 0, {**EXTREME, "by": "cells", "coordinates": [3]}),
        ("min_power(N, 8, 9)", 0, {**EXTREME, "by": "no move", "coordinates": [0]}),
        ("min_power(N, 8, 9)", 0, {**EXTREME, "by": "no move", "coordinates": [8]}),
        ("domination(K, 8, 2)", 9, KING),
        ("orbits(K, 8, 2)", 10, KING),
    ],
)
def test_a_lemma_is_refused_where_a_condition_fails(expression, value, data):
    with pytest.raises(Rejected):
        admit(expression, value, data)


def test_the_subject_has_to_be_a_quantity():
    with pytest.raises(Rejected):
        Ledger(CHECKERS).admit(Step("counting_formula", parse("1 + 1"), exactly(2), KING))


@pytest.mark.parametrize(
    "text",
    [
        "mean_power(leaper(1,j), n, k)",
        "mean_power(slider(1..j), n, k)",
        "mean_power(slider(j), box(n, k))",
        "mean_power(completed(K), n, k)",
        "mean_power(K, 0, k)",
        "mean_power(K, 1/2, k)",
        "mean_power(K, inf, k)",
        "mean_power(K, n, 0)",
        "power(K, n, x)",
        "power(K, n, if k > 0 then (1, 1) else (0, 0))",
    ],
)
def test_what_the_lemma_cannot_read_is_refused(text):
    with pytest.raises(Rejected):
        instance(parse(text, {**dict.fromkeys("nkj", "number"), "x": "cell"}), {"lemma": "Counting moves"})


@pytest.mark.parametrize("junk", JUNK, ids=lambda junk: repr(junk)[:20])
def test_malformed_data_raises_nothing_else(junk):
    scope = dict.fromkeys("nkt", "number")
    with pytest.raises(Rejected):
        instance(parse("orbits(R, n, k)", scope), junk)
    for expression, _, data in [*GENUINE, ("orbits(R, n, k)", None, {"lemma": "Orbits"})]:
        node = parse(expression.replace("8, 80", "n, k"), scope)
        for key in [*data, "dimension"]:
            with suppress(Rejected, TooLarge):
                instance(node, {"dimension": 2, **data, key: junk})
