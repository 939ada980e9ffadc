"""Formulas in conjunctive normal form. The kernel rebuilds them, so their clause order is part of the format."""
