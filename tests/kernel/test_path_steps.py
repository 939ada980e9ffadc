"""The steps that list no cells: never above the oracle, and not to be forged."""

import itertools
import random
from contextlib import suppress

import pytest

import oracle
from chess_encodings.errors import BadInput, TooLarge
from prover.backends import sat
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.codec import encode_piece
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.quantities import DISTANCE, KINDS, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.distance import lower_bounds
from prover.kernel.step import Rejected, Step
from prover.language import parse


def quantity(name, piece, board, *cells):
    named = Evaluator().quantity(parse(f"radius({piece}, 2, 3) = 1").args[0], {}).piece
    return Quantity(KINDS[name], named, board, cells)


def given(*facts):
    ledger = Ledger({**CHECKERS, "given": lambda ledger, step: step.bounds})
    for subject, value in facts:
        ledger.admit(Step("given", subject, exactly(value)))
    return ledger


def truth(piece, subject):
    return getattr(oracle, subject.name)(piece, subject.board, *subject.cells)


def eccentricities(rng, piece, board):
    yield from (quantity(name, piece, board) for name in ("radius", "diameter"))
    yield quantity("eccentricity", piece, board, oracle.random_cell(rng, board))


FAR = quantity("distance", "Q", (8, 8, 8), (0, 0, 0), (1, 2, 7))


def refutation(subject, moves, width):
    return sat.solve(lower_bounds.path_formula(subject, moves, width)).open


@pytest.mark.parametrize("width", [0, 6])
def test_a_refutation_bounds_its_own_distance_only(width):
    proof, data = refutation(FAR, 2, width), {"moves": 2, "width": width}
    ledger = given()
    ledger.admit(Step("no_path", FAR, Interval(3), data, proof))
    assert ledger.view.bounds(FAR).low == 3
    forgeries = [
        Step("no_path", FAR, Interval(4), data, proof),
        Step("no_path", FAR, Interval(4), {**data, "moves": 3}, proof),
        Step("no_path", FAR, Interval(3), {**data, "width": 1}, proof),
        Step("no_path", FAR, Interval(3), data),
        Step("no_path", FAR.sibling(DISTANCE, (0, 0, 0), (1, 6, 7)), Interval(3), data, proof),
        Step("no_path", FAR.sibling(RADIUS), Interval(3), data, proof),
    ]
    for forgery in forgeries:
        with pytest.raises(Rejected):
            given().admit(forgery)


@pytest.mark.parametrize("piece", oracle.RULED)
def test_projects_only_if_every_projected_is_a_move(piece):
    vectors = [v for v in itertools.product(range(-2, 3), repeat=3) if any(v) and oracle.is_move(piece, v)]
    rule = quantity("radius", piece, (2,) * 3).rule
    for image, axes in itertools.product({piece, "Q", "K", "Q~", "R~", "B", "P"}, ([0], [2], [0, 1], [0, 2], [1, 2])):
        if lower_bounds.projects(rule, quantity("radius", image, (2,) * 3).rule, 3, axes):
            projecteds = {tuple(v[axis] for axis in axes) for v in vectors}
            assert all(oracle.is_move(image, v) for v in projecteds if any(v)), (image, axes)


@pytest.mark.parametrize(
    ("piece", "image", "axes", "holds"),
    [
        ("Q", "Q", [1, 3], True),
        ("BS", "Q", [0, 2], True),
        ("B", "B", [0, 1, 3], True),
        ("N", "N | leaper(1) | leaper(2)", [0, 1], True),
        ("BS", "BS", [0, 2], False),
        ("R*", "R*", [0, 1, 2], False),
        ("R", "R", [0, 2, 3], False),
        ("Q", "K", [0, 1], False),
        ("N", "N", [0, 1], False),
    ],
)
def test_a_projection_needs_the_rule_to_project(piece, image, axes, holds):
    whole = quantity("diameter", piece, (3, 4, 5, 2))
    projected = quantity("diameter", image, tuple(whole.board[axis] for axis in axes))
    data, value = {"axes": axes, "piece": encode_piece(projected.piece)}, truth(image, projected)
    ledger = given((projected, value))
    if holds:
        assert lower_bounds.projection(ledger.view, Step("projection", whole, Interval(), data)) == Interval(value)
        assert value <= truth(piece, whole)
    else:
        with pytest.raises(Rejected):
            ledger.admit(Step("projection", whole, Interval(value), data))


@pytest.mark.parametrize("piece", oracle.TWO_WAY)
def test_no_displacement_exceeds_the_radius(piece):
    rng = random.Random(piece)
    for _ in range(2):
        radius = quantity("radius", piece, oracle.random_board(rng, 40))
        for shift in itertools.product(*(range(room + 1) for room in radius.gaps)):
            far = lower_bounds.displaced(radius, shift)
            step = Step("displacement", radius, Interval(), {"displacement": shift})
            assert truth(piece, far) == lower_bounds.displacement(given((far, truth(piece, far))).view, step).low
            assert truth(piece, far) <= truth(piece, radius)


@pytest.mark.parametrize(
    ("piece", "shift", "value"), [("K", [4, 0], 4), ("K", [3, 0], 4), ("K", [-1, 0], 1), ("P | N", [1, 1], 1)]
)
def test_a_displacement_has_to_fit_and_be_far_and_ignore_signs(piece, shift, value):
    with pytest.raises(Rejected):
        given().admit(Step("displacement", quantity("radius", piece, (7, 7)), Interval(value), {"displacement": shift}))


@pytest.mark.parametrize("piece", oracle.RULED)
def test_no_volume_exceeds_the_oracle(piece):
    rng = random.Random(piece)
    for _ in range(4):
        for subject in eccentricities(rng, piece, oracle.random_board(rng, 50)):
            if (value := truth(piece, subject)) < oracle.INF:
                with pytest.raises(Rejected):
                    given().admit(Step("volume", subject, Interval(value + 1), {"moves": value}))


@pytest.mark.parametrize(
    ("name", "side", "least"), [("diameter", 5400, 4), ("radius", 86_000, 4), ("diameter", 5200, 3)]
)
def test_volume_bounds_the_queen(name, side, least):
    subject = quantity(name, "Q", (side,) * 4)
    given().admit(Step("volume", subject, Interval(least), {"moves": least - 1}))
    with pytest.raises(Rejected):
        given().admit(Step("volume", subject, Interval(least + 1), {"moves": least}))


@pytest.mark.parametrize("rule", ["no_path", "projection", "displacement", "volume"])
def test_hostile_data_proves_nothing(rule):
    junk = [None, -1, 2**200, 1.5, True, "Q", [], [0, 0], [1, 0], [2**200] * 3, [[0]], ["Q"], ["P~"], {"a": 1}]
    rng = random.Random(rule)
    for subject, _ in itertools.product((FAR, FAR.sibling(RADIUS), quantity("radius", "P~", (8, 8))), range(100)):
        data = {key: rng.choice(junk) for key in ("moves", "width", "axes", "piece", "displacement")}
        ledger = given()
        with suppress(Rejected, BadInput, TooLarge):
            ledger.admit(Step(rule, subject, Interval(4), data))
        assert ledger.fact(subject) is None
