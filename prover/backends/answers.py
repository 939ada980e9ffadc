"""What a solver says. None of it is trusted."""

import gzip
import io
from dataclasses import dataclass
from typing import IO, Any

from chess_encodings.cnf.formula import Name


@dataclass(frozen=True)
class Solution:
    values: dict[Name, int]  # of the named variables that are not 0

    def chosen(self, family: str) -> list[Any]:
        """What follows the first part of the name, for each variable of that family that is not 0."""
        return [name[1] if len(name) == 2 else name[1:] for name in self.values if name[0] == family]


@dataclass(frozen=True)
class Infeasible:
    packed: bytes = b""  # an LRAT proof in gzip form, if the solver gives one

    def open(self) -> IO[bytes]:
        return io.BufferedReader(gzip.GzipFile(fileobj=io.BytesIO(self.packed)))


Answer = Solution | Infeasible
