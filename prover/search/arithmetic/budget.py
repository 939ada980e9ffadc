"""Work is counted, not timed, so that what is decided on one machine replays on any other."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from chess_encodings.clock import tick

_left: ContextVar[list[int]] = ContextVar("work left")


class Stuck(Exception):
    """This method has no answer. Another may have."""


class Exhausted(Exception):
    """The innermost allowance is spent."""


def spend(work: int) -> None:
    tick()
    if left := _left.get(None):
        left[0] -= work
        if left[0] < 0:
            raise Exhausted


@contextmanager
def allowance(work: int) -> Iterator[None]:
    """Abandon the block if it gets stuck or takes more work than this. Only an outer allowance raises."""
    outer = _left.get(None)
    granted = min(work, outer[0]) if outer else work
    left = [granted]
    token = _left.set(left)
    try:
        with suppress(Stuck, Exhausted, RecursionError):
            yield
    finally:
        _left.reset(token)
    spend(granted - left[0])
