"""Templates for the hardest covers, from a list of all move multisets: the lengths of a template, in no order.

There are far fewer multisets than templates, and the gaps that one could close on an axis with no ends are a quick
filter. The lengths {1, 3} could close the gaps 0 to 4. A template closes a gap if it takes every coordinate pair of
that gap, wherever on the axis it lies, and that depends on the order: from 1 to 3 on a side of 4, the 1 has to come
first.
"""

import math
from collections.abc import Iterable, Iterator, Sequence
from functools import cache, reduce
from itertools import chain, combinations_with_replacement, islice, permutations, product
from operator import and_, or_

import numpy
from numpy.typing import NDArray

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.hitting_sets import Options, members
from chess_encodings.model.templates import Axis, CoordinatePair, Template, is_free
from prover.search import tuning
from prover.search.distance.templates import PairSets


def listed_automaton(rule: Rule, axes: Sequence[Axis], moves: int) -> int | None:
    """The number of a free automaton that slides both ways, if the axes are alike and its multisets can be listed."""
    side = axes[0][0]
    if len(set(axes)) > 1 or not 0 < moves <= tuning.Multisets.most_moves:
        return None
    for number, automaton in enumerate(rule.automata):
        multisets = math.comb(len(automaton.lengths((side,))) + moves - 1, moves)
        sums = multisets * (len(automaton.letters) ** moves + side)
        if (
            is_free(automaton)
            and automaton.slides
            and automaton.sign_symmetric
            and 0 < sums <= tuning.Multisets.most_sums
        ):
            return number
    return None


class Multisets:
    """All multisets of one automaton, the most useful first. A table has, for each gap, those that may close it."""

    def __init__(self, rule: Rule, number: int, axis: Axis, moves: int) -> None:
        self._sets, self._number, self._axis = PairSets(rule, [axis]), number, axis
        automaton, side = rule.automata[number], axis[0]
        multisets = chain.from_iterable(combinations_with_replacement(automaton.lengths((side,)), moves))
        lengths = numpy.fromiter(multisets, numpy.int32).reshape(-1, moves)
        makes = numpy.zeros((len(lengths), side + 1), bool)  # the last column collects what overshoots
        for word in product(automaton.letters, repeat=moves):
            tick()
            makes[numpy.arange(len(lengths)), abs(lengths @ numpy.array(word)).clip(0, side)] = True
        order = numpy.argsort(makes[:, :side].sum(axis=1), kind="stable")[::-1]
        self._lengths = lengths[order]
        self._making = numpy.packbits(makes[order, :side], axis=0).T.copy()
        self._closing = self._making.copy()  # less the multisets that were put in order and fell short
        self._closed = cache(self._closed_by_orders)

    def template_for(self, pairs: Sequence[CoordinatePair]) -> Template | None:
        wanted = self._sets.bits((self._axis, pair) for pair in pairs)
        orders = (
            self._orders(multiset).items() for multiset in _multisets_in(self._making, (abs(y - x) for x, y in pairs))
        )
        return _best(
            [(taken, template) for template, taken in templates if taken & wanted == wanted] for templates in orders
        )

    def templates_for_gaps(
        self, axes: int, known: Iterable[Template], besides: Iterable[CoordinatePair] = ()
    ) -> Iterator[Template]:
        """For each choice of so many gaps that no known template closes, a template that does, if one is found.

        It closes the gaps of the pairs `besides` too. The kernel checks a cover gap by gap, and has to look at
        single pairs only for the choices that remain.
        """
        side, always = self._axis[0], sum({1 << abs(y - x) for x, y in besides})
        served, templates, hopeless = [0] * side, 0, set[int]()

        def record(template: Template) -> None:
            nonlocal templates
            for gap in members(self._sets.gaps_closed(reduce(self._sets.after, template, self._sets.still))):
                served[gap] |= 1 << templates
            templates += 1

        for earlier in known:
            record(earlier)
        before = -1
        while before < templates:
            before, stale = templates, 0
            for picks, _ in Options(served, templates).hitting_sets((1 << templates) - 1, [((1 << side) - 1, axes)]):
                gaps = sum(1 << gap for _, gap in picks)
                if reduce(and_, (served[gap] for _, gap in picks), (1 << templates) - 1):
                    if (stale := stale + 1) > tuning.Multisets.stale_gaps * templates:
                        break
                elif gaps not in hopeless and (template := self._template_closing(gaps | always)):
                    record(template)
                    yield template
                elif len(hopeless) < tuning.Multisets.most_hopeless:
                    hopeless.add(gaps)
                else:
                    return

    def _template_closing(self, gaps: int) -> Template | None:
        orders = map(self._closed, _multisets_in(self._closing, members(gaps)))
        return _best(
            [(closed, template) for closed, template in templates if closed & gaps == gaps] for templates in orders
        )

    def _orders(self, multiset: int) -> dict[Template, int]:
        """The pairs that each order of the multiset's moves takes."""
        tick()
        moves = [(self._number, length) for length in self._lengths[multiset].tolist()]
        orders: dict[Template, int] = {(): self._sets.still}
        for count in range(1, len(moves) + 1):
            orders = {
                template: self._sets.after(orders[template[:-1]], template[-1])
                for template in permutations(moves, count)
            }
        return orders

    def _closed_by_orders(self, multiset: int) -> list[tuple[int, Template]]:
        """The greatest sets of gaps that an order closes. The multiset is not offered again for any other gap."""
        found = {self._sets.gaps_closed(taken): template for template, taken in self._orders(multiset).items()}
        unclosed = list(members(~reduce(or_, found) & (1 << self._axis[0]) - 1))
        self._closing[unclosed, multiset // 8] &= 255 ^ 128 >> multiset % 8
        return [
            (gaps, template)
            for gaps, template in found.items()
            if not any(gaps & more == gaps != more for more in found)
        ]


def _multisets_in(table: NDArray[numpy.uint8], gaps: Iterable[int]) -> Iterator[int]:
    row = reduce(and_, (table[gap] for gap in gaps), table[0])
    places = row.nonzero()[0][: tuning.Multisets.tried]
    for place, bits in zip(places.tolist(), row[places].tolist(), strict=True):
        yield from (8 * place + 7 - bit for bit in members(bits))


def _best(batches: Iterator[list[tuple[int, Template]]]) -> Template | None:
    """Of the templates in the first batch that has one, and in the next few, that with the most bits."""
    first = next(filter(None, batches), [])
    compared = chain(first, *islice(batches, tuning.Multisets.compared))
    return max(compared, key=lambda entry: entry[0].bit_count(), default=(0, None))[1]
