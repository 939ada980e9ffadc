"""Shortest paths on the lattice, for a piece whose moves are finitely many and can be taken back.

A word says how often each move is made. Words are ordered by length and then lexically, which adding a word keeps. A
point's normal word is the least that sums to it, so its length is the point's distance. An obstruction is a word that
is not normal, though all its parts are. docs/theorems.md shows why a search of finite depth finds all obstructions.

>>> from chess_encodings.model.pieces import Piece
>>> [len(cone.free) for cone in cones(Piece("leaper", (1,)), 1)]  # 0, 1, 2, ... and -1, -2, ...
[1, 1]
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Cell, shifted
from chess_encodings.model.moves import directions, is_reversible
from chess_encodings.model.pieces import Piece, rule_of

MAX_WORDS, MAX_CONES = 10_000_000, 100_000  # words that are tried
Word = tuple[int, ...]


class Cone(NamedTuple):
    """The words that have a fixed part, and any number of each of the free moves."""

    corner: Cell
    word: Word  # which leads there, with the moves in the order of `directions`
    free: tuple[Cell, ...]


def _obstructions(moves: list[Cell], axes: int) -> list[Word]:
    """A word is held as an integer, with 16 bits for each move."""
    units, level, seen = [1 << 16 * at for at in range(len(moves))], {(0,) * axes: 0}, {(0,) * axes}
    found, longest, length = list[int](), 0, 0
    near = axes * max((abs(step) for move in moves for step in move), default=0)
    room = len(moves) * (1 + (len(moves) + 4 * axes) // 64)  # of a point's next words, of which long ones count more
    while length < 2 * longest or any(max(map(abs, point)) <= near for point in level):
        if len(seen) * room > MAX_WORDS or len(found) * len(moves) ** 2 > 10 * MAX_WORDS or length >= 2**15:
            raise TooLarge("the piece's shortest paths take too long to become regular")
        normal, tried, following = set(level.values()), set[int](), dict[Cell, int]()
        for point, word in level.items():
            tick()
            for move, unit in zip(moves, units, strict=True):
                tried.add(word + unit)
                if (target := shifted(point, move)) not in seen:
                    following[target] = min(word + unit, following.get(target, word + unit))
        level, length = following, length + 1
        seen.update(level)
        for word in tried.difference(level.values()):
            if all(word - unit in normal for unit in units if word & 0xFFFF * unit):
                found.append(word)
                longest = length
    return [tuple(word // unit & 0xFFFF for unit in units) for word in found]


def _avoiding(obstructions: set[Word], moves: list[Cell], cone: Cone) -> Iterator[Cone]:
    """Split on the number of the first move. From the most that an obstruction has, more make no difference."""
    tick()
    if not all(map(any, obstructions)):
        return
    if not moves:
        yield cone
        return
    most = max((word[0] for word in obstructions), default=0)
    for times in range(most + 1):
        part = Cone(
            shifted(cone.corner, moves[0], times), (*cone.word, times), cone.free + (moves[0],) * (times == most)
        )
        yield from _avoiding({word[1:] for word in obstructions if word[0] <= times}, moves[1:], part)


@lru_cache(maxsize=8)
def cones(piece: Piece, axes: int) -> tuple[Cone, ...]:
    """Each normal word is in just one of them."""
    if rule_of(piece).slides or not is_reversible(piece):
        raise BadInput("the piece slides, or has a move that cannot be taken back")
    moves, found = [move for move, _ in directions(rule_of(piece), axes)], list[Cone]()
    for cone in _avoiding(set(_obstructions(moves, axes)), moves, Cone((0,) * axes, (), ())):
        found.append(cone)
        if len(found) > MAX_CONES:
            raise TooLarge("the piece's shortest paths are of too many kinds")
    return tuple(found)
