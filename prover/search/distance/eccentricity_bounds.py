"""Lower bounds on an eccentricity, a radius or a diameter that list no cells.

Either guess a far cell, and have a solver refute every short path to it. Or use the volume bound: if t moves reach
fewer cells than the board has, some cell is further away.
"""

import random
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache, partial
from itertools import cycle, islice

from chess_encodings.clock import attempt, tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Cell, describe, has_more_cells
from chess_encodings.model.templates import CoordinatePair
from prover.backends import engines, process
from prover.kernel.arithmetic import Interval
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITIES, RADIUS, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import lower_bounds
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import carry_up
from prover.search.distance.path_formulas import LEGEND, by_interest, is_far, path_seconds
from prover.search.distance.projection import carry_over, projection_of
from prover.search.tactic import Goal, Instance, ProofContext, Style, Tactic


def _sample(rng: random.Random, options: range, count: int) -> list[int]:
    return rng.sample(options, min(count, len(options)))


def _away(side: int, start: int, gap: int) -> CoordinatePair:
    return start, start + gap if 2 * start < side else start - gap


def _pairs_for(rng: random.Random, kind: Kind, side: int, start: int, count: int) -> list[CoordinatePair]:
    """Coordinate pairs for so many like axes. One path has to serve all, so they differ, above all in their gaps."""
    room = side // 2 if kind is RADIUS else max(start, side - 1 - start)
    pairs = [_away(side, start, gap) for gap in _sample(rng, range(1, room + 1), count)]
    if len(pairs) < count and kind is not RADIUS:
        starts = range(1, (side + 1) // 2) if kind is DIAMETER else [start]
        further = ((x, y) for x in reversed(starts) for y in _sample(rng, range(side), side) if x != y)
        pairs = list(dict.fromkeys([*pairs, *islice(further, 4 * count)]))
        pairs[room:] = rng.sample(pairs[room:], len(pairs) - room)
    return list(islice(cycle(pairs or [(start, start)]), count))


def _start(quantity: Quantity) -> Cell:
    return quantity.cells[0] if quantity.cells else (0,) * len(quantity.board)


def _across(quantity: Quantity, pairs: Sequence[CoordinatePair]) -> Quantity:
    source, target = zip(*pairs, strict=True)
    if quantity.kind is RADIUS:
        return lower_bounds.displaced(quantity, target)
    return quantity.sibling(DISTANCE, source, target)


def _guess(rng: random.Random, quantity: Quantity) -> Quantity:
    alike = defaultdict[tuple[int, int], list[int]](list)
    for axis, kind in enumerate(zip(quantity.board, _start(quantity), strict=True)):
        alike[kind].append(axis)
    pairs: dict[int, CoordinatePair] = {}
    for (side, start), axes in alike.items():
        pairs.update(zip(axes, _pairs_for(rng, quantity.kind, side, start, len(axes)), strict=True))
    return _across(quantity, [pairs[axis] for axis in range(len(pairs))])


def _sift(quantity: Quantity, moves: int) -> list[list[int]]:
    """Runs in the worker."""
    from prover.search.distance import sieve

    sliding = [automaton for automaton in quantity.rule.automata if automaton.slides]
    letters = sorted({sign * m for automaton in sliding for m in automaton.letters for sign in (1, -1)})
    longest = max(quantity.board) * (3 if quantity.kind is RADIUS else 2) // 2
    return sieve.unreached(letters, quantity.gaps, longest, moves, tuning.FarCells.guesses)


@lru_cache(maxsize=16)
def _sifted(quantity: Quantity, moves: int) -> list[list[int]]:
    """Remembered, for when the tactic is stopped and run again."""
    return process.call(_sift, quantity, moves)


def _candidates(quantity: Quantity, moves: int, seed: str) -> Iterator[Quantity]:
    """Distances that are at most the quantity, and may exceed `moves`. On wide boards, most cells are far apart."""
    rng = random.Random(seed)
    yield from (_guess(rng, quantity) for _ in range(tuning.FarCells.guesses))
    if 0 < moves < len(quantity.board):
        for gaps in _sifted(quantity, moves):
            yield _across(quantity, list(map(_away, quantity.board, _start(quantity), gaps)))
    yield from (_guess(rng, quantity) for _ in range(tuning.FarCells.guesses))


def _on_main_axes(far: Quantity, moves: int) -> tuple[Quantity, Sequence[int]]:
    """The projection to the axes that matter most, so that a wrong guess is not paid for on very many."""
    axes = sorted(by_interest(far)[: tuning.FarCells.kept_axes + 4 * moves])
    smaller = projection_of(far, axes)
    return (smaller, axes) if smaller else (far, range(len(far.board)))


def _applies(goal: Goal) -> bool:
    quantity = goal.quantity
    if quantity.kind not in ECCENTRICITIES or not quantity.has_rule or goal.threshold is None:
        return False
    if quantity.kind is RADIUS and (not quantity.rule.sign_symmetric or 3 * max(quantity.board) > 2 * MAX_SIDE):
        return False
    return quantity.rule.slides and has_more_cells(quantity.board, tuning.FarCells.small_board)


def _cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    return path_seconds(engine, goal.quantity, goal.threshold or 0) if _applies(goal) else None


def _run(engine: str, goal: Goal, context: ProofContext) -> None:
    quantity, moves = goal.quantity, goal.threshold
    assert moves is not None
    for far in _candidates(quantity, moves, engine):
        smaller, axes = _on_main_axes(far, moves)
        context.settle(Goal(smaller, moves), [engine])
        if context.bounds(smaller).low <= moves:
            continue
        carry_over(context, far, smaller, axes)
        carry_up(context, quantity, far)
        return


def _instance(goal: Goal, style: Style) -> Instance | None:
    """For the first candidate to which the solver quickly finds no path; failing that, for the last."""
    if not _applies(goal):
        return None
    quantity, moves = goal.quantity, goal.threshold or 0
    for candidate in _candidates(quantity, moves, "sat"):
        far = _on_main_axes(candidate, moves)[0]
        formula = lower_bounds.path_formula(far, moves, 0)
        with attempt(tuning.Export.far_cell_test):
            if not is_far(far, moves):
                continue
        break
    source, target = far.cells
    question = f"a path of {far.piece} of at most {moves} moves from {source} to {target} on {describe(far.board)}"
    if len(far.board) < len(quantity.board):
        question += ", which is the projection of a path on all axes"
    if quantity.kind is RADIUS:
        question += "; up to signs, the displacement fits from every cell of the statement's board"
    return Instance(formula, False, False, f"{question}; {LEGEND}")


def _volume_cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind not in ECCENTRICITIES or not quantity.has_rule or goal.threshold is None:
        return None
    axes = len(quantity.board)
    seconds = tuning.FarCells.seconds_volume + tuning.FarCells.seconds_per_axis * axes
    seconds += tuning.FarCells.seconds_per_axis_pair * axes**2
    return seconds if has_more_cells(quantity.board, tuning.FarCells.small_board) else None


def _bound_by_volume(goal: Goal, context: ProofContext) -> None:
    kinds, needed = lower_bounds.volumes(goal.quantity)

    def may_suffice(moves: int) -> bool:
        try:
            return not lower_bounds.falls_short(kinds, needed, moves)
        except TooLarge:
            return True

    enough = 1
    while enough < MAX_SIDE and not may_suffice(enough):
        tick()
        enough *= 2
    least = bisect_left(range(enough), True, key=may_suffice)
    if least > context.bounds(goal.quantity).low:
        context.admit(Step("volume", goal.quantity, Interval(least), {"moves": least - 1}))


TACTICS = (
    *(Tactic("far cell", e, partial(_cost, e), partial(_run, e), _instance) for e in engines.SOLVERS),
    Tactic("volume", "count", _volume_cost, _bound_by_volume),
)
