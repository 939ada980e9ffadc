"""A quantity with variables, and the form of a lemma about one."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Apply, Node, Variable, literal
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, MEAN_DISTANCE, RADIUS, Kind
from prover.kernel.rules.lemmas.terms import ALWAYS, INFINITY, ZERO, minus, op, quotient, whole_constant
from prover.kernel.step import require
from prover.kernel.trees import free_variables, value_of

# Of the gaps between two cells, axis by axis: the widest, their sum, how many are not 0, and how many are odd.
MEASURES = ("widest", "total", "moving", "odd")


class Axes(NamedTuple):
    """`number` consecutive axes that share a side, and on which each of the question's cells has one coordinate."""

    number: Node
    side: Node
    coordinates: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Question:
    """A quantity whose arguments are trees. If some cell is only a name, no cell has coordinates."""

    kind: Kind
    mover: Node  # the piece
    axes: tuple[Axes, ...]
    rest: tuple[Node, ...] = ()  # the arguments after the board

    @cached_property
    def piece(self) -> Piece:
        """Raises Rejected for a family of pieces, such as `slider(j)`."""
        require(not free_variables(self.mover), "the piece is not a fixed one")
        piece: Piece = value_of(self.mover)
        return piece

    @property
    def rule(self) -> Rule:
        return rule_of(self.piece)

    @cached_property
    def dimension(self) -> Node:
        return op("+", *(axes.number for axes in self.axes))

    @cached_property
    def is_cube(self) -> bool:
        return len({axes.side for axes in self.axes}) == 1

    @property
    def side(self) -> Node:
        require(self.is_cube, "the lemma is about cubes")
        return self.axes[0].side

    def node(self, piece: Piece | None = None) -> Apply:
        """The quantity as a tree, or the same quantity of another piece."""
        if self.is_cube:
            board = Apply("cube", (self.side, self.dimension))
        else:
            board = Apply(
                "box", tuple(axes.side for axes in self.axes for _ in range(whole_constant(axes.number) or 0))
            )
        return Apply(self.kind.name, (literal(piece) if piece else self.mover, board, *self.rest))

    def sibling(self, kind: Kind = DIAMETER, piece: Piece | None = None) -> Apply:
        """A quantity with no cell, on the same board."""
        return replace(self, kind=kind, rest=()).node(piece)

    def on_cube(self, side: Node | int, dimension: Node | int) -> "Question":
        return replace(self, axes=(Axes(op("+", dimension), op("+", side)),))

    def gap(self, measure: str) -> Node:
        """A measure of the gaps between the two cells of a distance, or its mean for a mean distance.

        For an eccentricity it is the greatest over all targets. That is greatest at a corner and least in the middle,
        which stand for the diameter and the radius. So a bound that grows with a measure holds for all four.
        """
        require(measure in MEASURES, "there is no such measure")
        if self.kind is DISTANCE and len(names := [x.name for x in self.rest if isinstance(x, Variable)]) == 2:
            return named_gap(measure, *names)
        require(len(self.axes[0].coordinates) == self.kind.cells, "a cell's coordinates are not at hand")
        if measure == "widest":
            return op("max", *(self._along(axes, measure) for axes in self.axes))
        return op("+", *(op("*", axes.number, self._along(axes, measure)) for axes in self.axes))

    def _along(self, axes: Axes, measure: str) -> Node:
        n, last = axes.side, minus(axes.side, 1)
        if self.kind is MEAN_DISTANCE:
            require(measure in ("total", "moving"), "the measure has no simple mean")
            return op("/", last, n) if measure == "moving" else op("/", minus(op("*", n, n), 1), op("*", 3, n))
        if self.kind is DISTANCE:
            x, y = axes.coordinates
            gap = ZERO if x == y else op("abs", minus(x, y))
        elif self.kind is ECCENTRICITY:
            gap = op("max", axes.coordinates[0], minus(last, axes.coordinates[0]))
        else:
            gap = quotient(n, 2) if self.kind is RADIUS else last
        if measure == "odd" and self.kind is DISTANCE:
            return op("mod", gap, 2)
        return gap if measure in ("widest", "total") else op("min", gap, 1)


def named_gap(measure: str, x: str, y: str) -> Node:
    """The variable that stands for a measure of the gaps between two cells that are only names."""
    return ZERO if x == y else Variable(f"{measure}({min(x, y)}, {max(x, y)})")


class Bound(NamedTuple):
    """Where the question is well formed and `condition` holds, low <= quantity <= high. All may name quantities."""

    condition: Node = ALWAYS
    low: Node = ZERO
    high: Node = INFINITY


Lemma = Callable[..., Bound]  # takes a question, and then the parts of its witness as JSON values
LEMMAS: dict[str, tuple[Lemma, tuple[Kind, ...]]] = {}


def lemma(*kinds: Kind) -> Callable[[Lemma], Lemma]:
    """Declares a lemma about these kinds. Proofs cite it by the function's name, so that is frozen."""

    def declare(function: Lemma) -> Lemma:
        LEMMAS[function.__name__] = function, kinds
        return function

    return declare
