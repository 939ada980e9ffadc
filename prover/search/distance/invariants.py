"""Invariants: the linear forms that every move changes by the same amount, modulo some number.

A bishop keeps x + y modulo 2, which is a colour. A knight changes it by 1, which gives the parity of the number of
moves. All such forms come from diagonalising the lattice that the moves span, as for the Smith normal form.
"""

import math
from collections.abc import Hashable, Iterator, Sequence
from functools import lru_cache

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.board import Sides
from prover.search import tuning

Vector = tuple[int, ...]


def _groups(rule: Rule, board: Sides, gaps: Sequence[int]) -> list[int]:
    """For each axis, the number of its coefficient. The first axis with each kind of gap is singled out."""
    reach, distinguished = rule.reach, rule.distinguished_axes
    period = 2 * math.lcm(*filter(None, rule.letters))
    kinds: set[Hashable] = set()
    numbers: dict[Hashable, int] = {}
    groups = []
    for axis, (side, gap) in enumerate(zip(board, gaps, strict=True)):
        like = (min(side, reach + 1), min(axis, distinguished))
        kind = axis if len(board) <= tuning.Potentials.singled_axes else (like, gap % period, gap == 0)
        singled = kind not in kinds and len(kinds) < tuning.Potentials.singled_axes
        if singled:
            kinds.add(kind)
        groups.append(numbers.setdefault(axis if singled else like, len(numbers)))
    return groups


def _generators(rule: Rule, board: Sides, groups: Sequence[int]) -> Iterator[Vector]:
    """Vectors that span the same lattice as the moves, each summed by group and followed by a 1 that counts it."""
    count = max(groups) + 1
    for automaton in rule.automata:
        first = {(0, False): (0,) * count}  # one word's sums for each state, and whether the word is not zero
        for group, layer in zip(groups, automaton.transitions(board, 1), strict=True):
            tick()
            following: dict[tuple[int, bool], Vector] = {}
            for state, step, target in layer:
                for moved in (False, True):
                    if (sums := first.get((state, moved))) is not None:
                        sums = (*sums[:group], sums[group] + step, *sums[group + 1 :])
                        known = following.setdefault((target, moved or step != 0), sums)
                        yield (*(a - b for a, b in zip(sums, known, strict=True)), 0)
            first = following
        for sums in (sums for (_, moved), sums in first.items() if moved):
            yield from [(*sums, 1), (*sums, 0)] if automaton.slides else [(*sums, 1)]


def _diagonalised(rows: list[list[int]], width: int) -> Iterator[Vector]:
    """Row and column operations make the matrix diagonal. Yields the combined columns whose entry is not a unit."""
    columns = [[int(i == j) for i in range(width)] for j in range(width)]
    units = set()
    while rows := [row for row in rows if any(row)]:
        tick()
        _, i, j = min((abs(x), i, j) for i, row in enumerate(rows) for j, x in enumerate(row) if x)
        pivot = rows.pop(i)
        rows = [[x - row[j] // pivot[j] * p for x, p in zip(row, pivot, strict=True)] for row in rows]
        for other in range(width):
            if other != j and (times := pivot[other] // pivot[j]):
                for row in (pivot, *rows):
                    row[other] -= times * row[j]
                columns[other] = [a - times * b for a, b in zip(columns[other], columns[j], strict=True)]
        if sum(map(bool, pivot)) > 1 or any(row[j] for row in rows):
            rows.append(pivot)
        elif abs(pivot[j]) == 1:
            units.add(j)
    return (tuple(column) for j, column in enumerate(columns) if j not in units)


@lru_cache(maxsize=256)
def _forms_by_group(rule: Rule, board: Sides, groups: Vector) -> list[Vector]:
    """Colours come from the moves alone, and parities from the moves with their count."""
    rows, width = dict.fromkeys(_generators(rule, board, groups)), max(groups) + 1
    colours = _diagonalised([list(row[:-1]) for row in rows], width)
    parities = (column[:-1] for column in _diagonalised([list(row) for row in rows], width + 1))
    return [form for form in dict.fromkeys([*colours, *parities]) if any(form)]


def invariant_forms(rule: Rule, board: Sides, gaps: Sequence[int]) -> list[list[int]]:
    """Coefficients by axis. On few axes they tell all that the lattice of moves does; on many, what matters here."""
    groups = _groups(rule, board, gaps)
    members: dict[int, list[int]] = {}
    for axis, group in enumerate(groups):
        members.setdefault(group, []).append(axis)
    period = tuning.Potentials.sample
    sample = sorted(axis for axes in members.values() for axis in axes[: period + len(axes) % period])
    forms = _forms_by_group(rule, tuple(board[axis] for axis in sample), tuple(groups[axis] for axis in sample))
    return [[form[group] for group in groups] for form in forms]
