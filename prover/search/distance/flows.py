"""A leaper's distances by the flow program: CP-SAT finds potentials for a lower bound, and a path that meets it.

`chess_encodings.cpsat.flows` has the programs, and an example. The kernel checks only the potentials and the path.
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from chess_encodings.cnf.formula import Name
from chess_encodings.cpsat.flows import MOVES, NEED, axis_kinds, edge_count, flow_program, potential_program
from chess_encodings.linear import Program
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides, has_more_cells
from prover.backends import process
from prover.backends.answers import Solution
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.quantities import DISTANCE, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.potentials import Coset, Potential, gaps_of, need_and_gain
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import counts_moves
from prover.search.distance import potentials
from prover.search.distance.flow_order import Flow, schedule
from prover.search.persistence import once
from prover.search.tactic import Goal, Instance, ProofContext, Style


def is_leaping(quantity: Quantity) -> bool:
    return counts_moves(quantity) and not quantity.rule.slides


def table_size(rule: Rule) -> int:
    """The modulus of the potentials that a solver looks for."""
    steps = {abs(letter) for letter in rule.letters if letter}
    return next(m for m in (math.lcm(*steps), max(steps), 2) if m <= tuning.Potentials.largest_modulus)


def potentials_in(found: Solution, rule: Rule, board: Sides, gaps: Sequence[int]) -> list[Potential]:
    """The potential of each axis, from a solution of the potential program."""
    kinds, value, modulus = axis_kinds(rule, board, gaps), Counter(found.values), table_size(rule)
    tables = {kind: {r: value["table", kind, r] for r in range(1, modulus)} for kind in kinds}
    by_kind = {kind: Potential(value["slope", kind], modulus, table) for kind, table in tables.items()}
    return [by_kind[kind] for kind in kinds]


def _find_potentials(rule: Rule, board: Sides, gaps: Sequence[int]) -> list[Potential] | None:
    from prover.backends.optimum import optimise

    modulus, scale = table_size(rule), -(-max(map(abs, gaps)) // tuning.Flows.widest_gap) or 1
    gaps = [gap // scale + (gap - gap // scale) % modulus for gap in gaps]
    found, _ = optimise(potential_program(rule, board, gaps, modulus, tuning.Flows.gain), NEED, -1, tuning.Flows.effort)
    return None if found is None else potentials_in(found, rule, board, gaps)


def _bound_by_potentials(goal: Goal, context: ProofContext) -> None:
    """The far distances differ so little that the potentials of one serve for all."""
    far = potentials.farthest(goal.quantity)
    if far and (found := process.call(_find_potentials, far.rule, far.board, gaps_of(far))):
        potentials.bound_from_below(lambda d: potentials.admit_potentials(context, d, found), goal, context)


def _add_congruence(program: Program, number: int, change: Coset, total: int) -> None:
    """The row residue * MOVES = total, modulo the coset's modulus. Branching alone seldom finds a parity."""
    residue, modulus = change
    if modulus > 1:
        laps = program.variable(-1, program.variables[MOVES][1], "laps", number)
        program.require({MOVES: residue % modulus, laps: -modulus}, "=", total % modulus)


def _ample(rule: Rule, gaps: Sequence[int]) -> int:
    """More moves than a shortest path is likely to take."""
    return sum(abs(gap) + 4 * rule.reach for gap in gaps) * 2


def _fewest(program: Program, dimension: int, **parameters: Any) -> tuple[Solution | None, bool]:
    """On many axes the relaxation is nearly the answer, and presolve costs more than it saves."""
    from prover.backends.optimum import optimise

    if dimension > tuning.Flows.presolve_axes:
        parameters |= {"cp_model_presolve": False, "cp_model_probing_level": 0, "symmetry_level": 0}
    effort = tuning.Flows.effort * (1 + (dimension / tuning.Flows.effort_axes) ** 2)
    return optimise(program, MOVES, 1, effort, add_lp_constraints_lazily=False, **parameters)


def _bulk(rule: Rule, board: Sides, gaps: list[int]) -> tuple[Counter[Name], list[int]]:
    """Scale down gaps that are too wide for CP-SAT: moves that a shortest path is likely to make, and the gaps left.

    They are those of a path on a smaller scale, less a reserve of each kind for the program to rearrange.
    """
    counts: Counter[Name] = Counter()
    while (scale := 2 * max(map(abs, gaps)) // tuning.Flows.widest_gap) > 2:
        lattice = 2 * math.lcm(*filter(None, rule.letters))
        small = [abs(gap) // (scale * lattice) * lattice * (1 if gap > 0 else -1) for gap in gaps]
        program = flow_program(rule, board, small, 0, _ample(rule, small))
        found, _ = _fewest(program, len(board), absolute_gap_limit=2)
        before = max(map(abs, gaps))
        for (automaton, edges), times in Flow(found.values if found else {}, len(board)).words():
            sure = scale * max(0, times - lattice * (4 + len(board)))
            counts.update({MOVES: sure} | {("take", automaton, axis, *edge): sure for axis, edge in enumerate(edges)})
            gaps = [gap - sure * step for gap, (_, step, _) in zip(gaps, edges, strict=True)]
        if 2 * max(map(abs, gaps)) > before:
            break
    return counts, gaps


def _find_paths(
    distance: Quantity, least: int, congruences: Sequence[tuple[Coset, int]]
) -> Iterator[tuple[int, list[Any] | None]]:
    """First the fewest moves that the solver deems possible, and then a path. Other solutions may fit better."""
    rule, board = distance.rule, distance.board
    bulk, gaps = _bulk(rule, board, gaps_of(distance))
    floor = max(0, least - bulk[MOVES])
    for attempt in range(tuning.Flows.path_lengths * tuning.Flows.seeds if max(map(abs, gaps)) < 2**40 else 0):
        program = flow_program(rule, board, gaps, floor, floor + _ample(rule, gaps))
        for number, (change, total) in enumerate(congruences):
            _add_congruence(program, number, change, total - change[0] * bulk[MOVES])
        found, optimal = _fewest(program, len(board), random_seed=attempt, permute_variable_randomly=attempt > 0)
        if found is None:
            return
        moves = found.values.get(MOVES, 0)
        if optimal and not attempt and not bulk:
            yield moves, None
        if (path := schedule(bulk + Counter(found.values), board, *distance.cells)) is not None:
            yield moves + bulk[MOVES], path
            return
        floor = moves + (attempt % tuning.Flows.seeds == tuning.Flows.seeds - 1)


def has_programs(quantity: Quantity) -> bool:
    if not is_leaping(quantity) or not has_more_cells(quantity.board, tuning.Flows.small_board):
        return False
    return quantity.kind is not RADIUS or quantity.rule.sign_symmetric


def _cost(goal: Goal, context: ProofContext) -> float | None:
    if not has_programs(quantity := goal.quantity):
        return None
    return tuning.Solvers.seconds_cpsat + tuning.Flows.seconds_per_edge * edge_count(quantity.rule, quantity.board)


def _path_cost(goal: Goal, context: ProofContext) -> float | None:
    return _cost(goal, context) if goal.quantity.kind is DISTANCE else None


def _bound_by_path(goal: Goal, context: ProofContext) -> None:
    distance = goal.quantity
    potentials.round_up(context, distance)
    if (least := context.bounds(distance).low) == INF:
        return
    congruences = [(change, total) for _, change, total in potentials.congruences(distance)]
    for moves, path in process.stream(_find_paths, distance, int(least), congruences):
        if path is not None:
            context.admit(Step("path", distance, Interval(0, moves), {"moves": path}))
        elif moves > least:
            context.report(distance, Interval(moves), "cpsat")


def instance(goal: Goal, style: Style) -> Instance | None:
    """The flow program of the farthest distance, with redundant rows for a potential and for the congruences."""
    quantity, moves = goal.quantity, goal.threshold
    if not is_leaping(quantity) or moves is None:
        return None
    edge_count(quantity.rule, quantity.board)
    if (far := potentials.farthest(quantity)) is None:
        return None
    program = flow_program(far.rule, far.board, gaps_of(far), 0, moves)
    need, gain = need_and_gain(far, potentials.best_obvious(far)[0])
    program.require({MOVES: gain}, ">=", need)
    for number, (_, change, total) in enumerate(potentials.congruences(far)):
        _add_congruence(program, number, change, total)
    legend = f"at most {moves} leaps, on or off the board, that add up to {tuple(gaps_of(far))}"
    legend += ", which fits, up to signs, from every cell" * (quantity.kind is RADIUS)
    legend += "; take_G_A_S_M_T: how many, of automaton G, step M along axis A (from 0), from its state S to T"
    legend += f"; the others imply the last rows: a weight rises by {need}, at most {gain} a move, and any congruences"
    return Instance(program, False, False, legend)


TACTICS = (
    once("potentials", "cpsat", _cost, _bound_by_potentials, instance),
    once("flow program", "cpsat", _path_cost, _bound_by_path),
)
