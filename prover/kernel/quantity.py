"""A quantity is a question about one piece on one board, with every argument worked out."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from chess_encodings import board as boards
from chess_encodings.board import Board, Cell
from chess_encodings.errors import BadInput
from chess_encodings.pieces import PAWN_AXIS, Piece, check_board, meaning, rule_of
from chess_encodings.rule import Rule
from prover.kernel.arithmetic import whole
from prover.kernel.claim import QUANTITIES, Apply, Node, literal
from prover.kernel.limits import MAX_DIMENSION, MAX_SIDE

# `depth` is the greatest finite distance from a cell. No statement names it: it records that a search was made.
SHAPES = {**QUANTITIES, "depth": "piece frame cell number", "catches": "piece frame cell cell number truth"}
OF_ANY_DISTANCE = frozenset(
    {"distance", "eccentricity", "radius", "diameter", "depth", "metric"}
    | {"mean_distance", "wiener", "pairs_at", "probability"}
)
CHASER = Piece("K")  # of `catches`, whose number is 1 if the king moves first and 0 if the pawn does


@dataclass(frozen=True)
class Quantity:
    """A predicate is a quantity too, of value 1 or 0. Only a well-formed quantity can be made."""

    name: str
    piece: Piece
    board: Board
    cells: tuple[Cell, ...] = ()
    numbers: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        sorts = SHAPES[self.name].split()[:-1]
        if (len(self.cells), len(self.numbers)) != (sorts.count("cell"), sorts.count("number")):
            raise BadInput(f"{self.name} has the wrong number of arguments")
        check_cells(self.piece, self.board, self.cells)
        if self.name not in OF_ANY_DISTANCE:
            rule_of(self.piece)
        if self.name == "components" and not self.rule.mirrored:
            raise BadInput(f"{self.piece} moves one way, so its components could be the weak or the strong ones")
        if self.name == "intercepts" and len(self.board) <= PAWN_AXIS:
            raise BadInput("a pawn needs at least two axes")
        if self.name == "catches":
            self._check_position()

    def _check_position(self) -> None:
        if len(self.board) != 2 or self.piece != CHASER or self.numbers[0] not in (0, 1):
            raise BadInput("catches is about a king and a pawn on a planar board")
        king, pawn = self.cells
        if king == pawn:
            raise BadInput("not a legal position: the king and the pawn share a cell")
        if pawn[1] in (0, self.board[1] - 1):
            raise BadInput("not a legal position: a pawn never stands on the first or the last rank")
        if not self.numbers[0] and (abs(king[0] - pawn[0]), king[1]) == (1, pawn[1] + 1):
            raise BadInput("not a legal position: the king is in check, and the pawn is to move")

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.board, self.cells, self.numbers, len(self.name)))

    @property
    def is_predicate(self) -> bool:
        return SHAPES[self.name].endswith("truth")

    @property
    def has_rule(self) -> bool:
        """False for the distances that are built on pieces, such as `completed(X)`."""
        return isinstance(meaning(self.piece), Rule)

    @property
    def rule(self) -> Rule:
        return rule_of(self.piece)

    @cached_property
    def search(self) -> "Quantity":
        """The fact that stands for a search from the first cell."""
        return self.sibling("depth", self.cells[0])

    def sibling(self, name: str, *cells: Cell) -> "Quantity":
        """Another quantity of the same piece and board."""
        return Quantity(name, self.piece, self.board, cells)

    def node(self) -> Node:
        """The quantity as a tree, for printing."""
        if len(set(self.board)) == 1:
            side, dimension = literal(self.board[0]), literal(len(self.board))
            board = Apply("side", (side,)) if self.cells else Apply("cube", (side, dimension))
        else:
            board = Apply("box", tuple(map(literal, self.board)))
        cells = tuple(map(_cell_node, self.cells))
        if self.name == "catches":
            return Apply(self.name, (board, *cells, Apply("king" if self.numbers[0] else "pawn")))
        return Apply(self.name, (literal(self.piece), board, *cells, *map(literal, self.numbers)))


def _cell_node(cell: Cell) -> Node:
    is_long_diagonal = len(cell) > 12 and len(set(cell)) == 1
    return Apply("diag", (literal(cell[0]), literal(len(cell)))) if is_long_diagonal else literal(cell)


def checked_board(sides: Any) -> Board:
    whole(len(sides), "the dimension", 1, MAX_DIMENSION)
    for side in set(sides):
        whole(side, "a side", 1, MAX_SIDE)
    return tuple(sides)


def check_cells(piece: Piece, board: Board, cells: tuple[Cell, ...]) -> None:
    check_board(piece, checked_board(board))
    for cell in cells:
        if len(cell) != len(board):
            raise BadInput(f"a cell has {len(cell)} coordinates, but the board has {len(board)} axes")
        if not boards.contains(board, cell):
            shown = ", ".join(map(str, cell[:12])) + ", ..." * (len(cell) > 12)
            raise BadInput(f"the cell ({shown}) is off the board {boards.describe(board)}: coordinates start at 0")
