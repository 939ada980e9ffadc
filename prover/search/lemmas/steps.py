"""Symbolic steps that rest on the lemmas of docs/lemmas.md. Each has `witnesses`, which are checked first."""

from chess_encodings.clock import tick
from prover.kernel.arithmetic import INF, Exact, Interval, exactly
from prover.kernel.claim import Binder, Node, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Checker, LedgerView
from prover.kernel.quantities import KINDS
from prover.kernel.sets import Range
from prover.kernel.step import Rejected, Step, as_integer, require
from prover.search.arithmetic.decide import limit
from prover.search.lemmas.enclosure import Open
from prover.search.lemmas.library import Library
from prover.search.lemmas.question import Question
from prover.search.lemmas.reduction import Reduction
from prover.search.lemmas.region import Region, Span
from prover.search.lemmas.scope import Scope
from prover.search.lemmas.strips import Prefix
from prover.search.lemmas.terms import INFINITY
from prover.search.lemmas.witnesses import Witness, decode_witness

MAX_WITNESSES = 32
MAX_STRIPS = 10_000  # for one variable


def _witnesses(ledger: LedgerView, step: Step) -> list[Witness]:
    listed = step.items("witnesses")
    require(len(listed) <= MAX_WITNESSES, "there are too many witnesses")
    witnesses = [decode_witness(data) for data in listed]
    for witness in witnesses:
        witness.check(ledger)
    return witnesses


def lemmas(ledger: LedgerView, step: Step) -> Interval:
    """A `for` is true if the lemmas reduce it to true arithmetic from `starts` on, and each strip below is a fact.

    There is one start for each leading variable with a constant range. An `exists` is false in the same way.
    """
    node = step.claim()
    if not isinstance(node, Binder) or node.kind not in ("for", "exists"):
        raise Rejected("the rule is about for and exists")
    prefix = Prefix.of(node)
    listed = zip(step.items("starts", len(prefix.ranges)), prefix.ranges, strict=True)
    starts = [as_integer(start, domain.low, domain.low + MAX_STRIPS) for start, domain in listed]
    require(
        prefix.tail_follows(starts, Reduction(ledger, _witnesses(ledger, step))), "the lemmas do not give the claim"
    )
    for strip in prefix.strips(starts):
        tick()
        require(Evaluator(ledger).truth(strip, {}) is prefix.truth, "a case below the lemmas' range is not established")
    return exactly(int(prefix.truth))


def bounds_by_lemmas(ledger: LedgerView, witnesses: list[Witness], question: Question) -> Interval:
    return Library(ledger, witnesses, Region()).enclose(question).interval()


def lemma_bounds(ledger: LedgerView, step: Step) -> Interval:
    """The lemmas hold for every board, and so for this one."""
    quantity = step.about(*(kind for kind in KINDS.values() if kind.is_stated and not kind.piece))
    return bounds_by_lemmas(ledger, _witnesses(ledger, step), Question.of(quantity))


def squeezed(node: Binder, start: int, reduction: Reduction) -> Interval | None:
    """The limit, if from `start` on the body lies between two terms that share one."""
    span = Span(node.variable, literal(start), INFINITY)
    scope = Scope(Region((span,)))
    for above in (True, False):
        reduction.note_wants(node.body, above, scope)
    try:
        known = reduction.enclose(node.body, scope).pruned(scope.region)
    except Open:
        return None
    if known.is_infinite:
        return exactly(INF)

    def limits(bounds: tuple[Node, ...]) -> list[Exact]:
        return [x for bound in bounds if (x := limit(span.over(bound, "limit"))) is not None]

    low, high = max([-INF, *limits(known.lows)]), min([INF, *limits(known.highs)])
    return exactly(low) if low == high else None


def lemma_limit(ledger: LedgerView, step: Step) -> Interval:
    """A sequence that lies between two others from `start` on has their common limit."""
    node = step.claim()
    if not isinstance(node, Binder) or node.kind != "limit" or node.where is not None:
        raise Rejected("the rule is about a limit")
    domain = Evaluator(ledger).exact(node.domain, {})
    require(isinstance(domain, Range) and domain.high is None, "the variable does not grow without end")
    found = squeezed(node, step.integer("start"), Reduction(ledger, _witnesses(ledger, step)))
    if found is None:
        raise Rejected("the lemmas do not give the limit")
    return found


CHECKERS: dict[str, Checker] = {"lemmas": lemmas, "lemma_bounds": lemma_bounds, "lemma_limit": lemma_limit}
