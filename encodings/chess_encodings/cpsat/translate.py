"""Formulas and integer programs as CP-SAT models. Variable i of the model has the i-th of the returned names."""

from ortools.sat.python import cp_model

from chess_encodings.cnf.formula import Formula, Name
from chess_encodings.errors import TooLarge
from chess_encodings.linear import Program, label, variable_names

LARGEST_NUMBER = 2**62


def model_of(problem: Formula | Program) -> tuple[cp_model.CpModel, list[Name]]:
    model = cp_model.CpModel()
    if isinstance(problem, Formula):
        names = variable_names(problem)
        for name in names:
            model.new_bool_var(label(name))
        for clause in problem.clauses:
            model.proto.constraints.add().bool_or.literals.extend([x - 1 if x > 0 else x for x in clause])
        return model, names
    if problem.largest_number() > LARGEST_NUMBER:
        raise TooLarge("the integer program has numbers past CP-SAT's 64 bits")
    variables = {name: model.new_int_var(low, high, label(name)) for name, (low, high) in problem.variables.items()}
    for terms, sense, constant in problem.constraints:
        total = cp_model.LinearExpr.weighted_sum([variables[name] for name in terms], list(terms.values()))
        low = cp_model.INT_MIN if sense == "<=" else constant
        model.add_linear_constraint(total, low, cp_model.INT_MAX if sense == ">=" else constant)
    return model, list(variables)
