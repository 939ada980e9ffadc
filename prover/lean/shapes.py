"""The gaps of a quantity whose sides, dimension and coordinates are terms, and the library's facts about them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from chess_encodings.model.pieces import Piece
from prover.kernel.claim import Apply, Node, Number
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, KINDS, RADIUS, Kind
from prover.kernel.rules.question import fixed_piece, is_plainly_whole
from prover.kernel.rules.terms import ONE, ZERO, joined
from prover.kernel.trees import plain_value
from prover.lean import literals, statement
from prover.lean.document import ENTRYWISE
from prover.lean.refusal import NotExportable
from prover.lean.scopes import Scope
from prover.lean.terms import ATOM

MAX_WRITTEN = 12  # axes of a cube that are taken one by one


def node(name: str, *args: Node | int) -> Node:
    """An operation, with nothing worked out: its text has to match that of the library's lemmas."""
    parts = (part if not isinstance(part, int) else Number(part) if part >= 0 else node("neg", -part) for part in args)
    return Apply(name, tuple(parts))


def minus(left: Node | int, *rest: Node | int) -> Node:
    return node("+", left, *(node("neg", part) for part in rest))


def _one_integer(term: Node) -> Node:
    """Rounding leaves a whole number as it is, and keeps its denominators out of the terms around it."""
    return term if is_plainly_whole(term) else node("floor", term)


@dataclass(frozen=True)
class Shape:
    """On a cube of variable or large dimension, all axes are alike and one stands for all. Otherwise each is listed."""

    term: Apply
    scope: Scope
    holds: Callable[[Node], bool]  # whether some arithmetic is known to be true here

    @property
    def kind(self) -> Kind:
        return KINDS[self.term.name]

    @cached_property
    def piece(self) -> Piece:
        return fixed_piece(self.term.args[0])

    @cached_property
    def board(self) -> Apply:
        board = statement.places(self.scope).board_of(*self.term.args[1:3])
        if not isinstance(board, Apply) or board.name not in ("cube", "box"):
            raise NotExportable("the library's lemmas are about boxes")
        return board

    @property
    def dimension(self) -> Node:
        return statement.places(self.scope).dimension(self.board)

    @property
    def given_dimension(self) -> int | None:
        value: int | None = plain_value(self.dimension)
        return value

    @cached_property
    def least_dimension(self) -> int:
        """As far as it matters: some pieces have other moves on one axis than on two or more."""
        return 2 if self.holds(node(">=", self.dimension, 2)) else 1

    @cached_property
    def is_uniform(self) -> bool:
        is_diagonal = all(isinstance(cell, Apply) and cell.name == "diag" for cell in self.term.args[2:])
        return self.board.name == "cube" and is_diagonal and (self.given_dimension or MAX_WRITTEN + 1) > MAX_WRITTEN

    def _entries(self, vector: Node) -> list[Node]:
        """Of the board or of a cell."""
        match vector:
            case Apply("cube" | "diag", (entry, _)) if self.is_uniform or self.given_dimension:
                return [_one_integer(entry)] * (1 if self.is_uniform else self.given_dimension or 0)
            case Apply("box" | "cell", entries):
                return list(map(_one_integer, entries))
        raise NotExportable("the library's lemmas need the coordinates of each cell")

    @cached_property
    def sides(self) -> list[Node]:
        return self._entries(self.board)

    @cached_property
    def cells(self) -> list[list[Node]]:
        return list(map(self._entries, self.term.args[2:]))

    @cached_property
    def gaps(self) -> list[Node]:
        def gap(side: Node, x: Node = ZERO, y: Node = ZERO) -> Node:
            return {
                DISTANCE: node("abs", minus(y, x)),
                ECCENTRICITY: node("max", x, minus(side, 1, x)),
                RADIUS: node("floor", node("/", side, 2)),
                DIAMETER: minus(side, 1),
            }[self.kind]

        return [gap(*axis) for axis in zip(self.sides, *self.cells, strict=True)]

    @cached_property
    def plain_gap(self) -> Node:
        """The gap of axes that are alike, with no `max` or `abs` if it can be, since it becomes a factor."""
        match self.gaps[0]:
            case Apply("max", options):
                pass
            case Apply("abs", (difference,)):
                options = (difference, node("neg", difference))
            case _:
                options = ()
        return next((option for option in options if self.holds(node("=", self.gaps[0], option))), self.gaps[0])

    @property
    def widest(self) -> Node:
        return joined("max", list(dict.fromkeys(self.gaps)))

    def text(self, term: Node) -> str:
        return statement.whole(term, self.scope).at(ATOM)

    def vector(self, entries: list[Node], uniform: str = "cube") -> str:
        if self.is_uniform:
            return f"({uniform} {self.text(entries[0])} {self.text(self.dimension)})"
        return literals.listed(statement.whole(entry, self.scope).text for entry in entries)

    def inside(self, cell: list[Node]) -> str:
        """That a cell is on the board."""
        if self.is_uniform:
            return f"(diag_mem {ENTRYWISE})"
        return f"(show {self.vector(cell)} ∈ cells {self.vector(self.sides)} by entrywise)"

    def proper(self) -> str:
        return (
            f"(Proper.cube {ENTRYWISE})" if self.is_uniform else f"(show Proper {self.vector(self.sides)} by entrywise)"
        )

    @property
    def board_text(self) -> str:
        return statement.places(self.scope).board(self.board)

    @property
    def place(self) -> str:
        return f"{literals.piece(self.piece)} {self.board_text}"

    def fact(self, structure: str) -> str:
        """A proof that ties the quantity to its gaps, as the library's `Extreme`, `Attains` or `Limits`."""
        if structure != "Extreme" and self.kind is not DISTANCE:
            return f"{self.fact('Extreme')}.{structure.lower()}"
        stated = f"{structure} {self.place} {self.text(self.term)} {self.vector(self.gaps)}"
        if self.is_uniform:
            return f"(show {stated} from .cube_{self.kind.name} {ENTRYWISE})"
        conditions = " ".join(map(self.inside, self.cells)) or self.proper()
        return f"(show {stated} from {structure}.{self.kind.name} _ {conditions})"

    def measure(self, name: str) -> tuple[Node, str]:
        """What the gaps measure, with a proof of that."""
        if not self.is_uniform:
            along = {
                "total": lambda gap: gap,
                "moving": lambda gap: node("min", gap, ONE),
                "odd": lambda gap: node("mod", gap, 2),
            }
            return joined("+", list(map(along[name], self.gaps))), ENTRYWISE
        (gap,), k = self.gaps, self.dimension
        counted = node("if", node("=", gap if name == "moving" else node("mod", gap, 2), 0), 0, k)
        return node("*", k, self.plain_gap) if name == "total" else counted, f"(measure_cube_{name} {ENTRYWISE})"
