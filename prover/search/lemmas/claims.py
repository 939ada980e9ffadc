"""Driving the search: collect witnesses until the general case of a claim follows, then prove the base cases."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from chess_encodings.errors import BadInput
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Exact, Interval, exactly
from prover.kernel.claim import Apply, Binder, Node, literal, walk
from prover.kernel.quantities import METRICAL
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.lemmas.goals import denial, subgoals
from prover.kernel.rules.lemmas.scope import Span
from prover.kernel.rules.terms import INFINITY
from prover.kernel.step import Rejected
from prover.kernel.trees import is_quantity, mentions_pieces, plain_value, replaced
from prover.search import tuning
from prover.search.arithmetic.decide import decide, limit
from prover.search.lemmas.bounds import Proof
from prover.search.lemmas.collector import Collector
from prover.search.lemmas.obligations import admit
from prover.search.lemmas.reduction import Reduction, Want
from prover.search.lemmas.region import everywhere
from prover.search.lemmas.tactic import ENGINE
from prover.search.tactic import Goal, ProofContext
from prover.search.theorems.requests import BOTH, Lack


def argue(node: Binder, context: ProofContext) -> None:
    collector = Collector(context, claim=node)
    if node.kind == "limit":
        squeeze(node, context, collector, tuning.Lemmas.limit_start)
    elif node.kind in ("for", "exists") and not prove(node, context, collector):
        _refute(node, context, collector)


def general_case(prefix: Prefix, starts: list[int], reduction: Reduction) -> Proof | None:
    """The leading ranges are entered at once. Asking the ledger about them would go through all their cases."""
    if not prefix.has_general_case(starts):
        return ["empty"]
    general = prefix.starting(starts)
    goal = general if prefix.kind == "for" else denial(general), everywhere()
    for _ in starts:
        [goal] = subgoals(*goal)
    proof = reduction.shows(*goal)
    for _ in starts:
        proof = proof and ["all", proof]
    return proof


def prove(node: Binder, context: ProofContext, collector: Collector, starts: list[int] | None = None) -> bool:
    """Admit that a `for` is true or an `exists` false. `starts` are for the general case, if they are known."""
    prefix, truth = Prefix.of(node), node.kind == "for"
    if starts is None and (starts := _starts(prefix, context, collector)) is None:
        return False
    if not all(context.truth(case, {}) is truth for case in prefix.base_cases(starts)):
        return False
    proof = general_case(prefix, starts, Reduction(context.ledger, collector.witnesses))  # with the base cases' facts
    return proof is not None and admit(context, node, exactly(int(truth)), {"starts": starts, "proof": proof})


def _starts(prefix: Prefix, context: ProofContext, collector: Collector) -> list[int] | None:
    """Where the general case starts. If the lemmas fail and some range is short, that range becomes base cases."""
    lows = prefix.lows
    if general_case(prefix, lows, Reduction(context.ledger, collector.witnesses)):
        return lows
    short = [place for place, domain in enumerate(prefix.ranges) if sets.size(domain) <= tuning.Lemmas.most_base_cases]
    far = [low if place in short else low + tuning.Lemmas.most_base_cases for place, low in enumerate(lows)]
    while True:
        reduction = Reduction(context.ledger, collector.witnesses)
        if general_case(prefix, far, reduction):
            return _lowered(prefix, far, reduction)
        if short:
            lows[short[0]] += int(sets.size(prefix.ranges[short[0]]))
            return lows
        if not collector.advance(reduction.wants):
            return None


def _lowered(prefix: Prefix, starts: list[int], reduction: Reduction) -> list[int]:
    """Lower each start in turn while the general case still follows, by galloping search from its range's start."""
    lows = prefix.lows
    if general_case(prefix, lows, reduction):
        return lows
    for place, low in enumerate(lows):
        failed, stride = low - 1, 1
        while starts[place] > failed + 1:
            tried = min(failed + stride, (failed + starts[place] + 1) // 2)
            if general_case(prefix, [*starts[:place], tried, *starts[place + 1 :]], reduction):
                starts[place] = tried
            else:
                failed, stride = tried, 2 * stride
    return starts


def _refute(node: Binder, context: ProofContext, collector: Collector) -> None:
    """The bounds suggest a deciding case, which is then decided on its own."""
    prefix = Prefix.of(node)
    for member in _suspects(prefix, Reduction(context.ledger, collector.witnesses)) if prefix.variables else ():
        low, first = prefix.lows[0], True
        for tried in range(low, member + 1) if member - low <= tuning.Lemmas.near_cases else [member]:
            truth = None
            with suppress(BadInput):  # the board may be past the limits
                truth = context.truth(node.instance, {node.variable: tried})
            if truth is (node.kind == "exists"):
                earlier = replace(node, domain=Apply("range", (literal(low), literal(tried - 1))))
                first = first and (member - low <= tuning.Lemmas.near_cases or prove(earlier, context, collector))
                context.credit(ENGINE)
                context.decide_by_case(node, tried, first)
                return
            first &= truth is not None


def _suspects(prefix: Prefix, reduction: Reduction) -> Iterator[int]:
    """The first variable's value where the claim fails if each quantity equals its best low, or its best high."""
    spans = (
        Span(name, low + tuning.Lemmas.most_base_cases, INFINITY)
        for name, low in zip(prefix.variables, prefix.lows, strict=True)
    )
    library = reduction.library(everywhere().with_spans(spans))
    guesses: list[dict[Node, Node]] = [{}, {}]
    for part in filter(is_quantity, walk(prefix.body)):
        with suppress(Rejected, BadInput):
            low, high = (list(library.pruned(library.bounds(part, upper), upper))[-1] for upper in (False, True))
            guesses[0][part], guesses[1][part] = low, low if high == INFINITY else high
    for body in dict.fromkeys(replaced(prefix.body, guess) for guess in guesses):
        if not mentions_pieces(body):
            decision = decide(replace(prefix, body=body).starting(prefix.lows))
            if case := decision.counterexample or decision.witness:
                yield case[prefix.variables[0]]


def squeeze(node: Binder, context: ProofContext, collector: Collector, start: int) -> bool:
    """Admit a limit, if from `start` on the body lies between two terms that share one."""
    span = Span(node.variable, start, INFINITY)
    scope = everywhere().with_spans([span])
    if node.where is not None or not isinstance(node.domain, Apply) or node.domain.args[1:] != (INFINITY,):
        return False
    while True:
        reduction = Reduction(context.ledger, collector.witnesses)
        library = reduction.library(scope)
        limits: list[dict[Exact | None, Proof]] = [{}, {}]
        with suppress(Rejected, BadInput):
            for upper in (False, True):
                reduction.note_wants(node.body, upper, scope)
                for bound, proof in library.pruned(library.bounds(node.body, upper), upper).items():
                    limits[upper].setdefault(INF if bound == INFINITY else limit(span.over(bound, "limit")), proof)
        for value, below in limits[False].items():
            if value is not None and value in limits[True]:
                return admit(context, node, exactly(value), {"start": start, "low": below, "high": limits[True][value]})
        if not collector.advance(reduction.wants):
            return False


def enclosure(quantity: Quantity, reduction: Reduction) -> tuple[Interval, dict[str, Proof]]:
    """The lemmas' bounds on one quantity, and the outline of their proof."""
    library = reduction.library(everywhere())
    ends: list[Exact] = [0, INF]
    proofs: list[Proof] = [["trivial"], ["trivial"]]
    for upper in (False, True):
        bound, proof = next(iter(library.bounds(quantity.node(), upper).items()))
        if (value := plain_value(bound)) is not None:  # it may be past the limit on numbers
            ends[upper], proofs[upper] = value, proof
    return Interval(*ends), {"low": proofs[False], "high": proofs[True]}


def instantiate(goal: Goal, context: ProofContext) -> None:
    """Admit the lemmas' bounds on one quantity if they meet the goal."""
    quantity, target, collector = goal.quantity, goal.threshold, Collector(context)
    try:
        question = everywhere().question(quantity.node())
    except Rejected:
        return
    while True:
        bounds, outline = enclosure(quantity, Reduction(context.ledger, collector.witnesses))
        if goal.is_met(bounds):
            admit(context, quantity, bounds, outline)
            return
        wants = [Want(question, True, target), Want(question, False, None if target is None else target + 1)]
        lacks = [Lack(quantity.node(), upper, everywhere()) for upper in BOTH if quantity.kind not in METRICAL]
        if not collector.advance([*wants, *lacks], settling=False):
            return
