"""Getting bounds on a quantity from others, and admitting those that improve on the ledger."""

from collections.abc import Mapping
from dataclasses import replace

from chess_encodings.model.board import Board, Cell, has_more_cells
from chess_encodings.model.pieces import Detour, meaning
from prover.backends.answers import Infeasible
from prover.kernel.arithmetic import Exact, Interval
from prover.kernel.codec import encode_subject
from prover.kernel.quantities import DIAMETER, METRICAL, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import basic
from prover.kernel.rules.distance.potentials import gaps_of
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.tactic import Goal, ProofContext


def counts_moves(quantity: Quantity) -> bool:
    """Whether it is a distance, eccentricity, radius or diameter of a piece with a move rule."""
    return quantity.kind in METRICAL and quantity.has_rule


def improve(context: ProofContext, rule: str, quantity: Quantity, bounds: Interval, data: Mapping[str, object]) -> None:
    if not context.bounds(quantity).implies(bounds):
        context.admit(Step(rule, quantity, bounds, data))


def compare_with(context: ProofContext, quantity: Quantity, other: Quantity) -> None:
    """Carry over what is known of another distance, eccentricity, radius or diameter of the same piece and board."""
    data = {"other": encode_subject(other)}
    bounds = basic.order(context.ledger, Step("order", quantity, Interval(), data))
    improve(context, "order", quantity, bounds, data)


def carry_up(context: ProofContext, quantity: Quantity, far: Quantity) -> None:
    """Pass a distance's lower bound on to the quantity. For a radius, its displacement has to fit from every cell."""
    if (low := context.bounds(far).low) <= context.bounds(quantity).low:
        return
    if quantity.kind is RADIUS:
        context.admit(Step("displacement", quantity, Interval(low), {"displacement": gaps_of(far)}))
    else:
        compare_with(context, quantity, far)


def admit_refuted(context: ProofContext, engine: str, answer: Infeasible, step: Step) -> None:
    """Admit a step about a quantity with the solver's proof. If it gave none, have the other engines find one."""
    assert isinstance(step.subject, Quantity)
    if not answer.packed:
        context.certify(step.subject, step.bounds, engine)
    elif not context.report(step.subject, step.bounds, engine):
        context.admit(replace(step, lrat=answer.open))


def settle_detour(context: ProofContext, quantity: Quantity) -> bool:
    """Find the planar diameters in the definition of a `Detour`, such as P~. Other pieces need nothing."""
    what, side = meaning(quantity.piece), quantity.board[0]
    parts = what.returning(side) if isinstance(what, Detour) else ()
    return all(context.settle(Goal(Quantity(DIAMETER, part, Board.cube(side, 2)), None)) for part in parts)


def off_centre(board: Board, cell: Cell) -> int:
    return sum((2 * (x - axis.low) + 1 - axis.side) ** 2 for x, axis in zip(cell, board.axes, strict=True))


def is_small(quantity: Quantity) -> bool:
    """Whether sweeps find the value in about a second."""
    many_sweeps = quantity.rule.slides and not quantity.cells
    limit = tuning.Sweeps.small_slider_board if many_sweeps else tuning.Sweeps.small_board
    return not has_more_cells(quantity.board, limit)


def has_varied_axes(quantity: Quantity) -> bool:
    """Whether the axes differ so much, in their sides and the cells' coordinates, that few blocks of them are alike."""
    distinct = len(set(zip(quantity.board, *quantity.cells, strict=True))) if quantity.cells else 0
    return tuning.Blocks.axes_per_kind * distinct > len(quantity.board)


def upper_bound(context: ProofContext, block: Quantity) -> Exact:
    """A small block's value. A large one gets arguments only, as a solver could take as long as on the whole board."""
    context.settle(Goal(block, None), ["sweep"] if is_small(block) else [])
    return context.bounds(block).high
