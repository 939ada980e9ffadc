"""Identities about counts, for all sizes, by the first cases."""

from chess_encodings import clock
from prover.kernel.claim import Binder
from prover.kernel.trees import mentions_pieces
from prover.search import tuning
from prover.search.tactic import ClaimTactic, ProofContext


def _argue(node: Binder, context: ProofContext) -> None:
    if node.kind == "for" and mentions_pieces(node):
        from prover.search.theorems.sequences import prove_identity

        with clock.attempt(max(tuning.Lemmas.witness_time, clock.remaining() / 2)):
            prove_identity(node, context)


CLAIM_TACTICS = (ClaimTactic("recurrence", 25, _argue),)
