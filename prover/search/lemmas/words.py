"""What a rule's automata say of its moves in every dimension at once."""

from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeVar

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import MoveAutomaton, Rule
from prover.kernel.claim import Node
from prover.kernel.limits import MAX_DIMENSION
from prover.search.lemmas.terms import ALWAYS, NEVER, formula, whole_constant

MAX_VISITS = 10**6
State = TypeVar("State", bound=Hashable)
WEIGHTS: dict[str, Callable[[int], int]] = {"total": abs, "moving": lambda m: m != 0, "odd": lambda m: m % 2}


@dataclass(frozen=True)
class Dimensions:
    """Whether a property holds in dimension 0, 1, 2, ... The list repeats for ever from `cycle` on."""

    truths: tuple[bool, ...]
    cycle: int

    def include(self, k: int) -> bool:
        return self.truths[k if k < self.cycle else self.cycle + (k - self.cycle) % (len(self.truths) - self.cycle)]

    def complement(self) -> "Dimensions":
        """Of an exact test only. `contains` is one if the smaller rule has unit steps and does not slide."""
        return Dimensions(tuple(not truth for truth in self.truths), self.cycle)

    def condition(self, dimension: Node) -> Node:
        """A statement that makes the property hold in this dimension."""
        k = whole_constant(dimension)
        if k is not None:
            return ALWAYS if self.include(k) else NEVER
        if not all(self.truths[self.cycle :]):
            return NEVER
        failures = [k for k, truth in enumerate(self.truths) if not truth]
        return formula("k >= j", k=dimension, j=max(failures, default=0) + 1)


def _dimensions(
    starts: Iterable[State], successors: Callable[[State], Iterable[State]], good: Callable[[State], bool]
) -> Dimensions:
    """The k such that all states that k letters lead to are good. The sets of states have to repeat."""
    layers: dict[frozenset[State], int] = {}
    layer, visits = frozenset(starts), 0
    while layer not in layers:
        tick()
        layers[layer], visits = len(layers), visits + len(layer)
        if visits > MAX_VISITS:
            raise TooLarge("the rule is too large to study in every dimension")
        layer = frozenset(following for state in layer for following in successors(state))
    return Dimensions(tuple(all(map(good, layer)) for layer in layers), layers[layer])


def _followed(larger: Rule, smaller: Rule, accepted_only: bool) -> Dimensions:
    """Each word of `smaller` is accepted by an automaton of `larger`, and by one that slides if its own does."""
    Pair = tuple[MoveAutomaton, int, frozenset[tuple[MoveAutomaton, int]]]

    def successors(pair: Pair) -> Iterable[Pair]:
        automaton, state, others = pair
        for m, target in automaton.edges[state].items():
            yield automaton, target, frozenset((other, other.edges[s][m]) for other, s in others if m in other.edges[s])

    def good(pair: Pair) -> bool:
        automaton, state, others = pair
        return (accepted_only and state not in automaton.accepting) or any(s in other.accepting for other, s in others)

    starts = [(g, 0, frozenset((h, 0) for h in larger.automata if h.slides or not g.slides)) for g in smaller.automata]
    return _dimensions(starts, successors, good)


@lru_cache(maxsize=256)
def contains(larger: Rule, smaller: Rule) -> Dimensions:
    """The dimensions in which each move of `smaller` is one of `larger`, however long it is."""
    return _followed(larger, smaller, accepted_only=True)


@lru_cache(maxsize=256)
def shadows(shadow: Rule, rule: Rule) -> Dimensions:
    """The j such that the first j steps of each move of `rule`, in any dimension, are zero or a move of `shadow`."""
    return _followed(shadow, rule, accepted_only=False)


@lru_cache(maxsize=256)
def share_no_move(first: Rule, second: Rule) -> Dimensions:
    """The dimensions in which no multiple of a word of one rule is that of a word of the other."""
    Pair = tuple[
        MoveAutomaton, MoveAutomaton, int, int, int, int, bool
    ]  # the automata, their multiples, their states, and if any axis moved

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

    if max(automaton.reach for automaton in first.automata + second.automata) > MAX_VISITS // 100:
        raise TooLarge("the steps are too long to study in every dimension")
    starts = [(g, h, a, b, 0, 0, False) for g in first.automata for h in second.automata for a, b in multiples(g, h)]
    return _dimensions(starts, successors, good)


@lru_cache(maxsize=256)
def colour_change(rule: Rule, axes: int | None, modulus: int, change: int) -> Dimensions:
    """The dimensions in which each move adds `change` to the sum of the first `axes` coordinates, or of all."""
    Place = tuple[
        MoveAutomaton, int, int, int, bool
    ]  # a state, the axes counted, their sum, and whether any axis moved

    def successors(place: Place) -> Iterable[Place]:
        automaton, state, counted, total, moved = place
        counts = axes is None or counted < axes
        for m, target in automaton.edges[state].items():
            yield automaton, target, min(counted + 1, axes or 0), (total + m * counts) % modulus, moved or m != 0

    def good(place: Place) -> bool:
        automaton, state, _, total, moved = place
        return not (moved and state in automaton.accepting) or (total == change and not (change and automaton.slides))

    return _dimensions([(automaton, 0, 0, 0, False) for automaton in rule.automata], successors, good)


@lru_cache(maxsize=256)
def heaviest(rule: Rule, weight: str, dimension: int | None) -> int | None:
    """A positive bound on the sum of a weight over the letters of a word: in this dimension, or else in all."""
    most, dimension = 1, None if (dimension or 0) > MAX_DIMENSION else dimension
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
            if dimension is None:
                return None
        most = max(most, *(total for state, total in best.items() if state in automaton.accepting))
    return most


@lru_cache(maxsize=256)
def unavoidable_step(rule: Rule) -> int:
    """The greatest m such that each move, in any dimension, has a step of at least m."""

    def has_move(automaton: MoveAutomaton, longest: int) -> bool:
        reached = [(0, False)]
        for state, moved in reached:
            tick()
            following = {(t, moved or m != 0) for m, t in automaton.edges[state].items() if abs(m) <= longest}
            reached += following - set(reached)
        return any(moved and state in automaton.accepting for state, moved in reached)

    return min(
        (m for automaton in rule.automata for m in set(map(abs, automaton.letters)) if has_move(automaton, m)),
        default=1,
    )
