"""Conditions on 0/1 variables, as linear rows. The formulas, programs and counts of sets all start from these."""
