"""Lemmas that compare a distance with the gaps between the cells. They need no witness."""

import math
from collections.abc import Iterator

from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.claim import Node, Number
from prover.search.estimate import Estimate
from prover.search.lemmas import words
from prover.search.lemmas.enclosure import Enclosure
from prover.search.lemmas.question import Gaps, Question
from prover.search.lemmas.region import Region
from prover.search.lemmas.terms import ALWAYS, INFINITY, NEVER, ZERO, applied, formula, whole_constant

MAX_VOLUME_AXES = 100
# Rules that the lemmas compare a piece's own with.
KING, ROOK, WAZIR = rule_of(Piece("K")), rule_of(Piece("R~")), rule_of(Piece("leaper", (1,)))
BISHOP, PLANE_BISHOP, ONE_OR_ALL = (rule_of(Piece(name)) for name in ("B~", "B", "Qbar"))
ONE_OR_TWO, WIDE_ROOK = rule_of(Piece("Q~")), rule_of(Piece("R"))


def counting(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """One move changes each measure of the gaps by no more than so much."""
    rule, k = question.rule, question.dimension
    leaps = not rule.slides
    rates = [(gaps.moving, words.heaviest(rule, "moving", whole_constant(k)))]
    if leaps:
        rates += [(gaps.widest, rule.reach)]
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
        letters = len(question.rule.letters)
        n, k = question.side, question.dimension
        if letters > 1 and (whole_constant(k) or 0) <= MAX_VOLUME_AXES:
            wide = formula("k >= 2 and n >= a^(k(k - 1))", n=n, k=k, a=letters)
            if region.is_evident(wide):
                yield Estimate("Volume", None, k, None)


def axiswise(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """A king narrows all gaps at once, and a rook closes them one at a time."""
    yield Estimate("King and rook", formula("g <= 0", g=gaps.widest), None, ZERO)
    for model, bound in [(KING, gaps.widest), (ROOK, gaps.moving), (WAZIR, gaps.total)]:
        yield Estimate("King and rook", words.contains(question.rule, model).condition(question.dimension), None, bound)


def halved_steps(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """A king's step is one on the first axis and one on the others."""
    k = question.dimension
    valid = applied("and", (words.contains(question.rule, WIDE_ROOK).condition(k), formula("k >= 2", k=k)))
    yield Estimate("King and rook", valid, None, formula("2g", g=gaps.widest))


def pairing(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """One move closes two equal gaps, and at most one gap of each size is left over."""
    bound = formula("floor((h + w)/2)", h=gaps.moving, w=gaps.widest)
    yield Estimate("Pairing", words.contains(question.rule, ONE_OR_TWO).condition(question.dimension), None, bound)


def means(question: Question) -> Iterator[Estimate]:
    """The bounds of `counting` and `axiswise` that are sums over the axes, averaged over all pairs of cells."""
    rule, k = question.rule, question.dimension
    for weight, model, each in [("moving", ROOK, "(n - 1)/n"), ("total", WAZIR, "(n * n - 1)/(3n)")]:
        mean = applied("+", (formula(f"c * {each}", c=axes.count, n=axes.side) for axes in question.axes))
        yield Estimate("King and rook", words.contains(rule, model).condition(k), None, mean)
        rate = words.heaviest(rule, weight, whole_constant(k))
        if rate and (weight == "moving" or not rule.slides):
            yield Estimate("Counting", None, formula("g/c", g=mean, c=rate), None)


def minority(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """A move on all axes changes no gap's parity relative to another's."""
    k = question.dimension
    bound = formula("min(g, k - g)" if question.name == "distance" else "min(g, floor(k/2))", g=gaps.odd, k=k)
    yield Estimate("One axis or all", words.contains(ONE_OR_ALL, question.rule).condition(k), bound, None)


def keeps_colour(question: Question, axes: int | None = None) -> Node:
    return words.colour_change(question.rule, axes, 2, 0).condition(question.dimension)


def joins_colour(question: Question, axes: int | None = None) -> Node:
    """That 2k - 1 moves join any two cells whose sums of the first two coordinates, or of all, agree mod 2."""
    k, model = question.dimension, BISHOP if axes is None else PLANE_BISHOP
    is_cube = NEVER if question.side is None else ALWAYS
    return applied("and", (is_cube, words.contains(question.rule, model).condition(k), formula("k >= 2", k=k)))


def disconnection(question: Question) -> Iterator[Estimate]:
    """No move changes a sum of coordinates modulo some number, or no move enters or leaves the middle cell."""
    rule, k, first = question.rule, question.dimension, question.axes[0].side
    divisor = math.gcd(*rule.letters)
    for axes, modulus in [(None, 2), (2, 2), (1, max(2, divisor))]:
        kept = words.colour_change(rule, axes, modulus, 0).condition(k)
        yield Estimate("Colours", applied("and", (kept, formula("n >= 2", n=first))), INFINITY, None)
    if (step := words.unavoidable_step(rule)) > 1:
        widest = applied("max", (axes.side for axes in question.axes))
        yield Estimate("A cell with no move", formula("2 <= n < 2m", n=widest, m=step), INFINITY, None)


def missing_step(question: Question) -> Iterator[Estimate]:
    """A king's step that is no move, with any signs, leads from each cell to one that is not a move away."""
    if question.rule.sign_symmetric:
        lacks = words.contains(question.rule, KING).complement().condition(question.dimension)
        roomy = (formula("n >= 2", n=axes.side) for axes in question.axes)
        yield Estimate("A missing step", applied("and", (lacks, *roomy)), Number(2), None)


def by_colour(question: Question, gaps: Gaps) -> Iterator[Estimate]:
    """The distance between cells of two colours, and between cells of one."""
    if question.name == "distance":
        differ, alike = (formula("g mod 2 = j", g=gaps.total, j=j) for j in (1, 0))
        yield Estimate("Colours", applied("and", (keeps_colour(question), differ)), INFINITY, None)
        moves = formula("2k - 2", k=question.dimension)
        yield Estimate("Bishops", applied("and", (joins_colour(question), alike)), None, moves)


def estimates(question: Question, region: Region) -> Iterator[Estimate]:
    """Of a piece's distance, eccentricity, radius or diameter."""
    gaps = question.gaps and Gaps(*map(region.simplified, vars(question.gaps).values()))
    if gaps is not None:
        for lemma in (counting, axiswise, halved_steps, pairing, minority, by_colour):
            yield from lemma(question, gaps)
    if question.name != "distance":
        yield from (*volume(question, region), *disconnection(question), *missing_step(question))
