"""A question is a quantity whose sides, dimension and coordinates are trees."""

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby

from chess_encodings.errors import BadInput
from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import Piece, meaning, rule_of
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Node, Number, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantity import Quantity
from prover.kernel.trees import free_variables
from prover.search.lemmas.terms import applied, formula, whole_constant


@dataclass(frozen=True)
class Axes:
    """Consecutive axes that are alike: they share a side, and each of the question's cells has one coordinate there."""

    count: Node
    side: Node
    coordinates: tuple[Node, ...] = ()


@dataclass(frozen=True)
class Gaps:
    """Of a pair of cells: the widest gap, the sum of the gaps, and how many are not zero, and are odd."""

    widest: Node
    total: Node
    moving: Node
    odd: Node


@dataclass(frozen=True)
class Question:
    """A cell that is a variable has no coordinates if the dimension is one too. Two such may have `known_gaps`."""

    name: str
    piece: Piece
    axes: tuple[Axes, ...]
    rest: tuple[Node, ...] = ()  # the arguments after the board
    known_gaps: Gaps | None = None

    @staticmethod
    def on_cube(name: str, piece: Piece, side: Node | int, dimension: Node | int) -> "Question":
        n, k = (Number(x) if isinstance(x, int) else x for x in (side, dimension))
        return Question(name, piece, (Axes(k, n),))

    @staticmethod
    def of(quantity: Quantity) -> "Question":
        rows = groupby(zip(quantity.board, *quantity.cells, strict=True))
        axes = (Axes(Number(len(list(run))), Number(row[0]), tuple(map(Number, row[1:]))) for row, run in rows)
        rest = map(literal, (*quantity.cells, *quantity.numbers))
        return Question(quantity.name, quantity.piece, tuple(axes), tuple(rest))

    @property
    def has_rule(self) -> bool:
        return isinstance(meaning(self.piece), Rule)

    @property
    def rule(self) -> Rule:
        return rule_of(self.piece)

    @cached_property
    def dimension(self) -> Node:
        return applied("+", (axes.count for axes in self.axes))

    @cached_property
    def side(self) -> Node | None:
        """None unless the board is a cube."""
        return self.axes[0].side if len({axes.side for axes in self.axes}) == 1 else None

    @property
    def is_placed(self) -> bool:
        """Whether the coordinates of all its cells are at hand."""
        return len(self.axes[0].coordinates) == {"distance": 2, "intercepts": 2, "eccentricity": 1}.get(self.name, 0)

    def sibling(self, name: str) -> "Question":
        """A question with no cell, about the same piece and board."""
        if self.side is not None:
            return Question.on_cube(name, self.piece, self.side, self.dimension)
        return Question(name, self.piece, tuple(replace(axes, coordinates=()) for axes in self.axes))

    def for_piece(self, piece: Piece) -> "Question":
        return replace(self, piece=piece)

    def on_side(self, side: int) -> "Question":
        return replace(self, axes=tuple(replace(axes, side=Number(side)) for axes in self.axes))

    def node(self) -> Apply:
        if self.side is not None:
            board = Apply("cube", (self.side, self.dimension))
        else:
            board = Apply("box", tuple(axes.side for axes in self.axes for _ in range(whole_constant(axes.count) or 0)))
        return Apply(self.name, (literal(self.piece), board, *self.rest))

    @cached_property
    def quantity(self) -> Quantity | None:
        """The question as the ledger knows it, if it has no variable."""
        if not free_variables(node := self.node()):
            with suppress(BadInput, Undecided):
                return Evaluator().quantity(node, {})
        return None

    @cached_property
    def gaps(self) -> Gaps | None:
        """Of the two cells; or the greatest from the one cell, from the board's middle, or from a corner."""
        if not self.is_placed:
            return self.known_gaps
        each = [(axes.count, self._gap(axes)) for axes in self.axes]

        def total(weight: str) -> Node:
            return applied("+", (formula(f"c * {weight}", c=count, g=gap) for count, gap in each))

        odd = total("(g mod 2)" if self.name == "distance" else "min(g, 1)")
        return Gaps(applied("max", (gap for _, gap in each)), total("g"), total("min(g, 1)"), odd)

    def _gap(self, axes: Axes) -> Node:
        if self.name == "distance":
            x, y = axes.coordinates
            return literal(0) if x == y else formula("abs(x - y)", x=x, y=y)
        if self.name == "eccentricity":
            return formula("max(x, n - 1 - x)", n=axes.side, x=axes.coordinates[0])
        return formula("floor(n/2)" if self.name == "radius" else "n - 1", n=axes.side)
