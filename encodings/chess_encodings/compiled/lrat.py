"""The twins of the LRAT checker."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import IO

from chess_encodings.compiled import calls

CHUNK = 2**20
Clauses = Sequence[Sequence[int]]
Case = tuple[Clauses, Callable[[], IO[bytes]]]


def _packed(clauses: Clauses) -> bytes:
    return calls.packed(literal for clause in clauses for literal in (*clause, 0))


def check_cases(formula: Clauses, cases: Sequence[Case], longest_line: int, most_live: int) -> None:
    """A number takes at most 11 bytes, with its sign and its space."""
    limits, shared = calls.packed([longest_line // 11, most_live]), _packed(formula)

    def check(case: Case) -> None:
        with case[1]() as proof:
            calls.run("check_lrat", limits, shared, _packed(case[0]), read=partial(proof.read, CHUNK))

    with cases[0][1]() as first:
        calls.require_worth(1e-7 * len(cases) * len(first.read(CHUNK)))
    calls.side_by_side(check, cases)
