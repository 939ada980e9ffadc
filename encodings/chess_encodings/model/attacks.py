"""The moves from single cells, on a board of any kind. A move that comes back to its own cell is none.

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> list(neighbours(rule_of(Piece("N")), Board.of([Axis(4, wraps=True)] * 2), (0, 0)))  # -2 and 2 are one step here
[(2, 3), (2, 1), (3, 2), (1, 2)]
"""

from collections import Counter
from collections.abc import Callable, Iterator

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.board import BOX, Axis, Board, Cell, Region, Sides, axes, has_more_cells, kind_of, size

MAX_LENGTHS = 2**20
MAX_COORDINATES = 2**26  # of the cells one move from a cell, each of which takes the room of 16 at least
Place = tuple[MoveAutomaton, int, int]  # an automaton, its multiple, and its state


def _starts(rule: Rule, board: Sides) -> list[Place]:
    if any(automaton.lengths(board).stop > MAX_LENGTHS for automaton in rule.automata):
        raise TooLarge(f"a slide has more than {MAX_LENGTHS:,} lengths to go through on this board")
    return [(automaton, length, 0) for automaton in rule.automata for length in automaton.lengths(board)]


def attacks(rule: Rule, board: Sides, source: Cell, target: Cell) -> bool:
    """Whether one move leads from one cell of the board to the other."""
    if kind_of(board) == BOX or not any(axis.wraps for axis in axes(board)):
        return rule.joins(source, target)
    finite = Board.of(
        Axis(1 + abs(y - x)) if a.is_endless else a for a, x, y in zip(axes(board), source, target, strict=True)
    )
    places = set(_starts(rule, finite))
    for axis, x, y in zip(axes(board), source, target, strict=True):
        tick()
        places = {(g, c, t) for g, c, s in places for m, t in g.edges[s].items() if axis.landing(x, m * c) == y}
    return source != target and any(state in automaton.accepting for automaton, _, state in places)


def neighbours(rule: Rule, board: Sides, cell: Cell) -> Iterator[Cell]:
    """The cells one move away, each once and in a fixed order. On an endless board the rule must not slide."""
    if isinstance(board, Region) and has_more_cells(tuple(board), size(board) ** 2):  # few cells, far apart
        tick()
        yield from (target for target in board.cells if rule.joins(cell, target))
        return
    seen, listed, most = {cell}, axes(board), MAX_COORDINATES // max(16, len(cell))
    for automaton, length, _ in _starts(rule, board):
        partial: list[tuple[int, Cell]] = [(0, ())]
        for x, axis in zip(cell, listed, strict=True):
            tick()
            partial = [
                (following, (*prefix, y))
                for state, prefix in partial
                for letter, following in automaton.edges[state].items()
                if (y := axis.landing(x, letter * length)) is not None
            ]
            if len(seen) + len(partial) > most:
                raise TooLarge(f"a cell has more than {most:,} moves to list")
        for state, target in partial:
            if state in automaton.accepting and target not in seen:
                seen.add(target)
                if not isinstance(board, Region) or target in board.numbers:
                    yield target


def weighted_moves(rule: Rule, board: Sides, weight: Callable[[int, int], int]) -> int:
    """The sum, over the distinct displacements on a wrapped board, of the product of each `weight(axis, step)`.

    Several moves may make one displacement, so this is the subset construction: a displacement leads to the set of
    all the places that its moves do.
    """
    totals, still = Counter([frozenset(_starts(rule, board))]), 1
    for number, axis in enumerate(axes(board)):
        before, totals, still = totals, Counter(), still * weight(number, 0)
        for places, total in before.items():
            after: dict[int, set[Place]] = {}
            for automaton, length, state in places:
                tick()
                for m, following in automaton.edges[state].items():
                    step = m * length % axis.side if axis.wraps else m * length
                    after.setdefault(step, set()).add((automaton, length, following))
            for step, reached in after.items():
                totals[frozenset(reached)] += total * weight(number, step)
    moves = sum(total for places, total in totals.items() if any(s in g.accepting for g, _, s in places))
    return moves and moves - still
