"""The hyperplanes that a rule's directions span, by exact integer elimination."""

import math
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import permutations, product

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from prover.kernel.rules.counts.words import limit, listed

MAX_AXES = 7
MAX_DIRECTIONS = 400
MAX_FLATS = 2 * 10**7  # ways to choose all but two of k directions
Vector = tuple[int, ...]


def _lines(vectors: Iterable[Vector]) -> list[Vector]:
    """The shortest vector, with its first non-zero entry positive, on each line that one of these spans."""
    lines: dict[Vector, None] = {}
    for vector in vectors:
        if divisor := math.gcd(*vector):
            divisor = divisor if next(filter(None, vector)) > 0 else -divisor
            lines[vector if divisor == 1 else tuple([x // divisor for x in vector])] = None
    return list(lines)


def directions(rule: Rule, dimension: int) -> list[Vector]:
    """The lines along which the piece moves, and the axes."""
    units = [tuple(int(i == axis) for i in range(dimension)) for axis in range(dimension)]
    lines = _lines([*units, *(word for automaton in rule.automata for word in listed(automaton, dimension))])
    limit(len(lines), MAX_DIRECTIONS)
    limit(math.comb(len(lines), dimension - 2), MAX_FLATS)
    return lines


def _images(vector: Vector) -> Iterator[Vector]:
    for order in set(permutations(vector)):
        tick()
        yield from product(*({x, -x} for x in order))


def _sorted_sizes(vector: Vector) -> Vector:
    return tuple(sorted(map(abs, vector)))


@lru_cache(maxsize=32)
def normals(rule: Rule, dimension: int) -> tuple[Vector, ...]:
    """A normal vector of each hyperplane that the `directions` span. The dimension is at least 2."""
    limit(dimension, MAX_AXES)
    symmetric, found = rule.sign_symmetric and not rule.distinguished_axes, set[Vector]()

    def descend(forms: list[Vector], lines: list[Vector]) -> None:
        """`forms` span the linear forms that vanish on the directions chosen, and `lines` are their values."""
        if len(forms) == 2:
            found.update(tuple([b * f - a * g for f, g in zip(*forms, strict=True)]) for a, b in lines)
            return
        first = symmetric and len(forms) == dimension
        while lines:
            tick()
            chosen = lines[-1]
            p = next(i for i, x in enumerate(chosen) if x)
            rest = [(i, x) for i, x in enumerate(chosen) if i != p]
            pivot = chosen[p]
            descend(
                [tuple(pivot * f - x * g for f, g in zip(forms[i], forms[p], strict=True)) for i, x in rest],
                _lines(tuple([pivot * line[i] - x * line[p] for i, x in rest]) for line in lines),
            )
            # Every hyperplane through the chosen line is now found, and up to symmetry so are those through its images.
            lines = [line for line in lines if _sorted_sizes(line) != _sorted_sizes(chosen)] if first else lines[:-1]

    lines = directions(rule, dimension)
    descend(lines[:dimension], lines)
    if symmetric:
        found = {image for shape in set(map(_sorted_sizes, _lines(found))) for image in _images(shape)}
    return tuple(sorted(_lines(found)))
