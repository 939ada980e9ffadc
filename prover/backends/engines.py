"""One job for both solvers: build a formula in the worker, and solve it there."""

from collections.abc import Callable
from typing import Any

from chess_encodings.cnf.formula import Formula
from prover.backends.answers import Answer

SOLVERS = ("sat", "cpsat")


def solve(engine: str, with_proof: bool, build: Callable[..., Formula], *args: Any) -> Answer:
    """Each solver is imported only when it is used."""
    if engine == "sat":
        from prover.backends import sat

        return sat.solve(build(*args), with_proof)
    from prover.backends import cpsat

    return cpsat.solve(build(*args))
