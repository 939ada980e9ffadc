"""Quantities that are counted from the rule, with no search."""

from chess_encodings.board import describe, size
from chess_encodings.errors import TooLarge
from chess_encodings.moves import power, total_power
from chess_encodings.symmetry import symmetry
from prover.kernel.arithmetic import OPERATIONS, Exact, Interval, exactly
from prover.kernel.ledger import Checker, Ledger
from prover.kernel.limits import MAX_BITS
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step

COUNTED = ("power", "min_power", "max_power", "mean_power", "orbits")
MAX_ORBIT_AXES = 10**7


def count_of(quantity: Quantity) -> Exact:
    rule, board = quantity.rule, quantity.board
    if sum(side.bit_length() for side in board) > MAX_BITS:
        raise TooLarge(f"counts on the board {describe(board)[:40]} may be past the limit on numbers")
    if quantity.name == "power":
        return power(rule, board, quantity.cells[0])
    if quantity.name == "mean_power":
        return OPERATIONS["/"](total_power(rule, board), size(board))
    orbits = symmetry(quantity.piece, board)
    if quantity.name == "orbits":
        return orbits.orbit_count()
    if orbits.orbit_count() * len(board) > MAX_ORBIT_AXES:
        raise TooLarge("the board has too many orbits to count the moves from each")
    powers = (power(rule, board, cell) for cell in orbits.representatives())
    return min(powers) if quantity.name == "min_power" else max(powers)


def count(ledger: Ledger, step: Step) -> Interval:
    """Count the words of the rule's automaton. A symmetry keeps the power, so one cell stands for its orbit."""
    return exactly(count_of(step.about(*COUNTED)))


CHECKERS: dict[str, Checker] = {"count": count}
