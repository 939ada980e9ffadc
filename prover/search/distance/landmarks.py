"""The radius and the diameter from a few sweeps. Their sources, the landmarks, bound every other eccentricity.

If a landmark has eccentricity 4, a cell at distance 1 from it has between 3 and 5, by the triangle inequality. An orbit
is open until such bounds show that it cannot change the answer, and the next landmark is an open one.
"""

from functools import partial
from itertools import islice

from chess_encodings.model.board import FINITE, Cell, cell_at, index, size
from chess_encodings.model.isometries import Isometries
from chess_encodings.model.sweep import DistanceMap, cells_of, first_cell
from chess_encodings.model.symmetry import symmetry
from prover.kernel.arithmetic import Exact, Interval
from prover.kernel.quantities import DIAMETER, RADIUS
from prover.kernel.quantity import Quantity
from prover.kernel.rules.distance.sweeps import representative_bits, settled_by
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.bounds import improve, off_centre, settle_detour
from prover.search.distance.single_source import (
    cores_for,
    single_source_cost,
    single_source_distances,
    sources_at_once,
)
from prover.search.tactic import SEARCH_ENGINES, Goal, ProofContext, Tactic, on_boards


def _cost(engine: str, goal: Goal, context: ProofContext) -> float | None:
    quantity = goal.quantity
    if quantity.kind not in (RADIUS, DIAMETER):
        return None
    one = single_source_cost(engine, quantity)
    orbits = symmetry(quantity.piece, quantity.board).orbit_count()
    is_leaper = quantity.is_reversible and not quantity.rule.slides
    if is_leaper:
        return one * min(orbits, tuning.Landmarks.few_searches)
    return one * orbits / (cores_for(quantity.piece, quantity.board, orbits) if engine == "sweep" else 1)


def _nearest(found: DistanceMap, cells: int) -> int:
    """Those of the cells that are nearest to the map's source."""
    low, high = 0, found.depth
    while low < high:
        middle = (low + high) // 2
        low, high = (low, middle) if found.within(middle) & cells else (middle + 1, high)
    return found.within(low) & cells or cells


def _next_sources(
    context: ProofContext, engine: str, quantity: Quantity, centre: Cell, unsettled: int, made: int
) -> list[Cell]:
    """The open cell nearest the centre bounds the most others. Once bounding has failed, many are swept at once."""
    in_batches = engine == "sweep" and made >= tuning.Landmarks.few_searches
    count = sources_at_once(quantity, unsettled.bit_count()) if in_batches else 1
    if count == 1:
        from_centre = context.ledger.distances(quantity.piece, quantity.board, centre)
        return [first_cell(quantity.board, _nearest(from_centre, unsettled))]
    sources = list(islice(cells_of(quantity.board, unsettled), count))
    list(context.ledger.distances_from(quantity.piece, quantity.board, sources))
    return sources


def _run(engine: str, goal: Goal, context: ProofContext) -> None:
    quantity, board = goal.quantity, goal.quantity.board
    if not settle_detour(context, quantity):
        return
    radius, full = quantity.kind is RADIUS, (1 << size(board)) - 1
    wanted = unsettled = representative_bits(quantity)
    corner, centre = first_cell(board, wanted), cell_at(board, wanted.bit_length() - 1)
    if isinstance(symmetry(quantity.piece, board), Isometries):
        orbits = sorted(cells_of(board, wanted), key=partial(off_centre, board), reverse=True)
        corner, centre = orbits[0], orbits[-1]
    sources: list[Cell] = []
    queue = [centre, corner] if radius else [corner, centre]
    bound: Exact | None = None
    far_tries = tuning.Landmarks.far_tries if radius and quantity.is_reversible else 0
    while unsettled:
        queue = queue or _next_sources(context, engine, quantity, centre, unsettled, len(sources))
        if (source := queue.pop(0)) in sources:
            continue
        found = single_source_distances(context, engine, quantity, source)
        sources.append(source)
        witnessed = Interval(0, found.eccentricity) if radius else Interval(found.eccentricity)
        improve(context, "landmarks", quantity, witnessed, {"sources": [source]})
        known = context.bounds(quantity)
        if goal.is_met(known):
            return
        aim = (known.high if radius else known.low) if goal.threshold is None else goal.threshold + radius
        before = unsettled.bit_count()
        if aim != bound:
            bound, unsettled = aim, wanted
            for earlier in sources[:-1]:
                seen = context.ledger.distances(quantity.piece, board, earlier)
                unsettled &= ~settled_by(quantity, seen, earlier, aim, full)
        unsettled &= ~settled_by(quantity, found, source, aim, full)
        context.progress(f"{len(sources)} searches made, {unsettled.bit_count():,} orbits open")
        if not wanted >> index(board, source) & 1:
            far_tries -= before - unsettled.bit_count() < 2
        elif far_tries > 0:  # a cell that is far from one candidate for the centre is often far from many
            queue.insert(0, cell_at(board, (found.reached ^ found.within(found.depth - 1)).bit_length() - 1))
    assert bound is not None
    context.admit(Step("landmarks", quantity, Interval(bound) if radius else Interval(0, bound), {"sources": sources}))


TACTICS = on_boards(FINITE, *(Tactic("landmarks", e, partial(_cost, e), partial(_run, e)) for e in SEARCH_ENGINES))
