"""A piece's moves listed one by one, for tours and placements. A cell is known here by its index."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.board import BOX, REGION, Sides, cells, describe, has_more_cells, index, kind_of, size
from chess_encodings.model.moves import is_reversible, total_power
from chess_encodings.model.pieces import Piece, rule_of

MAX_CELLS = 250_000
MAX_MOVES = 4_000_000


@dataclass(frozen=True, eq=False)
class Graph:
    successors: Sequence[Sequence[int]]  # each list ascends
    two_way: bool

    def __len__(self) -> int:
        return len(self.successors)

    @cached_property
    def predecessors(self) -> Sequence[Sequence[int]]:
        if self.two_way:
            return self.successors
        sources: list[list[int]] = [[] for _ in self.successors]
        for source, targets in enumerate(self.successors):
            for target in targets:
                sources[target].append(source)
        return tuple(map(tuple, sources))

    @cached_property
    def adjacent(self) -> Sequence[Sequence[int]]:
        """The cells that a move joins to each, in one direction or the other."""
        pairs = zip(self.successors, self.predecessors, strict=True)
        return self.successors if self.two_way else tuple(tuple(sorted({*after, *before})) for after, before in pairs)

    def undominated(self, placement: Iterable[int]) -> set[int]:
        return set(range(len(self))).difference(*([cell, *self.successors[cell]] for cell in placement))


@lru_cache(maxsize=64)
def count_moves(piece: Piece, board: Sides, most_cells: int = MAX_CELLS, most_moves: int = MAX_MOVES) -> int:
    """Raises TooLarge, before anything is listed, if the board is past a limit. Of a region it is a bound."""
    name, most_cells = describe(board)[:40], min(most_cells, MAX_MOVES * 5 // len(board))
    if has_more_cells(board, most_cells):
        cells = "over 10^18" if has_more_cells(board, 10**18) else f"{size(board):,}"
        raise TooLarge(f"the board {name} has {cells} cells, and the limit for listing them is {most_cells:,}")
    moves = min(total_power(rule_of(piece), tuple(board) if kind_of(board) == REGION else board), size(board) ** 2)
    if moves > most_moves:
        raise TooLarge(
            f"{piece} has {moves:,} moves on the board {name}, and the limit for listing them is {most_moves:,}"
        )
    return moves


@lru_cache(maxsize=2)
def move_graph(piece: Piece, board: Sides) -> Graph:
    """Read the axes from the last. `ends[state][x]` lists where the rest of a word can take x, on the axes read."""
    count_moves(piece, board)
    rule, two_way = rule_of(piece), is_reversible(piece)
    if kind_of(board) != BOX:
        near = ((index(board, target) for target in neighbours(rule, board, cell)) for cell in cells(board))
        return Graph(tuple(tuple(sorted(found)) for found in near), two_way)
    targets: list[list[int]] = [[] for _ in range(size(board))]
    for automaton in rule.automata:
        for length in automaton.lengths(board):
            layers = automaton.transitions(board, length)
            if not any(step for layer in layers for _, step, _ in layer):
                break  # no move of this length fits, and so no longer one
            ends, stride = {state: [[0]] for state in automaton.accepting}, 1
            for side, layer in zip(reversed(board), reversed(layers), strict=True):
                longer: dict[int, list[list[int]]] = {s: [[] for _ in range(side * stride)] for s, _, _ in layer}
                for state, step, following in layer:
                    for x in range(max(0, -step), min(side, side - step)):
                        tick()
                        for cell, rest in enumerate(ends[following], x * stride):
                            longer[state][cell] += map(((x + step) * stride).__add__, rest)
                ends, stride = longer, side * stride
            for found, more in zip(targets, ends[0], strict=True):
                found += more
    return Graph(tuple(tuple(sorted(set(found) - {cell})) for cell, found in enumerate(targets)), two_way)
