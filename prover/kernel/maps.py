"""Distance maps for pieces and for the distances built on them, with a cache of bounded size."""

from collections.abc import Iterator

from chess_encodings.board import Board, Cell, index
from chess_encodings.pieces import PAWN_AXIS, Completed, Detour, Piece, meaning, rule_of
from chess_encodings.rule import Rule
from chess_encodings.sweep import DistanceMap, Sweep

MAX_CACHE_BYTES = 2**29
MapKey = tuple[Piece, Board, Cell, int]  # the arguments of `Maps.of`


def on_rank(cell: Cell, rank: int) -> Cell:
    return (*cell[:PAWN_AXIS], rank, *cell[PAWN_AXIS + 1 :])


def pawn_moves(start: int, end: int) -> int:
    """From one rank up to another, with a double step from rank 0."""
    return end - start - (start == 0 and end >= 2)


class Maps:
    """Pure functions of their arguments, so a tactic may ask first and the kernel need not search again."""

    def __init__(self) -> None:
        self._sweeps: dict[tuple[Rule, Board], Sweep] = {}
        self._maps: dict[MapKey, DistanceMap] = {}
        self._bytes = 0

    def sweep(self, rule: Rule, board: Board) -> Sweep:
        if (rule, board) not in self._sweeps:
            self._sweeps = {key: sweep for key, sweep in list(self._sweeps.items())[-2:] if key[1] == board}
            self._sweeps[rule, board] = Sweep(rule, board)
        return self._sweeps[rule, board]

    def holds(self, piece: Piece, board: Board, source: Cell) -> bool:
        return any(key[:3] == (piece, board, source) for key in self._maps)

    def of(self, piece: Piece, board: Board, source: Cell, detour: int = 0) -> DistanceMap:
        """`detour` is the constant that a `Detour` adds."""
        key = (piece, board, source, detour)
        if key not in self._maps:
            self.keep(key, DistanceMap(board, self._levels(*key)))
        return self._maps[key]

    def keep(self, key: MapKey, found: DistanceMap) -> None:
        """`found` has to come from `of`: here, or in another process that shares the work."""
        self._bytes += found.bytes
        while self._maps and self._bytes > MAX_CACHE_BYTES:
            self._bytes -= self._maps.pop(next(iter(self._maps))).bytes
        self._maps[key] = found

    def _levels(self, piece: Piece, board: Board, source: Cell, detour: int) -> Iterator[tuple[int, int]]:
        what = meaning(piece)
        if isinstance(what, Rule):
            yield from self.sweep(what, board).levels(1 << index(board, source))
            return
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
