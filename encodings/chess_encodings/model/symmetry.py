"""The symmetries of a board that keep a piece's moves, each one checked against the rule.

>>> list(symmetry(Piece("N"), (4, 4)).representatives())  # a corner, an edge and the centre: one cell per orbit
[(0, 0), (0, 1), (1, 1)]
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import lru_cache

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import BOX, Cell, Sides, has_more_cells, kind_of
from chess_encodings.model.isometries import Isometries, isometries
from chess_encodings.model.moves import survives_reflection, survives_swap
from chess_encodings.model.pieces import Piece, dimension_of, rules_behind

MAX_HELD_COORDINATES = 2**24
MAX_LISTED_CELLS = 250_000  # of a box whose symmetries are listed; stored placement proofs depend on it


@dataclass(frozen=True)
class AxisClass:
    """Axes of one side that may be permuted freely, and, if `sign_symmetric`, reflected one by one."""

    axes: tuple[int, ...]
    side: int
    sign_symmetric: bool

    @property
    def coordinates(self) -> range:
        """One coordinate from each pair of mirror images."""
        return range((self.side + 1) // 2 if self.sign_symmetric else self.side)

    @property
    def orbit_count(self) -> int:
        return math.comb(len(self.coordinates) + len(self.axes) - 1, len(self.axes))


@dataclass(frozen=True)
class Symmetry:
    """An orbit's representative has each coordinate in `coordinates`, in ascending order within each class."""

    classes: tuple[AxisClass, ...]

    def orbit_count(self) -> int:
        return math.prod(c.orbit_count for c in self.classes)

    def representatives(self) -> Iterator[Cell]:
        alone, held = len(self.classes) == 1, 0  # itertools lists the pools that it draws from
        for c in self.classes:
            held += len(c.coordinates) if alone else c.orbit_count * len(c.axes)
            if held > MAX_HELD_COORDINATES:
                raise TooLarge("the board has too many orbits to list")
        order = [axis for c in self.classes for axis in c.axes]
        place = sorted(range(len(order)), key=order.__getitem__)
        choices = [itertools.combinations_with_replacement(c.coordinates, len(c.axes)) for c in self.classes]
        for choice in zip(choices[0]) if alone else itertools.product(*choices):
            tick()
            flat = sum(choice, ())
            yield tuple(flat[i] for i in place)

    def runs(self) -> Iterator[tuple[Cell, int]]:
        """The representatives that share all but the last coordinate: the first of them, and how many they are."""
        last = max(axis for c in self.classes for axis in c.axes)
        shorter = tuple(replace(c, axes=tuple(axis for axis in c.axes if axis != last)) for c in self.classes)
        (own,) = (c for c in self.classes if last in c.axes)
        at = own.axes.index(last)
        for cell in Symmetry(tuple(c for c in shorter if c.axes)).representatives():
            low = cell[own.axes[at - 1]] if at else 0
            high = cell[own.axes[at + 1]] + 1 if own.axes[at + 1 :] else len(own.coordinates)
            yield (*cell, low), high - low

    def representative(self, cell: Cell) -> Cell:
        chosen = list(cell)
        for c in self.classes:
            folded = (min(cell[axis], c.side - 1 - cell[axis]) if c.sign_symmetric else cell[axis] for axis in c.axes)
            for axis, x in zip(c.axes, sorted(folded), strict=True):
                chosen[axis] = x
        return tuple(chosen)

    def orbit_size(self, representative: Cell) -> int:
        count = 1
        for c in self.classes:
            count *= math.factorial(len(c.axes))
            for x, times in Counter(representative[axis] for axis in c.axes).items():
                count = count // math.factorial(times) * (2 if c.sign_symmetric and 2 * x + 1 != c.side else 1) ** times
        return count


def symmetry(piece: Piece, board: Sides) -> Symmetry | Isometries:
    """A group that keeps the board and the piece's distances. It may be smaller than the `whole_group`."""
    if kind_of(board) != BOX:
        return isometries(piece, board)
    is_short = dimension_of(piece) and not has_more_cells(board, MAX_LISTED_CELLS)
    return isometries(piece, board) if is_short and isometries(piece, board).is_complete else axis_classes(piece, board)


def whole_group(piece: Piece, board: Sides) -> Symmetry | Isometries:
    if kind_of(board) == BOX and not dimension_of(piece):
        return axis_classes(piece, board)
    if not isometries(piece, board).is_complete:
        raise TooLarge("the board has too many axes, or the piece too many moves, to list their symmetries")
    return isometries(piece, board)


@lru_cache(maxsize=256)
def axis_classes(piece: Piece, board: Sides) -> Symmetry:
    """On a box, the group that single swaps and reflections generate. It is found in any dimension."""
    rules = rules_behind(piece)
    distinguished = max(rule.distinguished_axes for rule in rules)
    alike: dict[tuple[int, int], list[int]] = {}
    for axis, side in enumerate(board):
        alike.setdefault((side, min(axis, distinguished)), []).append(axis)
    by_side: dict[int, list[list[int]]] = {}
    for (side, _), axes in alike.items():
        groups = by_side.setdefault(side, [])
        for group in groups:
            if all(survives_swap(rule, board, group[0], axes[0]) for rule in rules):
                group += axes
                break
        else:
            groups.append(axes)
    return Symmetry(
        tuple(
            AxisClass(tuple(axes), side, all(survives_reflection(rule, board, axes[0]) for rule in rules))
            for side, groups in by_side.items()
            for axes in groups
        )
    )
