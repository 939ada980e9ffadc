"""A strip is a board with one axis of any length. Its cells are read column by column, across that axis.

A machine's state says all that the later cells need to know of the earlier ones, by their distance in that order. So a
step depends on the row alone, and the vector of states after n + 1 columns is one fixed function of that after n.
"""

import math
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import count, islice
from typing import Any, Protocol

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import LINE, Axis, Board, Cell, cells, has_more_cells
from chess_encodings.model.pieces import Piece, check_board, rule_of
from chess_encodings.model.windows import margin_of_ball

MAX_WINDOW = 10_000  # cells that one move may skip
MAX_MOVES = 1_000_000  # from the cells of one column
MAX_ENTRIES = 60_000_000  # states times the window, their steps, and the entries of the vectors that are kept
Offsets = list[list[int]]  # for each row, how far on in the order its moves lead
Vector = dict[int, int]  # for each state's number, its ways or its least cost


class Strip:
    """The axis `along` is the long one, whatever `axes` has there."""

    def __init__(self, axes: Sequence[Axis], along: int) -> None:
        self._axes, self._along = list(axes), along
        if has_more_cells(self._board(Axis(1)), MAX_WINDOW):
            raise TooLarge("the strip is too wide")
        self.rows = list(cells(self._board(Axis(1))))

    def _board(self, long: Axis) -> Board:
        return Board.of(long if at == self._along else axis for at, axis in enumerate(self._axes))

    def _at(self, cell: Cell, column: int) -> Cell:
        return (*cell[: self._along], column, *cell[self._along + 1 :])

    def offsets(self, piece: Piece) -> Offsets:
        """Raises BadInput if the piece slides along the strip."""
        check_board(piece, endless := self._board(LINE))
        rule, height, row = rule_of(piece), len(self.rows), {cell: at for at, cell in enumerate(self.rows)}
        if (reach := margin_of_ball(rule, endless, self.rows[0], 1)) * height > MAX_WINDOW:
            raise TooLarge("the moves are too long for a strip of this width")
        board, found = self._board(Axis(2 * reach + 1)), list[list[int]]()
        for at, cell in enumerate(self.rows):
            near = neighbours(rule, board, self._at(cell, reach))
            found.append([(y[self._along] - reach) * height + row[self._at(y, 0)] - at for y in near])
            if len(found[-1]) * height > MAX_MOVES:
                raise TooLarge("the piece has too many moves for a strip of this width")
        return found


def reversed_offsets(offsets: Offsets) -> Offsets:
    found: Offsets = [[] for _ in offsets]
    for row, near in enumerate(offsets):
        for offset in near:
            found[(row + offset) % len(offsets)].append(-offset)
    return found


def widest(*offsets: Offsets) -> int:
    return max([1, *(abs(offset) for each in offsets for near in each for offset in near)])


class Machine(Protocol):
    """Each thing that it counts is one run, and costs the sum of the costs on that run."""

    height: int
    window: int
    start: Any

    def step(self, state: Any, row: int) -> Iterable[tuple[Hashable, int]]: ...

    def final(self, state: Any) -> list[int]:
        """The cost of each way to end the strip here, after a whole column."""


class Runs:
    """With `sign` None a vector has the number of runs to each state, and otherwise their least cost times the sign."""

    def __init__(self, machine: Machine, sign: int | None) -> None:
        self._machine, self._sign, self._held = machine, sign, 0
        self._states, self._numbers = [machine.start], {machine.start: 0}
        self._steps: list[dict[int, list[tuple[int, int]]]] = [{} for _ in range(machine.height)]
        self._finals: dict[int, list[int]] = {}

    def _hold(self, entries: int) -> None:
        self._held += entries
        if self._held > MAX_ENTRIES:
            raise TooLarge("the strip has too many states")

    def _number(self, state: Hashable) -> int:
        if state not in self._numbers:
            self._hold(30 + 2 * self._machine.window)
            self._states.append(state)
            self._numbers[state] = len(self._states) - 1
        return self._numbers[state]

    def _after(self, vector: Vector, row: int) -> Vector:
        steps, after, sign = self._steps[row], dict[int, int](), self._sign
        tick()
        for state in vector.keys() - steps.keys():
            tick()
            steps[state] = [(self._number(new), cost) for new, cost in self._machine.step(self._states[state], row)]
            self._hold(4 + 3 * len(steps[state]))
        for state, value in vector.items():
            for new, cost in steps[state]:
                if sign is None:
                    after[new] = after.get(new, 0) + value
                elif value + sign * cost < after.get(new, math.inf):
                    after[new] = value + sign * cost
        return after

    def vectors(self) -> Iterator[Vector]:
        """After 1, 2, ... columns."""
        vector = {0: int(self._sign is None)}
        for row in count():
            vector = self._after(vector, row % self._machine.height)
            if (row + 1) % self._machine.height == 0:
                yield vector

    def _ends(self, vector: Vector) -> Iterator[tuple[int, int]]:
        for state in vector.keys() - self._finals.keys():
            self._finals[state] = self._machine.final(self._states[state])
        return ((value, cost) for state, value in vector.items() for cost in self._finals[state])

    def until_periodic(self) -> tuple[list[int | None], int, int]:
        """The least costs for 1, 2, ... columns, or None for no run; then a period, and what it adds.

        The last `period` of them repeat, since the next vector is an earlier one plus a constant.
        """
        assert self._sign is not None
        seen, costs = dict[Hashable, tuple[int, int]](), list[int | None]()
        for vector in self.vectors():
            least, states = min(vector.values(), default=0), tuple(sorted(vector))
            if (key := (states, tuple(vector[state] - least for state in states))) in seen:
                break
            self._hold(1000 + 2 * len(vector))
            seen[key] = len(costs), least
            costs.append(min((value + self._sign * cost for value, cost in self._ends(vector)), default=None))
        return costs, len(costs) - seen[key][0], least - seen[key][1]

    def obeying(self, weights: Sequence[int]) -> list[int] | None:
        """The counts for as many columns as there are weights, if the next vector is that sum of those before it.

        The latest has the first weight. Every later vector then obeys the same recurrence, and so does the count.
        """
        vectors, counts, total = self.vectors(), [], dict[int, int]()
        for weight, vector in zip(reversed(weights), islice(vectors, len(weights)), strict=True):
            if (len(vector) + len(weights)) * (1 + max(vector.values(), default=0).bit_length() // 64) > MAX_ENTRIES:
                raise TooLarge("the strip's counts are too large to keep")
            counts.append(sum(value for value, _ in self._ends(vector)))
            for state, value in vector.items():
                total[state] = total.get(state, 0) + weight * value
        return counts if next(vectors) == {state: value for state, value in total.items() if value} else None
