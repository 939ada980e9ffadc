"""There is no better placement, or no tour.

The library makes its own formulas, which it has proved right. They are built again here, clause for clause, so that
CaDiCaL can write an LRAT proof of them. A variable of the library is one less than in the proof.
"""

from collections.abc import Callable, Iterator, Sequence
from itertools import combinations
from typing import Any

from chess_encodings import clock
from chess_encodings.cnf.formula import Formula
from chess_encodings.model.board import Sides, has_more_cells, index, size
from chess_encodings.model.graph import move_graph
from chess_encodings.model.pieces import Piece
from prover.backends import engines, process
from prover.backends.answers import Answer, Infeasible
from prover.kernel.quantities import DOMINATION, OPEN_TOUR
from prover.lean import literals
from prover.lean.document import COMPILED, by_check
from prover.lean.refusal import NotExportable
from prover.lean.steps.task import Proved, Task

MAX_CELLS = 1500  # Lean tests each pair of cells
MAX_PROOF_BYTES = 2**28
SOLVER_SECONDS = 60
Successors = list[list[int]]


def _counter(formula: Formula, cells: int, most: int) -> int:
    """Returns the variable that says that more than `most` pieces stand on the board."""

    def more(first: int, than: int) -> int:
        return 2 * (than + (most + 1) * first) + 2

    for j in range(most + 1):
        formula.add([-more(0, j)])
        for i in range(cells):
            formula.add([-more(i, j), more(i + 1, j)])
            formula.add([-more(i + 1, j), more(i, j), _placed(i)])
            formula.add([-_placed(i), *([-more(i, j - 1)] if j else []), more(i + 1, j)])
            if j:
                formula.add([-more(i + 1, j), more(i, j - 1)])
    return more(cells, most)


def _placed(cell: int) -> int:
    return 2 * cell + 1


def placement_formula(piece: Piece, board: Sides, most: int, is_dominating: bool) -> Formula:
    """The library's formula `dominating`, or its `independent`."""
    graph, formula = move_graph(piece, board), Formula()
    too_many = _counter(formula, len(graph), most)
    formula.clauses.insert(0, (-too_many if is_dominating else too_many,))
    for cell in range(len(graph)):
        if is_dominating:
            formula.add(map(_placed, sorted({cell, *graph.predecessors[cell]})))
        for other in () if is_dominating else sorted(set(graph.adjacent[cell])):
            if cell < other:
                formula.add([-_placed(cell), -_placed(other)])
    return formula


def _solved(build: Callable[..., Formula], *args: Any) -> Answer:
    with clock.attempt(SOLVER_SECONDS):
        answer: Answer = process.call(engines.solve, "sat", True, build, *args)
        return answer
    raise NotExportable(f"CaDiCaL did not refute the library's formula in {SOLVER_SECONDS} s")


def _attached(task: Task, answer: Answer) -> str:
    assert isinstance(answer, Infeasible), "the kernel has checked that there is no solution"
    if len(proof := answer.open().read(MAX_PROOF_BYTES + 1)) > MAX_PROOF_BYTES:
        raise NotExportable("the refutation is too long")
    return task.premises.document.attach("lrat", proof)


def _check_size(task: Task) -> None:
    if has_more_cells(task.quantity.board, MAX_CELLS):
        raise NotExportable(f"Lean's formulas list at most {MAX_CELLS:,} cells")


def no_placement(task: Task) -> Proved:
    _check_size(task)
    quantity, is_dominating = task.quantity, task.quantity.kind is DOMINATION
    most = min(task.moves, size(quantity.board)) - is_dominating
    proof = _attached(task, _solved(placement_formula, quantity.piece, quantity.board, most, is_dominating))
    task.use("Placements")
    return Proved(f"{quantity.name}_by_refutation {most} {proof} {by_check(COMPILED)}", most + is_dominating)


def _successors(task: Task) -> Successors:
    """The library's `moveGraph`. For an open tour, its `hubGraph`: an extra node 0 is joined to every cell."""
    _check_size(task)
    moves = [sorted(row) for row in move_graph(task.quantity.piece, task.quantity.board).successors]
    if task.quantity.kind is not OPEN_TOUR:
        return moves
    return [list(range(1, len(moves) + 1)), *([0, *(cell + 1 for cell in row)] for row in moves)]


def _without_cycle(task: Task, proof: str) -> Proved:
    task.use("Tours")
    return Proved(f"mt {'Open' if task.quantity.kind is OPEN_TOUR else 'Closed'}Tour.cycle <| {proof}")


def separator(task: Task) -> Proved:
    import networkx

    successors, board, hubs = _successors(task), task.quantity.board, int(task.quantity.kind is OPEN_TOUR)
    graph = networkx.Graph(dict(enumerate(successors)))
    graph.remove_nodes_from([*range(hubs), *(hubs + index(board, cell) for cell in task.step.cells("removed", board))])
    parts = list(networkx.connected_components(graph))
    labels = {node: label for label, part in enumerate(parts, 1) for node in part}
    listed = literals.listed(labels.get(node, 0) for node in range(len(successors)))
    seconds = len(successors) ** 2 * len(board) * 6e-3
    return _without_cycle(task, f"no_cycle_by_separator {listed} {len(parts)} {by_check(seconds)}")


def cycle_formula(successors: Successors, cuts: Sequence[Sequence[int]]) -> Formula:
    """The library's `cycleCover`: a cover by cycles that enters and leaves each cut."""
    formula = Formula()
    edges = {(a, b): formula.variable("move", a, b) for a, row in enumerate(successors) for b in row}
    for (e, first), (f, second) in combinations(edges.items(), 2):
        if e[0] == f[0] or e[1] == f[1]:
            formula.add([-first, -second])
    for cut in map(set, [*([node] for node in range(len(successors))), *cuts]):
        if len(cut) < len(successors):
            formula.add(used for (a, b), used in edges.items() if a in cut and b not in cut)
            formula.add(used for (a, b), used in edges.items() if a not in cut and b in cut)
    return formula


def _cycles(following: dict[int, int]) -> Iterator[list[int]]:
    while following:
        cycle = [next(iter(following))]
        while (node := following.pop(cycle[-1])) != cycle[0]:
            cycle.append(node)
        yield sorted(cycle)


def no_tour(task: Task) -> Proved:
    """Each cover by several cycles gives further cuts, until there is none."""
    successors = _successors(task)
    count, hubs = len(successors), int(task.quantity.kind is OPEN_TOUR)
    if count < 3:  # too few nodes for a cycle
        return Proved(f"fun ⟨_, all, long, _⟩ => absurd (all.length_eq ▸ long) {by_check()}")
    cuts = [[a, b] for a, row in enumerate(successors) for b in row if a < b and a in successors[b]]
    cuts += [sorted((node + hubs) % count for node in set(cut)) for cut in task.step.items("cuts")]
    with clock.attempt(SOLVER_SECONDS):
        while not isinstance(answer := _solved(cycle_formula, successors, cuts), Infeasible):
            cuts += _cycles(dict(answer.chosen("move")))
        proof = f"no_cycle_by_refutation {literals.listed(cuts)} {_attached(task, answer)} {by_check(COMPILED)}"
        return _without_cycle(task, proof)
    raise NotExportable(f"CaDiCaL did not refute the library's formula in {SOLVER_SECONDS} s")
