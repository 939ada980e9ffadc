"""Choosing the lemma that gives a quantity's closed form, and its witnesses. docs/closed-forms.md has the lemmas."""

from prover.kernel.claim import Apply
from prover.search.estimate import Estimate


def closed_forms(quantity: Apply) -> list[Estimate]:
    """SCAFFOLD, until prover.search.lemmas calls `instances`."""
    from prover.kernel.rules.counts.closed_forms import instance
    from prover.search.counts.derivation import instances

    forms = [(data["lemma"], *instance(quantity, data)) for data in instances(quantity)]
    return [Estimate(lemma, condition, value, value) for lemma, condition, value in forms]
