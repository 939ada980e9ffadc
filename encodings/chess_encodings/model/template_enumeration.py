"""Template enumeration: trying every template of so many moves, to show that none joins two cells.

Only the size of the steps is kept: a move offers each axis the letters of one automaton, times one length. Every path
follows such a template, since 0 is a letter. So if none takes the coordinate pair of each axis, there is no path.

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> two_moves = AllTemplates(rule_of(Piece("Q")), (8, 8, 8), 2)  # lengths a and b give only a, b, a + b and a - b
>>> two_moves.may_join((0, 0, 0), (1, 2, 3)), two_moves.may_join((0, 0, 0), (1, 2, 7))
(True, False)
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Sides

MAX_TEMPLATES = 2**42
MAX_SET_BITS = 2**18
MAX_CACHE_BITS = 2**31


def option_count(rule: Rule, board: Sides) -> int:
    return max(2, sum(len(automaton.lengths(board)) for automaton in rule.automata))


def moves_in_a_set(options: int, moves: int) -> int:
    if options > MAX_SET_BITS or moves > MAX_TEMPLATES.bit_length() or options**moves > MAX_TEMPLATES:
        raise TooLarge("there are too many templates to go through")
    return max(inner for inner in range(moves + 1) if options**inner <= MAX_SET_BITS)


class AllTemplates:
    """The first moves are tried one by one. The ways to make the last `inner` moves are the bits of a set."""

    def __init__(self, rule: Rule, board: Sides, moves: int) -> None:
        count = option_count(rule, board)
        self._board, self._moves, self._inner = board, moves, moves_in_a_set(count, moves)
        steps = (
            tuple(m * length for m in automaton.letters)
            for automaton in rule.automata
            for length in automaton.lengths(board)
        )
        self._options = list(dict.fromkeys(steps)) or [(0,)]
        self._taking = lru_cache(MAX_CACHE_BITS // (count**self._inner + 2048))(self._templates_taking)

    def _templates_taking(self, side: int, x: int, y: int, moves: int) -> int:
        if moves == 0:
            return int(x == y)
        tick()
        templates, block = 0, len(self._options) ** (moves - 1)
        for number, steps in enumerate(self._options):
            rest = (self._taking(side, x + step, y, moves - 1) for step in steps if 0 <= x + step < side)
            templates |= reduce(or_, rest, 0) << number * block
        return templates

    def may_join(self, source: Cell, target: Cell) -> bool:
        pairs = dict.fromkeys(zip(self._board, source, target, strict=True))
        return self._any_template([(side, {x}, y) for side, x, y in pairs], self._moves)

    def _any_template(self, axes: Sequence[tuple[int, set[int], int]], moves: int) -> bool:
        """Each axis has its side, the places that the moves so far may have led to, and its target."""
        tick()
        if moves > self._inner:
            return any(
                self._any_template(
                    [(side, {x + s for x in xs for s in steps if 0 <= x + s < side}, y) for side, xs, y in axes],
                    moves - 1,
                )
                for steps in self._options
            )
        templates = -1
        for side, places, y in axes:
            if not (templates := templates & reduce(or_, (self._taking(side, x, y, moves) for x in places), 0)):
                return False
        return True
