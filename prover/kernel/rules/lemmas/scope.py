"""The variables and assumptions under which a part of a claim is proved, and what is well formed there."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import NamedTuple

from chess_encodings.errors import BadInput
from chess_encodings.model.board import Board
from prover.kernel.arithmetic import INF
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal, sort_of
from prover.kernel.quantities import KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.question import Axes, Question
from prover.kernel.rules.lemmas.terms import ONE, folded, op, whole_constant
from prover.kernel.step import Rejected, require
from prover.kernel.trees import free_variables, is_quantity, mentions_pieces, plain_value, value_of


class Span(NamedTuple):
    """A variable over the whole numbers between two ends, which may depend on earlier variables."""

    variable: str
    low: Node
    high: Node

    def over(self, body: Node, kind: str = "for") -> Binder:
        return Binder(kind, self.variable, Apply("range", (self.low, self.high)), None, body)


@dataclass(frozen=True)
class Scope:
    """A set of values for some variables. `oracle` raises Rejected unless an arithmetic statement holds all over it."""

    oracle: Callable[["Scope", Node], None] = field(compare=False)
    spans: tuple[Span, ...] = ()
    assumptions: tuple[Node, ...] = ()
    cells: tuple[tuple[str, Node, Node], ...] = ()  # those that are only names, with their cube's side and dimension
    values: tuple[tuple[Question, Node], ...] = ()  # quantities that are supposed to equal a variable, or inf

    def with_spans(self, spans: Iterable[Span]) -> "Scope":
        return replace(self, spans=(*self.spans, *spans))

    def assuming(self, condition: Node) -> "Scope":
        self.need(Apply("iff", (condition, condition)))  # that it has a value
        return replace(self, assumptions=(*self.assumptions, condition))

    def claim(self, statement: Node) -> Node:
        """The statement for every point of the scope. A variable that nothing mentions is left out."""
        for condition in reversed(self.assumptions):
            statement = Apply("implies", (condition, statement))
        for span in reversed(self.spans):
            if span.variable in free_variables(statement):
                statement = span.over(statement)
        return statement

    def is_arithmetic(self, node: Node) -> bool:
        return not mentions_pieces(node) and free_variables(node) <= {span.variable for span in self.spans}

    def _require_sort(self, node: Node, sort: str) -> None:
        require(self.is_arithmetic(node), "a part is not arithmetic")
        require(sort_of(node, {span.variable: "number" for span in self.spans}) == sort, "a part is of the wrong sort")

    def need(self, statement: Node) -> None:
        """That an arithmetic statement is defined and true at every point."""
        self._require_sort(statement, "truth")
        if isinstance(statement, Binder) or plain_value(statement) is not True:
            self.oracle(self, statement)

    def number(self, term: Node) -> Node:
        """An arithmetic term, which has to be finite at every point, or else the constant inf."""
        self._require_sort(term, "number")
        if (value := plain_value(term)) not in (None, -INF):
            return literal(value)
        if not _is_plainly_whole(term):
            self.need(Apply("<", (Apply("abs", (term,)), Apply("inf"))))
        return term

    def whole(self, term: Node, least: int | None = None) -> Node:
        """A term that has to be a whole number at every point, and at least `least`."""
        self._require_sort(term, "number")
        match term:
            case Apply("^", (Number(base), exponent)) if base >= 2:
                self.whole(exponent, 0)
            case _ if not _is_plainly_whole(term):
                self.need(Apply("=", (Apply("mod", (term, ONE)), Number(0))))
        if least is not None:
            self.need(op(">=", folded(term), least))
        return folded(term)

    def question(self, node: Node) -> Question:
        """A quantity, which has to be well formed at every point."""
        if not (isinstance(node, Apply) and is_quantity(node)) or KINDS[node.name].piece:
            raise Rejected("the term is not a quantity of a piece")
        kind, (mover, frame, *rest) = KINDS[node.name], node.args
        for number in rest[kind.cells :]:
            self.whole(number, 0)
        if isinstance(mover, Apply) and mover.name == "slider" and free_variables(mover):
            counts = [self.whole(count, 1) for count in mover.args]
            self.need(op("<=", counts[0], counts[-1]))
            piece = value_of(Apply("slider", (ONE,)))  # all sliders are well formed on the same boards
        else:
            require(not free_variables(mover), "the piece has a variable")
            mover = literal(piece := value_of(mover))
        question = Question(kind, mover, self.axes(frame, rest[: kind.cells]), tuple(rest))
        k = whole_constant(question.dimension)
        for dimension in [min(k, 3)] if k else [1, 2, 3]:  # a Quantity's own checks tell only these boards apart
            board = Board((2,) * (dimension - 1) + (2 if question.is_cube else 3,))
            try:
                Quantity(kind, piece, board, ((0,) * dimension,) * kind.cells, (0,) * kind.numbers)
            except BadInput:
                self.need(op("<", question.dimension, 3) if dimension == 3 else op("!=", question.dimension, dimension))
        return question

    def axes(self, frame: Node, cells: list[Node]) -> tuple[Axes, ...]:
        """A board and its cells, which have to be well formed at every point."""
        assert isinstance(frame, Apply)
        shapes = [self._shape(cell) for cell in cells]
        if frame.name == "box":
            count: Node = Number(len(frame.args))
        else:
            count = self.whole(frame.args[1], 1) if frame.name == "cube" else shapes[0][0]
        require(all(length == count for length, _ in shapes), "a cell may have the wrong number of coordinates")
        sides = [self.whole(side, 1) for side in (frame.args if frame.name == "box" else frame.args[:1])]
        named = [cell.name for cell in cells if isinstance(cell, Variable)]
        require(all((x, side, count) in self.cells for x in named for side in sides), "a cell is of another board")
        columns = [sides, *(coordinates for _, coordinates in shapes if coordinates)]
        rows, axes = max(map(len, columns)), []
        for (side, *coordinates), run in groupby(zip(*(c * (rows // len(c)) for c in columns), strict=True)):
            for x in coordinates:
                self.need(op("<", x, side))
            axes.append(Axes(count if rows == 1 else Number(len(list(run))), side, () if named else tuple(coordinates)))
        return tuple(axes)

    def _shape(self, cell: Node) -> tuple[Node, list[Node]]:
        """A cell's length, and its coordinates: all of them, one that stands for all, or none."""
        match cell:
            case Apply("cell", coordinates):
                checked = {x: self.whole(x, 0) for x in dict.fromkeys(coordinates)}
                return Number(len(coordinates)), [checked[x] for x in coordinates]
            case Apply("diag", (x, length)):
                return self.whole(length, 1), [self.whole(x, 0)]
        lengths = [length for name, _, length in self.cells if cell == Variable(name)]
        require(lengths, "a cell is neither written out nor a variable")
        return lengths[0], []


def _is_plainly_whole(term: Node) -> bool:
    if isinstance(term, Apply):
        return term.name in ("+", "*", "neg", "abs", "min", "max") and all(map(_is_plainly_whole, term.args))
    return not isinstance(term, Binder)
