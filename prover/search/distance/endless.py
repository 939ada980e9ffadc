"""A distance on an endless board, by posing it in a window that is wide enough, or by showing that it is infinite.

The kernel's module of this name says how wide that is. A sweep wants the narrowest window, and the flow program one
with so much room that the order of the moves does not matter.
"""

import math
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from chess_encodings.model.board import BOX, ENDLESS, LINE, has_more_cells
from prover.kernel.arithmetic import INF, Interval, exactly
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import endless
from prover.kernel.rules.distance.potentials import gaps_of
from prover.search import tuning
from prover.search.bounds import improve
from prover.search.distance import flows, layers, path_formulas
from prover.search.distance.single_source import single_source_cost
from prover.search.persistence import once
from prover.search.tactic import DELEGATES, Goal, Instance, ProofContext, Style, Tactic, on_boards


def _ask(goal: Goal, context: ProofContext, margin: int, engines: Collection[str] | None) -> Interval:
    """Pose the goal in a window, and return the bounds that are found there."""
    inside = endless.windowed(goal.quantity, margin)
    context.settle(Goal(inside, goal.threshold), engines)
    known = context.bounds(inside)
    bounds = Interval(endless.beyond_window(goal.quantity, margin, known.low), known.high)
    improve(context, "window", goal.quantity, bounds, {"margin": margin})
    return known


def _pocket(context: ProofContext, distance: Quantity, backward: bool) -> None:
    start, end = distance.cells[:: -1 if backward else 1]
    queue, seen = [start], {start}
    for cell in queue:
        if len(queue) > tuning.Windows.pocket_cells or cell == end:
            return
        queue += (new := [other for other in endless.next_to(distance, cell, backward) if other not in seen])
        seen.update(new)
    improve(context, "pocket", distance, exactly(INF), {"cells": queue, "backward": int(backward)})


def _periods(distance: Quantity) -> Iterator[int]:
    """0 for the lattice, and then the periods that are likeliest to keep the components apart."""
    if not any(axis.wraps or axis == LINE for axis in distance.board.axes):
        yield 0
    unit = math.lcm(*filter(None, distance.rule.letters))
    for period in sorted(range(2, tuning.Windows.longest_period + 1), key=lambda period: (period % unit > 0, period)):
        board = endless.rolled(distance, period).board
        if board != distance.board and not has_more_cells(board, tuning.Windows.rolled_cells):
            yield period


def show_unreachable(context: ProofContext, distance: Quantity) -> None:
    for backward in () if distance.rule.slides or distance.board.kind != ENDLESS else (False, True):
        _pocket(context, distance, backward)
    for period in _periods(distance):
        if context.bounds(distance).low == INF:
            return
        image = endless.rolled(distance, period)
        context.settle(Goal(image, None), ["sweep"] if period else None)
        improve(context, "rolling", distance, Interval(context.bounds(image).low), {"period": period})


def _widen(goal: Goal, context: ProofContext, margin: int, engines: Collection[str] | None = None) -> None:
    distance, is_doubted = goal.quantity, False
    for _ in range(tuning.Windows.most_tries):
        inside = _ask(goal, context, margin, engines)
        if inside.low == INF and not is_doubted and not goal.is_met(context.bounds(distance)):
            show_unreachable(context, distance)
            is_doubted = True
        known = context.bounds(distance)
        if goal.is_met(known) or not Goal(endless.windowed(distance, margin), goal.threshold).is_met(inside):
            return
        moves = known.high - 1 if goal.threshold is None else goal.threshold
        margin = tuning.Windows.growth * margin if moves == INF else endless.margin_for(distance, int(moves))


def _applies(goal: Goal) -> bool:
    return goal.quantity.kind is DISTANCE and goal.quantity.has_rule


def _narrow_cost(goal: Goal, context: ProofContext) -> float | None:
    if not _applies(goal):
        return None
    return single_source_cost("sweep", endless.windowed(goal.quantity, endless.steinitz_margin(goal.quantity)))


def _sweep_narrow(goal: Goal, context: ProofContext) -> None:
    _widen(goal, context, endless.steinitz_margin(goal.quantity), ["sweep"])


def _wide_cost(goal: Goal, context: ProofContext) -> float | None:
    """A slider's window grows with each move, so it is asked only about thresholds, which start low."""
    return DELEGATES if _applies(goal) and not (goal.quantity.rule.slides and goal.threshold is None) else None


def _settle_wide(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    room = (
        endless.margin_for(distance, goal.threshold or 0) if distance.rule.slides else max(map(abs, gaps_of(distance)))
    )
    _widen(goal, context, max(room, endless.steinitz_margin(distance)))


def _doubt_cost(goal: Goal, context: ProofContext) -> float | None:
    """Thresholds would rise for ever where a slider cannot get there at all."""
    known = context.bounds(goal.quantity)
    is_doubtful = known.high == INF and known.low > min(len(goal.quantity.board), tuning.Windows.doubted_moves)
    return DELEGATES if _applies(goal) and goal.quantity.rule.slides and is_doubtful else None


def _doubt(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    if _ask(Goal(distance, None), context, endless.steinitz_margin(distance), []).high == INF:
        show_unreachable(context, distance)


def in_window(build: Callable[[Goal], Instance | None], goal: Goal) -> Instance | None:
    """The instance for a window that has a path of so many moves if the endless board has one."""
    if not _applies(goal) or goal.threshold is None:
        return None
    inside = endless.windowed(goal.quantity, endless.margin_for(goal.quantity, goal.threshold))
    if (instance := build(Goal(inside, goal.threshold))) is None:
        return None
    place = f"in a window {'x'.join(map(str, inside.board))} that is wide enough, with the start at {inside.cells[0]}"
    return replace(instance, description=f"{place}; {instance.description}")


def _instance(goal: Goal, style: Style) -> Instance | None:
    def on_window(inside: Goal) -> Instance | None:
        if inside.quantity.board.kind != BOX:
            return layers.instance(inside, style)
        is_long = flows.is_leaping(inside.quantity) and (inside.threshold or 0) > tuning.Windows.exact_moves
        return (flows.instance if is_long else path_formulas.instance)(inside, style)

    return in_window(on_window, goal)


TACTICS = on_boards(
    (ENDLESS,),
    Tactic("narrow window", "sweep", _narrow_cost, _sweep_narrow),
    Tactic("wide window", "argument", _wide_cost, _settle_wide, _instance),
    once("out of reach", "argument", _doubt_cost, _doubt),
)
