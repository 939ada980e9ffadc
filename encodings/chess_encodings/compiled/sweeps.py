"""The twins of the sweep. A move becomes a program for the small machine of `c/sweep.c`, whose registers are sets."""

from array import array
from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from functools import lru_cache
from itertools import chain, count

from chess_encodings import twins
from chess_encodings.clock import tick
from chess_encodings.compiled import calls
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import BOX, REGION, Cell, Sides, axes, index, kind_of, size, stride
from chess_encodings.model.moves import directions
from chess_encodings.model.pieces import Piece, meaning
from chess_encodings.model.sweep import DistanceMap, Sweep, check_size, search_work

FRONTIER, ARRIVALS = 0, 1
SECONDS_PER_WORK = 1e-9
QUEUE_COST = 60  # of trying a move from one cell, in the units of `search_work` as the machine does them
Edge = tuple[int, int, int]


def _moves(layers: list[list[Edge]]) -> Iterator[tuple[int, int, int, int]]:
    """(target, source, axis, step): the target register gains the source's cells, moved. A source of -1 empties it.

    A state that stands still keeps its register, if no edge that is still to come reads it.
    """
    held = {0: FRONTIER}
    for axis, edges in enumerate(layers[:-1]):
        tick()
        pending: dict[int, list[tuple[int, int]]] = {}
        for state, step, target in sorted(edges, key=lambda edge: edge[2]):
            pending.setdefault(target, []).append((held[state], step))
        following = {target: moves[0][0] for target, moves in pending.items() if len(moves) == 1 and not moves[0][1]}
        readers = Counter(source for moves in pending.values() for source, _ in moves)
        unused = (register for register in count(2) if register not in readers)
        for target in [target for target in reversed(pending) if target not in following]:
            kept = [s for s, step in pending[target] if not step and s != FRONTIER and readers[s] == 1]
            following[target] = register = kept[0] if kept else next(unused)
            if not kept:
                yield register, -1, axis, 0
            for source, step in pending[target]:
                readers[source] -= 1
                if source != register:
                    yield register, source, axis, step
        held = following
    for source, step in {(held[state], step) for state, step, _ in layers[-1]} - {(FRONTIER, 0)}:
        yield ARRIVALS, source, len(layers) - 1, step


@lru_cache(maxsize=4)
def _program(rule: Rule, board: Sides) -> tuple[int, bytes, bytes]:
    """How many registers it takes, its instructions, and their bands."""
    instructions, bands, everywhere = list[tuple[int, ...]](), dict[tuple[int, ...], int](), axes(board)
    anywhere = (size(board), 0, size(board))
    strides = [stride(board, axis) for axis in range(len(board))]
    for automaton in rule.automata:
        for length in automaton.lengths(board):
            for target, source, axis, step in _moves(automaton.transitions(board, length)):
                (side, wraps, _), gap = everywhere[axis], strides[axis]
                for part in {step % side, -(-step % side)} if wraps else [step]:
                    landing = (side * gap, max(0, part) * gap, min(side, side + part) * gap) if part else anywhere
                    instructions.append((target, source, part * gap, bands.setdefault(landing, len(bands))))
    registers = 1 + max([ARRIVALS, *(instruction[0] for instruction in instructions)])
    return registers, calls.packed(chain(*instructions)), calls.packed(chain(*bands))


@lru_cache(maxsize=4)
def _leaps(rule: Rule, board: Sides) -> bytes | None:
    """The moves that fit, if it is quicker to try each from each cell than to sweep."""
    if kind_of(board) == BOX and not rule.slides:
        with suppress(TooLarge):
            if (most := search_work(rule, board) // (QUEUE_COST * size(board))) > len(board):
                moves = [move for move, _ in directions(rule, len(board))]
                fitting = [
                    move for move in moves if all(abs(step) < side for step, side in zip(move, board, strict=True))
                ]
                return calls.packed(chain(*fitting)) if len(fitting) <= most else None
    return None


def _swept(rule: Rule, board: Sides, sources: list[tuple[int, int]], holes: bytes, planes: bool) -> list[bytes]:
    registers, instructions, bands = _program(rule, board)
    header = calls.packed([size(board), registers, planes])
    return calls.run("sweep", header, instructions, bands, holes, calls.packed(chain(*sources)))


def distance_map(sweep: Sweep, source: int, holes: int) -> DistanceMap:
    rule, board, cells = sweep.rule, sweep.board, size(sweep.board)
    calls.require_worth(SECONDS_PER_WORK * search_work(rule, board))
    barred = calls.packed_sets([holes], calls.words_for(holes.bit_length()))
    if leaps := _leaps(rule, board):
        found = calls.run(
            "sweep_by_queue", calls.packed([cells, source, rule.reach]), calls.packed(board), leaps, barred
        )
    else:
        found = _swept(rule, board, [(source, 1)], barred, planes=True)
    counts, planes = array("q", found[0]), tuple(map(calls.number, found[2:]))
    reached = sweep.full if sum(counts) == cells else (calls.number(found[1]) & sweep.full) ^ holes
    return DistanceMap(board, reached, cells - sum(counts), planes, tuple(enumerate(counts)))


def pair_counts(piece: Piece, board: Sides, weights: Mapping[Cell, int], distances: object) -> Counter[int]:
    if not isinstance(rule := meaning(piece), Rule) or kind_of(board) == REGION:
        raise twins.Declined
    check_size(rule, board)
    calls.require_worth(SECONDS_PER_WORK * search_work(rule, board) * len(weights))
    sources = [(index(board, source), weight) for source, weight in weights.items()]
    shares = [sources[core :: twins.cores()] for core in range(twins.cores())]
    pairs = Counter[int]()
    for (counts,) in calls.side_by_side(lambda share: _swept(rule, board, share, b"", planes=False), shares):
        pairs.update(dict(enumerate(array("q", counts))))
    return pairs
