"""The cells and paths behind a quantity's value, for a person to check by hand. No verdict depends on them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model import sweep
from chess_encodings.model.attacks import attacks
from chess_encodings.model.board import ENDLESS, Cell, index, shifted
from prover.kernel.arithmetic import INF, to_text
from prover.kernel.quantities import CATCHES, DEPTH, DIAMETER, DISTANCE, ECCENTRICITY, INTERCEPTS, RADIUS, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.rules.distance import chase
from prover.kernel.rules.distance.endless import windowed
from prover.kernel.rules.sets.targets import query_of
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.distance.single_source import single_source_cost
from prover.search.portfolio.trace import ProofTrace
from prover.search.tactic import Target

SHOWN_DATA = ("tour", "placement", "removed", "displacement")  # passed on from a step as they are


def sets_of(trace: ProofTrace, target: Target) -> dict[str, frozenset[Cell]]:
    """The best solution that was found, by the names of its sets."""
    steps = [step for step in trace.steps if step.rule == "solution" and step.subject == target]
    if not steps:
        return {}
    names = [binder.variable for binder in query_of(target, 1).ranges]
    return {name: frozenset(map(tuple, cells)) for name, cells in zip(names, steps[-1].data["sets"], strict=True)}


def _shown_sets(trace: ProofTrace, target: Target) -> dict[str, Any]:
    """A definition's one set is a `placement`, unless its cells have a further coordinate that sorts them into sets."""
    found = sets_of(trace, target)
    if isinstance(target, Query) or len(found) != 1:
        return {"sets": found} if found else {}
    cells, axes = sorted(*found.values()), len(target.board)
    if all(len(cell) == axes for cell in cells):
        return {"placement": cells}
    colours = {cell[:axes]: cell[axes:] for cell in cells}
    used = enumerate(sorted(set(colours.values())), 1)
    return {"sets": {str(at): frozenset(cell for cell in colours if colours[cell] == colour) for at, colour in used}}


def witness(trace: ProofTrace, quantity: Target) -> dict[str, Any]:
    if (shown := _shown_sets(trace, quantity)) or isinstance(quantity, Query):
        return shown
    steps = trace.behind(quantity)
    own = [step for step in steps if step.subject == quantity]
    found = {key: step.data[key] for step in own for key in SHOWN_DATA if key in step.data}
    if quantity.kind is DISTANCE:
        found |= _cells_and_path(trace, quantity)
    elif quantity.kind in (ECCENTRICITY, DIAMETER):
        if pair := _far_pair(trace, quantity, steps):
            found |= _cells_and_path(trace, quantity.sibling(DISTANCE, *pair))
    elif quantity.kind is RADIUS:
        if centre := _centre(trace, quantity, steps):
            found["centre"] = centre
    elif quantity.kind is CATCHES:
        found["play"] = _play(quantity)
    if quantity.kind is INTERCEPTS and trace.view.bounds(quantity).low:
        given = [step.data["time"] for step in own if "time" in step.data] or chase.times(quantity)
        time = next(t for t in given if trace.view.bounds(chase.meeting(quantity, t)).high <= t)
        found |= {"time": time, **_cells_and_path(trace, chase.meeting(quantity, time))}
    for step in own:
        if step.rule == "violation":
            found |= _violation(trace, quantity, [tuple(cell) for cell in step.data["cells"]])
    return found


def _map(trace: ProofTrace, quantity: Quantity, source: Cell) -> sweep.DistanceMap | None:
    """The distances from a cell, if they are at hand or cheap."""
    with suppress(TooLarge):
        searched = trace.fact(quantity.sibling(DEPTH, source)) or trace.view.has_distances(
            quantity.piece, quantity.board, source
        )
        if searched or (quantity.has_rule and single_source_cost("sweep", quantity) < tuning.Examples.extra_sweep):
            return trace.view.distances(quantity.piece, quantity.board, source)
    return None


def _related(quantity: Quantity, steps: Sequence[Step], kind: Kind) -> list[Quantity]:
    subjects = [step.subject for step in steps if isinstance(step.subject, Quantity)]
    return [q for q in subjects if (q.kind, q.piece, q.board) == (kind, quantity.piece, quantity.board)]


def _searched(trace: ProofTrace, quantity: Quantity, steps: Sequence[Step]) -> list[tuple[Cell, sweep.DistanceMap]]:
    landmarks = [step.data["sources"] for step in steps if step.rule == "landmarks" and step.subject == quantity]
    first = (source for sources in sorted(landmarks, key=len) for source in sources[: tuning.Examples.most_landmarks])
    sources = [*quantity.cells, *map(tuple, first)]
    return [(source, found) for source in dict.fromkeys(sources) if (found := _map(trace, quantity, source))]


def _far_pair(trace: ProofTrace, quantity: Quantity, steps: Sequence[Step]) -> tuple[Cell, ...]:
    least = trace.view.bounds(quantity).low
    for pair in _related(quantity, steps, DISTANCE):
        if trace.view.bounds(pair).low >= least and quantity.cells in ((), pair.cells[:1]):
            return pair.cells
    for source, found in _searched(trace, quantity, steps):
        if found.eccentricity >= least:
            farthest = ~found.reached if found.unreached else found.reached ^ found.within(found.depth - 1)
            return source, sweep.first_cell(quantity.board, farthest)
    return ()


def _centre(trace: ProofTrace, quantity: Quantity, steps: Sequence[Step]) -> Cell | None:
    most = trace.view.bounds(quantity).high
    centres = [q.cells[0] for q in _related(quantity, steps, ECCENTRICITY) if trace.view.bounds(q).high <= most]
    centres = centres or [cell for cell, found in _searched(trace, quantity, steps) if found.eccentricity <= most]
    return centres[0] if centres and most < INF else None


def _cells_and_path(trace: ProofTrace, distance: Quantity) -> dict[str, Any]:
    """The two cells, with the shortest path that a step holds or that a distance map gives."""
    result: dict[str, Any] = {"cells": distance.cells}
    own = [step for step in trace.behind(distance) if step.subject == distance]
    if distance.board.kind == ENDLESS:
        return _from_window(trace, distance, own) | result
    routes = [step.data["moves"] for step in own if step.rule == "path"]
    routes += [_straight(distance, step.data["together"]) for step in own if step.rule == "axiswise"]
    if routes:
        length, moves = min(((sum(times for times, _ in moves), moves) for moves in routes), key=lambda pair: pair[0])
        if length * len(distance.board) > tuning.Examples.path_coordinates:
            return {**result, "moves": moves}
        return {**result, "path": cells_along(distance.cells[0], moves)}
    found = _map(trace, distance, distance.cells[0]) if distance.has_rule else None
    if found and found.at(distance.cells[1]) < INF:
        result["path"] = shortest_path(trace, distance, found)
    return result


def _from_window(trace: ProofTrace, distance: Quantity, steps: Sequence[Step]) -> dict[str, Any]:
    for step in sorted((s for s in steps if s.rule == "window" and s.bounds.high < INF), key=lambda s: s.bounds.high):
        found = _cells_and_path(trace, inside := windowed(distance, step.data["margin"]))
        corner = shifted(distance.cells[0], inside.cells[0], -1)
        return found | ({"path": [shifted(cell, corner) for cell in found["path"]]} if "path" in found else {})
    return {}


def _straight(distance: Quantity, together: bool) -> list[Any]:
    """The moves behind an `axiswise` step: the king's if `together`, and else the rook's."""
    gaps = [(axis, y - x) for axis, (x, y) in enumerate(zip(*distance.cells, strict=True)) if x != y]
    if not together:
        return [(1, [gap]) for gap in gaps]
    stages = pairwise(sorted({0, *(abs(gap) for _, gap in gaps)}))
    moves = []
    for start, end in stages:
        tick()
        moves.append((end - start, [(axis, gap // abs(gap)) for axis, gap in gaps if abs(gap) >= end]))
    return moves


def cells_along(source: Cell, moves: Sequence[Any]) -> list[Cell]:
    """The cells of a `path` step."""
    path, position = [source], list(source)
    for times, steps in moves:
        for _ in range(times):
            for axis, step in steps:
                position[axis] += step
            path.append(tuple(position))
    return path


def shortest_path(trace: ProofTrace, distance: Quantity, found: sweep.DistanceMap) -> list[Cell]:
    rule, board, path = distance.rule, distance.board, [distance.cells[1]]
    for moves in reversed(range(int(found.at(path[0])))):
        nearer = found.within(moves)
        if distance.is_reversible:
            nearer &= trace.view.spread(rule, board, 1 << index(board, path[-1]))
            path.append(sweep.first_cell(board, nearer))
        else:
            path.append(next(cell for cell in sweep.cells_of(board, nearer) if attacks(rule, board, cell, path[-1])))
    return path[::-1]


def _violation(trace: ProofTrace, quantity: Quantity, cells: list[Cell]) -> dict[str, Any]:
    pairs = [(0, 1), (1, 0)] if len(cells) == 2 else [(0, 2), (0, 1), (1, 2)]
    lengths = [trace.view.bounds(quantity.sibling(DISTANCE, cells[a], cells[b])) for a, b in pairs]
    axiom = "triangle inequality" if len(cells) == 3 else "finiteness" if lengths[0].low == INF else "symmetry"
    shown = [
        {"from": cells[a], "to": cells[b], "distance": to_text(length.low)}
        for (a, b), length in zip(pairs, lengths, strict=True)
        if length.is_point
    ]
    return {"axiom": axiom, "cells": cells, "distances": shown}


def _play(quantity: Quantity) -> list[dict[str, Any]]:
    """A line of best play: the winner hurries, and the loser holds out or, as the king, runs after the pawn."""
    wins, file = chase.winning_positions(quantity), quantity.cells[1][0]
    line = [chase.opening(quantity)]
    while wins.get(line[-1]) != 0 and (replies := list(chase.replies(quantity.board, file, line[-1]))):
        if line[-1][2]:
            line.append(min(replies, key=lambda p: (wins.get(p, INF), abs(p[0][0] - file) + abs(p[0][1] - p[1] - 1))))
        else:
            line.append(max(replies, key=lambda p: (wins.get(p, INF), p[1])))
    return [{"king": king, "pawn": (file, rank)} for king, rank, _ in line]
