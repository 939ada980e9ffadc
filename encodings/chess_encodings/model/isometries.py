"""A board's symmetries listed one by one, for the pieces and boards that swaps and reflections alone do not describe.

A rook on a triangle keeps its moves under one reflection. A piece that only turns left keeps them under the rotations,
though under no swap and no reflection:

>>> pinwheel = Piece("moves", ((1, 2), (-2, 1), (-1, -2), (2, -1)))
>>> len(isometries(pinwheel, (4, 4)).maps), isometries(pinwheel, (4, 4)).orbit_count()
(4, 4)
"""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice, permutations, product

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Axis, Board, Cell, Region, Sides, axes, cells, has_more_cells, shifted
from chess_encodings.model.pieces import Piece, rules_behind

MAX_AXES = 5  # there are 2^k k! maps to try
MAX_LISTED = 2**21  # cells, or moves
Map = tuple[tuple[int, int], ...]  # for each axis, the axis that it copies, and 1 if it reflects that


def image(board: Sides, mapping: Map, cell: Cell) -> Cell:
    listed = axes(board)
    offsets = ((cell[source] - listed[source].low, flip) for source, flip in mapping)
    return tuple(a.low + (a.side - 1 - x if flip else x) for a, (x, flip) in zip(listed, offsets, strict=True))


@dataclass(frozen=True)
class Isometries:
    """The group of the `maps`, each followed by any shift along the axes that wrap."""

    board: Sides
    maps: tuple[Map, ...]
    is_complete: bool  # False if there were too many to try, so that this is only a subgroup

    def _unshifted(self, cell: Cell) -> Cell:
        return tuple(0 if axis.wraps else x for x, axis in zip(cell, axes(self.board), strict=True))

    def representative(self, cell: Cell) -> Cell:
        """The first cell of its orbit."""
        tick()
        return min(self._unshifted(image(self.board, mapping, cell)) for mapping in self.maps)

    @cached_property
    def _sizes(self) -> Counter[Cell]:
        """The orbits, with the axes that wrap left out."""
        section = (
            self.board if isinstance(self.board, Region) else tuple(1 if a.wraps else a.side for a in axes(self.board))
        )
        if has_more_cells(section, MAX_LISTED):
            raise TooLarge("the board has too many orbits to list")
        first: dict[Cell, Cell] = {}
        for cell in cells(section):
            if cell not in first:
                tick()
                first |= dict.fromkeys((self._unshifted(image(self.board, m, cell)) for m in self.maps), cell)
        return Counter(first.values())

    def representatives(self) -> Iterator[Cell]:
        return iter(self._sizes)

    def orbit_size(self, representative: Cell) -> int:
        return self._sizes[representative] * math.prod(axis.side for axis in axes(self.board) if axis.wraps)

    def orbit_count(self) -> int:
        """By Burnside's lemma. A cycle of axes keeps `side` cells, or just a middle one if it ends up reflected."""
        if isinstance(self.board, Region):
            return len(self._sizes)
        total = 0
        for mapping in self.maps:
            fixed, left = 1, {number for number, axis in enumerate(axes(self.board)) if not axis.wraps}
            while left:
                axis, flips = min(left), 0
                while axis in left:
                    left.remove(axis)
                    axis, flips = mapping[axis][0], flips + mapping[axis][1]
                fixed *= self.board[axis] % 2 if flips % 2 else self.board[axis]
            total += fixed
        return total // len(self.maps)

    def moved(self, mapping: Map, shift: Cell, cell: Cell) -> Cell:
        """By one of the maps, and then by the shift on the axes that wrap."""
        places = zip(image(self.board, mapping, cell), shift, axes(self.board), strict=True)
        return tuple((x + step) % axis.side if axis.wraps else x for x, step, axis in places)

    def orbits_fixing(self, fixed: Sequence[Cell]) -> list[Cell]:
        """For each cell, the first of its orbit under the symmetries that move none of these."""
        if not fixed:
            return list(map(self.representative, cells(self.board)))
        shifts = ((m, shifted(fixed[0], image(self.board, m, fixed[0]), -1)) for m in self.maps)
        kept = [(m, shift) for m, shift in shifts if all(self.moved(m, shift, x) == x for x in fixed)]
        return [min(self.moved(m, shift, cell) for m, shift in kept) for cell in cells(self.board)]


def _displacements(rule: Rule, board: Sides) -> set[Cell]:
    """Those that some move makes on the board, with a step along an axis that wraps as its residue."""
    if isinstance(board, Region):
        moves = (shifted(y, x, -1) for x in board.cells for y in neighbours(rule, board, x))
    else:
        around = tuple(0 if axis.wraps else axis.side - 1 for axis in axes(board))
        doubled = Board.of(Axis(axis.side + x, axis.wraps) for axis, x in zip(axes(board), around, strict=True))
        moves = (shifted(y, around, -1) for y in neighbours(rule, doubled, around))
    if len(found := list(islice(moves, MAX_LISTED))) == MAX_LISTED:
        raise TooLarge("the piece has too many moves to list")
    return set(found)


def _keeps(board: Sides, mapping: Map, moves: set[Cell]) -> bool:
    tick()
    for move in moves:
        steps = (-move[source] if flip else move[source] for source, flip in mapping)
        if tuple(x % axis.side if axis.wraps else x for x, axis in zip(steps, axes(board), strict=True)) not in moves:
            return False
    return True


@lru_cache(maxsize=64)
def isometries(piece: Piece, board: Sides) -> Isometries:
    """The reflections and permutations of axes that keep a finite board, and the piece's moves on it."""
    shapes, order = [axis._replace(low=0) for axis in axes(board)], range(len(board))
    with suppress(TooLarge):
        if len(board) <= MAX_AXES:
            swaps = (p for p in permutations(order) if [shapes[axis] for axis in p] == shapes)
            maps = [tuple(zip(p, flips, strict=True)) for p in swaps for flips in product((0, 1), repeat=len(board))]
            if isinstance(board, Region):
                maps = [m for m in maps if all(image(board, m, x) in board.numbers for x in board.cells)]
            for rule in rules_behind(piece):
                if len(maps) > 1 and (rule.distinguished_axes or not rule.sign_symmetric):
                    moves = _displacements(rule, board)
                    maps = [mapping for mapping in maps if _keeps(board, mapping, moves)]
            return Isometries(board, tuple(maps), True)
    return Isometries(board, (tuple((axis, 0) for axis in order),), all(axis.wraps for axis in shapes))
