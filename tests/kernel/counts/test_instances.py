"""Whatever witnesses a stranger offers, an instance that the kernel returns has to agree with brute force."""

import itertools
from contextlib import suppress
from functools import cache

import pytest

import oracle
from chess_encodings.errors import BadInput
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import COMPONENTS, COUNTED
from prover.kernel.rules.counts import count_of
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.rules.distance.sweeps import count_components, sum_over_pairs
from prover.kernel.rules.question import Hypotheses
from prover.kernel.rules.terms import tree
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables, value_of
from prover.language import parse

SCOPE = dict.fromkeys("nkjiab", "number")
SLIDERS = ["R~", "R*", "R", "B~", "Beven", "BS", "Bbar", "B", "Q~", "Qeven", "Qbar", "Q", "slider(3)"]
LEAPERS = ["K", "N", "NE", "leaper(1)", "leaper(2)", "leaper(1,3)", "leaper(1,1,2)", "P", "Pbar"]
MIXED = ["rider(1,2)", "rider(2)", "N | Q~", "K | B", "P | N", "rider(2) | rider(3)", "leaper(4,4) | R~"]
PIECES = SLIDERS + LEAPERS + MIXED
DIMENSIONS = [{"dimension": k} for k in (1, 2, 3, 100)]


@cache
def truth(quantity):
    if quantity.kind in COUNTED:
        return count_of(quantity)
    return (count_components if quantity.kind is COMPONENTS else sum_over_pairs)(LedgerView(), quantity)


def confirmed(text, lemma, witnesses, **ranges):
    """At how many points an accepted instance's condition holds. At each, its value has to be the quantity's."""
    node, hits, forms = parse(text, SCOPE), 0, set()
    for witness in witnesses:
        with suppress(Rejected):
            forms.add(instance(Hypotheses().question(node), {"lemma": lemma, **witness}))
    names = sorted(free_variables(node))
    for point in itertools.product(*map(ranges.get, names)):
        bindings = dict(zip(names, point, strict=True))
        try:
            quantity = Evaluator().quantity(node, bindings)
        except BadInput:
            continue
        for condition, value, _ in forms:
            if value_of(condition, bindings):
                assert value_of(tree(value), bindings) == truth(quantity), (text, bindings)
                hits += 1
    return hits


@pytest.mark.long(keep=6)
@pytest.mark.parametrize("piece", PIECES)
def test_counting_moves(piece):
    ranges = {"n": (1, 2, 3, 5, 9, 14), "k": (1, 2, 3, 5), "a": (0, 1, 4, 6), "b": (0, 4, 7)}
    for text in ("mean_power({}, n, k)", "mean_power({}, 4, k)", "mean_power({}, n, 1)", "power({}, 6, diag(1, k))"):
        assert confirmed(text.format(piece), "Counting moves", [{}], **ranges)
    for text in ("power({}, n, diag(a, k))", "power({}, box(n, 9), (a, b))", "mean_power({}, box(n, b, 4))"):
        assert confirmed(text.format(piece), "Counting moves", [{}], **ranges)


@pytest.mark.parametrize("piece", ["Q", "Beven", "B", "rider(1,2) | K"])
def test_a_sum_by_forward_differences(piece):
    for board in ("200, 3", "box(150, 170)"):
        assert confirmed(f"mean_power({piece}, {board})", "Counting moves", [{}])


def test_the_counts_that_serve_as_the_truth_here_agree_with_the_oracle():
    for piece, name in itertools.product(PIECES, ("mean_power", "min_power", "max_power", "orbits")):
        assert truth(Evaluator().quantity(parse(f"{name}({piece}, 5, 2)"), {})) == getattr(oracle, name)(piece, (5, 5))


@pytest.mark.parametrize(
    ("name", "lemma"),
    [
        ("mean_power", "Counting moves"),
        ("min_power", "Extreme power"),
        ("max_power", "Extreme power"),
        ("orbits", "Orbits"),
    ],
)
def test_a_slider_on_a_variable_number_of_axes(name, lemma):
    assert confirmed(f"{name}(slider(j), n, k)", lemma, [{}], n=(1, 2, 5, 8), k=(1, 2, 4), j=(1, 2, 3, 5)) == 48


@pytest.mark.long
@pytest.mark.parametrize("name", ["min_power", "max_power"])
def test_extreme_power_on_any_side(name):
    hits = [confirmed(f"{name}({p}, n, k)", "Extreme power", [{}], n=range(1, 13), k=(1, 2, 3)) for p in PIECES]
    assert [piece for piece, some in zip(PIECES, hits, strict=True) if not some] == ["P | N", "rider(2) | rider(3)"]


@pytest.mark.long(keep=1)
@pytest.mark.parametrize(
    "piece", ["Q", "B", "N", "P", "P | N", "leaper(1,5)", "leaper(3,5)", "leaper(2,3,4)", *MIXED[:2]]
)
def test_extreme_power_with_any_coordinates(piece):
    lists = [list(chosen) for size in (1, 2) for chosen in itertools.permutations((0, 1, 2, 3, 6), size)]
    lists += [[0, 1, 2, 3], [3, 2, 1, 0], list(range(7))]
    witnesses = [{"by": by, "coordinates": chosen} for by in ("no move", "diagonal", "cells") for chosen in lists]
    for name in ("min_power", "max_power"):
        confirmed(f"{name}({piece}, 7, k)", "Extreme power", witnesses, k=(1, 2, 3, 4))
        assert confirmed(f"{name}({piece}, 7, 3)", "Extreme power", witnesses)


@pytest.mark.parametrize("piece", PIECES)
def test_orbits(piece):
    for board in ("n, k", "2, k", "n, 2", "n, 31"):
        assert confirmed(f"orbits({piece}, {board})", "Orbits", DIMENSIONS, n=(1, 2, 3, 8), k=(*range(1, 8), 40))
    confirmed(f"orbits({piece}, box(a, 4, b, a))", "Orbits", DIMENSIONS, a=(3, 4, 5), b=(3, 4))


@pytest.mark.long
@pytest.mark.parametrize("piece", ["K", "R~", "leaper(1)", "leaper(1) | leaper(2)", "leaper(2)", "Q", "Q~", "R", "B~"])
def test_sums_over_pairs(piece):
    ranges, hits = {"n": (1, 2, 3, 6), "k": (1, 2, 3), "a": (0, 1, 3, 7), "b": (0, 2, 5, 6)}, 0
    witnesses = {
        "King-like distances": [{**d, "past": past} for d in DIMENSIONS for past in range(3)],
        "Rook-like distances": [{**d, "stride": stride} for d in DIMENSIONS for stride in (None, 1, 2, 3)],
        "Parity classes": DIMENSIONS,
    }
    texts = ["mean_distance({}, {})", "wiener({}, {})", "pairs_at({}, {}, a)", "probability({}, {}, a..b)"]
    texts += ["pairs_at({}, {}, 0)", "probability({}, {}, 2..3)", "probability({}, {}, 3..1)"]
    for text, board, lemma in itertools.product(texts, ("n, k", "2, k", "n, 1", "5, 2", "1, 2"), witnesses):
        hits += confirmed(text.format(piece, board), lemma, witnesses[lemma], **ranges)
    assert hits


def test_long_sums_over_pairs():
    assert confirmed("wiener(K, 70, 1)", "King-like distances", [{}])
    assert confirmed("mean_distance(leaper(1) | leaper(2), 141, 1)", "Rook-like distances", [{"stride": 2}])


@pytest.mark.parametrize("piece", [*SLIDERS, "K", "N", "NE", "leaper(1,3)", "leaper(1,1,1)", "K | B", "rider(2) | B~"])
def test_components(piece):
    seeds, hits = [{"seed": seed} for seed in itertools.product((1, 2, 3, 4), (1, 2, 3))], 0
    for lemma, witnesses in [("Parity classes", DIMENSIONS), ("Connected seeds", seeds)]:
        hits += confirmed(f"components({piece}, n, k)", lemma, witnesses, n=(1, 2, 3, 4, 5), k=(1, 2, 3, 4))
        hits += confirmed(f"components({piece}, 2, k)", lemma, witnesses, k=range(1, 11))
    assert hits


def test_a_sum_does_not_capture_a_variable():
    assert confirmed("mean_power(Q, i, k)", "Counting moves", [{}], i=(1, 3, 6), k=(1, 3)) == 6
    assert confirmed("mean_distance(K, n, i)", "King-like distances", DIMENSIONS[:1], n=(2, 5), i=(1, 3)) == 4
