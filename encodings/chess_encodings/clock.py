"""Cooperative deadlines. Every loop that can run long calls `tick`, which needs no signal and so works in threads."""

import math
import time
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class OutOfTime(Exception):
    """The innermost deadline has passed. Whoever set an inner one calls `tick` again to notice an outer one."""


def remaining() -> float:
    return _deadline.get() - time.monotonic()


def tick() -> None:
    if time.monotonic() > _deadline.get():
        raise OutOfTime


@contextmanager
def until(deadline: float) -> Iterator[None]:
    """Replace the deadline, which is a reading of `time.monotonic`."""
    token = _deadline.set(deadline)
    try:
        yield
    finally:
        _deadline.reset(token)


@contextmanager
def attempt(seconds: float) -> Iterator[None]:
    """Abandon the block after so many seconds. Only an outer deadline raises."""
    try:
        with until(min(_deadline.get(), time.monotonic() + seconds)):
            yield
    except OutOfTime:
        tick()
