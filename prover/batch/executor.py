"""Running jobs on this machine, each in a process with a hard limit on time and on memory."""

import math
import threading
import time
from collections.abc import Callable
from typing import Any, Protocol, TypeVar

from chess_encodings.errors import TooLarge
from prover.backends import pool
from prover.backends.hardware import memory_limit
from prover.backends.pool import WATCH_SECONDS, SolverStopped, Worker
from prover.batch import jobs
from prover.batch.limits import LEAST_MEMORY, memory_text

T = TypeVar("T")
Watch = Callable[[], None]  # called ten times a second while a job runs; it raises to abandon the job

START_SECONDS = 120.0  # for a new process to be ready


class Lost(Exception):
    """A job's process ended for no cause that the limits explain."""


class Executor(Protocol):
    """Where jobs run. Its methods may be called from many threads."""

    memory: int | None

    def slots(self) -> int:
        """How many jobs can run at once."""

    def run(self, job: Callable[..., T], args: tuple[Any, ...], timeout: float | None, watch: Watch) -> T:
        """The job's result or exception. Raises TooLarge if it passed a limit, and Lost if it died."""


def hard_limit(timeout: float | None) -> float:
    """A job keeps its own deadline, and has a moment more to say what it established."""
    return math.inf if timeout is None else 1.1 * timeout + 2


class LocalExecutor:
    """By default, the jobs share three quarters of the memory, and none has more than half."""

    def __init__(self, slots: int, memory: int | None = None) -> None:
        self._memory = memory or max(LEAST_MEMORY, min(memory_limit(), memory_limit() * 3 // (2 * slots)))
        self.memory: int | None = self._memory
        self._slots = slots
        self._free = threading.Semaphore(slots)

    def slots(self) -> int:
        return self._slots

    def run(self, job: Callable[..., T], args: tuple[Any, ...], timeout: float | None, watch: Watch) -> T:
        while not self._free.acquire(timeout=WATCH_SECONDS):
            watch()
        try:
            with pool.lease(self._memory) as worker:
                if worker.is_new:
                    self._call(worker, jobs.warm_up, (), START_SECONDS, watch)
                start = time.monotonic()
                result: T = self._call(worker, job, args, timeout, watch)
                # What a statement leaves behind must not count against the next one.
                if time.monotonic() - start >= WATCH_SECONDS and worker.resident_bytes() >= self._memory / 2:
                    worker.close()
                return result
        finally:
            self._free.release()

    def _call(
        self, worker: Worker, job: Callable[..., Any], args: tuple[Any, ...], timeout: float | None, watch: Watch
    ) -> Any:
        """No one process can map more than the limit, and here the sum of the process and its solvers is watched."""
        deadline = time.monotonic() + hard_limit(timeout)
        out_of_memory = f"the memory limit of {memory_text(self._memory)} was reached"

        def enforce() -> None:
            watch()
            if time.monotonic() > deadline:
                raise TooLarge(f"the time limit of {timeout:g} s was reached, and the process had to be killed")
            if worker.resident_bytes() > self._memory:
                raise TooLarge(out_of_memory)

        try:
            *_, (kind, content) = worker.run(job, args, enforce)
        except SolverStopped as error:
            raise Lost(str(error).replace("the solver", "the statement", 1)) from None
        if kind == "error":
            raise TooLarge(out_of_memory) if isinstance(content, MemoryError) else content
        return content

    def close(self) -> None:
        pool.close_idle(self._memory)
