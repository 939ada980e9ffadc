"""A streaming checker for LRAT refutations that use unit propagation alone."""

from collections.abc import Sequence
from typing import IO

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from prover.kernel.limits import MAX_LINE_BYTES, MAX_LIVE_LITERALS
from prover.kernel.step import Rejected, Step, require


def require_refuted(formula: Formula, step: Step) -> None:
    """Return only if the step's LRAT proof shows that the formula, which the kernel built, has no solution."""
    with step.refutation(formula) as proof:
        check(formula.clauses, proof)


def check(formula: Sequence[Sequence[int]], proof: IO[bytes]) -> None:
    """Each line `id literals 0 hints 0` adds a clause, and `id d ids 0` forgets some.

    A clause follows if, with its literals false, each hint in turn leaves one literal open, which is then true,
    until a hint is false. So every clause is implied by the formula, and the empty clause refutes it.
    """
    clauses = dict(enumerate(formula, 1))
    live = 0
    while line := proof.readline(MAX_LINE_BYTES):
        tick()
        words = line.split()
        require(len(words) >= 3 and words[-1] == b"0", "an LRAT line is cut off")
        try:
            if words[1] == b"d":
                live -= sum(len(clauses.pop(int(word))) + 8 for word in words[2:-1])
                continue
            numbers = list(map(int, words))
            end = numbers.index(0, 1, -1)
            hints = dict.fromkeys(numbers[end + 1 : -1])  # a repeat adds nothing, and could make a line take days
            _propagate({*numbers[1:end]}, [clauses[hint] for hint in hints])
        except (ValueError, KeyError):
            raise Rejected("an LRAT line is malformed, or names a clause that does not exist") from None
        if end == 1:
            return
        clauses[numbers[0]] = tuple(numbers[1:end])
        live += end + 7
        if live > MAX_LIVE_LITERALS:
            raise TooLarge("an LRAT proof keeps too many clauses at once")
    raise Rejected("the LRAT proof ends before the empty clause")


def _propagate(false: set[int], hints: list[Sequence[int]]) -> None:
    for hint in hints:
        unit = 0
        for literal in hint:
            if literal not in false:
                if unit:
                    raise Rejected("an LRAT hint is not a unit clause")
                unit = literal
        if not unit:
            return
        false.add(-unit)
    raise Rejected("the hints of an LRAT line reach no conflict")
