"""The library's facts that tie a quantity on a given board to its gaps."""

from prover.kernel.quantities import DISTANCE, ECCENTRICITY
from prover.kernel.quantity import Quantity
from prover.lean import literals
from prover.lean.document import by_check


def by_axes(quantity: Quantity) -> str:
    """A check that goes along the axes once."""
    return by_check(len(quantity.board) * 3e-3)


def extreme(quantity: Quantity) -> str:
    cell = f" (x := {literals.cell(quantity.cells[0])})" if quantity.kind is ECCENTRICITY else ""
    place = f"{literals.piece(quantity.piece)} (B := {literals.board(quantity.board)}){cell}"
    return f"(Extreme.{quantity.name} {place} {by_axes(quantity)})"


def _of(structure: str, quantity: Quantity) -> str:
    if quantity.kind is not DISTANCE:
        return f"{extreme(quantity)}.{structure.lower()}"
    x, y = map(literals.cell, quantity.cells)
    place = f"{literals.piece(quantity.piece)} (B := {literals.board(quantity.board)}) (x := {x}) (y := {y})"
    return f"({structure}.distance {place} {by_axes(quantity)} {by_axes(quantity)})"


def attains(quantity: Quantity) -> str:
    return _of("Attains", quantity)


def limits(quantity: Quantity) -> str:
    return _of("Limits", quantity)
