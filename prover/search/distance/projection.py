"""Bounds that carry over from an easier question: about fewer axes, or about a piece with more or fewer moves.

Projection: on some of the axes, a queen's move looks like a queen's move or a stand. So her diameter on 8^100 is at
least that on 8^3. Inclusion: she has all the moves of a rook, so her distances are at most the rook's.
"""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import combinations

from chess_encodings.model.board import has_more_cells
from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import Piece, dimension_of, rule_of
from prover.kernel.arithmetic import Interval
from prover.kernel.codec import encode_piece
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance import basic, lower_bounds
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import counts_moves, improve
from prover.search.tactic import DELEGATES, Goal, ProofContext, Tactic

WIDEST = Piece("Q")  # it has the moves of every slider, and its axes are independent
STANDARD_IMAGES = (*map(Piece, ("R~", "Q~", "K")), WIDEST)


def _images(piece: Piece) -> Iterator[Piece]:
    """Guesses at what the piece's moves look like on fewer axes, the most faithful first. The kernel judges them."""
    yield piece
    steps = [step for step in piece.args if isinstance(step, int) and step]
    if piece.name == "slider":
        yield Piece("slider", (1, steps[-1]))
    elif 1 < len(steps) <= 3:
        kept = dict.fromkeys(part for count in range(1, len(steps) + 1) for part in combinations(steps, count))
        yield Piece("|", tuple(Piece(piece.name, part) for part in kept))
    yield from STANDARD_IMAGES


def projection_of(quantity: Quantity, axes: Sequence[int]) -> Quantity | None:
    """A quantity on these axes, which ascend, that is at most this one."""
    if len(axes) == len(quantity.board):
        return quantity
    for image in () if dimension_of(quantity.piece) else _images(quantity.piece):
        if lower_bounds.projects(quantity.rule, rule_of(image), len(quantity.board), axes):
            return lower_bounds.projected(quantity, image, axes)
    return None


def carry_over(context: ProofContext, quantity: Quantity, smaller: Quantity, axes: Sequence[int]) -> None:
    bounds = Interval(context.bounds(smaller).low)
    improve(context, "projection", quantity, bounds, {"axes": list(axes), "piece": encode_piece(smaller.piece)})


def _is_large(goal: Goal) -> bool:
    quantity = goal.quantity
    applies = counts_moves(quantity) and goal.threshold is not None
    return applies and has_more_cells(quantity.board, tuning.Projection.large_board)


def _projection_cost(goal: Goal, context: ProofContext) -> float | None:
    has_many_axes = len(goal.quantity.board) > tuning.Projection.few_axes
    return DELEGATES if _is_large(goal) and goal.quantity.kind is not DISTANCE and has_many_axes else None


def _project(goal: Goal, context: ProofContext) -> None:
    """To the widest axes: as many as can be counted, then as many as can be listed."""
    quantity, board, distinguished = goal.quantity, goal.quantity.board, goal.quantity.rule.distinguished_axes
    widest = sorted(range(len(board)), key=lambda axis: (axis >= distinguished, -board[axis]))
    del widest[tuning.Projection.countable_axes :]
    sides = tuple(board[axis] for axis in widest)
    listable = sum(not has_more_cells(sides[: n + 1], tuning.Projection.large_board) for n in range(20))
    for count in (len(widest), listable):
        axes = sorted(widest[:count])
        if (
            1 < count < len(board)
            and not goal.is_met(context.bounds(quantity))
            and (smaller := projection_of(quantity, axes))
        ):
            context.settle(Goal(smaller, goal.threshold))
            carry_over(context, quantity, smaller, axes)


def _relative(number: int, quantity: Quantity) -> Piece | None:
    """A union's parts, and the widest slider. A single distance of that one is no easier to find."""
    parts = [part for part in quantity.piece.args if isinstance(part, Piece)]
    relatives = parts if quantity.kind is DISTANCE or quantity.piece == WIDEST else [WIDEST, *parts]
    return relatives[number] if number < len(relatives) else None


def _inclusion_cost(number: int, goal: Goal, context: ProofContext) -> float | None:
    applies = _is_large(goal) and _relative(number, goal.quantity)
    return tuning.Projection.seconds_per_axis * len(goal.quantity.board) if applies else None


def _include(number: int, goal: Goal, context: ProofContext) -> None:
    quantity, piece = goal.quantity, _relative(number, goal.quantity)
    assert piece is not None
    other = Quantity(quantity.kind, piece, quantity.board, quantity.cells)
    if includes(other.rule, quantity.rule, quantity.board) or includes(quantity.rule, other.rule, quantity.board):
        context.settle(Goal(other, goal.threshold))
        data = {"piece": encode_piece(piece)}
        bounds = basic.inclusion(context.ledger, Step("inclusion", quantity, Interval(), data))
        improve(context, "inclusion", quantity, bounds, data)


TACTICS = (
    Tactic("projection", "argument", _projection_cost, _project),
    *(Tactic(f"inclusion {n + 1}", "argument", partial(_inclusion_cost, n), partial(_include, n)) for n in range(4)),
)
