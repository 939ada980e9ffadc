"""The group of `up to symmetry`: the reflections and swaps of axes that keep the board, and its shifts."""

import math
from collections.abc import Iterable
from itertools import product
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Board, Cell, cells, index, size
from chess_encodings.model.isometries import MAX_AXES, Map, isometries
from chess_encodings.model.pieces import Piece
from prover.kernel import sets
from prover.kernel.boards import board_value
from prover.kernel.evaluate import Evaluator
from prover.kernel.query import Query

MAX_ENTRIES = 4_000_000  # the group's order times the cells
Permutation = tuple[int, ...]  # of the cells' indices


class Group(NamedTuple):
    board: Board
    elements: dict[Permutation, tuple[Map, Cell]]  # each with a map and a shift that make it; the identity is first

    @staticmethod
    def of(board: Board) -> "Group":
        group = isometries(Piece("K"), board)  # which treats all axes and signs alike
        shifts = [range(axis.side if axis.wraps else 1) for axis in board.axes]
        if len(board) > MAX_AXES or len(group.maps) * math.prod(map(len, shifts)) * size(board) > MAX_ENTRIES:
            raise TooLarge("the board has too many symmetries to list")
        elements: dict[Permutation, tuple[Map, Cell]] = {}
        for how in product(group.maps, product(*shifts)):
            tick()
            elements.setdefault(tuple(index(board, group.moved(*how, x)) for x in cells(board)), how)
        return Group(board, elements)

    def least_image(self, chosen: Iterable[Iterable[Cell]]) -> tuple[tuple[int, ...], ...]:
        """The same for some sets and their images, and for no others."""
        tick()
        indices = [[index(self.board, cell) for cell in members] for members in chosen]
        return min(tuple(tuple(sorted(map(g.__getitem__, part))) for part in indices) for g in self.elements)


def group_of(evaluator: Evaluator, query: Query) -> Group:
    whole = evaluator.exact(query.root.domain, {}).cells
    sets.check_size(sets.size(whole))
    return Group.of(board_value("region", [whole]))
