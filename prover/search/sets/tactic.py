"""Any condition on sets, by the solvers. A solution gives one bound; LP duals or a refutation give the other."""

import math
from fractions import Fraction
from functools import partial
from typing import cast
from weakref import WeakKeyDictionary

from chess_encodings.errors import TooLarge
from chess_encodings.model.board import FINITE
from prover.backends import lanes, process
from prover.backends.answers import Solution
from prover.backends.cubes import Effort, Split
from prover.faults import Fault
from prover.kernel.arithmetic import INF, OPERATIONS, Exact
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.sets import duals
from prover.kernel.step import Rejected, Step
from prover.search import tuning
from prover.search.sets import branching, exports, models
from prover.search.sets.subtrees import Tree, data_of
from prover.search.sets.task import Task, is_optimum
from prover.search.tactic import QUERIES, Goal, ProofContext, Tactic, Target, on_boards

# For each proof in progress, the searches whose time slice ran out.
_trees: WeakKeyDictionary[LedgerView, dict[tuple[Target, Exact], Tree]] = WeakKeyDictionary()
_splits: WeakKeyDictionary[LedgerView, dict[tuple[Target, Exact], tuple[list[models.Cut], Split]]] = WeakKeyDictionary()


def _cost(engine: str, goal: Goal[Target], context: ProofContext) -> float | None:
    """The time to state the problem. The search itself cannot be foreseen, so the time slices take care of it."""
    if not is_optimum(goal.quantity):
        return None
    structure = Task(goal, context).structure
    if engine != "sat" and structure.problem.variable_count > (most := tuning.Sets.solver_variables):
        raise TooLarge(f"it has {structure.problem.variable_count:,} variables, and the limit for an LP is {most:,}")
    return tuning.start_seconds(engine) + tuning.Sets.seconds_per_term * structure.terms


def _relaxation_cost(goal: Goal[Target], context: ProofContext) -> float | None:
    seconds = _cost("lp", goal, context)
    return None if seconds is None or Task(goal, context).objective is None else seconds


def _relax(goal: Goal[Target], context: ProofContext) -> None:
    """The best bound that one LP gives."""
    structure, cost = (task := Task(goal, context)).structure, task.objective
    assert cost
    unit = Fraction(math.gcd(*(int(factor * cost.denominator) for _, factor in cost.terms)), cost.denominator)
    middle = cost.least + unit * (sum(abs(factor) for _, factor in cost.terms) // (2 * unit) + 1)
    problem, table = task.problem(middle), structure.symmetries
    if len(problem.rows) == len(structure.problem.rows):
        return
    margin, entries = process.call(branching.first_bound, problem, table.images, structure.lines)
    highest = cost.least + sum(abs(factor) for _, factor in cost.terms)
    aim = OPERATIONS["+"](0, min(highest, middle - unit * (math.floor(margin + 1e-4) + 1)))
    if not context.bounds(task.target).implies(task.at_least(aim)):
        step = Step("duals", task.target, task.at_least(aim), data_of(entries, len(problem.rows)) | table.data())
        try:
            duals.duals(context.ledger, step)  # the row of another bound may be scaled otherwise
        except Rejected:
            return
        context.admit(step)


def _branch(goal: Goal[Target], context: ProofContext) -> None:
    trees, task = _trees.setdefault(context.ledger, {}), Task(goal, context)
    while current := task.renewed():
        structure, key = current.structure, (current.target, current.aim)
        if key not in trees:
            goal_rows = len((problem := current.problem(current.aim)).rows) - len(structure.problem.rows)
            trees[key] = Tree(branching.Search(problem, goal_rows, structure.symmetries.images, structure.lines))
        if (found := trees[key].advance()) is not None:
            del trees[key]
            current.admit_solution(found)
        elif trees[key].is_closed:
            current.admit_none("duals", current.aim, trees.pop(key).data() | structure.symmetries.data())


def _admit_better(task: Task, ones: set[int], engine: str) -> None:
    if task.cost_of(ones) >= task.aim:
        raise Fault(f"{engine} gave a solution that is not as good as was asked")
    task.admit_solution(ones)


def _effort() -> Effort:
    """Cubes are more work than the whole, so one lane takes the whole."""
    options, width = tuning.Cubes, lanes.count()
    cubes = min(options.most, options.per_lane * width) if width > 1 else 1
    return Effort(options.conflicts, cubes, options.probed, options.candidates)


def _by_sat(goal: Goal[Target], context: ProofContext) -> None:
    splits, task = _splits.setdefault(context.ledger, {}), Task(goal, context)
    while current := task.renewed():
        aim, shape, with_proof = current.aim, current.structure.shape, not context.trust_solver
        key = current.target, aim
        cuts, first = splits.get(key) or process.call(models.by_sat, current.problem(aim), shape, with_proof, _effort())
        data = shape | {"cuts": cuts}
        if isinstance(first, Split):
            splits[key], data["split"] = (cuts, first), first.tree
            answer = first.conquer(with_proof)
            del splits[key]
        else:
            answer = first if isinstance(first, Solution) else [first]
        if isinstance(answer, Solution):
            _admit_better(current, {cast(int, variable) for (variable,) in answer.values}, "sat")
        elif not context.report(current.target, current.at_least(aim), "sat"):
            current.admit_none("no_solution", aim, data, [refutation.open for refutation in answer])


def _by_cpsat(goal: Goal[Target], context: ProofContext) -> None:
    task = Task(goal, context)
    while current := task.renewed():
        objective = current.objective if goal.threshold is None else None
        aim = current.best if objective else current.aim
        best: Exact = INF
        for ones in process.stream(models.by_cpsat, current.problem(aim), objective):
            if (best := min(best, current.cost_of(ones))) >= aim:
                raise Fault("cpsat gave a solution that is not as good as was asked")
            current.admit_solution(ones)
        if (objective or best >= aim) and not context.certify(
            current.target, current.at_least(min(best, aim)), "cpsat"
        ):
            return


TACTICS = on_boards(
    (*FINITE, QUERIES),
    Tactic("relaxation", "lp", _relaxation_cost, _relax),
    Tactic("branching", "lp", partial(_cost, "lp"), _branch),
    Tactic("rows", "sat", partial(_cost, "sat"), _by_sat, exports.instance),
    Tactic("rows", "cpsat", partial(_cost, "cpsat"), _by_cpsat),
)
