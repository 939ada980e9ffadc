"""Distance maps for pieces and for the distances built on them, with a cache of bounded size."""

from collections.abc import Callable, Iterator, Sequence

from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Region, Sides, index
from chess_encodings.model.pieces import PAWN_AXIS, Completed, Detour, Piece, meaning, rule_of
from chess_encodings.model.sweep import DistanceMap, RegionSweep, Sweep

MAX_CACHE_BYTES = 2**29
MapKey = tuple[Piece, Sides, Cell, int]  # the arguments of `Maps.of`
ShareOut = Callable[[Sequence[MapKey]], list[DistanceMap]]


def on_rank(cell: Cell, rank: int) -> Cell:
    return (*cell[:PAWN_AXIS], rank, *cell[PAWN_AXIS + 1 :])


def pawn_moves(start: int, end: int) -> int:
    """From one rank up to another, with a double step from rank 0."""
    return end - start - (start == 0 and end >= 2)


class Maps:
    """Only this class puts a map in its cache. `share_out` may run `sweep_all` on several cores, and is trusted."""

    def __init__(self, share_out: ShareOut | None = None) -> None:
        self._share_out = share_out or sweep_all
        self._sweeps: dict[tuple[Rule, Sides], Sweep] = {}
        self._maps: dict[MapKey, DistanceMap] = {}
        self._bytes = 0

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
        if key not in self._maps:
            what = meaning(piece)
            swept = self.sweep(what, board).distances(source) if isinstance(what, Rule) else None
            self._keep(key, swept or DistanceMap.of(board, self._built_levels(*key)))
        return self._maps[key]

    def prefetch(self, keys: Sequence[MapKey]) -> None:
        for key, found in zip(keys, self._share_out(keys), strict=True):
            self._keep(key, found)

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
