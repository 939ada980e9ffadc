"""Keeping the moves from the cells that a count has met. A slider has so many that they cannot all be kept."""

from collections.abc import Callable, Collection
from functools import cache
from typing import Any, TypeVar

from chess_encodings.model.board import Cell

MAX_KEPT = 2**22  # cells on a few axes
Cells = TypeVar("Cells", bound=Collection[Cell])


def room_of(cell: Cell) -> int:
    """In cells on a few axes."""
    return 1 + len(cell) // 16


def remembered(near: Callable[..., Cells]) -> Callable[..., Cells]:
    """With a cache, which is emptied whenever it holds too many cells."""
    held = 0

    @cache
    def kept(cell: Cell, *rest: Any) -> Cells:
        nonlocal held
        found = near(cell, *rest)
        if (held := held + (room := (2 + len(found)) * room_of(cell))) > MAX_KEPT:
            kept.cache_clear()
            held = room
        return found

    return kept
