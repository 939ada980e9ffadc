"""Calling a solver in a worker of the pool, where the deadline can kill it.

>>> call(divmod, 7, 2)
(3, 1)
"""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack
from functools import partial
from typing import Any, TypeVar

from chess_encodings import twins
from prover.backends import external, pool
from prover.backends.pool import SolverOutOfMemory as SolverOutOfMemory
from prover.backends.pool import SolverStopped as SolverStopped

T = TypeVar("T")
_choices = ExitStack()  # they last until the next job, since a generator runs after its call has returned


def _under(solver: external.Solver | None, cores: int, job: Callable[..., Any], *args: Any) -> Any:
    """A job in a worker, which has to be told of its parent's choices."""
    external.chosen.set(solver)
    _choices.close()
    _choices.enter_context(twins.allowed(cores))
    return job(*args)


def as_chosen(job: Callable[..., T]) -> Callable[..., T]:
    """The job, for another process to run with this one's choices."""
    return partial(_under, external.chosen.get(), twins.cores(), job)


def _messages(
    job: Callable[..., Any], args: tuple[Any, ...], watch: Callable[[], None] = lambda: None
) -> Generator[tuple[str, Any], None, None]:
    with pool.lease() as worker:
        for kind, content in worker.run(as_chosen(job), args, watch):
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


def call(job: Callable[..., T], *args: Any, watch: Callable[[], None] = lambda: None) -> T:
    """The job's result, or its exception. The deadline, Ctrl-C, or an exception from `watch` kills its process."""
    result: T = list(_messages(job, args, watch))[-1][1]
    return result


def stream(job: Callable[..., Iterator[T]], *args: Any) -> Generator[T, None, None]:
    """What a generator function yields. Closing the stream early kills its process."""
    messages = _messages(job, args)
    try:
        yield from (content for kind, content in messages if kind == "item")
    finally:
        messages.close()
