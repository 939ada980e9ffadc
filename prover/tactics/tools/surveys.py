"""Whole distance maps, by the sweep or by a solver, and what they cost."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing

from chess_encodings import sweep
from chess_encodings.board import Board, Cell, index, size
from chess_encodings.cnf import layers
from chess_encodings.cnf.formula import Formula
from chess_encodings.pieces import meaning, rule_of, rules_behind
from chess_encodings.rule import Rule
from prover.faults import Fault
from prover.kernel.maps import MAX_CACHE_BYTES, MapKey, Maps
from prover.kernel.quantity import Quantity
from prover.solvers import engines, hardware, process
from prover.solvers.answers import Solution
from prover.tactics.base import Bench

SECONDS_PER_WORD = 1.2e-9
SECONDS_PER_GATE = 1e-5
SECONDS_WORTH_SHARING = 2.0
MAX_CORES = 8


def gates(rule: Rule, board: Board) -> int:
    """About the size of the circuit for one move."""
    layers.check_size(board)
    return size(board) * len(board) * sum(len(g.lengths(board)) * sum(map(len, g.edges)) for g in rule.gaits) // 3


def survey_cost(engine: str, quantity: Quantity) -> float:
    rules, board = rules_behind(quantity.piece), quantity.board
    if engine != "sweep":
        return engines.START_SECONDS[engine] + SECONDS_PER_GATE * 8 * sum(gates(rule, board) for rule in rules)
    for rule in rules:
        sweep.check_size(rule, board)
    return SECONDS_PER_WORD * sum(sweep.search_work(rule, board) for rule in rules)


def survey(bench: Bench, engine: str, quantity: Quantity, source: Cell) -> sweep.DistanceMap:
    """The distances from a cell. What a solver finds has to agree with the sweep, which the kernel will replay."""
    board, what = quantity.board, meaning(quantity.piece)
    for part in () if engine == "sweep" else (quantity.piece,) if isinstance(what, Rule) else what.parts:
        solved = sweep.DistanceMap(board, enumerate(process.call(_solved_levels, engine, rule_of(part), board, source)))
        swept = bench.ledger.distances(part, board, source)
        if solved.counts != swept.counts or any(solved.within(t) != swept.within(t) for t in solved.counts):
            raise Fault(f"{engine} and the sweep disagree on the distances of {part} from {source}")
        bench.credit("sweep")
    return bench.ledger.distances(quantity.piece, board, source)


def sources_at_once(quantity: Quantity, searches: int) -> int:
    """How many of so many sweeps to hand to `sweep_together`: 1 unless other cores would pay for their start."""
    one, cores = survey_cost("sweep", quantity), min(hardware.cores(), MAX_CORES)
    fit = MAX_CACHE_BYTES // (4 * size(quantity.board))
    return max(1, min(cores * math.ceil(1 / one), fit)) if one * searches > SECONDS_WORTH_SHARING else 1


def sweep_together(bench: Bench, quantity: Quantity, sources: Sequence[Cell]) -> None:
    """Fill the kernel's cache of maps, running its own sweep here and in a process on each other core."""
    piece, board = quantity.piece, quantity.board
    keys = [(piece, board, source, bench.ledger.detour(piece, board)) for source in sources]
    cores = min(hardware.cores(), MAX_CORES, len(keys))
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(process.stream(_maps, keys[i::cores]))) for i in range(1, cores)]
        for stream in streams:
            next(stream)
        for key in keys[::cores]:
            bench.ledger.maps.of(*key)
        for stream in streams:
            for key, found in (pair for pairs in stream for pair in pairs):
                bench.ledger.maps.keep(key, found)


def _maps(keys: list[MapKey]) -> Iterator[list[tuple[MapKey, sweep.DistanceMap]]]:
    yield []  # the caller waits for this, and then starts on its own share
    maps = Maps()
    yield [(key, maps.of(*key)) for key in keys]


def _one_move(rule: Rule, board: Board, start: int) -> Formula:
    """Its one solution has ("within", i) true of the cells in `start` and one move from it."""
    formula = Formula()
    formula.add([true := formula.fresh()])
    wires = {index(board, cell): true for cell in sweep.cells_of(board, start)}
    for forced in (True, False):
        for cell, inputs in layers.arrivals(formula, rule, board, wires, forced).items():
            layers.gate(formula, inputs, formula.variable("within", cell), forced)
    return formula


def _solved_levels(engine: str, rule: Rule, board: Board, source: Cell) -> list[int]:
    levels = [seen := 1 << index(board, source)]
    while levels[-1]:
        answer = engines.solve(engine, False, _one_move, rule, board, levels[-1])
        found = sum(1 << cell for cell in answer.chosen("within")) if isinstance(answer, Solution) else 0
        levels.append(found & ~seen)
        seen |= found
    return levels
