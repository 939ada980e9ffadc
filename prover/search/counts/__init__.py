"""Closed forms of quantities, derived from the piece's rule in exact arithmetic. docs/lemmas.md has the proofs."""

from prover.search.counts.derivation import closed_forms

__all__ = ["closed_forms"]
