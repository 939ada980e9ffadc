"""Lemmas that compare a distance with the gaps between the cells, or show that some cell is out of reach.

Each lemma's proof is under its name in docs/lemmas.md, here and in the modules beside this one.
"""

from collections.abc import Callable
from typing import Any

from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Binder, Node, Variable
from prover.kernel.quantities import (
    COMPONENTS,
    DIAMETER,
    DISTANCE,
    ECCENTRICITIES,
    MEAN_DISTANCE,
    METRICAL,
    RADIUS,
    Kind,
)
from prover.kernel.rules.distance.blocks import AXISWISE
from prover.kernel.rules.lemmas import hyperplanes, words
from prover.kernel.rules.lemmas.registry import lemma
from prover.kernel.rules.lemmas.unpacking import JOINS, MAX_LISTED
from prover.kernel.rules.question import Bound, Question, one_by_one
from prover.kernel.rules.terms import (
    INFINITY,
    ZERO,
    Term,
    add,
    apply,
    both,
    div,
    joined,
    mul,
    op,
    quotient,
    raised,
    sub,
    tree,
)
from prover.kernel.step import as_integer, as_list, require

MAX_TEMPLATE = 64  # its side, and its length
# Of the gaps between two cells, axis by axis: the widest, their sum, how many are not 0, and how many are odd.
MEASURES = ("widest", "total", "moving", "odd")
AXIS = Variable("axis")  # a claim's own variables are letters


def gap(question: Question, measure: str) -> Term:
    """A measure of the gaps between the two cells of a distance, or its mean for a mean distance.

    For an eccentricity it is the greatest over all targets. That is greatest at a corner and least in the middle,
    which stand for the diameter and the radius. So a bound that grows with a measure holds for all four.
    """
    require(measure in MEASURES, "there is no such measure")
    if question.kind is DISTANCE and len(names := [x.name for x in question.rest if isinstance(x, Variable)]) == 2:
        return named_gap(measure, *names)
    if len(question.axes[0].coordinates) < question.kind.cells:
        binder = "max" if measure == "widest" else "sum"
        return over_axes(question, binder, lambda i, n: along(question.kind, measure, n, *question.on_axis(i)))
    parts = [along(question.kind, measure, axes.side, *axes.coordinates) for axes in question.axes]
    if measure == "widest":
        return apply("max", *parts)
    return add(*(mul(axes.number, part) for axes, part in zip(question.axes, parts, strict=True)))


def along(kind: Kind, measure: str, n: Term, *coordinates: Term) -> Term:
    """What one axis of side n gives to the measure."""
    last = sub(n, 1)
    if kind is MEAN_DISTANCE:
        require(measure in ("total", "moving"), "the measure has no simple mean")
        return div(last, n) if measure == "moving" else div(sub(mul(n, n), 1), mul(3, n))
    if kind is DISTANCE:
        x, y = coordinates
        width = 0 if x == y else apply("abs", sub(x, y))
    elif coordinates:  # an eccentricity
        width = apply("max", coordinates[0], sub(last, coordinates[0]))
    else:
        width = quotient(n, 2) if kind is RADIUS else last
    if measure == "odd" and kind is DISTANCE:
        return apply("mod", width, 2)
    return width if measure in ("widest", "total") else apply("min", width, 1)


def over_axes(question: Question, binder: str, body: Callable[[Term, Term], Term]) -> Node:
    """A `for`, `sum` or `max` over the axes. `body` takes an axis and its side."""
    if isinstance(k := question.dimension, int) and k <= MAX_LISTED:
        return joined(JOINS[binder], [tree(body(i, axis.side)) for i, axis in enumerate(one_by_one(question.axes), 1)])
    return Binder(binder, AXIS.name, op("range", 1, k), None, tree(body(AXIS, question.side)))


def apart(question: Question, axis: Term) -> Term:
    """The gap of a distance's two cells on one axis."""
    return apply("abs", sub(*question.on_axis(axis)))


def named_gap(measure: str, x: str, y: str) -> Node:
    """The variable that stands for a measure of the gaps between two cells that are only names."""
    return ZERO if x == y else Variable(f"{measure}({min(x, y)}, {max(x, y)})")


def has_moves(question: Question, model: Piece | str) -> Node:
    """A condition under which the piece has all the moves of the model."""
    rule = rule_of(Piece(model) if isinstance(model, str) else model)
    return words.contains(question.rule, rule).condition(question.dimension)


def moves_like(question: Question, model: str) -> Node:
    """A condition under which each move of the piece is one of the model."""
    return words.contains(rule_of(Piece(model)), question.rule).condition(question.dimension)


def keeps_colour(question: Question, axes: int, modulus: int = 2) -> Node:
    return words.colour_change(question.rule, axes, modulus, 0).condition(question.dimension)


def joins_colour(question: Question, axes: int) -> Node:
    """That a few diagonal moves join any two cells of one colour. That is the parity of `colours` on these axes."""
    require(axes in (0, 2) and question.is_cube, "the board is no cube, or there is no such colour")
    return both(has_moves(question, "B" if axes else "B~"), op(">=", question.dimension, 2))


def _rate(question: Question, measure: str) -> int:
    """The most that one move measures."""
    require(measure == "moving" or not question.rule.slides, "a slide has no longest step")
    return question.rule.reach if measure == "widest" else words.heaviest(question.rule, measure, question.dimension)


@lemma(*METRICAL)
def same_cell(question: Question) -> Bound:
    """A cell is no move away from itself."""
    return Bound(op("<=", gap(question, "widest"), 0), high=0)


@lemma(*METRICAL)
def other_cell(question: Question) -> Bound:
    """It takes a move to get to another cell."""
    return Bound(low=op("min", gap(question, "moving"), 1))


@lemma(*METRICAL, MEAN_DISTANCE)
def counting(question: Question, measure: Any) -> Bound:
    """Each measure obeys the triangle inequality. So if one move measures at most c, a gap g takes g/c moves."""
    share = div(gap(question, measure), _rate(question, measure))
    return Bound(low=op("ceil", share) if question.kind.is_whole else share)


@lemma(*METRICAL)
def parity(question: Question) -> Bound:
    """If each move has an odd total, a finite distance has the parity of the total gap, and neighbours' differ."""
    total, rate = gap(question, "total"), _rate(question, "total")
    alternates = words.colour_change(question.rule, 0, 2, 1).condition(question.dimension)
    if question.kind is not DISTANCE:
        return Bound(alternates, add(quotient(sub(total, 1), rate, "ceil"), op("min", total, 1)))
    least, spare = quotient(total, rate, "ceil"), quotient(sub(question.sibling(), total), 2)
    return Bound(alternates, add(least, op("mod", add(least, total), 2)), add(total, mul(2, spare)))


@lemma(*METRICAL, MEAN_DISTANCE)
def axiswise(question: Question, measure: Any) -> Bound:
    """The kernel's rule of this name, with variables."""
    high = gap(question, measure)
    require(measure in AXISWISE, "no piece lowers this measure with each move")
    return Bound(has_moves(question, AXISWISE[measure]), high=high)


@lemma(*METRICAL)
def halved_steps(question: Question) -> Bound:
    """`R` makes a king's step in two moves: one on the first axis, and one on the others."""
    return Bound(both(has_moves(question, "R"), op(">=", question.dimension, 2)), high=mul(2, gap(question, "widest")))


@lemma(*METRICAL, MEAN_DISTANCE)
def pairing(question: Question) -> Bound:
    """`Q~` closes two equal gaps in one move. At most one gap of each size is left, and takes a move of its own."""
    if question.kind is MEAN_DISTANCE:
        return Bound(has_moves(question, "Q~"), high=div(add(gap(question, "moving"), question.side, -1), 2))
    return Bound(has_moves(question, "Q~"), high=quotient(add(gap(question, "moving"), gap(question, "widest")), 2))


@lemma(DISTANCE)
def pairing_by_size(question: Question) -> Bound:
    """`Q~` closes the gaps of each size two at a time."""

    def moves(size: int) -> Term:
        gaps = over_axes(question, "sum", lambda i, _: op("if", op("=", apart(question, i), size), 1, 0))
        return quotient(gaps, 2, "ceil")

    return Bound(has_moves(question, "Q~"), high=add(*map(moves, range(1, as_integer(question.side, 1, MAX_LISTED)))))


def _rarer_parity(question: Question) -> Term:
    """The number of odd gaps or of even ones, whichever is less. On an even side, half of all gaps are odd."""
    k, j = question.dimension, Variable("odd gaps")
    if question.kind is MEAN_DISTANCE:
        require(as_integer(question.side) % 2 == 0, "the side is odd")
        weighted = op("*", op("binomial", k, j), op("min", j, sub(k, j)))
        return div(Binder("sum", j.name, op("range", 0, k), None, weighted), raised(2, k))
    odd = gap(question, "odd")
    return op("min", odd, sub(k, odd) if question.kind is DISTANCE else quotient(k, 2))


@lemma(*METRICAL, MEAN_DISTANCE)
def minority(question: Question) -> Bound:
    """If each move is on one axis or on all, the axes that no single-axis move touches have gaps of one parity."""
    return Bound(moves_like(question, "Qbar"), _rarer_parity(question))


@lemma(DIAMETER, DISTANCE, MEAN_DISTANCE)
def templates(question: Question, even: Any, odd: Any) -> Bound:
    """`Qbar` plays the lengths for the more frequent parity of gap on all axes, and then sets each other axis."""
    side = as_integer(question.side, 2, MAX_TEMPLATE)
    for residue, lengths in enumerate((as_list(even), as_list(odd))):
        steps = [as_integer(length, 0) for length in lengths]
        require(len(steps) <= MAX_TEMPLATE and crosses(side, steps, residue), "the lengths do not cross every gap")
    others = quotient(question.dimension, 2) if question.kind is DIAMETER else _rarer_parity(question)
    return Bound(has_moves(question, "Qbar"), high=add(others, max(len(even), len(odd))))


def crosses(side: int, lengths: list[int], residue: int) -> bool:
    for start in range(side):
        places = {start}
        for length in lengths:
            places = {x + step for x in places for step in (length, -length) if 0 <= x + step < side}
        if not places.issuperset(range((start + residue) % 2, side, 2)):
            return False
    return True


@lemma(*METRICAL)
def colours(question: Question, axes: Any, modulus: Any) -> Bound:
    """No move changes the sum of the first `axes` coordinates, or with 0 of all, modulo some number."""
    kept = keeps_colour(question, as_integer(axes, 0, 2), as_integer(modulus, 2))
    if question.kind is not DISTANCE:
        return Bound(both(kept, op(">=", question.axes[0].side, 2)), INFINITY)
    require(modulus == 2, "the gaps do not tell these colours apart")
    return Bound(both(kept, _gap_parity(question, axes, 1)), INFINITY)


def _gap_parity(question: Question, axes: int, parity: int) -> Node:
    """That the gaps on the first `axes` axes, or with 0 on all, have a sum of this parity."""
    if not axes:
        return op("=", op("mod", gap(question, "total"), 2), parity)
    total = add(*(x for axis in range(1, axes + 1) for x in question.on_axis(axis)))
    return both(op(">=", question.dimension, axes), op("=", op("mod", total, 2), parity))


@lemma(DISTANCE, COMPONENTS)
def bishops(question: Question, axes: Any) -> Bound:
    """A piece that `joins_colour` has at most two components."""
    joins = joins_colour(question, as_integer(axes))
    if question.kind is COMPONENTS:
        return Bound(joins, high=2)
    return Bound(both(joins, _gap_parity(question, axes, 0)), high=sub(mul(2, question.dimension), 1 if axes else 2))


@lemma(*ECCENTRICITIES)
def stranded(question: Question, step: Any) -> Bound:
    """If each move has a step of at least m, and the longest side is below 2m, no move enters or leaves the middle."""
    least, longest = as_integer(step, 2), op("max", *(axes.side for axes in question.axes))
    require(not any(each.has_move_within(least - 1) for each in question.rule.automata), "some move is shorter")
    return Bound(both(op(">=", longest, 2), op("<", longest, 2 * least)), INFINITY)


@lemma(*ECCENTRICITIES)
def missing_step(question: Question) -> Bound:
    """If signs never matter and a king's step is no move, then from each cell some choice of its signs takes two."""
    require(question.rule.sign_symmetric, "the rule depends on signs")
    has = words.contains(question.rule, rule_of(Piece("K")))  # exact, as a step of 1 is no multiple of another
    lacks = has._replace(truths=tuple(not truth for truth in has.truths)).condition(question.dimension)
    return Bound(both(lacks, *(op(">=", axes.side, 2) for axes in question.axes)), 2)


@lemma(*ECCENTRICITIES)
def volume(question: Question) -> Bound:
    """The count of the kernel's rule `volume`: k - 1 moves have fewer sums than a wide enough cube has cells."""
    k, letters = question.dimension, max(2, len(question.rule.letters))
    return Bound(both(op(">=", k, 2), op(">=", question.side, raised(letters, mul(k, sub(k, 1))))), k)


@lemma(RADIUS, DIAMETER)
def displacement(question: Question, steps: Any) -> Bound:
    """Any k - 1 moves lie in a hyperplane that the directions span. A displacement that is in none takes k."""
    shift = [as_integer(step, 0) for step in as_list(steps)]
    require(question.kind is DIAMETER or question.rule.sign_symmetric, "the rule depends on signs")
    require(question.is_cube and question.dimension == len(shift) and len(shift) >= 2, "the axes do not fit")
    normals = hyperplanes.normals(question.rule, len(shift))
    require(all(sum(map(int.__mul__, normal, shift)) for normal in normals), "fewer directions span the displacement")
    return Bound(op(">=", gap(question, "widest"), max(shift)), question.dimension)
