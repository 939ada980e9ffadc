"""A slider's diameter from blocks as wide as a sweep can take, where a cover would need too many templates."""

from prover.kernel.quantities import DIAMETER
from prover.kernel.rules.distance.blocks import axes_of, on_axes, splits
from prover.search import tuning
from prover.search.distance.blocks import admit_blocks, partitions
from prover.search.persistence import once
from prover.search.tactic import DELEGATES, Goal, ProofContext


def _width(goal: Goal) -> int:
    side, cells = max(2, *goal.quantity.board), tuning.Blocks.wide_cells
    return max(width for width in range(cells.bit_length()) if side**width <= cells)


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind is not DIAMETER or not quantity.has_rule or (goal.threshold or 0) < tuning.Blocks.wide_moves:
        return None
    slides = quantity.rule.slides
    fits = len(set(quantity.board)) == 1 and tuning.Blocks.wide_axes <= _width(goal) < len(quantity.board)
    return DELEGATES if slides and fits and splits(quantity.rule) else None


def _run(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    partition = next(partitions(axes_of(quantity), _width(goal)))
    parts = [(times, on_axes(quantity, list(block))) for block, times in partition.items()]
    if all(context.settle(Goal(part, None), ["sweep"]) for _, part in parts):
        total = sum(times * context.bounds(part).high for times, part in parts)
        admit_blocks(context, quantity, partition, total)


TACTICS = (once("wide blocks", "argument", _cost, _run),)
