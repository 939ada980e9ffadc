"""Cells whose coordinates are terms, and what the moves say of them, as arithmetic."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from chess_encodings.model.board import Cell
from chess_encodings.model.moves import directions
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Node, Variable
from prover.kernel.codec import decode_node
from prover.kernel.quantities import Kind
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.question import Question, one_by_one
from prover.kernel.rules.terms import ALWAYS, NEVER, Term, add, both, joined, mul, op, sub, tree
from prover.kernel.step import as_integer, require
from prover.kernel.trees import has_binder, mentions_pieces, replaced

MAX_AXES = 16
Point = Sequence[Term]


def either(*statements: Node) -> Node:
    parts = [part for part in dict.fromkeys(statements) if part != NEVER]
    return ALWAYS if ALWAYS in parts else joined("or", parts or [NEVER])


def is_whole(term: Term) -> Node:
    return op("=", op("mod", term, 1), 0)


def same(x: Point, y: Point) -> Node:
    return both(*(op("=", a, b) for a, b in zip(x, y, strict=True)))


def moved(x: Point, move: Cell, times: Term = 1) -> Point:
    return [add(a, mul(step, times)) for a, step in zip(x, move, strict=True)]


def attacks(piece: Piece, x: Point, y: Point) -> Node:
    """For whole coordinates."""
    cases, gaps = [], list(map(sub, y, x))
    for move, slides in directions(rule_of(piece), len(x)):
        gap, step = next(pair for pair in zip(gaps, move, strict=True) if pair[1])
        in_line = same([mul(other, step) for other in gaps], [mul(gap, m) for m in move])
        is_multiple = ALWAYS if abs(step) == 1 else op("=", op("mod", gap, abs(step)), 0)
        cases.append(both(in_line, op(">", mul(gap, step), 0), is_multiple) if slides else same(gaps, move))
    return either(*cases)


def fresh(tag: str, axes: int) -> list[Variable]:
    """A cell whose coordinates have names that no statement can bind."""
    return [Variable(f"#{tag}{axis}") for axis in range(1, axes + 1)]


def read_term(data: Any, scope: Scope, cell: Iterable[Variable] = (), sort: str = "number") -> Node:
    """A witness's term, in the scope's variables and the cell's."""
    term = decode_node(data, sort, numbers=[*(span.variable for span in scope.spans), *(x.name for x in cell)])
    require(not has_binder(term) and not mentions_pieces(term), "a witness is not a plain term")
    return term


def at(term: Node, cell: Sequence[Variable], point: Point) -> Node:
    """Of a term with no binder."""
    return replaced(term, dict(zip(cell, map(tree, point), strict=True)))


class Box(NamedTuple):
    """A well-formed question in a given dimension."""

    question: Question
    sides: list[Term]

    @staticmethod
    def of(term: Node, scope: Scope, *kinds: Kind) -> "Box":
        question = scope.question(term)
        require(question.kind in kinds, "the theorem is about other quantities")
        as_integer(question.dimension, 1, MAX_AXES)
        return Box(question, [axis.side for axis in one_by_one(question.axes)])

    @property
    def piece(self) -> Piece:
        return self.question.piece

    def holds(self, cell: Point) -> Node:
        require(len(cell) == len(self.sides), "a cell has another number of coordinates")
        return both(*(both(op(">=", x, 0), op("<", x, side)) for x, side in zip(cell, self.sides, strict=True)))

    def over(self, cell: Sequence[Variable], body: Node, kind: str = "for") -> Node:
        for x, side in reversed(list(zip(cell, self.sides, strict=True))):
            body = Span(x.name, 0, sub(side, 1)).over(body, kind)
        return body

    def on(self, sides: Iterable[Term]) -> Node:
        """The same quantity of another box."""
        return op(self.question.kind.name, self.question.mover, op("box", *sides))
