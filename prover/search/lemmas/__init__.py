"""Lemmas about pieces on boards of any size, and the reduction of a claim to arithmetic. docs/lemmas.md proves them."""
