"""Driving the reduction: find witnesses until the tail of a claim follows, then prove the strips below it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chess_encodings.errors import BadInput
from prover.algebra import lemma_steps
from prover.algebra.decide import decide
from prover.algebra.lemmas.enclosure import Open
from prover.algebra.lemmas.question import Question
from prover.algebra.lemmas.reduction import Reduction, Want
from prover.algebra.lemmas.region import Region
from prover.algebra.lemmas.scope import Scope
from prover.algebra.lemmas.strips import Prefix
from prover.algebra.lemmas.terms import INFINITY
from prover.algebra.lemmas.witnesses import Witness, encode_witness
from prover.algebra.trees import is_quantity, mentions_pieces, replaced
from prover.kernel import sets
from prover.kernel.arithmetic import exactly
from prover.kernel.claim import Apply, Binder, Node, literal, walk
from prover.kernel.evaluate import instance
from prover.kernel.step import Step
from prover.tactics.base import Bench, Goal
from prover.tactics.theorems import ENGINE
from prover.tactics.theorems.search import Collector

FAR = 512  # the most strips for one variable
NEAR = 32  # members before a counterexample that are gone through one by one
LIMIT_START = 1024


def argue(node: Binder, bench: Bench) -> None:
    collector = Collector(bench)
    if node.kind == "limit":
        _limit(node, bench, collector)
    elif node.kind in ("for", "exists") and not _prove(node, bench, collector):
        _refute(node, bench, collector)


def _data(witnesses: list[Witness], **more: Any) -> dict[str, Any]:
    return {"witnesses": [encode_witness(witness) for witness in witnesses], **more}


def _prove(node: Binder, bench: Bench, collector: Collector) -> bool:
    prefix = Prefix.of(node)
    starts = _starts(prefix, bench, collector)
    if starts is None:
        return False
    for strip in prefix.strips(starts):
        if bench.truth(strip, {}) is not prefix.truth:
            return False
    if not prefix.tail_follows(starts, Reduction(bench.ledger, collector.witnesses)):
        return False  # the strips' facts changed some bound into one that arithmetic cannot handle
    bench.credit(ENGINE)
    bench.admit(Step("lemmas", node, exactly(int(prefix.truth)), _data(collector.witnesses, starts=starts)))
    return True


def _starts(prefix: Prefix, bench: Bench, collector: Collector) -> list[int] | None:
    """Where the lemmas take over. A short range for which they do not do is cut into strips altogether."""
    lows = prefix.lows
    short = [place for place, domain in enumerate(prefix.ranges) if sets.size(domain) <= FAR]
    far = [low if place in short else low + FAR for place, low in enumerate(lows)]
    while True:
        reduction = Reduction(bench.ledger, collector.witnesses)
        if prefix.tail_follows(far, reduction):
            return _lowered(prefix, far, reduction)
        if short:
            lows[short[0]] += int(sets.size(prefix.ranges[short[0]]))
            return lows
        if not collector.advance(reduction.wants):
            return None


def _lowered(prefix: Prefix, starts: list[int], reduction: Reduction) -> list[int]:
    lows = prefix.lows
    if prefix.tail_follows(lows, reduction):
        return lows
    for place, low in enumerate(lows):
        failed, stride = low - 1, 1
        while starts[place] > failed + 1:
            tried = min(failed + stride, (failed + starts[place] + 1) // 2)
            if prefix.tail_follows([*starts[:place], tried, *starts[place + 1 :]], reduction):
                starts[place] = tried
            else:
                failed, stride = tried, 2 * stride
    return starts


def _refute(node: Binder, bench: Bench, collector: Collector) -> None:
    """The bounds suggest a deciding case, which is then decided on its own."""
    prefix = Prefix.of(node)
    for member in _suspects(prefix, Reduction(bench.ledger, collector.witnesses)) if prefix.variables else ():
        low, first = prefix.lows[0], True
        for tried in range(low, member + 1) if member - low <= NEAR else [member]:
            truth = None
            with suppress(BadInput):  # the board may be past the limits
                truth = bench.truth(instance(node), {node.variable: tried})
            if truth is (not prefix.truth):
                earlier = replace(node, domain=Apply("range", (literal(low), literal(tried - 1))))
                first = first and (member - low <= NEAR or _prove(earlier, bench, collector))
                bench.credit(ENGINE)
                bench.decide_by_case(node, tried, first)
                return
            first &= truth is not None


def _suspects(prefix: Prefix, reduction: Reduction) -> Iterator[int]:
    """The first variable's value where the claim fails if each quantity equals its best low, or its best high."""
    spans = (replace(span, high=INFINITY) for span in prefix.spans([low + FAR for low in prefix.lows]))
    scope, enclosures = Scope(Region(tuple(spans))), {}
    for part in walk(prefix.body):
        with suppress(Open):
            if is_quantity(part):
                enclosures[part] = reduction.enclose(part, scope).pruned(scope.region)
    guesses: list[dict[Node, Node]] = [
        {part: (known.lows or known.highs)[-1] for part, known in enclosures.items()},
        {part: (known.highs or known.lows)[-1] for part, known in enclosures.items()},
    ]
    for body in dict.fromkeys(replaced(prefix.body, guess) for guess in guesses):
        if not mentions_pieces(body):
            decision = decide(replace(prefix, body=body).starting(prefix.lows))
            if case := decision.counterexample or decision.witness:
                yield case[prefix.variables[0]]


def _limit(node: Binder, bench: Bench, collector: Collector) -> None:
    while True:
        reduction = Reduction(bench.ledger, collector.witnesses)
        if node.where is None and (found := lemma_steps.squeezed(node, LIMIT_START, reduction)):
            bench.credit(ENGINE)
            bench.admit(Step("lemma_limit", node, found, _data(collector.witnesses, start=LIMIT_START)))
            return
        if not collector.advance(reduction.wants):
            return


def instantiate(goal: Goal, bench: Bench) -> None:
    """Admit the lemmas' bounds on one quantity if they meet the goal. Else they would only weaken the evidence."""
    quantity, question, collector = goal.quantity, Question.of(goal.quantity), Collector(bench)
    target = goal.threshold
    while True:
        bounds = lemma_steps.bounds_by_lemmas(bench.ledger, collector.witnesses, question)
        if goal.is_met(bounds):
            bench.admit(Step("lemma_bounds", quantity, bounds, _data(collector.witnesses)))
            return
        wants = [Want(question, True, target), Want(question, False, None if target is None else target + 1)]
        if not collector.advance(wants, settling=False):
            return
