"""Paths, tours and placements that the certificate writes out."""

from collections.abc import Sequence

from chess_encodings.model.board import Cell, size
from prover.kernel.quantities import CLOSED_TOUR, DOMINATION
from prover.lean import literals
from prover.lean.document import COMPILED, by_check
from prover.lean.steps.task import Proved, Task

MOVE_SECONDS = 6e-3  # for Lean's kernel to test one move, on each axis
MAX_LISTED = 2000  # coordinates


def written(cells: Sequence[Cell]) -> tuple[str, float]:
    """The list, and what it adds to a check. A long one is text, which only compiled code reads."""
    if sum(map(len, cells)) <= MAX_LISTED:
        return literals.listed(cells), 0
    return f'(parseCells "{" ".join(",".join(map(str, cell)) for cell in cells)}")', COMPILED


def path(task: Task) -> Proved:
    task.use("Witnesses")
    axes, moves = len(task.quantity.board), task.step.items("moves")
    entries = (f"({times}, {[dict(steps).get(axis, 0) for axis in range(axes)]})" for times, steps in moves)
    seconds = len(moves) * axes * (2 * MOVE_SECONDS + axes * 2e-4)
    return Proved(f"distance_by_path {literals.listed(entries)} {by_check(seconds)}")


def tour(task: Task) -> Proved:
    task.use("Witnesses")
    board = task.quantity.board
    cells, seconds = written(task.step.cells("tour", board))
    lemma = "closedTour_by_path" if task.quantity.kind is CLOSED_TOUR else "openTour_by_path"
    return Proved(f"{lemma} {cells} {by_check(seconds + size(board) * len(board) * MOVE_SECONDS)}")


def placement(task: Task) -> Proved:
    task.use("Witnesses")
    board, step = task.quantity.board, task.step
    placed = sorted(set(map(tuple, step.items("placement") if step.rule == "placement" else step.items("sets")[0])))
    cells, seconds = written(placed)
    pairs = len(placed) * (size(board) if task.quantity.kind is DOMINATION else len(placed))
    return Proved(f"{task.quantity.name}_by_placement {cells} {by_check(seconds + pairs * len(board) * MOVE_SECONDS)}")
