"""Lower bounds by counting, with the weights that are worth a try before any solver starts."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from chess_encodings.board import Cell
from chess_encodings.errors import BadInput
from chess_encodings.moves import power
from prover.kernel.arithmetic import INF, Exact, Interval, exactly
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.kernel.steps.paths import displaced
from prover.kernel.steps.weights import Coset, Potential, form_change, gaps_of, next_congruent, weighed
from prover.tactics.base import Bench, Goal
from prover.tactics.tools.bounds import carry_up, compare_with, counts_moves
from prover.tactics.tools.invariants import invariant_forms
from prover.tactics.tools.persistence import once

NOTHING = Potential(0, 1, {})
SLOPES = {0: NOTHING, 1: Potential(1, 1, {}), -1: Potential(-1, 1, {})}
LONGEST_AXES = 4  # slopes are tried on the 1, 2, ... axes with the widest gaps
LARGEST_MODULUS = 12


def _sign(gap: int) -> int:
    return (gap > 0) - (gap < 0)


def _obvious_weights(distance: Quantity) -> Iterator[list[Potential]]:
    """Taxicab lengths on some axes; how many axes differ; and both of those in terms of a leap's steps."""
    rule, gaps = distance.rule, gaps_of(distance)
    differs = Potential(0, max(distance.board), {0: -1})
    yield [differs if gap else NOTHING for gap in gaps]
    if lead := rule.lead:
        yield [differs if gap and axis < lead else NOTHING for axis, gap in enumerate(gaps)]
    if all(gait.slides for gait in rule.gaits):  # lengths tell next to nothing
        return
    yield (slopes := [SLOPES[_sign(gap)] for gap in gaps])
    widest = sorted(range(len(gaps)), key=lambda axis: -abs(gaps[axis]))
    for count in range(1, min(LONGEST_AXES + 1, len(gaps))):
        yield [slope if axis in widest[:count] else NOTHING for axis, slope in enumerate(slopes)]
    if not rule.mirrored:
        yield [SLOPES[-(gap < 0)] for gap in gaps]
    for step in sorted({abs(letter) for gait in rule.gaits if not gait.slides for letter in gait.letters}):
        if 1 < step <= LARGEST_MODULUS:
            rounded = {s: Potential(s, step, {r: -s * r % step for r in range(1, step)}) for s in (1, -1)}
            yield [rounded.get(_sign(gap), NOTHING) for gap in gaps]
            off_step = Potential(0, step, {r: min(r, step - r) for r in range(1, step)})
            yield [off_step if gap % step else NOTHING for gap in gaps]


@lru_cache(maxsize=8)
def best_obvious(distance: Quantity) -> tuple[list[Potential], Exact]:
    return max(((weights, weighed(distance, weights)) for weights in _obvious_weights(distance)), key=lambda p: p[1])


@lru_cache(maxsize=8)
def congruences(distance: Quantity) -> list[tuple[list[int], Coset, int]]:
    """Forms, each with what one move does to it and what the whole journey does."""
    rule, board, gaps = distance.rule, distance.board, gaps_of(distance)
    return [
        (form, form_change(rule, board, form), sum(c * gap for c, gap in zip(form, gaps, strict=True)))
        for form in invariant_forms(rule, board, gaps)
    ]


def round_up(bench: Bench, distance: Quantity) -> None:
    """Raise the lower bound to a number of moves that the congruences allow."""
    for form, change, total in congruences(distance) * 2:  # a later one can undo an earlier one
        low = bench.bounds(distance).low
        if (raised := next_congruent(change, total, low)) > low:
            bench.admit(Step("congruence", distance, Interval(raised), {"form": form}))


def admit_weights(bench: Bench, distance: Quantity, potentials: Sequence[Potential]) -> None:
    if (low := weighed(distance, potentials)) > bench.bounds(distance).low:
        numbers = {potential: number for number, potential in enumerate(dict.fromkeys(potentials))}
        listed = [[p.slope, p.modulus, [list(entry) for entry in p.table.items()]] for p in numbers]
        data = {"potentials": listed, "axes": [numbers[potential] for potential in potentials]}
        bench.admit(Step("weights", distance, Interval(low), data))
    round_up(bench, distance)


def _is_cramped(quantity: Quantity, cell: Cell) -> bool:
    """Whether the cell may lack a move that others have: on some axis the longest step fits neither way."""
    reach = quantity.rule.reach
    rooms = (max(x, side - 1 - x) for x, side in zip(cell, quantity.board, strict=True))
    return quantity.rule.mirrored and any(0 < room < reach for room in rooms)


def count_moves(bench: Bench, distance: Quantity) -> None:
    """Admit all that counting says of a distance without a solver."""
    round_up(bench, distance)
    for end in distance.cells:
        in_doubt = not bench.bounds(distance).is_point and _is_cramped(distance, end)
        if in_doubt and power(distance.rule, distance.board, end) == 0:
            bench.admit(Step("count", distance.sibling("power", end), exactly(0)))
            bench.admit(Step("stranded", distance, exactly(INF)))
    if not bench.bounds(distance).is_point:
        admit_weights(bench, distance, best_obvious(distance)[0])


def _near(widest: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The widest gaps, and a little less: that changes the parity, the colour, or how many gaps are odd."""
    shorter = [max(0, gap - 1) for gap in widest]
    yield tuple(widest)
    for axis in (min(range(len(widest)), key=lambda axis: widest[axis] or INF), 0, len(widest) - 1):
        yield (*widest[:axis], shorter[axis], *widest[axis + 1 :])
    yield tuple(gap if gap % 2 else less for gap, less in zip(widest, shorter, strict=True))


def far_distances(quantity: Quantity) -> Iterator[Quantity]:
    """Distances that are no greater than the quantity, and likely to be near it."""
    board = quantity.board
    if quantity.name == "distance":
        yield quantity
    elif quantity.name != "radius":
        source = quantity.cells[0] if quantity.cells else tuple(side - 1 for side in board)
        if not quantity.cells and quantity.rule.mirrored:
            source = (0,) * len(board)
        rooms = [max(side - 1 - x, -x, key=abs) for x, side in zip(source, board, strict=True)]
        for gaps in dict.fromkeys(_near([abs(room) for room in rooms])):
            target = tuple(x + _sign(room) * gap for x, room, gap in zip(source, rooms, gaps, strict=True))
            yield quantity.sibling("distance", source, target)
    elif quantity.rule.mirrored:
        with suppress(BadInput):  # the box around a displacement may pass the limit on sides
            for shift in dict.fromkeys(_near([side // 2 for side in board])):
                yield displaced(quantity, shift)


def rounded(distance: Quantity, low: Exact) -> Exact:
    """What a lower bound would become by one of the congruences."""
    return max([low, *(next_congruent(change, total, low) for _, change, total in congruences(distance))])


def farthest(quantity: Quantity) -> Quantity | None:
    """The one of the `far_distances` that counting rates highest."""
    return max(far_distances(quantity), key=lambda far: rounded(far, best_obvious(far)[1]), default=None)


def bound_from_below(prove: Callable[[Quantity], None], goal: Goal, bench: Bench) -> None:
    """Have `prove` raise the lower bounds of far distances, until the goal is met."""
    quantity = goal.quantity
    for distance in far_distances(quantity):
        if not bench.bounds(distance).is_point:
            prove(distance)
        carry_up(bench, quantity, distance)
        if goal.is_met(bench.bounds(quantity)):
            return


def _cost(goal: Goal, bench: Bench) -> float | None:
    quantity = goal.quantity
    if not counts_moves(quantity):
        return None
    edges = sum(len(row) for gait in quantity.rule.gaits for row in gait.edges)
    axes, pairs = len(quantity.board), 1 if quantity.name == "distance" else 3
    per_axis = 4e-5 if quantity.rule.slides else 6e-6  # runs of like axes are often skipped
    return pairs * (2e-3 + 2e-5 * edges * min(axes, 300) + per_axis * axes)


def _run(goal: Goal, bench: Bench) -> None:
    quantity = goal.quantity
    corner, middle = (0,) * len(quantity.board), tuple(side // 2 for side in quantity.board)
    if quantity.name != "distance" and _is_cramped(quantity, middle):
        count_moves(bench, to_middle := quantity.sibling("distance", corner, middle))
        compare_with(bench, quantity, to_middle)
    if not goal.is_met(bench.bounds(quantity)):
        bound_from_below(partial(count_moves, bench), goal, bench)


TACTICS = (once("counting", "argument", _cost, _run),)
