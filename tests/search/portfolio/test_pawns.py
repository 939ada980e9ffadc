import random
from functools import cache

import chess
import pytest

import oracle
import prover

PAIRS = "for x in C(8,2), a in 0..7, b in 0..7"


def test_the_square_rule_holds_around_the_promotion_square_only():
    printed = "intercepts(K, 8, x, (a,b)) iff distance(K, 8, x, (a,b)) <= 7 - b"
    found = prover.check(f"{printed} {PAIRS}", all_counterexamples=True).counterexample
    assert (found["count"], len(found["all"]), found["undecided"]) == (556, 556, 0)
    assert all(case["x"][1] < case["b"] for case in found["all"])
    assert prover.check(f"intercepts(K, 8, x, (a,b)) iff distance(K, 8, x, (a,7)) <= 7 - b {PAIRS}")


@pytest.mark.parametrize("engine", ["sweep", "sat", "cpsat"])
def test_any_chaser_in_any_dimension(engine):
    rng = random.Random(engine)
    for piece in rng.sample(oracle.RULED, 12):
        board = oracle.random_board(rng, 60, (2, 3))
        chaser, pawn = oracle.random_cell(rng, board), oracle.random_cell(rng, board)
        result = prover.check(f"intercepts({piece}, {oracle.board_text(board)}, {chaser}, {pawn})", engine=engine)
        assert bool(result) == oracle.intercepts(piece, board, chaser, pawn)
        if result:
            (chase,) = result.witness["quantities"]
            assert chase["path"][-1] == [pawn[0], pawn[1] + chase["time"], *pawn[2:]]
            assert len(chase["path"]) - 1 <= chase["time"]


@pytest.mark.parametrize("engine", ["sweep", "sat", "cpsat"])
@pytest.mark.parametrize("piece", ["P~", "promoting(Q, N)", "promoting(N)"])
def test_pawn_distances(piece, engine):
    for n, k in [(1, 2), (2, 2), (3, 2), (4, 2), (3, 3)]:
        expected = oracle.radius(piece, (n,) * k), oracle.diameter(piece, (n,) * k)
        assert prover.check(f"r_{n}^{k}({piece}) = {expected[0]} and d_{n}^{k}({piece}) = {expected[1]}", engine=engine)


def position(king, pawn, kind, turn):
    board = chess.Board(None)
    board.set_piece_map({king: chess.Piece(chess.KING, chess.BLACK), pawn: chess.Piece(kind, chess.WHITE)})
    board.turn = turn
    return board


@cache
def caught(king, pawn, kind, turn):
    """Minimax with python-chess's moves. White has no king here, so a blocked pawn waits."""
    board = position(king, pawn, kind, turn)
    moves = list(board.legal_moves)
    if turn == chess.WHITE:
        pushes = [(move.to_square, move.promotion or chess.PAWN) for move in moves] or [(pawn, kind)]
        return all(caught(king, square, piece, chess.BLACK) for square, piece in pushes)
    if any(move.to_square == pawn for move in moves):
        return True
    return kind == chess.PAWN and any(caught(move.to_square, pawn, kind, chess.WHITE) for move in moves)


@pytest.mark.long
@pytest.mark.parametrize(("first", "turn", "positions"), [("king", chess.BLACK, 3024), ("pawn", chess.WHITE, 2940)])
def test_catches_agrees_with_python_chess_on_every_legal_position(first, turn, positions):
    for pawn in range(8, 56):
        kings = [k for k in range(64) if k != pawn and not position(k, pawn, chess.PAWN, turn).was_into_check()]
        claims = [
            f"{'' if caught(king, pawn, chess.PAWN, turn) else 'not'} "
            f"catches(8, {chess.square_name(king)}, {chess.square_name(pawn)}, {first})"
            for king in kings
        ]
        assert prover.check(" and ".join(claims))
        positions -= len(kings)
    assert positions == 0


def test_the_game_on_a_board_too_large_for_a_table():
    assert prover.check("catches(20, (5, 14), (0, 14), pawn) and not catches(20, (6, 14), (0, 14), pawn)")


@pytest.mark.parametrize("arguments", ["a2, a2, king", "a2, b1, king", "a3, b2, pawn"])
def test_an_illegal_position_is_bad_input(arguments):
    with pytest.raises(prover.BadInput, match="not a legal position"):
        prover.check(f"catches(8, {arguments})")
