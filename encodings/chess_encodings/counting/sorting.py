"""A problem's rows, sorted into the kinds that counting treats apart."""

from functools import lru_cache
from typing import NamedTuple

from chess_encodings.rows.problem import Problem
from chess_encodings.rows.row import Row


class SortedRows(NamedTuple):
    """From `least` to `most` of the `tallied` variables are true."""

    tallied: frozenset[int]
    least: int
    most: int
    clauses: tuple[tuple[int, ...], ...]
    sums: tuple[Row, ...]


def _counted(row: Row) -> frozenset[int] | None:
    """The variables, if the row only bounds how many of them are true."""
    is_plain = len(row.groups) == 1 and row.literals[0] * row.literals[-1] > 0
    return frozenset(map(abs, row.literals)) if is_plain else None


@lru_cache(maxsize=1)
def sorted_rows(problem: Problem) -> SortedRows:
    """The longest such row that is no clause gives the tally."""
    tallied = max(filter(None, (_counted(row) for row in problem.rows if row.bound > 1)), key=len, default=frozenset())
    least, most, clauses, sums = 0, len(tallied), [], []
    for row in problem.rows:
        if len(row.literals) == len(tallied) and _counted(row) == tallied:
            least, most = (max(least, row.bound), most) if row.literals[0] > 0 else (least, min(most, row.slack))
        elif row.bound == 1:
            clauses.append(row.literals)
        else:
            sums.append(row)
    return SortedRows(tallied, least, most, tuple(clauses), tuple(sums))
