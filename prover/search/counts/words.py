"""A rule's moves as a few families of words, and the weighted count of a family's words in any dimension."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import islice

from chess_encodings.clock import tick
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.moves import runs, with_longest_step
from prover.search.counts.question import Conditions
from prover.search.counts.terms import NoForm, Terms, binomial, floor, lift, product, total

MAX_FAMILIES = 200
MAX_PATTERNS = 2000
MAX_LISTED_AXES = 64
Pattern = tuple[tuple[int, int], ...]  # for each kind of letter: (c, 0) is "exactly c", and (0, s) is s^(how many)


@dataclass(frozen=True)
class Family:
    """The moves whose longest step is first, first + period, ..., which are all multiples of the words of `automaton`.

    `count` is the number of those lengths, or None if they never end.
    """

    automaton: MoveAutomaton
    first: int
    period: int
    count: int | None

    def length(self, index: Terms) -> Terms:
        return index * self.period + self.first

    def fitting(self, letter: int, room: Terms, conditions: Conditions) -> Terms:
        """At how many of the lengths the letter's step is at most `room`."""
        fit = floor((room * self.first / abs(letter) - self.first + self.period) / self.period)
        if fit.is_constant:
            return lift(max(0, fit.whole if self.count is None else min(fit.whole, self.count)))
        conditions.at_least(fit, self.count or 0)
        return fit if self.count is None else lift(self.count)


@lru_cache(maxsize=256)
def families(rule: Rule) -> tuple[Family, ...]:
    """Each move is in exactly one."""
    leap = max((automaton.reach for automaton in rule.automata if not automaton.slides), default=0)
    period = math.lcm(*(automaton.reach for automaton in rule.automata if automaton.slides))
    lengths = list(islice(runs([rule], [leap + period]), MAX_FAMILIES + 1))
    if len(lengths) > MAX_FAMILIES:
        raise NoForm
    found = (
        Family(with_longest_step(rule, run[0]), run[0], run.step, None if run[0] > leap else len(run))
        for run in lengths
    )
    return tuple(family for family in found if any(family.automaton.letters))


def repeating(automaton: MoveAutomaton, state: int | None, letter: int) -> list[int | None]:
    """The states after 0, 1, 2, ... copies of the letter, as far as the two that then alternate or stay."""
    states = [state]
    while len(states) < 3 or states[-1] != states[-3]:
        if len(states) > len(automaton.edges) + 3:
            raise NoForm
        states.append(automaton.read(states[-1], [letter]))
    return states[:-1]


class Words:
    """Past the leading axes, whether a word is accepted depends only on how often it has each kind of letter."""

    def __init__(self, automaton: MoveAutomaton) -> None:
        self.automaton = automaton
        self._patterns: dict[tuple[int | None, int], Mapping[Pattern, Fraction]] = {}

    @cached_property
    def kinds(self) -> list[list[int]]:
        """The letters, grouped by what they do to the states."""
        by_action: dict[tuple[int | None, ...], list[int]] = {}
        for letter in self.automaton.letters:
            by_action.setdefault(tuple(row.get(letter) for row in self.automaton.edges), []).append(letter)
        return list(by_action.values())

    def patterns(self, state: int | None, kind: int = 0) -> Mapping[Pattern, Fraction]:
        """Acceptance from this state, of words of this kind of letter and later ones, as a combination of patterns."""
        if state is None or kind == len(self.kinds):
            return {(): Fraction(1)} if state in self.automaton.accepting else {}
        if (state, kind) not in self._patterns:
            found: dict[Pattern, Fraction] = {}
            for choice, following, share in self._choices(state, self.kinds[kind][0]):
                for rest, coefficient in self.patterns(following, kind + 1).items():
                    tick()
                    found[choice, *rest] = found.get((choice, *rest), 0) + share * coefficient
            self._patterns[state, kind] = {pattern: c for pattern, c in found.items() if c}
            if len(self._patterns[state, kind]) > MAX_PATTERNS:
                raise NoForm
        return self._patterns[state, kind]

    def _choices(self, state: int, letter: int) -> Iterator[tuple[tuple[int, int], int | None, Fraction]]:
        """A sequence that ends up with period 2 is a + b (-1)^c, corrected at the first few c."""
        states = repeating(self.automaton, state, letter)
        eventual = {c % 2: following for c, following in enumerate(states)}
        for parity, following in eventual.items():
            yield (0, 1), following, Fraction(1, 2)
            yield (0, -1), following, Fraction((-1) ** parity, 2)
        for c, following in enumerate(states[:-2]):
            yield (c, 0), following, Fraction(1)
            yield (c, 0), eventual[c % 2], Fraction(-1)

    def weigh(self, weight: Callable[[int], Terms], dimension: Terms, conditions: Conditions) -> Terms:
        """The sum, over the accepted words but zero, of the product of their letters' weights. That of 0 is 1."""
        lead = (
            min(self.automaton.distinguished_axes, dimension.whole)
            if dimension.is_constant
            else self.automaton.distinguished_axes
        )
        conditions.at_least(dimension, lead)
        weights = {letter: weight(letter) if letter else lift(1) for letter in self.automaton.letters}
        totals = {0: lift(1)}
        for _ in range(lead):
            before, totals = totals, {}
            for state, so_far in before.items():
                for letter, following in self.automaton.edges[state].items():
                    totals[following] = so_far * weights[letter] + totals.get(following, 0)
        by_kind = [total(weights[letter] for letter in kind) for kind in self.kinds]
        return (
            total(
                so_far * coefficient * _weigh_pattern(pattern, by_kind, dimension - lead, conditions)
                for state, so_far in totals.items()
                for pattern, coefficient in self.patterns(state).items()
            )
            - 1
        )


def _weigh_pattern(pattern: Pattern, weights: list[Terms], axes: Terms, conditions: Conditions) -> Terms:
    """Place the letters that are counted exactly. Each other axis takes any free letter, with its sign."""
    placed = sum(times for times, _ in pattern)
    orders = math.factorial(placed) // math.prod(math.factorial(times) for times, _ in pattern)
    ways = binomial(axes, placed) * orders * product(w**times for w, (times, _) in zip(weights, pattern, strict=True))
    if ways == 0:
        return ways
    free = total(w * sign for w, (_, sign) in zip(weights, pattern, strict=True))
    if not axes.is_constant and (free == 0 or not free.is_constant):
        conditions.at_least(axes, placed + (free == 0))
    return ways * free ** (axes - placed)


words_of = lru_cache(maxsize=256)(Words)


def listed(automaton: MoveAutomaton, dimension: int) -> list[tuple[int, ...]]:
    """The accepted words but zero, if they are few."""
    partial: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for _ in range(dimension):
        tick()
        partial = [
            (after, (*word, letter)) for state, word in partial for letter, after in automaton.edges[state].items()
        ]
        if len(partial) > MAX_PATTERNS or dimension > MAX_LISTED_AXES:
            raise NoForm
    return [word for state, word in partial if state in automaton.accepting and any(word)]
