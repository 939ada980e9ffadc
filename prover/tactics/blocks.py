"""Upper bounds on a large board from small ones: axis by axis, in blocks of axes, and from the margins inward."""

from collections import Counter
from collections.abc import Iterator

from chess_encodings.board import Board, has_more_cells
from chess_encodings.errors import BadInput
from chess_encodings.moves import includes
from chess_encodings.pieces import Piece, rule_of
from prover.kernel.arithmetic import Exact, Interval
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.kernel.steps import blocks
from prover.kernel.steps.blocks import Axis, axes_of, on_axes, widest_gaps
from prover.kernel.steps.journeys import METRICAL
from prover.tactics.base import Bench, Goal
from prover.tactics.persistence import once

LISTED_CELLS = 300_000  # a board that is searched in about a second
SLIDER_CELLS = 5_000  # likewise for a slider, which needs a search from each orbit
LARGEST_BLOCK = 8


def _applies(goal: Goal) -> bool:
    return goal.quantity.name in METRICAL and goal.quantity.has_rule


def _improve(bench: Bench, rule: str, quantity: Quantity, high: Exact, data: dict[str, object]) -> None:
    if high < bench.bounds(quantity).high:
        bench.admit(Step(rule, quantity, Interval(0, high), data))


def _axiswise_cost(goal: Goal, bench: Bench) -> float | None:
    return 5e-4 + 2e-5 * len(goal.quantity.board) if _applies(goal) else None


def _axiswise(goal: Goal, bench: Bench) -> None:
    quantity, gaps = goal.quantity, widest_gaps(goal.quantity)
    for high, together in sorted([(sum(map(bool, gaps)), 0), (max(gaps), 1)]):
        moves = rule_of(Piece("K" if together else "R~"))
        if high < bench.bounds(quantity).high and includes(quantity.rule, moves, quantity.board):
            _improve(bench, "axiswise", quantity, high, {"together": together})


def _is_small(quantity: Quantity, board: Board) -> bool:
    slides = any(gait.slides for gait in quantity.rule.gaits)
    return not has_more_cells(board, SLIDER_CELLS if slides and not quantity.cells else LISTED_CELLS)


def _blocks_cost(goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if not _applies(goal) or len(quantity.board) < 2 or _is_small(quantity, quantity.board):
        return None
    return 0.5 + 2e-5 * len(quantity.board) if blocks.splits(quantity.rule) else None


def _partitions(axes: list[Axis], width: int) -> Iterator[Counter[tuple[Axis, ...]]]:
    """Blocks of this width. The axes that are left over make a block of their own, or join the last one."""
    chunks = [tuple(axes[start : start + width]) for start in range(0, len(axes), width)]
    yield Counter(chunks)
    if len(chunks) > 2 and len(chunks[-1]) < width:
        yield Counter([*chunks[:-2], chunks[-2] + chunks[-1]])


def _block_bound(bench: Bench, block: Quantity) -> Exact:
    """A small block's value. Of a large one, what arguments alone say: a solver could take as long as on the whole."""
    bench.settle(Goal(block, None), ["sweep"] if _is_small(block, block.board) else [])
    return bench.bounds(block).high


def _blocks(goal: Goal, bench: Bench) -> None:
    quantity, axes = goal.quantity, sorted(axes_of(goal.quantity))
    for width in range(1, min(LARGEST_BLOCK + 1, len(axes))):
        for partition in _partitions(axes, width):
            try:
                parts = [(times, on_axes(quantity, list(block))) for block, times in partition.items()]
            except BadInput:  # the piece's name has no meaning in that dimension
                continue
            total: Exact = 0
            for times, part in parts:
                if total < bench.bounds(quantity).high:
                    total += times * _block_bound(bench, part)
            _improve(bench, "blocks", quantity, total, {"blocks": [[n, block] for block, n in partition.items()]})
            if goal.is_met(bench.bounds(quantity)):
                return


TACTICS = (
    once("axiswise", "argument", _axiswise_cost, _axiswise),
    once("blocks", "argument", _blocks_cost, _blocks),
)
