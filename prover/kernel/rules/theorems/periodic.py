"""Bounds on placements from small boards: by tiles, and by patterns that can be stretched.

A side that has a variable, or is long enough, is a base side from `start` to `start + period - 1`, plus some periods.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from itertools import product
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Board, Cell, Sides, cells, has_more_cells, index
from chess_encodings.model.graph import MAX_CELLS, move_graph
from chess_encodings.model.moves import directions
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.strips.sets import MAX_OUTCOMES
from prover.kernel.claim import Node, literal
from prover.kernel.quantities import INDEPENDENCE, KINDS
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Bound
from prover.kernel.rules.terms import Term, add, apply, both, div, mul, op, quotient, sub
from prover.kernel.rules.theorems.geometry import Box
from prover.kernel.rules.theorems.lines import DOMINATING
from prover.kernel.rules.theorems.local import Local, direction, query_in
from prover.kernel.step import as_cell, as_integer, as_list, require

MAX_PERIOD, MAX_CASES = 30, 20_000
Choice = tuple[bool, ...]  # for each axis, whether it is about the added periods


class Periods:
    def __init__(self, sides: Sequence[Term], start: Any, period: Any) -> None:
        self.sides, self.start, self.period = sides, as_integer(start, 1), as_integer(period, 1, MAX_PERIOD)
        self.growing = [at for at, side in enumerate(sides) if not isinstance(side, int) or side >= start + period]
        self._terms = list(dict.fromkeys(sides[at] for at in self.growing))
        if self.period ** len(self._terms) << len(self.growing) > MAX_CASES:
            raise TooLarge("there are too many residues")
        self.condition = both(*(op(">=", side, self.start) for side in self._terms))

    def _base(self, residues: Sequence[int]) -> Board:
        lengths = {side: self.start + residue for side, residue in zip(self._terms, residues, strict=True)}
        return Board(as_integer(lengths.get(side, side), 1) for side in self.sides)

    def bases(self) -> Iterator[Board]:
        return map(self._base, product(range(self.period), repeat=len(self._terms)))

    def choices(self) -> Iterator[Choice]:
        return product(*((False, True)[: 1 + (at in self.growing)] for at in range(len(self.sides))))

    def tile(self, base: Sides, choice: Choice) -> Board:
        return Board(self.period if is_added else side for side, is_added in zip(base, choice, strict=True))

    def by_base(self, value: Callable[[Board], Term], residues: tuple[int, ...] = ()) -> Term:
        """The term that is the value of the base board."""
        if len(residues) == len(self._terms):
            return value(self._base(residues))
        rest = op("mod", sub(self._terms[len(residues)], self.start), self.period)
        *others, term = (self.by_base(value, (*residues, residue)) for residue in range(self.period))
        for residue, case in reversed(list(enumerate(others))):
            term = term if case == term else apply("if", op("=", rest, residue), case, term)
        return term

    def total(self, each: Callable[[Board, Choice], int]) -> Term:
        """The sum over all the parts of the board, given what one of each kind adds."""
        times, terms = [quotient(sub(side, self.start), self.period) for side in self.sides], []
        for choice in self.choices():
            factors = (factor for factor, is_added in zip(times, choice, strict=True) if is_added)
            terms.append(mul(self.by_base(lambda base, choice=choice: each(base, choice)), *factors))  # type: ignore[misc]
        return add(*terms)


def tiling(term: Node, scope: Scope, start: Any, period: Any, tiles: Any) -> Bound:
    """Each of the `tiles` is [most, *sides]. An independent set is independent on each tile."""
    box = Box.of(term, scope, INDEPENDENCE)
    rows = (list(map(as_integer, as_list(tile, 1 + len(box.sides)))) for tile in as_list(tiles))
    most, periods = {tuple(sides): number for number, *sides in rows}, Periods(box.sides, start, period)
    high = periods.total(lambda base, choice: as_integer(most.get(periods.tile(base, choice))))
    return Bound(both(periods.condition, *(op("<=", box.on(sides), most[sides]) for sides in most)), high=high)


def _patterns(periods: Periods, pieces: list[Piece], margin: Any, data: Any) -> tuple[dict[Board, Counter[Cell]], Term]:
    """The weights of the cells of each base board, and their total once the band after the margin is repeated.

    If they are periodic as far as two moves past the band, that brings no new neighbourhood.
    """
    require(not any(rule_of(piece).slides for piece in pieces), "the piece slides")
    low, period = as_integer(margin, 0), periods.period
    overlap = range(low, low + 2 * max((rule_of(piece).reach for piece in pieces), default=0))
    require(overlap.stop + period <= periods.start, "the base board is too small for its band")
    bases, found = list(periods.bases()), dict[Board, Counter[Cell]]()
    if has_more_cells(bases[-1], MAX_CELLS):
        raise TooLarge("a base board has too many cells to list")
    for base, listed in zip(bases, as_list(data, len(bases)), strict=True):
        weights = found[base] = Counter(as_cell(cell, base) for cell in as_list(listed))
        for cell, at, step in product(weights, periods.growing, (period, -period)):
            tick()
            other = (*cell[:at], cell[at] + step, *cell[at + 1 :])
            require(min(cell[at], other[at]) not in overlap or weights[other] == weights[cell], "it is not periodic")

    def each(base: Board, choice: Choice) -> int:
        axes = [at for at, is_added in enumerate(choice) if is_added]
        return sum(all(low <= cell[at] < low + period for at in axes) for cell in found[base].elements())

    return found, periods.total(each)


def _sums(piece: Piece, board: Board, weights: Counter[Cell], onward: bool) -> list[int]:
    """For each cell, the weight of the cells that it attacks, or else of those that attack it."""
    graph, listed = move_graph(piece, board), {index(board, cell): weight for cell, weight in weights.items()}
    return [sum(listed.get(at, 0) for at in near) for near in (graph.successors if onward else graph.predecessors)]


def stretching(term: Node, scope: Scope, start: Any, period: Any, margin: Any, sets: Any) -> Bound:
    """A set for each base board that passes the test at each cell. So it does on the stretched boards."""
    query, board = query_in(term)
    local, sign = Local.of(query, board, []), direction(query)
    require(sign is not None and not local.linked_by, "the term is a count, or the set has to be connected")
    boxes = [Box.of(op(INDEPENDENCE.name, literal(p), board), scope, INDEPENDENCE) for p in (*local.pieces, Piece("K"))]
    periods = Periods(boxes[0].sides, start, period)
    found, total = _patterns(periods, local.pieces, margin, sets)
    spans = [range(2), *(range(len(directions(rule_of(piece), len(periods.sides))) + 1) for piece in local.pieces)]
    if math.prod(map(len, spans)) > MAX_OUTCOMES:
        raise TooLarge("the condition asks about too many attackers")
    passing = {x for x in product(*spans) if local.passes((), x)}
    for base, members in found.items():
        counts = [_sums(piece, base, members, onward=False) for piece in local.pieces]
        require(passing.issuperset(zip(map(members.__getitem__, cells(base)), *counts, strict=True)), "a cell fails")
    if sign == 1:
        return Bound(periods.condition, high=total)
    return Bound(periods.condition, total) if sign else Bound(periods.condition, 1, 1)


def packing(term: Node, scope: Scope, start: Any, period: Any, margin: Any, weights: Any) -> Bound:
    """A cell is listed once for each unit of its weight. All of it has to be dominated, and a piece takes so much."""
    box = Box.of(term, scope, *DOMINATING)
    found, total = _patterns(periods := Periods(box.sides, start, period), [box.piece], margin, weights)
    own, most = box.question.kind is not KINDS["total_domination"], 1
    for base, pattern in found.items():
        sums = zip(cells(base), _sums(box.piece, base, pattern, onward=True), strict=True)
        most = max(most, *(own * pattern[cell] + others for cell, others in sums))
    return Bound(periods.condition, op("ceil", div(total, most)))
