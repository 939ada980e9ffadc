"""A quantity whose arguments may be formulas, and the conditions that an answer to it rests on."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import Piece, check_board, rule_of
from prover.kernel.claim import Apply, Node, Variable
from prover.kernel.trees import free_variables, value_of
from prover.search.counts.terms import NoForm, Terms, floor, lift, terms_of


@dataclass
class Conditions:
    bounds: dict[Terms, Fraction] = field(default_factory=dict)  # each formula is at least its number
    fixed: dict[Terms, int] = field(default_factory=dict)  # each variable is its number
    others: list[Node] = field(default_factory=list)

    def at_least(self, value: Terms, bound: int | Fraction) -> None:
        if value.is_constant:
            if value.constant < bound:
                raise NoForm
            return
        value, bound = value - value.constant, bound - value.constant
        if len(value.parts) == 1:
            [coefficient] = value.parts.values()
            value, bound = value / abs(coefficient), bound / abs(coefficient)
        match value.tree():
            case Apply("floor", (inner,)):
                return self.at_least(terms_of(inner), math.ceil(bound))
        bound = Fraction(math.ceil(bound) if value.is_integer else bound)
        self.bounds[value] = max(self.bounds.get(value, bound), bound)

    def equal(self, left: Terms, right: Terms) -> None:
        if left != right:
            if (left - right).is_constant:
                raise NoForm
            self.others.append(Apply("=", (left.tree(), right.tree())))

    def differ(self, left: Terms, right: Terms) -> None:
        if left == right:
            raise NoForm
        if not (left - right).is_constant:
            self.others.append(Apply("!=", (left.tree(), right.tree())))

    def thresholds(self) -> dict[str, int]:
        """The least value of each variable that has one."""
        trees = {value.tree(): int(bound) for value, bound in self.bounds.items()}
        return {tree.name: bound for tree, bound in trees.items() if isinstance(tree, Variable)}

    def implies(self, other: "Conditions") -> bool:
        known: dict[Terms, int | Fraction] = {**self.bounds, **self.fixed}
        met = all(value in known and known[value] >= bound for value, bound in other.bounds.items())
        return met and other.fixed.items() <= self.fixed.items() and set(other.others) <= set(self.others)

    def tree(self) -> Node | None:
        parts: list[Node] = [Apply("=", (value.tree(), lift(at).tree())) for value, at in self.fixed.items()]
        for value, bound in self.bounds.items():
            if max(value.parts.values()) < 0:
                parts.append(Apply("<=", ((value * -1).tree(), lift(-bound).tree())))
            else:
                parts.append(Apply(">=", (value.tree(), lift(bound).tree())))
        parts += dict.fromkeys(self.others)
        return Apply("and", tuple(parts)) if len(parts) > 1 else next(iter(parts), None)


@dataclass(frozen=True)
class Answer:
    lemma: str
    value: Node


def exact(lemma: str, value: Terms | Node) -> Answer:
    return Answer(lemma, value.tree() if isinstance(value, Terms) else value)


class Question:
    """`conditions` starts as what makes the quantity well formed. A lemma adds what it needs.

    A cube has `side` and `dimension`. `sides` and `cell` list the axes of a box, or of a cell that is not diagonal.
    `slider(j)` with a variable j has no one automaton. It is read as the slider on one axis, with j in `moving`.
    """

    def __init__(self, quantity: Apply) -> None:
        piece, frame, *rest = quantity.args
        self.name = quantity.name
        self.conditions = Conditions()
        self.sides: list[Terms] = []
        self.cell: list[Terms] = []
        self.moving: Terms | None = None
        self._read_board(frame, rest.pop(0) if self.name == "power" else None)
        self.numbers = [self._whole(number, 0) for number in rest]
        if free_variables(piece):
            if not (isinstance(piece, Apply) and piece.name == "slider" and len(set(piece.args)) == 1):
                raise NoForm
            self.moving = self._whole(piece.args[0], 1)
        self.piece: Piece = Piece("slider", (1,)) if self.moving else value_of(piece)
        self.rule: Rule = rule_of(self.piece)
        check_board(self.piece, (1,) * (min(self.dimension.whole, 3) if self.dimension.is_constant else 3))

    def _whole(self, node: Node, least: int) -> Terms:
        value = terms_of(node)
        self.conditions.at_least(value, least)
        self.conditions.equal(value, floor(value))
        return value

    def _read_board(self, frame: Node, cell: Node | None) -> None:
        dimensions = []
        match cell:
            case Apply("diag", (coordinate, dimension)):
                self.cell, dimensions = [self._whole(coordinate, 0)], [self._whole(dimension, 1)]
            case Apply("cell", coordinates):
                self.cell, dimensions = [self._whole(x, 0) for x in coordinates], [lift(len(coordinates))]
            case Apply() | Variable():
                raise NoForm
        match frame:
            case Apply("side", (side,)):
                self.sides = [self._whole(side, 1)]
            case Apply("cube", (side, dimension)):
                self.sides = [self._whole(side, 1)]
                dimensions.append(self._whole(dimension, 1))
            case Apply("box", sides):
                self.sides = [self._whole(side, 1) for side in sides]
                dimensions.append(lift(len(sides)))
            case _:
                raise NoForm
        if len(set(dimensions)) != 1 or (self.name == "power" and not self.cell):
            raise NoForm
        self.dimension = dimensions[0]
        self.is_uniform = len(set(self.sides)) == 1 and len(set(self.cell)) <= 1
        axes = 1 if self.is_uniform else self.dimension.whole
        self.sides, self.cell = (self.sides * axes)[:axes], (self.cell * axes)[:axes]
        for length, x in zip(self.sides, self.cell, strict=False):
            self.conditions.at_least(length - x, 1)

    @property
    def side(self) -> Terms:
        if not self.is_uniform:
            raise NoForm
        return self.sides[0]
