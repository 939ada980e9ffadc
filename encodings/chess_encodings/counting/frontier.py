"""Counting a problem's solutions along a frontier: decide the variables in order, and keep only what the rest needs.

A state has a bit for each clause that has begun and is not yet true, and for each later variable that a true one is in
conflict with. Beside that it has what each begun sum still lacks, and how each network's true variables are linked.
Ways that agree in all that have the same completions. A gate is decided by the other variables, so it adds no ways.
"""

import heapq
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache
from itertools import chain
from typing import Any, NamedTuple

from chess_encodings.clock import tick
from chess_encodings.counting import layers
from chess_encodings.counting.layers import States, Tally, ticking
from chess_encodings.counting.sorting import SortedRows, sorted_rows
from chess_encodings.errors import TooLarge
from chess_encodings.rows.problem import Network, Problem
from chess_encodings.rows.row import Row
from chess_encodings.twins import twinned


class Choice(NamedTuple):
    """Of a value for the variable. The bits are set, then cleared, and then none of the `fatal` may be left."""

    set_bits: int
    cleared: int
    fatal: int
    shift: int  # of the tally


class Layer(NamedTuple):
    choices: tuple[Choice, ...]  # false, and true
    tally: Tally
    # For each begun sum: its place in the state (minus its bound if it is new), what the values add, what may follow.
    sums: tuple[tuple[int, tuple[int, int], int], ...]
    # For each network: None, or the places of the variable's neighbours, and those that stay. The variable is last.
    links: tuple[tuple[tuple[int, ...], tuple[int, ...]] | None, ...]


class Slots:
    """Gives each key the lowest free number, so that a state stays short and repeats along a strip."""

    def __init__(self) -> None:
        self.taken: dict[Hashable, int] = {}
        self._free: list[int] = []

    def __getitem__(self, key: Hashable) -> int:
        if key not in self.taken:
            self.taken[key] = heapq.heappop(self._free) if self._free else len(self.taken)
        return self.taken[key]

    def release(self, key: Hashable) -> None:
        heapq.heappush(self._free, self.taken.pop(key))


def _choices(problem: Problem, rows: SortedRows, place: dict[int, int], width: int) -> Iterator[tuple[Choice, ...]]:
    touching: dict[int, list[tuple[int, int, int, int]]] = {variable: [] for variable in place}
    for number, clause in enumerate(rows.clauses):
        span = [place[abs(literal)] for literal in clause]
        first, last = min(span), max(span)
        for literal in clause:
            touching[abs(literal)].append((-number, literal > 0, first, last))
    slots = Slots()  # a variable's key is its number, and a clause's is not positive
    for variable, at in place.items():
        tick()
        set_bits, cleared, fatal = [0, 0], [0, 0], [0, 0]
        for later in sorted(
            (other for other in problem.conflicts[variable] if place[other] > at), key=place.__getitem__
        ):
            set_bits[1] |= 1 << slots[later]
        entries = touching[variable] + [(variable, False, -1, at)] * (variable in slots.taken)
        for key, value, first, last in entries:
            cleared[value] |= (bit := 1 << slots[key])
            set_bits[not value] |= bit * (first == at)
            fatal[not value] |= bit * (last == at)
        for key, _, _, last in entries:
            if last == at:
                slots.release(key)
        yield tuple(map(Choice, set_bits, cleared, fatal, (0, width * (variable in rows.tallied))))


def _sums(sums: Sequence[Row], order: Sequence[int]) -> Iterator[tuple[tuple[int, tuple[int, int], int], ...]]:
    weights, left = [row.weights for row in sums], [row.bound + row.slack for row in sums]
    touching: dict[int, list[int]] = {}
    for number, literals in enumerate(weights):
        for literal in literals:
            touching.setdefault(abs(literal), []).append(number)
    begun: list[int] = []
    for variable in order:
        tick()
        sources = {row: at for at, row in enumerate(begun)}
        sources |= {row: -sums[row].bound for row in touching.get(variable, ()) if row not in sources}
        adds = {row: (weights[row].get(-variable, 0), weights[row].get(variable, 0)) for row in sources}
        for row in sources:
            left[row] -= sum(adds[row])
        begun = [row for row in sources if left[row]]
        yield tuple((source, adds[row], left[row]) for row, source in sources.items())


def _links(network: Network, place: dict[int, int]) -> Iterator[tuple[tuple[int, ...], tuple[int, ...]] | None]:
    near, frontier = dict(network), list[int]()
    last = {variable: max(place[other] for other in (variable, *others)) for variable, others in network}
    for variable, at in place.items():
        if variable not in near:
            yield None
            continue
        frontier.append(variable)
        stay = tuple(i for i, other in enumerate(frontier) if last[other] > at)
        yield tuple(i for i, other in enumerate(frontier) if other in near[variable]), stay
        frontier = [frontier[i] for i in stay]


def _linked(state: tuple[tuple[int, ...], bool], value: int, link: Any) -> tuple[tuple[int, ...], bool] | None:
    """Equal labels are linked, and 0 is false. Once a part has left the frontier, it has to be the only one."""
    if link is None:
        return state
    labels, is_done = state
    joined = {labels[i] for i in link[0] if value} - {0}
    before = [*(-1 if label in joined else label for label in labels), -value]
    names = {0: 0}
    after = tuple(names.setdefault(before[i], len(names)) for i in link[1])
    ended = len(set(before) - names.keys())
    return None if (is_done or ended) and is_done + ended + len(names) > 2 else (after, is_done or ended > 0)


def _rest_after(rest: Any, layer: Layer, value: int) -> Any:
    lacks, networks = rest
    left = [
        (max(0, (lacks[source] if source >= 0 else -source) - adds[value]), room) for source, adds, room in layer.sums
    ]
    linked = tuple(_linked(state, value, link) for state, link in zip(networks, layer.links, strict=True))
    if None in linked or any(lack > room for lack, room in left):
        return None
    return tuple(lack for lack, room in left if room), linked


def advance(states: States, layer: Layer) -> States:
    following: States = {}
    mask = layer.tally.mask
    for rest, part in ticking(states.items()):
        for value, (set_bits, cleared, fatal, shift) in enumerate(layer.choices):
            if (key := _rest_after(rest, layer, value)) is None:
                continue
            after, kept = following.setdefault(key, {}), ~cleared
            for state, ways in ticking(part.items()) if len(part) > 4096 else part.items():
                state = (state | set_bits) & kept
                if not state & fatal and (not shift or (ways := ways << shift & mask)):
                    after[state] = after.get(state, 0) + ways
    return {key: part for key, part in following.items() if part}


@lru_cache(maxsize=1)
def plan(problem: Problem, order: tuple[int, ...]) -> tuple[tuple[Any, int], tuple[Layer, ...]]:
    """The first state, and the layers. `order` has each variable once."""
    rows, place = sorted_rows(problem), {variable: at for at, variable in enumerate(order)}
    others = problem.variable_count - len(rows.tallied)
    tally = Tally.of(problem.variable_count, max(0, rows.most), others) if rows.tallied else Tally(0, 0)
    choices = _choices(problem, rows._replace(clauses=tuple(filter(None, rows.clauses))), place, tally.width)
    parts = zip(choices, _sums(rows.sums, order), *(_links(n, place) for n in problem.networks), strict=True)
    start, steps, held = ((), (((), False),) * len(problem.networks)), [], 0
    for choice, sums, *links in parts:  # each is as long as the frontier is wide, and a bad order makes that any width
        steps.append(Layer(choice, tally, sums, tuple(links)))
        held += sum(map(int.bit_length, chain(*choice))) // 7 + 160 * len(sums)
        held += sum(8 + 40 * len(link[1]) if link else 8 for link in links)
        if held > layers.MAX_BYTES:
            raise TooLarge(f"in this order, the frontier's plan would need over {layers.MAX_BYTES >> 20:,} MB")
    return (start, 0), tuple(steps)


@twinned("counts")
def ways_along(start: tuple[Any, int], steps: Sequence[Layer]) -> int:
    return layers.total(advance, start, steps)


def count(problem: Problem, order: Sequence[int]) -> int:
    if any(row.slack < 0 for row in problem.rows):
        return 0
    rows, (start, steps) = sorted_rows(problem), plan(problem, tuple(order))
    ways = ways_along(start, steps)
    return steps[0].tally.between(ways, rows.least, rows.most) if rows.tallied else ways
