"""Upper bounds on a large board from small ones: axis by axis, or in blocks of axes.

A knight can cross the board 8^6 two axes at a time, while the others stand still. Each such block is a board 8x8, of
diameter 6, so the whole has a diameter of at most 18.
"""

from collections import Counter
from collections.abc import Iterator

from chess_encodings.errors import BadInput
from chess_encodings.model.board import has_more_cells
from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import Piece, rule_of
from prover.kernel.arithmetic import INF, Exact, Interval
from prover.kernel.quantities import DIAMETER, ECCENTRICITY
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import blocks
from prover.kernel.rules.distance.blocks import Axis, axes_of, on_axes
from prover.search import tuning
from prover.search.bounds import compare_with, counts_moves, has_varied_axes, improve, is_small, upper_bound
from prover.search.persistence import once
from prover.search.tactic import DELEGATES, Goal, ProofContext


def _axiswise_cost(goal: Goal, context: ProofContext) -> float | None:
    if not counts_moves(goal.quantity):
        return None
    return tuning.Blocks.seconds_axiswise + tuning.Blocks.seconds_per_axis * len(goal.quantity.board)


def _axiswise(goal: Goal, context: ProofContext) -> None:
    quantity, board, gaps = goal.quantity, goal.quantity.board, goal.quantity.gaps
    wide = [axis for axis, side in enumerate(board) if side > 1]
    for high, together in sorted([(sum(map(bool, gaps)), 0), (max(gaps), 1)]):
        moves = rule_of(Piece("K" if together else "R~"))
        sample = dict.fromkeys(wide, 1) if together else {axis: board[axis] - 1 for axis in wide[:1]}
        if sample and not quantity.rule.allows(sample, len(board)):  # far quicker than comparing the rules
            continue
        if high < context.bounds(quantity).high and includes(quantity.rule, moves, board):
            improve(context, "axiswise", quantity, Interval(0, high), {"together": together})


def _blocks_cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if not counts_moves(goal.quantity) or len(quantity.board) < 2 or is_small(quantity):
        return None
    if not blocks.splits(quantity.rule):
        return None
    solving = tuning.Blocks.seconds_varied if has_varied_axes(quantity) else tuning.Blocks.seconds_alike
    return solving + tuning.Blocks.seconds_per_axis * len(quantity.board)


def partitions(axes: list[Axis], width: int) -> Iterator[Counter[tuple[Axis, ...]]]:
    """Blocks of this width. The axes that are left over make a block of their own, or join the last one."""
    chunks = [tuple(axes[start : start + width]) for start in range(0, len(axes), width)]
    yield Counter(chunks)
    if len(chunks) > 2 and len(chunks[-1]) < width:
        yield Counter([*chunks[:-2], chunks[-2] + chunks[-1]])


def admit_blocks(context: ProofContext, quantity: Quantity, partition: Counter[tuple[Axis, ...]], total: Exact) -> None:
    data = {"blocks": [[times, block] for block, times in partition.items()]}
    improve(context, "blocks", quantity, Interval(0, total), data)


def _blocks(goal: Goal, context: ProofContext) -> None:
    quantity, axes = goal.quantity, sorted(axes_of(goal.quantity))
    for width in range(1, min(tuning.Blocks.most_axes + 1, len(axes))):
        for partition in partitions(axes, width):
            if len(partition) > tuning.Blocks.most_blocks:
                continue
            try:
                parts = [(times, on_axes(quantity, list(block))) for block, times in partition.items()]
            except BadInput:  # the piece's name has no meaning in that dimension
                continue
            total: Exact = 0
            for times, part in parts:
                if total < context.bounds(quantity).high:
                    total += times * upper_bound(context, part)
            admit_blocks(context, quantity, partition, total)
            if goal.is_met(context.bounds(quantity)):
                return


def _pigeonhole_cost(goal: Goal, context: ProofContext) -> float | None:
    quantity, cost = goal.quantity, _blocks_cost(goal, context)
    if (
        cost is None
        or quantity.kind is not DIAMETER
        or len(set(quantity.board)) > 1
        or not quantity.rule.sign_symmetric
    ):
        return None
    return None if quantity.rule.slides else cost


def _pigeonhole(goal: Goal, context: ProofContext) -> None:
    """Choose the blocks for each pair of cells. With many axes to choose from, some block avoids its farthest pairs.

    That pays for a leaper, whose farthest pairs are often few, and differ from their neighbours in parity.
    """
    quantity, axes = goal.quantity, axes_of(goal.quantity)
    for width in range(2, len(axes) - 1):
        block = on_axes(quantity, axes[:width])
        if has_more_cells(block.board, tuning.Blocks.pigeonhole_cells) or width > tuning.Blocks.most_axes:
            return
        if (slowest := upper_bound(context, block)) == INF or not blocks.has_quick_block(
            context.ledger, block, int(slowest) - 1
        ):
            continue
        for times in range((len(axes) - 1) // width, 0, -1)[:2]:
            if is_small(rest := on_axes(quantity, axes[times * width :])):
                data = {"width": width, "moves": slowest - 1, "times": times}
                total = times * (slowest - 1) + upper_bound(context, rest)
                improve(context, "pigeonhole", quantity, Interval(0, total), data)
            if goal.is_met(context.bounds(quantity)):
                return


def _diameter_cost(goal: Goal, context: ProofContext) -> float | None:
    """A corner is often as eccentric as any cell, and there are more ways to bound the diameter."""
    quantity = goal.quantity
    if quantity.kind is not ECCENTRICITY or not all(x in (0, side - 1) for side, x in axes_of(quantity)):
        return None
    return None if _pigeonhole_cost(Goal(quantity.sibling(DIAMETER), None), context) is None else DELEGATES


def _by_diameter(goal: Goal, context: ProofContext) -> None:
    diameter = goal.quantity.sibling(DIAMETER)
    context.settle(Goal(diameter, goal.threshold), [])
    compare_with(context, goal.quantity, diameter)


TACTICS = (
    once("axiswise", "argument", _axiswise_cost, _axiswise),
    once("blocks", "argument", _blocks_cost, _blocks),
    once("pigeonhole", "argument", _pigeonhole_cost, _pigeonhole),
    once("diameter", "argument", _diameter_cost, _by_diameter),
)
