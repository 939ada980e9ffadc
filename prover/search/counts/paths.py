"""Counts of walks, of paths and cycles by their shapes, and of those and of tours along a frontier."""

from functools import lru_cache

from chess_encodings.counting import cycles, shapes
from chess_encodings.model.board import ENDLESS, EVERY, FINITE
from chess_encodings.model.graph import move_graph
from prover.kernel.arithmetic import INF
from prover.kernel.quantities import DISTANCE, counts
from prover.kernel.quantity import Quantity
from prover.search import tuning
from prover.search.counts import estimates, orders
from prover.search.counts.sets import admit_count, reporting_layers
from prover.search.tactic import Goal, ProofContext, Tactic


def _walks_cost(goal: Goal, context: ProofContext) -> float | None:
    """There is no other method to weigh it against."""
    return tuning.Counts.seconds_per_layer if goal.quantity.kind in counts.FROM_A_CELL else None


def _by_walks(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    if quantity.numbers:
        with reporting_layers(context, quantity, "the walks"):
            return admit_count(context, "walk_count", quantity)
    if quantity.board.kind == ENDLESS:
        context.settle(Goal(distance := quantity.sibling(DISTANCE, *quantity.cells), None))
        if context.bounds(distance).low < context.bounds(distance).high == INF:
            return None
    return admit_count(context, "walk_count", quantity)


@lru_cache(maxsize=4)
def _shapes_seconds(quantity: Quantity) -> float | None:
    if quantity.kind not in (counts.COUNT_PATHS, counts.COUNT_CYCLES) or quantity.numbers[0] > shapes.MAX_MOVES:
        return None
    if quantity.rule.slides and sum(quantity.board) > tuning.Counts.slider_sides:
        return None
    space = shapes.Space(quantity.piece, shapes.clipped(quantity.piece, quantity.board, *quantity.numbers))
    return estimates.of_paths(space, quantity.numbers[0] - (quantity.kind in counts.CYCLES))


def _by_shapes(goal: Goal, context: ProofContext) -> None:
    admit_count(context, "shape_count", goal.quantity)


@lru_cache(maxsize=2)
def _order(quantity: Quantity) -> tuple[int, ...]:
    return orders.of_cells(move_graph(quantity.piece, quantity.board), quantity.board).nodes


@lru_cache(maxsize=4)
def _frontier_seconds(quantity: Quantity) -> float | None:
    if quantity.kind not in counts.PATHS_AND_CYCLES:
        return None
    if (seconds := estimates.unless_quicker(_shapes_seconds, quantity)) is not None:
        return seconds
    graph, moves = move_graph(quantity.piece, quantity.board), next(iter(quantity.numbers), None)
    if not (steps := cycles.plan_for(graph, _order(quantity), quantity.kind in counts.CYCLES, moves)):
        return 0
    widths = [layer.wide.bit_count() // (cycles.BITS - 1) for layer in steps]
    return estimates.of_layers(cycles.advance, ((), 0), steps, widths, steps[0].tally._replace(most=len(steps)))


def _by_frontier(goal: Goal, context: ProofContext) -> None:
    with reporting_layers(context, goal.quantity, "the frontier"):
        admit_count(context, "cycle_count", goal.quantity, order=list(_order(goal.quantity)))


TACTICS = (
    Tactic("walks", "counting", _walks_cost, _by_walks, boards=EVERY),
    Tactic("shapes", "counting", lambda goal, _: _shapes_seconds(goal.quantity), _by_shapes, boards=FINITE),
    Tactic("frontier", "counting", lambda goal, _: _frontier_seconds(goal.quantity), _by_frontier, boards=FINITE),
)
