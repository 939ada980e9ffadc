"""A theorem checker for chess pieces on k-dimensional boards. The names in `__all__` are the whole public API."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from chess_encodings.errors import BadInput
    from prover.api.batches import BatchResult, run_batch
    from prover.api.checking import Result, check, value
    from prover.api.encoding import encode
    from prover.api.explaining import explain
    from prover.api.extracting import extract
    from prover.api.formulas import ClosedForm, formula
    from prover.api.graphs import graph
    from prover.api.listing import solutions
    from prover.api.showing import Picture, show
    from prover.api.tables import Table, table
    from prover.api.verifying import Verification, verify
    from prover.faults import Fault

__version__ = "1.0.0"
__all__ = [
    "BadInput", "BatchResult", "ClosedForm", "Fault", "Picture", "Result", "Table", "Verification",
    "check", "encode", "explain", "extract", "formula", "graph", "run_batch",
    "show", "solutions", "table", "value", "verify",
]  # fmt: skip

# Loaded on first use, so that `python -m prover.kernel` imports nothing else.
_HOMES = {
    "chess_encodings.errors": ("BadInput",),
    "prover.api.batches": ("run_batch", "BatchResult"),
    "prover.api.checking": ("check", "value", "Result"),
    "prover.api.encoding": ("encode",),
    "prover.api.explaining": ("explain",),
    "prover.api.extracting": ("extract",),
    "prover.api.formulas": ("formula", "ClosedForm"),
    "prover.api.graphs": ("graph",),
    "prover.api.listing": ("solutions",),
    "prover.api.showing": ("show", "Picture"),
    "prover.api.tables": ("table", "Table"),
    "prover.api.verifying": ("verify", "Verification"),
    "prover.faults": ("Fault",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(module), name)
    raise AttributeError(f"module 'prover' has no attribute {name!r}")


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
