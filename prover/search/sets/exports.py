"""A problem about sets for another solver, with a named variable for each cell."""

from dataclasses import replace
from typing import Any

from chess_encodings.cnf.formula import Name
from chess_encodings.errors import BadInput
from chess_encodings.linear import Program
from chess_encodings.model.board import index, size
from chess_encodings.rows.problem import Problem
from chess_encodings.rows.row import Row
from prover.kernel.arithmetic import Undecided
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import PLACEMENTS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.sets import targets
from prover.kernel.rules.sets.duals import clique_row
from prover.search.sets import cliques, models
from prover.search.sets.structure import Structure
from prover.search.sets.task import is_optimum
from prover.search.tactic import SYMMETRY_WARNING, Goal, Instance, Style, Target


def _program(problem: Problem, structure: Structure) -> Program:
    names: list[Name] = [(), *problem.names, *(("helper", v) for v in problem.variables[len(problem.names) :])]
    program = Program(dict.fromkeys(names[1:], (0, 1)))
    conflicts: list[Row] = [clique_row([x + 1 for x in clique]) for clique in cliques.covering_moves(structure.graph)]
    for row in [*problem.rows, *conflicts]:
        terms = {names[abs(x)]: weight if x > 0 else -weight for x, weight in row.weights.items()}
        bound = row.bound + sum(factor for factor in terms.values() if factor < 0)
        if max(terms.values(), default=0) < 0:
            program.require({name: -factor for name, factor in terms.items()}, "<=", -bound)
        else:
            program.require(terms, ">=", bound)
    return program


def instance(goal: Goal[Target], style: Style) -> Instance | None:
    target, threshold = goal.quantity, goal.threshold
    if not is_optimum(target) or threshold is None:
        return None
    is_minimum = targets.is_minimum(target)
    query = targets.query_of(target, min(threshold, size(target.board)) if isinstance(target, Quantity) else 0)
    try:
        structure = Structure(query, problem := targets.grounded(Evaluator(), query, by_cuts=False))
    except Undecided:
        raise BadInput(
            "the condition has a quantity in it, which would need a proof: write its value instead"
        ) from None
    if not query.is_predicate:
        problem = problem.below(threshold + 1 if is_minimum else -threshold)
    legend = "; ".join(f"{binder.variable}_X: cell X is in {binder.variable}" for binder in query.ranges)
    if isinstance(target, Quantity) and target.kind in PLACEMENTS:  # these names were released
        problem = replace(problem, names=tuple(("piece", index(target.board, cell)) for _, cell in problem.names))
        legend = "piece_X: a piece stands on cell X, counting cells from 0 in lexicographic order"
    if style.is_linear:
        return Instance(_program(problem, structure), not is_minimum, True, legend)
    data: dict[str, Any] = structure.shape | ({"symmetries": [], "products": []} if style.keeps_symmetries else {})
    legend += f". {SYMMETRY_WARNING}" * bool(data["symmetries"])
    return Instance(models.formula(problem, data), not is_minimum, True, legend)
