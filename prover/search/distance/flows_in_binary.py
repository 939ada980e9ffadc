"""The flow and potential programs for the SAT solver, with numbers in binary. It is far weaker than CP-SAT here."""

from chess_encodings.cpsat.flows import MOVES, NEED, edge_count, flow_program, potential_program
from chess_encodings.linear import Program
from prover.backends import engines, process
from prover.backends.adders import decoded, formula_of
from prover.backends.answers import Solution
from prover.kernel.arithmetic import Interval
from prover.kernel.quantities import DISTANCE
from prover.kernel.rules.distance.potentials import gaps_of, need_and_gain
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import carry_up
from prover.search.distance import flows, potentials
from prover.search.distance.flow_order import schedule
from prover.search.tactic import Goal, ProofContext, Tactic


def _solve(program: Program) -> Solution | None:
    answer = process.call(engines.solve, "sat", False, formula_of, program)
    return decoded(program, answer) if isinstance(answer, Solution) else None


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if goal.threshold is None or not flows.has_programs(quantity):
        return None
    edges = edge_count(quantity.rule, quantity.board)
    return tuning.Flows.seconds_binary + tuning.Flows.seconds_per_binary_edge * edges


def _bound_by_potentials(goal: Goal, context: ProofContext) -> None:
    assert goal.threshold is not None
    if (far := potentials.farthest(goal.quantity)) is None:
        return
    rule, board, gaps = far.rule, far.board, gaps_of(far)
    moves = goal.threshold + (potentials.rounded(far, goal.threshold) == goal.threshold)
    gain = flows.table_size(rule) * max(1, need_and_gain(far, potentials.best_obvious(far)[0])[1])
    program = potential_program(rule, board, gaps, flows.table_size(rule), gain)
    program.require({NEED: 1}, ">=", (moves - 1) * gain + 1)
    if found := _solve(program):
        potentials.admit_potentials(context, far, flows.potentials_in(found, rule, board, gaps))
        carry_up(context, goal.quantity, far)


def _path_cost(goal: Goal, context: ProofContext) -> float | None:
    return _cost(goal, context) if goal.quantity.kind is DISTANCE else None


def _bound_by_path(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    potentials.bound_without_solver(context, distance)
    least = context.bounds(distance).low
    if goal.threshold is None or least > goal.threshold:
        return
    most = min(goal.threshold, int(least) + tuning.Flows.spare_moves)
    found = _solve(flow_program(distance.rule, distance.board, gaps_of(distance), int(least), most))
    if found and (path := schedule(found.values, distance.board, *distance.cells)) is not None:
        context.admit(Step("path", distance, Interval(0, found.values[MOVES]), {"moves": path}))


TACTICS = (
    Tactic("potentials", "sat", _cost, _bound_by_potentials),
    Tactic("flow program", "sat", _path_cost, _bound_by_path),
)
