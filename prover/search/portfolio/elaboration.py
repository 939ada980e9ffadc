"""Replaying a certificate whose steps may hold no proof, as the "symbolic" steps of release 1.0 do.

Such a step is elaborated: search finds a proof of what it states, and the kernel checks that. So the old step is
never believed, and a search that fails shows nothing about it.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from importlib import import_module

from prover.faults import NotElaborated
from prover.kernel.certificate import Certificate, replay_into, verdict_of
from prover.kernel.evaluate import Evaluator
from prover.kernel.step import Rejected, Step
from prover.search.portfolio.searcher import Searcher
from prover.search.tactic import ProofContext

# For each such rule, the module whose function of that name admits steps that give the same fact.
ELABORATORS: dict[str, str] = {
    "arithmetic": "prover.search.arithmetic.steps",
    "closed_form": "prover.search.counts.steps",
    **dict.fromkeys(["lemmas", "lemma_bounds", "lemma_limit"], "prover.search.lemmas.steps"),
}


def replay_with(searcher: Searcher, certificate: Certificate) -> None:
    """Raises Rejected or NotElaborated, or else leaves the whole proof in the searcher's trace."""

    def numbered() -> Iterator[tuple[int, Step]]:
        for number, step in enumerate(certificate.steps, 1):
            if step.rule not in ELABORATORS:
                yield number, step
                continue
            elaborate: Callable[[Step, ProofContext], None] = getattr(import_module(ELABORATORS[step.rule]), step.rule)
            with suppress(Rejected):  # of something that search tried, and not of the stored step
                elaborate(step, searcher)
            if not (known := searcher.ledger.fact(step.subject)) or not known.implies(step.bounds):
                raise NotElaborated(f"step {number} ({step.rule!r}) holds no proof, and none was found for it")

    replay_into(searcher.trace, certificate, numbered())


def elaborated(certificate: Certificate) -> Certificate:
    """A certificate of the same claim in which every step holds its proof."""
    if not any(step.rule in ELABORATORS for step in certificate.steps):
        return certificate
    replay_with(searcher := Searcher("auto", trust_solver=False), certificate)
    with searcher.trace.reading() as used:
        verdict_of(certificate.claim, Evaluator(searcher.ledger))
    return replace(certificate, steps=searcher.trace.support(used))
