"""Steps that bound distances from above by crossing a board in parts: axis by axis, in blocks, or from the margins."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from itertools import combinations, product

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Board, has_more_cells, size
from chess_encodings.model.moves import includes
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.sweep import cells_of
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import DIAMETER, ECCENTRICITY, METRICAL, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.sweeps import representatives
from prover.kernel.step import Step, as_cell, as_integer, as_list, require

MAX_BLOCK_CELLS = 10_000
MAX_SLOW_PAIRS = 2**20
# For a measure of the gaps between two cells, a piece that can lower it by 1 without leaving the box that they span.
AXISWISE = {"moving": Piece("R~"), "widest": Piece("K"), "total": Piece("leaper", (1,))}
Axis = tuple[int, ...]  # a side, and then the coordinate of each of a quantity's cells


def axes_of(quantity: Quantity) -> list[Axis]:
    return list(zip(quantity.board, *quantity.cells, strict=True))


def on_axes(quantity: Quantity, axes: list[Axis]) -> Quantity:
    """The same question on other axes."""
    board, *cells = zip(*axes, strict=True)
    return Quantity(quantity.kind, quantity.piece, Board(board), tuple(cells))


def axiswise(ledger: LedgerView, step: Step) -> Interval:
    """With all the rook's moves, a piece closes the gaps one at a time. With the king's, it narrows them all at once.

    `together` is 0 for the first bound, the number of gaps, and 1 for the second, the widest gap.
    """
    quantity, together = step.about(*METRICAL), step.integer("together", 0, 1)
    model = rule_of(AXISWISE["widest" if together else "moving"])
    require(includes(quantity.rule, model, quantity.board), "a move is missing")
    gaps = quantity.gaps
    return Interval(0, max(gaps) if together else sum(map(bool, gaps)))


def splits(rule: Rule) -> bool:
    """Whether a move stays one when its axes are reordered, and when axes that stand still are added."""
    return not rule.distinguished_axes and rule.ignores_still_axes


def blocks(ledger: LedgerView, step: Step) -> Interval:
    """If the rule `splits`, the piece can cross one group of axes after another, so the groups' bounds add up.

    Each of `blocks` is [times, axes]. Together they have to be the board's axes, in any order.
    """
    quantity, total = step.about(*METRICAL), 0
    require(splits(quantity.rule), "a move on some of the axes need not be a move")
    left = Counter(axes_of(quantity))
    for block in step.items("blocks"):
        tick()
        repeats, rows = as_list(block, 2)
        times = as_integer(repeats, 1)
        axes = [tuple(map(as_integer, as_list(row, 1 + len(quantity.cells)))) for row in as_list(rows)]
        require(axes, "a block has no axis")
        left.subtract({axis: times * count for axis, count in Counter(axes).items()})
        moves = ledger.bounds(on_axes(quantity, axes)).high
        require(moves < INF, "a block has no bound")
        total += times * int(moves)
    require(not any(left.values()), "the blocks are not the board's axes")
    return Interval(0, total)


def has_quick_block(ledger: LedgerView, block: Quantity, moves: int, spare: int = 1) -> bool:
    """Whether any two cells of a cube with `spare` more axes than the block are within `moves` on some block.

    The rule has to ignore signs and the order of axes. So two cells are a sorted list of coordinate pairs (from, to),
    up to reflection. A list is slow if no block in it is quick. Such lists are built up one pair at a time.
    If the block has a cell, whose coordinates have to be all alike, only the pairs that start from such a cell count.
    """
    require(splits(block.rule) and block.rule.sign_symmetric, "the rule depends on signs or on the other axes")
    require(not has_more_cells(block.board, MAX_BLOCK_CELLS), "the block is too large")
    board, last = block.board, block.board[0] - 1
    slow = set()
    for source in block.cells or representatives(block):
        near = ledger.distances(block.piece, board, source).within(moves)
        for target in cells_of(board, (1 << size(board)) - 1 - near):
            tick()
            slow.add(tuple(sorted(min((x, y), (last - x, last - y)) for x, y in zip(source, target, strict=True))))
        if len(slow) > MAX_SLOW_PAIRS:
            raise TooLarge("the block has too many slow pairs to list")
    company = defaultdict(set)
    for pairs, place in product(slow, range(len(board))):
        company[pairs[place]].add(pairs[:place] + pairs[place + 1 :])
    # Pairs that are slow in the same company can stand for one another, so one of them is enough.
    distinct = set({frozenset(company[pair]): pair for pair in sorted(company)}.values())
    slow = {pairs for pairs in slow if distinct.issuperset(pairs)}
    for length in range(len(board), len(board) + spare):
        shorter, slow = slow, set()
        for pairs, extra in product(shorter, distinct):
            tick()
            if extra >= pairs[-1] and shorter.issuperset(combinations((*pairs, extra), length)):
                slow.add((*pairs, extra))
            if len(slow) > MAX_SLOW_PAIRS:
                raise TooLarge("the block has too many slow pairs to list")
    return not slow


def pigeonhole(ledger: LedgerView, step: Step) -> Interval:
    """If any `width` + 1 axes of a cube hold `width` that are crossed in `moves`, such blocks can be taken off in turn.

    After `times` of them, at least one axis is left, and the diameter in that dimension bounds the rest.
    """
    quantity, moves, times = step.about(DIAMETER), step.integer("moves"), step.integer("times", 1)
    width, axes = step.integer("width", 1), axes_of(quantity)
    require(len(set(axes)) == 1 and times * width < len(axes), "the board is no cube, or has too few axes")
    require(has_quick_block(ledger, on_axes(quantity, axes[:width]), moves), "some axes hold no such block")
    return Interval(0, times * moves + ledger.bounds(on_axes(quantity, axes[times * width :])).high)


def core_of(quantity: Quantity, cuts: Sequence[int]) -> Quantity:
    """The same question on the box that is left when the `gaps` have been cut by so much."""
    if quantity.kind is not ECCENTRICITY:
        ends = 2 if quantity.kind is RADIUS else 1
        return on_axes(quantity, [(side - ends * cut,) for side, cut in zip(quantity.board, cuts, strict=True)])
    rooms = [(max(0, x - c), max(0, n - 1 - x - c)) for (n, x), c in zip(axes_of(quantity), cuts, strict=True)]
    return on_axes(quantity, [(below + 1 + above, below) for below, above in rooms])


def margins(ledger: LedgerView, step: Step) -> Interval:
    """If `moves` add up to at least the `cuts`, the bound is their number plus the bound of the core that is left.

    Each is [times, steps], and no step is over half of the core's side. The rule ignores signs: steps go either way.
    Eccentricity and radius: on each axis a target steps inward while it is outside the core, and else toward the
    core's farther wall. So it ends in the core, and the moves can be taken back.
    Diameter: one cell steps toward the other if it does not pass it, and else toward the farther wall, which leaves
    a gap of less than two steps. So the gap ends below the core's side, and a copy of the core holds both cells.
    """
    quantity = step.about(ECCENTRICITY, RADIUS, DIAMETER)
    require(quantity.rule.sign_symmetric, "the rule depends on signs")
    cuts = [as_integer(cut, 0) for cut in step.items("cuts", len(quantity.board))]
    core, total = core_of(quantity, cuts), 0
    for repeats, move in (as_list(entry, 2) for entry in step.items("moves")):
        tick()
        times, sizes = as_integer(repeats, 1), as_cell(move, tuple(side // 2 + 1 for side in core.board))
        require(quantity.rule.allows(dict(enumerate(sizes)), len(sizes)), "a move is illegal")
        cuts = [cut - times * length for cut, length in zip(cuts, sizes, strict=True)]
        total += times
    require(max(cuts) <= 0, "the moves do not cross the margins")
    return Interval(0, total + ledger.bounds(core).high)
