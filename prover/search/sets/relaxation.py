"""The linear program of one case, over its orbits. GLOP works in floating point, so its duals are only a proposal."""

import math
import sys
from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from chess_encodings.errors import TooLarge
from chess_encodings.rows.row import Row
from prover.kernel.rules.sets.duals import Case
from prover.search import tuning

_PARAMETERS = "use_preprocessing: false use_scaling: false use_dual_simplex: true"
Weights = dict[int, int]  # by row
Shares = dict[int, float]  # by variable


class Relaxed(NamedTuple):
    margin: float  # by how much the goal rows can hold; if it is negative, the case has no solution
    shares: Shares  # those that are not 0
    weights: Weights


class Program:
    """Make the goal rows hold by as much as possible. It is built for one case, and serves narrower ones too.

    The dual simplex goes on from the last basis, so a cut or a few more decided variables cost a few pivots.
    """

    def __init__(self, rows: Sequence[Row], goals: Sequence[int], case: Case) -> None:
        from ortools.linear_solver import pywraplp

        self._rows, self._base, self._case = rows, case, case
        self._goals = [goal for goal in goals if rows[goal].lack(case.true) > 0]
        firsts: dict[int, int] = {}
        self._column = {v: firsts.setdefault(case.orbit(v)[0], len(firsts)) for v in sorted(case.free) if v > 0}
        self._solver = solver = pywraplp.Solver.CreateSolver("GLOP")
        self._columns = [solver.NumVar(0, 1, "") for _ in firsts]
        self._margin = solver.NumVar(0, 1e9 * (len(self._goals) > 1), "")  # of several goals
        self._failure = solver.NumVar(0, 0, "")  # by so much the rows may fail, at a high price
        self._met, self._used, self._seen = set[int](), list[int](), set[object]()
        self._fixed = {goal: tuning.Branching.scale for goal in self._goals if len(self._goals) == 1}
        objective = solver.Objective()
        for goal in self._fixed:
            gains, needed = self._in_columns(rows[goal])
            objective.SetOffset(-needed)
            self._fill(objective, gains)
        objective.SetCoefficient(self._margin, 1)
        objective.SetCoefficient(self._failure, -tuning.Branching.price)
        objective.SetMaximization()
        solver.SetSolverSpecificParametersAsString(_PARAMETERS)

    def serves(self, case: Case, active: Collection[int]) -> bool:
        """Not if it has other orbits, or if most of the program would be idle."""
        base, idle = self._base, tuning.Branching.idle
        is_narrower = case is base or (not base.symmetries and not case.symmetries and base.true <= case.true)
        return is_narrower and len(self._met) <= idle * len(active) + 20 and len(base.free) <= idle * len(case.free)

    def _in_columns(self, row: Row) -> tuple[dict[int, int], int]:
        """A row's factors and its bound. A negative literal is the complement of its variable."""
        if max(row.bound, row.bound + row.slack) > sys.float_info.max:
            raise TooLarge("a row has numbers past the LP solver's floating point")
        terms, lack = defaultdict[int, int](int), row.lack(self._base.true)
        for weight, part in row.groups:
            for literal in self._base.free.intersection(part):
                terms[self._column[abs(literal)]] += weight if literal > 0 else -weight
                lack -= weight * (literal < 0)
        return terms, lack

    def _fill(self, line: Any, terms: Mapping[int, int]) -> None:
        for place, factor in terms.items():
            line.SetCoefficient(self._columns[place], factor)

    def _add(self, number: int) -> None:
        terms, lack = self._in_columns(self._rows[number])
        if (key := (lack, frozenset(terms.items()), number in self._goals)) not in self._seen:
            self._seen.add(key)
            self._used.append(number)
            self._fill(constraint := self._solver.Constraint(lack, math.inf), terms)
            constraint.SetCoefficient(self._failure, 1)
            if number in self._goals:
                constraint.SetCoefficient(self._margin, -1)

    def solve(self, case: Case, active: Iterable[int]) -> Relaxed:
        """With the `active` rows, and any that an earlier call had."""
        from ortools.linear_solver import linear_solver_pb2

        for number in (number for number in active if number not in self._met and number not in self._fixed):
            self._met.add(number)
            self._add(number)
        for variable in set(map(abs, case.true ^ self._case.true)):
            self._columns[self._column[variable]].SetBounds(variable in case.true, -variable not in case.true)
        self._case = case
        for failure in (0, math.inf):  # an infeasible program has no duals
            self._failure.SetUb(failure)
            if self._solver.Solve() == self._solver.OPTIMAL:
                break
        else:
            raise TooLarge("the LP solver gave no answer")
        self._solver.FillSolutionResponseProto(response := linear_solver_pb2.MPSolutionResponse())
        values, duals = list(response.variable_value), zip(self._used, response.dual_value, strict=True)
        return Relaxed(
            response.objective_value,
            {v: values[place] for v, place in self._column.items() if values[place] > 1e-6 and v in case.free},
            self._fixed | {row: times for row, dual in duals if (times := round(abs(dual) * tuning.Branching.scale))},
        )
