"""Systems of linear inequalities over the integers, by Pugh's Omega test. The unknowns are monomials."""

import math
from collections.abc import Iterable, Iterator

from prover.kernel.polynomials.polynomial import Monomial
from prover.search.arithmetic.budget import spend

Row = dict[Monomial, int]  # the sum is at least 0; the empty monomial is 1, and no coefficient is 0
Form = tuple[tuple[Monomial, int], ...]  # a row's sorted unknowns, with coprime coefficients
Point = dict[Monomial, int]  # an unknown that is left out is 0


def solve(rows: Iterable[Row]) -> Point | None:
    tightest: dict[Form, int] = {}
    for row in rows:
        spend(1 + len(row))
        divisor, offset = math.gcd(*(c for x, c in row.items() if x)), row.get((), 0)
        if divisor:
            form = tuple(sorted((x, c // divisor) for x, c in row.items() if x))
            tightest[form] = min(offset // divisor, tightest.get(form, offset // divisor))
        elif offset < 0:
            return None
    system = [dict(form) | ({(): offset} if offset else {}) for form, offset in tightest.items()]
    if not system:
        return {}
    width, form = narrowest(tightest)
    strip = system[list(tightest).index(form)]
    if width < 0:
        return None
    return _with_equation(system, strip) if width == 0 else _project(system, strip, width)


def opposite(form: Form) -> Form:
    return tuple((x, -c) for x, c in form)


def narrowest(offsets: dict[Form, int]) -> tuple[float, Form]:
    """The form whose bounds from both sides are closest, and their distance."""
    widths = (
        (offset + offsets[other] if (other := opposite(f)) in offsets else math.inf, f) for f, offset in offsets.items()
    )
    return min(widths, key=lambda entry: entry[0])


def combined(a: int, left: Row, b: int, right: Row) -> Row:
    spend(1 + len(left) + len(right))
    return {x: c for x in left | right if (c := a * left.get(x, 0) + b * right.get(x, 0))}


def _value(row: Row, point: Point) -> int:
    return sum(c * (point.get(x, 0) if x else 1) for x, c in row.items())


def _with_equation(system: list[Row], equation: Row) -> Point | None:
    """Euclid's algorithm, by changes of variable that map the integer points one to one."""
    divisor = math.gcd(*(c for x, c in equation.items() if x))
    if equation.get((), 0) % divisor:
        return None
    equation = {x: c // divisor for x, c in equation.items()}
    unknown = min((x for x in equation if x), key=lambda x: abs(equation[x]))
    pivot = equation[unknown]
    change = {x: -(c // pivot) for x, c in equation.items() if x != unknown or abs(pivot) == 1}
    equation, *system = (
        combined(1, row, row[unknown], change) if unknown in row else row for row in [equation, *system]
    )
    point = solve(system) if abs(pivot) == 1 else _with_equation(system, equation)
    return None if point is None else point | {unknown: point.get(unknown, 0) + _value(change, point)}


def cheapest_column(system: list[Row]) -> tuple[Monomial, list[Row], list[Row], list[int]]:
    """An unknown, its lower and upper bounds, and how many planes near each lower one the dark shadow leaves out."""
    columns: dict[Monomial, tuple[list[Row], list[Row]]] = {}
    for row in system:
        for x, c in row.items():
            if x:
                columns.setdefault(x, ([], []))[c < 0].append(row)

    def near(x: Monomial) -> list[int]:
        steepest = max((-row[x] for row in columns[x][1]), default=1)
        return [(row[x] * steepest - row[x] - steepest) // steepest + 1 for row in columns[x][0]]

    unknown = min(columns, key=lambda x: (sum(near(x)), len(columns[x][0]) * len(columns[x][1])))
    return unknown, *columns[unknown], near(unknown)


def _project(system: list[Row], strip: Row, width: float) -> Point | None:
    """A solution lies in the dark shadow, where the bounds on an unknown are far apart, or close to a lower bound."""
    unknown, lower, upper, distances = cheapest_column(system)

    def shadow(dark: bool) -> Iterator[Row]:
        yield from (row for row in system if unknown not in row)
        for low in lower:
            for high in upper:
                a, b = low[unknown], -high[unknown]
                row = combined(b, low, a, high)
                yield combined(1, row, -(a - 1) * (b - 1), {(): 1}) if dark else row

    if (point := solve(shadow(True))) is not None:
        least = [-(_value(row, point) // row[unknown]) for row in lower]
        return point | {unknown: max(least) if least else min(_value(row, point) // -row[unknown] for row in upper)}
    if not any(distances) or solve(shadow(False)) is None:
        return None
    planes = [(strip, int(width) + 1)] if width < sum(distances) else zip(lower, distances, strict=True)
    for row, distance in planes:
        for gap in range(distance):
            if (point := _with_equation(system, combined(1, row, -gap, {(): 1}))) is not None:
                return point
    return None
