"""A streaming checker for LRAT refutations that use unit propagation alone."""

from collections.abc import Sequence
from typing import IO

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from chess_encodings.twins import twinned
from prover.kernel.limits import MAX_LINE_BYTES, MAX_LIVE_LITERALS
from prover.kernel.step import Opener, Rejected, Step, as_integer, as_list, require

MAX_CUBE, MAX_CUBES = 64, 2**16  # literals of one; cubes of one split
Clauses = Sequence[Sequence[int]]


def require_refuted(formula: Formula, step: Step, cases: Clauses = ((),)) -> None:
    """Return only if the step's LRAT proofs show that the formula, which the kernel built, has no solution.

    With `cases`, each a list of literals, they show only that it has none in any of those.
    """
    check_cases(formula.clauses, step.refutations(formula, cases), MAX_LINE_BYTES, MAX_LIVE_LITERALS)


def cubes_of(split: object, variable_count: int) -> list[tuple[int, ...]]:
    """The leaves of a binary tree in preorder: a literal parts its case from its negation's, and 0 is a leaf.

    Every assignment lies in one of them.

    >>> cubes_of([3, 0, -1, 0, 0], 3)
    [(3,), (-3, -1), (-3, 1)]
    """
    waiting, cubes = [tuple[int, ...]()], list[tuple[int, ...]]()
    for entry in as_list(split):
        if len(cubes) == MAX_CUBES:
            raise TooLarge(f"a split has more than {MAX_CUBES:,} cubes")
        require(waiting and len(waiting[-1]) <= MAX_CUBE, "the split is too long, or too deep")
        cube, literal = waiting.pop(), as_integer(entry, -variable_count, variable_count)
        if literal:
            waiting += [(*cube, -literal), (*cube, literal)]
        else:
            cubes.append(cube)
    require(not waiting, "a case of the split is left open")
    return cubes


@twinned("lrat")
def check_cases(formula: Clauses, cases: Sequence[tuple[Clauses, Opener]], longest_line: int, most_live: int) -> None:
    """Each case has some further clauses, which come after the formula's, and a refutation of them all."""
    for further, opener in cases:
        with opener() as proof:
            check([*formula, *further], proof, longest_line, most_live)


def check(
    formula: Clauses, proof: IO[bytes], longest_line: int = MAX_LINE_BYTES, most_live: int = MAX_LIVE_LITERALS
) -> None:
    """Each line `id literals 0 hints 0` adds a clause, and `id d ids 0` forgets some.

    A clause follows if, with its literals false, each hint in turn leaves one literal open, which is then true,
    until a hint is false. So every clause is implied by the formula, and the empty clause refutes it.
    """
    clauses = dict(enumerate(formula, 1))
    live = 0
    while line := proof.readline(longest_line):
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
        if live > most_live:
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
