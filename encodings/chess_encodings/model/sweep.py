"""The sweep: breadth-first search on whole sets of cells. A set is an integer, with a bit for each cell's `index`.

A step along an axis is a mask and a shift, so no move is ever listed. From the corner of 3x3, a king reaches:

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> [f"{cells:09b}" for _, cells in Sweep(rule_of(Piece("K")), (3, 3)).levels(1)]
['000000001', '000011010', '111100100']
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import (
    Cell,
    Region,
    Sides,
    axes,
    cell_at,
    describe,
    has_more_cells,
    index,
    shifted,
    size,
    stride,
)
from chess_encodings.model.pieces import Piece
from chess_encodings.twins import twinned

MAX_CELLS = 2**28
MAX_SEARCH_WORK = 2 * 10**12  # word operations: about an hour
MAX_MASK_BITS = 2**31


def move_work(rule: Rule, board: Sides) -> int:
    """About how many word operations one move from a set takes. The constant is the interpreter's overhead."""
    if isinstance(board, Region):
        return 1000 * size(board) // (1 if rule.slides else 1 + sum(board) // rule.reach)
    shifts = len(board) * sum(len(a.lengths(board)) * sum(map(len, a.edges)) for a in rule.automata)
    return 2 * shifts * (size(board) // 30 + 100)


def search_work(rule: Rule, board: Sides) -> int:
    """An estimate for a whole search: a slider needs about a move for each axis, a leaper one for each few cells."""
    return move_work(rule, board) * (len(board) if rule.slides else 1 + sum(board) // rule.reach)


def check_size(rule: Rule, board: Sides) -> None:
    """Refuse before anything is allocated."""
    if has_more_cells(board, MAX_CELLS):
        raise TooLarge(f"the board {describe(board)} has more than the {MAX_CELLS:,} cells that a sweep can hold")
    if not isinstance(board, Region) and (
        max(a.lengths(board).stop for a in rule.automata) > 2**17 + 1 or search_work(rule, board) > MAX_SEARCH_WORK
    ):
        raise TooLarge(f"one sweep of the board {describe(board)} would take hours")


def _packed(count: int, indices: Iterable[int]) -> int:
    buffer = bytearray(count // 8 + 1)
    for number in indices:
        buffer[number >> 3] |= 1 << (number & 7)
    return int.from_bytes(buffer, "little")


def _indices(bits: int) -> Iterator[int]:
    digits = f"{bits:b}"[::-1]
    position = digits.find("1")
    while position >= 0:
        tick()
        yield position
        position = digits.find("1", position + 1)


def bits_of(board: Sides, cells: Iterable[Cell]) -> int:
    return _packed(size(board), (index(board, cell) for cell in cells))


def bits_of_runs(board: Sides, runs: Iterable[tuple[Cell, int]]) -> int:
    """Each run is its first cell, and how many follow one another from there. No two overlap."""
    spans = [(index(board, cell), length) for cell, length in runs]
    ends, starts = (start + length for start, length in spans), (start for start, _ in spans)
    return _packed(size(board), ends) - _packed(size(board), starts)


def cells_of(board: Sides, bits: int) -> Iterator[Cell]:
    return (cell_at(board, number) for number in _indices(bits))


def first_cell(board: Sides, bits: int) -> Cell:
    return cell_at(board, (bits & -bits).bit_length() - 1)


class Sweep:
    """Moves a whole set at once: axis by axis, with one set for each state of the automaton."""

    def __init__(self, rule: Rule, board: Sides) -> None:
        check_size(rule, board)
        self.rule, self.board, self.full = rule, board, (1 << size(board)) - 1
        self._wraps = [axis.wraps for axis in axes(board)]
        self._strides = [stride(board, axis) for axis in range(len(board))]
        self._masks: dict[tuple[int, int], int] = {}

    @cached_property
    def _programs(self) -> list[list[list[tuple[int, int, int]]]]:
        return [a.transitions(self.board, length) for a in self.rule.automata for length in a.lengths(self.board)]

    @cached_property
    def _block_starts(self) -> list[int]:
        return [self._every(side * gap) for side, gap in zip(self.board, self._strides, strict=True)]

    def _every(self, period: int) -> int:
        bits = 1
        while period < self.full.bit_length():
            tick()
            bits, period = bits | bits << period, 2 * period
        return bits & self.full

    def _with_room(self, axis: int, step: int) -> int:
        """The cells from which the positive step stays on the board."""
        mask = self._masks.get((axis, step))
        if mask is None:
            starts = self._block_starts[axis]
            mask = (starts << (self.board[axis] - step) * self._strides[axis]) - starts
            if len(self._masks) * self.full.bit_length() < MAX_MASK_BITS:
                self._masks[axis, step] = mask
        return mask

    def _rotated(self, bits: int, axis: int, step: int) -> int:
        if not step:
            return bits
        staying, gap = bits & self._with_room(axis, step), self._strides[axis]
        return staying << step * gap | (bits ^ staying) >> (self.board[axis] - step) * gap

    def spread(self, bits: int, seen: int = 0) -> int:
        """`seen`, with the cells of `bits` and those one move from them."""
        seen, is_large = seen | bits, self.full.bit_length() > 2**20
        for program in self._programs:
            sets = {0: bits}
            for axis, edges in enumerate(program):
                tick()
                following: dict[int, int] = {}
                for state, step, target in edges:
                    if is_large:
                        tick()
                    moved = sets.get(state, 0)
                    if moved and self._wraps[axis]:
                        moved = self._rotated(moved, axis, step % self.board[axis])
                    elif moved and step > 0:
                        moved = (moved & self._with_room(axis, step)) << step * self._strides[axis]
                    elif moved and step < 0:
                        moved = (moved >> -step * self._strides[axis]) & self._with_room(axis, -step)
                    if moved:
                        following[target] = following[target] | moved if target in following else moved
                sets = following
            for arrived in sets.values():
                seen |= arrived
            if seen == self.full:
                break
        return seen

    def distances(self, source: Cell) -> "DistanceMap":
        return distance_map(self, index(self.board, source), 0)

    def levels(self, sources: int, holes: int = 0) -> Iterator[tuple[int, int]]:
        """Each distance that occurs, with its cells."""
        distance, seen, frontier = 0, sources | holes, sources
        while frontier:
            yield distance, frontier
            grown = seen if seen == self.full else self.spread(frontier, seen)
            distance, seen, frontier = distance + 1, grown, grown ^ seen

    def components(self) -> Iterator[int]:
        """What a search reaches from the first cell that no earlier one did. For rules whose moves can be undone."""
        left = self.full
        while left:
            tick()
            component = sum(level for _, level in self.levels(left & -left))
            left &= ~component
            yield component


class RegionSweep(Sweep):
    """Sweeps the box that holds the region, and drops what lands in a hole. If it is mostly holes, moves are listed."""

    def __init__(self, rule: Rule, board: Region) -> None:
        self.rule, self.board, self.full, self._holes = rule, board, (1 << size(board)) - 1, 0
        self._box = None if has_more_cells(tuple(board), 16 * size(board)) else Sweep(rule, tuple(board))
        corner = tuple(axis.low for axis in board.axes)
        self._places = [index(tuple(board), shifted(cell, corner, -1)) for cell in board.cells]

    def _in_box(self, box: Sweep, bits: int) -> int:
        return _packed(size(box.board), map(self._places.__getitem__, _indices(bits)))

    def _in_region(self, box: Sweep, bits: int) -> int:
        digits = f"{bits:0{size(box.board)}b}"[::-1]
        return int("".join(map(digits.__getitem__, reversed(self._places))), 2)

    def spread(self, bits: int, seen: int = 0) -> int:
        if box := self._box:
            return seen | self._in_region(box, box.spread(self._in_box(box, bits)))
        near = (y for x in cells_of(self.board, bits) for y in neighbours(self.rule, self.board, x))
        return seen | bits | bits_of(self.board, near)

    def distances(self, source: Cell) -> "DistanceMap":
        if not (box := self._box):
            return DistanceMap.of(self.board, self.levels(1 << index(self.board, source)))
        self._holes = self._holes or box.full ^ self._in_box(box, self.full)
        found = distance_map(box, self._places[index(self.board, source)], self._holes)
        return found.renumbered(self.board, partial(self._in_region, box))


@dataclass(frozen=True, slots=True, eq=False)
class DistanceMap:
    """The distance from one cell to every cell. Plane b holds the cells whose distance has binary digit b set."""

    board: Sides
    reached: int
    unreached: int  # how many cells
    _planes: tuple[int, ...]
    _counts: tuple[tuple[int, int], ...]

    @staticmethod
    def of(board: Sides, levels: Iterable[tuple[int, int]]) -> "DistanceMap":
        """`levels` gives distances with sets of cells, in ascending order. The first mention of a cell counts."""
        reached, planes, counts = 0, list[int](), Counter[int]()
        for distance, bits in levels:
            if new := (bits | reached) ^ reached:
                reached |= new
                counts[distance] += new.bit_count()
                planes += [0] * (distance.bit_length() - len(planes))
                planes = [p | new if distance >> b & 1 else p for b, p in enumerate(planes)]
        return DistanceMap(board, reached, size(board) - counts.total(), tuple(planes), tuple(counts.items()))

    def renumbered(self, board: Sides, convert: Callable[[int], int]) -> "DistanceMap":
        """For a board that has all the cells that were reached."""
        reached, *planes = map(convert, (self.reached, *self._planes))
        return DistanceMap(board, reached, size(board) - reached.bit_count(), tuple(planes), self._counts)

    @property
    def counts(self) -> dict[int, int]:
        """How many cells are at each distance that occurs."""
        return dict(self._counts)

    @property
    def depth(self) -> int:
        return self._counts[-1][0]

    @property
    def eccentricity(self) -> int | float:
        return math.inf if self.unreached else self.depth

    @property
    def bytes(self) -> int:
        return (len(self._planes) + 1) * (size(self.board) // 7 + 40) + 100 * len(self._counts) + 600

    def at(self, cell: Cell) -> int | float:
        return self.at_index(index(self.board, cell))

    def at_index(self, number: int) -> int | float:
        bit, distance = 1 << number, 0
        for plane in reversed(self._planes):
            distance += distance + 1 if plane & bit else distance
        return distance if self.reached & bit else math.inf

    def within(self, limit: int) -> int:
        """The cells at a distance of at most `limit`, by comparing digits from the lowest up."""
        if limit < 0 or limit >= self.depth:
            return 0 if limit < 0 else self.reached
        beyond = 0
        for b, plane in enumerate(self._planes):
            beyond = beyond & plane if limit >> b & 1 else beyond | plane
        return self.reached ^ beyond


@twinned("sweeps")
def distance_map(sweep: Sweep, source: int, holes: int) -> DistanceMap:
    """From the cell of this index, on a board that is no region."""
    return DistanceMap.of(sweep.board, sweep.levels(1 << source, holes))


@twinned("sweeps")
def pair_counts(
    piece: Piece, board: Sides, weights: Mapping[Cell, int], distances: Callable[[list[Cell]], Iterable[DistanceMap]]
) -> Counter[int]:
    """How many cells are at each distance from the sources, each source times its weight. `distances` has the maps."""
    pairs = Counter[int]()
    for found, weight in zip(distances(list(weights)), weights.values(), strict=True):
        pairs.update({distance: count * weight for distance, count in found.counts.items()})
    return pairs
