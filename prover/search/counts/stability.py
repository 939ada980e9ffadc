"""Checking a property of rules on all large cubes, by checking it on a few."""

from collections.abc import Callable, Hashable, Sequence
from typing import TypeVar

from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides
from chess_encodings.model.moves import runs, with_longest_step
from prover.search.counts.question import Question
from prover.search.counts.terms import NoForm
from prover.search.counts.words import families, repeating

MAX_AXES = 200
T = TypeVar("T", bound=Hashable)


def _ample_side(rules: Sequence[Rule]) -> int:
    """From this side on, longer moves are only multiples of words that already fit."""
    together = Rule(tuple(automaton for rule in rules for automaton in rule.automata))
    return 1 + max(family.first for family in families(together))


def _ample_dimension(rules: Sequence[Rule], side: int) -> int:
    """From here on a word has some letter so often that two more of it, or two fewer, change no automaton's state."""
    most = 0
    for run in runs(rules, [side - 1]):
        automata = [with_longest_step(rule, run[0]) for rule in rules]
        letters = {letter for automaton in automata for letter in automaton.letters}
        waits = (max(len(repeating(g, s, m)) for g in automata for s in range(len(g.edges))) for m in letters)
        most = max(most, sum(waits))
    return most + max(rule.distinguished_axes for rule in rules) + 1


def settled(question: Question, test: Callable[[Sides], T], *others: Rule) -> T:
    """The result of `test` on all the question's cubes from some side and dimension on, which join its conditions.

    The test may ask whether the question's rule and the others include each other, and which symmetries keep them,
    or which parities their moves have.
    """
    rules, side, dimension = [question.rule, *others], question.side, question.dimension
    n = min(side.whole, _ample_side(rules)) if side.is_constant else _ample_side(rules)
    ample = _ample_dimension(rules, n)
    if ample > MAX_AXES:
        raise NoForm
    is_small = dimension.is_constant and dimension.whole <= ample
    dimensions = [dimension.whole] if is_small else [ample + 1, ample]
    result = test((n,) * dimensions[0])
    if test((n,) * dimensions[-1]) != result:
        raise NoForm
    while not dimension.is_constant and dimensions[-1] > 1 and test((n,) * (dimensions[-1] - 1)) == result:
        dimensions.append(dimensions[-1] - 1)
    question.conditions.at_least(side, n)
    question.conditions.at_least(dimension, dimensions[-1])
    return result


def holds(question: Question, test: Callable[[Sides], bool], *others: Rule) -> bool:
    """Whether the test passes on all large cubes. If it does not, the conditions are left as they were."""
    before = dict(question.conditions.bounds)
    if not (passed := settled(question, test, *others)):
        question.conditions.bounds = before
    return passed
