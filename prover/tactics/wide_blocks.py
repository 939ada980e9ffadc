"""A slider's diameter from blocks as wide as a sweep can take, for bounds so high that covers have too many plans."""

from prover.kernel.steps.blocks import axes_of, on_axes, splits
from prover.tactics.base import Bench, Goal
from prover.tactics.blocks import admit_blocks, partitions
from prover.tactics.tools.persistence import once

SWEPT_CELLS = 40_000
FEWEST_MOVES = 5


def _width(goal: Goal) -> int:
    side = max(2, *goal.quantity.board)
    return max(width for width in range(SWEPT_CELLS.bit_length()) if side**width <= SWEPT_CELLS)


def _cost(goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if quantity.name != "diameter" or not quantity.has_rule or (goal.threshold or 0) < FEWEST_MOVES:
        return None
    slides = quantity.rule.slides
    fits = len(set(quantity.board)) == 1 and 3 <= _width(goal) < len(quantity.board)
    return 0.1 if slides and fits and splits(quantity.rule) else None


def _run(goal: Goal, bench: Bench) -> None:
    quantity = goal.quantity
    partition = next(partitions(axes_of(quantity), _width(goal)))
    parts = [(times, on_axes(quantity, list(block))) for block, times in partition.items()]
    if all(bench.settle(Goal(part, None), ["sweep"]) for _, part in parts):
        total = sum(times * bench.bounds(part).high for times, part in parts)
        admit_blocks(bench, quantity, partition, total)


TACTICS = (once("wide blocks", "argument", _cost, _run),)
