"""The lemmas whose conditions are checked on a few cubes and then hold on all larger ones: orbits and components."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from functools import partial, reduce
from itertools import product
from typing import Any, TypeVar

from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides
from chess_encodings.model.moves import runs, with_longest_step
from chess_encodings.model.pieces import dimension_of
from chess_encodings.model.symmetry import axis_classes
from prover.kernel.claim import Node
from prover.kernel.ledger import LedgerView
from prover.kernel.limits import MAX_SIDE
from prover.kernel.quantities import COMPONENTS
from prover.kernel.rules.counts.powers import shape_of
from prover.kernel.rules.counts.words import MAX_AXES, families, limit, repeating
from prover.kernel.rules.question import Hypotheses, Question, one_by_one
from prover.kernel.rules.terms import INFINITY, Term, add, apply, mul, quotient, raised, sub
from prover.kernel.step import as_integer, as_list, require

T = TypeVar("T")


def settled(
    question: Question, data: Mapping[str, Any], needs: Hypotheses, test: Callable[[Sides], T], *others: Rule
) -> T:
    """The one result of `test` on the quantity's cubes from some side on, and from `data["dimension"]` on.

    The test may ask whether the piece's rule and the others include each other, which symmetries keep them, or which
    parities their moves have. From the ample side on, longer moves are only multiples of words that already fit.
    From the ample dimension on, a word has some letter so often that two more or two fewer of it change no state.
    """
    rules, side, dimension = [question.rule, *others], question.side, question.dimension
    together = Rule(tuple(automaton for rule in rules for automaton in rule.automata))
    n = 1 + max((family.first for family in families(together)), default=0)
    n = min(n, side) if isinstance(side, int) else n
    waits = [0]
    for run in runs(rules, [n - 1]):
        automata = [with_longest_step(rule, run[0]) for rule in rules]
        states, letters = [(g, s) for g in automata for s in range(len(g.edges))], Rule(tuple(automata)).letters
        waits.append(sum(max(len(repeating(g, s, m)) for g, s in states) for m in letters))
    ample = max(waits) + max(rule.distinguished_axes for rule in rules) + 1
    limit(ample, MAX_AXES)
    needs.assume(side, ">=", n)
    if isinstance(dimension, int):
        return test((n,) * min(dimension, ample + (dimension - ample) % 2))
    first, result = min(as_integer(data.get("dimension"), 1), ample), test((n,) * (ample + 1))
    require(all(test((n,) * k) == result for k in range(first, ample + 1)), "the condition depends on the dimension")
    needs.assume(dimension, ">=", first)
    return result


def _multisets(side: Term, axes: Term, reflected: bool) -> Term:
    return apply("binomial", add(quotient(sub(side, 1), 2) if reflected else sub(side, 1), axes), axes)


def orbits(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """An orbit is a multiset of coordinates, or of mirror pairs of them, for each class of axes that may be swapped."""
    rule, k = shape_of(question), question.dimension
    lead = rule.distinguished_axes
    if rule.sign_symmetric and not lead:  # the classes are the axes of equal sides
        sides = {question.side: k} if question.is_cube else Counter(axis.side for axis in one_by_one(question.axes))
        varying: list[Term] = [side for side in sides if isinstance(side, Node)]
        for side, other in product(varying, sides):
            if other not in varying[: varying.index(side) + 1]:
                needs.assume(side, "!=", other)
        return mul(*(_multisets(side, j, True) for side, j in sides.items()))

    def classes(board: Sides) -> list[tuple[int, bool, bool]]:
        """Each with its number of distinguished axes, whether it has all the others, and whether it is reflected."""
        found = axis_classes(question.piece, board).classes
        return [(sum(axis < lead for axis in c.axes), max(c.axes) >= lead, c.sign_symmetric) for c in found]

    require(not dimension_of(question.piece), "a piece of given vectors may have rotations among its symmetries")
    found, others = settled(question, data, needs, classes), sub(k, lead)
    return mul(*(_multisets(question.side, add(j, others if rest else 0), reflected) for j, rest, reflected in found))


def _cosets(rule: Rule, longest: int, board: Sides) -> tuple[int, int, bool]:
    """(a, b, whether each axis moves): modulo 2, the words with no letter above `longest` span 2^(ak + b) cosets.

    A word is summed up as a bit for each distinguished axis and one for the sum of the others, and as the set of the
    parities of those others. If it has both, then the span holds every vector of even weight on them.
    """
    lead, words = min(rule.distinguished_axes, len(board)), set()
    for automaton in rule.automata:
        begun = {(0, 0, frozenset[int]())}
        for axis, layer in enumerate(automaton.transitions(board, 1)):
            begun = {
                (after, bits ^ step % 2 << min(axis, lead), later | {step % 2} if axis >= lead else later)
                for (state, bits, later), (before, step, after) in product(begun, layer)
                if before == state and abs(step) <= longest
            }
        words |= {(bits, later) for _, bits, later in begun}
    spread = [bits % (1 << lead) | (1 in later) << lead for bits, later in words]
    everywhere = all(any(bits >> axis & 1 for bits in spread) for axis in range(min(lead + 1, len(board))))
    if any(len(later) == 2 for _, later in words):
        return 0, lead + 1 - _rank(bits for bits, _ in words), everywhere
    return 1, -_rank(spread), everywhere


def _rank(vectors: Iterable[int]) -> int:
    basis: list[int] = []
    for vector in vectors:
        if rest := reduce(lambda v, row: min(v, v ^ row), basis, vector):  # clears each row's leading bit
            basis.append(rest)
    return len(basis)


def parity_classes(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """No move leaves a coset of the moves' span modulo 2, so with two cosets a sum over all pairs is infinite.

    If unit steps span as much, with any signs and on every axis, then the cosets are the components.
    """
    rule = question.rule
    needs.assume(question.side, ">=", 2)
    slope, offset, everywhere = of_all = settled(question, data, needs, partial(_cosets, rule, rule.reach))
    exponent = add(mul(slope, question.dimension), offset)
    if question.kind is not COMPONENTS:
        needs.assume(exponent, ">=", 1)
        return INFINITY
    of_units = settled(question, data, needs, partial(_cosets, rule, 1))
    require(rule.sign_symmetric and everywhere and of_units == of_all, "unit steps do not connect the cosets")
    return raised(2, exponent)


def connected_seeds(question: Question, data: Mapping[str, Any], needs: Hypotheses) -> Term:
    """The cube `data["seed"]` is connected, and two neighbouring cells of a larger one lie in a common copy of it."""
    n, k = (as_integer(number, 1, MAX_SIDE) for number in as_list(data.get("seed"), 2))
    needs.assume(question.side, ">=" if n > 1 else "=", n)
    if n > 1:
        limit(k, MAX_AXES)
        needs.assume(question.dimension, ">=" if question.rule.ignores_still_axes else "=", k)
        require(question.rule.sign_symmetric, "the rule depends on signs")
        require(not LedgerView().distances(question.piece, (n,) * k, (0,) * k).unreached, "the seed is not connected")
    return 1
