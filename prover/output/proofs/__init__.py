"""The proofs inside a step, in words."""
