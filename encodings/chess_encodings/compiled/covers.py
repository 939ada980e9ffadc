"""The twin of the check of a cover. It takes cubes, and moves that step by 0 or by one length on each axis."""

from collections.abc import Sequence

from chess_encodings import twins
from chess_encodings.compiled import calls
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.templates import MAX_TABLE_BITS, Axis, Template, axes_of, is_free

MOST_SIDE, MOST_AXES, MOST_MOVES = 512, 8, 6  # as in c/cover.h
MOST_BYTES = 2**31  # of the tables of all the shares


def steps_freely(automaton: MoveAutomaton) -> bool:
    return is_free(automaton) and automaton.letters == (-automaton.reach, 0, automaton.reach)


def takes(rule: Rule, axes: Sequence[Axis], moves: int) -> bool:
    """Whether the axes are those of all pairs of cells of a cube, and all is within the loop's sizes."""
    side = axes[0][0]
    is_cube = rule.sign_symmetric and list(axes) == axes_of(rule, (side,) * len(axes), None)
    return is_cube and 1 < side <= MOST_SIDE and len(axes) <= MOST_AXES and 0 < moves <= MOST_MOVES


def packed_lengths(rule: Rule, templates: Sequence[Template], moves: int) -> bytes:
    reaches = [automaton.reach for automaton in rule.automata]
    padded = (move for template in templates for move in (*template, *[(0, 0)] * (moves - len(template))))
    return calls.packed(min(reaches[automaton] * length, MOST_SIDE) for automaton, length in padded)


def is_cover(rule: Rule, axes: Sequence[Axis], templates: Sequence[Template], endless: bool, spanning: bool) -> bool:
    """It accepts or declines."""
    side, moves = axes[0][0], max(map(len, templates))
    calls.require(not endless and takes(rule, axes, moves) and side * side * len(templates) <= MAX_TABLE_BITS)
    calls.require(all(steps_freely(rule.automata[a]) for a in {a for template in templates for a, _ in template}))
    calls.require_worth(1e-6 * side * side * len(templates))
    lengths = packed_lengths(rule, templates, moves)
    table_bytes = 8 * calls.words_for(side) * side * len(templates)  # each share builds its own
    shares = max(1, min(twins.cores(), MOST_BYTES // table_bytes)) if len(templates) > 256 else 1
    headers = [calls.packed([side, len(axes), moves, spanning, share, shares]) for share in range(shares)]
    calls.side_by_side(lambda header: calls.run("check_cover", header, lengths), headers)
    return True
