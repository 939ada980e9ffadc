"""Formulas in conjunctive normal form. Where the kernel rebuilds one, its clause order is part of the format."""
