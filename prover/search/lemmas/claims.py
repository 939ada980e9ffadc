"""Driving the reduction: find witnesses until the tail of a claim follows, then prove the strips below it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chess_encodings.errors import BadInput
from prover.kernel import sets
from prover.kernel.arithmetic import exactly
from prover.kernel.claim import Apply, Binder, Node, literal, walk
from prover.kernel.evaluate import instance
from prover.kernel.step import Step
from prover.kernel.trees import is_quantity, mentions_pieces, replaced
from prover.search.arithmetic.decide import decide
from prover.search.lemmas import steps
from prover.search.lemmas.collector import Collector
from prover.search.lemmas.enclosure import Open
from prover.search.lemmas.question import Question
from prover.search.lemmas.reduction import Reduction, Want
from prover.search.lemmas.region import Region
from prover.search.lemmas.scope import Scope
from prover.search.lemmas.strips import Prefix
from prover.search.lemmas.tactic import ENGINE
from prover.search.lemmas.terms import INFINITY
from prover.search.lemmas.witnesses import Witness, encode_witness
from prover.search.tactic import Goal, ProofContext

FAR = 512  # the most strips for one variable
NEAR = 32  # members before a counterexample that are gone through one by one
LIMIT_START = 1024


def argue(node: Binder, context: ProofContext) -> None:
    collector = Collector(context)
    if node.kind == "limit":
        _limit(node, context, collector)
    elif node.kind in ("for", "exists") and not _prove(node, context, collector):
        _refute(node, context, collector)


def _data(witnesses: list[Witness], **more: Any) -> dict[str, Any]:
    return {"witnesses": [encode_witness(witness) for witness in witnesses], **more}


def _prove(node: Binder, context: ProofContext, collector: Collector) -> bool:
    prefix = Prefix.of(node)
    starts = _starts(prefix, context, collector)
    if starts is None:
        return False
    for strip in prefix.strips(starts):
        if context.truth(strip, {}) is not prefix.truth:
            return False
    if not prefix.tail_follows(starts, Reduction(context.ledger, collector.witnesses)):
        return False  # the strips' facts changed some bound into one that arithmetic cannot handle
    context.credit(ENGINE)
    context.admit(Step("lemmas", node, exactly(int(prefix.truth)), _data(collector.witnesses, starts=starts)))
    return True


def _starts(prefix: Prefix, context: ProofContext, collector: Collector) -> list[int] | None:
    """Where the lemmas take over. A short range for which they do not do is cut into strips altogether."""
    lows = prefix.lows
    short = [place for place, domain in enumerate(prefix.ranges) if sets.size(domain) <= FAR]
    far = [low if place in short else low + FAR for place, low in enumerate(lows)]
    while True:
        reduction = Reduction(context.ledger, collector.witnesses)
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


def _refute(node: Binder, context: ProofContext, collector: Collector) -> None:
    """The bounds suggest a deciding case, which is then decided on its own."""
    prefix = Prefix.of(node)
    for member in _suspects(prefix, Reduction(context.ledger, collector.witnesses)) if prefix.variables else ():
        low, first = prefix.lows[0], True
        for tried in range(low, member + 1) if member - low <= NEAR else [member]:
            truth = None
            with suppress(BadInput):  # the board may be past the limits
                truth = context.truth(instance(node), {node.variable: tried})
            if truth is (not prefix.truth):
                earlier = replace(node, domain=Apply("range", (literal(low), literal(tried - 1))))
                first = first and (member - low <= NEAR or _prove(earlier, context, collector))
                context.credit(ENGINE)
                context.decide_by_case(node, tried, first)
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


def _limit(node: Binder, context: ProofContext, collector: Collector) -> None:
    while True:
        reduction = Reduction(context.ledger, collector.witnesses)
        if node.where is None and (found := steps.squeezed(node, LIMIT_START, reduction)):
            context.credit(ENGINE)
            context.admit(Step("lemma_limit", node, found, _data(collector.witnesses, start=LIMIT_START)))
            return
        if not collector.advance(reduction.wants):
            return


def instantiate(goal: Goal, context: ProofContext) -> None:
    """Admit the lemmas' bounds on one quantity if they meet the goal. Else they would only weaken the evidence."""
    quantity, question, collector = goal.quantity, Question.of(goal.quantity), Collector(context)
    target = goal.threshold
    while True:
        bounds = steps.bounds_by_lemmas(context.ledger, collector.witnesses, question)
        if goal.is_met(bounds):
            context.admit(Step("lemma_bounds", quantity, bounds, _data(collector.witnesses)))
            return
        wants = [Want(question, True, target), Want(question, False, None if target is None else target + 1)]
        if not collector.advance(wants, settling=False):
            return
