"""Quantities that are counted from the rule, with no search."""

from chess_encodings.errors import TooLarge
from chess_encodings.model.board import ENDLESS, EVERY, describe, shifted, size
from chess_encodings.model.moves import power, total_power
from chess_encodings.model.symmetry import symmetry, whole_group
from chess_encodings.model.windows import margin_of_ball, window
from prover.kernel.arithmetic import OPERATIONS, Exact, Interval, exactly
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.limits import MAX_BITS
from prover.kernel.quantities import COUNTED, MEAN_POWER, MIN_POWER, ORBITS, POWER
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step

MAX_ORBIT_AXES = 10**7


def count_of(quantity: Quantity) -> Exact:
    rule, board = quantity.rule, quantity.board
    if board.kind == ENDLESS:
        part, corner = window(board, quantity.cells, margin_of_ball(rule, board, quantity.cells[0], 1))
        return power(rule, part, shifted(quantity.cells[0], corner, -1))
    if sum(side.bit_length() for side in board) > MAX_BITS:
        raise TooLarge(f"counts on the board {describe(board)[:40]} may be past the limit on numbers")
    if quantity.kind is POWER:
        return power(rule, board, quantity.cells[0])
    if quantity.kind is MEAN_POWER:
        return OPERATIONS["/"](total_power(rule, board), size(board))
    orbits = symmetry(quantity.piece, board)
    if quantity.kind is ORBITS:
        return whole_group(quantity.piece, board).orbit_count()
    if orbits.orbit_count() * len(board) > MAX_ORBIT_AXES:
        raise TooLarge("the board has too many orbits to count the moves from each")
    powers = (power(rule, board, cell) for cell in orbits.representatives())
    return min(powers) if quantity.kind is MIN_POWER else max(powers)


@sound_on(*EVERY)
def count(ledger: LedgerView, step: Step) -> Interval:
    """Count the words of the rule's automaton. A symmetry keeps the power, so one cell stands for its orbit."""
    return exactly(count_of(step.about(*COUNTED)))
