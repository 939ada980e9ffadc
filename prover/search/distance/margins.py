"""A leaper's eccentricity, radius or diameter on a wide board, from that on a narrow one.

A margin is cut off each axis, and what remains is the core. A fixed list of long moves crosses the margins, so their
number plus the core's value bounds the whole. A knight's (2, 1) and (1, 2) together cross a margin of 3 on both axes.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

from chess_encodings.clock import tick
from chess_encodings.cpsat.flows import Edge, moving_layers
from chess_encodings.model.board import Cell, Sides
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.quantities import DISTANCE, ECCENTRICITY, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.blocks import core_of
from prover.search import tuning
from prover.search.bounds import compare_with, improve, is_small, upper_bound
from prover.search.distance.flow_order import heaviest_word
from prover.search.distance.flows import is_leaping
from prover.search.persistence import once
from prover.search.tactic import Goal, ProofContext


def _moves_across(
    automata: Sequence[Sequence[Sequence[Edge]]], reach: int, cuts: Sequence[int]
) -> Counter[Cell] | None:
    """Few moves whose steps add up to at least the cuts: the longest steps go to the axes with the most left."""
    left, moves = list(cuts), Counter[Cell]()

    def score(axis: int, step: int) -> int | None:
        rest = max(0, left[axis])
        evens_out = rest > 0 and step % reach == rest % reach != 0  # or the last long steps would overshoot
        return min(step, rest) * rest + 2 * reach**2 * evens_out if step > 0 else None

    while max(left) > 0:
        tick()
        word = heaviest_word(dict(enumerate(automata)), score)
        move = tuple(step for _, step, _ in word[1]) if word else (0,) * len(left)
        useful = [(cut, step) for cut, step in zip(left, move, strict=True) if cut > 0 and step]
        if not useful:
            return None
        moves[move] += (times := max(1, min(cut // step for cut, step in useful) // tuning.Margins.caution))
        left[:] = [cut - times * step for cut, step in zip(left, move, strict=True)]
    return moves


def _halves(board: Sides) -> Sides:
    """The box in which just the steps of at most half a side fit."""
    return tuple(side // 2 + 1 for side in board)


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if not is_leaping(quantity) or quantity.kind is DISTANCE or not quantity.rule.sign_symmetric:
        return None
    if (
        len(quantity.board) > tuning.Margins.most_axes
        or max(quantity.gaps) < tuning.Margins.least_gap * quantity.rule.reach
    ):
        return None
    return tuning.Margins.seconds + tuning.Margins.seconds_per_axis_pair * len(quantity.board) ** 2


def _cuttings(quantity: Quantity) -> Iterator[tuple[list[int], Counter[Cell]]]:
    """Widths to cut off, with the moves across them. Exact fits go first: they keep a cube, of which more is known."""
    gaps, reach = quantity.gaps, quantity.rule.reach
    automata = moving_layers(quantity.rule, _halves(quantity.board))
    narrowest = reach if quantity.kind is RADIUS else 2 * reach - 1
    later = []
    for kept in [*range(3 * reach, 5 * reach)[: tuning.Margins.most_cores], 8 * reach, 16 * reach]:
        if kept >= max(gaps) or not (moves := _moves_across(automata, reach, [gap - kept for gap in gaps])):
            break
        crossed = [sum(times * move[axis] for move, times in moves.items()) for axis in range(len(gaps))]
        cuts = [max(0, min(cut, gap - narrowest)) for cut, gap in zip(crossed, gaps, strict=True)]
        if kept < 5 * reach and all(cut == gap - kept for cut, gap in zip(cuts, gaps, strict=True)):
            yield cuts, moves
        elif kept == 3 * reach or is_small(core_of(quantity, cuts)):
            later.append((cuts, moves))
    yield from later


def _run(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    for cuts, moves in _cuttings(quantity):
        data = {"cuts": cuts, "moves": [[times, list(move)] for move, times in moves.items()]}
        total = moves.total() + upper_bound(context, core_of(quantity, cuts))
        improve(context, "margins", quantity, Interval(0, total), data)
        if goal.is_met(context.bounds(quantity)):
            return


def _distance_cost(goal: Goal, context: ProofContext) -> float | None:
    """A last resort for a path that is too long to write out, as on a long and narrow board."""
    distance = goal.quantity
    if distance.kind is not DISTANCE or context.bounds(distance).high < INF:
        return None
    return _cost(Goal(distance.sibling(ECCENTRICITY, distance.cells[0]), None), context)


def _by_eccentricity(goal: Goal, context: ProofContext) -> None:
    eccentricity = goal.quantity.sibling(ECCENTRICITY, goal.quantity.cells[0])
    upper_bound(context, eccentricity)
    compare_with(context, goal.quantity, eccentricity)


TACTICS = (once("margins", "argument", _cost, _run), once("eccentricity", "argument", _distance_cost, _by_eccentricity))
