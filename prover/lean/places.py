"""The pieces, boards, cells and sets of a statement, as Lean text. Those with no variable are given by their values."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from chess_encodings.model.pieces import FAIRIES, PLANAR, Piece, dimension_of
from prover.kernel import sets
from prover.kernel.claim import Apply, Node, Number, Variable, literal
from prover.kernel.printer import text
from prover.kernel.rules.terms import INFINITY, ONE, ZERO
from prover.kernel.trees import plain_value
from prover.lean import literals
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.terms import ATOM, Term


def unstated(node: Node) -> NotExportable:
    return NotExportable(f"the specification has no words for {text(node)[:200]}")


def member_text(member: Any) -> str:
    """A value that a variable may have."""
    match member:
        case Piece():
            return literals.piece(member)
        case tuple():
            return f"({literals.listed(member)} : Cell)"
        case frozenset():
            return f"({literals.listed(sorted(member))} : List Cell)"
    return literals.extended(member)


def _dimensions(mover: Piece) -> set[int]:
    """The dimensions that the piece's parts are for, if they are not for all."""
    parts = (part for part in FAIRIES.get(mover.name, mover).args if isinstance(part, Piece))
    return {*filter(None, [2 * (mover.name in PLANAR), dimension_of(mover)])}.union(*map(_dimensions, parts))


@dataclass(frozen=True)
class Places:
    scope: Scope
    integer: Callable[[Node, Scope], Term]

    def _number(self, node: Node, least: Node | None = None) -> Term:
        if least is not None:
            self.scope.require(">=", node, least)
        return self.integer(node, self.scope)

    def name(self, variable: str) -> str:
        values = self.scope.values
        return member_text(values[variable]) if variable in values else literals.variable(variable)

    def dimension(self, node: Node) -> Node:
        """Of a board, a cell, or the cells of a set."""
        match node:
            case Variable(name):
                return self.dimension(self.scope.domains[name])
            case Apply("cube" | "diag", (_, dimension)):
                return dimension
            case Apply("box" | "cell", parts):
                return Number(len(parts))
            case Apply("C" | "subsets" | "region", (inner,)):
                return self.dimension(inner)
        value = plain_value(node)
        lengths = (
            {len(value)} if isinstance(value, tuple) else set(map(len, value)) if isinstance(value, frozenset) else ()
        )
        if len(lengths) != 1:
            raise unstated(node)
        return Number(min(lengths))

    def board_of(self, frame: Node, cell: Node | None = None) -> Node:
        """A side alone takes its dimension from the cell."""
        match frame:
            case Apply("side", (side,)) if cell is not None:
                return Apply("cube", (side, self.dimension(cell)))
            case Apply("region", (Apply("C", (board,)),)):
                return board
        return frame

    def board(self, node: Node) -> str:
        match plain_value(node), node:
            case None, Apply("cube", (side, dimension)):
                return f"(cube {self._number(side, ONE).at(ATOM)} {self._number(dimension, ONE).at(ATOM)})"
            case None, Apply("box", sides) if INFINITY not in sides:
                return literals.listed(self._number(side, ONE).text for side in sides)
            case None, _:
                raise unstated(node)
        return literals.board(plain_value(node))

    def piece(self, node: Node, board: Node) -> str:
        match plain_value(node), node:
            case Piece() as mover, _:
                movers, written = [mover], literals.piece(mover)
            case _, Variable(name):
                movers, written = plain_value(self.scope.domains[name]), self.name(name)
            case _:
                movers, written = [], self._family(node, board)
        for dimension in set[int]().union(*map(_dimensions, movers)):
            self.scope.require("=", self.dimension(board), Number(dimension))
        return written

    def _family(self, node: Node, board: Node) -> str:
        """A piece with a variable in it."""
        match node:
            case Apply("|", parts):
                args = [self.piece(part, board) for part in parts]
            case Apply("limited", (inner, most)) if plain_value(most) is not None:
                args = [self.piece(inner, board), str(plain_value(most))]
            case Apply("limited", (inner, most)):
                args = [self.piece(inner, board), self._number(most, ONE).at(ATOM)]
            case Apply("leaper" | "rider", steps):
                self.scope.require(">=", Apply("+", (ZERO, *steps)), ONE)
                args = [self._number(step, ZERO).text for step in steps]
            case Apply("slider" | "euclidean", numbers):
                self.scope.require("<=", numbers[0], numbers[-1])
                args = [self._number(number, ONE).at(ATOM) for number in numbers]
            case _:
                raise unstated(node)
        return literals.applied_piece(node.name, args)

    def cell(self, node: Node, board: Node | None = None) -> str:
        if board is not None:
            self._require_on(node, board)
        match plain_value(node), node:
            case tuple() as coordinates, _:
                return literals.cell(coordinates)
            case _, Variable(name):
                return self.name(name)
            case _, Apply("cell", parts):
                return literals.listed(self._number(part).text for part in parts)
            case _, Apply("diag", (coordinate, dimension)):
                return f"(diag {self._number(coordinate).at(ATOM)} {self._number(dimension, ONE).at(ATOM)})"
        raise unstated(node)

    def _require_on(self, cell: Node, board: Node) -> None:
        cells, value = Apply("C", (board,)), plain_value(cell)
        match literal(value) if value is not None else cell, board:
            case Variable(name), _ if self._is_within(self.scope.domains[name], board):
                return
            case Apply("cell" | "diag" as form, parts), Apply("cube" | "box" as shape, sizes):
                self.scope.require("=", self.dimension(cell), self.dimension(board))
                coordinates, sides = parts[:1] if form == "diag" else parts, sizes[:1] if shape == "cube" else sizes
                for at in range(max(len(coordinates), len(sides))):
                    self.scope.require(">=", coordinates[at % len(coordinates)], ZERO)
                    self.scope.require("<", coordinates[at % len(coordinates)], sides[at % len(sides)])
            case _:
                self.scope.require("in", cell, cells)

    def _is_within(self, members: Node, board: Node) -> bool:
        """Whether the form of a set shows that its cells are on the board."""
        match members:
            case Variable(name):
                return self._is_within(self.scope.domains[name], board)
            case Apply("subsets", (inner,)):
                return self._is_within(inner, board)
        return members == Apply("C", (board,))

    def members(self, node: Node, board: Node | None = None) -> str:
        """A finite set, as a list with no member twice."""
        if board is not None and not self._is_within(node, board):
            self.scope.require("subset", node, Apply("C", (board,)))
        match node, plain_value(node):
            case Variable(name), _:
                return self.name(name)
            case Apply("C", (inner,)), _:
                return f"(cells {self.board(self.board_of(inner))})"
            case Apply("range", (low, high)), _ if high != INFINITY:
                return f"(range {self._number(low).at(ATOM)} {self._number(high).at(ATOM)})"
            case _, frozenset() | list() as value:
                return self._listing(list(sets.members(value)), node)
        raise unstated(node)

    def _listing(self, members: list[Any], node: Node) -> str:
        if (sort := self.scope.sort(node)) == "pieces":
            return literals.listed(map(literals.piece, members))
        if sort == "numbers" and not all(isinstance(member, int) for member in members):
            raise NotExportable(f"the specification has only sets of integers, and {text(node)[:200]} is not one")
        return f"({literals.listed(members)} : List {'Cell' if sort == 'cells' else 'Int'})"

    def arguments(self, node: Apply) -> str:
        """Of a quantity or a predicate: its piece, its board, and its cells or sets of cells."""
        mover, frame, *rest = node.args
        path = rest[0].args if node.name == "legal" and isinstance(rest[0], Apply) else ()
        cells = [*path, *(part for part in rest if self.scope.sort(part) == "cell")]
        board = self.board_of(frame, *cells[:1])
        written = [self.cell(part, board) if part in cells else self.members(part, board) for part in rest if not path]
        if path:
            written = [literals.listed(self.cell(part, board) for part in path)]
        return " ".join([self.piece(mover, board), self.board(board), *written])
