"""The machine for the sets that pass a test at each cell. A run is a set, and costs its size.

The test looks at whether the cell is a member, and at how many members attack it as each of some pieces. For each cell
near the frontier, a state has the outcomes that would still pass: its membership, and its further attackers.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import product
from typing import NamedTuple

from chess_encodings.errors import TooLarge
from chess_encodings.strips.links import Labels, Links
from chess_encodings.strips.machine import Offsets, reversed_offsets, widest

MAX_OUTCOMES = 100_000
MAX_KEPT = 5_000_000  # outcomes, in all the sets that are kept
Outcomes = frozenset[tuple[int, ...]]


class State(NamedTuple):
    cells: tuple[Outcomes | None, ...]  # the next cell is the middle one, and None is before the strip
    labels: Labels
    parts: int  # components of the set that have left the window


class Sets:
    def __init__(
        self,
        height: int,
        attacks: Sequence[Offsets],
        passes: Callable[[int, tuple[int, ...]], bool],
        links: Links | None,
    ) -> None:
        """With `links`, the set has to be connected too."""
        self.height, self._reach, self._links = height, widest(*attacks), links
        self.window, self._none = self._reach + (links.window if links else 0), (0,) * (1 + len(attacks))
        sources = list(map(reversed_offsets, attacks))
        spans = [[range(2), *(range(len(each[row]) + 1) for each in sources)] for row in range(height)]
        if sum(math.prod(map(len, span)) for span in spans) > MAX_OUTCOMES:
            raise TooLarge("the condition asks about too many attackers")
        self._passing = [frozenset(x for x in product(*span) if passes(row, x)) for row, span in enumerate(spans)]
        # What a row's cell bears on: a place in the state, an entry of its outcomes, and how much may follow there.
        self._effects = [[(self._reach, 0, 0)] for _ in range(height)]
        for piece, offsets in enumerate(attacks):
            for row, offset in ((row, offset) for row, near in enumerate(offsets) for offset in near):
                later = sum(source > -offset for source in sources[piece][(row + offset) % height])
                self._effects[row].append((self._reach + offset, piece + 1, later))
        ahead = (self._passing[at % height] for at in range(self._reach + 1))
        self.start = State((*[None] * self._reach, *ahead), links.start if links else (), 0)
        self._given, self._kept = cache(self._left_to_come), 0

    def step(self, state: State, row: int) -> Iterator[tuple[State, int]]:
        for member in (0, 1):
            cells, labels, parts = list(state.cells), state.labels, state.parts
            for place, entry, later in self._effects[row]:
                cells[place] = self._given(cells[place], entry, member, later)
            if self._links:
                labels, ended = self._links.after(labels, row, member)
                if (parts := parts + ended) and parts + max(labels) > 1:
                    continue
            if self._passes(cells[0]) and frozenset() not in cells[: self._reach + 1]:
                yield State((*cells[1:], self._passing[(row + self._reach + 1) % self.height]), labels, parts), member

    def _passes(self, outcomes: Outcomes | None) -> bool:
        """With no further attacker."""
        return outcomes is None or self._none in outcomes

    def final(self, state: State) -> list[int]:
        is_linked = not self._links or state.parts + max(state.labels) == 1
        return [0] * (is_linked and all(map(self._passes, state.cells[: self._reach])))

    def _left_to_come(self, outcomes: Outcomes | None, entry: int, value: int, later: int) -> Outcomes | None:
        """Once `value` of the entry has come, and at most `later` more can."""
        self._kept += 4 + len(outcomes or ())
        if self._kept > MAX_KEPT:
            raise TooLarge("the condition has too many outcomes")
        return outcomes and frozenset(
            (*x[:entry], x[entry] - value, *x[entry + 1 :]) for x in outcomes if 0 <= x[entry] - value <= later
        )
