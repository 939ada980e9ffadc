"""Distance, eccentricity, radius and diameter by a solver on a layers formula, for a board that can be listed."""

from functools import partial

from chess_encodings.cnf.enclosure import enclosure
from chess_encodings.model.board import FINITE, cell_at, cells, size
from prover.backends import engines, process
from prover.backends.answers import Infeasible, Solution
from prover.faults import Fault
from prover.kernel.arithmetic import INF, Interval, exactly
from prover.kernel.quantities import DISTANCE, ECCENTRICITY, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.basic import layers_formula
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import admit_refuted, compare_with, counts_moves
from prover.search.distance.single_source import gates
from prover.search.tactic import SYMMETRY_WARNING, Goal, Instance, ProofContext, Style, Tactic, on_boards


def _cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    if not counts_moves(goal.quantity) or goal.threshold is None:
        return None
    quantity = goal.quantity
    one_move = gates(quantity.rule, quantity.board)
    if goal.threshold >= 2 * size(quantity.board):
        return None
    return tuning.start_seconds(engine) + tuning.Solvers.seconds_per_gate * one_move * (goal.threshold + 1)


def _bound(context: ProofContext, engine: str, quantity: Quantity, moves: int, at_most: bool) -> Solution | None:
    """Prove that the quantity is at most `moves` (or else greater), or return the solution that stands against it."""
    answer = process.call(engines.solve, engine, not context.trust_solver, layers_formula, quantity, moves, at_most)
    bounds = Interval(0, moves) if at_most else Interval(moves + 1)
    if isinstance(answer, Solution):
        return answer
    admit_refuted(context, engine, answer, Step("layers", quantity, bounds, {"moves": moves, "at_most": int(at_most)}))
    return None


def _run(engine: str, goal: Goal, context: ProofContext) -> None:
    quantity, moves = goal.quantity, goal.threshold
    assert moves is not None
    at_most = quantity.kind is not RADIUS
    if (solution := _bound(context, engine, quantity, moves, at_most)) is None:
        return
    found = [*solution.chosen("source")[:1], *solution.chosen("target")[:1]]
    witness = quantity.sibling(DISTANCE if at_most else ECCENTRICITY, *found) if len(found) == 1 + at_most else None
    if witness is None or _bound(context, engine, witness, moves, not at_most) is not None:
        raise Fault(f"{engine} gave a witness that does not hold")
    compare_with(context, quantity, witness)


def instance(goal: Goal, style: Style) -> Instance | None:
    if not counts_moves(goal.quantity) or goal.threshold is None:
        return None
    quantity, at_most = goal.quantity, goal.quantity.kind is not RADIUS
    gates(quantity.rule, quantity.board)
    starts = list(cells(quantity.board)) if style.keeps_symmetries else None
    formula = layers_formula(quantity, min(goal.threshold, size(quantity.board)), at_most, starts)
    meaning = "source_X: the piece starts on cell X; within_T_X: cell X is within T moves of it"
    meaning += "; target_X: cell X is too far" * at_most + f". {SYMMETRY_WARNING}" * (not quantity.cells and not starts)
    return Instance(formula, at_most, True, meaning)


def _enclosure_cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if (
        not counts_moves(goal.quantity)
        or context.bounds(quantity).high < INF
        or (quantity.kind is RADIUS and not quantity.is_reversible)
    ):
        return None
    if goal.threshold is not None and goal.threshold < min(sum(quantity.board), size(quantity.board)):
        return None
    return tuning.start_seconds(engine) + tuning.Solvers.seconds_per_gate * gates(quantity.rule, quantity.board)


def _enclose(engine: str, goal: Goal, context: ProofContext) -> None:
    """Look for a set of cells that the piece cannot leave."""
    quantity, board = goal.quantity, goal.quantity.board
    source = quantity.cells[0] if quantity.cells else cell_at(board, size(board) - 1)
    target = quantity.cells[1] if quantity.kind is DISTANCE else None
    answer = process.call(engines.solve, engine, False, enclosure, quantity.rule, board, source, target)
    if isinstance(answer, Infeasible):
        return
    inside = set(answer.chosen("inside"))
    apart = quantity.sibling(DISTANCE, source, target or next((c for c in cells(board) if c not in inside), source))
    context.admit(Step("enclosure", apart, exactly(INF), {"cells": sorted(inside)}))
    compare_with(context, quantity, apart)


TACTICS = on_boards(
    FINITE,
    *(Tactic("layers", e, partial(_cost, e), partial(_run, e), instance) for e in engines.SOLVERS),
    *(Tactic("enclosure", e, partial(_enclosure_cost, e), partial(_enclose, e)) for e in engines.SOLVERS),
)
