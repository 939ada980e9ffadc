"""Problems of rows by SAT and by CP-SAT. These are jobs for a worker process, and each imports its own solver."""

import queue
import threading
from collections.abc import Iterator
from typing import Any

from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from chess_encodings.rows.problem import Problem, parts
from chess_encodings.rows.row import Linear, Row
from prover.backends.answers import Answer, Solution
from prover.backends.cubes import Effort, Split, split
from prover.kernel.arithmetic import Interval
from prover.kernel.claim import Number
from prover.kernel.rules.sets import shaped
from prover.kernel.step import Step
from prover.search.sets import cliques
from prover.search.sets.structure import conflict_graph

Cut = tuple[int, list[int]]


def step_with(data: dict[str, Any]) -> Step:
    """It only carries the data, to the kernel's functions that build formulas."""
    return Step("no_solution", Number(0), Interval(), data)


def formula(problem: Problem, data: dict[str, Any]) -> Formula:
    """That of a `no_solution` step."""
    return shaped(problem, step_with(data))


def broken_cuts(problem: Problem, ones: set[int]) -> list[Cut]:
    """The parts into which the true variables of a network fall, if there are several."""
    found = []
    for number, near in enumerate(map(dict, problem.networks)):
        if len(pieces := parts(near.__getitem__, ones & near.keys())) > 1:
            found += [(number, sorted(piece)) for piece in pieces]
    return found


def first_cuts(problem: Problem) -> list[Cut]:
    """No member stands alone."""
    return [(number, [variable]) for number, network in enumerate(problem.networks) for variable, _ in network]


def search_with_cuts(problem: Problem, built: Formula, cuts: list[Cut]) -> Iterator[set[int]]:
    """The true variables of solutions that differ in a named one. `cuts` gains those that the search needs."""
    from pysat.solvers import Cadical195

    if () in built.clauses:
        return
    with Cadical195(bootstrap_with=built.clauses) as solver:
        while solver.solve():
            ones = set(solver.get_model()[: problem.variable_count]).intersection(problem.variables)
            cuts += (broken := broken_cuts(problem, ones))
            for cut in broken:
                (inside, border, outside), near, far = problem.cut(*cut), built.fresh(), built.fresh()
                solver.append_formula([[-v, near] for v in inside] + [[-v, far] for v in outside])
                solver.add_clause([-near, -far, *border])
            if not broken:
                yield ones
                if not problem.names:
                    return
                solver.add_clause([-v if v in ones else v for v in problem.variables[: len(problem.names)]])


def by_sat(
    problem: Problem, data: dict[str, Any], with_proof: bool, effort: Effort
) -> tuple[list[Cut], Answer | Split]:
    """The cuts that the formula needs, and its answer. If there may be cubes, a hard formula is split instead."""
    from prover.backends import sat

    cuts = first_cuts(problem)
    for ones in search_with_cuts(problem, formula(problem, {**data, "cuts": cuts}), cuts) if problem.networks else ():
        return cuts, Solution({(variable,): 1 for variable in ones})
    built = formula(problem, {**data, "cuts": cuts})
    built.names = {(variable,): variable for variable in problem.variables}
    try:
        return cuts, sat.solve(built, with_proof, effort.conflicts if effort.cubes > 1 else None)
    except sat.OverBudget:
        leading = range(problem.variable_count + 1, problem.variable_count + 1 + data["leading"])
        return cuts, split(built, leading, effort)


def _add_row(model: Any, row: Row) -> None:
    constraint = model.proto.constraints.add()
    if row.bound == 1:
        constraint.bool_or.literals.extend([literal - (literal > 0) for literal in row.literals])
        return
    weights = row.weights
    if max(row.bound, row.bound + row.slack) >= 2**62:
        raise TooLarge("a row has numbers past CP-SAT's 64 bits")
    constraint.linear.vars.extend([abs(literal) - 1 for literal in weights])
    constraint.linear.coeffs.extend([weight if literal > 0 else -weight for literal, weight in weights.items()])
    constraint.linear.domain.extend([row.bound - sum(w for literal, w in weights.items() if literal < 0), 2**62])


def by_cpsat(problem: Problem, objective: Linear | None) -> Iterator[set[int]]:
    """Better and better solutions, of which the last is the best. With no objective there is at most one."""
    from ortools.sat.python import cp_model

    model = cp_model.CpModel()
    on: list[Any] = [None, *(model.new_bool_var("") for _ in problem.variables)]
    for row in problem.rows:
        _add_row(model, row)
    for clique in cliques.covering_moves(conflict_graph(problem)):
        model.proto.constraints.add().at_most_one.literals.extend(clique)
    if objective and sum(abs(factor) for _, factor in objective.terms) * objective.denominator >= 2**62:
        raise TooLarge("the objective has numbers past CP-SAT's 64 bits")
    if objective:
        model.minimize(sum(int(factor * objective.denominator) * on[v] for v, factor in objective.terms))
    cuts = first_cuts(problem)
    while True:
        for inside, border, outside in (problem.cut(*cut) for cut in cuts):
            near, far = (model.new_bool_var("").index + 1 for _ in range(2))
            for clause in [*([-v, near] for v in inside), *([-v, far] for v in outside), [-near, -far, *border]]:
                _add_row(model, Row.clause(clause))
        cuts, broken = [], list[Cut]()
        for ones in _solutions(model, problem.variable_count):
            cuts += (broken := broken_cuts(problem, ones))
            if not broken:
                yield ones
        if not broken:
            return


def _solutions(model: Any, count: int) -> Iterator[set[int]]:
    from ortools.sat.python import cp_model

    news: queue.SimpleQueue[set[int] | None] = queue.SimpleQueue()

    class Listener(cp_model.CpSolverSolutionCallback):  # type: ignore[misc]
        def on_solution_callback(self) -> None:
            values = list(self.response_proto.solution)[:count]
            news.put({variable for variable, value in enumerate(values, 1) if value})

    solver, statuses = cp_model.CpSolver(), []
    solver.parameters.num_workers = 1
    solver.parameters.linearization_level = 1 + model.has_objective()  # or else clauses stay out of the LP

    def solve() -> None:
        try:
            statuses.append(solver.solve(model, Listener()))
        finally:
            news.put(None)

    threading.Thread(target=solve, daemon=True).start()
    yield from iter(news.get, None)
    if not {cp_model.OPTIMAL, cp_model.INFEASIBLE}.intersection(statuses):
        raise TooLarge("CP-SAT gave no answer")
