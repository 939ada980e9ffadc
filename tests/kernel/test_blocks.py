import random

import pytest

import oracle
from premises import justified, quantity, true_value
from prover.kernel.rules.distance.blocks import axes_of

CELLS = {"distance": 2, "eccentricity": 1, "radius": 0, "diameter": 0}


def random_quantity(rng, piece, board, names=tuple(CELLS)):
    name = rng.choice(names)
    return quantity(name, piece, board, *(oracle.random_cell(rng, board) for _ in range(CELLS[name])))


def count_tight(cases):
    """Checks that no accepted step understates its subject, and counts those that are exact."""
    bounded = [(asked, bounds.high) for asked, bounds in cases if bounds and bounds.high < oracle.INF]
    assert [asked for asked, high in bounded if high < true_value(asked)] == []
    return sum(high == true_value(asked) for asked, high in bounded)


def test_axiswise_agrees_with_the_oracle():
    rng = random.Random(1)
    asked = [random_quantity(rng, rng.choice(oracle.RULED), oracle.random_board(rng, 30)) for _ in range(300)]
    assert count_tight((q, justified("axiswise", q, together=flag)) for q in asked for flag in (0, 1)) > 50


def test_blocks_agree_with_the_oracle():
    rng, cases = random.Random(2), []
    for _ in range(400):
        asked = random_quantity(rng, rng.choice(oracle.RULED), oracle.random_board(rng, 40, (2, 3, 4)))
        axes = rng.sample(axes_of(asked), len(asked.board))
        cut = rng.randrange(1, len(axes))
        cases.append((asked, justified("blocks", asked, blocks=[[1, axes[:cut]], [1, axes[cut:]]])))
    assert count_tight(cases) > 20


def test_margins_agree_with_the_oracle():
    rng, cases = random.Random(3), []
    moves = {"N": [(1, 2), (2, 1)], "K": [(1, 1), (0, 1)], "leaper(1)": [(1, 0), (0, 1)], "N | K": [(1, 2), (1, 1)]}
    for _ in range(300):
        piece, board = rng.choice(list(moves)), rng.choice([(9, 8), (4, 11), (3, 10), (6, 6)])
        asked = random_quantity(rng, piece, board, ("eccentricity", "radius", "diameter"))
        made = [[rng.randint(1, 2), move] for move in rng.sample(moves[piece], rng.randint(1, 2))]
        cuts = [sum(times * move[axis] for times, move in made) + rng.choice((-1, 0, 0, 0, 1)) for axis in (0, 1)]
        cases.append((asked, justified("margins", asked, cuts=cuts, moves=made)))
    assert count_tight(cases) > 20


@pytest.mark.parametrize(("piece", "side"), [("N", 4), ("K", 3), ("R~", 2), ("Q~", 3), ("leaper(1)", 3), ("N | K", 4)])
def test_pigeonhole_agrees_with_the_oracle(piece, side):
    asked = quantity("diameter", piece, (side,) * 3)
    data = [{"width": w, "moves": m, "times": t} for w in (1, 2) for m in range(6) for t in (1, 2)]
    bounds = [justified("pigeonhole", asked, **step) for step in data]
    count_tight((asked, found) for found in bounds)
    assert any(bounds)


def test_four_axes_hold_three_that_the_knight_crosses_in_a_move_less():
    asked = quantity("diameter", "N", (4,) * 8)
    assert justified("pigeonhole", asked, width=3, moves=3, times=2).high == 6 + oracle.diameter("N", (4, 4))
    assert justified("pigeonhole", asked, width=3, moves=2, times=2) is None


ROOK = quantity("diameter", "R~", (3, 3, 3))
KNIGHT = quantity("diameter", "N", (9, 9))


@pytest.mark.parametrize(
    ("rule", "asked", "data"),
    [
        ("axiswise", quantity("diameter", "K", (4, 4)), {"together": 0}),
        ("axiswise", ROOK, {"together": 1}),
        ("axiswise", ROOK, {}),
        ("blocks", ROOK, {"blocks": [[2, [[3]]]]}),
        ("blocks", ROOK, {"blocks": [[3, [[2]]]]}),
        ("blocks", ROOK, {"blocks": [[4, [[3]]], [-1, [[3]]]]}),
        ("blocks", ROOK, {"blocks": [[3, [[3]]], [1, []]]}),
        ("blocks", ROOK, {"blocks": [[3, [[3, 0]]]]}),
        ("blocks", ROOK, {"blocks": [[1, [[3], [3], [3]]]]}),
        ("blocks", quantity("diameter", "Bbar", (3, 3)), {"blocks": [[2, [[3]]]]}),
        (
            "blocks",
            quantity("distance", "R~", (3, 3), (0, 0), (1, 1)),
            {"blocks": [[1, [[3, 0, 1]]], [1, [[3, 0, 0]]]]},
        ),
        ("pigeonhole", ROOK, {"width": 1, "moves": 1, "times": 3}),
        ("pigeonhole", quantity("diameter", "K", (2, 9)), {"width": 1, "moves": 1, "times": 1}),
        ("pigeonhole", quantity("diameter", "Bbar", (3, 3)), {"width": 1, "moves": 1, "times": 1}),
        ("pigeonhole", quantity("diameter", "K", (10**9,) * 3), {"width": 2, "moves": 1, "times": 1}),
        ("margins", KNIGHT, {"cuts": [2, 2], "moves": [[1, [2, 1]]]}),
        ("margins", KNIGHT, {"cuts": [2, 2], "moves": [[1, [2, 2]]]}),
        ("margins", KNIGHT, {"cuts": [6, 3], "moves": [[3, [2, 1]]]}),
        ("margins", KNIGHT, {"cuts": [-1, 0], "moves": []}),
        ("margins", KNIGHT, {"cuts": [9, 9], "moves": [[9, [2, 1]]]}),
        ("margins", quantity("diameter", "P | N", (9, 9)), {"cuts": [0, 2], "moves": [[1, [0, 2]]]}),
        ("margins", quantity("distance", "N", (9, 9), (0, 0), (1, 1)), {"cuts": [2, 1], "moves": [[1, [2, 1]]]}),
    ],
)
def test_forged_steps_are_refused(rule, asked, data):
    assert justified(rule, asked, **data) is None
