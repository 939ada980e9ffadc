"""Tours and components of large boxes, by joining small ones."""

from itertools import pairwise
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.model.board import Axis, Board, Cell, cells, size
from chess_encodings.model.graph import move_graph
from chess_encodings.rows.problem import parts
from prover.kernel.claim import Node
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import COMPONENTS, OPEN_TOUR, TOURS
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Bound
from prover.kernel.rules.terms import both, op
from prover.kernel.rules.theorems.geometry import Box
from prover.kernel.rules.theorems.periodic import Periods
from prover.kernel.step import as_integer, as_list, require

Swap = tuple[Cell, ...]  # a, b, c and d: the moves a-b and c-d of two tiles become a-d and c-b


def _cell(data: Any, axes: int, least: int) -> Cell:
    return tuple(as_integer(x, least, MAX_SIDE) for x in as_list(data, axes))


def ports(tile: Board, swaps: dict[int, Swap], period: int) -> list[tuple[Cell, Cell]]:
    """The moves that a tile's tour needs. A swap's coordinates are those of the later tile, which is a period long."""
    found = []
    for at, (a, b, c, d) in swaps.items():
        source, target = ((*x[:at], x[at] + tile[at], *x[at + 1 :]) for x in (a, b))
        found += [(source, target), *[(c, d)] * (tile[at] == period)]
    return found


def splicing(term: Node, scope: Scope, start: Any, period: Any, swaps: Any, tours: Any) -> Bound:
    """A swap makes one tour of those of two neighbouring tiles. Of an open tour, the first tile's may be open."""
    box = Box.of(term, scope, *TOURS)
    periods, rule, axes = Periods(box.sides, start, period), box.question.rule, len(box.sides)
    listed = (tuple(_cell(x, axes, -MAX_SIDE) for x in as_list(s, 4)) for s in as_list(swaps, len(periods.growing)))
    exchanges = dict(zip(periods.growing, listed, strict=True))
    require(all(rule.joins(a, d) and rule.joins(c, b) for a, b, c, d in exchanges.values()), "a swap has no move")
    closed, first = set[Board](), set[Board]()
    for tour in ([_cell(cell, axes, 0) for cell in as_list(data)] for data in as_list(tours)):
        tick()
        tile = Board(max(column) + 1 for column in zip(*tour, strict=True))
        require(tour and len(tour) == len(set(tour)) == size(tile), "a tour does not visit each cell once")
        require(all(rule.joins(*move) for move in pairwise(tour)), "a tour has an illegal move")
        is_closed, needed = len(tour) > 2 and rule.joins(tour[-1], tour[0]), ports(tile, exchanges, periods.period)
        require(len({*pairwise(tour + tour[:is_closed])}.intersection(needed)) == len(needed), "a tour lacks a port")
        closed |= {tile} if is_closed else set()
        first |= {tile} if is_closed or box.question.kind is OPEN_TOUR else set()

    def is_covered(base: Board) -> int:
        return int(base in first and all(periods.tile(base, c) in closed for c in periods.choices() if any(c)))

    return Bound(both(periods.condition, op("=", periods.by_base(is_covered), 1)), 1)


def _components(box: Box, board: Board) -> list[set[int]]:
    graph = move_graph(box.piece, board)
    return parts(graph.adjacent.__getitem__, set(range(len(graph))))


def _inside(box: Box, sides: Any) -> tuple[Board, Node]:
    inner = Board(_cell(sides, len(box.sides), 1))
    return inner, both(*(op(">=", *pair) for pair in zip(box.sides, inner, strict=True)))


def overlapping(term: Node, scope: Scope, seed: Any) -> Bound:
    """If no component of the seed lies in a last layer, then a new layer joins the old cells, and adds no component."""
    box = Box.of(term, scope, COMPONENTS)
    inner, condition = _inside(box, seed)
    found, places = _components(box, inner), list(cells(inner))
    for at in (at for at, side in enumerate(box.sides) if side != inner[at]):
        require(all(any(places[x][at] + 1 < inner[at] for x in part) for part in found), "a component is in one layer")
    return Bound(condition, high=len(found))


def rolled_up(term: Node, scope: Scope, sides: Any) -> Bound:
    """Roll the box onto a smaller torus. It covers that, and a move stays a move or stands still."""
    box = Box.of(term, scope, COMPONENTS)
    inner, condition = _inside(box, sides)
    return Bound(condition, len(_components(box, Board.of(Axis(side, wraps=True) for side in inner))))
