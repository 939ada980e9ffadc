"""Periodic patterns by CP-SAT. This is a job for a worker process."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from chess_encodings.model.board import Board, Cell, cells
from prover.search import tuning

Constraint = tuple[Sequence[tuple[int, int]], int]  # cells' indices with their factors, and their least sum


class Band(NamedTuple):
    """On each of these axes a pattern repeats with the period, from the margin to `overlap` cells past the band."""

    axes: list[int]
    margin: int
    period: int
    overlap: int

    def model_of(self, cell: Cell) -> Cell:
        """The first cell that has to have the same weight."""
        zone = range(self.margin, self.margin + self.period + self.overlap)
        return tuple(
            self.margin + (x - self.margin) % self.period if at in self.axes and x in zone else x
            for at, x in enumerate(cell)
        )

    def copies(self, cell: Cell) -> int:
        """On a board with a few more bands, which stands for all large ones."""
        inside = (0 <= cell[at] - self.margin < self.period for at in self.axes)
        return math.prod(1 + tuning.Theorems.added_bands * is_inside for is_inside in inside)


def best_pattern(
    board: Board, band: Band, most: int, constraints: list[Constraint], helpers: int, sign: int
) -> list[Cell] | None:
    """Weights up to `most`, of least total times the sign. Indices past the cells are 0/1 variables that help."""
    from ortools.sat.python import cp_model

    model, places = cp_model.CpModel(), list(cells(board))
    weights = {cell: model.new_int_var(0, most, "") for cell in places if band.model_of(cell) == cell}
    on = [*(weights[band.model_of(cell)] for cell in places), *(model.new_bool_var("") for _ in range(helpers))]
    for terms, least in constraints:
        model.add(sum(factor * on[at] for at, factor in terms) >= least)
    model.minimize(sum(sign * band.copies(cell) * weight for cell, weight in zip(places, on, strict=False)))
    solver = cp_model.CpSolver()
    solver.parameters.num_workers, solver.parameters.linearization_level = 1, 2
    solver.parameters.max_deterministic_time = tuning.Theorems.solver_work
    if solver.solve(model) not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None
    return [cell for cell, weight in zip(places, on, strict=False) for _ in range(solver.value(weight))]
