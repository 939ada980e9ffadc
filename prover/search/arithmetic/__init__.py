"""Exact reasoning about integers, with the standard library only. docs/arithmetic.md gives the arguments."""
