"""The search for a set of cells that no move leaves. The kernel checks the set itself, and needs no formula."""

from chess_encodings.cnf.formula import Formula
from chess_encodings.cnf.layers import arrivals, check_size, gate
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Sides, cells, index


def enclosure(rule: Rule, board: Sides, source: Cell, target: Cell | None) -> Formula:
    """Satisfiable iff the target (with None, some cell) cannot be reached from the source.

    Variables: ("inside", cell), a set that holds the source and that no move leaves.
    """
    check_size(board)
    formula = Formula()
    wires = {number: formula.variable("inside", cell) for number, cell in enumerate(cells(board))}
    for cell, inputs in arrivals(formula, rule, board, wires, forced=True).items():
        gate(formula, [wire for wire in inputs if wire != wires[cell]], wires[cell], forced=True)
    formula.add([wires[index(board, source)]])
    formula.add(-wire for wire in (wires.values() if target is None else [wires[index(board, target)]]))
    return formula
