"""Distances between cells that have variables: paths of straight runs, and the user's formula as a potential."""

from collections.abc import Iterator
from itertools import permutations

from chess_encodings.model.board import Cell, shifted
from chess_encodings.model.moves import directions
from chess_encodings.model.normal_words import Cone, cones
from chess_encodings.model.pieces import rule_of
from prover.kernel.claim import Variable
from prover.kernel.rules.terms import ALWAYS, Term, add, both, op, quotient, sub, tree
from prover.kernel.rules.theorems.distances import Trip
from prover.kernel.rules.theorems.geometry import fresh, moved, same
from prover.kernel.step import require
from prover.kernel.trees import free_variables, replaced, value_of
from prover.search import tuning
from prover.search.tactic import ProofContext
from prover.search.theorems.requests import BOTH, Citation, Lack, cite, written
from prover.search.theorems.residues import fitted

Legs = list[tuple[Cell, Term]]


def _free_counts(cone: Cone, gap: Cell) -> list[int] | None:
    """How often each free move is made, if the gap's normal word is in this cone."""
    import numpy as np

    rest = shifted(gap, cone.corner, -1)
    solved = np.linalg.lstsq(np.array(cone.free).T, rest, rcond=None)[0] if cone.free else []
    counts = [round(x) for x in solved]
    for move, times in zip(cone.free, counts, strict=True):
        rest = shifted(rest, move, -times)
    return counts if not any(rest) and min(counts, default=0) >= 0 else None


def _orders(long: Legs, short: Legs) -> Iterator[Legs]:
    """The few odd moves are made far from the ends, where there is room: between two runs, or in the middle of one."""
    for order in permutations(long):
        for at, (move, times) in enumerate(order):
            yield [*order[:at], *short, *order[at:]]
            half = quotient(times, 2)
            yield [*order[:at], (move, half), *short, (move, sub(times, half)), *order[at + 1 :]]
    yield short


def runs(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """The normal word, fitted to far cells, in an order that stays on the board."""
    trip = Trip.of(lack.term, lack.scope)
    gap = [tree(x) for x in map(sub, trip.target, trip.source)]
    require(len(names := free_variables(lack.term)) == 1, "the cells do not depend on one variable")
    name, found, start = names.pop(), cones(trip.piece, len(gap)), tuning.Theorems.fitted_distance
    moves = [move for move, _ in directions(rule_of(trip.piece), len(gap))]

    def word(n: int) -> list[int]:
        there = tuple(value_of(x, {name: n}) for x in gap)
        for cone in found:
            if (counts := _free_counts(cone, there)) is not None:
                more = dict(zip(cone.free, counts, strict=True))
                return [times + more.get(move, 0) for move, times in zip(moves, cone.word, strict=True)]
        return [0] * len(moves)

    legs = [leg for leg in zip(moves, fitted(Variable(name), word, start) or [], strict=False) if leg[1] != 0]
    samples = [{name: n} for n in range(start, start + tuning.Theorems.fitted_period)]
    long = [leg for leg in legs if any(value_of(tree(leg[1]), case) > start // 100 for case in samples)]
    if not lack.upper:
        yield cite("normal_words", lack, written(add(*(times for _, times in legs))), False)
        return
    for order in _orders(long, [leg for leg in legs if leg not in long]):
        cell, stays = trip.source, []
        for move, times in order:
            stays.append(trip.holds(cell := moved(cell, move, times)))
        if len(order) >= len(legs) and all(value_of(test, case) for case in samples for test in stays):
            yield cite("runs", lack, [[list(move), written(times)] for move, times in order])
            return


def normal_words(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    if lack.goal:
        yield cite("normal_words", lack, written(lack.goal), lack.upper)


def potential(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """The wanted bound, as a function of the target. On the lattice it may be stated for one orthant alone."""
    trip = Trip.of(lack.term, lack.scope)
    cell = fresh("x", len(trip.target))
    if lack.goal is None or not all(isinstance(x, Variable) for x in trip.target):
        return
    orthant = both(*(op(">=", x, start) for x, start in zip(cell, trip.source, strict=True)))
    for is_mirrored in BOTH[: 1 + (trip.box is None)]:
        changes = {tree(y): op("abs", x) if is_mirrored else x for y, x in zip(trip.target, cell, strict=True)}
        f = written(op("if", same(cell, trip.source), 0, replaced(lack.goal, changes)))
        assumed = both(*(replaced(part, changes) for part in lack.scope.assumptions))
        if not lack.upper:
            yield cite("potential", lack, f)
        for region in dict.fromkeys([ALWAYS, assumed, both(assumed, orthant)]) if lack.upper else ():
            yield cite("descent", lack, f, written(region))
