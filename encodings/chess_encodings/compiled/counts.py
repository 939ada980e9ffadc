"""The twins of counting by branching, and of the layers of a frontier."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from chess_encodings.compiled import calls
from chess_encodings.counting import cycles, frontier, layers
from chess_encodings.counting.branching import Case, Masks
from chess_encodings.counting.layers import Tally
from chess_encodings.errors import TooLarge


def count_cases(masks: Masks, root: Case, finished: dict[Case, int]) -> int:
    """The cases of the first pick are shared among the cores, and kept."""
    free, waiting, left = root
    calls.require(any(mask != -1 for mask in masks.compatible[1:]) and left > 1)  # else binomials finish a case
    calls.require_worth(1e-8 * free.bit_count() ** min(left, 3))
    words, clause_words = calls.words_for(len(masks.room) - 1), calls.words_for(len(masks.clauses) - 1)
    spare = masks.most - masks.least
    tables = (
        calls.packed_sets(masks.compatible[1:], words),
        calls.packed_sets(masks.unmet[1:], clause_words),
        calls.packed_sets(masks.clauses[1:], words),
        calls.packed(masks.room[1:]),
    )
    header = calls.packed([words, clause_words, spare, masks.widest, left - 1])

    def ways(case: Case) -> int:
        if case not in finished:
            start = calls.packed_sets(case[:1], words) + calls.packed_sets(case[1:2], clause_words)
            finished[case] = calls.number(calls.run("count_by_branching", header, *tables, start)[0])
        return finished[case]

    options, cases = free & masks.clauses[(waiting & -waiting).bit_length()] if waiting else free, []
    while options:
        at = (pick := options & -options).bit_length()
        options, free = options ^ pick, free ^ pick
        if waiting or masks.room[at] >= left - spare:
            cases.append((free & masks.compatible[at], waiting & masks.unmet[at], left - 1))
    return int(left <= spare and not waiting) + sum(calls.side_by_side(ways, cases))


class _Table(NamedTuple):
    """The states of a layer, each followed by its ways."""

    entries: bytes
    key_words: int
    words: int = 1
    bits: int = 1  # of the greatest ways

    @property
    def length(self) -> int:
        return 8 * (self.key_words + self.words)

    def measure(self) -> tuple[int, int]:
        """Making the next layer takes about as much again as this one."""
        return (count := len(self.entries) // self.length), 2 * len(self.entries) + 16 * count

    def advanced(self, loop: str, tally: Tally, shift: int, *arrays: bytes) -> "_Table":
        kept = tally.width * (tally.most + 1)
        bits = max(self.bits, min(self.bits + shift, kept)) + (2 * self.measure()[0]).bit_length()
        if 16 * self.measure()[0] * (self.key_words + calls.words_for(bits)) > 2 * layers.MAX_BYTES:
            raise TooLarge(f"the count would need over {layers.MAX_BYTES >> 20:,} MB")  # a shift lengthens all ways
        header = calls.packed([self.key_words, self.words, calls.words_for(bits), kept])
        entries, union = calls.run(loop, header, self.entries, *arrays)
        return _Table(entries, self.key_words, calls.words_for(bits), max(1, calls.number(union).bit_length()))

    def ways(self, key: int | None = None) -> int:
        starts, edge = range(0, len(self.entries), self.length), 8 * self.key_words
        chosen = (at for at in layers.ticking(starts) if key in (None, calls.number(self.entries[at : at + edge])))
        return sum(calls.number(self.entries[at + edge : at + self.length]) for at in chosen)


def _last_table(advance: Callable[[_Table, Any], _Table], steps: Sequence[Any], key_bits: int) -> _Table:
    words = max(1, calls.words_for(key_bits))
    return layers.last_states(advance, _Table(bytes(8 * words) + calls.packed([1]), words), steps, _Table.measure)


def _along_sets(table: _Table, layer: frontier.Layer) -> _Table:
    shifts = [choice.shift for choice in layer.choices]
    bits = calls.packed_sets((bits for choice in layer.choices for bits in choice[:3]), table.key_words)
    return table.advanced("frontier_layer", layer.tally, max(shifts), calls.packed(shifts), bits)


def ways_along(start: object, steps: Sequence[frontier.Layer]) -> int:
    """For rows with no sum and no network."""
    calls.require(not any(layer.sums or layer.links for layer in steps))
    widest = max((bits.bit_length() for layer in steps for choice in layer.choices for bits in choice[:3]), default=0)
    calls.require_worth(2e-8 * len(steps) * 2 ** min(30, widest))
    return _last_table(_along_sets, steps, widest).ways()


def _along_moves(table: _Table, layer: cycles.Layer) -> _Table:
    move = [*layer.ends, *layer.left, *layer.needed, layer.one_way, layer.visited is not None, layer.tally.width]
    bits = calls.packed_sets([layer.wide, layer.visited or 0], table.key_words)
    return table.advanced("cycle_layer", layer.tally, layer.tally.width, calls.packed(move), bits)


def closed_ways(steps: Sequence[cycles.Layer]) -> int:
    fields = 1 + max(max(layer.ends) for layer in steps)
    calls.require_worth(2e-7 * len(steps) * 2**fields)
    table = _last_table(_along_moves, steps, cycles.BITS * (fields + 1))
    return table.ways(cycles.FIELD << 64 * table.key_words - cycles.BITS)
