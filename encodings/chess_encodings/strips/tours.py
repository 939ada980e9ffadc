"""The machine for the tours of a piece whose moves can be taken back. A run is a directed tour.

Each cell picks its moves to earlier cells. A state has a mate for each of the last cells: the place of the other end of
its stretch, which is its own if it has no move yet, or else INSIDE or TERMINAL.
"""

from collections.abc import Iterable, Iterator
from itertools import combinations

from chess_encodings.strips.machine import Offsets, widest

INSIDE = -1  # it has all its moves
TERMINAL = -2  # the other end of its stretch is an end of the tour
Mates = tuple[int, ...]
WHOLE: Mates = ()  # the tour is finished, so no cell may follow


class Tours:
    def __init__(self, offsets: Offsets, is_closed: bool) -> None:
        self.height, self.window, self._is_closed = len(offsets), widest(offsets), is_closed
        self.start: Mates = (INSIDE,) * self.window
        self._earlier = [[self.window + offset for offset in near if offset < 0] for near in offsets]
        self._leaving: list[list[int]] = [[] for _ in offsets]  # the places that no later move meets
        for row, near in enumerate(offsets):
            last = max([0, *near])
            self._leaving[(row + last) % self.height].append(self.window - last)

    def step(self, state: Mates, row: int) -> Iterator[tuple[Mates, int]]:
        new, free = self.window, [place for place in self._earlier[row] if state and state[place] != INSIDE]
        for chosen in (chosen for moves in range(3 * bool(state)) for chosen in combinations(free, moves)):
            mates, tours = [*state, new], 0
            for place in chosen:
                ends, mates[place], mates[new] = (mates[place], mates[new]), INSIDE, INSIDE
                if ends in ((new, place), (TERMINAL, TERMINAL)):
                    tours = 2 if (ends[0] == new) == self._is_closed else -1
                    continue
                for end, other in (ends, ends[::-1]):
                    if end != TERMINAL:
                        mates[end] = other
            tours = tours or self._leave(mates, self._leaving[row])
            if not tours and mates.count(TERMINAL) <= 2:
                yield tuple(mate - (mate > 0) for mate in mates[1:]), 0
            elif set(mates) == {INSIDE}:
                yield from [(WHOLE, 0)] * tours

    def _leave(self, mates: list[int], places: Iterable[int]) -> int:
        """These get no more moves. The result is how many directed tours that finishes, or -1 if it is a dead end."""
        for place in places:
            if (other := mates[place]) != INSIDE:
                mates[place] = INSIDE
                if self._is_closed or other in (place, TERMINAL):
                    return -1 if self._is_closed else 1 + (other == TERMINAL)
                mates[other] = TERMINAL
        return 0

    def final(self, state: Mates) -> list[int]:
        tours = self._leave(mates := list(state), range(len(state)))
        return [0] * (tours * (set(mates) == {INSIDE}) if state else 1)
