"""What arithmetic shows all over a scope. This is the quick test: proofs are written only for what is finally used."""

import math
import random
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache
from itertools import cycle
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import RELATIONS, Undecided, whole
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, walk
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.terms import ALWAYS, Term, folded, op, plain, tree
from prover.kernel.step import Rejected, require
from prover.kernel.trees import free_variables, plain_value, replaced, value_of
from prover.search import tuning
from prover.search.arithmetic.decide import decide

SAMPLES = ((0,), (1, 2, 0, 3), (2, 1, 5), (40, 0, 7), (3, 41, 100))  # how far past their starts the variables are
Pick = list[int]  # of the kernel's step `simplify`


def whole_constant(term: Term) -> int | None:
    return value if isinstance(value := plain(term), int) else None


def everywhere() -> Scope:
    """The scope with no variable. What it needs of arithmetic is tested, and raises Rejected if it is not shown."""
    return Scope(lambda scope, statement: require(proves(scope, statement), "arithmetic does not show it"))


def proves(scope: Scope, statement: Node) -> bool:
    """Whether an arithmetic statement is shown to be defined and true at every point."""
    if _is_evident(scope, statement):
        return True
    if _fails_at_a_sample(scope, statement):
        return False
    try:
        return any(is_true(each.claim(statement)) for each in dict.fromkeys((widened(scope), scope)))
    except Rejected:  # it says something of a cell that arithmetic cannot be told
        return False


def constant_starts(scope: Scope) -> dict[int, int]:
    """For each span that starts at a power with variables, which is hard on arithmetic, a constant below that."""
    starts = {}
    for place, span in enumerate(scope.spans):
        is_steep = any(isinstance(part, Apply) and part.name == "^" for part in walk(tree(span.low)))
        if is_steep and free_variables(tree(span.low)) and (least := _least(scope, span.low)) is not None:
            starts[place] = least
    return starts


def widened(scope: Scope) -> Scope:
    """With no assumption, and with `constant_starts`."""
    starts = constant_starts(scope)
    spans = (span._replace(low=starts[at]) if at in starts else span for at, span in enumerate(scope.spans))
    return replace(scope, spans=tuple(spans), assumptions=())


@lru_cache(maxsize=8192)
def is_true(claim: Node) -> bool:
    tick()
    try:
        if not isinstance(claim, Binder) and (value := plain_value(claim)) is not None:
            return value is True
        return not free_variables(claim) and decide(claim, locate=False).truth is True
    except (BadInput, TooLarge):
        return False


def _fails_at_a_sample(scope: Scope, statement: Node) -> bool:
    """Most candidates for a bound are false, and this finds that out far sooner than a decision would."""
    if any(map(scope.names_cells, (statement, *scope.assumptions))):
        return False
    test = replace(scope, spans=()).claim(statement)
    if any(isinstance(part, Binder) for part in walk(test)) or not scope.is_arithmetic(test):
        return False
    return any(value is False for value in _sampled(scope, test, SAMPLES))


def _sampled(scope: Scope, node: Node, samples: Iterable[Sequence[int]]) -> Iterator[Any]:
    """None where it has no value."""
    for offsets in samples:
        point, value = dict[str, int](), None
        with suppress(BadInput, Undecided):
            for span, offset in zip(scope.spans, cycle(offsets)):
                low, high = (value_of(tree(end), point) for end in (span.low, span.high))
                point[span.variable] = whole(min(low + offset, high), "a sample", low)
            value = value_of(node, point)
        yield value


def likely_best(scope: Scope, bounds: Sequence[Node], upper: bool) -> list[Node]:
    """Without those that another beats at many samples. To leave a bound out needs no proof, which could take long."""
    rng, sign, kept = random.Random(0), 1 if upper else -1, dict[Node, list[Any]]()
    samples = [[rng.randrange(2 + at**2) for _ in scope.spans] for at in range(tuning.Theorems.compared_samples)]

    def beats(first: list[Any], second: list[Any]) -> bool:
        return all(None in (a, b) or sign * a <= sign * b for a, b in zip(first, second, strict=True))

    for bound in bounds:
        values = list(_sampled(scope, bound, samples))
        if not any(beats(other, values) for other in kept.values()):
            kept = {other: theirs for other, theirs in kept.items() if not beats(values, theirs)} | {bound: values}
    return list(kept)


def _is_evident(scope: Scope, statement: Node) -> bool:
    """Whether its form, or the starts of the ranges, show it at once."""
    match statement:
        case Apply("and", parts):
            return all(_is_evident(scope, part) for part in parts)
        case Apply(">=", (Variable(name), bound)) if (name, bound) in ((s.variable, tree(s.low)) for s in scope.spans):
            return True
        case Apply(">=", (term, bound)):
            least, wanted = _least(scope, term), whole_constant(bound)
            return least is not None and wanted is not None and least >= wanted
        case Apply("=", (Apply("mod", (term, Number(1))), Number(0))):
            return _least(scope, term) is not None
        case Apply("iff", (left, right)):
            return left == right and _is_total(left)
        case Apply("<", (Apply("abs", (term,)), Apply("inf"))):
            return _is_total(term)
    return statement == ALWAYS


def _is_total(node: Node) -> bool:
    """Whether it is finite and defined for all values of its variables."""
    if not isinstance(node, Apply):
        return not isinstance(node, Binder)
    if node.name in ("/", "mod"):
        return bool(whole_constant(node.args[1])) and _is_total(node.args[0])
    total = (*RELATIONS, "and", "or", "not", "if", "+", "*", "neg", "abs", "min", "max", "floor", "ceil")
    return node.name in total and all(map(_is_total, node.args))


def _least(scope: Scope, term: Term) -> int | None:
    """A lower bound of a term that is plainly whole, and grows with its variables."""
    if isinstance(term, Variable):
        return next((_least(scope, span.low) for span in scope.spans if span.variable == term.name), None)
    if not isinstance(term, Apply) or term.name not in ("+", "*", "^"):
        return whole_constant(term)
    parts = [least for part in term.args if (least := _least(scope, part)) is not None]
    if len(parts) < len(term.args) or (term.name != "+" and min(parts) < 0):
        return None
    if term.name == "^":
        return int(min(parts[0], 2**16) ** min(parts[1], tuning.Lemmas.most_exponent)) if parts[0] else None
    return sum(parts) if term.name == "+" else math.prod(parts)


def simplified(scope: Scope, term: Node) -> tuple[Node, list[Pick]]:
    """Without the choices of `min` and `max` that go the same way everywhere, and the picks that say so."""
    picks: list[Pick] = []
    undecided: set[Node] = set()
    while True:
        choices = [
            (place, part)
            for place, part in enumerate(walk(term))
            if isinstance(part, Apply) and part.name in ("min", "max") and len(part.args) == 2
        ]
        for place, part in reversed(choices):  # the inner ones first
            if part not in undecided and scope.is_arithmetic(part):
                relation, pair = "<=" if part.name == "min" else ">=", part.args
                side = next((i for i in (1, 0) if proves(scope, op(relation, pair[i], pair[1 - i]))), None)
                if side is not None and (shorter := folded(replaced(term, {part: pair[side]}))) != term:
                    term = shorter
                    picks.append([place, side])
                    break
                undecided.add(part)
        else:
            return term, picks
