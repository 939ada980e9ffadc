"""Witnesses for the least and the greatest power on a cube of a given side."""

from collections.abc import Iterator
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.moves import power
from prover.kernel.quantities import MAX_POWER
from prover.kernel.rules.counts.extremes import profile
from prover.kernel.rules.counts.powers import shape_of
from prover.kernel.rules.question import Question
from prover.search import tuning


def unbeaten(rule: Rule, side: int, sense: int) -> list[int]:
    """The Pareto front of the coordinates' profiles: the greatest if `sense` is 1, and the least if it is -1."""
    profiles: dict[tuple[int, ...], int] = {}
    for x in range(side):
        profiles.setdefault(tuple(sense * entry for entry in profile(rule, side, x)), x)
    front: list[tuple[int, ...]] = []
    for entries in sorted(profiles, reverse=True):
        tick()
        if not any(all(a >= b for a, b in zip(other, entries, strict=True)) for other in front):
            front.append(entries)
    return [profiles[entries] for entries in front]


def witnesses(question: Question) -> Iterator[dict[str, Any]]:
    """For the lemma "Extreme power", the simplest first."""
    side = question.side
    if not isinstance(side, int) or side > tuning.ClosedForms.compared_side:
        yield {}
        return
    rule, sense = shape_of(question), 1 if question.kind is MAX_POWER else -1
    front = unbeaten(rule, side, sense)
    for x in front if sense < 0 and len(front) > 1 else ():
        if not any(power(rule, (side,) * k, (x,) * k) for k in range(1, tuning.ClosedForms.sampled_axes + 1)):
            yield {"by": "no move", "coordinates": [x]}
    for x in front:
        yield {"by": "diagonal", "coordinates": [x, *(other for other in front if other != x)]}
    yield {"by": "cells", "coordinates": front}
