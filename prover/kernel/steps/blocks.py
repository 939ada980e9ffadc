"""Steps that bound distances from above by crossing a board in parts: axis by axis, in blocks, or from the margins."""

from collections import Counter

from chess_encodings.board import Board, Cell
from chess_encodings.clock import tick
from chess_encodings.moves import includes
from chess_encodings.pieces import Piece, rule_of
from chess_encodings.rule import Rule
from prover.kernel.arithmetic import INF, Interval
from prover.kernel.ledger import Checker, Ledger
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, as_integer, as_list, require
from prover.kernel.steps.journeys import METRICAL

Axis = tuple[int, ...]  # a side, and then the coordinate of each of a quantity's cells


def axes_of(quantity: Quantity) -> list[Axis]:
    return list(zip(quantity.board, *quantity.cells, strict=True))


def on_axes(quantity: Quantity, axes: list[Axis]) -> Quantity:
    """The same question on other axes."""
    board, *cells = zip(*axes, strict=True)
    return Quantity(quantity.name, quantity.piece, board, tuple(cells))


def widest_gaps(quantity: Quantity) -> list[int]:
    """How far apart the two cells can be on each axis. For the radius, the first cell is the board's middle."""
    if quantity.name == "distance":
        return [abs(y - x) for _, x, y in axes_of(quantity)]
    if quantity.name == "eccentricity":
        return [max(x, side - 1 - x) for side, x in axes_of(quantity)]
    return [side // 2 if quantity.name == "radius" else side - 1 for side in quantity.board]


def axiswise(ledger: Ledger, step: Step) -> Interval:
    """With all the rook's moves, a piece closes the gaps one at a time. With the king's, it narrows them all at once.

    `together` is 0 for the first bound, the number of gaps, and 1 for the second, the widest gap.
    """
    quantity, together = step.about(*METRICAL), step.integer("together", 0, 1)
    require(includes(quantity.rule, rule_of(Piece("K" if together else "R~")), quantity.board), "a move is missing")
    gaps = widest_gaps(quantity)
    return Interval(0, max(gaps) if together else sum(map(bool, gaps)))


def splits(rule: Rule) -> bool:
    """Whether a move stays one when its axes are reordered, and when axes that stand still are added."""
    return not rule.lead and all(row.get(0) == state for gait in rule.gaits for state, row in enumerate(gait.edges))


def blocks(ledger: Ledger, step: Step) -> Interval:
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


def core_of(quantity: Quantity, leg: Cell, times: int) -> Quantity:
    """The question that is left once the leg has been taken so many times from each of the `widest_gaps`."""
    cuts = [times * length for length in leg]
    if quantity.name != "eccentricity":
        ends = 2 if quantity.name == "radius" else 1
        return on_axes(quantity, [(side - ends * cut,) for side, cut in zip(quantity.board, cuts, strict=True)])
    rooms = [(max(0, x - c), max(0, n - 1 - x - c)) for (n, x), c in zip(axes_of(quantity), cuts, strict=True)]
    return on_axes(quantity, [(below + 1 + above, below) for below, above in rooms])


def leg_in(quantity: Quantity, box: Board, leg: Cell) -> Quantity:
    return Quantity("distance", quantity.piece, box, ((0,) * len(box), leg))


def margins(ledger: Ledger, step: Step) -> Interval:
    """If t moves lead from the corner of `box` to its cell `leg`, the bound is `times` * t more than the `core_of`'s.

    Signs do not matter to the rule, so the leg can be walked either way along each axis. The core's sides are at
    least 2(m - 1) for a box's side m, so one of the two ways always has room. Take `times` = 1, and induct.
    Eccentricity and radius: a target goes inward if it is in the margin, and else toward the farther wall. Either
    way it ends in the core. Diameter: one cell goes toward the other if the gap is at least m - 1, and else toward
    the farther wall. Either way the gap ends below the core's side, so a copy of the core holds both cells.
    """
    quantity, times = step.about("eccentricity", "radius", "diameter"), step.integer("times", 1)
    require(quantity.rule.mirrored, "the rule depends on signs")
    box = tuple(as_integer(side, 1) for side in step.items("box", len(quantity.board)))
    leg = step.cell("leg", box)
    core = core_of(quantity, leg, times)
    require(all(side >= 2 * (m - 1) for side, m in zip(core.board, box, strict=True)), "the core is too narrow")
    each, rest = ledger.bounds(leg_in(quantity, box, leg)).high, ledger.bounds(core).high
    require(max(each, rest) < INF, "the leg or the core has no bound")
    return Interval(0, times * each + rest)


CHECKERS: dict[str, Checker] = {"axiswise": axiswise, "blocks": blocks, "margins": margins}
