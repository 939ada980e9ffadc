"""Every simplified form, wherever it is valid, against brute force on small boards and the kernel on larger ones."""

import itertools
from fractions import Fraction
from functools import cache, partial

import pytest

import oracle
from prover.kernel.arithmetic import INF
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.counts import count_of
from prover.kernel.rules.distance.sweeps import count_components
from prover.kernel.trees import value_of
from prover.language import parse
from prover.search.formulas.forms import closed_forms

SCOPE = dict.fromkeys("nkjtab", "number")
SLIDERS = ["R~", "R*", "R", "B~", "Beven", "BS", "Bbar", "B", "Q~", "Qeven", "Qbar", "Q", "slider(3)"]
LEAPERS = ["K", "N", "NE", "leaper(1)", "leaper(1,3)", "leaper(1,1,2)", "P", "Pbar"]
MIXED = ["rider(1,2)", "rider(2)", "N | Q~", "K | R~", "K | B", "P | N", "rider(1,2) | Q", "leaper(2,2) | R~"]
PIECES = SLIDERS + LEAPERS + MIXED
SMALL = [(1, 1), (1, 3), (2, 1), (2, 2), (2, 3), (2, 4), (3, 1), (3, 2), (3, 3), (4, 2), (5, 1), (5, 2)]


@cache
def parsed(text):
    return parse(text, SCOPE)


@cache
def forms(text):
    return closed_forms(parsed(text))


def agreeing(found, bindings, truth):
    """How many of the forms are valid here. Each of those has to be right."""
    valid = [form for form in found if form.valid is None or value_of(form.valid, bindings)]
    expected = truth() if valid else None
    for form in valid:
        assert value_of(form.formula, bindings) == expected, bindings
    return len(valid)


def counted(text, bindings):
    return count_of(Evaluator().quantity(parsed(text), bindings))


@pytest.mark.long(keep=6)
@pytest.mark.parametrize("piece", PIECES)
def test_forms_in_both_variables_agree_with_brute_force(piece):
    for name in ("mean_power", "min_power", "max_power", "orbits"):
        found = forms(f"{name}({piece}, n, k)")
        for n, k in SMALL[: 8 if name == "orbits" else None]:
            hits = agreeing(found, {"n": n, "k": k}, lambda: getattr(oracle, name)(piece, (n,) * k))  # noqa: B023
            assert hits or (name != "mean_power" and piece not in SLIDERS)


@pytest.mark.long(keep=6)
@pytest.mark.parametrize("piece", [*PIECES, "leaper(1,5)", "leaper(3,5)", "rider(1,3) | rider(1,2)"])
def test_forms_in_one_variable_agree_with_the_kernel(piece):
    for name in ("mean_power", "min_power", "max_power", "orbits"):
        text = f"{name}({piece}, n, k)"
        rows = [(f"{n}, k", [(n, k) for k in (1, 2, 4)]) for n in ((8,) if piece in SLIDERS else (7, 8))]
        for board, cases in [*rows, ("n, 2", [(n, 2) for n in range(1, 12)])]:
            found = forms(f"{name}({piece}, {board})")
            for n, k in cases:
                hits = agreeing(found, {"n": n, "k": k}, lambda: counted(text, {"n": n, "k": k}))  # noqa: B023
                assert hits or name in ("min_power", "max_power")


@pytest.mark.parametrize("piece", ["Q", "B", "N", "P", "rider(1,2)", "K | R~"])
def test_power_of_a_cell_and_mean_power_on_a_box(piece):
    for text in (f"power({piece}, a, diag(b, k))", f"power({piece}, a, (b, k))", f"mean_power({piece}, box(a, b, k))"):
        found, hits = forms(text), 0
        for a, b, k in itertools.product((1, 5, 9), (0, 1, 4), (1, 3)):
            bindings = {"a": a, "b": b, "k": k}
            hits += agreeing(found, bindings, lambda: counted(text, bindings))  # noqa: B023
        assert hits


@pytest.mark.parametrize("name", ["min_power", "max_power", "mean_power", "orbits"])
def test_a_slider_on_a_variable_number_of_axes(name):
    text = f"{name}(slider(j), n, k)"
    found = forms(text)
    for n, k, j in itertools.product((1, 2, 5, 8), (1, 2, 4), (1, 2, 3, 5)):
        bindings = {"n": n, "k": k, "j": j}
        assert agreeing(found, bindings, lambda: counted(text, bindings))  # noqa: B023


@pytest.mark.long(keep=2)
@pytest.mark.parametrize("piece", ["K", "R~", "leaper(1)", "leaper(1) | leaper(2)", "K | leaper(1,1)", "Q", "R", "N"])
def test_sums_over_pairs_agree_with_brute_force(piece):
    hits = 0
    for (n, k), where in itertools.product(SMALL, ("n, k", "2, k", "n, 2")):
        if where != "n, k" and where not in (f"{n}, k", f"n, {k}"):
            continue
        board = (n,) * k
        for name in ("mean_distance", "wiener"):
            found = forms(f"{name}({piece}, {where})")
            hits += agreeing(found, {"n": n, "k": k}, lambda: getattr(oracle, name)(piece, board))  # noqa: B023
        at, within = forms(f"pairs_at({piece}, {where}, a)"), forms(f"probability({piece}, {where}, a..b)")
        for a, b in [(0, 0), (0, 2), (1, 1), (2, 7), (3, 1), (3, 2), (6, 6)]:
            bindings = {"n": n, "k": k, "a": a, "b": b}
            agreeing(at, bindings, lambda: oracle.pairs_at(piece, board, a))  # noqa: B023
            agreeing(within, bindings, lambda: oracle.probability(piece, board, a, b))  # noqa: B023
    assert hits


@pytest.mark.parametrize("piece", [*SLIDERS, "K", "N", "NE", "leaper(1,3)", "leaper(1,1,1)", "K | B", "N | B~"])
def test_components_and_infinite_means_agree_with_the_sweep(piece):
    components, means, hits = forms(f"components({piece}, n, k)"), forms(f"mean_distance({piece}, n, k)"), 0
    for n, k in [*SMALL, (2, 5), (2, 6), (3, 4), (3, 5), (4, 3), (7, 2)]:
        bindings = {"n": n, "k": k}
        quantity = Evaluator().quantity(parse(f"components({piece}, n, k)", SCOPE), bindings)
        count = count_components(LedgerView(), quantity)
        hits += agreeing(components + forms(f"components({piece}, {n}, {k})"), bindings, partial(int, count))
        for form in means:
            if value_of(form.valid, bindings):
                assert (value_of(form.formula, bindings) == INF) == (count > 1)
    assert hits


@pytest.mark.parametrize(("piece", "side"), [("leaper(3,5)", 8), ("rider(1,2)", 7), ("leaper(2,3,4)", 6), ("P | N", 5)])
def test_extremes_where_no_coordinate_is_best(piece, side):
    for name, k in itertools.product(("min_power", "max_power"), (2, 4)):
        text = f"{name}({piece}, {side}, {k})"
        assert agreeing(forms(text) + forms(f"{name}({piece}, {side}, k)"), {"k": k}, partial(counted, text, {}))


def test_orbits_on_a_box_depend_on_which_sides_are_equal():
    text = "orbits(N, box(a, 4, b, a))"
    hits = [
        agreeing(forms(text), {"a": a, "b": b}, partial(counted, text, {"a": a, "b": b}))
        for a, b in [(3, 5), (3, 3), (4, 5), (3, 4)]
    ]
    assert hits == [1, 0, 0, 0]


def test_the_centre_is_not_assumed_best():
    [form] = forms("max_power(leaper(1,5), 8, k)")
    assert value_of(form.formula, {"k": 2}) == oracle.max_power("leaper(1,5)", (8, 8)) == 4
    assert oracle.power("leaper(1,5)", (8, 8), (3, 3)) == 0


def test_arguments_may_be_expressions():
    form = forms("mean_power(N, n + 2, 2k)")[0]
    assert value_of(form.formula, {"n": 6, "k": 1}) == Fraction(21, 4)
    assert not value_of(form.valid, {"n": -2, "k": 1})
    assert not value_of(forms("orbits(K, n/2, 2)")[0].valid, {"n": 5})


@pytest.mark.parametrize(
    "text",
    [
        "components(rider(1,99999) | rider(1,99998), n, k)",
        "max_power(rider(2) | rider(3), n, k)",
        "mean_power(queen, 8, k)",
        "mean_power(leaper(1,j), 8, 2)",
        "mean_distance(completed(K), n, 2)",
        "d_n^2(K)",
    ],
)
def test_nothing_is_said_without_a_lemma(text):
    assert forms(text) == []
