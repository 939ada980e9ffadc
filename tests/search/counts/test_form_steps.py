import math
from fractions import Fraction

import pytest

import forging
import oracle
import prover
from chess_encodings.errors import TooLarge
from chess_encodings.model.pieces import Piece
from explaining import describe
from prover.kernel.arithmetic import exactly
from prover.kernel.codec import encode_subject
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import MEAN_DISTANCE, PROBABILITY
from prover.kernel.quantity import Quantity
from prover.language import parse
from prover.search.counts.steps import step_for

WAZIR = Piece("leaper", (1,))
STRIDER = Piece("|", (WAZIR, Piece("leaper", (2,))))


@pytest.mark.parametrize("piece", [Piece("K"), Piece("R~"), WAZIR, STRIDER], ids=str)
@pytest.mark.parametrize("board", [(1, 1), (2, 2, 2), (3, 3, 3), (6, 6), (7,)])
def test_probabilities_agree_with_brute_force(piece, board):
    for low, high in [(0, 0), (0, 2), (1, 1), (2, 10**30), (3, 1), (4, 4), (50, 60)]:
        quantity = Quantity(PROBABILITY, piece, board, numbers=(low, high))
        assert step_for(quantity).bounds == exactly(oracle.probability(str(piece), board, low, high))


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("max_power(BS, 8, 100)", 3**101 + 2**100 - 704),
        ("probability(K, 8, 100, 7..7)", 1 - Fraction(31, 32) ** 100),
        ("pairs_at(R~, 8, 200, 150)", 8**200 * math.comb(200, 150) * 7**150),
        ("wiener(leaper(1), 10^6, 3)", 10**30 * (10**12 - 1) // 2),
        ("components(Bbar, 8, 100)", 2**99),
    ],
)
def test_values_on_huge_boards_are_certified_and_replay(expression, expected, tmp_path):
    result = prover.value(expression, certificate=tmp_path / "proof.zip")
    assert (Fraction(result.value), result.evidence) == (expected, "certified")
    assert prover.verify(tmp_path / "proof.zip")


def test_a_long_sum_of_high_degree_is_added_up():
    n = 10**9
    mean = Fraction(prover.value("mean_distance(K, 10^9, 40)").value)
    limit = 1 - Fraction(4**40, 81 * math.comb(80, 40))  # of the widest of 40 gaps in the unit interval
    assert abs(mean / n - limit) < Fraction(1, n)


def test_an_absurd_sum_is_refused_before_it_starts():
    with pytest.raises(TooLarge):
        step_for(Quantity(MEAN_DISTANCE, Piece("K"), (10**7,) * 1000))


def old_certificate(statement, quantity, value, data):
    """As format 1 has it: the step names the quantity and holds no proof."""
    step = {"rule": "closed_form", "subject": encode_subject(quantity), "bounds": [value, value], "data": data}
    return forging.claiming({"proof": [step]}, statement)


@pytest.mark.parametrize("data", [{}, {"lemma": []}])
def test_a_step_of_format_1_is_elaborated(data):
    rook = Quantity(MEAN_DISTANCE, Piece("R~"), (8,) * 80)
    assert forging.status(old_certificate("mean_distance(R~, 8, 80) = 70", rook, "70", data)) == "accepted"
    assert forging.status(old_certificate("mean_distance(R~, 8, 80) = 71", rook, "71", data)) != "accepted"
    other = Quantity(MEAN_DISTANCE, Piece("R*"), (8,) * 80)
    assert forging.status(old_certificate("mean_distance(R*, 8, 80) = 70", other, "70", data)) == "unknown"


@pytest.mark.parametrize(
    ("expression", "words"),
    [
        ("power(Q, 8, diag(1, 50))", "Each word of the move rule"),
        ("mean_power(N, 8, 50)", "the axes are independent"),
        ("max_power(leaper(1,5), 8, 50)", "one of {1} with no loss"),
        ("min_power(leaper(3,5), 8, 50)", "has no move"),
        ("max_power(leaper(2,3,4), 6, 4)", "coordinate can be changed"),
        ("min_power(Q, 1000, 50)", "than a corner"),
        ("orbits(R, 8, 50)", "multiset"),
        ("mean_distance(K, 100, 200)", "sum("),
        ("wiener(leaper(1) | leaper(2), 8, 50)", "a step of up to 2"),
        ("wiener(B~, 8, 50)", "two or more"),
        ("components(Bbar, 8, 50)", "connect each coset"),
        ("components(N, 8, 50)", "C(4, 2) is connected"),
    ],
)
def test_a_step_is_described_with_its_witnesses(expression, words):
    step = step_for(Evaluator().quantity(parse(expression), {}))
    assert words in " ".join(describe(step))
