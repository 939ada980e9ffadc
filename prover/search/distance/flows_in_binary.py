"""The integer programs of `leaps` for the SAT solver, with their numbers in binary. It counts far less well."""

from chess_encodings.cpsat.flows import MOVES, NEED, edge_count, flow_program, weight_program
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
from prover.search.distance import flows as leaps
from prover.search.distance import potentials as counting
from prover.search.distance.flow_order import schedule
from prover.search.tactic import Goal, ProofContext, Tactic


def _solve(program: Program) -> Solution | None:
    answer = process.call(engines.solve, "sat", False, formula_of, program)
    return decoded(program, answer) if isinstance(answer, Solution) else None


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if goal.threshold is None or not leaps.has_programs(quantity):
        return None
    return tuning.Flows.seconds_binary + tuning.Flows.seconds_per_binary_edge * edge_count(
        quantity.rule, quantity.board
    )


def _weigh(goal: Goal, context: ProofContext) -> None:
    assert goal.threshold is not None
    if (far := counting.farthest(goal.quantity)) is None:
        return
    rule, board, gaps = far.rule, far.board, gaps_of(far)
    moves = goal.threshold + (counting.rounded(far, goal.threshold) == goal.threshold)
    gain = leaps.table_size(rule) * max(1, need_and_gain(far, counting.best_obvious(far)[0])[1])
    program = weight_program(rule, board, gaps, leaps.table_size(rule), gain)
    program.require({NEED: 1}, ">=", (moves - 1) * gain + 1)
    if found := _solve(program):
        potentials = leaps.potentials_in(found, rule, board, gaps)
        counting.admit_weights(context, far, potentials)
        carry_up(context, goal.quantity, far)


def _path_cost(goal: Goal, context: ProofContext) -> float | None:
    return _cost(goal, context) if goal.quantity.kind is DISTANCE else None


def _travel(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    counting.count_moves(context, distance)
    least = context.bounds(distance).low
    if goal.threshold is None or least > goal.threshold:
        return
    most = min(goal.threshold, int(least) + tuning.Flows.spare_moves)
    found = _solve(flow_program(distance.rule, distance.board, gaps_of(distance), int(least), most))
    if found and (path := schedule(found.values, distance.board, *distance.cells)) is not None:
        context.admit(Step("path", distance, Interval(0, found.values[MOVES]), {"moves": path}))


TACTICS = (Tactic("potentials", "sat", _cost, _weigh), Tactic("flow program", "sat", _path_cost, _travel))
