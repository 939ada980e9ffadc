"""Counting by picking the true variables one after another, in bit sets. It suits queens, and a few pieces."""

import math
from functools import lru_cache
from typing import NamedTuple

from chess_encodings.clock import tick
from chess_encodings.counting.sorting import sorted_rows
from chess_encodings.errors import TooLarge
from chess_encodings.rows.problem import Problem
from chess_encodings.twins import twinned

MAX_VARIABLES, MAX_PICKS = 20_000, 400
MAX_FINISHED = 2**16  # cases that are kept; there may be one for each pair of variables
Cliques = tuple[tuple[int, ...], ...]
Case = tuple[int, int, int]  # the variables that are free, the clauses that are waiting, and the picks that are left


class Masks(NamedTuple):
    """Bit i is the i-th variable in the cliques' order. The lists are indexed by `bit_length`, which is i + 1."""

    free: int
    least: int
    most: int
    compatible: list[int]  # the variables that may be true with it
    room: list[int]  # the cliques from its own on, and so the most that can be picked from there
    unmet: list[int]  # the clauses that it is not in
    clauses: list[int]  # their variables

    @property
    def widest(self) -> int:
        """The most clauses that one variable is in."""
        return max((~mask).bit_count() for mask in self.unmet[1:] or [-1])


def masks_of(problem: Problem, cliques: Cliques) -> Masks | None:
    """None unless the rows only ask for one of some variables, rule some out, and bound how many are true."""
    rows, count = sorted_rows(problem), problem.variable_count
    barred = {-clause[0] for clause in rows.clauses if len(clause) == 1 and clause[0] < 0}
    clauses = sorted((clause for clause in rows.clauses if len(clause) != 1 or clause[0] > 0), key=len)
    if rows.sums or problem.networks or len(rows.tallied) not in (0, count) or any(c and c[0] < 0 for c in clauses):
        return None
    most = min(rows.most if rows.tallied else count, len(cliques))
    if max(count, len(clauses)) > MAX_VARIABLES or most > MAX_PICKS:
        raise TooLarge(f"counting by branching takes {MAX_VARIABLES:,} variables, and {MAX_PICKS} true ones")
    bit = {variable: 1 << at for at, variable in enumerate(variable for clique in cliques for variable in clique)}
    met = dict.fromkeys(bit, 0)
    for number, clause in enumerate(clauses):
        tick()
        for variable in clause:
            met[variable] |= 1 << number
    return Masks(
        sum(bit[variable] for variable in bit if variable not in barred),
        rows.least,
        most,
        [0, *(~sum(map(bit.__getitem__, problem.conflicts[variable])) for variable in bit)],
        [0, *(len(cliques) - number for number, clique in enumerate(cliques) for _ in clique)],
        [0, *(~met[variable] for variable in bit)],
        [0, *(sum(map(bit.__getitem__, clause)) for clause in clauses)],
    )


@lru_cache(maxsize=2)
def _finished(problem: Problem, cliques: Cliques) -> dict[Case, int]:
    """The counts of the cases with one or two picks, so that a run that was stopped goes on."""
    return {}


def progress(problem: Problem, cliques: Cliques) -> tuple[int, int]:
    """How many of the deepest cases that are kept are done, and what they add up to."""
    finished = dict(_finished(problem, cliques))
    deepest = min((left for _, _, left in finished), default=0)
    found = [ways for (_, _, left), ways in finished.items() if left == deepest]
    return len(found), sum(found)


def count(problem: Problem, cliques: Cliques) -> int | None:
    if (masks := masks_of(problem, cliques)) is None:
        return None
    root = masks.free, (1 << len(masks.clauses) - 1) - 1, masks.most
    return count_cases(masks, root, _finished(problem, cliques)) if 0 <= masks.least <= masks.most else 0


@twinned("counts")
def count_cases(masks: Masks, root: Case, finished: dict[Case, int]) -> int:
    """A case is split by which variable is the first true one: of a clause that is not yet true, or else of all."""
    _, least, most, compatible, room, unmet, clauses = masks
    spare, widest, has_conflicts = most - least, masks.widest, any(mask != -1 for mask in compatible[1:])

    def remembering(free: int, waiting: int, left: int) -> int:
        if (found := finished.get((free, waiting, left))) is None:
            found = ways(free, waiting, left)
            if len(finished) < MAX_FINISHED or left >= most - 1:
                finished[free, waiting, left] = found
        return found

    def ways(free: int, waiting: int, left: int) -> int:
        """With at most `left` more picks, and at most `spare` fewer, that make the `waiting` clauses true."""
        total = int(left <= spare and not waiting)
        if left <= 1:
            while waiting and free:
                free &= clauses[(lowest := waiting & -waiting).bit_length()]
                waiting ^= lowest
            return total + free.bit_count() * (left == 1)
        if free.bit_count() > 16:
            tick()
        if waiting:
            options, needed = free & clauses[(waiting & -waiting).bit_length()], 0
            if waiting.bit_count() > left * widest:
                return 0
        elif has_conflicts:
            options, needed = free, left - spare
        else:
            return sum(math.comb(free.bit_count(), picks) for picks in range(max(0, left - spare), left + 1))
        deeper = remembering if left > most - 2 and left > 3 else ways
        while options and room[at := (pick := options & -options).bit_length()] >= needed:
            options ^= pick
            free ^= pick
            total += deeper(free & compatible[at], waiting and waiting & unmet[at], left - 1)
        return total

    return remembering(*root)
