"""Counting and comparing the moves of rules, mostly without listing them.

Moves are sorted by their longest step. For one such step a rule is a single automaton, so a move that two automata
make is counted once. The longest steps fall into a few runs, along which that automaton only changes its scale.

>>> rook = rule_of(Piece("R~"))
>>> list(runs([rook], [999])), power(rook, (1000, 1000), (0, 0))  # one run: each length has the same 2 words
([range(1, 1000)], 1998)
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours, weighted_moves
from chess_encodings.model.automata import MoveAutomaton, Rule, build_automaton
from chess_encodings.model.board import FAR, REGION, WRAPPED, Cell, Sides, axes, cells, kind_of, unrolled
from chess_encodings.model.pieces import Piece, dimension_of, rule_of

MAX_DIRECTIONS = 400
Relabelling = Callable[[Sequence[int]], Iterable[Sequence[Sequence[tuple[int, int]]]]]


@lru_cache(maxsize=4096)
def with_longest_step(rule: Rule, longest: int) -> MoveAutomaton:
    """The automaton, over actual steps, of standing still and of the moves whose longest step is exactly this."""
    scaled = [(a, longest // a.reach if a.slides else 1) for a in rule.automata if not (a.slides and longest % a.reach)]

    def advance(state: tuple[tuple[int | None, ...], bool], step: int) -> tuple[tuple[int | None, ...], bool]:
        places = (None if step % c else a.read(s, [step // c]) for (a, c), s in zip(scaled, state[0], strict=True))
        return tuple(places), state[1] or abs(step) == longest

    def accepts(state: tuple[tuple[int | None, ...], bool]) -> bool:
        return state[1] and any(s in a.accepting for (a, _), s in zip(scaled, state[0], strict=True))

    steps = {m * c for a, c in scaled for m in a.letters if abs(m * c) <= longest}
    start: tuple[tuple[int | None, ...], bool] = ((0,) * len(scaled), False)
    return build_automaton(start, steps, advance, accepts, slides=False)


def runs(rules: Iterable[Rule], rooms: Iterable[int]) -> Iterator[range]:
    """Split the longest steps into runs in which the same letters fit. A room is how far an axis lets a step go."""
    automata, rooms = [automaton for rule in rules for automaton in rule.automata], set(rooms)
    sliding = [automaton for automaton in automata if automaton.slides]
    leaps = {abs(m) for a in automata if not a.slides for m in a.letters if 0 < abs(m) <= max(rooms)}
    yield from (range(leap, leap + 1) for leap in sorted(leaps))
    cuts = {(room // abs(m) + 1) * a.reach for a in sliding for m in a.letters if m for room in rooms}
    cuts |= {1, max(rooms) + 1, *leaps, *(leap + 1 for leap in leaps)}
    period = math.lcm(*(automaton.reach for automaton in sliding))
    for start, stop in pairwise(sorted(cut for cut in cuts if cut <= max(rooms) + 1)):
        if start not in leaps:
            for number, automaton in enumerate(sliding):
                for first in range(start + -start % automaton.reach, min(stop, start + period), automaton.reach):
                    tick()
                    if all(first % earlier.reach for earlier in sliding[:number]):
                        yield range(first, stop, period)


def _weighted_words(automaton: MoveAutomaton, weights: Iterable[Callable[[int], int]]) -> int:
    """The sum, over accepted words other than zero, of the product of each axis's weight for its letter."""
    totals, still = {0: 1}, 1
    for weight in weights:
        tick()
        following: Counter[int] = Counter()
        for state, total in totals.items():
            for step, target in automaton.edges[state].items():
                following[target] += total * weight(step)
        totals, still = following, still * weight(0)
    return sum(total for state, total in totals.items() if state in automaton.accepting) - still


def power(rule: Rule, board: Sides, cell: Cell) -> int:
    """How many cells of a finite board are one move away."""
    if kind_of(board) == REGION:
        return sum(1 for _ in neighbours(rule, board, cell))
    if kind_of(board) == WRAPPED:
        return weighted_moves(rule, board, lambda i, step: axes(board)[i].landing(cell[i], step) is not None)
    fits = [range(-x, side - x) for x, side in zip(cell, board, strict=True)]
    return sum(
        len(run) * _weighted_words(with_longest_step(rule, run[0]), (steps.count for steps in fits))
        for run in runs([rule], [room for steps in fits for room in (-steps[0], steps[-1])])
    )


def total_power(rule: Rule, board: Sides) -> int:
    """The number of ordered pairs of cells that one move joins.

    A step s starts from side - |s| places. So along a run the count is a polynomial of degree at most k, and
    Newton's forward differences sum it from k + 1 values.
    """
    if kind_of(board) == REGION:
        return sum(power(rule, board, cell) for cell in cells(board))
    if kind_of(board) == WRAPPED:
        return weighted_moves(rule, board, lambda i, step: max(0, board[i] - abs(step) * (not axes(board)[i].wraps)))

    def starts(side: int) -> Callable[[int], int]:
        return lambda step: max(0, side - abs(step))

    total = 0
    for run in runs([rule], [side - 1 for side in board]):
        row = [_weighted_words(with_longest_step(rule, step), map(starts, board)) for step in run[: len(board) + 1]]
        for order in range(len(row)):
            tick()
            total += row[0] * math.comb(len(run), order + 1)
            row = [b - a for a, b in pairwise(row)]
    return total


def _unchanged(letters: Sequence[int], dimension: int) -> list[Sequence[tuple[int, int]]]:
    return [[(m, m) for m in letters]] * dimension


def _maps_into(rule: Rule, image: Rule, board: Sides, relabel: Relabelling) -> bool:
    """Whether each move that fits on the board is, once relabelled, a move of `image`.

    `relabel(letters)` gives cases that cover all words. A case lists, for each axis, pairs (letter, its image).
    """
    for run in runs([rule, image], [side - 1 for side in board]):
        ours, theirs = with_longest_step(rule, run[0]), with_longest_step(image, run[0])
        for case in relabel(ours.letters):
            pairs: set[tuple[int | None, int | None]] = {(0, 0)}
            steady = None  # an axis that has just left the pairs as they were, and will do so again
            for axis in zip(board, case, strict=True):
                if axis != steady:
                    tick()
                    fitting = [(a, b) for a, b in axis[1] if abs(a) < axis[0]]
                    following = {(ours.read(s, [a]), theirs.read(t, [b])) for s, t in pairs for a, b in fitting}
                    steady, pairs = axis if following == pairs else None, following
            if any(s in ours.accepting and t not in theirs.accepting for s, t in pairs):
                return False
    return True


def includes(larger: Rule, smaller: Rule, board: Sides) -> bool:
    """Whether, on this board, each move of `smaller` is one of `larger`."""
    return _maps_into(smaller, larger, unrolled(board), lambda letters: [_unchanged(letters, len(board))])


@lru_cache(maxsize=256)
def is_reversible(piece: Piece) -> bool:
    """Whether each move can be taken back. Signs may matter all the same, as they do on a hexagonal board."""
    rule, dimension = rule_of(piece), dimension_of(piece)
    if rule.sign_symmetric or dimension is None:
        return rule.sign_symmetric
    return _maps_into(rule, rule, (FAR,) * dimension, lambda letters: [[[(m, -m) for m in letters]] * dimension])


def survives_reflection(rule: Rule, board: Sides, axis: int) -> bool:
    def reflected(letters: Sequence[int]) -> Iterator[list[Sequence[tuple[int, int]]]]:
        case = _unchanged(letters, len(board))
        case[axis] = [(m, -m) for m in letters]
        yield case

    return rule.sign_symmetric or _maps_into(rule, rule, board, reflected)


def survives_swap(rule: Rule, board: Sides, first: int, second: int) -> bool:
    def swapped(letters: Sequence[int]) -> Iterator[list[Sequence[tuple[int, int]]]]:
        for a in letters:
            for b in letters:
                case = _unchanged(letters, len(board))
                case[first], case[second] = [(a, b)], [(b, a)]
                yield case

    return board[first] == board[second] and (
        min(first, second) >= rule.distinguished_axes or _maps_into(rule, rule, board, swapped)
    )


@lru_cache(maxsize=32)
def directions(rule: Rule, dimension: int) -> tuple[tuple[Cell, bool], ...]:
    """The words other than zero, each with whether its multiples are moves too."""
    found: set[tuple[Cell, bool]] = set()
    for automaton in rule.automata:
        words: list[tuple[int, Cell]] = [(0, ())]
        for layer in automaton.transitions((FAR,) * dimension, 1):
            words = [
                (after, (*word, step)) for state, word in words for before, step, after in layer if before == state
            ]
            if len(found) + len(words) > MAX_DIRECTIONS:
                raise TooLarge(f"the piece has more than {MAX_DIRECTIONS} directions")
        found |= {(word, automaton.slides) for _, word in words if any(word)}
    return tuple(sorted(found))
