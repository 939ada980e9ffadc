"""Turning a flow into a path: splitting it into moves, and ordering those so that they stay on the board.

`chess_encodings.cpsat.flows` defines the flow. A knight that starts in the corner with the moves (2, -1) and (2, 1) has
to make the second one first. The order is sought greedily, with random restarts.
"""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Name
from chess_encodings.cpsat.flows import Edge
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Cell, Sides
from prover.search import tuning

Word = tuple[int, list[Edge]]  # an automaton's number, and an edge for each axis


def heaviest_word(
    automata: Mapping[int, Sequence[Iterable[Edge]]], score: Callable[[int, int], float | None]
) -> Word | None:
    """The accepted word of greatest total score. `score(axis, step)` values a non-zero step, or is None to bar it."""
    found: list[tuple[float, Any, int]] = []
    for automaton, layers in automata.items():
        best: dict[int, tuple[float, Any]] = {-1: (0, None)}  # with the edges so far, as a linked list
        for axis, layer in enumerate(layers):
            following: dict[int, tuple[float, Any]] = {}
            for edge in layer:
                if edge[0] in best and (worth := score(axis, edge[1]) if edge[1] else 0) is not None:
                    total, trail = best[edge[0]]
                    if edge[2] not in following or total + worth > following[edge[2]][0]:
                        following[edge[2]] = total + worth, (edge, trail)
            best = following
        found += [(total, trail, automaton) for total, trail in best.values()]
    if not found:
        return None
    (_, trail, automaton), edges = max(found, key=lambda entry: entry[0]), []
    while trail:
        edge, trail = trail
        edges.append(edge)
    return automaton, edges[::-1]


class Flow:
    """For each edge, how many of the remaining moves use it. Taking out any word along used edges leaves a flow."""

    def __init__(self, counts: Mapping[Name, int], dimension: int) -> None:
        self.layers: dict[int, list[dict[Edge, int]]] = {}
        name: Any
        for name, count in counts.items():
            if name[0] == "take" and count:
                if name[1] not in self.layers:
                    self.layers[name[1]] = [{} for _ in range(dimension)]
                self.layers[name[1]][name[2]][name[3:]] = count

    def __bool__(self) -> bool:
        return any(layers[0] for layers in self.layers.values())

    def supply(self, word: Word) -> int:
        return min(layer[edge] for layer, edge in zip(self.layers[word[0]], word[1], strict=True))

    def take(self, word: Word, times: int) -> None:
        for layer, edge in zip(self.layers[word[0]], word[1], strict=True):
            layer[edge] -= times
            if not layer[edge]:
                del layer[edge]

    def words(self) -> Iterator[tuple[Word, int]]:
        """Split the flow into words, each with its multiplicity. This uses the flow up."""
        while word := heaviest_word(self.layers, lambda axis, step: 0):
            tick()
            self.take(word, times := self.supply(word))
            yield word, times


def _walk(flow: Flow, board: Sides, source: Cell, target: Cell, rng: random.Random) -> list[Any] | None:
    """Steps away from the target go first, as soon as they fit: at the end there may be no room for them."""
    position = list(source)
    moves: list[Any] = []

    def score(axis: int, step: int) -> float | None:
        if not 0 <= position[axis] + step < board[axis]:
            return None
        gap = target[axis] - position[axis]
        return 4 if step * gap <= 0 else abs(gap) / board[axis] + rng.random() / 4

    while flow:
        tick()
        if len(moves) > 4 * tuning.Flows.most_turns or (word := heaviest_word(flow.layers, score)) is None:
            return None
        steps = [(axis, step) for axis, (_, step, _) in enumerate(word[1]) if step]
        room = min(((board[axis] - 1 if step > 0 else 0) - position[axis]) // step for axis, step in steps)
        times = min(flow.supply(word), room)
        if times == room and rng.random() < 0.5:  # running into a wall can leave no way on
            times = rng.randint(1, times)
        flow.take(word, times)
        for axis, step in steps:
            position[axis] += times * step
        moves.append([times, [list(pair) for pair in steps]])
    return moves


def schedule(counts: Mapping[Name, int], board: Sides, source: Cell, target: Cell) -> list[Any] | None:
    """The `moves` of a `path` step, or None if no order was found."""
    for layers in Flow(counts, len(board)).layers.values():
        for side, layer in zip(board, layers, strict=True):
            if sum(abs(step) * count for (_, step, _), count in layer.items()) > tuning.Flows.most_turns * side:
                raise TooLarge(f"the path would turn more than {tuning.Flows.most_turns:,} times")
    rng = random.Random(0)
    walks = (_walk(Flow(counts, len(board)), board, source, target, rng) for _ in range(tuning.Flows.orderings))
    return next((moves for moves in walks if moves is not None), None)
