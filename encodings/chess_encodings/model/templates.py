"""Move templates and covers: bounding many distances at once, one axis at a time.

A template fixes the automaton and the length of each move. Then the axes interact only through the automata's states:
an axis with the coordinate pair (x, y) picks a letter for each move, to go from x to y, which takes the tuple of states
to another. A template serves two cells if, over all axes in turn, some picks lead to accepting states. The letters of
each move then spell a move or a stand, and no axis leaves the board, so the distance is at most the template's length.
A cover is a set of templates that serve all pairs of cells between them. An escape is a pair that none serves.

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> queen, axes = rule_of(Piece("Q")), [(4, range(4))] * 100
>>> (cover := Cover(queen, axes)).add(((0, 2), (0, 1)))  # on each axis, 2 or 0 and then 1 or 0, in either direction
>>> list(cover.escapes(axes))  # so two moves join any two cells of the board 4^100
[]
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from operator import itemgetter

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.board import Cell, Sides
from chess_encodings.model.hitting_sets import hitting_sets_by_groups, members
from chess_encodings.twins import twinned

MAX_TEMPLATE_STATES = 1024
MAX_ENTRIES = 2**20  # coordinate pairs, routes of one template along one axis, or sets of states held at once
MAX_TABLE_BITS = 2**32

Template = tuple[tuple[int, int], ...]  # for each move, the number of its automaton and its length
Axis = tuple[int, range]  # a side, and the coordinates that a path may start from
CoordinatePair = tuple[int, int]  # from, to
Frontier = dict[int, tuple[int, CoordinatePair]]  # a set of states -> the set one axis earlier, and the pair between


def axes_of(rule: Rule, board: Sides, source: Cell | None) -> list[Axis]:
    """Without a source, all cells are sources. If signs never matter, each axis may be reflected by itself."""
    if source is not None:
        return [(side, range(x, x + 1)) for side, x in zip(board, source, strict=True)]
    halved = rule.sign_symmetric
    return [(side, range((side + 1) // 2 if halved else side)) for side in board]


def is_free(automaton: MoveAutomaton) -> bool:
    """Whether it has one state, so that each axis picks its letter whatever the others do."""
    return len(automaton.edges) == 1


def routes(rule: Rule, template: Template, axis: Axis) -> dict[tuple[int, int, int], int]:
    """(states before, states after, displacement) -> the starts, as bits, from which it stays on the axis.

    A tuple of states is a number whose digits are the states of the moves.
    """
    side, starts = axis
    found = {(0, 0, 0): (1 << len(starts)) - 1}
    for number, length in template:
        edges, earlier, found = rule.automata[number].edges, found, {}
        for (before, after, shift), bits in earlier.items():
            tick()
            for state, row in enumerate(edges):
                for letter, following in row.items():
                    end = shift + letter * length
                    low, high = max(0, -end - starts[0]), min(len(starts), side - end - starts[0])
                    if low < high and (kept := bits & ((1 << high) - (1 << low))):
                        key = (before * len(edges) + state, after * len(edges) + following, end)
                        found[key] = found.get(key, 0) | kept
            if len(found) > MAX_ENTRIES:
                raise TooLarge(f"a template has more than {MAX_ENTRIES:,} routes along an axis")
    return found


def accepting_states(rule: Rule, template: Template) -> list[int]:
    states = [0]
    for automaton in (rule.automata[number] for number, _ in template):
        states = [earlier * len(automaton.edges) + state for earlier in states for state in automaton.accepting]
    return states


def _least(sets: Iterable[int]) -> list[int]:
    """Those of the distinct sets that include no other."""
    kept: list[int] = []
    for bits in sorted(sets, key=int.bit_count):
        tick()
        if all(smaller & bits != smaller for smaller in kept):
            kept.append(bits)
    return kept


class Cover:
    """Templates, whose tuples of states are laid side by side as the bits of one set.

    `edges[axis][jump][pair]` is the set of states that the pair can take to the state `jump` bits higher.
    """

    def __init__(self, rule: Rule, axes: Iterable[Axis]) -> None:
        self.rule = rule
        self.templates: list[Template] = []
        self.width = self.initial = self.accepting = 0
        self.edges: dict[Axis, dict[int, Counter[CoordinatePair]]] = {axis: {0: Counter()} for axis in axes}
        self._pairs = sum(side * len(starts) for side, starts in self.edges)
        if self._pairs > MAX_ENTRIES:
            raise TooLarge(f"a cover would have to list more than {MAX_ENTRIES:,} coordinate pairs")

    def add(self, template: Template) -> None:
        states = math.prod(len(self.rule.automata[number].edges) for number, _ in template)
        if states > MAX_TEMPLATE_STATES:
            raise TooLarge(f"a template would have more than {MAX_TEMPLATE_STATES:,} states")
        for axis, jumps in self.edges.items():
            for (before, after, shift), bits in routes(self.rule, template, axis).items():
                tick()
                table, state = jumps.setdefault(after - before, Counter()), 1 << self.width + before
                if len(jumps) * self._pairs * (self.width + 1024) > MAX_TABLE_BITS:
                    raise TooLarge("the cover's table would be too large")
                for x in map(axis[1].__getitem__, members(bits)):
                    table[x, x + shift] |= state
        self.templates.append(template)
        self.initial |= 1 << self.width
        self.accepting |= sum(1 << state for state in accepting_states(self.rule, template)) << self.width
        self.width += states

    def hardest(self, axis: Axis) -> list[CoordinatePair]:
        """The pairs that matter: any other offers all the edges of one of these, so no more templates fail on it."""
        pairs = {}
        for pair in ((x, y) for x in axis[1] for y in range(axis[0])):
            tick()
            edges = sum(table[pair] << i * self.width for i, table in enumerate(self.edges[axis].values()))
            pairs[edges] = pair
        return [pairs[edges] for edges in _least(pairs)]

    def after(self, sets: Iterable[int], axis: Axis, pair: CoordinatePair) -> Iterator[int]:
        """For each set of states, those that the pair can lead to."""
        edges = [(jump, table[pair]) for jump, table in self.edges[axis].items() if table[pair]]
        for states in sets:
            tick()
            following = 0
            for jump, sources in edges:
                following |= (states & sources) << jump if jump >= 0 else (states & sources) >> -jump
            yield following

    def escapes(self, axes: Sequence[Axis], endless: bool = False) -> Iterator[list[CoordinatePair]]:
        """Pairs of cells that no template serves, as a coordinate pair for each axis. It is empty only for a cover.

        If `endless`, the axes are all alike, and boards with any number of further such axes count too.
        """
        if self.width > len(self.templates):
            return self._walk(axes, endless)
        return self._branch([*axes, *[axes[0]] * len(self.templates) * endless])

    def _walk(self, axes: Sequence[Axis], endless: bool) -> Iterator[list[CoordinatePair]]:
        """The subset construction. After each axis, keep the least sets of states that some pairs leave.

        A larger set accepts whatever a smaller one does. Once such an antichain recurs, so do all that follow it.
        """
        hardest = cache(self.hardest)

        @cache
        def advance(sets: frozenset[int], axis: Axis) -> tuple[frozenset[int], Frontier]:
            reached: Frontier = {}
            for pair in hardest(axis):
                for states, following in zip(sets, self.after(sets, axis, pair), strict=True):
                    reached[following] = (states, pair)
                if len(reached) > MAX_ENTRIES or len(reached) * self.width > MAX_TABLE_BITS:
                    raise TooLarge("the cover has too many sets of states")
            least = _least(reached)
            return frozenset(least), {states: reached[states] for states in least}

        sets, seen = frozenset([self.initial]), set()
        trail: list[Frontier] = []
        while sets not in seen and (endless or len(trail) < len(axes)):
            tick()
            if len(trail) >= len(axes):
                seen.add(sets)
            sets, frontier = advance(sets, axes[min(len(trail), len(axes) - 1)])
            trail.append(frontier)
            for states in frontier if len(trail) >= len(axes) else ():
                if not states & self.accepting:
                    pairs = []
                    for earlier in reversed(trail):
                        states, pair = earlier[states]
                        pairs.append(pair)
                    yield pairs[::-1]

    def _branch(self, axes: Sequence[Axis]) -> Iterator[list[CoordinatePair]]:
        """Hitting sets, for one-state templates: the axes' order is then immaterial. Pairs are grouped by gap."""
        room = Counter(axes)
        # The hardest pairs are on top, and so are tried, and then left out, first.
        options = [(axis, pair) for axis in room for pair in reversed(self.hardest(axis))]
        if 8 * len(options) * self.width > MAX_TABLE_BITS:
            raise TooLarge("the cover's table would be too large")
        gaps = Counter[tuple[Axis, int]]()
        for i, (axis, (x, y)) in enumerate(options):
            gaps[axis, abs(y - x)] |= 1 << i
        kinds, groups = zip(*sorted(gaps.items(), key=itemgetter(1)), strict=True)
        slots = [(sum(1 << i for i, (own, _) in enumerate(kinds) if own == axis), room[axis]) for axis in room]
        served = [self.edges[axis][0][pair] for axis, pair in options]
        for chosen in hitting_sets_by_groups(served, self.width, groups, slots):
            left = {axis: [options[i][1] for i in chosen if options[i][0] == axis] for axis in room}
            yield [left[axis].pop() if left[axis] else (axis[1][0], axis[1][0]) for axis in axes]


@twinned("covers")
def is_cover(rule: Rule, axes: Sequence[Axis], templates: Sequence[Template], endless: bool, spanning: bool) -> bool:
    """If `spanning`, each template also has to lead from the one end of an axis like the first to the other."""
    cover, side = Cover(rule, axes), axes[0][0]
    for template in templates:
        if spanning and (0, 0, side - 1) not in routes(rule, template, (side, range(1))):
            return False
        cover.add(template)
    return next(cover.escapes(axes, endless), None) is None
