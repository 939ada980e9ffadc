"""A distance on a board of any size, by a solver on the path formula.

The solver sees a few axes at first. If it finds no path there, there is none. If it finds one, the lengths of its
moves are tried on all axes, and those that they do not serve are added.
"""

from collections.abc import Sequence
from functools import partial

from chess_encodings.cnf import path as formulas
from prover.backends import engines, process
from prover.backends.answers import Answer, Infeasible, Solution
from prover.kernel.arithmetic import Interval
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import axes_of
from prover.kernel.rules.distance.lower_bounds import path_formula, projected
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import admit_refuted
from prover.search.distance import path_construction
from prover.search.distance.path_construction import Move, Stride
from prover.search.distance.projection import carry_over, projection_of
from prover.search.tactic import Goal, Instance, ProofContext, Style, Tactic

LEGEND = (
    "length_J_B: bit B of the multiple of move J; letter_J_A_M: it takes M times that along axis A; "
    "position_J_A_B: bit B of where it ends; moves, axes and bits count from 0"
)


def _solve(engine: str, with_proof: bool, distance: Quantity, moves: int) -> tuple[Answer, int]:
    """The answer, and the width of the formula that gave it. Runs in the worker."""
    if engine == "cpsat" and max(distance.board) <= tuning.Paths.integer_side:
        from chess_encodings.cpsat.path import path
        from prover.backends import cpsat

        source, target = distance.cells
        return cpsat.solve_model(*path(distance.rule, distance.board, source, target, moves)), 0
    exact = formulas.exact_width(distance.board)
    if moves >= tuning.Paths.wrapped_moves and exact > tuning.Paths.wrapped_width:
        width = min(exact + moves - 1, moves * (moves + 2), 64)  # enough that few false paths arise by wrapping
        if isinstance(answer := engines.solve(engine, with_proof, path_formula, distance, moves, width), Infeasible):
            return answer, width
    return engines.solve(engine, with_proof, path_formula, distance, moves, 0), 0


def is_far(distance: Quantity, moves: int) -> bool:
    """The solver's unchecked answer that there is no path."""
    return isinstance(process.call(_solve, "sat", False, distance, moves)[0], Infeasible)


def _multiples(solution: Solution, moves: int) -> list[int]:
    multiples = [solution.values.get(("multiple", move), 0) for move in range(moves)]
    for move, place in solution.chosen("length"):
        multiples[move] += 1 << place
    return multiples


def _moves(solution: Solution, multiples: Sequence[int]) -> list[Move]:
    moves: list[Move] = [{} for _ in multiples]
    for move, axis, letter in solution.chosen("letter"):
        if step := letter * multiples[move]:
            moves[move][axis] = step
    return moves


def _strides(distance: Quantity, smaller: Quantity, solution: Solution, multiples: Sequence[int]) -> list[Stride]:
    """The solution's multiples, with its automata if they are the piece's own, or else with one that has them."""
    automata = distance.rule.automata
    chosen = dict(solution.chosen("gait")) if smaller.piece == distance.piece else {}
    fallback = max(automata, key=lambda automaton: automaton.slides)
    strides = [(automata[chosen[move]] if move in chosen else fallback, c) for move, c in enumerate(multiples)]
    return [(automaton, c if automaton.slides and c else 1) for automaton, c in strides]


def _extend(
    engine: str, distance: Quantity, smaller: Quantity, axes: Sequence[int], strides: Sequence[Stride]
) -> list[Move] | None:
    """A path on all axes. If another piece's strides give none, the piece's own on those few axes may."""
    found = path_construction.with_strides(distance, strides)
    if found is None and smaller.piece != distance.piece:
        own = projected(distance, distance.piece, axes)
        answer, _ = process.call(_solve, engine, False, own, len(strides))
        if isinstance(answer, Solution):
            return path_construction.with_strides(
                distance, _strides(distance, own, answer, _multiples(answer, len(strides)))
            )
    return found


def by_interest(distance: Quantity) -> list[int]:
    """Distinguished axes, then one axis per gap, then one per coordinate pair, then the rest; long gaps first."""
    everywhere, distinguished = axes_of(distance), distance.rule.distinguished_axes
    gaps = [abs(target - source) for _, source, target in everywhere]
    axes = sorted(range(len(gaps)), key=lambda axis: -gaps[axis])
    for_gap = {gaps[axis]: axis for axis in axes if gaps[axis]}
    for_leg = {everywhere[axis]: axis for axis in axes if gaps[axis]}
    return list(dict.fromkeys([*range(min(distinguished, len(gaps))), *for_gap.values(), *for_leg.values(), *axes]))


def _first_count(distance: Quantity, moves: int) -> int:
    return min(len(distance.board), distance.rule.distinguished_axes + 2 * moves + 2)


def _run(engine: str, goal: Goal, context: ProofContext) -> None:
    distance, moves = goal.quantity, goal.threshold
    assert moves is not None
    ranked = by_interest(distance)
    axes = sorted(ranked[: _first_count(distance, moves)])
    while True:
        if (smaller := projection_of(distance, axes)) is None:
            smaller, axes = distance, sorted(ranked)
        context.progress(f"looking for a path of {moves} moves on {len(axes):,} axes")
        answer, width = process.call(_solve, engine, not context.trust_solver, smaller, moves)
        if isinstance(answer, Infeasible):
            if smaller is distance or not context.report(distance, Interval(moves + 1), engine):
                step = Step("no_path", smaller, Interval(moves + 1), {"moves": moves, "width": width})
                admit_refuted(context, engine, answer, step)
                carry_over(context, distance, smaller, axes)
            return
        multiples = _multiples(answer, moves)
        if smaller is distance:
            return path_construction.admit_path(context, distance, _moves(answer, multiples))
        strides, kept = _strides(distance, smaller, answer, multiples), set(axes)
        others = [axis for axis in ranked if axis not in kept]
        added = next(path_construction.failing_axes(distance, strides, others), None)
        if added is None and (found := _extend(engine, distance, smaller, axes, strides)) is not None:
            return path_construction.admit_path(context, distance, found)
        more = len(axes) + len(ranked) % 2  # then an even number is left out, which a rule of parity does not notice
        axes = sorted(axes + (others[:more] if added is None else [added]))


def path_seconds(engine: str, distance: Quantity, moves: int) -> float:
    """Building the formula, and a search that grows quickly with the number of moves."""
    rule, board = distance.rule, distance.board[: _first_count(distance, moves)]
    width = formulas.exact_width(distance.board)
    formulas.check_size(rule, board, moves, width)
    search = tuning.Paths.seconds_to_search * width * moves**3
    return (
        tuning.start_seconds(engine)
        + tuning.Paths.seconds_per_literal * formulas.literal_estimate(rule, board, moves, width)
        + search
    )


def _applies(goal: Goal) -> bool:
    return goal.quantity.kind is DISTANCE and goal.quantity.has_rule and goal.threshold is not None


def _cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    return path_seconds(engine, goal.quantity, goal.threshold or 0) if _applies(goal) else None


def instance(goal: Goal, style: Style) -> Instance | None:
    if not _applies(goal):
        return None
    return Instance(path_formula(goal.quantity, goal.threshold or 0, 0), False, True, LEGEND)


TACTICS = tuple(Tactic("path formula", e, partial(_cost, e), partial(_run, e), instance) for e in engines.SOLVERS)
