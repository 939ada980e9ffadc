"""Calling a loop of the C module, on one core or on all."""

import threading
from array import array
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import FIRST_EXCEPTION, CancelledError, ThreadPoolExecutor, wait
from contextvars import ContextVar, copy_context
from typing import TypeVar

from chess_encodings import clock, twins
from chess_encodings.compiled import _core

S = TypeVar("S")
T = TypeVar("T")
LEAST_SECONDS = 0.002  # work that Python does sooner is not worth more trusted code
_abandoned: ContextVar[threading.Event | None] = ContextVar("abandoned", default=None)


def require(condition: object) -> None:
    if not condition:
        raise twins.Declined


def require_worth(seconds: float) -> None:
    """`seconds` is a rough guess at the reference's time."""
    require(seconds >= LEAST_SECONDS)


def words_for(bits: int) -> int:
    return (bits + 63) // 64


def packed(numbers: Iterable[int]) -> bytes:
    return array("q", numbers).tobytes()


def packed_sets(sets: Iterable[int], words: int) -> bytes:
    """A negative number stands for a complement."""
    everything = (1 << 64 * words) - 1
    return b"".join((bits & everything).to_bytes(8 * words, "little") for bits in sets)


def number(raw: bytes) -> int:
    return int.from_bytes(raw, "little")


def _tick() -> None:
    clock.tick()
    if (abandoned := _abandoned.get()) and abandoned.is_set():
        raise CancelledError


def run(
    loop: str, *arrays: bytes, read: Callable[[], bytes] = bytes, write: Callable[[bytes], object] | None = None
) -> list[bytes]:
    """What the loop writes, unless `write` takes that. Its source says what its arrays are."""
    written: list[bytes] = []
    _tick()
    require(_core.run(loop, arrays, _tick, read, write or written.append))
    return written


def side_by_side(function: Callable[[S], T], items: Sequence[S]) -> list[T]:
    """A map in threads. An error in one, the deadline or Ctrl-C ends the loops in all."""
    if min(twins.cores(), len(items)) < 2:
        return list(map(function, items))
    token = _abandoned.set(abandoned := threading.Event())
    threads = ThreadPoolExecutor(twins.cores())
    try:
        futures = [threads.submit(copy_context().run, function, item) for item in items]
        for future in wait(futures, return_when=FIRST_EXCEPTION).done:
            future.result()
        return [future.result() for future in futures]
    finally:
        abandoned.set()
        _abandoned.reset(token)
        threads.shutdown(cancel_futures=True)
