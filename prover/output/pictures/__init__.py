"""Boards drawn in the terminal and as figures."""
