"""A quantity is a question about one piece on one board, with every argument worked out."""

from dataclasses import dataclass
from functools import cached_property

from chess_encodings.errors import BadInput
from chess_encodings.model import board as boards
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import BOX, ENDLESS, REGION, Board, Cell, Sides
from chess_encodings.model.moves import is_reversible
from chess_encodings.model.pieces import Piece, check_board, meaning, rule_of
from prover.kernel.boards import board_node, checked_board
from prover.kernel.claim import Apply, Node, literal
from prover.kernel.quantities import CATCHES, DEPTH, Kind


@dataclass(frozen=True)
class Quantity:
    """A predicate is a quantity too, of value 1 or 0. Only a well-formed quantity can be made."""

    kind: Kind
    piece: Piece
    board: Board
    cells: tuple[Cell, ...] = ()
    numbers: tuple[int, ...] = ()

    def __post_init__(self) -> None:
        if (len(self.cells), len(self.numbers)) != (self.kind.cells, self.kind.numbers):
            raise BadInput(f"{self.name} has the wrong number of arguments")
        if not isinstance(self.board, Board):
            object.__setattr__(self, "board", Board(self.board))
        check_cells(self.piece, self.board, self.cells)
        if self.board.kind == ENDLESS and not self.kind.is_local:
            raise BadInput(f"{self.name} is about every cell, and an endless board is an endless set of them")
        if self.kind.needs_moves:
            rule_of(self.piece)
        if self.kind.check:
            self.kind.check(self.piece, self.board, self.cells, self.numbers)

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash((self.board, self.cells, self.numbers, len(self.name)))

    @property
    def name(self) -> str:
        return self.kind.name

    @property
    def is_predicate(self) -> bool:
        return self.kind.is_predicate

    @property
    def gaps(self) -> Sides:
        """How far apart the two cells can be on each axis. For the radius, the first cell is the board's middle."""
        assert self.kind.gap
        return tuple(map(self.kind.gap, self.board, *self.cells))

    @property
    def has_rule(self) -> bool:
        """False for the distances that are built on pieces, such as `completed(X)`."""
        return isinstance(meaning(self.piece), Rule)

    @property
    def is_reversible(self) -> bool:
        """Whether it is about a piece whose moves can all be taken back. Its distance is then symmetric."""
        return self.has_rule and is_reversible(self.piece)

    @property
    def rule(self) -> Rule:
        return rule_of(self.piece)

    @cached_property
    def search(self) -> "Quantity":
        """The fact that stands for a search from the first cell."""
        return self.sibling(DEPTH, self.cells[0])

    def sibling(self, kind: Kind, *cells: Cell) -> "Quantity":
        """Another quantity of the same piece and board."""
        return Quantity(kind, self.piece, self.board, cells)

    def node(self) -> Node:
        """The quantity as a tree, for printing."""
        board = board_node(self.board)
        if self.cells and isinstance(board, Apply) and board.name == "cube":
            board = Apply("side", board.args[:1])
        cells = tuple(map(_cell_node, self.cells))
        if self.kind is CATCHES:
            return Apply(self.name, (board, *cells, Apply("king" if self.numbers[0] else "pawn")))
        return Apply(self.name, (literal(self.piece), board, *cells, *map(literal, self.numbers)))


def _cell_node(cell: Cell) -> Node:
    is_long_diagonal = len(cell) > 12 and len(set(cell)) == 1
    return Apply("diag", (literal(cell[0]), literal(len(cell)))) if is_long_diagonal else literal(cell)


def check_cells(piece: Piece, board: Sides, cells: tuple[Cell, ...]) -> None:
    check_board(piece, checked_board(board) if boards.kind_of(board) == BOX else board)
    for cell in cells:
        if len(cell) != len(board):
            raise BadInput(f"a cell has {len(cell)} coordinates, but the board has {len(board)} axes")
        if not boards.contains(board, cell):
            shown = ", ".join(map(str, cell[:12])) + ", ..." * (len(cell) > 12)
            hint = ": coordinates start at 0" * (boards.kind_of(board) != REGION)
            raise BadInput(f"the cell ({shown}) is off the board {boards.describe(board)}{hint}")
