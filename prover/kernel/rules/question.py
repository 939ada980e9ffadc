"""A quantity with variables, how it is read from a tree, and the form of what a lemma says about it."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import groupby, product
from typing import NamedTuple

from chess_encodings.errors import BadInput
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Board
from chess_encodings.model.pieces import DETOURS, FAIRIES, NAMED, PLANAR, Piece, rule_of
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal, walk
from prover.kernel.limits import MAX_DIMENSION
from prover.kernel.quantities import COMPONENTS, DIAMETER, INTERCEPTS, KINDS, POWER, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.rules.terms import ALWAYS, INFINITY, NEVER, ONE, ZERO, Term, add, both, folded, op, plain, tree
from prover.kernel.step import Rejected, as_integer, require
from prover.kernel.trees import free_variables, is_quantity, plain_value, replaced

# A piece that is made of these names is well formed in every dimension from 4 on, or in none.
UNIFORM = {
    *NAMED,
    *PLANAR,
    *DETOURS,
    *FAIRIES,
    *["leaper", "rider", "slider", "euclidean", "|", "limited", "completed", "promoting"],
}
_SAME_ON_ALL_CELLS = (COMPONENTS, INTERCEPTS, POWER)  # on a box, their checks do not look at the cells


class Axes(NamedTuple):
    """`number` consecutive axes that share a side, and on which each of the question's cells has one coordinate."""

    number: Term
    side: Term
    coordinates: tuple[Term, ...] = ()


def one_by_one(axes: tuple[Axes, ...]) -> list[Axes]:
    """An entry for each axis, in a given dimension."""
    return [run for run in axes for _ in range(as_integer(run.number))]


def coordinate(cell: Node, axis: Term) -> Node:
    """Of a question's cell, on an axis that it has."""
    match cell:
        case Apply("diag", (x, _)):
            return x
        case Apply("cell", coordinates):
            return coordinates[as_integer(axis, 1, len(coordinates)) - 1]
        case Binder(_, variable, _, _, body):
            return replaced(body, {Variable(variable): tree(axis)})
    return Apply("coordinate", (cell, tree(axis)))


@dataclass(frozen=True)
class Question:
    """A quantity on a finite box, whose arguments are terms. Beside a name or a formula, no cell has coordinates."""

    kind: Kind
    mover: Node  # the piece
    axes: tuple[Axes, ...]
    rest: tuple[Node, ...] = ()  # the arguments after the board

    @cached_property
    def piece(self) -> Piece:
        """Raises Rejected for a family of pieces, such as `slider(j)`."""
        return fixed_piece(self.mover)

    @property
    def rule(self) -> Rule:
        return rule_of(self.piece)

    @cached_property
    def dimension(self) -> Term:
        return add(*(axes.number for axes in self.axes))

    @cached_property
    def is_cube(self) -> bool:
        return len({axes.side for axes in self.axes}) == 1

    @property
    def side(self) -> Term:
        require(self.is_cube, "the lemma is about cubes")
        return self.axes[0].side

    def on_axis(self, axis: Term) -> list[Node]:
        """Each cell's coordinate there."""
        return [coordinate(cell, axis) for cell in self.rest[: self.kind.cells]]

    def node(self, piece: Piece | None = None) -> Apply:
        """The quantity as a tree, or the same quantity of another piece."""
        sizes = (self.side, self.dimension) if self.is_cube else (axis.side for axis in one_by_one(self.axes))
        board = op("cube" if self.is_cube else "box", *sizes)
        return Apply(self.kind.name, (literal(piece) if piece else self.mover, board, *self.rest))

    def sibling(self, kind: Kind = DIAMETER, piece: Piece | None = None) -> Apply:
        """A quantity with no cell, on the same board."""
        return replace(self, kind=kind, rest=()).node(piece)

    def on_cube(self, side: Term, dimension: Term) -> "Question":
        return replace(self, axes=(Axes(dimension, side),))


class Bound(NamedTuple):
    """Where the question is well formed and `condition` holds, low <= quantity <= high. All may name quantities."""

    condition: Node = ALWAYS
    low: Term = ZERO
    high: Term = INFINITY


class Reader(ABC):
    """Reads trees whose variables are whole numbers. What it returns is right wherever all that it `need`s is true."""

    cells: tuple[tuple[str, Term, Term], ...] = ()  # those that are only names, with their cube's side and dimension

    @abstractmethod
    def need(self, statement: Node) -> None:
        """Prove a statement of arithmetic, or keep it to be proved."""

    def assume(self, left: Term, relation: str, right: Term) -> None:
        """A relation of numbers is checked at once. So lemmas never meet a side or a dimension of 0."""
        require((statement := op(relation, left, right)) != NEVER, "a condition on given numbers fails")
        if statement != ALWAYS:
            self.need(statement)

    def whole(self, term: Node, least: int | None = None) -> Term:
        """A term that has to be a whole number, and so finite, and at least `least`."""
        match (value := plain_value(term)), term:
            case None, Apply("^", (Number(base), exponent)) if base >= 2:
                self.whole(exponent, 0)
            case None, _ if not is_plainly_whole(term):
                self.need(Apply("=", (Apply("mod", (term, ONE)), ZERO)))
        number: Term = plain(folded(term)) if value is None else value
        require(isinstance(number, Node | int), "a number is not whole")
        if least is not None:
            self.assume(number, ">=", least)
        return number

    def question(self, node: Node) -> Question:
        """A quantity, which has to be well formed."""
        if not (isinstance(node, Apply) and is_quantity(node)):
            raise Rejected("the term is not a quantity")
        kind, (mover, frame, *rest) = KINDS[node.name], node.args
        require(not kind.check or kind in _SAME_ON_ALL_CELLS, "the quantity may be ill formed at some cells")
        rest[kind.cells :] = [tree(self.whole(number, 0)) for number in rest[kind.cells :]]
        if isinstance(mover, Apply) and mover.name == "slider" and free_variables(mover):
            counts = [self.whole(count, 1) for count in mover.args]
            self.assume(counts[0], "<=", counts[-1])
            piece = Piece("slider", (1,))  # all sliders are well formed on the same boards
        else:
            mover = literal(piece := fixed_piece(mover))
        question = Question(kind, mover, self.axes(frame, rest[: kind.cells]), tuple(rest))
        self._fit(piece, question)
        return question

    def _fit(self, piece: Piece, question: Question) -> None:
        """That the piece suits the board and the kind. That depends on the dimension, and on whether it is a cube."""
        kind, k = question.kind, question.dimension
        if all(part.name in UNIFORM for part in walk(literal(piece)) if isinstance(part, Apply)):
            samples = [min(k, 4)] if isinstance(k, int) else [1, 2, 3, 4]
        else:
            require(isinstance(k, int), "the piece is not known to be well formed in every dimension")
            samples = [as_integer(k, 1, MAX_DIMENSION)]
        for dimension in samples:
            board = Board((2,) * (dimension - 1) + (2 if question.is_cube else 3,))
            try:
                Quantity(kind, piece, board, ((0,) * dimension,) * kind.cells, (0,) * kind.numbers)
            except BadInput:
                self.assume(k, "<" if dimension == 4 else "!=", dimension)

    def axes(self, frame: Node, cells: list[Node]) -> tuple[Axes, ...]:
        """A board and its cells, which have to be well formed. Every lemma relies on its being a finite, plain box."""
        match frame:
            case Apply("box", sides):
                lengths: list[Term] = [len(sides)]
            case Apply("cube", (side, dimension)):
                sides, lengths = (side,), [self.whole(dimension, 1)]
            case Apply("side", (side,)):
                sides, lengths = (side,), []
            case _:
                raise Rejected("the lemmas are about plain boxes")
        shapes = [self._shape(cell) for cell in cells]
        lengths += [length for length, _ in shapes]
        count, *others = sorted(dict.fromkeys(lengths), key=lambda length: isinstance(length, Node))
        for other in others:
            self.assume(other, "=", count)
        columns = [self._wholes(sides, 1), *(coordinates for _, coordinates in shapes if coordinates)]
        unlisted = [cell for cell in cells if not isinstance(cell, Apply)]
        for cell, n in product(unlisted, columns[0]):
            if isinstance(cell, Binder):
                require(cell.variable not in free_variables(tree(n)), "a cell's index hides a variable of the side")
                inside = both(op("=", op("mod", cell.body, 1), 0), op("<=", 0, cell.body), op("<", cell.body, n))
                self.need(replace(cell, kind="for", body=inside))
            else:
                require(any((cell, n, count) == (Variable(x), *cube) for x, *cube in self.cells), "a cell is elsewhere")
        rows, axes = max(map(len, columns)), []
        for (n, *coordinates), run in groupby(zip(*(c * (rows // len(c)) for c in columns), strict=True)):
            for x in coordinates:
                self.assume(x, "<", n)
            axes.append(Axes(count if rows == 1 else len(list(run)), n, () if unlisted else tuple(coordinates)))
        return tuple(axes)

    def _shape(self, cell: Node) -> tuple[Term, list[Term]]:
        """A cell's length, and its coordinates: all of them, one that stands for all, or none."""
        match cell:
            case Apply("cell", coordinates):
                return len(coordinates), self._wholes(coordinates, 0)
            case Apply("diag", (x, length)):
                return self.whole(length, 1), [self.whole(x, 0)]
            case Binder("cell", _, Apply("range", (Number(1), length)), None):
                return self.whole(length, 1), []
        lengths = [length for name, _, length in self.cells if cell == Variable(name)]
        require(lengths, "a cell is not written out, a formula or a variable")
        return lengths[0], []

    def _wholes(self, terms: tuple[Node, ...], least: int) -> list[Term]:
        checked = {term: self.whole(term, least) for term in dict.fromkeys(terms)}
        return [checked[term] for term in terms]


class Hypotheses(list[Node], Reader):
    """Keeps what is asked of the variables."""

    def need(self, statement: Node) -> None:
        self.append(statement)


def fixed_piece(mover: Node) -> Piece:
    if not isinstance(piece := plain_value(mover), Piece):
        raise Rejected("the piece is not a fixed one")
    return piece


def is_plainly_whole(term: Node) -> bool:
    if isinstance(term, Apply):
        return term.name in ("+", "*", "neg", "abs", "min", "max") and all(map(is_plainly_whole, term.args))
    return isinstance(term, Number | Variable)
