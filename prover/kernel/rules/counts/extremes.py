"""The lemma "Extreme power": the least and the greatest power on a cube, by comparing the coordinates of one axis.

A direction is a move scaled to a longest step of 1. Its ladder on an axis is the list of the steps that its moves take
there. A coordinate x beats y if, of the first t steps of any ladder, at least as many fit from x as from y. Then
changing y to x in a cell does not lower its power, by Abel summation: on the other axes, a longer move fits no more
often than a shorter one.
"""

import math
from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from itertools import combinations, combinations_with_replacement, product
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell
from chess_encodings.model.moves import power
from prover.kernel.quantities import MAX_POWER
from prover.kernel.rules.counts.powers import diagonal_power, shape_of
from prover.kernel.rules.counts.words import Family, families, limit
from prover.kernel.rules.question import Hypotheses, Question
from prover.kernel.rules.terms import Term, apply, quotient, sub
from prover.kernel.step import as_integer, as_list, require

MAX_COORDINATES = 10**6  # of all the cells whose moves are counted
MAX_MOVING_AXES = 4
Ladder = tuple[Fraction, tuple[Family, ...]]  # its steps are this ratio times each length of these families


@lru_cache(maxsize=256)
def ladders(rule: Rule) -> tuple[Ladder, ...]:
    """Run all the families' automata side by side on a direction, and mark the ratio on any one axis."""
    found, result = families(rule), {}
    ratios = sorted({Fraction(letter, family.first) for family in found for letter in family.automaton.letters})
    rows = [[{Fraction(m, f.first): t for m, t in row.items()} for row in f.automaton.edges] for f in found]
    start: tuple[tuple[int | None, ...], Fraction] = ((0,) * len(found), Fraction(0))
    pending, seen = [start], {start}
    for states, marked in pending:
        accepted = tuple(f for f, state in zip(found, states, strict=True) if state in f.automaton.accepting)
        if marked and accepted:
            result[abs(marked) if rule.sign_symmetric else marked, accepted] = True
        for ratio in ratios:
            after = tuple(None if s is None else row[s].get(ratio) for row, s in zip(rows, states, strict=True))
            pending += [new for new in dict.fromkeys([(after, marked), (after, marked or ratio)]) if new not in seen]
            seen.update(pending[-2:])
        limit(len(seen))
    return tuple(result)


def _steps_within(ladder: Ladder, room: int) -> int:
    return sum(as_integer(f.fitting(ladder[0] * f.first, room, Hypotheses())) for f in ladder[1])


def profile(rule: Rule, side: int, x: int) -> list[int]:
    """x beats y if no entry of its profile is less.

    Let a steps of a ladder fit downward and b upward, among the moves shorter than the side. If signs never matter,
    min(a, t) + min(b, t) = min(2t, t + min(a, b), a + b) of the first t fit.
    """
    tick()
    entries = []
    for ladder in ladders(rule):
        a, b = (_steps_within(ladder, min(room, int(abs(ladder[0]) * (side - 1)))) for room in (x, side - 1 - x))
        entries += [min(a, b), a + b] if rule.sign_symmetric else [b if ladder[0] > 0 else a]
    return entries


def extreme_power(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """With no `coordinates`, the centre is best and a corner is worst. Otherwise the side is given, and `by` is:

    - "no move": the diagonal cell of the first coordinate has none, so the least power is 0.
    - "diagonal": each coordinate is beaten by a listed one (for the least power, beats one). If several are listed,
      the diagonal of the first is extreme in the moves of j axes, for each j.
    - "cells": likewise, in a given dimension. The cells of the listed coordinates are counted.
    """
    sense, side = 1 if question.kind is MAX_POWER else -1, question.side
    if "coordinates" not in data:
        return _at_centre_or_corner(question, side, sense > 0, needs)
    side, rule, by = as_integer(side), shape_of(question), data.get("by")
    chosen = list(dict.fromkeys(as_integer(x, 0, side - 1) for x in as_list(data["coordinates"])))
    require(chosen and by in ("no move", "diagonal", "cells"), "the lemma is malformed")
    on_diagonal = 0 if by == "cells" else diagonal_power(question, chosen[0], side - 1 - chosen[0], needs)
    if by == "no move":
        require(sense < 0, "a cell with no move says nothing of the greatest power")
        needs.assume(on_diagonal, "=", 0)
        return 0
    limit(side)
    profiles = [profile(rule, side, x) for x in chosen]
    for x in range(side):
        other = profile(rule, side, x)
        beaten = (all(sense * (a - b) >= 0 for a, b in zip(best, other, strict=True)) for best in profiles)
        require(any(beaten), "a coordinate is not covered by a listed one")
    if by == "cells":
        cells, rule = _cells(chosen, rule.distinguished_axes, as_integer(question.dimension)), question.rule
        return sense * max(sense * power(rule, (side,) * len(cell), cell) for cell in cells)
    if len(chosen) > 1:
        _require_best_on_few_axes(question.rule, side, chosen, sense)
    return on_diagonal


def _cells(coordinates: list[int], lead: int, dimension: int) -> list[Cell]:
    """Those with these coordinates, up to the order of the axes that are not distinguished."""
    others = max(0, dimension - lead)
    limit(len(coordinates) ** lead * math.comb(len(coordinates) + others - 1, others) * dimension, MAX_COORDINATES)
    rests = list(combinations_with_replacement(coordinates, others))
    return [first + rest for first in product(coordinates, repeat=dimension - others) for rest in rests]


def _require_best_on_few_axes(rule: Rule, side: int, chosen: list[int], sense: int) -> None:
    """The power is the sum, over sets of axes, of the moves of exactly those axes, which see no other coordinate."""
    require(rule.ignores_still_axes and not rule.distinguished_axes, "the rule tells the axes apart")

    @cache
    def on_all_axes(cell: Cell) -> int:
        fewer = (part for size in range(1, len(cell)) for part in combinations(cell, size))
        return power(rule, (side,) * len(cell), cell) - sum(map(on_all_axes, fewer))

    states, axes = {(automaton, 0) for automaton in rule.automata}, 0
    while states := {(g, after) for g, state in states for letter, after in g.edges[state].items() if letter}:
        require((axes := axes + 1) <= MAX_MOVING_AXES, "a move takes too many axes")
        best = on_all_axes((chosen[0],) * axes)
        require(all(sense * (best - on_all_axes(c)) >= 0 for c in _cells(chosen, 0, axes)), "another cell is better")


def _at_centre_or_corner(question: Question, side: Term, greatest: bool, needs: Hypotheses) -> Term:
    """The centre has the greatest min(a, b) and a corner the least, so only a + b needs a hypothesis.

    On the ladder m, 2m, ... it is floor((n - 1)/m) or 1 less. If all steps are positive, 0 is best and n - 1 is stuck.
    """
    rule, last = shape_of(question), sub(side, 1)
    if not rule.sign_symmetric:
        require(all(ratio > 0 for ratio, _ in ladders(rule)), "the piece moves both ways")
        return diagonal_power(question, 0, last, needs) if greatest else 0
    below, above = (quotient(last, 2), quotient(side, 2)) if greatest else (0, last)
    for ratio, members in ladders(rule):
        unit = int(ratio * min(f.first for f in members))
        horizon = int(ratio * max(f.first + f.period * (2 if f.count is None else f.count - 1) for f in members))
        if all(f.count for f in members):  # the horizon is the last step, and every step fits at least one way
            needs.assume(side, ">=", 2 * horizon + greatest)
            continue
        aligned = all(ratio * f.first % unit == 0 and (f.count == 1 or ratio * f.period % unit == 0) for f in members)
        require(aligned and _steps_within((ratio, members), horizon) == horizon // unit, "a ladder has uneven steps")
        if unit > 1 and greatest:
            needs.assume(apply("+", quotient(below, unit), quotient(above, unit)), "=", quotient(last, unit))
        elif unit > 1:
            needs.assume(apply("mod", side, unit), "=", 0)
    return diagonal_power(question, below, above, needs, ascending=True)
