"""Values and bounds as text and as JSON."""

from typing import Any

from chess_encodings.model.board import ENDLESS, REGION, size
from chess_encodings.model.pieces import Piece
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Interval, to_text
from prover.kernel.boards import board_node
from prover.kernel.claim import literal
from prover.kernel.printer import text
from prover.kernel.query import Query
from prover.search.portfolio.coordinates import with_coordinates
from prover.search.tactic import Target

MAX_LISTED = 1000
MAX_BOARD_TEXT = 100


def value_text(value: Any) -> str:
    match value:
        case bool() | None:
            return {True: "true", False: "false", None: "unknown"}[value]
        case Interval(low, high) if low == -INF:
            return "unknown" if high == INF else f"<= {to_text(high)}"
        case Interval(low, high):
            return f">= {to_text(low)}" if high == INF else f"{to_text(low)}..{to_text(high)}"
        case sets.AllCells(board) if board.kind == ENDLESS:
            return text(board_node(board))
        case sets.Range() | sets.AllCells() if sets.size(value) > MAX_LISTED:
            return f"a set of {to_text(sets.size(value))} members"
        case sets.Range() | sets.AllCells():
            return text(literal(sets.listed(value)))
        case tuple() | frozenset() | Piece():
            return text(literal(value))
    return to_text(value)


def brief(target: Target) -> str:
    return f"{target.name} over sets" if isinstance(target, Query) else f"{target.name} of {target.piece}"


def quantity_text(quantity: Target) -> str:
    """A long list of the board's cells is left out."""
    if isinstance(quantity, Query):
        return text(with_coordinates(quantity.root))
    words, board = text(quantity.node()), text(board_node(quantity.board)) if quantity.board.kind == REGION else ""
    return words.replace(board, f"{{{size(quantity.board):,} cells}}") if len(board) > MAX_BOARD_TEXT else words


def bounds_text(name: str, bounds: Interval) -> str:
    if bounds.is_point:
        return f"{name} = {to_text(bounds.low)}"
    if bounds.high == INF:
        return f"{name} >= {to_text(bounds.low)}"
    if bounds.low in (0, -INF):
        return f"{name} <= {to_text(bounds.high)}"
    return f"{to_text(bounds.low)} <= {name} <= {to_text(bounds.high)}"


def as_json(value: Any) -> Any:
    """A set of cells stays one, until `plain_json`."""
    if isinstance(value, frozenset):
        return value
    if isinstance(value, tuple):
        return list(value)
    if isinstance(value, Piece):
        return value_text(value)
    return value if isinstance(value, int) and abs(value) < 10**100 else to_text(value)


def plain_json(data: Any, sets_as_lists: bool = True) -> Any:
    """With lists for tuples."""
    if isinstance(data, dict):
        return {key: plain_json(value, sets_as_lists) for key, value in data.items()}
    if isinstance(data, frozenset) and sets_as_lists:
        return plain_json(sorted(data))
    return [plain_json(item, sets_as_lists) for item in data] if isinstance(data, list | tuple) else data
