"""Tours that can be spliced, and the seeds of a box's components."""

from collections.abc import Iterator
from itertools import islice, product

from chess_encodings import clock
from chess_encodings.model.board import Axis, Board, Cell, cell_at, contains, index, shifted, size
from chess_encodings.model.graph import move_graph
from chess_encodings.model.moves import directions
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.rows.problem import parts
from prover.backends import process
from prover.kernel.quantities import CLOSED_TOUR, COMPONENTS, TOURS, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.rules.theorems.geometry import Box
from prover.kernel.rules.theorems.joining import Swap, ports
from prover.kernel.rules.theorems.periodic import Periods
from prover.search import tuning
from prover.search.tactic import Goal, ProofContext
from prover.search.theorems.requests import Citation, Lack, cite
from prover.search.tours.models import search_circuit

Tiles = dict[Board, bool]  # each with whether its tour is open


def _has_tour(context: ProofContext, kind: Kind, piece: Piece, board: Board) -> bool:
    quantity = Quantity(kind, piece, board)
    if size(board) <= tuning.Theorems.pattern_cells:
        with clock.attempt(tuning.Theorems.tour_time):
            context.settle(Goal(quantity, 0))
    return context.bounds(quantity).low == 1


def _tiles(context: ProofContext, box: Box, periods: Periods) -> Tiles | None:
    """None unless they cover each residue class in which a larger board has a tour."""
    tiles, kind = dict[Board, bool](), box.question.kind
    for base in periods.bases():
        others = [periods.tile(base, choice) for choice in periods.choices() if any(choice)]
        if all(_has_tour(context, CLOSED_TOUR, box.piece, t) for t in others[::-1]) and _has_tour(
            context, kind, box.piece, base
        ):
            tiles |= {base: not _has_tour(context, CLOSED_TOUR, box.piece, base)} | dict.fromkeys(others, False)
        elif _has_tour(context, kind, box.piece, Board(_grown(periods, base, box.question.rule.reach))):
            return None
    return tiles


def _grown(periods: Periods, base: Board, reach: int) -> Iterator[int]:
    added = periods.period * -(-4 * reach // periods.period)
    return (side + added * (at in periods.growing) for at, side in enumerate(base))


def _swaps(piece: Piece, axis: int, room: Board) -> list[Swap]:
    """Those between tiles that are at least so large, the nearest to the corner first."""
    moves, found = [move for move, _ in directions(rule_of(piece), len(room))], []
    spans = [
        range(-min(side, rule_of(piece).reach), 0) if at == axis else range(min(side, 2 * rule_of(piece).reach))
        for at, side in enumerate(room)
    ]
    for a, (onward, across, back) in product(product(*spans), product(moves, repeat=3)):
        clock.tick()
        b, d = shifted(a, onward), shifted(a, across)
        c, is_inside = shifted(d, back, -1), all(x in span for x, span in zip(b, spans, strict=True))
        if is_inside and contains(room, c) and contains(room, d) and rule_of(piece).joins(c, b):
            found.append((a, b, c, d))
    return sorted(found, key=lambda swap: sum(abs(x + (x < 0)) for cell in swap for x in cell))


def _tours(
    piece: Piece, tiles: Tiles, order: list[Board], swaps: dict[int, Swap], period: int
) -> list[list[Cell]] | None:
    """A tile that has no such tour moves to the front of the order."""
    found = []
    for tile in list(order):
        forced = [(index(tile, a), index(tile, b)) for a, b in ports(tile, swaps, period)]
        cycle = None
        if len(set(forced)) == len(forced):
            with clock.attempt(tuning.Theorems.tour_time):
                cycle = process.call(search_circuit, piece, tile, tiles[tile], forced)
        if cycle is None:
            order.insert(0, order.pop(order.index(tile)))
            return None
        cut = cycle.index(size(tile)) if tiles[tile] else 0
        found.append([cell_at(tile, node) for node in cycle[cut + tiles[tile] :] + cycle[:cut]])
    return found


def splicing(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    box = Box.of(lack.term, lack.scope, *TOURS)
    sizes = range(box.question.rule.reach + 1, tuning.Theorems.tour_period + 1)
    for period, start in sorted(product(sizes, repeat=2), key=sum):
        if not (tiles := _tiles(context, box, periods := Periods(box.sides, start, period))):
            continue
        order, room = sorted(tiles, key=size), Board(map(min, zip(*tiles, strict=True)))
        options = []
        for axis in periods.growing:
            few = order[: tuning.Theorems.first_tiles]
            fit = (s for s in _swaps(box.piece, axis, room) if _tours(box.piece, tiles, few, {axis: s}, period))
            options.append(list(islice(fit, tuning.Theorems.most_swaps)))
        for swaps in product(*options):
            if tours := _tours(box.piece, tiles, order, dict(zip(periods.growing, swaps, strict=True)), period):
                yield cite(
                    "splicing",
                    lack,
                    start,
                    period,
                    [list(map(list, s)) for s in swaps],
                    [list(map(list, t)) for t in tours],
                )
                return


def _components(piece: Piece, board: Board) -> int:
    graph = move_graph(piece, board)
    return len(parts(graph.adjacent.__getitem__, set(range(len(graph)))))


def seeds(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """The least torus with the most components, or the least seed with the fewest."""
    box, found = Box.of(lack.term, lack.scope, COMPONENTS), dict[Board, int]()
    for side in range(1, 4 * box.question.rule.reach + 2):
        inner = Board(min(given, side) if isinstance(given, int) else side for given in box.sides)
        if size(inner) <= tuning.Theorems.seed_cells and side > lack.upper * box.question.rule.reach:
            board = inner if lack.upper else Board.of(Axis(length, wraps=True) for length in inner)
            found[inner] = _components(box.piece, board)
    if found:
        best = (min if lack.upper else max)(found, key=found.__getitem__)
        yield cite("overlapping" if lack.upper else "rolled_up", lack, list(best))
        if lack.upper:
            wider = [side + (side != given) for side, given in zip(best, box.sides, strict=True)]
            yield cite("overlapping", lack, wider)
