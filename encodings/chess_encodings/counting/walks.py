"""Counting walks from a cell, one move after another."""

from collections.abc import Callable
from functools import lru_cache

from chess_encodings.counting import layers
from chess_encodings.counting.layers import States, ticking
from chess_encodings.counting.moves import remembered, room_of
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import Board, Cell
from chess_encodings.model.pieces import Piece, rule_of

MAX_CELLS, MAX_MOVES = 2_000_000, 10**6


@lru_cache(maxsize=1)
def _moves(piece: Piece, board: Board) -> Callable[[Cell], tuple[Cell, ...]]:
    return remembered(lambda cell: tuple(neighbours(rule_of(piece), board, cell)))


def advance(states: States, layer: tuple[Piece, Board]) -> States:
    moves, after, most = _moves(*layer), dict[Cell, int](), MAX_CELLS // room_of(layer[1])
    for cell, ways in ticking(states[()].items()):
        for target in moves(cell):
            after[target] = after.get(target, 0) + ways
        if len(after) > most:
            raise TooLarge(f"the walks reach more than {most:,} cells")
    return {(): after}


def count_walks(piece: Piece, board: Board, source: Cell, target: Cell | None, moves: int) -> int:
    if moves > MAX_MOVES:
        raise TooLarge(f"walks are counted up to {MAX_MOVES:,} moves")
    return layers.total(advance, ((), source), [(piece, board)] * moves, target)


@lru_cache(maxsize=1)
def count_shortest_paths(piece: Piece, board: Board, source: Cell, target: Cell) -> int:
    """A shortest path is a walk that is always at a cell that no fewer moves reach."""
    level, seen, most = {source: 1}, {source}, MAX_CELLS // room_of(source)
    while level and target not in level:
        level = {cell: ways for cell, ways in advance({(): level}, (piece, board))[()].items() if cell not in seen}
        seen.update(level)
        if len(seen) > most:
            raise TooLarge(f"the walks reach more than {most:,} cells")
    return level.get(target, 0)
