"""Deciding claims about integers, and writing their proofs for the kernel. docs/arithmetic.md gives the arguments."""
