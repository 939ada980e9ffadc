"""Plain coverings and packings, such as domination and independence: greedy bounds, matchings and local search."""

import time
from collections.abc import Callable, Collection

from chess_encodings import twins
from chess_encodings.model.board import FINITE
from prover.backends import process
from prover.kernel.arithmetic import Exact, calculate
from prover.kernel.rules.sets.duals import Case
from prover.search import matching, tuning
from prover.search.sets import biased_search, cliques, local_search
from prover.search.sets.task import Task, is_optimum
from prover.search.tactic import QUERIES, Goal, ProofContext, Tactic, Target, on_boards


def _cost(goal: Goal[Target], context: ProofContext, seconds: float = 0) -> float | None:
    if not is_optimum(goal.quantity) or not (structure := Task(goal, context).structure).is_plain:
        return None
    return seconds + tuning.Sets.seconds_per_term * structure.terms


def _cost_with(task: Task, count: int) -> Exact:
    """Of so many true variables."""
    assert task.objective
    return calculate("+", [task.objective.constant, count * task.objective.terms[0][1]])  # type: ignore[return-value]


def _admit(task: Task, nodes: Collection[int]) -> None:
    task.admit_solution([node + 1 for node in nodes])


def _admit_sum(task: Task, count: int, rows: list[int], found: list[list[int]]) -> None:
    """No solution beats so many variables, by the sum of these rows, these cliques and the bound on the objective."""
    aim, cuts = _cost_with(task, count), [[node + 1 for node in clique] for clique in found if len(clique) > 1]
    last = len(task.problem(aim).rows) - 1
    tree = [[[row, 1] for row in [*rows, *range(last, last + 1 + len(cuts))]]]
    task.admit_none("duals", aim, {"tree": tree, "cuts": cuts, "symmetries": [], "products": []})


def _greedy_bounds(goal: Goal[Target], context: ProofContext) -> None:
    """Bounds that need no solver. On a bipartite graph, a matching gives the best packing exactly."""
    structure = (task := Task(goal, context)).structure
    if structure.covering:
        apart = local_search.greedy_packing(structure.covering)
        _admit_sum(task, len(apart), apart, [])
        return
    if (colour := matching.one_colour(structure.graph)) is None:
        cover = cliques.partition(structure.graph)
    else:
        placed, cover = matching.konig(structure.graph, colour)
        _admit(task, placed)
    _admit_sum(task, len(cover), [], cover)


def _search_locally(work: int, goal: Goal[Target], context: ProofContext) -> None:
    """A large board sees thousands of small gains, so they are admitted at lengthening intervals."""
    structure = (task := Task(goal, context)).structure
    best = [variable - 1 for variable in structure.greedy]
    if structure.covering:
        better = (local_search.compiled_cover if twins.cores() else local_search.cover)(structure.covering, best, work)
    else:
        better = local_search.independent(structure.graph, best, work)
    start = due = time.monotonic()
    try:
        while not goal.is_met(context.bounds(task.target) & task.at_most(_cost_with(task, len(best)))):
            if time.monotonic() >= due:
                _admit(task, best)
                due = start + tuning.LocalSearch.admission_growth * (time.monotonic() - start)
            if (placed := next(better, None)) is None:
                break
            best = placed
    finally:
        _admit(task, best)


def _local_search(name: str, work: Callable[[], int]) -> Tactic:
    return Tactic(
        name,
        "heuristic",
        lambda goal, context: _cost(goal, context, tuning.LocalSearch.seconds_per_work * work()),
        lambda goal, context: _search_locally(work(), goal, context),
    )


def _biased_cost(goal: Goal[Target], context: ProofContext) -> float | None:
    seconds = _cost(goal, context, tuning.BiasedSearch.seconds)
    if seconds is None or not (structure := Task(goal, context).structure).is_packing:
        return None
    return seconds if structure.problem.variable_count <= tuning.Sets.solver_variables else None


def _search_with_bias(goal: Goal[Target], context: ProofContext) -> None:
    structure = (task := Task(goal, context)).structure
    variables, case = structure.problem.variables, Case.first(structure.problem, structure.symmetries.images)
    is_enough = (n for n in variables if goal.is_met(task.known & task.at_most(_cost_with(task, n))))
    orbits = [case.orbit(variable)[0] for variable in variables]
    for placed in process.stream(biased_search.independent, structure.graph, orbits, next(is_enough, len(variables))):
        _admit(task, placed)


TACTICS = on_boards(
    (*FINITE, QUERIES),
    Tactic("greedy bounds", "argument", _cost, _greedy_bounds),
    _local_search("brief local search", lambda: tuning.LocalSearch.brief_work),
    _local_search("short local search", lambda: tuning.LocalSearch.short_work),
    _local_search("long local search", lambda: tuning.LocalSearch.long_work),
    Tactic("biased search", "heuristic", _biased_cost, _search_with_bias),
    _local_search("longest local search", lambda: tuning.LocalSearch.longest_work),
)
