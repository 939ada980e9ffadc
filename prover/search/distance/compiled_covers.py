"""The compiled search for a cover of a cube, gaps first. `chess_encodings/compiled/c/cover_search.c` has the method."""

import math
from array import array
from collections.abc import Sequence

from chess_encodings import twins
from chess_encodings.model.templates import Template
from prover.backends import hardware
from prover.search import tuning
from prover.search.distance.cover_search import Covered, Ending, FarPair, Question


def seconds(question: Question) -> float | None:
    """None if the loop does not take the question. The rule has to be one automaton, which slides."""
    rule, axes, moves, options = question.rule, question.axes, question.moves, tuning.CompiledCovers
    if not twins.cores() or question.endless:
        return None
    from chess_encodings.compiled import covers

    if not covers.takes(rule, axes, moves):
        return None
    automaton, side = rule.automata[0], axes[0][0]
    if len(rule.automata) > 1 or not (covers.steps_freely(automaton) and automaton.slides and automaton.reach == 1):
        return None
    multisets, choices = math.comb(side + moves - 2, moves), math.comb(side + len(axes) - 2, len(axes))
    memory = multisets * (2 * moves + side / 4) / (1 + 3 * question.spanning)
    if 2 * memory > hardware.memory_limit() or choices > options.most_choices:
        return None
    return options.seconds_per_multiset * multisets * 3.0 ** (moves - 4) + options.seconds_per_choice * choices


def search(question: Question, templates: list[Template]) -> Ending:
    """`templates` has a head start, and gains each that is found, so a search that is stopped loses little."""
    from chess_encodings.compiled import calls, covers

    (side, starts), moves, options = question.axes[0], question.moves, tuning.CompiledCovers
    written: list[bytes] = []
    ending: Sequence[int] = ()
    header = calls.packed([side, len(question.axes), moves, question.spanning])
    effort, known = (
        calls.packed([options.tried, options.compared]),
        covers.packed_lengths(question.rule, templates, moves),
    )
    try:
        calls.run("find_cover", header, effort, known, write=written.append)
        ending = array("q", written.pop())
    except twins.Declined:
        return None
    finally:
        templates += (tuple((0, length) for length in array("i", lengths)) for lengths in written)
    if not ending:
        return Covered(sorted(templates))
    pairs = [(x, x + gap) for gap, x in zip(ending[: len(question.axes)], ending[len(question.axes) :], strict=True)]
    reflected = [(x, y) if x in starts else (side - 1 - x, side - 1 - y) for x, y in pairs]
    return FarPair(reflected + [(0, side - 1)] * question.spanning)
