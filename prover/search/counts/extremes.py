"""The least and the greatest power on a cube, by comparing the coordinates of one axis."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, lru_cache
from itertools import accumulate, combinations, combinations_with_replacement, product

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell
from chess_encodings.model.moves import power
from prover.search.counts.powers import diagonal_power
from prover.search.counts.question import Answer, Question, exact
from prover.search.counts.terms import NoForm, Terms, floor, lift
from prover.search.counts.words import Family, families

LEMMA = "Extreme power"
MAX_COMPARED_SIDE = 300
MAX_STEPS = 10_000
MAX_STATES = 20_000
MAX_COUNTED_AXES = 10**6
FEW_AXES = 4


@dataclass(frozen=True)
class Ladder:
    """The steps on one axis of the moves in one direction: `ratio` times each length of these families."""

    ratio: Fraction
    families: tuple[Family, ...]

    def steps(self, longest: int) -> list[int]:
        """Those of the moves whose longest step is at most this, in ascending order of size."""
        lengths = [range(f.first, longest + 1, f.period)[: f.count] for f in self.families]
        if sum(map(len, lengths)) > MAX_STEPS:
            raise NoForm
        return [int(length * self.ratio) for length in sorted(length for run in lengths for length in run)]

    @property
    def is_finite(self) -> bool:
        return all(family.count is not None for family in self.families)

    @property
    def horizon(self) -> int:
        """A length by which every family has ended, or has come round twice."""
        return max(f.first + f.period * (f.count or 2) for f in self.families)


@lru_cache(maxsize=256)
def ladders(rule: Rule) -> frozenset[Ladder]:
    """Run all the families' automata side by side on a direction, which is a word scaled to a longest step of 1."""
    found = families(rule)
    ratios = {Fraction(letter, family.first) for family in found for letter in family.automaton.letters}
    start: tuple[tuple[int | None, ...], Fraction] = ((0,) * len(found), Fraction(0))
    pending, seen, result = [start], {start}, set()
    while pending:
        tick()
        states, marked = pending.pop()
        accepted = tuple(f for f, state in zip(found, states, strict=True) if state in f.automaton.accepting)
        if marked and accepted:
            result.add(Ladder(abs(marked) if rule.sign_symmetric else marked, accepted))
        for ratio in ratios:
            after = tuple(_read(f, state, ratio) for f, state in zip(found, states, strict=True))
            new = {(after, marked), (after, marked or ratio)} - seen
            seen |= new
            pending += new
        if len(seen) > MAX_STATES:
            raise NoForm
    return frozenset(result)


def _read(family: Family, state: int | None, ratio: Fraction) -> int | None:
    letter = ratio * family.first
    return family.automaton.read(state, [letter.numerator]) if letter.denominator == 1 else None


def unbeaten(rule: Rule, side: int, greatest: bool) -> list[int]:
    """Coordinates such that some cell of least (or greatest) power has no others.

    A coordinate's profile says how many of the first 1, 2, 3, ... steps of each ladder fit from it.
    """
    if side > MAX_COMPARED_SIDE:
        raise NoForm
    all_steps = [ladder.steps(side - 1) for ladder in ladders(rule)]
    signs, sense = (1, -1) if rule.sign_symmetric else (1,), 1 if greatest else -1
    profiles: dict[tuple[int, ...], int] = {}
    for x in range(side):
        tick()
        fits = ((sum(0 <= x + sign * step < side for sign in signs) for step in steps) for steps in all_steps)
        profiles.setdefault(tuple(sense * count for ladder in fits for count in accumulate(ladder)), x)
    kept: list[tuple[int, ...]] = []
    for profile in sorted(profiles, reverse=True):
        tick()
        if not any(all(a >= b for a, b in zip(other, profile, strict=True)) for other in kept):
            kept.append(profile)
    return [profiles[profile] for profile in kept]


def extreme_power(question: Question) -> Answer:
    greatest, side = question.name == "max_power", question.side
    if not side.is_constant or side.whole > MAX_COMPARED_SIDE:
        return exact(LEMMA, _on_wide_board(question, greatest))
    candidates = unbeaten(question.rule, side.whole, greatest)
    powers = [diagonal_power(question, lift(x), side - 1 - x) for x in candidates]
    if len(powers) == 1:
        return exact(LEMMA, powers[0])
    if not greatest and 0 in powers:
        return exact(LEMMA, lift(0))
    if diagonal := _best_on_few_axes(question.rule, side.whole, candidates, greatest):
        return exact(LEMMA, powers[candidates.index(diagonal[0])])
    cells = _cells(candidates, question.rule.distinguished_axes, question.dimension.whole)
    counts = (power(question.rule, (side.whole,) * len(cell), cell) for cell in cells)
    return exact(LEMMA, lift(max(counts) if greatest else min(counts)))


def _cells(coordinates: list[int], lead: int, dimension: int) -> list[Cell]:
    """Those with these coordinates, up to the order of the axes that do not lead."""
    others = max(0, dimension - lead)
    if len(coordinates) ** lead * math.comb(len(coordinates) + others - 1, others) * dimension > MAX_COUNTED_AXES:
        raise NoForm
    rests = list(combinations_with_replacement(coordinates, others))
    return [first + rest for first in product(coordinates, repeat=dimension - others) for rest in rests]


def _best_on_few_axes(rule: Rule, side: int, candidates: list[int], greatest: bool) -> list[int]:
    """If moves take at most a few axes: the x such that, for each j, diag(x, j) is extreme in moves of all j axes."""
    if rule.distinguished_axes or not rule.ignores_still_axes:
        return []

    @cache
    def on_all_axes(cell: Cell) -> int:
        fewer = (part for size in range(1, len(cell)) for part in combinations(cell, size))
        return power(rule, (side,) * len(cell), cell) - sum(map(on_all_axes, fewer))

    states, best = {(automaton, 0) for automaton in rule.automata}, candidates
    for axes in range(1, FEW_AXES + 2):
        states = {
            (automaton, after)
            for automaton, state in states
            for letter, after in automaton.edges[state].items()
            if letter
        }
        if not states:
            return best
        if axes <= FEW_AXES:
            extreme = (max if greatest else min)(map(on_all_axes, _cells(candidates, 0, axes)))
            best = [x for x in best if on_all_axes((x,) * axes) == extreme]
    return []


def _on_wide_board(question: Question, greatest: bool) -> Terms:
    """The centre is best and a corner is worst, under conditions on the side for each ladder."""
    side, conditions, found = question.side, question.conditions, ladders(question.rule)
    if not question.rule.sign_symmetric:
        if any(ladder.ratio < 0 for ladder in found):
            raise NoForm
        return diagonal_power(question, lift(0), side - 1) if greatest else lift(0)
    below = floor((side - 1) / 2) if greatest else lift(0)
    above = floor(side / 2) if greatest else side - 1
    for ladder in sorted(found, key=lambda ladder: ladder.steps(ladder.horizon)):
        steps = ladder.steps(ladder.horizon)
        unit = steps[0]
        if ladder.is_finite:
            conditions.at_least(side, 2 * steps[-1] + greatest)
        elif steps != [unit * t for t in range(1, len(steps) + 1)] or steps[-1] + unit <= ladder.horizon * ladder.ratio:
            raise NoForm
        elif unit > 1 and greatest:
            conditions.equal(floor(below / unit) + floor(above / unit), floor((side - 1) / unit))
        elif unit > 1:
            conditions.equal(floor(side / unit) * unit, side)
    return diagonal_power(question, below, above, ascending=True)
