"""Symbolic evidence: exact arguments about unbounded ranges, and the only use of sympy."""
