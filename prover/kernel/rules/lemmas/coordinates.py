"""Lemmas whose conditions are about the cells' coordinates, axis by axis."""

from collections.abc import Callable
from typing import Any

from chess_encodings.model.pieces import Piece
from prover.kernel.claim import Node
from prover.kernel.quantities import DISTANCE, MAX_POWER, METRICAL, MIN_POWER, POWER
from prover.kernel.rules.lemmas.gaps import apart, gap, has_moves, moves_like, over_axes
from prover.kernel.rules.lemmas.registry import lemma
from prover.kernel.rules.question import Bound, Question
from prover.kernel.rules.terms import INFINITY, Term, add, both, mul, op, sub
from prover.kernel.step import as_integer, require

SLIDERS = ("Q", "B", "Bbar")


def _in_line(question: Question, model: str) -> Node:
    """That the cells are equal, or one move of the model apart. Each move of `B` and of `Bbar` changes axis 1."""
    length = gap(question, "widest") if model == "Q" else apart(question, 1)

    def fits(axis: Term, _: Term) -> Node:
        moves = op("=", apart(question, axis), length)
        return moves if model == "Bbar" else op("or", moves, op("=", *question.on_axis(axis)))

    second = [op(">=", question.dimension, 2), op("=", apart(question, 2), length)] if model == "B" else []
    return both(*second, over_axes(question, "for", fits))


@lemma(DISTANCE)
def slide(question: Question, model: Any) -> Bound:
    """A piece with the moves of one of the `SLIDERS` makes such a move."""
    require(model in SLIDERS, "there is no such model")
    return Bound(both(has_moves(question, model), _in_line(question, model)), high=1)


@lemma(*METRICAL)
def two_lengths(question: Question) -> Bound:
    """A move of `Q` has steps of one length. A cell with room for a step of 2 has a target with the gaps 2 and 1."""
    if question.kind is DISTANCE:
        return Bound(both(moves_like(question, "Q"), op("not", _in_line(question, "Q"))), 2)
    room = (op(">=", size, 2) for size in (question.dimension, question.side, gap(question, "widest")))
    return Bound(both(moves_like(question, "Q"), *room), 2)


def _of_one_parity(question: Question) -> Node:
    ends = question.on_axis(1)
    return over_axes(question, "for", lambda i, _: op("=", op("mod", add(*question.on_axis(i), *ends), 2), 0))


@lemma(DISTANCE)
def one_parity(question: Question) -> Bound:
    """`Bbar` makes all gaps even in one move, and closes each in two more while the other axes go out and back."""
    require(question.is_cube, "the lemma is about cubes")
    return Bound(both(has_moves(question, "Bbar"), _of_one_parity(question)), high=add(mul(2, question.dimension), 1))


@lemma(DISTANCE)
def two_parities(question: Question) -> Bound:
    """A move of `Bbar` changes the parity of all gaps, or of none."""
    return Bound(both(moves_like(question, "Bbar"), op("not", _of_one_parity(question))), INFINITY)


def _each_margin(question: Question, holds: Callable[[Node], Node]) -> Node:
    """A statement about the cell's distance from the nearer wall, on every axis. The rule must not slide."""
    require(not question.rule.slides, "a slide has no longest step")

    def on_axis(axis: Term, side: Term) -> Node:
        [x] = question.on_axis(axis)
        return holds(op("min", x, sub(sub(side, 1), x)))

    return over_axes(question, "for", on_axis)


def _steps_on_each_axis(question: Question, step: int, other: Any) -> Node:
    """That each axis takes this step, with either sign, in a leap. Another axis takes the `other`, unless that is 0."""
    leap = sorted(filter(None, (step, as_integer(other, 0, question.rule.reach))))
    return both(has_moves(question, Piece("leaper", tuple(leap))), op(">=", question.dimension, len(leap)))


def _is_interior(question: Question) -> Node:
    return _each_margin(question, lambda margin: op(">=", margin, question.rule.reach))


@lemma(POWER)
def interior(question: Question) -> Bound:
    """Every move fits from a cell that is the longest step or more from each wall."""
    return Bound(_is_interior(question), question.sibling(MAX_POWER))


@lemma(POWER)
def near_wall(question: Question, other: Any) -> Bound:
    """From any other cell, the longest step towards the near wall does not fit. The board has an interior."""
    reach = question.rule.reach
    wide = both(op(">", question.side, 2 * reach), _steps_on_each_axis(question, reach, other))
    return Bound(both(wide, op("not", _is_interior(question))), high=sub(question.sibling(MAX_POWER), 1))


def _is_corner(question: Question) -> tuple[Node, Node]:
    """After the condition under which each move fits from each cell with some choice of signs."""
    require(question.rule.sign_symmetric, "the rule depends on signs")
    return op(">=", question.side, 2 * question.rule.reach), _each_margin(question, lambda margin: op("=", margin, 0))


@lemma(POWER)
def corner(question: Question) -> Bound:
    """From a corner, each move fits with just one choice of signs."""
    return Bound(both(*_is_corner(question)), high=question.sibling(MIN_POWER))


@lemma(POWER)
def off_corner(question: Question, other: Any) -> Bound:
    """Any other cell has an axis on which a step of 1 fits with both signs."""
    wide, is_corner = _is_corner(question)
    condition = both(wide, _steps_on_each_axis(question, 1, other), op("not", is_corner))
    return Bound(condition, add(question.sibling(MIN_POWER), 1))
