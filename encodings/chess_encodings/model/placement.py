"""Pieces on some cells of a board, and which of them attack a given cell. Nothing blocks."""

from collections.abc import Sequence
from functools import cached_property

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import attacks
from chess_encodings.model.board import ENDLESS, Board, Cell, cells, index
from chess_encodings.model.graph import count_moves, move_graph
from chess_encodings.model.pieces import Piece, rule_of

MAX_PAIRWISE = 2_000  # pieces, on a board whose moves cannot be listed


class Placement:
    """A piece is known by its place in `members`. Where that is quicker, the board's moves are listed."""

    def __init__(self, piece: Piece, board: Board, members: frozenset[Cell]) -> None:
        self.members, self._rule, self._board = tuple(sorted(members)), rule_of(piece), board
        self._sources: dict[Cell, Sequence[int]] | None = None
        try:
            if board.kind == ENDLESS:
                raise TooLarge(f"over {MAX_PAIRWISE:,} pieces stand on an endless board")
            if count_moves(piece, board) <= 8 * len(members) ** 2 + 500:
                self._sources = dict(zip(cells(board), move_graph(piece, board).predecessors, strict=True))
                self._places = {at: place for place, at in enumerate(index(board, x) for x in self.members)}
        except TooLarge:
            if len(members) > MAX_PAIRWISE:
                raise

    def attackers(self, cell: Cell) -> Sequence[int]:
        if self._sources is not None:
            near, places = self._sources[cell], self._places
            return near if len(places) == len(self._sources) else [places[at] for at in near if at in places]
        tick()
        return [place for place, x in enumerate(self.members) if attacks(self._rule, self._board, x, cell)]

    @cached_property
    def adjacent(self) -> Sequence[frozenset[int]]:
        """For each piece, those that it attacks or is attacked by."""
        near = [set(self.attackers(cell)) for cell in self.members]
        for place, sources in enumerate(near):
            for source in sources:
                near[source].add(place)
        return tuple(map(frozenset, near))
