"""The linear program of one case, over its orbits. GLOP works in floating point, so its duals are only a proposal."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from chess_encodings.errors import TooLarge
from chess_encodings.rows.row import Row
from prover.kernel.rules.sets.duals import Case
from prover.search import tuning

Weights = dict[int, int]  # by row
Shares = dict[int, float]  # by variable


class Relaxed(NamedTuple):
    margin: float  # by how much the goal rows can hold; if it is negative, the case has no solution
    shares: Shares  # those that are not 0
    weights: Weights


def _in_columns(row: Row, lack: int, case: Case, column: Mapping[int, int]) -> tuple[dict[int, int], int]:
    """A row's factors and its bound. The column of a negative literal is the complement of its variable's."""
    terms: dict[int, int] = {}
    for weight, part in row.groups:
        present = list(map(column.__getitem__, case.free.intersection(part)))
        if part[0] > 0 and not terms and not case.symmetries:
            terms = dict.fromkeys(present, weight)
            continue
        for place, times in Counter(present).items():
            if place < 0:
                place, times, lack = ~place, -times, lack - weight * times
            terms[place] = terms.get(place, 0) + weight * times
    return terms, lack


def relax(rows: Sequence[Row], lacks: Mapping[int, int], goals: Sequence[int], case: Case) -> Relaxed:
    """Make the goal rows hold by as much as possible. `lacks` has the rows to use, each with what it still needs."""
    from ortools.linear_solver import linear_solver_pb2 as messages
    from ortools.linear_solver import pywraplp

    firsts: dict[int, int] = {}
    column = {v: firsts.setdefault(case.orbit(v)[0], len(firsts)) for v in case.free if v > 0}
    column |= {-v: ~number for v, number in column.items()}
    request = messages.MPModelRequest(solver_type=messages.MPModelRequest.GLOP_LINEAR_PROGRAMMING)
    request.solver_specific_parameters = "use_preprocessing: false use_scaling: false"
    model, goals = request.model, [goal for goal in goals if goal in lacks]
    gains, needed = _in_columns(rows[goals[0]], lacks[goals[0]], case, column) if len(goals) == 1 else ({}, 0)
    model.maximize, model.objective_offset = True, -needed
    for place in range(len(firsts)):
        model.variable.add(lower_bound=0, upper_bound=1, objective_coefficient=gains.get(place, 0))
    model.variable.add(upper_bound=1e9 * (len(goals) > 1), objective_coefficient=1)  # the margin of several goals
    used, seen, weights = [], set(), {goal: tuning.Branching.scale for goal in goals if len(goals) == 1}
    for number in (number for number in lacks if number not in weights):
        terms, lack = _in_columns(rows[number], lacks[number], case, column)
        if number in goals:
            terms[len(firsts)] = -1
        if (key := (lack, frozenset(terms.items())) if case.symmetries else number) not in seen:
            seen.add(key)
            used.append(number)
            model.constraint.add(var_index=terms.keys(), coefficient=terms.values(), lower_bound=lack)
    pywraplp.Solver.SolveWithProto(request, response := messages.MPSolutionResponse())
    if response.status != messages.MPSOLVER_OPTIMAL:  # let the rows fail, at a high price, so that there are duals
        model.variable.add(lower_bound=0, objective_coefficient=-tuning.Branching.price)
        for constraint in model.constraint:
            constraint.var_index.append(len(firsts) + 1)
            constraint.coefficient.append(1)
        pywraplp.Solver.SolveWithProto(request, response := messages.MPSolutionResponse())
    if response.status != messages.MPSOLVER_OPTIMAL:
        raise TooLarge("the LP solver gave no answer")
    values, duals = list(response.variable_value), zip(used, response.dual_value, strict=True)
    return Relaxed(
        response.objective_value,
        {v: values[number] for v, number in column.items() if v > 0 and values[number] > 1e-6},
        weights | {row: weight for row, dual in duals if (weight := round(abs(dual) * tuning.Branching.scale))},
    )
