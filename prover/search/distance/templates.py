"""A pool of promising templates: those that take the most coordinate pairs of one axis.

A template takes the pair (x, y) if its steps can lead from x to y within the axis, whatever the automata's states. If
they are free, a template that takes the pair of each axis serves the two cells. On a side of 8, halving takes all:

>>> from chess_encodings.model.pieces import Piece, rule_of
>>> pool = Pool(rule_of(Piece("Q")), [(8, range(4))], moves=3, seconds=0.01)
>>> [length for _, length in pool.best], pool.best_takes_all
([4, 2, 1], True)
"""

import heapq
from collections.abc import Iterable, Iterator, Sequence

from chess_encodings.clock import tick
from chess_encodings.model.automata import Rule
from chess_encodings.model.templates import Axis, CoordinatePair, Template, is_free
from prover.search import tuning


def has_free_automaton(rule: Rule) -> bool:
    return any(map(is_free, rule.automata))


def preferred_automata(rule: Rule) -> list[int]:
    """The free automata if there are any, since their templates serve whatever they take."""
    return [
        number for number, automaton in enumerate(rule.automata) if is_free(automaton) or not has_free_automaton(rule)
    ]


class PairSets:
    """Sets of coordinate pairs as integers, with a row of bits for each start on each axis. A move shifts all rows."""

    def __init__(self, rule: Rule, axes: Iterable[Axis]) -> None:
        self.rule = rule
        starts = [(side, x) for side, sources in dict.fromkeys(axes) for x in sources]
        self.side = max(side for side, _ in starts)
        row_bytes = self.side // 4 + 1  # twice the side, so that a shift stays clear of the next row
        self._rows = {start: 8 * row_bytes * row for row, start in enumerate(starts)}
        self.all, self.still = (
            int.from_bytes(b"".join(row.to_bytes(row_bytes, "little") for row in rows), "little")
            for rows in (((1 << side) - 1 for side, _ in starts), (1 << x for _, x in starts))
        )

    def bits(self, pairs: Iterable[tuple[Axis, CoordinatePair]]) -> int:
        return sum({1 << self._rows[axis[0], x] + y for axis, (x, y) in pairs})

    def after(self, taken: int, move: tuple[int, int]) -> int:
        result = 0
        for letter in self.rule.automata[move[0]].letters:
            if abs(step := letter * move[1]) < self.side:
                result |= taken << step if step >= 0 else taken >> -step
        return result & self.all

    def gaps_closed(self, taken: int) -> int:
        """On a single axis, the gaps of which every pair is taken. The rows are folded along their diagonals."""
        side, rows = self.side, len(self._rows)
        missed, stride = (self.all ^ taken) << side - 1 >> next(iter(self._rows))[1], 8 * (side // 4 + 1) + 1
        while rows > 1:
            rows = (rows + 1) // 2
            missed = missed >> rows * stride | missed & (1 << rows * stride) - 1
        backward = int(format(missed & (1 << side) - 1, f"0{side}b")[::-1], 2)
        return ~(missed >> side - 1 | backward) & (1 << side) - 1


class Pool:
    """Templates from a beam search of about so many seconds, the best first."""

    def __init__(self, rule: Rule, axes: Iterable[Axis], moves: int, seconds: float) -> None:
        self._rule, self._sets = rule, PairSets(rule, axes)
        self._automata = preferred_automata(rule)
        self._free = has_free_automaton(rule)
        halving = self._halving(moves)
        self._ranked = [halving] if halving and self._free else self._beam(moves, seconds)

    @property
    def best(self) -> Template:
        return self._ranked[0][1]

    @property
    def best_takes_all(self) -> bool:
        return self._ranked[0][0] == self._sets.all

    def taking(self, axes: Sequence[Axis], pairs: Sequence[CoordinatePair]) -> Iterator[Template]:
        """The templates that take each of these pairs. If their automata are free, they serve the pair of cells."""
        wanted = self._sets.bits(zip(axes, pairs, strict=True))
        return (template for taken, template in self._ranked if taken & wanted == wanted)

    def _halving(self, moves: int) -> tuple[int, Template] | None:
        """Each move covers half of the longest gap that may be left. With enough moves, this needs no search."""
        number = max(self._automata, key=lambda number: self._rule.automata[number].slides)
        taken, gap = self._sets.still, self._sets.side - 1
        template: list[tuple[int, int]] = []
        while gap and len(template) < moves:
            tick()
            template.append((number, (gap + 1) // 2 if self._rule.automata[number].slides else 1))
            taken, gap = self._sets.after(taken, template[-1]), gap - template[-1][1]
            if taken == self._sets.all:
                break
        return (taken, tuple(template)) if taken == self._sets.all else None

    def _beam(self, moves: int, seconds: float) -> list[tuple[int, Template]]:
        options = [(a, length) for a in self._automata for length in self._rule.automata[a].lengths((self._sets.side,))]
        bits = self._sets.all.bit_length()
        per_extension = tuning.CoverSearch.seconds_per_extension + tuning.CoverSearch.seconds_per_bit * bits
        width = max(1, int(seconds / per_extension / max(1, len(options) * (moves - 2))))
        ranked: list[tuple[int, Template]] = [(self._sets.still, ())]
        for move in range(moves if options else 0):
            kept = width if move < moves - 1 else width * len(options)
            extended = self._extensions(ranked, options)
            ranked = heapq.nlargest(
                min(kept, tuning.CoverSearch.pool_bits // (bits + 4096)), extended, key=lambda e: e[0].bit_count()
            )
            if self._free and ranked[0][0] == self._sets.all:
                break
        return ranked

    def _extensions(
        self, ranked: list[tuple[int, Template]], options: list[tuple[int, int]]
    ) -> Iterator[tuple[int, Template]]:
        for taken, template in ranked:
            for option in options:
                tick()
                yield (following := self._sets.after(taken, option)), (*template, option)
                if self._free and following == self._sets.all:
                    return
