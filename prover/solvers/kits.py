"""Plans for the hardest covers, from a list of all kits. A kit is the moves of a plan, in no order.

There are far fewer kits than plans, and the gaps that a kit could close on an axis with no ends are a quick filter.
A plan closes a gap if it takes each crossing of that gap, wherever on the axis it lies.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import chain, combinations_with_replacement, islice, permutations, product
from operator import and_, or_

import numpy
from numpy.typing import NDArray

from chess_encodings.clock import tick
from chess_encodings.defeats import Options, members
from chess_encodings.plans import Axis, Crossing, Plan, is_free
from chess_encodings.rule import Rule
from prover.solvers.plans import Crossings

MAX_SUMS = 10**9  # in the list of kits, which then takes some seconds and 1 GB
MAX_MOVES = 5
TRIED = 5000  # kits, for one pair
MAX_HOPELESS = 50_000  # choices of gaps; with more, a far pair is likelier than a cover
COMPARED = 30  # kits, from the first that will do
STALE_GAPS = 20  # for each plan; after so many, enumerating afresh with the new plans is quicker than skipping


def listed_gait(rule: Rule, axes: Sequence[Axis], moves: int) -> int | None:
    """The number of a free gait that slides both ways, if the axes are all alike and its kits can be listed."""
    side = axes[0][0]
    if len(set(axes)) > 1 or not 0 < moves <= MAX_MOVES:
        return None
    for number, gait in enumerate(rule.gaits):
        kits = math.comb(len(gait.lengths((side,))) + moves - 1, moves)
        sums = kits * (len(gait.letters) ** moves + side)
        if is_free(gait) and gait.slides and gait.mirrored and 0 < sums <= MAX_SUMS:
            return number
    return None


class Kits:
    """All kits of one gait. For each gap, the kits that may close it are bits, with the most useful first."""

    def __init__(self, rule: Rule, number: int, axis: Axis, moves: int) -> None:
        self._crossings, self._number, self._axis = Crossings(rule, [axis]), number, axis
        gait, side = rule.gaits[number], axis[0]
        kits = chain.from_iterable(combinations_with_replacement(gait.lengths((side,)), moves))
        lengths = numpy.fromiter(kits, numpy.int32).reshape(-1, moves)
        makes = numpy.zeros((len(lengths), side + 1), bool)  # the last column collects what overshoots
        for word in product(gait.letters, repeat=moves):
            tick()
            makes[numpy.arange(len(lengths)), abs(lengths @ numpy.array(word)).clip(0, side)] = True
        order = numpy.argsort(makes[:, :side].sum(axis=1), kind="stable")[::-1]
        self._lengths = lengths[order]
        self._making = numpy.packbits(makes[order, :side], axis=0).T.copy()
        self._closing = self._making.copy()  # less the kits that were put in order and fell short
        self._closed = cache(self._closed_by_orders)

    def plan_for(self, crossings: Sequence[Crossing]) -> Plan | None:
        wanted = self._crossings.bits((self._axis, crossing) for crossing in crossings)
        orders = (self._orders(kit).items() for kit in _kits_in(self._making, (abs(y - x) for x, y in crossings)))
        return _best([(taken, plan) for plan, taken in plans if taken & wanted == wanted] for plans in orders)

    def plans_for_gaps(self, axes: int, known: Iterable[Plan], besides: Iterable[Crossing] = ()) -> Iterator[Plan]:
        """For each choice of so many gaps that no known plan closes, a plan that does, if one is found.

        It closes the gaps of the crossings `besides` too. The kernel checks a cover gap by gap, and has to look at
        single crossings only for the choices that remain.
        """
        side, always = self._axis[0], sum({1 << abs(y - x) for x, y in besides})
        served, plans, hopeless = [0] * side, 0, set[int]()

        def record(plan: Plan) -> None:
            nonlocal plans
            for gap in members(self._crossings.gaps_closed(reduce(self._crossings.after, plan, self._crossings.still))):
                served[gap] |= 1 << plans
            plans += 1

        for earlier in known:
            record(earlier)
        before = -1
        while before < plans:
            before, stale = plans, 0
            for picks, _ in Options(served, plans).defeats((1 << plans) - 1, [((1 << side) - 1, axes)]):
                gaps = sum(1 << gap for _, gap in picks)
                if reduce(and_, (served[gap] for _, gap in picks), (1 << plans) - 1):
                    if (stale := stale + 1) > STALE_GAPS * plans:
                        break
                elif gaps not in hopeless and (plan := self._plan_closing(gaps | always)):
                    record(plan)
                    yield plan
                elif len(hopeless) < MAX_HOPELESS:
                    hopeless.add(gaps)
                else:
                    return

    def _plan_closing(self, gaps: int) -> Plan | None:
        orders = map(self._closed, _kits_in(self._closing, members(gaps)))
        return _best([(closed, plan) for closed, plan in plans if closed & gaps == gaps] for plans in orders)

    def _orders(self, kit: int) -> dict[Plan, int]:
        """The crossings that each order of the kit's moves takes."""
        tick()
        moves = [(self._number, length) for length in self._lengths[kit].tolist()]
        orders: dict[Plan, int] = {(): self._crossings.still}
        for count in range(1, len(moves) + 1):
            orders = {plan: self._crossings.after(orders[plan[:-1]], plan[-1]) for plan in permutations(moves, count)}
        return orders

    def _closed_by_orders(self, kit: int) -> list[tuple[int, Plan]]:
        """The greatest sets of gaps that an order closes. The kit is not offered again for any other gap."""
        found = {self._crossings.gaps_closed(taken): plan for plan, taken in self._orders(kit).items()}
        unclosed = list(members(~reduce(or_, found) & (1 << self._axis[0]) - 1))
        self._closing[unclosed, kit // 8] &= 255 ^ 128 >> kit % 8
        return [(gaps, plan) for gaps, plan in found.items() if not any(gaps & more == gaps != more for more in found)]


def _kits_in(table: NDArray[numpy.uint8], gaps: Iterable[int]) -> Iterator[int]:
    row = reduce(and_, (table[gap] for gap in gaps), table[0])
    places = row.nonzero()[0][:TRIED]
    for place, bits in zip(places.tolist(), row[places].tolist(), strict=True):
        yield from (8 * place + 7 - bit for bit in members(bits))


def _best(batches: Iterator[list[tuple[int, Plan]]]) -> Plan | None:
    """Of the plans in the first batch that has one, and in the next few, that with the most bits."""
    first = next(filter(None, batches), [])
    return max(chain(first, *islice(batches, COMPARED)), key=lambda entry: entry[0].bit_count(), default=(0, None))[1]
