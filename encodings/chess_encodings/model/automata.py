"""A move rule is a few move automata, each of which reads a displacement axis by axis, in any dimension.

The knight's automaton remembers which of its steps 1 and 2 it has read, and accepts once it has read both:

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> (knight,) = rule_of(Piece("N")).automata
>>> [knight.read(0, word) in knight.accepting for word in [(2, -1), (0, 1, 0, 2), (2, 2)]]
[True, True, False]
"""

import math
from collections.abc import Callable, Collection, Hashable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType
from typing import TypeVar

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import BOX, Cell, Sides, axes, kind_of, unrolled

MAX_STATES = 1100
MAX_EDGES = 20 * MAX_STATES
State = TypeVar("State", bound=Hashable)


@dataclass(frozen=True, eq=False)
class MoveAutomaton:
    """A minimal deterministic automaton over signed steps, or "letters". State 0 is the start.

    An accepted word, with one letter for each axis, is a move. If the automaton `slides`, so is each positive multiple.
    Every automaton accepts the words of zeros: standing still is not a move, but allowing it changes no distance.
    Each other word of a sliding automaton has the letter `reach` or its negative, so a move determines its multiple.
    """

    edges: tuple[Mapping[int, int], ...]  # state -> letter -> next state
    accepting: frozenset[int]
    slides: bool

    def __post_init__(self) -> None:
        object.__setattr__(self, "edges", tuple(MappingProxyType(dict(row)) for row in self.edges))
        still = 0
        for _ in range(len(self.edges)):  # so many zeros reach every state that zeros can
            if still not in self.accepting or 0 not in self.edges[still]:
                raise ValueError("an automaton has to accept the words of zeros")
            still = self.edges[still][0]
        if self.slides and self.has_move_within(self.reach - 1):
            raise ValueError("each word of a sliding automaton needs its longest letter: use one for each longest step")

    def __reduce__(self) -> tuple[type, tuple[object, ...]]:
        return MoveAutomaton, (tuple(map(dict, self.edges)), self.accepting, self.slides)

    def has_move_within(self, longest: int) -> bool:
        """Whether some accepted word other than zero, of any length, has no letter longer than this."""
        reached, pending = {(0, False)}, [(0, False)]
        for state, moved in pending:
            new = {(t, moved or m != 0) for m, t in self.edges[state].items() if abs(m) <= longest} - reached
            reached |= new
            pending += new
        return any(moved and state in self.accepting for state, moved in reached)

    @cached_property
    def letters(self) -> tuple[int, ...]:
        return tuple(sorted({letter for row in self.edges for letter in row}))

    @cached_property
    def reach(self) -> int:
        return max(1, *map(abs, self.letters))

    @cached_property
    def sign_symmetric(self) -> bool:
        """Whether the sign of a step never matters."""
        return all(row.get(-letter) == state for row in self.edges for letter, state in row.items())

    @cached_property
    def distinguished_axes(self) -> int:
        """How many leading axes the rule singles out. After them, any two letters commute, so axes may be swapped."""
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
        raise ValueError("an automaton may single out only finitely many axes")

    def read(self, state: int | None, word: Iterable[int]) -> int | None:
        for letter in word:
            if state is None:
                break
            state = self.edges[state].get(letter)
        return state

    def lengths(self, board: Sides) -> range:
        """The multiples that could fit on the board. Along axes that wrap, those after them only repeat them."""
        if not self.slides or not any(axis.wraps for axis in (() if kind_of(board) == BOX else axes(board))):
            return range(1, (max(board) - 1) // self.reach + 1 if self.slides else 2)
        periods = {(0, 1)}  # of the words so far that move on such axes alone, each with its state
        for side, wraps, _ in axes(board):
            tick()
            edges = ((m, t, period) for s, period in periods for m, t in self.edges[s].items() if wraps or not m)
            periods = {(t, math.lcm(period, side // math.gcd(side, m))) for m, t, period in edges}
        walls = (axis.side for axis in axes(board) if not axis.wraps)
        return range(1, max([*(period for state, period in periods if state in self.accepting), *walls]))

    def allows(self, steps: Mapping[int, int], dimension: int) -> bool:
        """Whether the non-zero steps, by axis, are one of this automaton's moves."""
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

    def transitions(self, board: Sides, length: int) -> list[list[tuple[int, int, int]]]:
        """For each axis, the (state, step, next state) of the words whose multiple by `length` fits on the board."""
        layers, states = [], {0}
        for side in unrolled(board):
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
    """A move is a non-zero displacement that one of the automata makes."""

    automata: tuple[MoveAutomaton, ...]

    @property
    def sign_symmetric(self) -> bool:
        """Whether signs never matter. Then every move can be taken back, and distance is symmetric."""
        return all(automaton.sign_symmetric for automaton in self.automata)

    @property
    def distinguished_axes(self) -> int:
        return max(automaton.distinguished_axes for automaton in self.automata)

    @property
    def slides(self) -> bool:
        return any(automaton.slides for automaton in self.automata)

    @property
    def reach(self) -> int:
        return max(automaton.reach for automaton in self.automata)

    @property
    def letters(self) -> list[int]:
        return sorted({letter for automaton in self.automata for letter in automaton.letters})

    @property
    def ignores_still_axes(self) -> bool:
        """Whether a move stays one when axes that stand still are added or dropped."""
        return all(row.get(0) == state for automaton in self.automata for state, row in enumerate(automaton.edges))

    def allows(self, steps: Mapping[int, int], dimension: int) -> bool:
        """Whether the steps, given by axis, are one move."""
        moving = {axis: step for axis, step in steps.items() if step}
        return bool(moving) and any(automaton.allows(moving, dimension) for automaton in self.automata)

    def joins(self, source: Cell, target: Cell) -> bool:
        return self.allows(dict(enumerate(b - a for a, b in zip(source, target, strict=True))), len(source))


def check_automaton(states: int, letters: int) -> None:
    if states > MAX_STATES or states * letters > MAX_EDGES:
        raise TooLarge(f"the move rule needs an automaton of over {MAX_STATES} states or {MAX_EDGES} edges")


def build_automaton(
    start: State,
    letters: Collection[int],
    advance: Callable[[State, int], State | None],
    accepts: Callable[[State], bool],
    slides: bool,
) -> MoveAutomaton:
    """The minimal automaton for a transition function and a test. `advance` returns None to refuse a letter."""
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


def _minimal(alphabet: list[int], table: list[list[int]], accepts: list[bool], slides: bool) -> MoveAutomaton:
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
    return MoveAutomaton(edges, frozenset(alive[g] for g in final), slides)
