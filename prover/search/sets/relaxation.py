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


def relax(rows: Sequence[Row], lacks: Mapping[int, int], goals: Sequence[int], case: Case) -> Relaxed:
    """Make the goal rows hold by as much as possible. The others may fail, at a high price, so there is an optimum.

    `lacks` has the rows to use, each with what it still needs.
    """
    from ortools.linear_solver import linear_solver_pb2 as messages
    from ortools.linear_solver import pywraplp

    firsts: dict[int, int] = {}
    column = {v: firsts.setdefault(case.orbit(v)[0], 2 + len(firsts)) for v in case.free if v > 0}
    column |= {-v: -number for v, number in column.items()}
    request = messages.MPModelRequest(solver_type=messages.MPModelRequest.GLOP_LINEAR_PROGRAMMING)
    request.solver_specific_parameters = "use_preprocessing: false use_scaling: false use_dual_simplex: true"
    model = request.model
    model.maximize = True
    model.variable.add(lower_bound=0, objective_coefficient=-tuning.Branching.price if goals else -1)
    model.variable.add(upper_bound=1e9 * bool(goals), objective_coefficient=1)
    for _ in firsts:
        model.variable.add(lower_bound=0, upper_bound=1)
    used, seen = [], set()
    for number, lack in lacks.items():
        terms: dict[int, int] = {1: -1} if number in goals else {0: 1}
        for weight, part in rows[number].groups:
            present = list(map(column.__getitem__, case.free.intersection(part)))
            for place, times in Counter(present).items() if case.symmetries else dict.fromkeys(present, 1).items():
                if place < 0:
                    place, times, lack = -place, -times, lack - weight * times
                terms[place] = terms.get(place, 0) + weight * times
        if case.symmetries:
            if (key := (lack, frozenset(terms.items()))) in seen:
                continue
            seen.add(key)
        used.append(number)
        model.constraint.add(var_index=terms.keys(), coefficient=terms.values(), lower_bound=lack)
    response = messages.MPSolutionResponse()
    pywraplp.Solver.SolveWithProto(request, response)
    if response.status != messages.MPSOLVER_OPTIMAL:
        raise TooLarge("the LP solver gave no answer")
    values, duals = list(response.variable_value), zip(used, response.dual_value, strict=True)
    return Relaxed(
        response.objective_value,
        {v: values[number] for v, number in column.items() if v > 0 and values[number] > 1e-6},
        {row: weight for row, dual in duals if (weight := round(abs(dual) * tuning.Branching.scale))},
    )
