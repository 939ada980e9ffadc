"""Bounds that Lean checks by its own sweep."""

from collections.abc import Iterable, Iterator
from itertools import combinations_with_replacement, groupby, product
from math import comb, prod
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.model.board import Cell, has_more_cells, index, size
from chess_encodings.model.sweep import DistanceMap, bits_of, first_cell
from prover.kernel.arithmetic import INF
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, METRICAL, RADIUS
from prover.kernel.quantity import Quantity
from prover.lean import literals, pieces
from prover.lean.document import by_check, check, tactics
from prover.lean.refusal import NotExportable
from prover.lean.steps.task import Proved, Task

MAX_CELLS, MAX_ORBITS = 2**26, 2**21
MAX_SECONDS = 400  # of compiled checks, for one bound


class Cost(NamedTuple):
    """About how many seconds a check takes."""

    kernel: float
    compiled: float


def search_cost(quantity: Quantity, depth: int) -> Cost:
    """Of one search. Each edge of an automaton is a shift, a mask and a union of the whole board."""
    board, automata = quantity.board, quantity.rule.automata
    edges = (depth + 1) * len(board) * sum(len(a.lengths(board)) * sum(map(len, a.edges)) for a in automata)
    return Cost(edges * (1.2e-3 + size(board) * 6e-9), edges * (8e-6 + size(board) * 1.2e-10))


def _search(task: Task, source: Cell) -> DistanceMap:
    return task.premises.ledger.distances(task.quantity.piece, task.quantity.board, source)


def _seconds(task: Task, depths: Iterable[int], orbits: int = 0) -> float:
    """For Lean's kernel. It refuses what would take too long even when compiled."""
    costs = [search_cost(task.quantity, depth) for depth in depths]
    if sum(cost.compiled for cost in costs) > MAX_SECONDS:
        raise NotExportable("its sweeps would take Lean too long")
    return sum(cost.kernel for cost in costs) + orbits * len(task.quantity.board) * 1e-3


def sweep(task: Task) -> Proved:
    quantity = task.quantity
    if quantity.kind not in METRICAL or has_more_cells(quantity.board, MAX_CELLS):
        raise NotExportable("the board is too large for Lean to sweep")
    task.use("Landmarks")
    if quantity.kind in (DISTANCE, ECCENTRICITY):
        _seconds(task, [1])
        seconds = _seconds(task, [_search(task, quantity.cells[0]).depth])
        return Proved(tactics(f"rw [{quantity.name}_eq]", check(seconds)))
    return _by_one_cell(task) if task.bound.is_upper == (quantity.kind is RADIUS) else _by_landmarks(task)


def _sources(task: Task) -> list[Cell]:
    return task.step.cells("sources", task.quantity.board) if task.step.rule == "landmarks" else []


def _by_one_cell(task: Task) -> Proved:
    """A centre bounds the radius from above, and a far cell the diameter from below."""
    depths = []
    for source in (source for cells in (_sources, lambda task: _orbits(task).cells) for source in cells(task)):
        found = _search(task, source)
        if (
            (found.eccentricity <= task.bound.value)
            if task.bound.is_upper
            else (found.eccentricity >= task.bound.value)
        ):
            lemma = "radius_le_eccentricity" if task.bound.is_upper else "eccentricity_le_diameter"
            cell = literals.cell(source)
            known = f"(by rw [eccentricity_eq]; {check(_seconds(task, [found.depth]))})"
            comparison = f"({lemma} {task.piece} {task.board} {cell} {by_check()})"
            first, second = (comparison, known) if task.bound.is_upper else (known, comparison)
            return Proved(f"Extended.le_trans\n  {first}\n  {second}")
        depths.append(found.depth)
        _seconds(task, depths)
    raise NotExportable("no cell has that eccentricity")


class Orbits(NamedTuple):
    proof: str
    cells: list[Cell]


def _orbits(task: Task) -> Orbits:
    """The cells of `ascending`, which stand for all under the symmetries that the library knows."""
    piece, board = task.quantity.piece, task.quantity.board
    fixed, is_halved = pieces.fixed_axes(piece), pieces.is_sign_symmetric(piece)
    alone = len(board) if fixed is None else fixed
    runs = [(side, 1) for side in board[:alone]] + [(side, len(list(run))) for side, run in groupby(board[alone:])]
    widths = [((side + 1) // 2 if is_halved else side, count) for side, count in runs]
    if prod(comb(width + count - 1, count) for width, count in widths) > MAX_ORBITS:
        raise NotExportable("the board has too many orbits for Lean to list")
    parts = product(*(combinations_with_replacement(range(width), count) for width, count in widths))
    lemma = "none _ _" if fixed is None else f"{'reflections' if is_halved else 'swaps'} _ _ {fixed}"
    return Orbits(f"(Orbits.{lemma})", [sum(part, ()) for part in parts])


def _settled(task: Task, found: DistanceMap) -> int:
    """The cells whose eccentricity this search bounds well enough: the library's `nearEnough` or `farEnough`."""
    e, bound, is_reversible = found.eccentricity, task.moves, pieces.is_sign_symmetric(task.quantity.piece)
    if task.quantity.kind is DIAMETER:
        return found.within(int(bound - e) if is_reversible else 0) if e <= bound else 0
    outside = ((1 << size(task.quantity.board)) - 1) ^ found.within(bound - 1) if is_reversible else 0
    return outside | (found.reached if e == INF else found.within(int(e - bound)))


def _landmarks(task: Task, orbits: Orbits) -> Iterator[tuple[Cell, int]]:
    """The certificate's sources, as far as they help, and then more: the library may know fewer symmetries."""
    board, given = task.quantity.board, iter(_sources(task))
    left = bits_of(board, orbits.cells)
    while left:
        tick()
        listed = next(given, None)
        source = first_cell(board, left) if listed is None else listed
        found = _search(task, source)
        if settled := left & _settled(task, found):
            left ^= settled
            yield source, found.depth
        if listed is None and left >> index(board, source) & 1:
            raise NotExportable("a cell is not within the bound")


def _by_landmarks(task: Task) -> Proved:
    if task.bound.value == INF:
        return _no_centre(task)
    orbits, sources, depths = _orbits(task), [], []
    for source, depth in _landmarks(task, orbits):
        sources.append(source)
        depths.append(depth)
        if len(sources).bit_count() == 1:
            _seconds(task, depths)
    reversible = "(.yes _)" if pieces.is_sign_symmetric(task.quantity.piece) else "none"
    moves, seconds = task.moves - (task.quantity.kind is RADIUS), _seconds(task, depths, len(orbits.cells))
    lemma = f"{task.quantity.name}_by_landmarks"
    return Proved(f"{lemma} {orbits.proof} {reversible} {moves} {literals.listed(sources)} {by_check(seconds)}")


def _no_centre(task: Task) -> Proved:
    if pieces.is_sign_symmetric(task.quantity.piece):
        corner = (0,) * len(task.quantity.board)
        seconds = _seconds(task, [_search(task, corner).depth])
        return Proved(
            tactics(
                f"have : eccentricity {task.piece} {task.board} {literals.cell(corner)} = ∞ :=",
                f"  (by rw [eccentricity_eq]; {check(seconds)})",
                f"have := eccentricity_le_diameter {task.piece} {task.board} {literals.cell(corner)} {by_check()}",
                f"have := diameter_le_twice {task.piece} {task.board}",
                "arithmetic",
            )
        )
    orbits = _orbits(task)
    _seconds(task, [1] * len(orbits.cells))
    seconds = _seconds(task, (_search(task, source).depth for source in orbits.cells))
    return Proved(f"radius_infinite {orbits.proof} {by_check(seconds)}")
