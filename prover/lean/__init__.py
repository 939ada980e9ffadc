"""A certificate as a Lean theorem. Nothing here is trusted: Lean checks all that it writes.

`project/` is the library that each export is built with, and `project/Chess/Spec.lean` says what the words mean.
"""
