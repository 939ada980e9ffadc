"""From a user's text to a claim."""

from prover.language.parser import parse, parse_table, pointing_into, read
from prover.language.reading import Reading

__all__ = ["Reading", "parse", "parse_table", "pointing_into", "read"]
