"""Cube and conquer: a formula is split into cases, and each case is solved by itself, in a lane.

A cube is the list of literals that make one case. CaDiCaL cannot be interrupted, so `split` is a job for a worker.
"""

import copy
import math
from collections.abc import Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import NamedTuple

from chess_encodings.cnf.formula import Formula
from prover.backends import lanes
from prover.backends.answers import Answer, Infeasible, Solution
from prover.kernel.lrat import MAX_CUBE, cubes_of

Cube = tuple[int, ...]


class Effort(NamedTuple):
    conflicts: int  # that are spent on the whole formula first
    cubes: int
    probed: int  # variables whose consequences are counted at first
    candidates: int  # the best of those, among which each split is chosen


@dataclass
class Split:
    """It keeps the refutations that are in, so work that was cut short can go on."""

    formula: Formula
    tree: list[int]  # as `cubes_of` reads it
    refuted: dict[int, Infeasible] = field(default_factory=dict)

    def conquer(self, with_proof: bool) -> Solution | list[Infeasible]:
        cubes = cubes_of(self.tree, self.formula.variable_count)
        left = [number for number in range(len(cubes)) if number not in self.refuted]
        with closing(lanes.each(solve, [(self.formula, cubes[number], with_proof) for number in left])) as answers:
            for at, answer in answers:
                if isinstance(answer, Solution):
                    return answer
                self.refuted[left[at]] = answer
        return [self.refuted[number] for number in range(len(cubes))]


def solve(formula: Formula, cube: Cube, with_proof: bool) -> Answer:
    from prover.backends import sat

    (case := copy.copy(formula)).clauses = [*formula.clauses, *((literal,) for literal in cube)]
    return sat.solve(case, with_proof)


def split(formula: Formula, first: Sequence[int], effort: Effort) -> Split:
    """By look-ahead: split the cube that implies least, at the variable whose two values both imply most.

    The `first` variables are taken in their order, before any other.
    """
    from pysat.solvers import Minisat22

    with Minisat22(bootstrap_with=formula.clauses) as solver:

        def implied(cube: Cube) -> int | None:
            is_possible, literals = solver.propagate(assumptions=cube)
            return len(literals) if is_possible else None

        def merit(cube: Cube, variable: int) -> int:
            """0 if the variable is decided, or if one of its values fails at once."""
            before = implied(cube) or 0
            return math.prod((implied((*cube, literal)) or before) - before for literal in (variable, -variable))

        probed = range(formula.variable_count, 0, -max(1, formula.variable_count // effort.probed))
        candidates = sorted(probed, key=lambda variable: -merit((), variable))[: effort.candidates]
        penalty = math.isqrt(merit((), first[0] if first else candidates[0]))  # or one path would take all the splits
        leaves: dict[Cube, int] = {(): 0}
        parted: dict[Cube, int] = {}
        while leaves and len(parted) + 1 < effort.cubes:
            del leaves[cube := min(leaves, key=leaves.__getitem__)]
            variable = next((v for v in first if merit(cube, v)), 0) or max(candidates, key=lambda v: merit(cube, v))
            if merit(cube, variable) and len(cube) < MAX_CUBE:
                parted[cube] = variable
                for part in ((*cube, variable), (*cube, -variable)):
                    leaves[part] = (implied(part) or 0) + len(part) * penalty
    return Split(formula, _preorder(parted, ()))


def _preorder(parted: dict[Cube, int], cube: Cube) -> list[int]:
    if not (variable := parted.get(cube)):
        return [0]
    return [variable, *_preorder(parted, (*cube, variable)), *_preorder(parted, (*cube, -variable))]
