"""A rule's moves as a few families of words, and the weighted count of a family's words in any dimension.

For example, the words of `B~` have exactly two letters other than 0. So they weigh binomial(k, 2) (w(1) + w(-1))^2.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate, count, islice, pairwise

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.moves import runs, with_longest_step
from prover.kernel.claim import Binder, Node, Variable
from prover.kernel.rules.question import Hypotheses, Question
from prover.kernel.rules.terms import Term, add, apply, div, mul, op, quotient, raised, sub, tree
from prover.kernel.step import require
from prover.kernel.trees import free_variables

MAX_FAMILIES = MAX_AXES = 200
MAX_LISTED = 20_000  # patterns, words or states
MAX_WRITTEN_OUT = 64  # terms of a sum
MAX_DEGREE = 200
# For each class of letters: (c, 0) is 1 on the words with exactly c of them, and (0, s) is s^(their number).
Pattern = tuple[tuple[int, int], ...]
Weight = Callable[[dict[int, int]], Term]  # from letters with signs, the signed sum of their weights; 0 weighs 1


def limit(size: int, most: int = MAX_LISTED) -> None:
    tick()
    if size > most:
        raise TooLarge("the move rule or the board is too large for this lemma")


def series(question: Question, term: Callable[[Term], Term], first: Term, last: Term, degree: Term | None) -> Term:
    """term(first) + ... + term(last). If a `degree` is given, the term is a polynomial of at most that in its index.

    A long sum of such numbers is found by Newton's forward differences. A `sum` gets an index that captures nothing.
    """
    if isinstance(first, int) and isinstance(last, int):
        if last - first < MAX_WRITTEN_OUT:
            return add(*map(term, range(first, last + 1)))
        row = [term(first + i) for i in range(degree + 1)] if isinstance(degree, int) and degree <= MAX_DEGREE else []
        if row and not any(isinstance(value, Node) for value in row):
            rows = accumulate(row[1:], lambda above, _: [sub(b, a) for a, b in pairwise(above)], initial=row)
            return add(*(mul(row[0], math.comb(last - first + 1, order)) for order, row in enumerate(rows, 1)))
    index = next(name for primes in count() if (name := "i" + "'" * primes) not in free_variables(question.node()))
    return Binder("sum", index, op("range", first, last), None, tree(term(Variable(index))))


@dataclass(frozen=True)
class Family:
    """The moves whose longest step, or length, is first, first + period, ...: multiples of the automaton's words."""

    automaton: MoveAutomaton
    first: int
    period: int
    count: int | None  # of the lengths; None if they never end

    def fitting(self, letter: int | Fraction, room: Term, needs: Hypotheses) -> Term:
        """At how many of the lengths the letter's step is at most `room`, which is not negative."""
        scale = abs(Fraction(letter, self.first))
        fit = quotient(add(div(room, scale), self.period - self.first), self.period)
        if isinstance(fit, int):
            return max(0, fit if self.count is None else min(fit, self.count))
        if (step := math.ceil(scale * (self.first + self.period * ((self.count or 0) - 1)))) > 0:
            needs.assume(room, ">=", step)  # all of the lengths fit, or, if they never end, `fit` is not negative
        return fit if self.count is None else self.count


@lru_cache(maxsize=256)
def families(rule: Rule) -> tuple[Family, ...]:
    """Each move is in exactly one. Past the longest leap, the lengths repeat with the period of the slides."""
    # Not the automata's `reach`, which is 1 even for one that has no move.
    leap = max((abs(m) for automaton in rule.automata if not automaton.slides for m in automaton.letters), default=0)
    period = math.lcm(*(automaton.reach for automaton in rule.automata if automaton.slides))
    lengths = list(islice(runs([rule], [leap + period]), MAX_FAMILIES + 1))
    limit(len(lengths), MAX_FAMILIES)
    found = (Family(with_longest_step(rule, r[0]), r[0], r.step, None if r[0] > leap else len(r)) for r in lengths)
    return tuple(family for family in found if any(family.automaton.letters))


def repeating(automaton: MoveAutomaton, state: int | None, letter: int) -> list[int | None]:
    """The states after 0, 1, 2, ... copies of the letter, as far as the two that then alternate or stay."""
    states = [state]
    while len(states) < 3 or states[-1] != states[-3]:
        require(len(states) <= len(automaton.edges) + 3, "a letter has a cycle of over two states")
        states.append(automaton.read(states[-1], [letter]))
    return states[:-1]


@lru_cache(maxsize=2**14)
def _patterns(
    automaton: MoveAutomaton, state: int | None, letters: tuple[int, ...]
) -> tuple[tuple[Pattern, Term], ...]:
    """Acceptance from this state, of words in these commuting letters, as a linear combination of patterns.

    As a function of the first letter's number c, it is a + b (-1)^c, corrected at the first few c.
    """
    if state is None or not letters:
        return (((), 1),) if state in automaton.accepting else ()
    states, half = repeating(automaton, state, letters[0]), Fraction(1, 2)
    eventual = {c % 2: following for c, following in enumerate(states)}
    choices = [((0, sign), eventual[odd], half * sign**odd) for sign in (1, -1) for odd in (0, 1)]
    for c, following in enumerate(states[:-2]):
        choices += [((c, 0), following, Fraction(1)), ((c, 0), eventual[c % 2], Fraction(-1))]
    found: dict[Pattern, Term] = {}
    for choice, following, share in choices:
        for rest, coefficient in _patterns(automaton, following, letters[1:]):
            found[choice, *rest] = add(found.get((choice, *rest), 0), mul(share, coefficient))
        limit(len(found))
    return tuple(item for item in found.items() if item[1])


def weigh(automaton: MoveAutomaton, weight: Weight, dimension: Term, needs: Hypotheses) -> Term:
    """The sum, over the accepted words but zero, of the product of their letters' weights.

    The distinguished axes are summed state by state. After them letters commute, and the multinomial theorem sums
    each pattern: place the letters that it counts exactly, and let each other axis take any free letter.
    """
    lead = min(automaton.distinguished_axes, dimension) if isinstance(dimension, int) else automaton.distinguished_axes
    needs.assume(dimension, ">=", lead)
    totals: dict[int, Term] = {0: 1}
    for _ in range(lead):
        before, totals = totals, {}
        for state, total in before.items():
            for letter, following in automaton.edges[state].items():
                totals[following] = add(totals.get(following, 0), mul(total, weight({letter: 1})))
    classes: dict[tuple[int | None, ...], list[int]] = {}  # the letters, by what they do to the states
    for letter in automaton.letters:
        classes.setdefault(tuple(row.get(letter) for row in automaton.edges), []).append(letter)
    parts = []
    for state, total in totals.items():
        for pattern, coefficient in _patterns(automaton, state, tuple(alike[0] for alike in classes.values())):
            tick()
            ways, placed, free = mul(total, coefficient), 0, {}
            for (times, sign), alike in zip(pattern, classes.values(), strict=True):
                placed += times
                ways = mul(ways, math.comb(placed, times), raised(weight(dict.fromkeys(alike, 1)), times))
                free.update(dict.fromkeys(alike, sign))
            if ways := mul(ways, apply("binomial", sub(dimension, lead), placed) if placed else 1):
                if isinstance(base := weight(free), Node) or base == 0:  # 0 has no negative power
                    needs.assume(dimension, ">=", lead + placed)
                parts.append(mul(ways, raised(base, sub(dimension, lead + placed))))
    return add(*parts, -1)


def listed(automaton: MoveAutomaton, dimension: int) -> list[tuple[int, ...]]:
    """The accepted words but zero."""
    limit(dimension, MAX_AXES)
    words: list[tuple[int, tuple[int, ...]]] = [(0, ())]
    for _ in range(dimension):
        words = [(after, (*word, m)) for state, word in words for m, after in automaton.edges[state].items()]
        limit(len(words))
    return [word for state, word in words if state in automaton.accepting and any(word)]
