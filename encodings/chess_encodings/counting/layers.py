"""Dynamic programming in layers. Each layer maps states to how many ways lead there.

The last layers of the last run are kept. So a run that was stopped goes on, and the next board of a strip starts from
where its layers first differ.
"""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import chain, islice, takewhile
from typing import Any, NamedTuple, TypeVar

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge

MAX_BYTES = 2**30  # of one layer, as estimated
KEPT_BYTES, KEPT_LAYERS = 2**26, 256
BYTES_PER_STATE, BYTES_PER_PART = 130, 300
States = dict[Any, dict[Any, int]]  # by two parts, of which the first takes few values
Advance = Callable[[States, Any], States]
T = TypeVar("T")


class _Kept(NamedTuple):
    done: int  # layers
    states: Any
    number: int  # of states
    size: int  # in bytes


_runs: dict[Hashable, tuple[object, Sequence[Hashable], list[_Kept]]] = {}  # by their `advance`, the latest last


def ticking(items: Iterable[T]) -> Iterator[T]:
    """The items, with a look at the clock now and then."""
    rest = iter(items)

    def chunk() -> list[T]:
        tick()
        return list(islice(rest, 4096))

    return chain.from_iterable(iter(chunk, []))


def _length(key: Any) -> int:
    """In bytes, of a number or of nested tuples of numbers."""
    return 8 * len(key) + sum(map(_length, key)) if isinstance(key, tuple) else int.bit_length(key) // 7


def _excess(keys: dict[Any, Any]) -> int:
    """The bytes that the last key takes past the usual. A wide frontier makes the keys long."""
    return max(0, _length(next(reversed(keys), 0)) - 32)


def _measure(states: States) -> tuple[int, int]:
    """How many they are, and their bytes. The ways are all measured, since some may be far shorter than the rest."""
    count, largest = sum(map(len, states.values())), max(states.values(), key=len, default={})
    bits = sum(map(int.bit_length, chain.from_iterable(map(dict.values, states.values()))))
    keys = count * (BYTES_PER_STATE + _excess(largest)) + len(states) * (BYTES_PER_PART + _excess(states))
    return count, keys + bits // 7


def last_states(
    advance: Callable[[T, Any], T], first: T, layers: Sequence[Hashable], measure: Callable[[T], tuple[int, int]]
) -> T:
    earlier_first, earlier, kept = _runs.pop(advance, (None, (), []))
    pairs = zip(layers, earlier if earlier_first == first else (), strict=False)
    shared = sum(1 for _ in takewhile(lambda pair: pair[0] == pair[1], pairs))
    kept = [entry for entry in kept if 0 < entry.done <= shared] or [_Kept(0, first, 1, 0)]
    _runs[advance], held = (first, tuple(layers), kept), sum(entry.size for entry in kept)
    states: T = kept[-1].states
    for done, layer in enumerate(layers[kept[-1].done :], kept[-1].done + 1):
        if 2 * kept[-1].size > MAX_BYTES:
            raise TooLarge(f"the count would need over {MAX_BYTES >> 20:,} MB, at step {done:,} of {len(layers):,}")
        states = advance(states, layer)
        kept.append(_Kept(done, states, *measure(states)))
        held += kept[-1].size
        while len(kept) > 1 and (len(kept) > KEPT_LAYERS or held > KEPT_BYTES):
            held -= kept.pop(0).size
    return states


def total(advance: Advance, start: tuple[Any, Any], layers: Sequence[Hashable], end: Any = None) -> int:
    """The ways through all the layers, to the states whose second part is `end` or else to any."""
    parts = last_states(advance, {start[0]: {start[1]: 1}}, layers, _measure).values()
    return sum(sum(part.values()) if end is None else part.get(end, 0) for part in parts)


def progress() -> tuple[int, int, int]:
    """Of the last run: the layers done, all its layers, and its states."""
    _, layers, kept = next(reversed(_runs.values()), (None, (), [_Kept(0, {}, 0, 0)]))
    return kept[-1].done, len(layers), kept[-1].number


class Tally(NamedTuple):
    """A polynomial in one integer: the ways with j things chosen are its j-th group of `width` bits, up to `most`."""

    width: int
    most: int

    @staticmethod
    def of(things: int, most: int, others: int = 0) -> "Tally":
        """Both numbers are rounded up, so that similar boards share layers. The `others` may each double the ways."""
        most = _rounded(min(most, things))
        bits = min(things, most * things.bit_length()) + 1
        if most * (bits + others) > 8 * KEPT_BYTES:
            raise TooLarge("the count by sizes would need too much memory")
        return Tally(_rounded(bits) + others, most)

    @property
    def mask(self) -> int:
        return (1 << self.width * (self.most + 1)) - 1

    def between(self, packed: int, least: int, most: int) -> int:
        return sum(packed >> self.width * j & (1 << self.width) - 1 for j in range(least, min(most, self.most) + 1))


def _rounded(number: int) -> int:
    spare = max(0, number.bit_length() - 3)
    return -(-number >> spare) << spare
