"""A leaper's distance as an integer program that counts how often each axis takes each step, and its dual.

Without walls, the order of the moves does not matter. Unroll each automaton over the axes: a move is then a path
through that graph, and many moves are a flow. The size of the program does not depend on the length of the path.

For a knight and the gaps (6, 0), the leaps (2, 1), (2, -1), (1, 2) and (1, -2) make a flow of 4 moves. The
dual gives the potential x, which no leap raises by more than 2, so it takes at least 6 / 2 = 3 moves.
"""

from collections import defaultdict
from collections.abc import Sequence

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Name
from chess_encodings.errors import TooLarge
from chess_encodings.linear import Program
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides

MAX_EDGES = 60_000
MOVES: Name = ("moves",)
NEED: Name = ("need",)
Edge = tuple[int, int, int]  # (state, step, next state)


def edge_count(rule: Rule, board: Sides) -> int:
    """About how many variables the programs have."""
    edges = len(board) * sum(len(row) for automaton in rule.automata for row in automaton.edges)
    if edges > MAX_EDGES:
        raise TooLarge(f"the integer program would have more than {MAX_EDGES:,} variables")
    return edges


def moving_layers(rule: Rule, board: Sides) -> list[list[list[Edge]]]:
    """By automaton and axis, the edges of the non-zero words that fit. State -1 is for words that are zero so far."""
    edge_count(rule, board)
    automata = []
    for automaton in rule.automata:
        layers, still = automaton.transitions(board, 1), 0
        for layer in layers:
            tick()
            layer += [(-1, step, target if step else -1) for state, step, target in layer if state == still]
            still = automaton.edges[still][0]
        states = {-1}
        for layer in layers:
            layer[:] = [edge for edge in layer if edge[0] in states]
            states = {edge[2] for edge in layer}
        states.discard(-1)
        for layer in reversed(layers):
            layer[:] = [edge for edge in layer if edge[2] in states]
            states = {edge[0] for edge in layer}
        automata.append(layers)
    return automata


def flow_program(rule: Rule, board: Sides, gaps: Sequence[int], least: int, most: int) -> Program:
    """Solvable iff some `least`..`most` leaps add up to the gaps, if they may leave the board on the way.

    ("take", automaton, axis, state, step, next state) is how many of the moves use that edge on that axis. As many
    enter each state as leave it, so the counts split into accepted words. MOVES is their number.
    """
    program = Program()
    started = {program.variable(least, most, *MOVES): -1}
    travel: list[dict[Name, int]] = [{} for _ in board]
    for number, layers in enumerate(moving_layers(rule, board)):
        arrived: defaultdict[int, dict[Name, int]] = defaultdict(dict)
        for axis, layer in enumerate(layers):
            tick()
            balance, arrived = arrived, defaultdict(dict)
            for state, step, target in layer:
                taken = program.variable(0, most, "take", number, axis, state, step, target)
                (balance[state] if axis else started)[taken] = 1
                arrived[target][taken] = -1
                if step:
                    travel[axis][taken] = step
            for terms in balance.values():
                program.require(terms, "=", 0)
    program.require(started, "=", 0)
    for terms, gap in zip(travel, gaps, strict=True):
        program.require(terms, "=", gap)
    return program


def potential_program(rule: Rule, board: Sides, gaps: Sequence[int], modulus: int, gain: int) -> Program:
    """A solution is a potential that no leap raises by more than `gain`, and that the gaps raise by NEED.

    Axes of one side and gap share ("slope", kind) and ("table", kind, residue), where `kind` is the first of them.
    ("rise", kind, step) is at least what a step adds there, and ("sum", automaton, axis, state) what a word has added.
    """
    program, kinds, automata = Program(), axis_kinds(rule, board, gaps), moving_layers(rule, board)
    letters = sorted({letter for letter in rule.letters if letter})
    widest = gain * (max(map(abs, letters)) + 4)
    for kind in dict.fromkeys(kinds):
        tick()
        slope = program.variable(-gain, gain, "slope", kind)
        table = [program.variable(-2 * gain * (r > 0), 2 * gain * (r > 0), "table", kind, r) for r in range(modulus)]
        for step in letters:
            rise = program.variable(-widest, widest, "rise", kind, step)
            for r in range(modulus if step % modulus else 1):
                change = {table[(r + step) % modulus]: -1, table[r]: 1} if step % modulus else {}
                program.require({rise: 1, slope: -step, **change}, ">=", 0)
    for number, layers in enumerate(automata):
        for axis, (kind, layer) in enumerate(zip(kinds, layers, strict=True)):
            tick()
            for state, step, target in layer:
                most = gain if axis == len(board) - 1 else widest
                terms = {program.variable(-widest, most, "sum", number, axis, target): 1}
                terms |= {("sum", number, axis - 1, state): -1} if axis else {}
                program.require(terms | ({("rise", kind, step): -1} if step else {}), ">=", 0)
    need: defaultdict[Name, int] = defaultdict(int)
    need[program.variable(0, gain * sum(abs(gap) + 2 for gap in gaps), *NEED)] = -1
    for kind, gap in zip(kinds, gaps, strict=True):
        need["slope", kind] += gap
        need["table", kind, gap % modulus] += 1
    program.require(dict(need), ">=", 0)
    return program


def axis_kinds(rule: Rule, board: Sides, gaps: Sequence[int]) -> list[int]:
    """For each axis, the first that can be swapped with it."""
    first: dict[tuple[int, int, int], int] = {}
    distinguished = rule.distinguished_axes
    return [first.setdefault((board[axis], gap, min(axis, distinguished)), axis) for axis, gap in enumerate(gaps)]
