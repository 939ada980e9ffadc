"""A leaper's eccentricity, radius or diameter on a wide board, from that on a narrow one."""

from collections import Counter
from collections.abc import Iterator, Sequence

from chess_encodings.board import Board, Cell
from chess_encodings.clock import tick
from chess_encodings.cpsat.flows import Edge, moving_layers
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.quantity import Quantity
from prover.kernel.steps.blocks import core_of, widest_gaps
from prover.tactics.base import Bench, Goal
from prover.tactics.leaps import is_leaping
from prover.tactics.tools.bounds import compare_with, improve, is_small, upper_bound
from prover.tactics.tools.persistence import once
from prover.tactics.tools.schedule import heaviest_word

MOST_AXES = 300
MOST_CORES = 200  # sizes of the narrow board that are tried
CAUTION = 4  # a move is repeated for at most this fraction of what is left, so that the axes stay in step


def _crossing(gaits: Sequence[Sequence[Sequence[Edge]]], reach: int, cuts: Sequence[int]) -> Counter[Cell] | None:
    """Few moves whose steps add up to at least the cuts: the longest steps go to the axes with the most left."""
    left, moves = list(cuts), Counter[Cell]()

    def score(axis: int, step: int) -> int | None:
        rest = max(0, left[axis])
        evens_out = rest > 0 and step % reach == rest % reach != 0  # or the last long steps would overshoot
        return min(step, rest) * rest + 2 * reach**2 * evens_out if step > 0 else None

    while max(left) > 0:
        tick()
        word = heaviest_word(dict(enumerate(gaits)), score)
        move = tuple(step for _, step, _ in word[1]) if word else (0,) * len(left)
        useful = [(cut, step) for cut, step in zip(left, move, strict=True) if cut > 0 and step]
        if not useful:
            return None
        moves[move] += (times := max(1, min(cut // step for cut, step in useful) // CAUTION))
        left[:] = [cut - times * step for cut, step in zip(left, move, strict=True)]
    return moves


def _halves(board: Board) -> Board:
    """The box in which just the steps of at most half a side fit."""
    return tuple(side // 2 + 1 for side in board)


def _reach(quantity: Quantity) -> int:
    return quantity.rule.reach


def _cost(goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if not is_leaping(quantity) or quantity.name == "distance" or not quantity.rule.mirrored:
        return None
    if len(quantity.board) > MOST_AXES or max(widest_gaps(quantity)) < 6 * _reach(quantity):
        return None
    return 0.05 + 1e-4 * len(quantity.board) ** 2


def _plans(quantity: Quantity) -> Iterator[tuple[list[int], Counter[Cell]]]:
    """Cuts with their moves. Those that come out even go first: they keep a cube a cube, of which more is known."""
    gaps, reach = widest_gaps(quantity), _reach(quantity)
    gaits = moving_layers(quantity.rule, _halves(quantity.board))
    narrowest = reach if quantity.name == "radius" else 2 * reach - 1
    later = []
    for kept in [*range(3 * reach, 5 * reach)[:MOST_CORES], 8 * reach, 16 * reach]:
        if kept >= max(gaps) or not (moves := _crossing(gaits, reach, [gap - kept for gap in gaps])):
            break
        crossed = [sum(times * move[axis] for move, times in moves.items()) for axis in range(len(gaps))]
        cuts = [max(0, min(cut, gap - narrowest)) for cut, gap in zip(crossed, gaps, strict=True)]
        if kept < 5 * reach and all(cut == gap - kept for cut, gap in zip(cuts, gaps, strict=True)):
            yield cuts, moves
        elif kept == 3 * reach or is_small(core_of(quantity, cuts)):
            later.append((cuts, moves))
    yield from later


def _run(goal: Goal, bench: Bench) -> None:
    quantity = goal.quantity
    for cuts, moves in _plans(quantity):
        data = {"cuts": cuts, "moves": [[times, list(move)] for move, times in moves.items()]}
        total = moves.total() + upper_bound(bench, core_of(quantity, cuts))
        improve(bench, "margins", quantity, Interval(0, total), data)
        if goal.is_met(bench.bounds(quantity)):
            return


def _distance_cost(goal: Goal, bench: Bench) -> float | None:
    """A last resort for a path that is too long to write out, as on a long and narrow board."""
    distance = goal.quantity
    if distance.name != "distance" or bench.bounds(distance).high < INF:
        return None
    cost = _cost(Goal(distance.sibling("eccentricity", distance.cells[0]), None), bench)
    return cost and cost + 15


def _by_eccentricity(goal: Goal, bench: Bench) -> None:
    eccentricity = goal.quantity.sibling("eccentricity", goal.quantity.cells[0])
    upper_bound(bench, eccentricity)
    compare_with(bench, goal.quantity, eccentricity)


TACTICS = (once("margins", "argument", _cost, _run), once("eccentricity", "argument", _distance_cost, _by_eccentricity))
