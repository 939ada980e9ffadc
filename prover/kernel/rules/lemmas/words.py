"""What a rule's automata say of its moves in every dimension at once.

Such a property asks about the states that the words of k letters lead to, in a product of automata. The set for k + 1
is a function of the set for k. So the sets repeat, and the first cycle settles all k.
"""

from collections.abc import Callable, Hashable, Iterable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from chess_encodings.clock import tick
from chess_encodings.model.automata import MoveAutomaton, Rule
from prover.kernel.claim import Node
from prover.kernel.limits import MAX_DIMENSION
from prover.kernel.rules.counts.words import limit
from prover.kernel.rules.distance.lower_bounds import Joint, side_by_side
from prover.kernel.rules.terms import ALWAYS, NEVER, Term, op
from prover.kernel.step import require

MAX_STATES = 10**6  # in all the sets together
MAX_REACH = 10**4
MAX_MODULUS = 64
State = TypeVar("State", bound=Hashable)
WEIGHTS: dict[str, Callable[[int], int]] = {"total": abs, "moving": lambda m: m != 0, "odd": lambda m: m % 2}


class Dimensions(NamedTuple):
    """Whether a property holds in dimension 0, 1, 2, ... The list repeats for ever from `cycle` on."""

    truths: tuple[bool, ...]
    cycle: int

    def include(self, k: int) -> bool:
        return self.truths[k if k < self.cycle else self.cycle + (k - self.cycle) % (len(self.truths) - self.cycle)]

    def condition(self, dimension: Term) -> Node:
        """A statement that makes the property hold in this dimension."""
        if isinstance(dimension, int):
            return ALWAYS if self.include(dimension) else NEVER
        failures = [k for k, truth in enumerate(self.truths) if not truth]
        return op(">=", dimension, max(failures, default=0) + 1) if all(self.truths[self.cycle :]) else NEVER


def _dimensions(
    starts: Iterable[State], successors: Callable[[State], Iterable[State]], good: Callable[[State], bool]
) -> Dimensions:
    """The k such that all states that k letters lead to are good."""
    layers: dict[frozenset[State], int] = {}
    layer, held = frozenset(starts), 0
    while layer not in layers:
        layers[layer] = len(layers)
        limit(held := held + len(layer), MAX_STATES)
        layer = frozenset(following for state in layer for following in successors(state))
    return Dimensions(tuple(all(map(good, layer)) for layer in layers), layers[layer])


@lru_cache(maxsize=256)
def contains(larger: Rule, smaller: Rule) -> Dimensions:
    """The dimensions in which each move of `smaller` is one of `larger`, however long it is."""
    return _dimensions(side_by_side(smaller, larger), Joint.successors, Joint.is_matched)


@lru_cache(maxsize=256)
def share_no_move(first: Rule, second: Rule) -> Dimensions:
    """The dimensions in which no multiple of a word of one rule is that of a word of the other."""
    # The automata, their multiples, their states, and whether any axis moved.
    Pair = tuple[MoveAutomaton, MoveAutomaton, int, int, int, int, bool]

    def multiples(g: MoveAutomaton, h: MoveAutomaton) -> list[tuple[int, int]]:
        """A slide's longest step is its multiple times its reach, so two slides can agree at one ratio only."""
        if g.slides and h.slides:
            return [(h.reach, g.reach)]
        if g.slides or h.slides:
            return [(c, 1) if g.slides else (1, c) for c in range(1, max(g.reach, h.reach) + 1)]
        return [(1, 1)]

    def successors(pair: Pair) -> Iterable[Pair]:
        g, h, a, b, s, t, moved = pair
        for m, target in g.edges[s].items():
            if m * a % b == 0 and m * a // b in h.edges[t]:
                yield g, h, a, b, target, h.edges[t][m * a // b], moved or m != 0

    def good(pair: Pair) -> bool:
        g, h, _, _, s, t, moved = pair
        return not (moved and s in g.accepting and t in h.accepting)

    limit(max(first.reach, second.reach), MAX_REACH)
    starts = [(g, h, a, b, 0, 0, False) for g in first.automata for h in second.automata for a, b in multiples(g, h)]
    return _dimensions(starts, successors, good)


@lru_cache(maxsize=256)
def colour_change(rule: Rule, axes: int, modulus: int, change: int) -> Dimensions:
    """The dimensions in which each move adds `change` to the sum of the first `axes` coordinates, or with 0 of all."""
    Place = tuple[MoveAutomaton, int, int, int, bool]  # a state, the axes counted, their sum, whether any axis moved

    def successors(place: Place) -> Iterable[Place]:
        automaton, state, counted, total, moved = place
        counts = not axes or counted < axes
        for m, target in automaton.edges[state].items():
            yield automaton, target, min(counted + 1, axes), (total + m * counts) % modulus, moved or m != 0

    def good(place: Place) -> bool:
        automaton, state, _, total, moved = place
        return not (moved and state in automaton.accepting) or (total == change and not (change and automaton.slides))

    limit(0 if axes else modulus, MAX_MODULUS)  # a sum of all axes may take each residue
    return _dimensions([(automaton, 0, 0, 0, False) for automaton in rule.automata], successors, good)


@lru_cache(maxsize=256)
def heaviest(rule: Rule, weight: str, dimension: Term | None) -> int:
    """A positive bound on the sum of a weight over the letters of a word: in a given dimension, or else in all."""
    most, dimension = 1, dimension if isinstance(dimension, int) and dimension <= MAX_DIMENSION else None
    for automaton in rule.automata:
        best = {0: 0}  # by state, over the words read so far of any length
        for _ in range(len(automaton.edges) + 1 if dimension is None else dimension):
            tick()
            before = dict(best)
            for state, total in before.items():
                for m, target in automaton.edges[state].items():
                    best[target] = max(best.get(target, 0), total + WEIGHTS[weight](m))
            if best == before:
                break
        else:
            require(dimension is not None, "a move may weigh any amount")
        most = max(most, *(total for state, total in best.items() if state in automaton.accepting))
    return most
