"""Layers formulas: breadth-first search unrolled into OR gates, for any rule on a board that can be listed.

Layer t has a variable, or wire, for each cell: the OR of that cell and its predecessors in layer t - 1. A move is made
axis by axis, as in the sweep, so a gate has few inputs. A king on a line of 3 cells gets no further than this:

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> list(far_pair(rule_of(Piece("K")), (3,), [(0,)], (2,), moves=1).names)
[('source', (0,)), ('within', 1, (0,)), ('within', 1, (1,)), ('target', (2,))]
"""

from collections.abc import Sequence

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from chess_encodings.model.attacks import neighbours
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Region, Sides, axes, cells, describe, has_more_cells, index, stride

MAX_CELLS = 100_000
Wires = dict[int, int]  # a cell's index -> its variable; a cell that is absent is not in the set


def check_size(board: Sides) -> None:
    if has_more_cells(board, MAX_CELLS):
        raise TooLarge(f"the board {describe(board)} has more than the {MAX_CELLS:,} cells that a formula can list")


def gate(formula: Formula, inputs: list[int], output: int, forced: bool) -> int:
    """If `forced`, a true input makes the output true. If not, the output is true only with a true input."""
    if forced:
        for wire in inputs:
            formula.add([-wire, output])
    else:
        formula.add([-output, *inputs])
    return output


def arrivals(formula: Formula, rule: Rule, board: Sides, wires: Wires, forced: bool) -> dict[int, list[int]]:
    """For each cell, wires whose OR says that the cell is in the set or one move from it."""
    result = {cell: [wire] for cell, wire in wires.items()}
    if isinstance(board, Region):
        for cell, wire in wires.items():
            for landing in neighbours(rule, board, board.cells[cell]):
                result.setdefault(board.numbers[landing], []).append(wire)
        return result
    for automaton in rule.automata:
        for length in automaton.lengths(board):
            inputs = {(0, cell): [wire] for cell, wire in wires.items()}
            for axis, edges in enumerate(automaton.transitions(board, length)):
                (side, wraps, _), gap = axes(board)[axis], stride(board, axis)
                stage: dict[int, Wires] = {}
                for (state, cell), sources in inputs.items():
                    wire = sources[0] if len(sources) == 1 else gate(formula, sources, formula.fresh(), forced)
                    stage.setdefault(state, {})[cell] = wire
                inputs = {}
                for state, step, target in edges:
                    tick()
                    for cell, wire in stage.get(state, {}).items():
                        x = cell // gap % side
                        if wraps or 0 <= x + step < side:
                            inputs.setdefault((target, cell + ((x + step) % side - x) * gap), []).append(wire)
            for (_, cell), sources in inputs.items():
                result.setdefault(cell, []).extend(sources)
    return result


def _ball(formula: Formula, rule: Rule, board: Sides, sources: Sequence[Cell], moves: int, forced: bool) -> Wires:
    """Choose one source, and return the wires of the cells within so many moves of it."""
    check_size(board)
    listed = list(cells(board))
    wires = {index(board, cell): formula.variable("source", cell) for cell in sources}
    formula.exactly_one(list(wires.values()))
    for move in range(1, moves + 1):
        wires = {
            cell: gate(formula, list(dict.fromkeys(inputs)), formula.variable("within", move, listed[cell]), forced)
            for cell, inputs in arrivals(formula, rule, board, wires, forced).items()
        }
    return wires


def far_pair(rule: Rule, board: Sides, sources: Sequence[Cell], target: Cell | None, moves: int) -> Formula:
    """Satisfiable iff from some source the target (with None, some cell) is more than `moves` away.

    Variables: ("source", cell), ("target", cell), and ("within", t, cell), which is true of at least the cells
    within t moves of the source.
    """
    formula = Formula()
    wires = _ball(formula, rule, board, sources, moves, forced=True)
    targets = {cell: formula.variable("target", cell) for cell in (cells(board) if target is None else [target])}
    formula.add(targets.values())
    for cell, chosen in targets.items():
        if index(board, cell) in wires:
            formula.add([-chosen, -wires[index(board, cell)]])
    return formula


def centre(rule: Rule, board: Sides, sources: Sequence[Cell], target: Cell | None, moves: int) -> Formula:
    """Satisfiable iff from some source the target (with None, every cell) is within `moves`.

    Variables: ("source", cell), and ("within", t, cell), which is true only of cells within t moves of the source.
    """
    formula = Formula()
    wires = _ball(formula, rule, board, sources, moves, forced=False)
    for cell in cells(board) if target is None else [target]:
        formula.add([wires[index(board, cell)]] if index(board, cell) in wires else [])
    return formula
