"""From a user's text to a claim."""

from prover.language.parser import parse

__all__ = ["parse"]
