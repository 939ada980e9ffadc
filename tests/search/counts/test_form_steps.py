import math
from fractions import Fraction

import pytest

import oracle
import prover
from chess_encodings.errors import TooLarge
from chess_encodings.model.pieces import Piece
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.ledger import Ledger
from prover.kernel.quantities import DOMINATION, MEAN_DISTANCE, PROBABILITY
from prover.kernel.quantity import Quantity
from prover.kernel.step import Rejected, Step
from prover.language import parse
from prover.search.counts.steps import bounds_of
from prover.search.portfolio.symbolic import CHECKERS

WAZIR = Piece("leaper", (1,))
STRIDER = Piece("|", (WAZIR, Piece("leaper", (2,))))


@pytest.mark.parametrize("piece", [Piece("K"), Piece("R~"), WAZIR, STRIDER], ids=str)
@pytest.mark.parametrize("board", [(1, 1), (2, 2, 2), (3, 3, 3), (6, 6), (7,)])
def test_probabilities_agree_with_brute_force(piece, board):
    for low, high in [(0, 0), (0, 2), (1, 1), (2, 10**30), (3, 1), (4, 4), (50, 60)]:
        quantity = Quantity(PROBABILITY, piece, board, numbers=(low, high))
        assert bounds_of(quantity) == exactly(oracle.probability(str(piece), board, low, high))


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
def test_values_on_huge_boards_are_symbolic_and_replay(expression, expected, tmp_path):
    result = prover.value(expression, certificate=tmp_path / "proof.zip")
    assert (Fraction(result.value), result.evidence) == (expected, "symbolic")
    assert prover.verify(tmp_path / "proof.zip")


def test_certified_evidence_is_preferred_on_small_boards():
    assert prover.value("mean_distance(K, 8, 3) + max_power(BS, 8, 5)").evidence == "certified"


@pytest.mark.parametrize(
    ("subject", "bounds"),
    [
        (Quantity(MEAN_DISTANCE, Piece("R~"), (8,) * 80), exactly(71)),
        (Quantity(MEAN_DISTANCE, Piece("R*"), (8,) * 80), exactly(70)),  # the rook's value
        (Quantity(MEAN_DISTANCE, Piece("R~"), (8,) * 79 + (9,)), exactly(70)),
        (Quantity(MEAN_DISTANCE, Piece("completed", (Piece("B~"),)), (8,) * 9), Interval(math.inf)),
        (Quantity(DOMINATION, Piece("K"), (8, 8)), exactly(9)),
        (parse("1 + 1"), exactly(2)),
    ],
)
def test_forged_steps_are_rejected(subject, bounds):
    with pytest.raises(Rejected):
        Ledger(CHECKERS).admit(Step("closed_form", subject, bounds))


def test_an_absurd_sum_is_refused_before_it_starts():
    with pytest.raises(TooLarge):
        bounds_of(Quantity(MEAN_DISTANCE, Piece("K"), (10**7,) * 1000))
