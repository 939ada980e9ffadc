"""CP-SAT through ortools. Its "infeasible" comes with no proof. Call this in a worker process."""

from collections.abc import Sequence
from typing import Any

from ortools.sat.python import cp_model

from chess_encodings.cnf.formula import Formula, Name
from chess_encodings.cpsat.translate import model_of
from chess_encodings.errors import TooLarge
from chess_encodings.linear import Program
from prover.backends.answers import Answer, Infeasible, Solution


def solve(problem: Formula | Program, **parameters: Any) -> Answer:
    if isinstance(problem, Formula):  # on pure clauses, presolve and the LP cost more than they save
        parameters = {"cp_model_presolve": False, "linearization_level": 0, "symmetry_level": 0, **parameters}
    return solve_model(*model_of(problem), **parameters)


def solve_model(model: cp_model.CpModel, names: Sequence[Name], **parameters: Any) -> Answer:
    """`names` are those of the model's first variables. With an objective, the solution is optimal."""
    solver = cp_model.CpSolver()
    for name, setting in {"num_workers": 1, **parameters}.items():  # one worker is deterministic
        setattr(solver.parameters, name, setting)
    status = solver.solve(model)
    if status == cp_model.INFEASIBLE:
        return Infeasible()
    if status != cp_model.OPTIMAL:
        raise TooLarge(f"CP-SAT gave no answer ({model.validate()[:100] or solver.status_name(status)})")
    return Solution({name: x for name, x in zip(names, solver.response_proto.solution, strict=False) if x})
