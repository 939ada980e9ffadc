"""The one reader of a quantity with variables refuses what the lemmas are not known to hold of."""

import pytest

from chess_encodings.errors import BadInput
from chess_encodings.model import pieces
from prover.kernel import claim, quantity
from prover.kernel.claim import Apply, Number, Variable
from prover.kernel.rules.lemmas.scope import Span
from prover.kernel.rules.question import Axes, Hypotheses
from prover.kernel.rules.terms import INFINITY, op
from prover.kernel.step import Rejected
from prover.language import parse
from prover.search.lemmas.region import everywhere

N, K = Variable("n"), Variable("k")
SCOPE = everywhere().with_spans([Span("n", 2, INFINITY), Span("k", 3, INFINITY)])


def read(text, reader=SCOPE):
    return reader.question(parse(text, dict.fromkeys("nk", "number")))


@pytest.mark.parametrize("reader", [SCOPE, Hypotheses()], ids=["scope", "hypotheses"])
@pytest.mark.parametrize(
    "board",
    [
        op("torus", N, 2),
        op("wrap", op("cube", N, 2), 1),
        Variable("b"),
        op("cube", INFINITY, 2),
        op("box", N, INFINITY),
    ],
)
def test_only_a_finite_plain_box_is_read(reader, board):
    with pytest.raises(Rejected):
        reader.question(Apply("eccentricity", (Apply("K"), board, op("cell", 0, 0))))


@pytest.mark.parametrize("text", ["d_{n + inf}^2(K)", "d_{if n > 900 then inf else n}^2(K)", "d_{n/2}^2(K)"])
def test_a_side_is_whole_at_every_point(text):
    with pytest.raises(Rejected):
        read(text)


def test_a_cell_has_as_many_coordinates_as_the_board_has_axes():
    assert read("power(K, C(n, 2k), diag(1, k + k))").axes == (Axes(op("*", K, 2), N, (1,)),)
    for cell in ("diag(1, k + 1)", "(0, 0, 0)"):
        with pytest.raises(Rejected):
            read(f"power(K, C(n, k), {cell})")


def test_a_new_piece_is_read_in_a_given_dimension_only(monkeypatch):
    def check_board(piece, board):
        if len(board) > 4:
            raise BadInput("the piece has at most four axes")

    monkeypatch.setitem(claim.SIGNATURES, "novel", ["piece"])
    monkeypatch.setitem(pieces.NAMED, "novel", pieces.NAMED["K"])
    monkeypatch.setattr(quantity, "check_board", check_board)
    for mover in (Apply("novel"), op("|", Apply("K"), Apply("novel"))):
        assert SCOPE.question(op("diameter", mover, op("cube", N, 4))).dimension == 4
        for dimension in (Number(5), K):
            with pytest.raises(Rejected):
                SCOPE.question(op("diameter", mover, op("cube", N, dimension)))
