"""SCAFFOLD."""

from prover.kernel.step import Step


def describe(step: Step) -> list[str]:
    """The lines of a checked step's proof. Leading spaces show its structure."""
    return []
