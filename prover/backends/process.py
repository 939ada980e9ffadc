"""Running a job in a process that can be killed. A job is a module-level function with arguments that pickle.

The process is a plain subprocess, so callers need no `__main__` guard, and it is kept warm between jobs.
"""

import atexit
import os
import pickle
import select
import signal
import subprocess
import sys
from collections.abc import Callable, Generator, Iterator
from contextlib import suppress
from typing import Any, TypeVar

from chess_encodings import clock
from prover.backends.hardware import memory_limit, resident_bytes

T = TypeVar("T")
WATCH_SECONDS = 0.1


class SolverStopped(Exception):
    """The process ended without an answer: it was killed, or it ran out of memory or disk."""


class SolverOutOfMemory(SolverStopped):
    """Unlike the other stops, this one recurs at the same limit."""


class Worker:
    """`memory` limits the process's data, in bytes. The process dies when this one does."""

    def __init__(self, memory: int | None = None) -> None:
        watched, self._lifeline = os.pipe()
        command = [sys.executable, "-P", "-m", "prover.backends.worker", str(watched), str(memory or memory_limit())]
        environment = {**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))}
        self.process = subprocess.Popen(
            command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={"OPENBLAS_NUM_THREADS": "1", **environment},
            pass_fds=[watched],
            start_new_session=True,  # Ctrl-C is the parent's business
        )
        os.close(watched)
        assert self.process.stdout
        self._replies = select.poll()
        self._replies.register(self.process.stdout, select.POLLIN)

    def resident_bytes(self) -> int:
        """The memory that the process holds now, together with those that it started."""
        return resident_bytes(self.process.pid)

    def run(
        self, job: Callable[..., Any], args: tuple[Any, ...], watch: Callable[[], None] = lambda: None
    ) -> Iterator[tuple[str, Any]]:
        """The job's messages: ("item", x) for each value that it yields, then ("result", x) or ("error", x).

        `watch` is called every WATCH_SECONDS of silence. If it raises, the job is still running: close the worker.
        """
        assert self.process.stdin
        try:
            self.process.stdin.write(pickle.dumps((job, args)))
            self.process.stdin.flush()
        except BrokenPipeError:
            raise self._stopped() from None
        kind = "item"
        while kind == "item":
            kind, content = pickle.loads(self._read(int.from_bytes(self._read(8, watch), "big"), watch))
            yield kind, content

    def _read(self, length: int, watch: Callable[[], None]) -> bytearray:
        assert self.process.stdout
        data = bytearray()
        while len(data) < length:
            clock.tick()
            if not self._replies.poll(1000 * max(0, min(clock.remaining(), WATCH_SECONDS))):
                watch()
            elif chunk := os.read(self.process.stdout.fileno(), min(length - len(data), 2**20)):
                data += chunk
            else:
                raise self._stopped()
        return data

    def _stopped(self) -> SolverStopped:
        status = self.process.wait()
        if status == -signal.SIGABRT:
            return SolverOutOfMemory("the solver aborted, most likely for lack of memory")
        cause = f"was killed by signal {-status}" if status < 0 else f"ended with status {status}"
        return SolverStopped(f"the solver's process {cause}")

    def close(self) -> None:
        self.process.kill()
        self.process.wait()
        os.close(self._lifeline)
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


_idle: list[Worker] = []
os.register_at_fork(after_in_child=_idle.clear)


@atexit.register
def close_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().close()


def _take() -> Worker:
    with suppress(IndexError):
        while (worker := _idle.pop()).process.poll() is not None:
            worker.close()
        return worker
    return Worker()


def _messages(job: Callable[..., Any], args: tuple[Any, ...]) -> Generator[tuple[str, Any], None, None]:
    worker, kind, content = _take(), "item", None
    try:
        for kind, content in worker.run(job, args):
            if kind == "item":
                yield kind, content
    finally:
        if kind == "item" or isinstance(content, MemoryError):
            worker.close()
        else:
            _idle.append(worker)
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
