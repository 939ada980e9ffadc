"""What a statement can say of pieces on given cells."""

from functools import lru_cache
from typing import Any

from chess_encodings.model.attacks import attacks, neighbours
from chess_encodings.model.board import Board, Cell
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.placement import Placement
from chess_encodings.rows.problem import parts
from prover.kernel import sets
from prover.kernel.quantity import check_cells


@lru_cache(maxsize=4)
def placed(piece: Piece, board: Board, members: frozenset[Cell]) -> Placement:
    check_cells(piece, board, tuple(members))
    return Placement(piece, board, members)


def value_of_form(name: str, piece: Piece, board: Board, args: list[Any]) -> bool | int:
    if name == "attacks":
        check_cells(piece, board, tuple(args))
        return attacks(rule_of(piece), board, *args)
    members = sets.listed(args[0])
    if name == "dominates":
        check_cells(piece, board, tuple(members))
        rule, everywhere = rule_of(piece), sets.size(sets.AllCells(board))
        return len(members.union(*(neighbours(rule, board, cell) for cell in members))) == everywhere
    pieces = placed(piece, board, members)
    if name == "attackers":
        check_cells(piece, board, (args[1],))
        return len(pieces.attackers(args[1]))
    if name == "independent":
        return not any(map(pieces.attackers, members))
    return len(parts(pieces.adjacent.__getitem__, set(range(len(members))))) == 1
