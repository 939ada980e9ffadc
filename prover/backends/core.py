"""Whether the compiled core is used. It is, if it was built and neither an option nor the environment says no."""

import os
from contextlib import AbstractContextManager

from chess_encodings import twins
from prover.backends import hardware

try:
    from chess_encodings.compiled._core import instructions
except ImportError:
    INSTRUCTIONS = None
else:
    INSTRUCTIONS = instructions()

SWITCH = "PROVER_COMPILED"


def is_on() -> bool:
    return INSTRUCTIONS is not None and os.environ.get(SWITCH) != "0"


def using(is_wanted: bool) -> AbstractContextManager[set[str]]:
    """The set gains the names of the compiled loops that do part of the kernel's work."""
    return twins.allowed(hardware.cores() if is_wanted and is_on() else 0)


def description() -> str:
    if is_on():
        return f"compiled core, {INSTRUCTIONS} instructions"
    return f"pure Python: {SWITCH} is 0" if INSTRUCTIONS else "pure Python: the compiled core was not built"
