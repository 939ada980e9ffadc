"""Distance maps for pieces and for the distances built on them, with a cache of bounded size."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice

from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Region, Sides, index, size
from chess_encodings.model.pieces import PAWN_AXIS, Completed, Detour, Piece, meaning, rule_of
from chess_encodings.model.sweep import DistanceMap, RegionSweep, Sweep, pair_counts
from chess_encodings.model.symmetry import symmetry

MAX_CACHE_BYTES = 2**29
MAX_BATCH = 512
MapKey = tuple[Piece, Sides, Cell, int]  # the arguments of `Maps.of`
ShareOut = Callable[[Sequence[MapKey]], list[DistanceMap]]


def on_rank(cell: Cell, rank: int) -> Cell:
    return (*cell[:PAWN_AXIS], rank, *cell[PAWN_AXIS + 1 :])


def pawn_moves(start: int, end: int) -> int:
    """From one rank up to another, with a double step from rank 0."""
    return end - start - (start == 0 and end >= 2)


def meets_pawn(found: DistanceMap, pawn: Cell) -> bool:
    """Whether, for some t, the cell that is t ranks ahead of the pawn is within t moves. The board is no region."""
    start, rank = index(found.board, pawn), math.prod(found.board[PAWN_AXIS + 1 :])
    return any(found.at_index(start + t * rank) <= t for t in range(found.board[PAWN_AXIS] - pawn[PAWN_AXIS]))


def _batches(board: Sides, sources: Iterable[Cell]) -> Iterator[list[Cell]]:
    """Each is small beside the cache."""
    rest, length = iter(sources), max(1, min(MAX_BATCH, MAX_CACHE_BYTES // (8 * size(board))))
    return iter(lambda: list(islice(rest, length)), [])


class Maps:
    """Only this class puts a map in its cache. `share_out` may run `sweep_all` on several cores, and is trusted."""

    def __init__(self, share_out: ShareOut | None = None) -> None:
        self._share_out = share_out or sweep_all
        self._sweeps: dict[tuple[Rule, Sides], Sweep] = {}
        self._maps: dict[MapKey, DistanceMap] = {}
        self._bytes = 0
        self._census: dict[tuple[Piece, Sides, int], tuple[int, Counter[int]]] = {}  # the orbits done, and their pairs

    def sweep(self, rule: Rule, board: Sides) -> Sweep:
        if (rule, board) not in self._sweeps:
            self._sweeps = {key: sweep for key, sweep in list(self._sweeps.items())[-2:] if key[1] == board}
            self._sweeps[rule, board] = RegionSweep(rule, board) if isinstance(board, Region) else Sweep(rule, board)
        return self._sweeps[rule, board]

    def holds(self, piece: Piece, board: Sides, source: Cell) -> bool:
        return any(key[:3] == (piece, board, source) for key in self._maps)

    def of(self, piece: Piece, board: Sides, source: Cell, detour: int = 0) -> DistanceMap:
        """`detour` is the constant that a `Detour` adds."""
        key = (piece, board, source, detour)
        if (found := self._maps.get(key)) is None:
            what = meaning(piece)
            swept = self.sweep(what, board).distances(source) if isinstance(what, Rule) else None
            self._keep(key, found := swept or DistanceMap.of(board, self._built_levels(*key)))
        return found

    def each(self, piece: Piece, board: Sides, detour: int, sources: Iterable[Cell]) -> Iterator[DistanceMap]:
        """Many are swept at once, so that they can be shared out."""
        for batch in _batches(board, sources):
            missing = [key for x in dict.fromkeys(batch) if (key := (piece, board, x, detour)) not in self._maps]
            for key, found in zip(missing, self._share_out(missing), strict=True) if len(missing) > 1 else ():
                self._keep(key, found)
            yield from (self.of(piece, board, source, detour) for source in batch)

    def distribution(self, piece: Piece, board: Sides, detour: int) -> dict[int, int]:
        """How many ordered pairs are at each finite distance. A call that ran out of time is taken up by the next."""
        orbits, (done, pairs) = symmetry(piece, board), self._census.get((piece, board, detour), (0, Counter[int]()))
        for batch in _batches(board, islice(orbits.representatives(), done, None)):
            weights = {source: orbits.orbit_size(source) for source in batch}
            pairs = pairs + pair_counts(piece, board, weights, partial(self.each, piece, board, detour))
            self._census = {(piece, board, detour): (done := done + len(batch), pairs)}
        return dict(pairs)

    def _keep(self, key: MapKey, found: DistanceMap) -> None:
        self._bytes += found.bytes
        while self._maps and self._bytes > MAX_CACHE_BYTES:
            self._bytes -= self._maps.pop(next(iter(self._maps))).bytes
        self._maps[key] = found

    def _built_levels(self, piece: Piece, board: Sides, source: Cell, detour: int) -> Iterator[tuple[int, int]]:
        what = meaning(piece)
        assert not isinstance(what, Rule)
        full = self.sweep(rule_of(what.parts[0]), board).full
        start, delay, walked = source, detour, {0: 1 << index(board, source)}
        if not isinstance(what, Completed | Detour):
            rank, last = source[PAWN_AXIS], board[PAWN_AXIS] - 1
            start, delay = on_rank(source, last), pawn_moves(rank, last)
            for ahead in range(rank + 1, last + 1):
                moves = pawn_moves(rank, ahead)
                walked[moves] = walked.get(moves, 0) | 1 << index(board, on_rank(source, ahead))
        parts = [self.of(part, board, start) for part in what.parts]
        if isinstance(what, Completed):
            walked[2 ** len(board)] = full ^ parts[0].reached
        for distance in sorted({*walked, *(delay + moves for part in parts for moves in part.counts)}):
            yield distance, walked.get(distance, 0)
            for part in parts:
                yield distance, part.within(distance - delay)


def sweep_all(keys: Sequence[MapKey]) -> list[DistanceMap]:
    maps = Maps()
    return [maps.of(*key) for key in keys]
