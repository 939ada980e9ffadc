"""From a user's text to a claim."""

from prover.language.parser import parse, parse_table, pointing_into

__all__ = ["parse", "parse_table", "pointing_into"]
