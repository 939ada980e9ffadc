"""Path construction with no solver: from the gaps between two cells, or from a template.

A queen closes the gaps (5, 3, 6, 7) by their binary digits: one move of 4 on the axes with that digit, one of 2 and one
of 1. Given a template, each axis finds its letters by dynamic programming over the automata's joint states.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from chess_encodings.clock import tick
from chess_encodings.model.automata import MoveAutomaton, Rule
from prover.kernel.arithmetic import Interval
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import axes_of
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.persistence import once
from prover.search.tactic import Goal, ProofContext

Move = dict[int, int]  # the step of each axis that moves
Leg = tuple[int, ...]  # an axis's side, and its coordinate pair: where the path starts and ends
Stride = tuple[MoveAutomaton, int]  # one move of a template: its automaton and its multiple
States = tuple[int, ...]  # of each move's automaton
Ways = dict[States, tuple[States, tuple[int, ...]]]  # after an axis: the states before it, and its steps


def admit_path(context: ProofContext, distance: Quantity, moves: Iterable[Move]) -> None:
    runs = [(len(list(alike)), sorted(move.items())) for move, alike in groupby(filter(None, moves))]
    context.admit(Step("path", distance, Interval(0, sum(times for times, _ in runs)), {"moves": runs}))


def _ways_along(leg: Leg, strides: Sequence[Stride], starts: Iterable[States]) -> Ways:
    """For each joint state that one axis can end in, a way to make its leg. Past a limit, some are left out."""
    side, source, target = leg
    ways: Ways = {}
    for start in starts:
        partial: dict[tuple[int, States], tuple[int, ...]] = {(source, ()): ()}
        left = sum(automaton.reach * multiple for automaton, multiple in strides)
        for (automaton, multiple), state in zip(strides, start, strict=True):
            tick()
            left -= automaton.reach * multiple
            partial = {
                (x + m * multiple, (*states, following)): (*steps, m * multiple)
                for (x, states), steps in list(partial.items())[: tuning.Paths.most_ways]
                for m, following in automaton.edges[state].items()
                if 0 <= x + m * multiple < side and abs(target - x - m * multiple) <= left
            }
        ways.update({states: (start, steps) for (_, states), steps in partial.items()})
        if len(ways) > tuning.Paths.most_ways:
            break
    return ways


def with_strides(distance: Quantity, strides: Sequence[Stride]) -> list[Move] | None:
    """A path whose moves have these automata and multiples, found axis by axis."""
    known: dict[tuple[Leg, frozenset[States]], Ways] = {}
    layers, reached = [], frozenset({(0,) * len(strides)})
    for leg in axes_of(distance):
        tick()
        if (leg, reached) not in known:
            known[leg, reached] = _ways_along(leg, strides, sorted(reached))
        layers.append(known[leg, reached])
        reached = frozenset(layers[-1])
    for states in sorted(reached):
        if all(state in automaton.accepting for state, (automaton, _) in zip(states, strides, strict=True)):
            moves: list[Move] = [{} for _ in strides]
            for axis in reversed(range(len(layers))):
                states, steps = layers[axis][states]
                for move, step in zip(moves, steps, strict=True):
                    if step:
                        move[axis] = step
            return moves
    return None


def failing_axes(distance: Quantity, strides: Sequence[Stride], axes: Iterable[int]) -> Iterator[int]:
    """Those of the axes on which these strides cannot make the leg, whatever the other axes do."""
    everywhere, stuck = axes_of(distance), dict[Leg, bool]()
    for axis in axes:
        side, source, target = leg = everywhere[axis]
        if leg not in stuck:
            places = {source}
            for automaton, multiple in strides:
                tick()
                places = {x + m * multiple for x in list(places)[: tuning.Paths.most_ways] for m in automaton.letters}
                places = {x for x in places if 0 <= x < side}
            stuck[leg] = target not in places
        if stuck[leg]:
            yield axis


def _split(rule: Rule, dimension: int, move: Move) -> list[Move] | None:
    """The displacement as one move, or as several that each take some of its axes."""
    steps = list(move.items())
    for count in (len(steps), max(1, len(steps) - 1), (len(steps) + 1) // 2, 4, 3, 2, 1):
        parts = [dict(steps[start : start + count]) for start in range(0, len(steps), count)]
        tick()
        if all(rule.allows(part, dimension) for part in parts):
            return parts
    return None


def _groupings(distance: Quantity) -> Iterator[dict[int, Move]]:
    """For each length, the axes that move by it: grouped by whole gaps, or by binary digits. Neither overshoots."""
    at_once, by_digits = defaultdict[int, Move](dict), defaultdict[int, Move](dict)
    for axis, (_, source, target) in enumerate(axes_of(distance)):
        tick()
        gap, sign = abs(target - source), 1 if target > source else -1
        if gap:
            at_once[gap][axis] = sign * gap
    yield at_once
    if len(at_once) > max(at_once).bit_length():
        for gap, move in at_once.items():
            tick()
            for digit in (1 << place for place in range(gap.bit_length()) if gap >> place & 1):
                by_digits[digit].update({axis: step // gap * digit for axis, step in move.items()})
        yield by_digits


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind is not DISTANCE or not quantity.has_rule or not quantity.rule.slides:
        return None
    return tuning.Paths.seconds_direct + tuning.Paths.seconds_per_axis * len(quantity.board)


def _run(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    for grouping in _groupings(distance):
        parts = [_split(distance.rule, len(distance.board), move) for move in grouping.values()]
        moves = [move for part in parts for move in part or ()]
        if all(parts) and len(moves) < context.bounds(distance).high:
            admit_path(context, distance, moves)


TACTICS = (once("path construction", "argument", _cost, _run),)
