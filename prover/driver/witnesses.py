"""The cells and paths behind a quantity's value, for a person to check by hand. No verdict depends on them."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Any

from chess_encodings import sweep
from chess_encodings.board import Cell, index
from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from prover.driver.record import Record
from prover.kernel.arithmetic import INF, to_text
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.kernel.steps import chase
from prover.tactics.tools.surveys import survey_cost

SHOWN_DATA = ("tour", "placement", "removed", "displacement")  # passed on from a step as they are
MAX_PATH_NUMBERS = 100_000
MAX_SWEEP_SECONDS = 0.5


def witness(record: Record, quantity: Quantity) -> dict[str, Any]:
    steps = record.behind(quantity)
    own = [step for step in steps if step.subject == quantity]
    found = {key: step.data[key] for step in own for key in SHOWN_DATA if key in step.data}
    if quantity.name == "distance":
        found |= _journey(record, quantity)
    elif quantity.name in ("eccentricity", "diameter"):
        if pair := _far_pair(record, quantity, steps):
            found |= _journey(record, quantity.sibling("distance", *pair))
    elif quantity.name == "radius":
        if centre := _centre(record, quantity, steps):
            found["centre"] = centre
    elif quantity.name == "catches":
        found["play"] = _play(quantity)
    for step in own:
        if step.rule == "interception" and "time" in step.data:
            found |= {"time": step.data["time"], **_journey(record, chase.meeting(quantity, step.data["time"]))}
        elif step.rule == "violation":
            found |= _violation(record, quantity, [tuple(cell) for cell in step.data["cells"]])
    return found


def _map(record: Record, quantity: Quantity, source: Cell) -> sweep.DistanceMap | None:
    """The distances from a cell, if they are at hand or cheap."""
    with suppress(TooLarge):
        searched = record.fact(quantity.sibling("depth", source)) or record.maps.holds(
            quantity.piece, quantity.board, source
        )
        if searched or (quantity.has_rule and survey_cost("sweep", quantity) < MAX_SWEEP_SECONDS):
            return record.distances(quantity.piece, quantity.board, source)
    return None


def _related(quantity: Quantity, steps: Sequence[Step], name: str) -> list[Quantity]:
    subjects = [step.subject for step in steps if isinstance(step.subject, Quantity)]
    return [q for q in subjects if (q.name, q.piece, q.board) == (name, quantity.piece, quantity.board)]


def _searched(record: Record, quantity: Quantity, steps: Sequence[Step]) -> list[tuple[Cell, sweep.DistanceMap]]:
    landmarks = [step.data["sources"] for step in steps if step.rule == "landmarks" and step.subject == quantity]
    sources = [*quantity.cells, *(tuple(source) for sources in sorted(landmarks, key=len) for source in sources[:50])]
    return [(source, found) for source in dict.fromkeys(sources) if (found := _map(record, quantity, source))]


def _far_pair(record: Record, quantity: Quantity, steps: Sequence[Step]) -> tuple[Cell, ...]:
    least = record.bounds(quantity).low
    for pair in _related(quantity, steps, "distance"):
        if record.bounds(pair).low >= least and quantity.cells in ((), pair.cells[:1]):
            return pair.cells
    for source, found in _searched(record, quantity, steps):
        if found.eccentricity >= least:
            farthest = ~found.reached if found.unreached else found.reached ^ found.within(found.depth - 1)
            return source, sweep.first_cell(quantity.board, farthest)
    return ()


def _centre(record: Record, quantity: Quantity, steps: Sequence[Step]) -> Cell | None:
    most = record.bounds(quantity).high
    centres = [q.cells[0] for q in _related(quantity, steps, "eccentricity") if record.bounds(q).high <= most]
    centres = centres or [cell for cell, found in _searched(record, quantity, steps) if found.eccentricity <= most]
    return centres[0] if centres and most < INF else None


def _journey(record: Record, distance: Quantity) -> dict[str, Any]:
    result: dict[str, Any] = {"cells": distance.cells}
    own = [step for step in record.behind(distance) if step.subject == distance]
    routes = [step.data["moves"] for step in own if step.rule == "path"]
    routes += [_straight(distance, step.data["together"]) for step in own if step.rule == "axiswise"]
    if routes:
        length, moves = min(((sum(times for times, _ in moves), moves) for moves in routes), key=lambda pair: pair[0])
        if length * len(distance.board) > MAX_PATH_NUMBERS:
            return {**result, "moves": moves}
        return {**result, "path": cells_along(distance.cells[0], moves)}
    found = _map(record, distance, distance.cells[0]) if distance.has_rule else None
    if found and found.at(distance.cells[1]) < INF:
        result["path"] = shortest_path(record, distance, found)
    return result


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


def shortest_path(record: Record, distance: Quantity, found: sweep.DistanceMap) -> list[Cell]:
    rule, board, path = distance.rule, distance.board, [distance.cells[1]]
    for moves in reversed(range(int(found.at(path[0])))):
        nearer = found.within(moves)
        if rule.mirrored:
            nearer &= record.maps.sweep(rule, board).spread(1 << index(board, path[-1]))
            path.append(sweep.first_cell(board, nearer))
        else:
            path.append(next(cell for cell in sweep.cells_of(board, nearer) if rule.joins(cell, path[-1])))
    return path[::-1]


def _violation(record: Record, quantity: Quantity, cells: list[Cell]) -> dict[str, Any]:
    pairs = [(0, 1), (1, 0)] if len(cells) == 2 else [(0, 2), (0, 1), (1, 2)]
    lengths = [record.bounds(quantity.sibling("distance", cells[a], cells[b])) for a, b in pairs]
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
