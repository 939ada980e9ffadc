"""The steps of format 1 that named witnesses and held no proof. Each is elaborated into a `lemma_proof`."""

from prover.kernel.claim import Binder
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas import MAX_BASE_CASES
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.lemmas import claims
from prover.search.lemmas.collector import Collector
from prover.search.lemmas.obligations import admit
from prover.search.lemmas.reduction import Reduction
from prover.search.lemmas.witnesses import from_format_1
from prover.search.tactic import ProofContext


def _collector(step: Step, context: ProofContext) -> Collector:
    listed = step.data.get("witnesses")
    return Collector(
        context,
        filter(None, map(from_format_1, listed[: tuning.Lemmas.most_witnesses] if isinstance(listed, list) else [])),
    )


def lemmas(step: Step, context: ProofContext) -> None:
    """A `for` that is true or an `exists` that is false, with the `starts` of its general case."""
    node, starts, collector = step.subject, step.data.get("starts"), _collector(step, context)
    if isinstance(node, Binder) and node.kind in ("for", "exists"):
        lows = Prefix.of(node).lows
        if not isinstance(starts, list) or len(starts) != len(lows):
            return
        fit = (type(x) is int and low <= x <= low + MAX_BASE_CASES for x, low in zip(starts, lows, strict=True))
        if all(fit) and not claims.prove(node, context, collector, starts):
            claims.prove(node, context, collector)


def lemma_bounds(step: Step, context: ProofContext) -> None:
    """Bounds on one quantity."""
    quantity = step.subject
    if isinstance(quantity, Quantity) and quantity.kind.is_stated and not quantity.kind.piece:
        admit(
            context,
            quantity,
            *claims.enclosure(quantity, Reduction(context.ledger, _collector(step, context).witnesses)),
        )


def lemma_limit(step: Step, context: ProofContext) -> None:
    """A limit, whose body is bounded from `start` on."""
    node, start = step.subject, step.data.get("start")
    if isinstance(node, Binder) and node.kind == "limit" and type(start) is int and 0 <= start <= 2**256:
        claims.squeeze(node, context, _collector(step, context), start)
