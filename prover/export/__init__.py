"""A comparison as a file for other solvers."""
