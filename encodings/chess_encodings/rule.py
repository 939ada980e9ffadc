"""A move rule is a few automata, each of which reads a move axis by axis."""

from collections.abc import Callable, Collection, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from chess_encodings.board import Board, Cell
from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge

MAX_STATES = 1100
MAX_EDGES = 20 * MAX_STATES
State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True, eq=False)
class Gait:
    """A minimal deterministic automaton over signed steps, or "letters". State 0 is the start.

    An accepted word, with one letter for each axis, is a move. If the gait `slides`, so is each positive multiple.
    Every gait accepts the words of zeros: standing still is not a move, but allowing it changes no distance.
    Each other word of a sliding gait has the letter `reach` or its negative, so a move determines its multiple.
    """

    edges: tuple[Mapping[int, int], ...]  # state -> letter -> next state
    accepting: frozenset[int]
    slides: bool

    @cached_property
    def letters(self) -> tuple[int, ...]:
        return tuple(sorted({letter for row in self.edges for letter in row}))

    @cached_property
    def reach(self) -> int:
        return max(1, *map(abs, self.letters))

    @cached_property
    def mirrored(self) -> bool:
        """Whether the sign of a step never matters."""
        return all(row.get(-letter) == state for row in self.edges for letter, state in row.items())

    @cached_property
    def lead(self) -> int:
        """How many leading axes are special. After them, any two letters commute, so any two axes may be swapped."""
        uneven = {
            state
            for state in range(len(self.edges))
            if any(self.read(state, (a, b)) != self.read(state, (b, a)) for a in self.letters for b in self.letters)
        }
        later = set(range(len(self.edges)))  # the states that can occur after `depth` or more letters
        for depth in range(len(self.edges) + 1):
            if not later & uneven:
                return depth
            later = {following for state in later for following in self.edges[state].values()}
        raise ValueError("a gait may single out only finitely many axes")

    def read(self, state: int | None, word: Iterable[int]) -> int | None:
        for letter in word:
            if state is None:
                break
            state = self.edges[state].get(letter)
        return state

    def lengths(self, board: Board) -> range:
        """The multiples that could fit on the board."""
        return range(1, (max(board) - 1) // self.reach + 1 if self.slides else 2)

    def allows(self, steps: Mapping[int, int], dimension: int) -> bool:
        """Whether the non-zero steps, by axis, are one of this gait's moves."""
        length = max(1, max(map(abs, steps.values())) // self.reach) if self.slides else 1
        if any(step % length for step in steps.values()):
            return False
        state: int | None = 0
        position = 0
        for axis in [*sorted(steps), dimension]:
            while position < axis and state is not None and self.edges[state].get(0) != state:
                state, position = self.edges[state].get(0), position + 1
            if axis < dimension:
                state, position = self.read(state, [steps[axis] // length]), axis + 1
        return state in self.accepting

    def transitions(self, board: Board, length: int) -> list[list[tuple[int, int, int]]]:
        """For each axis, the (state, step, next state) of the words whose multiple by `length` fits on the board."""
        layers, states = [], {0}
        for side in board:
            tick()
            edges = [(s, m * length, t) for s in sorted(states) for m, t in self.edges[s].items()]
            layers.append([edge for edge in edges if abs(edge[1]) < side])
            states = {edge[2] for edge in layers[-1]}
        useful = set(self.accepting)
        for layer in reversed(layers):
            layer[:] = [edge for edge in layer if edge[2] in useful]
            useful = {edge[0] for edge in layer}
        return layers


@dataclass(frozen=True)
class Rule:
    """A move is a non-zero displacement that one of the gaits makes."""

    gaits: tuple[Gait, ...]

    @property
    def mirrored(self) -> bool:
        """Whether signs never matter. Then every move can be taken back, and distance is symmetric."""
        return all(gait.mirrored for gait in self.gaits)

    @property
    def lead(self) -> int:
        return max(gait.lead for gait in self.gaits)

    @property
    def slides(self) -> bool:
        return any(gait.slides for gait in self.gaits)

    @property
    def reach(self) -> int:
        return max(gait.reach for gait in self.gaits)

    @property
    def letters(self) -> list[int]:
        return sorted({letter for gait in self.gaits for letter in gait.letters})

    @property
    def ignores_still_axes(self) -> bool:
        """Whether a move stays one when axes that stand still are added or dropped."""
        return all(row.get(0) == state for gait in self.gaits for state, row in enumerate(gait.edges))

    def allows(self, steps: Mapping[int, int], dimension: int) -> bool:
        """Whether the steps, given by axis, are one move."""
        moving = {axis: step for axis, step in steps.items() if step}
        return bool(moving) and any(gait.allows(moving, dimension) for gait in self.gaits)

    def joins(self, source: Cell, target: Cell) -> bool:
        return self.allows(dict(enumerate(b - a for a, b in zip(source, target, strict=True))), len(source))

    def neighbours(self, board: Board, cell: Cell) -> Iterator[Cell]:
        """The cells one move away, each once and in a fixed order."""
        seen = {cell}
        for gait in self.gaits:
            for length in gait.lengths(board):
                partial: list[tuple[int, Cell]] = [(0, ())]
                for x, side in zip(cell, board, strict=True):
                    tick()
                    partial = [
                        (following, (*prefix, x + letter * length))
                        for state, prefix in partial
                        for letter, following in gait.edges[state].items()
                        if 0 <= x + letter * length < side
                    ]
                for state, target in partial:
                    if state in gait.accepting and target not in seen:
                        seen.add(target)
                        yield target


def check_automaton(states: int, letters: int) -> None:
    if states > MAX_STATES or states * letters > MAX_EDGES:
        raise TooLarge(f"the move rule needs an automaton of over {MAX_STATES} states or {MAX_EDGES} edges")


def build_gait(
    start: State,
    letters: Collection[int],
    advance: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
    slides: bool,
) -> Gait:
    """The minimal gait of an automaton given by functions. `advance` returns None to refuse a letter."""
    check_automaton(1, len(letters))
    alphabet = sorted({0, *letters})
    states: list[tuple[State | None, bool]] = [(start, True)]  # with whether every letter so far was zero
    numbers = {states[0]: 0}
    table = []
    for inner, still in states:
        tick()
        row = []
        for letter in alphabet:
            following = (None if inner is None else advance(inner, letter), still and letter == 0)
            if following not in numbers:
                numbers[following] = len(states)
                states.append(following)
            row.append(numbers[following])
        table.append(row)
        check_automaton(len(states), len(alphabet))
    return _minimal(alphabet, table, [still or (s is not None and accepts(s)) for s, still in states], slides)


def _minimal(alphabet: list[int], table: list[list[int]], accepts: list[bool], slides: bool) -> Gait:
    """Moore's algorithm: split groups of states until each group's members behave alike. Then drop the dead end."""
    group, count = [int(flag) for flag in accepts], 0
    while count != len(set(group)):
        tick()
        count = len(set(group))
        names: dict[tuple[int, ...], int] = {}
        group = [names.setdefault((group[s], *(group[t] for t in row)), len(names)) for s, row in enumerate(table)]
    rows = {group[s]: [group[t] for t in row] for s, row in enumerate(table)}
    final = {group[s] for s, flag in enumerate(accepts) if flag}
    alive = {g: i for i, g in enumerate(g for g, row in rows.items() if g in final or set(row) != {g})}
    edges = tuple({m: alive[t] for m, t in zip(alphabet, rows[g], strict=True) if t in alive} for g in alive)
    return Gait(edges, frozenset(alive[g] for g in final), slides)
