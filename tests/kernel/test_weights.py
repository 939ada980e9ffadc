import random

import pytest

import oracle
from premises import justified, quantity, true_value

TAXICAB, ODD, NOTHING = [1, 1, []], [0, 2, [[1, 1]]], [0, 1, []]
CORNERS = quantity("distance", "N", (8,) * 100, (0,) * 100, (7,) * 100)


def random_distances(seed, count):
    rng = random.Random(seed)
    for _ in range(count):
        board = oracle.random_board(rng, 40)
        cells = oracle.random_cell(rng, board), oracle.random_cell(rng, board)
        yield rng, quantity("distance", rng.choice(oracle.RULED), board, *cells)


def test_no_weight_overstates_a_distance():
    tight = 0
    for rng, distance in random_distances(1, 250):
        for _ in range(10):
            moduli = [rng.randint(1, 8) for _ in range(2)]
            potentials = [[rng.randint(-2, 2), m, [[rng.randrange(m), rng.randint(-3, 3)]]] for m in moduli]
            low = justified(
                "weights", distance, potentials=potentials, axes=rng.choices((0, 1), k=len(distance.board))
            ).low
            assert low <= true_value(distance), (distance, potentials)
            tight += low == true_value(distance) > 1
    assert tight > 50


def test_no_congruence_skips_the_true_distance():
    raised = 0
    for rng, distance in random_distances(2, 400):
        for least in range(min(true_value(distance), 5) + 1):
            low = justified("congruence", distance, least, form=[rng.randint(-2, 2) for _ in distance.board]).low
            assert least <= low <= true_value(distance), distance
            raised += low > least
    assert raised > 100


def test_only_cells_without_moves_are_stranded():
    accepted = [distance for _, distance in random_distances(3, 300) if justified("stranded", distance)]
    assert len(accepted) > 20
    assert {true_value(distance) for distance in accepted} == {oracle.INF}


def test_a_pawn_can_reach_a_cell_that_it_cannot_leave():
    assert justified("stranded", quantity("distance", "Pbar", (2, 3), (0, 0), (0, 2))) is None


@pytest.mark.parametrize(("potential", "low"), [(TAXICAB, 234), (ODD, 100), ([-1, 1, []], 0), (NOTHING, 0)])
def test_the_knights_weights(potential, low):
    assert justified("weights", CORNERS, potentials=[potential], axes=[0] * 100).low == low


def test_a_slide_is_weighed_at_its_greatest_length():
    across = quantity("distance", "R~", (10**18,) * 2, (0, 0), (10**18 - 1,) * 2)
    assert justified("weights", across, potentials=[TAXICAB], axes=[0, 0]).low == 2


def test_parity_raises_only_a_bound_of_the_wrong_parity():
    assert [justified("congruence", CORNERS, least, form=[1] * 100).low for least in (233, 234)] == [234, 234]


@pytest.mark.parametrize(
    ("potentials", "axes"),
    [
        ([TAXICAB], [0] * 99),
        ([TAXICAB], [1] * 100),
        ([TAXICAB], [-1] * 100),
        ([], [0] * 100),
        ([[1, 0, []]], [0] * 100),
        ([[1.5, 1, []]], [0] * 100),
        ([[0, 2, [[2, 1]]]], [0] * 100),
        ([[0, 2, [1]]], [0] * 100),
        ([[0, 10**6, [[r, 1] for r in range(2000)]]], [0] * 100),
        (None, None),
    ],
)
def test_malformed_weights_are_refused(potentials, axes):
    assert justified("weights", CORNERS, potentials=potentials, axes=axes) is None


@pytest.mark.parametrize("form", [None, [1] * 99, [True] * 100, ["1"] * 100])
def test_malformed_forms_are_refused(form):
    assert justified("congruence", CORNERS, form=form) is None
