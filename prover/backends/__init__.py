"""Solvers, and the process that they run in. Nothing here knows what a statement is."""
