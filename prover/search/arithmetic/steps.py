"""The step `arithmetic` of format 1, which holds no proof."""

from prover.kernel.claim import Binder
from prover.kernel.step import Step
from prover.search.arithmetic.decide import decide, value
from prover.search.arithmetic.tactic import admit_proof
from prover.search.tactic import ProofContext


def arithmetic(step: Step, context: ProofContext) -> None:
    """Find the value of the step's binder again, and prove it."""
    if not isinstance(node := step.subject, Binder):
        return
    if node.kind in ("for", "exists"):
        decision = decide(node, locate=False)
        if decision.truth is not None:
            admit_proof(node, int(decision.truth), context, decision.counterexample or decision.witness)
    elif (found := value(node)) is not None:
        admit_proof(node, found, context)
