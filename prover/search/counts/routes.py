"""Walks, paths, cycles and tours, one by one, by depth-first search."""

from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

from chess_encodings.clock import tick
from chess_encodings.counting.moves import remembered
from chess_encodings.counting.walks import MAX_CELLS
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import Cell, cells, shifted, size
from prover.kernel.quantities.counts import CYCLES
from prover.kernel.quantity import Quantity
from prover.kernel.rules.counts.paths import finite_part

Route = tuple[Cell, ...]


def _descend(starts: Iterable[Cell], onward: Callable[[list[Cell]], Iterable[Cell]], length: int) -> Iterator[Route]:
    route, options = list[Cell](), [iter(starts)]
    while options:
        tick()
        del route[len(options) - 1 :]
        if (cell := next(options[-1], None)) is None:
            options.pop()
        elif len(route) + 1 == length:
            yield (*route, cell)
        else:
            route.append(cell)
            options.append(iter(onward(route)))


def walks(quantity: Quantity, moves: int) -> Iterator[Route]:
    """Of so many moves, from the quantity's first cell, and to its second if it has one."""
    board, (source, *target), corner = finite_part(quantity, moves)
    near, levels, held = remembered(lambda cell: sorted(neighbours(quantity.rule, board, cell))), [{source}], 0
    for _ in range(moves if target else 0):
        levels.append({after for cell in levels[-1] for after in near(cell)})
        if (held := held + 1 + len(levels[-1])) > MAX_CELLS:
            raise TooLarge(f"the walks pass more than {MAX_CELLS:,} cells")
    if target:  # keep only the cells from which it is reached in time
        levels[-1].intersection_update(target)
        for later, level in pairwise(reversed(levels)):
            level -= {cell for cell in level if later.isdisjoint(near(cell))}

    def onward(route: list[Cell]) -> Iterable[Cell]:
        return [cell for cell in near(route[-1]) if not target or cell in levels[len(route)]]

    return (tuple(shifted(cell, corner) for cell in route) for route in _descend(levels[0], onward, moves + 1))


def paths(quantity: Quantity) -> Iterator[Route]:
    """A cycle starts at its least cell. As in Warnsdorff's rule, the cell with the fewest ways on is tried first."""
    is_closed, board = quantity.kind in CYCLES, quantity.board
    length = quantity.numbers[0] + (not is_closed) if quantity.numbers else size(board)
    if length > size(board) or (is_closed and length < 3):
        return iter(())
    near = remembered(lambda cell: sorted(neighbours(quantity.rule, board, cell)))
    starts = [next(cells(board))] if is_closed and length == size(board) else cells(board)

    def onward(route: list[Cell]) -> Iterable[Cell]:
        used = set(route)
        options = [cell for cell in near(route[-1]) if cell not in used and (cell > route[0] or not is_closed)]
        if is_closed and len(route) + 1 == length:
            return [cell for cell in options if route[0] in near(cell)]
        if is_closed and quantity.is_reversible and used.issuperset(near(route[0])):
            return []
        if is_closed and route[1:]:
            used.remove(route[0])
        ways = {cell: sum(after not in used for after in near(cell)) for cell in options}
        if is_closed and length == size(board) and quantity.is_reversible and route[1:]:
            forced = [cell for cell in options if ways[cell] < 2]  # no other cell can lead to it and away
            options = options if not forced else forced * (len(forced) == 1)
        return sorted(options, key=ways.__getitem__)

    return _descend(starts, onward, length)
