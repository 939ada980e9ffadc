"""Claims and steps as JSON values, and back. Decoding checks everything, and raises BadInput."""

import re
from collections.abc import Collection
from typing import Any

from chess_encodings.errors import BadInput
from chess_encodings.model.board import BOX, LINE, Board, Region
from chess_encodings.model.pieces import Piece
from prover.kernel.arithmetic import INF, Interval, from_text, to_text, whole
from prover.kernel.boards import board_value
from prover.kernel.claim import BINDERS, SIGNATURES, Apply, Binder, Node, Number, Variable, literal, sort_of
from prover.kernel.limits import MAX_DEPTH, MAX_SIDE
from prover.kernel.quantities import KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query, is_over_sets
from prover.kernel.step import Subject


def encode_node(node: Node) -> Any:
    match node:
        case Number(value):
            return value if value < 2**53 else to_text(value)
        case Variable(name):
            return name
        case Apply(name, args):
            return [name, *map(encode_node, args)]
        case Binder(kind, variable, domain, where, body):
            parts = {"in": encode_node(domain), "where": where and encode_node(where), "body": encode_node(body)}
            return {"binder": kind, "variable": variable, **parts}


def _is_letter(name: Any) -> bool:
    return isinstance(name, str) and bool(re.fullmatch("[A-Za-zα-γε-ω]", name))  # δ is the distance


def _node(data: Any, depth: int = 0, names: Collection[str] = ()) -> Node:
    """A variable is a letter, or one of the `names`."""
    match data:
        case _ if depth > MAX_DEPTH:
            raise BadInput(f"past the limit of {MAX_DEPTH} levels of nesting")
        case int() if type(data) is int and data >= 0:
            return Number(data)
        case str() if _is_letter(data) or data in names:
            return Variable(data)
        case str() if re.fullmatch("[0-9]+", data):
            return Number(int(from_text(data)))
        case [str(name), *args] if name in SIGNATURES:
            return Apply(name, tuple(_node(argument, depth + 1, names) for argument in args))
        case {"binder": str(kind), "variable": name, "in": over, "where": where, "body": body}:
            if kind in BINDERS and _is_letter(name):
                condition = None if where is None else _node(where, depth + 1, names)
                return Binder(kind, name, _node(over, depth + 1, names), condition, _node(body, depth + 1, names))
    raise BadInput("a claim is malformed")


def decode_node(data: Any, *sorts: str, numbers: Collection[str] = ()) -> Node:
    """A tree of one of these sorts, with no free variable but the `numbers`."""
    node = _node(data, 0, numbers)
    if sort_of(node, dict.fromkeys(numbers, "number")) not in sorts:
        raise BadInput("a claim is of the wrong sort")
    return node


def encode_piece(piece: Piece) -> Any:
    return encode_node(literal(piece))


def decode_piece(data: Any) -> Piece:
    piece: Piece = _written_out(decode_node(data, "piece"))
    return piece


def _written_out(node: Node, in_vector: bool = False) -> Any:
    match node:
        case Number(value):
            return whole(value, "a piece's number", 0, MAX_SIDE)
        case Apply("neg", (size,)) if in_vector:
            return -_written_out(size)
        case Apply("cell", steps):
            return tuple(_written_out(step, in_vector=True) for step in steps)
        case Apply(name, args) if SIGNATURES[name][0].endswith("piece"):
            return Piece(name, tuple(map(_written_out, args)))
    raise BadInput("a piece is malformed")


def _integers(data: Any, least: int = -MAX_SIDE, most: int = MAX_SIDE) -> tuple[int, ...]:
    if not isinstance(data, list | tuple) or not all(type(x) is int and least <= x <= most for x in data):
        raise BadInput("a list of numbers is malformed")
    return tuple(data)


def _encode_board(board: Board) -> Any:
    if isinstance(board, Region):
        return {"cells": board.cells}
    if board.kind == BOX or board[0] == LINE.side:
        return board if board.kind == BOX else {"lattice": len(board)}
    wraps = [number for number, axis in enumerate(board.axes, 1) if axis.wraps]
    return {"sides": [0 if axis.is_endless else axis.side for axis in board.axes], "wraps": wraps}


def _decode_board(data: Any) -> Board:
    match data:
        case {"cells": [*cells]} if all(cells):
            return Board.of_cells(set(map(_integers, cells)))
        case {"lattice": dimension} if type(dimension) is int:
            return board_value("lattice", [dimension])
        case {"sides": [*sides], "wraps": wraps}:
            box = board_value("box", [side or INF for side in _integers(sides, 0)])
            return board_value("wrap", [box, *_integers(wraps)]) if wraps else box
    return Board(_integers(data, 0, 2**256))


def encode_subject(subject: Subject) -> Any:
    if not isinstance(subject, Quantity):
        return {"claim": encode_node(subject.root if isinstance(subject, Query) else subject)}
    rest = {"board": _encode_board(subject.board), "cells": subject.cells, "numbers": subject.numbers}
    return {"quantity": subject.name, "piece": encode_piece(subject.piece), **rest}


def decode_subject(data: Any) -> Subject:
    match data:
        case {"claim": claim}:
            node = decode_node(claim, "truth", "number")
            return Query(node) if isinstance(node, Binder) and is_over_sets(node) else node
        case {"quantity": str(name), "piece": piece, "board": board, "cells": [*cells], "numbers": numbers}:
            if name in KINDS:
                places = tuple(map(_integers, cells))
                return Quantity(
                    KINDS[name], decode_piece(piece), _decode_board(board), places, _integers(numbers, 0, 2**256)
                )
    raise BadInput("a step's subject is malformed")


def encode_bounds(bounds: Interval) -> list[str]:
    return [to_text(bounds.low), to_text(bounds.high)]


def decode_bounds(data: Any) -> Interval:
    match data:
        case [str(low), str(high)]:
            return Interval(from_text(low), from_text(high))
    raise BadInput("a step's bounds are malformed")
