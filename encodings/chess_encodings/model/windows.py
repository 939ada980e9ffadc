"""Finite windows on an endless board. A window is a board of its own, with its coordinates from 0.

>>> from chess_encodings.model.board import HALF_LINE
>>> window(Board.of([LINE, HALF_LINE]), [(5, 1)], 3)  # its board, and where its corner lies
((7, 5), (2, 0))
"""

from collections.abc import Sequence

from chess_encodings.errors import BadInput
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.board import LINE, Axis, Board, Cell


def window(board: Board, cells: Sequence[Cell], margin: int) -> tuple[Board, Cell]:
    """It reaches `margin` past the cells on each endless axis, where no wall comes first. Other axes stay whole."""
    kept, corner = [], []
    for axis, column in zip(board.axes, zip(*cells, strict=True), strict=True):
        corner.append(low := max(axis.low, min(column) - margin) if axis.is_endless else 0)
        kept.append(Axis(max(column) + margin - low + 1) if axis.is_endless else axis)
    return Board.of(kept), tuple(corner)


def _runs_on(automaton: MoveAutomaton, board: Board, to_walls: bool) -> bool:
    """Whether a word moves on an endless axis, and on no axis with two walls. Nor toward a wall, unless `to_walls`."""
    states = {(0, False)}
    for axis in board.axes:
        is_free = axis.wraps or axis == LINE or (to_walls and axis.is_endless)
        edges = ((m, t, moved) for s, moved in states for m, t in automaton.edges[s].items())
        states = {
            (t, moved or (axis.is_endless and m != 0))
            for m, t, moved in edges
            if is_free or not m or (axis.is_endless and m > 0)
        }
    return any(moved and state in automaton.accepting for state, moved in states)


def margin_of_ball(rule: Rule, board: Board, source: Cell, moves: int) -> int:
    """How far so many moves can go along an endless axis. Raises BadInput if one move already has no end.

    A slide that ends does so at a wall: of a finite axis, or else the one that some coordinate is above.
    """
    slides = [automaton for automaton in rule.automata if automaton.slides and moves]
    if any(_runs_on(automaton, board, to_walls=False) for automaton in slides):
        raise BadInput("the piece slides without end on this board, so that is an endless set of cells")
    across = max([1, *(axis.side for axis in board.axes if slides and not (axis.is_endless or axis.wraps))])
    if any(_runs_on(automaton, board, to_walls=True) for automaton in slides):
        return max(across, *map(abs, source)) * int((1 + rule.reach) ** min(moves, 64))  # no window is wider
    return moves * across * rule.reach
