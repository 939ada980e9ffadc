"""Tiles, and patterns that can be stretched, with ever longer periods."""

from collections.abc import Callable, Iterator

from chess_encodings.model.board import Board, Cell, size
from chess_encodings.model.graph import move_graph
from chess_encodings.model.pieces import Piece, rule_of
from prover.backends import process
from prover.kernel.boards import board_node
from prover.kernel.claim import Binder
from prover.kernel.evaluate import Evaluator
from prover.kernel.quantities import INDEPENDENCE, KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.rules.sets.targets import grounded
from prover.kernel.rules.terms import Term, op
from prover.kernel.rules.theorems.geometry import Box
from prover.kernel.rules.theorems.lines import DOMINATING
from prover.kernel.rules.theorems.local import Local, direction, query_in
from prover.kernel.rules.theorems.periodic import Periods
from prover.kernel.step import require
from prover.kernel.trees import replaced
from prover.search import tuning
from prover.search.tactic import Goal, ProofContext
from prover.search.theorems import models
from prover.search.theorems.models import Band, Constraint
from prover.search.theorems.requests import Citation, Lack, cite


def _require_small(boards: list[Board], most_cells: int) -> None:
    is_small = len(boards) <= tuning.Theorems.most_boards and max(map(size, boards)) <= most_cells
    require(is_small, "the boards are too many, or too large")


def tiling(context: ProofContext, lack: Lack, period: int) -> Iterator[Citation]:
    """The thinnest tiles are often too full, so the base sides start at half a period or more."""
    box = Box.of(lack.term, lack.scope, INDEPENDENCE)
    for start in dict.fromkeys([1, period // 2 + 1, period + 1] if period > 1 else [1]):
        periods = Periods(box.sides, start, period)
        tiles = list(dict.fromkeys(periods.tile(base, c) for base in periods.bases() for c in periods.choices()))
        _require_small(tiles, tuning.Theorems.tile_cells)
        quantities = [Quantity(INDEPENDENCE, box.piece, tile) for tile in tiles]
        if all(context.settle(Goal(quantity, None)) for quantity in quantities):
            yield cite("tiling", lack, start, period, [[context.bounds(q).high, *q.board] for q in quantities])


def _patterns(
    sides: list[Term], pieces: list[Piece], period: int, margin: int, solve: Callable[[Board, Band], list[Cell] | None]
) -> list[object] | None:
    """The witness of `stretching` or `packing`."""
    require(not any(rule_of(piece).slides for piece in pieces), "the piece slides")
    overlap = 2 * max((rule_of(piece).reach for piece in pieces), default=0)
    periods, found = Periods(sides, 2 * margin + period + overlap, period), []
    _require_small(list(periods.bases()), tuning.Theorems.pattern_cells)
    for base in periods.bases():
        if (pattern := solve(base, Band(periods.growing, margin, period, overlap))) is None:
            return None
        found.append(list(map(list, pattern)))
    return [periods.start, period, margin, found]


def stretching(context: ProofContext, lack: Lack, period: int, margin: int) -> Iterator[Citation]:
    query, board = query_in(lack.term)
    local, sign = Local.of(query, board, []), direction(query)
    require(sign is not None and lack.upper == (sign == 1) and not local.linked_by, "no one set gives such a bound")

    def solve(base: Board, band: Band) -> list[Cell] | None:
        closed = replaced(query.root, {board: board_node(base)})
        assert isinstance(closed, Binder)
        problem = grounded(Evaluator(), Query(closed))
        rows: list[Constraint] = [
            ([(v - 1, -1), (w - 1, -1)], -1) for v, near in enumerate(problem.conflicts) for w in near if v < w
        ]
        for row in problem.rows:
            terms = [(abs(x) - 1, weight if x > 0 else -weight) for x, weight in row.weights.items()]
            rows.append((terms, row.bound + sum(factor for _, factor in terms if factor < 0)))
        return process.call(models.best_pattern, base, band, 1, rows, problem.variable_count - size(base), sign)

    sides = Box.of(op(INDEPENDENCE.name, op("K"), board), lack.scope, INDEPENDENCE).sides
    if witness := _patterns(sides, local.pieces, period, margin, solve):
        yield cite("stretching", lack, *witness)


def packing(context: ProofContext, lack: Lack, period: int, margin: int, most: int) -> Iterator[Citation]:
    """No piece dominates more than this much weight."""
    box = Box.of(lack.term, lack.scope, *DOMINATING)
    own = box.question.kind is not KINDS["total_domination"]

    def solve(base: Board, band: Band) -> list[Cell] | None:
        reached = enumerate(move_graph(box.piece, base).successors)
        rows: list[Constraint] = [([(y, -1) for y in (*near, *[x] * own)], -most) for x, near in reached]
        return process.call(models.best_pattern, base, band, most, rows, 0, -1)

    if witness := _patterns(box.sides, [box.piece], period, margin, solve):
        yield cite("packing", lack, *witness)
