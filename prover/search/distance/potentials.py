"""Lower bounds on a distance that need no solver: simple potentials, and congruences.

A potential is a function of the displacement that one move raises by only so much. The kernel's module of this name has
the rules. A far distance is one between chosen cells, which bounds an eccentricity, radius or diameter from below.

>>> from chess_encodings.model.pieces import Piece
>>> across = Quantity(DISTANCE, Piece("N"), (8, 8), ((0, 0), (7, 7)))
>>> best_obvious(across)[1], rounded(across, 5)  # x + y rises by 14, at most 3 a leap; and the parity is even
(5, 6)
"""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache, partial

from chess_encodings.errors import BadInput
from chess_encodings.model.board import Cell
from chess_encodings.model.moves import power
from prover.kernel.arithmetic import INF, Exact, Interval, exactly
from prover.kernel.quantities import DISTANCE, POWER, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.lower_bounds import displaced
from prover.kernel.rules.distance.potentials import Coset, Potential, form_change, gaps_of, next_congruent, weighed
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import carry_up, compare_with, counts_moves
from prover.search.distance.invariants import invariant_forms
from prover.search.persistence import once
from prover.search.tactic import Goal, ProofContext

NOTHING = Potential(0, 1, {})
SLOPES = {0: NOTHING, 1: Potential(1, 1, {}), -1: Potential(-1, 1, {})}


def _sign(gap: int) -> int:
    return (gap > 0) - (gap < 0)


def _obvious_potentials(distance: Quantity) -> Iterator[list[Potential]]:
    """How many axes differ; taxicab lengths on some axes; and both of those in multiples of a leap's steps."""
    rule, gaps = distance.rule, gaps_of(distance)
    differs = Potential(0, max(distance.board), {0: -1})
    yield [differs if gap else NOTHING for gap in gaps]
    if distinguished := rule.distinguished_axes:
        yield [differs if gap and axis < distinguished else NOTHING for axis, gap in enumerate(gaps)]
    if all(automaton.slides for automaton in rule.automata):  # lengths tell next to nothing
        return
    yield (slopes := [SLOPES[_sign(gap)] for gap in gaps])
    widest = sorted(range(len(gaps)), key=lambda axis: -abs(gaps[axis]))
    for count in range(1, min(tuning.Potentials.widest_axes + 1, len(gaps))):
        yield [slope if axis in widest[:count] else NOTHING for axis, slope in enumerate(slopes)]
    if not rule.sign_symmetric:
        yield [SLOPES[-(gap < 0)] for gap in gaps]
    for step in sorted(
        {abs(letter) for automaton in rule.automata if not automaton.slides for letter in automaton.letters}
    ):
        if 1 < step <= tuning.Potentials.largest_modulus:
            rounded = {s: Potential(s, step, {r: -s * r % step for r in range(1, step)}) for s in (1, -1)}
            yield [rounded.get(_sign(gap), NOTHING) for gap in gaps]
            off_step = Potential(0, step, {r: min(r, step - r) for r in range(1, step)})
            yield [off_step if gap % step else NOTHING for gap in gaps]


@lru_cache(maxsize=8)
def best_obvious(distance: Quantity) -> tuple[list[Potential], Exact]:
    bounds = ((potentials, weighed(distance, potentials)) for potentials in _obvious_potentials(distance))
    return max(bounds, key=lambda entry: entry[1])


@lru_cache(maxsize=8)
def congruences(distance: Quantity) -> list[tuple[list[int], Coset, int]]:
    """Forms, each with what one move does to it and what the whole path does."""
    rule, board, gaps = distance.rule, distance.board, gaps_of(distance)
    return [
        (form, form_change(rule, board, form), sum(c * gap for c, gap in zip(form, gaps, strict=True)))
        for form in invariant_forms(rule, board, gaps)
    ]


def round_up(context: ProofContext, distance: Quantity) -> None:
    """Raise the lower bound to a number of moves that the congruences allow."""
    for form, change, total in congruences(distance) * 2:  # a later one can undo an earlier one
        low = context.bounds(distance).low
        if (raised := next_congruent(change, total, low)) > low:
            context.admit(Step("congruence", distance, Interval(raised), {"form": form}))


def admit_potentials(context: ProofContext, distance: Quantity, potentials: Sequence[Potential]) -> None:
    if (low := weighed(distance, potentials)) > context.bounds(distance).low:
        numbers = {potential: number for number, potential in enumerate(dict.fromkeys(potentials))}
        listed = [[p.slope, p.modulus, [list(entry) for entry in p.table.items()]] for p in numbers]
        data = {"potentials": listed, "axes": [numbers[potential] for potential in potentials]}
        context.admit(Step("weights", distance, Interval(low), data))
    round_up(context, distance)


def _is_cramped(quantity: Quantity, cell: Cell) -> bool:
    """Whether the cell may lack a move that others have: on some axis the longest step fits neither way."""
    reach = quantity.rule.reach
    rooms = (max(x, side - 1 - x) for x, side in zip(cell, quantity.board, strict=True))
    return quantity.rule.sign_symmetric and any(0 < room < reach for room in rooms)


def bound_without_solver(context: ProofContext, distance: Quantity) -> None:
    """Admit what congruences, cells with no move and the simple potentials say of a distance."""
    round_up(context, distance)
    for end in distance.cells:
        in_doubt = not context.bounds(distance).is_point and _is_cramped(distance, end)
        if in_doubt and power(distance.rule, distance.board, end) == 0:
            context.admit(Step("count", distance.sibling(POWER, end), exactly(0)))
            context.admit(Step("stranded", distance, exactly(INF)))
    if not context.bounds(distance).is_point:
        admit_potentials(context, distance, best_obvious(distance)[0])


def near_gaps(widest: Sequence[int]) -> Iterator[tuple[int, ...]]:
    """The widest gaps, and a little less: that changes the parity, the colour, or how many gaps are odd."""
    shorter = [max(0, gap - 1) for gap in widest]
    yield tuple(widest)
    for axis in (min(range(len(widest)), key=lambda axis: widest[axis] or INF), 0, len(widest) - 1):
        yield (*widest[:axis], shorter[axis], *widest[axis + 1 :])
    yield tuple(gap if gap % 2 else less for gap, less in zip(widest, shorter, strict=True))


def far_distances(quantity: Quantity) -> Iterator[Quantity]:
    """Distances that are no greater than the quantity, and likely to be near it."""
    board = quantity.board
    if quantity.kind is DISTANCE:
        yield quantity
    elif quantity.kind is not RADIUS:
        source = quantity.cells[0] if quantity.cells else tuple(side - 1 for side in board)
        if not quantity.cells and quantity.rule.sign_symmetric:
            source = (0,) * len(board)
        rooms = [max(side - 1 - x, -x, key=abs) for x, side in zip(source, board, strict=True)]
        for gaps in dict.fromkeys(near_gaps([abs(room) for room in rooms])):
            target = tuple(x + _sign(room) * gap for x, room, gap in zip(source, rooms, gaps, strict=True))
            yield quantity.sibling(DISTANCE, source, target)
    elif quantity.rule.sign_symmetric:
        with suppress(BadInput):  # the box around a displacement may pass the limit on sides
            for shift in dict.fromkeys(near_gaps([side // 2 for side in board])):
                yield displaced(quantity, shift)


def rounded(distance: Quantity, low: Exact) -> Exact:
    """What a lower bound would become by one of the congruences."""
    return max([low, *(next_congruent(change, total, low) for _, change, total in congruences(distance))])


def farthest(quantity: Quantity) -> Quantity | None:
    """The one of the `far_distances` whose lower bound without a solver is highest."""
    return max(far_distances(quantity), key=lambda far: rounded(far, best_obvious(far)[1]), default=None)


def bound_from_below(prove: Callable[[Quantity], None], goal: Goal, context: ProofContext) -> None:
    """Have `prove` raise the lower bounds of far distances, until the goal is met."""
    quantity = goal.quantity
    for distance in far_distances(quantity):
        if not context.bounds(distance).is_point:
            prove(distance)
        carry_up(context, quantity, distance)
        if goal.is_met(context.bounds(quantity)):
            return


def _cost(goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if not counts_moves(quantity):
        return None
    edges = sum(len(row) for automaton in quantity.rule.automata for row in automaton.edges)
    axes, pairs = len(quantity.board), 1 if quantity.kind is DISTANCE else tuning.Potentials.far_distances
    options = tuning.Potentials
    per_axis = options.seconds_per_slider_axis if quantity.rule.slides else options.seconds_per_leaper_axis
    automata = options.seconds_per_edge * edges * min(axes, options.first_axes)
    return pairs * (options.seconds + automata + per_axis * axes)


def _run(goal: Goal, context: ProofContext) -> None:
    quantity = goal.quantity
    corner, centre = (0,) * len(quantity.board), tuple(side // 2 for side in quantity.board)
    if quantity.kind is not DISTANCE and _is_cramped(quantity, centre):
        bound_without_solver(context, to_centre := quantity.sibling(DISTANCE, corner, centre))
        compare_with(context, quantity, to_centre)
    if not goal.is_met(context.bounds(quantity)):
        bound_from_below(partial(bound_without_solver, context), goal, context)


TACTICS = (once("simple potentials", "argument", _cost, _run),)
