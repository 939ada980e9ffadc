"""Single-source distances, by the sweep or by a solver, and what they cost."""

import math
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing
from itertools import chain

from chess_encodings import twins
from chess_encodings.cnf import layers
from chess_encodings.cnf.formula import Formula
from chess_encodings.model import sweep
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Cell, Region, Sides, index, size
from chess_encodings.model.moves import total_power
from chess_encodings.model.pieces import Piece, meaning, rule_of, rules_behind
from prover.backends import engines, hardware, process
from prover.backends.answers import Solution
from prover.faults import Fault
from prover.kernel.maps import MAX_CACHE_BYTES, MapKey, sweep_all
from prover.kernel.quantity import Quantity
from prover.search import tuning
from prover.search.tactic import ProofContext


def gates(rule: Rule, board: Sides) -> int:
    """About the size of the circuit for one move."""
    layers.check_size(board)
    if isinstance(board, Region):
        return min(size(board) ** 2, total_power(rule, tuple(board)))
    return (
        size(board) * len(board) * sum((a.lengths(board).stop - 1) * sum(map(len, a.edges)) for a in rule.automata) // 3
    )


def _sweep_seconds(piece: Piece, board: Sides) -> float:
    work = sum(sweep.search_work(rule, board) for rule in rules_behind(piece))
    is_compiled = twins.cores() and not isinstance(board, Region)
    return tuning.Sweeps.seconds_per_word * work / (tuning.Sweeps.compiled_gain if is_compiled else 1)


def single_source_cost(engine: str, quantity: Quantity) -> float:
    rules, board = rules_behind(quantity.piece), quantity.board
    if engine != "sweep":
        one_level = tuning.Solvers.seconds_per_gate * sum(gates(rule, board) for rule in rules)
        return tuning.start_seconds(engine) + tuning.Sweeps.solver_levels * one_level
    for rule in rules:
        sweep.check_size(rule, board)
    return _sweep_seconds(quantity.piece, board)


def single_source_distances(context: ProofContext, engine: str, quantity: Quantity, source: Cell) -> sweep.DistanceMap:
    """The distances from a cell. What a solver finds has to agree with the sweep, which the kernel will replay."""
    board, what = quantity.board, meaning(quantity.piece)
    for part in () if engine == "sweep" else (quantity.piece,) if isinstance(what, Rule) else what.parts:
        solved = sweep.DistanceMap.of(
            board, enumerate(process.call(_solved_levels, engine, rule_of(part), board, source))
        )
        swept = context.ledger.distances(part, board, source)
        if solved.counts != swept.counts or any(solved.within(t) != swept.within(t) for t in solved.counts):
            raise Fault(f"{engine} and the sweep disagree on the distances of {part} from {source}")
        context.credit("sweep")
    return context.ledger.distances(quantity.piece, board, source)


def cores_for(piece: Piece, board: Sides, searches: int) -> int:
    """1 unless other cores would pay for their start. Compiled sweeps need only threads."""
    least = tuning.Sweeps.worth_threads if twins.cores() else tuning.Sweeps.worth_sharing
    is_worth = _sweep_seconds(piece, board) * searches > least
    return min(hardware.cores(), tuning.Sweeps.most_cores, searches) if is_worth else 1


def sources_at_once(quantity: Quantity, searches: int) -> int:
    """How many of so many sweeps to ask for together."""
    cores, fit = cores_for(quantity.piece, quantity.board, searches), MAX_CACHE_BYTES // (8 * size(quantity.board))
    seconds = tuning.Sweeps.worth_threads * 30 if twins.cores() else 1
    return max(1, min(cores * math.ceil(seconds / single_source_cost("sweep", quantity)), fit)) if cores > 1 else 1


def on_all_cores(keys: Sequence[MapKey]) -> list[sweep.DistanceMap]:
    """The kernel's own sweeps, here and on each other core. A ledger is given this when it is made."""
    cores, found = cores_for(*keys[0][:2], len(keys)), dict[MapKey, sweep.DistanceMap]()
    if twins.cores():
        from chess_encodings.compiled.calls import side_by_side

        shares = [keys[i::cores] for i in range(cores)]
        found.update(zip(chain(*shares), chain(*side_by_side(sweep_all, shares)), strict=True))
        return [found[key] for key in keys]
    with ExitStack() as stack:
        streams = [stack.enter_context(closing(process.stream(_maps, keys[i::cores]))) for i in range(1, cores)]
        for stream in streams:
            next(stream)
        for share, maps in enumerate(chain([sweep_all(keys[::cores])], *streams)):
            found.update(zip(keys[share::cores], maps, strict=True))
    return [found[key] for key in keys]


def _maps(keys: Sequence[MapKey]) -> Iterator[list[sweep.DistanceMap]]:
    yield []  # the caller waits for this, and then starts on its own share
    yield sweep_all(keys)


def _one_move(rule: Rule, board: Sides, start: int) -> Formula:
    """Its one solution has ("within", i) true of the cells in `start` and one move from it."""
    formula = Formula()
    formula.add([true := formula.fresh()])
    wires = {index(board, cell): true for cell in sweep.cells_of(board, start)}
    for forced in (True, False):
        for cell, inputs in layers.arrivals(formula, rule, board, wires, forced).items():
            layers.gate(formula, inputs, formula.variable("within", cell), forced)
    return formula


def _solved_levels(engine: str, rule: Rule, board: Sides, source: Cell) -> list[int]:
    levels = [seen := 1 << index(board, source)]
    while levels[-1]:
        answer = engines.solve(engine, False, _one_move, rule, board, levels[-1])
        found = sum(1 << cell for cell in answer.chosen("within")) if isinstance(answer, Solution) else 0
        levels.append(found & ~seen)
        seen |= found
    return levels
