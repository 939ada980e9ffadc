"""Distances on a torus of any size, from those on the lattice that covers it and on the box that it is glued from."""

import math
from itertools import product

from chess_encodings.errors import TooLarge
from chess_encodings.model.board import LINE, WRAPPED, Board
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import DISTANCE, ECCENTRICITIES, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, require

MAX_LIFTS = 10_000


def is_torus(board: Board) -> bool:
    return all(axis.wraps for axis in board.axes)


def lifts(distance: Quantity, moves: int) -> list[Quantity]:
    """The lattice distance across each displacement that wraps to this one, and that so many leaps could make."""
    far, (source, target) = moves * distance.rule.reach, distance.cells
    gaps = [
        range(-far + (y - x + far) % side, far + 1, side)
        for side, x, y in zip(distance.board, source, target, strict=True)
    ]
    if not all(gaps):  # `product` would list the other axes all the same
        return []
    if far > MAX_SIDE or math.prod(map(len, gaps)) > MAX_LIFTS:
        raise TooLarge("so many moves go round the torus too often")
    lattice, origin = Board.of([LINE] * len(source)), (0,) * len(source)
    return [Quantity(DISTANCE, distance.piece, lattice, (origin, gap)) for gap in product(*gaps)]


@sound_on(WRAPPED)
def lifting(ledger: LedgerView, step: Step) -> Interval:
    """A path of at most `moves` leaps unrolls to one across one of the `lifts`, and each such path rolls up."""
    distance, moves = step.about(DISTANCE), step.integer("moves")
    require(is_torus(distance.board) and not distance.rule.slides, "it needs a torus and a leaper")
    known = [Interval(moves + 1, INF), *map(ledger.bounds, lifts(distance, moves))]
    return Interval(min(bounds.low for bounds in known), min(bounds.high for bounds in known))


def unwrapped(quantity: Quantity) -> Quantity:
    return Quantity(RADIUS, quantity.piece, Board(tuple(quantity.board)))


@sound_on(WRAPPED)
def shifting(ledger: LedgerView, step: Step) -> Interval:
    """Shifts take any cell of a torus to any other, so all have one eccentricity, and that is the radius and diameter.

    It is at least the distance from the origin to the `far` cell. It is at most the radius on the plain box, whose
    moves are moves of the torus.
    """
    quantity = step.about(*ECCENTRICITIES)
    require(is_torus(quantity.board) and quantity.has_rule, "it needs a torus and a piece with moves")
    far = quantity.sibling(DISTANCE, (0,) * len(quantity.board), step.cell("far", quantity.board))
    return Interval(ledger.bounds(far).low, ledger.bounds(unwrapped(quantity)).high)
