"""Lower bounds on distances that list no cells, and so hold on boards of any size."""

from collections.abc import Sequence

from prover.kernel.arithmetic import Interval
from prover.kernel.ledger import Checker, Ledger
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, require


def displaced(quantity: Quantity, shift: Sequence[int]) -> Quantity:
    """The distance across `shift` on a box that holds the board, wherever in its lower half the start is."""
    start = tuple((side - 1) // 2 for side in quantity.board)
    box = tuple(side + x for side, x in zip(quantity.board, start, strict=True))
    return Quantity("distance", quantity.piece, box, (start, tuple(x + d for x, d in zip(start, shift, strict=True))))


def displacement(ledger: Ledger, step: Step) -> Interval:
    """Every eccentricity is at least the `displaced` distance of a `displacement` of at most half of each side.

    The rule ignores signs, so reflect any cell into the lower half of each axis. The displacement fits from there,
    and a path that makes it, shifted to begin at the start of the larger box, stays in that box.
    """
    quantity = step.about("radius", "eccentricity", "diameter")
    require(quantity.rule.mirrored, "the rule depends on signs")
    shift = step.cell("displacement", tuple(side // 2 + 1 for side in quantity.board))
    return Interval(ledger.bounds(displaced(quantity, shift)).low)


CHECKERS: dict[str, Checker] = {"displacement": displacement}
