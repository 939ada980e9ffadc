"""Lemmas that compare a distance with the gaps between the cells. They need no witness."""

import math
from collections.abc import Iterator

from chess_encodings.pieces import Piece, rule_of
from chess_encodings.rule import Rule
from prover.algebra.estimate import Estimate
from prover.algebra.lemmas import words
from prover.algebra.lemmas.enclosure import Enclosure
from prover.algebra.lemmas.question import Gaps, Question
from prover.algebra.lemmas.region import Region
from prover.algebra.lemmas.terms import INFINITY, applied, formula, whole_constant
from prover.kernel.claim import Node

MAX_VOLUME_AXES = 100
KING, ROOK, BISHOP = (rule_of(Piece(name)) for name in ("K", "R~", "B~"))


def counting(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """One move changes each measure of the gaps by no more than so much."""
    rule, k = question.rule, question.dimension
    leaps = not any(gait.slides for gait in rule.gaits)
    rates = [(gaps.moving, words.heaviest(rule, "moving", whole_constant(k)))]
    if leaps:
        rates += [(gaps.widest, max(gait.reach for gait in rule.gaits))]
        rates += [(getattr(gaps, w), words.heaviest(rule, w, whole_constant(k))) for w in ("total", "odd")]
    for gap, rate in [*rates, (gaps.moving, None)]:
        yield Estimate(
            "Counting", None, formula("ceil(g/c)", g=gap, c=rate) if rate else formula("min(g, 1)", g=gap), None
        )
    rate = words.heaviest(rule, "total", whole_constant(k)) if leaps else None
    if rate:
        alternates = words.colour_change(rule, None, 2, 1).condition(k)
        bound = "ceil(g/c) + (ceil(g/c) + g) mod 2" if question.name == "distance" else "ceil((g - 1)/c) + min(g, 1)"
        yield Estimate("Parity", alternates, formula(bound, g=gaps.total, c=rate), None)


def by_parity(distance: Question, highs: tuple[Node, ...], region: Region) -> Enclosure:
    """If each move changes the colour, a whole upper bound of the wrong parity is too high by one."""
    if not distance.has_rule or distance.gaps is None:
        return Enclosure()
    alternates, total = (
        words.colour_change(distance.rule, None, 2, 1).condition(distance.dimension),
        distance.gaps.total,
    )
    lowered = (Estimate("Parity", alternates, None, formula("h - (h + g) mod 2", h=h, g=total)) for h in highs)
    return Enclosure.from_estimates(lowered, region)


def volume(question: Question, region: Region) -> Iterator[Estimate]:
    """On a wide enough cube, k - 1 moves reach fewer cells than there are."""
    if question.side is not None:
        letters = len({m for gait in question.rule.gaits for m in gait.letters})
        n, k = question.side, question.dimension
        if letters > 1 and (whole_constant(k) or 0) <= MAX_VOLUME_AXES:
            wide = formula("k >= 2 and n >= a^(k(k - 1))", n=n, k=k, a=letters)
            if region.is_evident(wide):
                yield Estimate("Volume", None, k, None)


def axiswise(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """A king narrows all gaps at once, and a rook closes them one at a time."""
    for model, bound in [(KING, gaps.widest), (ROOK, gaps.moving)]:
        yield Estimate("King and rook", words.contains(question.rule, model).condition(question.dimension), None, bound)


def keeps_colour(rule: Rule, dimension: Node) -> Node:
    return words.colour_change(rule, None, 2, 0).condition(dimension)


def disconnection(question: Question) -> Iterator[Estimate]:
    """No move changes a sum of coordinates modulo some number, or no move enters or leaves the middle cell."""
    rule, k, first = question.rule, question.dimension, question.axes[0].side
    divisor = math.gcd(*(m for gait in rule.gaits for m in gait.letters))
    for axes, modulus in [(None, 2), (2, 2), (1, max(2, divisor))]:
        kept = words.colour_change(rule, axes, modulus, 0).condition(k)
        yield Estimate("Colours", applied("and", (kept, formula("n >= 2", n=first))), INFINITY, None)
    if (step := words.unavoidable_step(rule)) > 1:
        widest = applied("max", (axes.side for axes in question.axes))
        yield Estimate("A cell with no move", formula("2 <= n < 2m", n=widest, m=step), INFINITY, None)


def bishop_moves(question: Question) -> Estimate:
    """How many moves join two cells of one colour on a cube."""
    k = question.dimension
    valid = applied("and", (words.contains(question.rule, BISHOP).condition(k), formula("k >= 2", k=k)))
    return Estimate("Bishop", valid, None, formula("2k - 2", k=k))


def by_colour(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """The distance between cells of two colours, and between cells of one."""
    if question.name == "distance":
        differ, alike = (formula("g mod 2 = j", g=gaps.total, j=j) for j in (1, 0))
        yield Estimate(
            "Colours", applied("and", (keeps_colour(question.rule, question.dimension), differ)), INFINITY, None
        )
        if question.side is not None:
            moves = bishop_moves(question)
            yield Estimate(moves.lemma, applied("and", (moves.valid or alike, alike)), None, moves.high)


def estimates(question: Question, region: Region) -> Iterator[Estimate]:
    """Of a piece's distance, eccentricity, radius or diameter."""
    gaps = question.gaps and Gaps(*map(region.simplified, vars(question.gaps).values()))
    if gaps is not None:
        for lemma in (counting, axiswise, by_colour):
            yield from lemma(question, gaps)
    if question.name != "distance":
        yield from (*volume(question, region), *disconnection(question))
