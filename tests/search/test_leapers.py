import random

import pytest

import oracle
import prover
from chess_encodings.errors import TooLarge
from premises import quantity, true_value
from prover.kernel.quantities import DIAMETER, RADIUS
from prover.search.distance import blocks, flows, flows_in_binary, margins, potentials
from prover.search.portfolio.searcher import Searcher
from prover.search.tactic import Goal

LEAPERS = ["N", "NE", "K", "leaper(1,3)", "leaper(2,3)", "leaper(1,1,2)", "N | K", "P", "Pbar", "P | N"]


def bounds_by(tactics, asked, threshold=None):
    context = Searcher("auto", trust_solver=False)
    for tactic in tactics:
        if not context.bounds(asked).is_point:
            tactic.run(Goal(asked, threshold), context)
    return context.bounds(asked)


def random_distance(rng, pieces, board):
    return quantity("distance", rng.choice(pieces), board, *(oracle.random_cell(rng, board) for _ in range(2)))


def test_counting_is_sound_and_mostly_exact():
    rng, exact = random.Random(1), 0
    for _ in range(150):
        distance = random_distance(rng, oracle.RULED, oracle.random_board(rng, 40))
        for asked in (distance, distance.sibling(rng.choice([RADIUS, DIAMETER]))):
            low = bounds_by(potentials.TACTICS, asked).low
            assert low <= true_value(asked), asked
            exact += low == true_value(asked)
    assert exact > 200


def test_cpsat_brackets_the_distance_and_mostly_finds_it():
    rng, exact = random.Random(2), 0
    for _ in range(16):
        distance = random_distance(rng, LEAPERS, rng.choice([(11, 11), (4, 20), (5, 5, 5)]))
        bounds = bounds_by(flows.TACTICS, distance)
        assert bounds.low <= true_value(distance) <= bounds.high, distance
        exact += bounds.is_point
    assert exact > 10


@pytest.mark.parametrize("tactics", [flows.TACTICS, flows_in_binary.TACTICS], ids=["cpsat", "sat"])
def test_each_solver_finds_the_weights_and_the_path(tactics):
    distance = quantity("distance", "N", (1000,) * 3, (0, 0, 0), (999, 500, 3))
    assert bounds_by(tactics[:1], distance, 501).low == 502
    assert bounds_by(tactics[1:], distance, 502).high == 502


@pytest.mark.parametrize("name", ["radius", "diameter"])
@pytest.mark.parametrize(("piece", "board"), [("N", (31, 31)), ("N", (4, 40)), ("N", (26, 17)), ("leaper(1)", (9, 20))])
def test_margins_meet_the_sweep(name, piece, board):
    swept = prover.value(f"{name}({piece}, {oracle.board_text(board)})", engine="sweep").value
    assert bounds_by(margins.TACTICS[:1], quantity(name, piece, board)).high == int(swept)


def test_a_path_too_long_to_write_is_still_bounded():
    distance = quantity("distance", "N", (4, 10**9), (0, 0), (3, 10**9 - 1))
    with pytest.raises(TooLarge, match="turn"):
        bounds_by(flows.TACTICS, distance)
    assert bounds_by(margins.TACTICS[1:], distance).high == 10**9 // 2 + 1


def test_blocks_leave_a_planar_name_alone():
    asked = quantity("diameter", "queen", (10**6, 10**6))
    assert bounds_by(blocks.TACTICS[1:2], asked).high == oracle.INF


@pytest.mark.parametrize(
    ("statement", "verdict"),
    [
        ("distance(N, 8, diag(0,100), diag(7,100)) = 234", "proved"),
        ("distance(N, 8, diag(0,100), diag(1,100)) = 100", "proved"),
        ("distance(N, 10^18, (0,0,0), (10^18-1, 12345678901234567, 5)) = 10^18/2 + 1", "proved"),
        ("distance(P, 1000, diag(5,30), diag(4,30)) = inf", "proved"),
        ("d_1000^50(N) >= 16651", "proved"),
        ("d_1000^20(N) >= 6662", "refuted"),
        ("eccentricity(N, 8, diag(0,100)) = 234", "proved"),
        ("r_50^20(N) >= ceil(20*49/6)", "proved"),
        ("r_4^100(N) < 100", "refuted"),
        ("diameter(N, 10^18, 2) = ceil(2*10^18/3)", "proved"),
        ("r_1000^50(K) = 500 and d_1000^50(K) = 999", "proved"),
        ("diameter(R~, 10^18, 1000) = 1000", "proved"),
        ("d_1000^99(Q~) >= 50", "proved"),
        ("distance(leaper(2,2), 10^9, (0,0), (22,0)) = inf", "proved"),
        ("r_3^100(N) = inf", "proved"),
        *((f"r_1000^51({piece}) < inf", "refuted") for piece in ("B~", "Bbar", "B", "Beven", "leaper(1,3)")),
    ],
)
def test_boards_that_cannot_be_listed(statement, verdict, tmp_path):
    result = prover.check(statement, certificate=tmp_path / "proof.zip", timeout=100)
    assert (result.verdict, result.evidence) == (verdict, "certified")
    assert prover.verify(tmp_path / "proof.zip")
