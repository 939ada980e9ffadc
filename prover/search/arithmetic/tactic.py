"""Unbounded and wide ranges, and limits, in claims that name no chess quantity."""

from contextlib import suppress

from chess_encodings import clock
from chess_encodings.errors import BadInput
from prover.kernel.arithmetic import Exact, exactly, to_text
from prover.kernel.claim import Binder, walk
from prover.kernel.step import Step
from prover.kernel.trees import is_quantity
from prover.search import tuning
from prover.search.tactic import ClaimTactic, ProofContext

ENGINE = "algebra"


def _run(node: Binder, context: ProofContext) -> None:
    if any(map(is_quantity, walk(node))):
        return
    (_statement if node.kind in ("for", "exists") else _number)(node, context)


def _statement(node: Binder, context: ProofContext) -> None:
    from prover.search.arithmetic.decide import Decision, decide

    decision = Decision()
    with clock.attempt(clock.remaining() * tuning.Arithmetic.share_of_time):
        decision = decide(node)
    if decision.doubtful:  # the evaluator says what has no value there, if it gets that far
        context.truth(node.instance, {node.variable: decision.doubtful[node.variable]})
    if decision.truth is None:
        return
    context.credit(ENGINE)
    if case := decision.counterexample or decision.witness:
        member, truth = case[node.variable], None
        with suppress(BadInput):  # the numbers may be too long to write down
            truth = context.truth(node.instance, {node.variable: member})
        if truth is not None:
            context.decide_by_case(node, member, decision.first)
            return
        bindings = ", ".join(f"{name} = {to_text(value)}" for name, value in case.items())
        context.note(f"it is decided by {bindings}, where the numbers are too large to show")
    admit_proof(node, int(decision.truth), context, case)


def _number(node: Binder, context: ProofContext) -> None:
    from prover.search.arithmetic.decide import value

    if (found := value(node)) is None:
        return
    context.credit(ENGINE)
    if (
        node.kind == "least"
        and isinstance(found, int)
        and found - context.value(node.domain, {}).low < tuning.Arithmetic.most_recounted
    ):
        with suppress(BadInput):
            members = range(context.value(node.domain, {}).low, found + 1)
            if all(context.truth(node.instance, {node.variable: member}) is not None for member in members):
                context.decide_by_case(node, found, first=True)
                return
    admit_proof(node, found, context)


def admit_proof(node: Binder, value: Exact, context: ProofContext, case: dict[str, int] | None = None) -> None:
    """Admit an `arithmetic_proof` of the value, if one is found."""
    from prover.search.arithmetic.decide import prove_value

    if (proof := prove_value(node, value, case)) is not None:
        context.admit(Step("arithmetic_proof", node, exactly(value), {"proof": proof}))


CLAIM_TACTICS = (ClaimTactic("exact arithmetic", 20, _run),)
