"""What one statement may spend."""

import math
import re
from dataclasses import dataclass

from chess_encodings.errors import BadInput

LEAST_MEMORY = 64 * 2**20  # the interpreter and the prover take half of this
_UNITS = "KMGT"


@dataclass(frozen=True)
class Limits:
    timeout: float | None = None  # seconds
    memory: int | None = None  # bytes; None leaves it to the machine that does the work

    def exceed(self, other: "Limits") -> bool:
        """Whether a statement that stayed unknown within `other` could be decided within these."""
        more_memory = self.memory != other.memory and (self.memory or math.inf) > (other.memory or 0)
        return more_memory or (self.timeout or math.inf) > (other.timeout or math.inf)


def parse_memory(size: int | str) -> int:
    """Bytes, from a number of them or from text such as 512M, 2 GB or 1.5GiB. Units are powers of 1024."""
    match = re.fullmatch(r"(\d{1,18}(?:\.\d*)?|\.\d+)\s*(?:([KMGT])I?)?B?", str(size).strip().upper())
    if not match:
        raise BadInput(f"the memory limit {size!r} is not a size such as 500M or 2G")
    number = int(float(match[1]) * 1024 ** (_UNITS.index(match[2]) + 1 if match[2] else 0))
    if number < LEAST_MEMORY:
        raise BadInput(f"the memory limit must be at least {memory_text(LEAST_MEMORY)}; give a unit, as in 500M or 2G")
    return min(number, 2**62)


def memory_text(size: int) -> str:
    return f"{size / 2**30:.4g}G" if size >= 2**30 else f"{size / 2**20:.4g}M"
