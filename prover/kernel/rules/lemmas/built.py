"""Lemmas about the distances that are built on pieces: completed(X), P~ and promoting(...)."""

from dataclasses import replace
from itertools import count
from typing import Any

from chess_encodings.model.pieces import PAWN_AXIS, Completed, Detour, Piece, Promoting, meaning, rules_behind
from prover.kernel.claim import Node, literal
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, METRIC, METRICAL, RADIUS
from prover.kernel.rules.lemmas import words
from prover.kernel.rules.lemmas.gaps import gap, has_moves, joins_colour, keeps_colour, over_axes
from prover.kernel.rules.lemmas.registry import lemma
from prover.kernel.rules.question import Bound, Question
from prover.kernel.rules.terms import ALWAYS, INFINITY, Term, add, both, mul, op, raised, sub
from prover.kernel.step import Rejected, as_integer, require

RANK = PAWN_AXIS + 1  # as statements count the axes


def _parts(question: Question, family: type[Completed | Detour | Promoting]) -> list[Question]:
    """The same question for each piece that the distance is built on. A metric needs moves that can be taken back."""
    if not isinstance(what := meaning(question.piece), family):
        raise Rejected("the lemma is about another kind of distance")
    require(question.kind is not METRIC or all(r.sign_symmetric for r in rules_behind(question.piece)), "signs matter")
    return [replace(question, mover=literal(part)) for part in what.parts]


@lemma(*METRICAL)
def completed_finite(question: Question) -> Bound:
    """Completion changes only the distances that are inf. A one-way piece's radius may be at a cell that had some."""
    [part] = _parts(question, Completed)
    require(question.kind is not RADIUS or part.rule.sign_symmetric, "the rule depends on signs")
    return Bound(op("<", part.node(), INFINITY), part.node(), part.node())


@lemma(*METRICAL)
def completed_penalty(question: Question) -> Bound:
    """Each distance is the piece's own, or else 2^k."""
    [part] = _parts(question, Completed)
    return Bound(low=op("min", part.node(), raised(2, question.dimension)))


@lemma(DISTANCE)
def completed_apart(question: Question) -> Bound:
    """A distance that was inf is 2^k."""
    [part] = _parts(question, Completed)
    return Bound(op("<=", INFINITY, part.node()), high=raised(2, question.dimension))


@lemma(*METRICAL)
def completed_bishops(question: Question, axes: Any) -> Bound:
    """Cells of one colour are 2k - 1 < 2^k moves apart at most, and cells of two colours are exactly 2^k apart."""
    [part] = _parts(question, Completed)
    return Bound(both(joins_colour(part, as_integer(axes)), keeps_colour(part, axes)), 0, raised(2, question.dimension))


@lemma(METRIC)
def completed_metric(question: Question, reason: Any) -> Bound:
    """It is a metric if the piece is "connected" or "slides" freely, or if all distances are "short"."""
    [part] = _parts(question, Completed)
    if reason == "connected":
        return Bound(op("<", part.sibling(), INFINITY), 1)
    if reason == "short":
        return Bound(op("<=", question.sibling(), mul(2, raised(2, question.dimension))), 1)
    slides = all(automaton.slides and automaton.reach == 1 for automaton in part.rule.automata)
    require(reason == "slides" and slides and question.is_cube, "the piece does not slide freely on a cube")
    return Bound(ALWAYS, 1)


def _delay(question: Question) -> tuple[Node, Term]:
    """The constant that a `Detour` adds, after a condition under which it is so."""
    what, n = meaning(question.piece), question.side
    assert isinstance(what, Detour)
    side = n if isinstance(n, int) else next(side for side in count(2) if what.returning(side) == what.parts)
    planar = (question.on_cube(n, 2).sibling(DIAMETER, part) for part in what.returning(side))
    return op(">=", n, max(2, side)), add(sub(n, 2), op("max", *planar))


@lemma(*METRICAL)
def detour_above(question: Question) -> Bound:
    """By its definition, `P~` is no slower than its delay and either piece."""
    parts, (wide, delay) = _parts(question, Detour), _delay(question)
    return Bound(wide, high=add(delay, op("min", *(part.node() for part in parts))))


@lemma(*METRICAL)
def detour_below(question: Question) -> Bound:
    """Between distinct cells, `P~` takes its delay and the better piece, which is no faster than their union."""
    parts, (wide, delay) = _parts(question, Detour), _delay(question)
    if question.kind is not DISTANCE:
        return Bound(wide, add(delay, question.node(Piece("|", tuple(part.piece for part in parts)))))
    best = op("min", *(part.node() for part in parts))
    return Bound(both(wide, op(">=", gap(question, "widest"), 1)), add(delay, best))


@lemma(METRIC)
def detour_metric(question: Question, reason: Any) -> Bound:
    """It is a metric if all distances are "short", or if by "pairing" the first piece is never far behind."""
    (first, *others), (wide, delay) = _parts(question, Detour), _delay(question)
    finite = both(wide, op("<", delay, INFINITY))
    if reason == "short":
        return Bound(both(finite, op("<=", question.sibling(), add(mul(2, delay), 2))), 1)
    require(reason == "pairing" and all(words.heaviest(x.rule, "moving", None) <= 2 for x in others), "a move is wide")
    return Bound(both(finite, has_moves(first, "Q~")), 1)


@lemma(*METRICAL)
def promotion(question: Question) -> Bound:
    """A pawn gets to the last rank in max(n - 2, 1) moves, and then needs no more than any one piece's diameter."""
    diameters = (part.sibling() for part in _parts(question, Promoting))
    return Bound(high=add(op("max", sub(question.side, 2), 1), op("min", *diameters)))


@lemma(DISTANCE, ECCENTRICITY)
def promoted(question: Question) -> Bound:
    """A pawn that starts on the last rank is no slower than any one piece."""
    arrived = op("=", question.on_axis(RANK)[0], sub(question.side, 1))
    return Bound(arrived, high=op("min", *(part.node() for part in _parts(question, Promoting))))


@lemma(DISTANCE)
def advance(question: Question) -> Bound:
    """A pawn gets to the end of its own file in max(n - 2, 1) moves."""
    _parts(question, Promoting)
    stays = over_axes(question, "for", lambda i, _: op("or", op("=", i, RANK), op("=", *question.on_axis(i))))
    arrives = op("=", question.on_axis(RANK)[1], sub(question.side, 1))
    return Bound(both(arrives, stays), high=op("max", sub(question.side, 2), 1))
