"""Lower bounds on a distance by potentials and congruences: what one move can change, against what has to change.

A knight's leap raises x + y by at most 3, so from (0, 0) to (7, 7) it takes at least 14 / 3, that is 5, moves. Each
leap also changes the parity of x + y, so the number of moves is even, and at least 6.
"""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cache, reduce
from itertools import groupby
from typing import Any, TypeVar

from chess_encodings.clock import tick
from chess_encodings.model.automata import MoveAutomaton, Rule
from chess_encodings.model.board import Sides
from prover.kernel.arithmetic import INF, Exact, Interval, exactly
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import DISTANCE, POWER
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step, as_integer, as_list, require

MAX_TABLE = 1000
Label = TypeVar("Label")
Total = TypeVar("Total")
Coset = tuple[int, int]  # (r, m): the numbers r + i * m


@dataclass(frozen=True, eq=False)
class Potential:
    """A function of the displacement g along one axis: slope * g + table[g mod modulus]. Missing entries are 0."""

    slope: int
    modulus: int
    table: dict[int, int]

    def at(self, gap: int) -> int:
        return self.slope * gap + self.table.get(gap % self.modulus, 0)

    def rise(self, letter: int, length: int | None) -> int:
        """The most that it can rise by a leap (no length), or by a slide, with a bound linear in its length."""
        if length is None:
            starts = [0, *self.table, *(residue - letter for residue in self.table)]
            return max(self.slope * letter, *(self.at(g + letter) - self.at(g) for g in starts))
        values = [0, *self.table.values()]
        return self.slope * letter * length + (max(values) - min(values) if letter % self.modulus else 0)


def _over_moves(
    automaton: MoveAutomaton,
    axes: Iterable[tuple[int, Label]],
    start: Total,
    extend: Callable[[Total, Label, int], Total],
    merge: Callable[[Total, Total], Total],
) -> Iterator[Total]:
    """Fold `extend` over each non-zero accepted word that fits, merging by state. `axes` are (side, label)."""
    totals = {(0, False): start}  # by the state, and whether some axis has moved
    for (side, label), alike in groupby(axes):
        for _ in alike:
            tick()
            following: dict[tuple[int, bool], Total] = {}
            for (state, moved), total in totals.items():
                for letter, target in automaton.edges[state].items():
                    if abs(letter) < side:
                        key, longer = (target, moved or letter != 0), extend(total, label, letter)
                        following[key] = merge(following[key], longer) if key in following else longer
            if following == totals:  # more axes of the same kind change nothing
                break
            totals = following
    return (total for (state, moved), total in totals.items() if moved and state in automaton.accepting)


def gaps_of(distance: Quantity) -> list[int]:
    return [y - x for x, y in zip(*distance.cells, strict=True)]


def _gain(automaton: MoveAutomaton, board: Sides, potentials: Sequence[Potential], length: int | None) -> int:
    rise = cache(lambda potential, letter: potential.rise(letter, length))
    words = _over_moves(automaton, zip(board, potentials, strict=True), 0, lambda total, p, m: total + rise(p, m), max)
    return max([0, *words])


def need_and_gain(distance: Quantity, potentials: Sequence[Potential]) -> tuple[int, int]:
    need = sum(p.at(gap) - p.at(0) for p, gap in zip(potentials, gaps_of(distance), strict=True))
    return need, max(
        _gain(automaton, distance.board, potentials, length)
        for automaton in distance.rule.automata
        for length in ((1, len(automaton.lengths(distance.board))) if automaton.slides else (None,))
    )


def weighed(distance: Quantity, potentials: Sequence[Potential]) -> Exact:
    need, gain = need_and_gain(distance, potentials)
    return 0 if need <= 0 else -(-need // gain) if gain else INF


def _potential(data: Any) -> Potential:
    slope, modulus, entries = as_list(data, 3)
    require(len(as_list(entries)) <= MAX_TABLE, "a table is too long")
    period = as_integer(modulus, 1)
    table = {as_integer(r, 0, period - 1): as_integer(value) for r, value in (as_list(e, 2) for e in entries)}
    return Potential(as_integer(slope), period, table)


def weights(ledger: LedgerView, step: Step) -> Interval:
    """If a potential has to rise by `need`, and no move raises it by more than `gain`, it takes need / gain moves.

    It is a sum over the axes. Each of `potentials` is [slope, modulus, [[residue, value], ...]], and `axes`
    gives each axis the number of its potential. The gain is the heaviest word of the automaton. For a slide its
    bound is linear in the length, so it is greatest at the shortest or the longest.
    """
    quantity = step.about(DISTANCE)
    listed = [_potential(data) for data in step.items("potentials")]
    chosen = [listed[as_integer(i, 0, len(listed) - 1)] for i in step.items("axes", len(quantity.board))]
    return Interval(weighed(quantity, chosen))


def _shifted(coset: Coset, coefficient: int, letter: int) -> Coset:
    return coset[0] + coefficient * letter, coset[1]


def _joined(a: Coset, b: Coset) -> Coset:
    modulus = math.gcd(a[1], b[1], a[0] - b[0])
    return a[0] % modulus if modulus else a[0], modulus


def form_change(rule: Rule, board: Sides, form: Sequence[int]) -> Coset:
    """A coset that holds the value of the linear form at every move. With 0 in it, it holds all multiples too."""
    cosets = [(0, 0)] if rule.slides else []
    for automaton in rule.automata:
        cosets += _over_moves(automaton, zip(board, form, strict=True), (0, 0), _shifted, _joined)
    return reduce(_joined, cosets or [(0, 0)])


def next_congruent(change: Coset, total: int, least: Exact) -> Exact:
    """The first t from `least` on with t * r = total modulo m. What holds exactly (m = 0) holds for any modulus."""
    residue, modulus = change[0], change[1] or abs(total) + 1
    common = math.gcd(residue, modulus)
    if total % common or least == INF:
        return INF
    period, first = modulus // common, math.ceil(max(0, least))
    return first + (total // common * pow(residue // common, -1, period) - first) % period


def congruence(ledger: LedgerView, step: Step) -> Interval:
    """If every move changes the linear `form` by r modulo m, then t moves change it by t * r modulo m.

    So the known lower bound rises to the next t that fits, and if none does, the distance is infinite.
    """
    quantity = step.about(DISTANCE)
    form = [as_integer(coefficient) for coefficient in step.items("form", len(quantity.board))]
    total = sum(coefficient * gap for coefficient, gap in zip(form, gaps_of(quantity), strict=True))
    change = form_change(quantity.rule, quantity.board, form)
    return Interval(next_congruent(change, total, ledger.bounds(quantity).low))


def stranded(ledger: LedgerView, step: Step) -> Interval:
    """No other cell is reached from a cell with no move. If moves can be taken back, none reaches it either."""
    quantity = step.about(DISTANCE)
    ends = quantity.cells if quantity.rule.sign_symmetric else quantity.cells[:1]
    require(quantity.cells[0] != quantity.cells[1], "the cells are the same")
    require(any(ledger.bounds(quantity.sibling(POWER, end)).high == 0 for end in ends), "a move may exist")
    return exactly(INF)
