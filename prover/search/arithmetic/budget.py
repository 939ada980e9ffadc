"""Search counts its work, and does not time it, so that it finds the same proof on any machine."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from chess_encodings.errors import TooLarge
from prover.kernel.polynomials.polynomial import LISTENER, progress
from prover.kernel.step import Rejected

Stuck = TooLarge  # this method has no answer, as when a polynomial outgrows the kernel's limits; another may have
spend = progress


class Exhausted(Exception):
    """The innermost allowance is spent."""


class _Account:
    def __init__(self, left: int) -> None:
        self.left = left

    def __call__(self, work: int) -> None:
        self.left -= work
        if self.left < 0:
            raise Exhausted


@contextmanager
def allowance(work: int) -> Iterator[None]:
    """Abandon the block if it gets stuck, or takes more work than this. Only an outer allowance raises.

    A claim that the kernel cannot translate counts as stuck. The code after a block that ends in `return` is
    therefore reachable: it is the fallback.
    """
    outer = LISTENER.get()
    granted = min(work, outer.left) if isinstance(outer, _Account) else work
    token = LISTENER.set(account := _Account(granted))
    try:
        with suppress(Stuck, Exhausted, Rejected, RecursionError):
            yield
    finally:
        LISTENER.reset(token)
    spend(granted - account.left)
