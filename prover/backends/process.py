"""Calling a solver in a worker of the pool, where the deadline can kill it.

>>> call(divmod, 7, 2)
(3, 1)
"""

from collections.abc import Callable, Generator, Iterator
from typing import Any, TypeVar

from prover.backends import external, pool
from prover.backends.pool import SolverOutOfMemory as SolverOutOfMemory
from prover.backends.pool import SolverStopped as SolverStopped

T = TypeVar("T")


def _messages(job: Callable[..., Any], args: tuple[Any, ...]) -> Generator[tuple[str, Any], None, None]:
    with pool.lease() as worker:
        for kind, content in worker.run(external.under, (external.chosen.get(), job, *args)):
            if kind == "item":
                yield kind, content
        if isinstance(content, MemoryError):
            worker.close()
    if isinstance(content, MemoryError):
        raise SolverOutOfMemory("the solver stopped: out of memory")
    if isinstance(content, OSError):
        raise SolverStopped(f"the solver stopped: {content.strerror or content}")
    if kind == "error" and isinstance(content, Exception):
        raise content
    yield kind, content


def call(job: Callable[..., T], *args: Any) -> T:
    """The job's result. The deadline and Ctrl-C kill its process; an exception of its own is raised here."""
    result: T = list(_messages(job, args))[-1][1]
    return result


def stream(job: Callable[..., Iterator[T]], *args: Any) -> Generator[T, None, None]:
    """What a generator function yields. Closing the stream early kills its process."""
    messages = _messages(job, args)
    try:
        yield from (content for kind, content in messages if kind == "item")
    finally:
        messages.close()
