"""Terms that are linear on each residue class, fitted to samples."""

from collections.abc import Callable, Sequence
from functools import cache

from prover.kernel.rules.terms import Term, add, apply, mul, op, quotient
from prover.search import tuning


def linear_by_residues(n: Term, period: int, at: Callable[[int], int], start: int) -> Term:
    """The term that has these values from `start` on, for two periods, and is linear on each residue class."""
    first = {x % period: (x // period, at(x), at(x + period) - at(x)) for x in range(start, start + period)}
    slope, places = first[0][2], range(start, start + 2 * period)
    offset = max(at(x) * period - slope * x for x in places)
    if all((slope * x + offset) // period == at(x) for x in places):
        return quotient(add(mul(slope, n), offset), period) if period > 1 else add(mul(slope, n), offset)

    def chain(values: list[int]) -> Term:
        term: Term = (usual := max(values, key=values.count))
        for residue, value in reversed(list(enumerate(values))):
            term = term if value == usual else apply("if", op("=", op("mod", n, period), residue), value, term)
        return term

    classes = [first[residue] for residue in range(period)]
    constants, slopes = [value - times * step for times, value, step in classes], [step for *_, step in classes]
    return add(mul(chain(slopes), quotient(n, period)), chain(constants))


def fitted(n: Term, sample: Callable[[int], Sequence[int] | None], start: int) -> list[Term] | None:
    """A term for each of a sample's numbers, with the least period that fits three samples of each residue."""
    at = cache(sample)
    for period in range(1, tuning.Theorems.fitted_period + 1):
        triples = ([at(x + j * period) or () for j in range(3)] for x in range(start, start + max(period, 6)))
        if all(a and len(a) == len(b) == len(c) and all(x + z == 2 * y for x, y, z in zip(a, b, c, strict=True))
               for a, b, c in triples):  # fmt: skip
            rows = {x: at(x) or () for x in range(start, start + 2 * period)}
            columns = ({x: row[i] for x, row in rows.items()} for i in range(len(rows[start])))
            return [linear_by_residues(n, period, column.__getitem__, start) for column in columns]
    return None
