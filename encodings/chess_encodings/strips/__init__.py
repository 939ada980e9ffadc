"""Strips of any length, as finite automata that read one cell after another."""
