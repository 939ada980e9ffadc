"""The best solution that CP-SAT finds within a fixed effort. Call this in a worker process."""

from typing import Any

from ortools.sat.python import cp_model

from chess_encodings.cnf.formula import Name
from chess_encodings.cpsat.translate import model_of
from chess_encodings.linear import Program
from prover.backends.answers import Solution


def optimise(program: Program, name: Name, sign: int, effort: float, **parameters: Any) -> tuple[Solution | None, bool]:
    """Minimises `sign` times the variable. The flag is whether the solver holds that there is nothing better.

    `effort` is in the solver's deterministic seconds, so the answer does not depend on the machine's load.
    """
    model, names = model_of(program)
    model.minimize(sign * model.get_int_var_from_proto_index(names.index(name)))
    solver = cp_model.CpSolver()
    settings = {"num_workers": 1, "linearization_level": 2, "max_deterministic_time": effort, **parameters}
    for parameter, setting in settings.items():
        setattr(solver.parameters, parameter, setting)
    status = solver.solve(model)
    if status not in (cp_model.OPTIMAL, cp_model.FEASIBLE):
        return None, status == cp_model.INFEASIBLE
    values = zip(names, solver.response_proto.solution, strict=True)
    return Solution({variable: x for variable, x in values if x}), status == cp_model.OPTIMAL
