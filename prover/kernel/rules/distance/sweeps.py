"""Steps that the kernel checks by sweeping the board itself."""

from fractions import Fraction

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import FINITE, Cell, cells, index, size
from chess_encodings.model.isometries import Isometries
from chess_encodings.model.sweep import DistanceMap, bits_of, bits_of_runs, check_size, first_cell
from chess_encodings.model.symmetry import Symmetry, symmetry
from prover.kernel.arithmetic import INF, Exact, Interval, calculate, exactly, widen
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.quantities import (
    COMPONENTS,
    DEPTH,
    DIAMETER,
    DISTANCE,
    METRIC,
    PAIRS_AT,
    RADIUS,
    SUMS_OVER_PAIRS,
    WIENER,
)
from prover.kernel.quantity import Quantity
from prover.kernel.step import TRUE, Step, require

MAX_TOTAL_BITS = 2**40  # searches times cells


def _orbits(quantity: Quantity) -> Symmetry | Isometries:
    if (orbits := symmetry(quantity.piece, quantity.board)).orbit_count() > 2**23:
        raise TooLarge("the board has too many orbits to list")
    return orbits


def representatives(quantity: Quantity) -> list[Cell]:
    """One cell from each orbit. A symmetry that keeps the rule keeps distances, so these stand for all sources."""
    return list(_orbits(quantity).representatives())


def representative_bits(quantity: Quantity) -> int:
    """The same cells, as a set of the sweep. Those that differ on the last axis alone are taken together."""
    orbits = _orbits(quantity)
    if isinstance(orbits, Isometries):
        return bits_of(quantity.board, orbits.representatives())
    return bits_of_runs(quantity.board, orbits.runs())


def check_searches(quantity: Quantity, searches: int) -> None:
    if searches * size(quantity.board) > MAX_TOTAL_BITS:
        raise TooLarge("the searches from all those cells would take days")


@sound_on(*FINITE)
def search(ledger: LedgerView, step: Step) -> Interval:
    """The depth of a search, by making it. From then on the ledger reads that cell's distances off the map."""
    depth = step.about(DEPTH)
    return exactly(ledger.distances(depth.piece, depth.board, depth.cells[0]).depth)


def settled_by(quantity: Quantity, found: DistanceMap, source: Cell, bound: Exact, full: int) -> int:
    """The cells whose eccentricity one search shows to be at least `bound` (radius), or at most it (diameter).

    Where distance is symmetric and obeys the triangle inequality, a cell at distance d from a source of
    eccentricity e has an eccentricity of at least d and e - d, and of at most e + d.
    """
    e, radius = found.eccentricity, quantity.kind is RADIUS
    if not quantity.is_reversible:
        return 1 << index(quantity.board, source) if (e >= bound if radius else e <= bound) else 0
    if INF in (e, bound):
        return full if (e if radius else bound) == INF else 0
    if radius:
        return (full ^ found.within(int(bound) - 1)) | found.within(int(e - bound))
    return found.within(int(bound - e))


@sound_on(*FINITE)
def landmarks(ledger: LedgerView, step: Step) -> Interval:
    """Searches from `sources` bound the eccentricity of every orbit, and so the radius or the diameter.

    Each search is itself an eccentricity, which gives the bound on the other side.
    """
    quantity = step.about(RADIUS, DIAMETER)
    radius = quantity.kind is RADIUS
    bound = step.bounds.low if radius else step.bounds.high
    require(isinstance(bound, int) or bound == INF, "the bound is not whole")
    sources = step.cells("sources", quantity.board)
    require(sources, "there is no search")
    settled, eccentricities = 0, []
    for source, found in zip(sources, ledger.distances_from(quantity.piece, quantity.board, sources), strict=True):
        full = (1 << size(quantity.board)) - 1
        settled |= settled_by(quantity, found, source, bound, full)
        eccentricities.append(found.eccentricity)
    if bound != (0 if radius else INF) and settled != full:
        require(not representative_bits(quantity) & ~settled, "an orbit is left out")
    return Interval(bound, min(eccentricities)) if radius else Interval(max(eccentricities), bound)


def sum_over_pairs(ledger: LedgerView, quantity: Quantity) -> Exact:
    piece, board, orbits = quantity.piece, quantity.board, symmetry(quantity.piece, quantity.board)
    check_searches(quantity, orbits.orbit_count())
    if not quantity.numbers and ledger.distances(piece, board, next(orbits.representatives())).unreached:
        return INF
    pairs = ledger.distribution(piece, board)
    if not quantity.numbers and sum(pairs.values()) < size(board) ** 2:
        return INF
    if quantity.numbers:
        total = sum(count for t, count in pairs.items() if quantity.numbers[0] <= t <= quantity.numbers[-1])
    else:
        total = sum(t * count for t, count in pairs.items())
    divisor = {PAIRS_AT: 1, WIENER: 2}.get(quantity.kind) or size(quantity.board) ** 2
    return widen(calculate("+", (0, Fraction(total, divisor)))).low


@sound_on(*FINITE)
def census(ledger: LedgerView, step: Step) -> Interval:
    """Sums over the distance distribution, from one search for each orbit, weighted by the orbit's size."""
    return exactly(sum_over_pairs(ledger, step.about(*SUMS_OVER_PAIRS)))


def count_components(ledger: LedgerView, quantity: Quantity) -> int:
    return sum(1 for _ in ledger.components(quantity.rule, quantity.board))


@sound_on(*FINITE)
def components(ledger: LedgerView, step: Step) -> Interval:
    """Search from the first cell that no earlier search reached. Moves can be undone, so each is a component."""
    return exactly(count_components(ledger, step.about(COMPONENTS)))


@sound_on(*FINITE)
def enclosure(ledger: LedgerView, step: Step) -> Interval:
    """A set of `cells` that holds the source and that no move leaves holds every cell that can be reached."""
    quantity = step.about(DISTANCE)
    check_size(quantity.rule, quantity.board)
    inside = step.cells("cells", quantity.board)
    require(quantity.cells[0] in inside and quantity.cells[1] not in inside, "the set does not part the two cells")
    bits = bits_of(quantity.board, inside)
    require(ledger.spread(quantity.rule, quantity.board, bits) == bits, "a move leaves the set")
    return exactly(INF)


def broken_axiom(ledger: LedgerView, quantity: Quantity) -> tuple[Cell, ...]:
    """Cells at which the distance is infinite, or not symmetric, or not triangular; or () if it is a metric.

    Every distance here is 0 on equal cells and positive on others. Path lengths obey the triangle inequality.
    """
    piece, board = quantity.piece, quantity.board
    for x in symmetry(piece, board).representatives():
        from_x = ledger.distances(piece, board, x)
        if from_x.unreached:
            return x, first_cell(board, ~from_x.reached)
        if quantity.is_reversible:
            break
        check_searches(quantity, size(board) * symmetry(piece, board).orbit_count())
        for y in cells(board):
            tick()
            from_y, there = ledger.distances(piece, board, y), from_x.at(y)
            if from_y.at(x) != there:
                return x, y
            for onward in from_y.counts:
                if too_far := from_y.within(onward) & ~from_x.within(int(there) + onward):
                    return x, y, first_cell(board, too_far)
    return ()


@sound_on(*FINITE)
def axioms(ledger: LedgerView, step: Step) -> Interval:
    """The metric axioms, tried with the first cell in each orbit and the others anywhere."""
    require(not broken_axiom(ledger, step.about(METRIC)), "an axiom fails")
    return TRUE
