"""Every plan of so many moves at once, to show that none joins two cells.

Only the size of the steps is kept: a move offers each axis the letters of one gait, times one length. Every path
follows such a plan, since 0 is a letter. So if no plan takes all the crossings of two cells, no path joins them.
"""

from collections.abc import Sequence
from functools import lru_cache, reduce
from operator import or_

from chess_encodings.board import Board, Cell
from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.rule import Rule

MAX_PLANS = 2**42
MAX_SET_BITS = 2**18
MAX_CACHE_BITS = 2**31


def option_count(rule: Rule, board: Board) -> int:
    return max(2, sum(len(gait.lengths(board)) for gait in rule.gaits))


def moves_in_a_set(options: int, moves: int) -> int:
    if options > MAX_SET_BITS or moves > MAX_PLANS.bit_length() or options**moves > MAX_PLANS:
        raise TooLarge("there are too many plans to go through")
    return max(inner for inner in range(moves + 1) if options**inner <= MAX_SET_BITS)


class AllPlans:
    """The first moves are tried one by one. The ways to make the last `inner` moves are the bits of a set."""

    def __init__(self, rule: Rule, board: Board, moves: int) -> None:
        count = option_count(rule, board)
        self._board, self._moves, self._inner = board, moves, moves_in_a_set(count, moves)
        steps = (tuple(m * length for m in gait.letters) for gait in rule.gaits for length in gait.lengths(board))
        self._options = list(dict.fromkeys(steps)) or [(0,)]
        self._taking = lru_cache(MAX_CACHE_BITS // (count**self._inner + 2048))(self._plans_taking)

    def _plans_taking(self, side: int, x: int, y: int, moves: int) -> int:
        if moves == 0:
            return int(x == y)
        tick()
        plans, block = 0, len(self._options) ** (moves - 1)
        for number, steps in enumerate(self._options):
            rest = (self._taking(side, x + step, y, moves - 1) for step in steps if 0 <= x + step < side)
            plans |= reduce(or_, rest, 0) << number * block
        return plans

    def may_join(self, source: Cell, target: Cell) -> bool:
        crossings = dict.fromkeys(zip(self._board, source, target, strict=True))
        return self._any_plan([(side, {x}, y) for side, x, y in crossings], self._moves)

    def _any_plan(self, axes: Sequence[tuple[int, set[int], int]], moves: int) -> bool:
        """Each axis has its side, the places that the moves so far may have led to, and its target."""
        tick()
        if moves > self._inner:
            return any(
                self._any_plan(
                    [(side, {x + s for x in xs for s in steps if 0 <= x + s < side}, y) for side, xs, y in axes],
                    moves - 1,
                )
                for steps in self._options
            )
        plans = -1
        for side, places, y in axes:
            if not (plans := plans & reduce(or_, (self._taking(side, x, y, moves) for x in places), 0)):
                return False
        return True
