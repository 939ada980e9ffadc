"""The operations that need every argument exactly, and no fact: those on cells, boards, pieces and sets."""

from itertools import pairwise
from typing import Any

from chess_encodings.errors import BadInput
from chess_encodings.model.attacks import attacks
from chess_encodings.model.board import Board, Cell
from chess_encodings.model.pieces import Piece, meaning, rule_of
from prover.kernel import sets
from prover.kernel.arithmetic import INF, calculate, compare, whole
from prover.kernel.boards import board_value
from prover.kernel.claim import ABOUT_ATTACKS, SIGNATURES
from prover.kernel.forms import value_of_form
from prover.kernel.limits import MAX_DIMENSION, MAX_SIDE
from prover.kernel.quantity import check_cells

_SET_OPERATIONS = {"union": frozenset.union, "intersect": frozenset.intersection, "minus": frozenset.difference}


def call(name: str, args: list[Any]) -> Any:
    match name, args:
        case "inf", []:
            return INF
        case "undefined", []:
            raise BadInput("none of the cases applies")
        case "iff", [left, right]:
            return left == right
        case "king" | "pawn", []:
            return int(name == "king")
        case "side", [side]:
            return whole(side, "a side", 1, MAX_SIDE)
        case "cube" | "box" | "lattice" | "torus" | "wrap" | "region", _:
            return board_value(name, args)
        case "cell", coordinates:
            return tuple(whole(x, "a coordinate", -MAX_SIDE, MAX_SIDE) for x in coordinates)
        case "diag", [x, dimension]:
            return call("cell", [x]) * whole(dimension, "the dimension", 1, MAX_DIMENSION)
        case "coordinate", [cell, axis]:
            if axis not in range(1, len(cell) + 1):
                raise BadInput(f"this cell has the axes 1..{len(cell)} only")
            return cell[axis - 1]
        case "path", cells:
            return tuple(cells)
        case "legal", [piece, frame, cells]:
            check_cells(piece, board := board_of(frame, cells[0]), cells)
            rule = rule_of(piece)
            return all(attacks(rule, board, source, target) for source, target in pairwise(cells))
        case "extend", [cell, last]:
            whole(len(cell) + 1, "the dimension", 1, MAX_DIMENSION)
            return (*cell, *call("cell", [last]))
        case _, [piece, frame, *rest] if name in ABOUT_ATTACKS:
            return value_of_form(name, piece, board_of(frame, rest[-1]), rest)
    if not SIGNATURES[name][0].endswith("piece"):
        return _call_on_sets(name, args)
    if args and isinstance(args[0], sets.AllCells | frozenset):  # its vectors, as a set
        args = sorted(sets.listed(args[0]))
    checked = (a if isinstance(a, Piece | tuple) else whole(a, "a piece's number", 0, MAX_SIDE) for a in args)
    meaning(piece := Piece(name, tuple(checked)))
    return piece


def _call_on_sets(name: str, args: list[Any]) -> Any:
    match name, args:
        case "range", [low, high]:
            return sets.Range(whole(low, "a range's start"), None if high == INF else whole(high, "a range's end"))
        case "set", values:
            return list(dict.fromkeys(values)) if values and isinstance(values[0], Piece) else frozenset(values)
        case "C", [board]:
            return sets.AllCells(board)
        case "subsets", [values]:
            return sets.Subsets(values)
        case "size", [values]:
            return calculate("+", (0, sets.size(values)))
        case "in", [member, values]:
            return member in values
        case "intersect" | "minus", [part, sets.AllCells() as values]:  # which may be endless
            return frozenset(member for member in sets.listed(part) if (member in values) == (name == "intersect"))
        case "intersect", [sets.AllCells() as values, part]:
            return _call_on_sets(name, [part, values])
        case "subset", [part, values]:
            return all(member in values for member in sets.listed(part))
    return _SET_OPERATIONS[name](*map(sets.listed, args))


def relate(relation: str, left: Any, right: Any) -> bool | None:
    if isinstance(left, tuple):
        return bool(left == right) == (relation == "=")
    if isinstance(left, sets.Range | sets.AllCells | frozenset):
        same = left == right or (sets.size(left) == sets.size(right) and sets.listed(left) == sets.listed(right))
        return same == (relation == "=")
    return compare(relation, left, right)


def board_of(frame: Board | int, cell: Cell) -> Board:
    return Board.cube(frame, len(cell)) if isinstance(frame, int) else frame
