"""Solvers, and the pool of processes that they run in. Nothing here knows what a statement is."""
