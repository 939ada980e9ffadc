"""A leaper on a torus that is too large to sweep: its distances on the lattice, and its radius on the plain box."""

from collections.abc import Collection

from chess_encodings.model.board import WRAPPED
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import tori
from prover.kernel.rules.distance.potentials import gaps_of
from prover.kernel.step import Step
from prover.search.bounds import improve
from prover.search.distance.endless import show_unreachable
from prover.search.distance.flows import is_leaping
from prover.search.distance.potentials import near_gaps
from prover.search.persistence import once
from prover.search.tactic import DELEGATES, Goal, ProofContext, on_boards


def _lift(context: ProofContext, distance: Quantity, moves: int, engines: Collection[str] | None = None) -> None:
    """Decide whether so many moves will do. Each lift is asked only if it is better than the best so far."""
    best = moves + 1
    for lift in sorted(tori.lifts(distance, moves), key=lambda lift: sum(map(abs, lift.cells[1]))):
        context.settle(Goal(lift, best - 1), engines)
        if context.bounds(lift).high < best:
            context.settle(Goal(lift, None), engines)
            best = int(context.bounds(lift).high)
    data = {"moves": min(best, moves)}
    improve(
        context, "lifting", distance, tori.lifting(context.ledger, Step("lifting", distance, Interval(), data)), data
    )


def _bound_distance(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    gaps = [min(gap % side, -gap % side) for gap, side in zip(gaps_of(distance), distance.board, strict=True)]
    moves = sum(gaps) // distance.rule.reach + len(gaps)
    for most in (moves, 2 * moves):
        _lift(context, distance, most if goal.threshold is None else min(most, goal.threshold))
        if goal.is_met(context.bounds(distance)):
            return
    show_unreachable(context, distance)


def _bound_eccentricity(goal: Goal, context: ProofContext) -> None:
    quantity, origin = goal.quantity, (0,) * len(goal.quantity.board)
    context.settle(Goal(box := tori.unwrapped(quantity), None))
    if (high := context.bounds(box).high) == INF:
        step = tuple(int(axis == 0) % side for axis, side in enumerate(quantity.board))
        show_unreachable(context, near := quantity.sibling(DISTANCE, origin, step))
        return improve(context, "shifting", quantity, Interval(context.bounds(near).low), {"far": step})
    for engines in ((), None):  # a solver only if no far cell yields to arguments
        for far in dict.fromkeys(near_gaps([side // 2 for side in quantity.board])):
            _lift(context, distance := quantity.sibling(DISTANCE, origin, far), max(0, int(high) - 1), engines)
            improve(context, "shifting", quantity, Interval(context.bounds(distance).low, high), {"far": far})
            if goal.is_met(context.bounds(quantity)):
                return


def _cost(goal: Goal, context: ProofContext) -> float | None:
    return DELEGATES if is_leaping(goal.quantity) and tori.is_torus(goal.quantity.board) else None


def _run(goal: Goal, context: ProofContext) -> None:
    (_bound_distance if goal.quantity.kind is DISTANCE else _bound_eccentricity)(goal, context)


TACTICS = on_boards((WRAPPED,), once("lifts", "argument", _cost, _run))
