"""Counting cycles along a frontier, one move after another, by Knuth's mate states.

A state has a field for each node that has some moves decided and some not: 0 if no chosen move meets it, 1 if two do,
and else the field of the other end of its stretch. In a one-way graph it also says which end this is. A path is a cycle
through a hub.
"""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from chess_encodings.cnf.tours import with_hub
from chess_encodings.counting import layers
from chess_encodings.counting.frontier import Slots
from chess_encodings.counting.layers import States, Tally, ticking
from chess_encodings.errors import TooLarge
from chess_encodings.model.graph import Graph
from chess_encodings.twins import twinned

BITS = 8  # of a field, which is 2 + 2 * (the other end's field) + (1 at the head of a one-way stretch)
FIELD, MAX_FIELDS = (1 << BITS) - 1, (1 << BITS - 1) - 2
CLOSED = -1  # the state of a finished cycle


class Layer(NamedTuple):
    ends: tuple[int, int]  # the fields of the move's two nodes
    left: tuple[int, int]  # how many more moves meet each, up to 2
    needed: tuple[bool, bool]  # whether the cycle has to visit it
    one_way: bool
    wide: int  # the bits that are set only at the ends of stretches
    visited: int | None  # the bits that a finished cycle has set; None while some node that it needs is still to come
    tally: Tally


def _endings(layer: Layer, end: int) -> list[int | None]:
    """For each value of a node's field: what to take off the state, or None if too few moves are left for the node."""
    left, is_needed = layer.left[end], layer.needed[end]
    untouched = None if is_needed and left < 2 else 0
    return [untouched, (not left) << BITS * layer.ends[end], *[0 if left else None] * (FIELD - 1)]


def advance(states: States, layer: Layer) -> States:
    (u, v), one_way, shift, mask = layer.ends, layer.one_way, layer.tally.width, layer.tally.mask
    at_u, at_v, of_u, of_v, after = BITS * u, BITS * v, _endings(layer, 0), _endings(layer, 1), dict[int, int]()
    others = ~(FIELD << at_u | FIELD << at_v)
    for state, ways in ticking(states[()].items()):
        if state == CLOSED:
            after[CLOSED] = after.get(CLOSED, 0) + ways
            continue
        a, b = state >> at_u & FIELD, state >> at_v & FIELD
        if (x := of_u[a]) is not None and (y := of_v[b]) is not None:
            skipped = state - x - y
            after[skipped] = after.get(skipped, 0) + ways
        if (
            a == 1
            or b == 1
            or (one_way and ((a and not a & 1) or b & 1))
            or (shift and not (ways := ways << shift & mask))
        ):
            continue
        tail, head = (a >> 1) - 1 if a else u, (b >> 1) - 1 if b else v
        state = state & others | 1 << at_u | 1 << at_v
        if tail == v:
            if layer.visited is not None and not state & layer.wide and state & layer.visited == layer.visited:
                after[CLOSED] = after.get(CLOSED, 0) + ways
            continue
        state &= ~(FIELD << BITS * tail | FIELD << BITS * head)
        state |= 2 + 2 * head << BITS * tail | 2 + 2 * tail + one_way << BITS * head
        if (x := of_u[1 if a else 2]) is not None and (y := of_v[1 if b else 2]) is not None:
            state -= x + y
            after[state] = after.get(state, 0) + ways
    return {(): after}


def _plan(graph: Graph, order: Sequence[int], hub: bool, moves: int | None) -> list[Layer]:
    """For cycles of so many moves, or with None through all the nodes. `order` has each cell's index once."""
    nodes, place = with_hub(graph) if hub else graph, {node: at for at, node in enumerate([*order, len(graph)])}
    arcs = [(a, b) for a, near in enumerate(nodes.successors) for b in near if not nodes.two_way or a < b]
    arcs.sort(key=lambda arc: sorted(map(place.__getitem__, arc)))
    needed = set(range(len(nodes))) if moves is None else {len(graph)} if hub else set()
    tally = Tally(0, 0) if moves is None else Tally.of(len(arcs), moves)
    left, slots, to_come, found = Counter(node for arc in arcs for node in arc), Slots(), set(needed), []
    for u, v in ticking(arcs):
        ends = slots[u], slots[v]
        if max(ends) > MAX_FIELDS:
            raise TooLarge(f"the frontier would have more than {MAX_FIELDS} cells")
        left.subtract((u, v))
        to_come -= {u, v}
        wide = sum(FIELD - 1 << BITS * field for field in slots.taken.values())
        visited = None if to_come else sum(1 << BITS * field for node, field in slots.taken.items() if node in needed)
        rest = min(2, left[u]), min(2, left[v])
        found.append(Layer(ends, rest, (u in needed, v in needed), not nodes.two_way, wide, visited, tally))
        for node in (node for node in (u, v) if not left[node]):
            slots.release(node)
    return found


def _cells(graph: Graph, closed: bool, moves: int | None) -> int:
    return len(graph) if moves is None else moves + (not closed)


@lru_cache(maxsize=1)
def plan_for(graph: Graph, order: tuple[int, ...], closed: bool, moves: int | None) -> tuple[Layer, ...]:
    """There are no layers where the cells are too many for the board, or too few to need any."""
    if not 2 + closed <= (cells := _cells(graph, closed, moves)) <= len(graph):
        return ()
    return tuple(_plan(graph, order, not closed, None if cells == len(graph) else cells + (not closed)))


@twinned("counts")
def closed_ways(steps: Sequence[Layer]) -> int:
    return layers.total(advance, ((), 0), steps, CLOSED)


def count(graph: Graph, order: Sequence[int], closed: bool, moves: int | None) -> int:
    """Directed cycles or paths, of so many moves or with None through all the cells."""
    cells, steps = _cells(graph, closed, moves), plan_for(graph, tuple(order), closed, moves)
    if not steps:
        return len(graph) * (cells == 1 and not closed)
    ways, length = closed_ways(steps), cells + (not closed)
    return (steps[0].tally.between(ways, length, length) if cells < len(graph) else ways) * (1 + graph.two_way)
