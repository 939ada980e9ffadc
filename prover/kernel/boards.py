"""Boards as the values of trees, and as trees again."""

from itertools import product
from typing import Any

from chess_encodings.errors import BadInput
from chess_encodings.model.board import BOX, HALF_LINE, LINE, REGION, Axis, Board, Region, has_more_cells, size
from prover.kernel import sets
from prover.kernel.arithmetic import INF, whole
from prover.kernel.claim import Apply, Node, literal
from prover.kernel.limits import MAX_DIMENSION, MAX_SIDE


def checked_board(sides: Any) -> Board:
    whole(len(sides), "the dimension", 1, MAX_DIMENSION)
    for side in set(sides):
        whole(side, "a side", 1, MAX_SIDE)
    return Board(sides)


def board_value(name: str, args: list[Any]) -> Board:
    match name, args:
        case "cube", [side, dimension]:
            return checked_board([side] * whole(dimension, "the dimension", 1, MAX_DIMENSION))
        case "box", sides:
            finite = checked_board([1 if side == INF else side for side in sides])
            return Board.of(HALF_LINE if side == INF else Axis(side) for side in sides) if INF in sides else finite
        case "lattice", [dimension]:
            return Board.of([LINE] * whole(dimension, "the dimension", 1, MAX_DIMENSION))
        case "region", [members]:
            return members.board if isinstance(members, sets.AllCells) else Board.of_cells(members)
    board, *listed = args
    if board.kind == REGION:
        raise BadInput("only a box can wrap, and this board has holes or does not start at 0")
    chosen = {whole(axis, "an axis to wrap", 1, len(board)) for axis in listed} or range(1, len(board) + 1)
    return Board.of(axis._replace(wraps=True) if at in chosen else axis for at, axis in enumerate(board.axes, 1))


def board_node(board: Board) -> Node:
    if isinstance(board, Region):
        box, cells = Board(tuple(board)), literal(frozenset(board.cells))
        if not any(axis.low for axis in board.axes) and not has_more_cells(box, 2 * size(board) - 1):
            holes = literal(frozenset(product(*map(range, box))).difference(board.cells))
            cells = Apply("minus", (Apply("C", (board_node(box),)), holes))
        return Apply("region", (cells,))
    if board.kind != BOX and (wrapped := [literal(at) for at, axis in enumerate(board.axes, 1) if axis.wraps]):
        flat = board_node(Board.of(axis._replace(wraps=False) for axis in board.axes))
        return Apply("torus", (flat,)) if len(wrapped) == len(board) else Apply("wrap", (flat, *wrapped))
    if board[0] == LINE.side:
        return Apply("lattice", (literal(len(board)),))
    if len(set(board)) == 1 and board.kind == BOX:
        return Apply("cube", (literal(board[0]), literal(len(board))))
    return Apply("box", tuple(literal(INF if side == HALF_LINE.side else side) for side in board))
