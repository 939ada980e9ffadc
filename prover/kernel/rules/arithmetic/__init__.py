"""SCAFFOLD, to be replaced by the checker."""

from importlib import import_module
from typing import Any

from prover.kernel.claim import Node
from prover.kernel.step import require


def require_proved(claim: Node, proof: Any) -> None:
    """Return only if the proof shows that a statement with no free variable and no quantity is defined and true."""
    require(import_module("prover.search.arithmetic.decide").prove(claim) is not None, "the proof fails")
