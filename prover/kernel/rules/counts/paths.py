"""Counts of walks, paths, cycles and tours."""

from chess_encodings.counting import cycles, shapes, walks
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import ENDLESS, EVERY, FINITE, Board, Cell, shifted
from chess_encodings.model.graph import move_graph
from chess_encodings.model.windows import margin_of_ball, window
from prover.kernel.arithmetic import INF, OPERATIONS, Exact, Interval, exactly
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import DISTANCE
from prover.kernel.quantities.counts import COUNT_CYCLES, COUNT_PATHS, CYCLES, FROM_A_CELL, PATHS_AND_CYCLES
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, as_integer, require


def finite_part(quantity: Quantity, moves: int) -> tuple[Board, list[Cell], Cell]:
    """A board that no walk of so many moves leaves, the quantity's cells on it, and its corner."""
    if quantity.board.kind != ENDLESS or not quantity.rule.slides:
        return quantity.board, list(quantity.cells), (0,) * len(quantity.board)
    try:
        margin = margin_of_ball(quantity.rule, quantity.board, quantity.cells[0], moves)
    except BadInput:
        raise TooLarge("the piece slides without end on this board, so its walks cannot be gone through") from None
    board, corner = window(quantity.board, quantity.cells, margin)
    if max(board) > MAX_SIDE:
        raise TooLarge("so many moves reach too far to be counted")
    return board, [shifted(cell, corner, -1) for cell in quantity.cells], corner


def walks_of(ledger: LedgerView, quantity: Quantity) -> Exact:
    if quantity.numbers:
        board, (source, *target), _ = finite_part(quantity, *quantity.numbers)
        ways = walks.count_walks(quantity.piece, board, source, next(iter(target), None), *quantity.numbers)
        return OPERATIONS["+"](0, ways)
    moves = 0
    if quantity.board.kind == ENDLESS:  # the search has to end
        known = ledger.bounds(quantity.sibling(DISTANCE, *quantity.cells))
        if known.low == INF:
            return 0
        moves = as_integer(known.high)
    board, ends, _ = finite_part(quantity, moves)
    return OPERATIONS["+"](0, walks.count_shortest_paths(quantity.piece, board, *ends))


@sound_on(*EVERY)
def walk_count(ledger: LedgerView, step: Step) -> Interval:
    """The walks to a cell are those to the cells before it, with one more move."""
    return exactly(walks_of(ledger, step.about(*FROM_A_CELL)))


@sound_on(*FINITE)
def shape_count(ledger: LedgerView, step: Step) -> Interval:
    """List the paths or cycles up to shifts, and count the places where each fits."""
    quantity = step.about(COUNT_PATHS, COUNT_CYCLES)
    return exactly(shapes.count_paths(quantity.piece, quantity.board, quantity.numbers[0], quantity.kind in CYCLES))


@sound_on(*FINITE)
def cycle_count(ledger: LedgerView, step: Step) -> Interval:
    """Dynamic programming over the moves, with the cells in this `order`. `counting.cycles` has the argument."""
    quantity, order = step.about(*PATHS_AND_CYCLES), [as_integer(cell) for cell in step.items("order")]
    graph = move_graph(quantity.piece, quantity.board)
    require(sorted(order) == list(range(len(graph))), "the cells are not listed once each")
    ways = cycles.count(graph, order, quantity.kind in CYCLES, next(iter(quantity.numbers), None))
    return exactly(OPERATIONS["+"](0, ways))
