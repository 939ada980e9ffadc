"""Counting small connected things by their shapes. A shape of these widths fits a box in prod(side - width) ways.

On a box or a wrapped board a shape starts from the origin, and may have negative coordinates. On a region, which has no
shifts, every cell is a start.
"""

import math
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache

from chess_encodings.clock import tick
from chess_encodings.counting.moves import remembered
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import Axis, Board, Cell, Region, shifted
from chess_encodings.model.graph import move_graph
from chess_encodings.model.pieces import Piece, rule_of

MAX_MOVES, MAX_CLUSTER, MAX_AXES = 400, 12, 32
MAX_HELD = 2**22  # kinds of shape, and cells that are still to be tried
Widths = tuple[int, ...]  # on the axes that do not wrap


class Space:
    def __init__(self, piece: Piece, board: Board) -> None:
        if len(board) > MAX_AXES:
            raise TooLarge(f"shapes are listed on at most {MAX_AXES} axes")
        self._piece, self._board, self.near = piece, board, remembered(self._near)
        self.flat = [at for at, axis in enumerate(board.axes) if not axis.wraps]
        self.starts = board.cells if isinstance(board, Region) else [(0,) * len(board)]
        centre = tuple(0 if axis.wraps else axis.side - 1 for axis in board.axes)
        wide = Board.of(Axis(axis.side + x, axis.wraps) for axis, x in zip(board.axes, centre, strict=True))
        landings = () if isinstance(board, Region) else neighbours(rule_of(piece), wide, centre)
        self._steps = [shifted(cell, centre, -1) for cell in landings]

    def _near(self, cell: Cell, both_ways: bool = False) -> frozenset[Cell]:
        """The cells one move after this one, and with `both_ways` those one move before it too."""
        if isinstance(board := self._board, Region):
            graph = move_graph(self._piece, board)
            return frozenset(
                board.cells[at] for at in (graph.adjacent if both_ways else graph.successors)[board.numbers[cell]]
            )
        landings = (shifted(cell, step, sign) for step in self._steps for sign in (1, -1)[: 1 + both_ways])
        return frozenset(
            tuple(x % a.side if a.wraps else x for x, a in zip(y, board.axes, strict=True)) for y in landings
        )

    def check(self, kinds: int, lists: int) -> None:
        """Of a search that has found so many kinds of shape, and holds so many lists of the cells near a cell."""
        tick()
        if kinds + lists * len(self._steps) > MAX_HELD:
            raise TooLarge("there are too many shapes to list")

    def widths(self, cells: tuple[Cell, ...]) -> Widths | None:
        """None if the shape does not fit."""
        columns = list(zip(*cells, strict=True))
        found = tuple(max(columns[at]) - min(columns[at]) for at in self.flat)
        return found if all(width < self._board[at] for width, at in zip(found, self.flat, strict=True)) else None


def _placings(board: Board, widths: Widths) -> int:
    rest = iter(widths)
    return 1 if isinstance(board, Region) else math.prod(a.side - (0 if a.wraps else next(rest)) for a in board.axes)


def clipped(piece: Piece, board: Board, moves: int) -> Board:
    """A board with the same shapes of so many moves. All large boxes have the same one, so they share the work."""
    if isinstance(board, Region) or (rule := rule_of(piece)).slides:
        return board
    return Board.of(axis if axis.wraps else Axis(min(axis.side, moves * rule.reach + 1)) for axis in board.axes)


@lru_cache(maxsize=4)
def _paths(piece: Piece, board: Board, moves: int, closed: bool) -> tuple[tuple[Widths, int], ...]:
    space, found = Space(piece, board), Counter[Widths]()

    def extend(path: tuple[Cell, ...]) -> None:
        space.check(len(found), len(path))
        if (widths := space.widths(path)) is None:
            return
        if len(path) + closed > moves:
            found[widths] += 1
            return
        for cell in space.near(path[-1]).difference(path):
            if not closed or len(path) < moves - 1 or path[0] in space.near(cell):
                extend((*path, cell))

    for start in space.starts:
        extend((start,))
    return tuple(found.items())


def count_paths(piece: Piece, board: Board, moves: int, closed: bool) -> int:
    """Paths of so many moves that repeat no cell, or else cycles, each of which is met from each of its cells."""
    if moves > MAX_MOVES:
        raise TooLarge(f"paths are listed up to {MAX_MOVES} moves")
    if closed and moves < 3:
        return 0
    found = _paths(piece, clipped(piece, board, moves), moves, closed)
    return sum(number * _placings(board, widths) for widths, number in found) // (moves if closed else 1)


@lru_cache(maxsize=4)
def _clusters(piece: Piece, board: Board, most: int) -> tuple[tuple[tuple[tuple[int, ...], Widths, int], int], ...]:
    """By Redelmeier's method, the connected sets in which no cell comes before the start on the axes that do not wrap.

    Each is summed up by its graph, its widths, and how many of its cells could be that start.
    """
    space, found = Space(piece, board), Counter[tuple[tuple[int, ...], Widths, int]]()
    rank = lru_cache(maxsize=2**16)(lambda cell: [cell[at] for at in space.flat])

    def grow(cells: tuple[Cell, ...], graph: tuple[int, ...], untried: list[Cell], seen: frozenset[Cell]) -> None:
        space.check(len(found), len(cells) ** 2)
        while untried:
            shape = (*cells, cell := untried.pop())
            if (widths := space.widths(shape)) is not None:
                near, first = space.near(cell, True), rank(shape[0])
                links = (*graph, sum(1 << at for at, other in enumerate(cells) if other in near))
                found[links, widths, sum(rank(other) == first for other in shape)] += 1
                if len(shape) < most:
                    grow(shape, links, untried + [other for other in near - seen if rank(other) >= first], seen | near)

    for start in space.starts:
        grow((), (), [start], frozenset([start]))
    return tuple(found.items())


def _signed_polynomials(links: tuple[int, ...]) -> Iterator[tuple[int, int]]:
    """The independence polynomial of each subset of a graph, with 16 bits to a coefficient, and its Möbius sign."""
    polynomials = [1]
    for earlier in links:
        polynomials += [polynomial + (polynomials[at & ~earlier] << 16) for at, polynomial in enumerate(polynomials)]
    return ((polynomial, (-1) ** (len(links) - at.bit_count())) for at, polynomial in enumerate(polynomials))


@lru_cache(maxsize=1)
def count_placements(piece: Piece, board: Board, pieces: int) -> int:
    """The coefficient of x^pieces in the independence polynomial Z, from the cluster expansion of x Z'/Z.

    That series adds up over components. So by inclusion and exclusion it is a sum of terms w(S) over connected sets S,
    where w(S) is the signed sum of the series of the subsets of S. No power of x in w(S) is below the size of S.
    """
    if pieces > MAX_CLUSTER:
        raise TooLarge(f"clusters are listed up to {MAX_CLUSTER} cells")
    graphs, polynomials, scale = Counter[tuple[int, ...]](), Counter[int](), math.factorial(pieces)
    for (links, widths, starts), number in (
        _clusters(piece, clipped(piece, board, pieces - 1), pieces) if pieces else ()
    ):
        graphs[links] += number * _placings(board, widths) * scale // starts
    for links, number in graphs.items():
        tick()
        for polynomial, sign in _signed_polynomials(links):
            polynomials[polynomial] += sign * number
    series = [0] * (pieces + 1)
    for polynomial, number in polynomials.items():
        own, z = [0], [polynomial >> 16 * j & 0xFFFF for j in range(pieces + 1)]
        for j in range(1, pieces + 1):
            own.append(j * z[j] - sum(own[i] * z[j - i] for i in range(1, j)))
            series[j] += number * own[j]
    ways = [1]
    for j in range(1, pieces + 1):
        ways.append(sum(series[i] * ways[j - i] for i in range(1, j + 1)) // (j * scale))
    return ways[-1]
