"""The one pool of killable worker processes, for solvers and for the statements of a batch.

A worker is a plain subprocess, so callers need no `__main__` guard. It runs one job at a time: a module-level function
with arguments that pickle. Between jobs it is kept warm, with its imports done.
"""

import atexit
import os
import pickle
import select
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any

from chess_encodings import clock
from prover.backends.hardware import memory_limit, resident_bytes

WATCH_SECONDS = 0.1


class SolverStopped(Exception):
    """The process ended without an answer: it was killed, or it ran out of memory or disk."""


class SolverOutOfMemory(SolverStopped):
    """Unlike the other stops, this one recurs at the same limit."""


class Worker:
    """`memory` limits the process's data, in bytes. The process dies when this one does."""

    def __init__(self, memory: int | None = None) -> None:
        self.is_new, self.is_closed = True, False  # it is new until it is given a job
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
        self.is_new = False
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
        if self.is_closed:
            return
        self.is_closed = True
        if self.process.returncode is None:
            with suppress(OSError):
                os.killpg(self.process.pid, signal.SIGKILL)  # with any program that it has started
        self.process.wait()
        os.close(self._lifeline)
        for pipe in (self.process.stdin, self.process.stdout):
            with suppress(OSError):
                assert pipe
                pipe.close()


_idle: dict[int | None, list[Worker]] = {}  # by memory limit; threads share it through atomic operations only
os.register_at_fork(after_in_child=_idle.clear)


def _take_idle(memory: int | None) -> Worker | None:
    with suppress(LookupError):
        while (worker := _idle[memory].pop()).process.poll() is not None:
            worker.close()
        return worker
    return None


@contextmanager
def lease(memory: int | None = None) -> Iterator[Worker]:
    """A worker with this memory limit, warm if one is idle. It returns to the pool unless the block closes it.

    If the block raises, a job may still be running, so the worker is killed.
    """
    worker = _take_idle(memory) or Worker(memory)
    try:
        yield worker
    except BaseException:
        worker.close()
        raise
    if not worker.is_closed:
        _idle.setdefault(memory, []).append(worker)


@atexit.register
def close_idle(*limits: int | None) -> None:
    """End the idle workers that have one of these memory limits, or with no argument all of them."""
    for memory in limits or list(_idle):
        while worker := _take_idle(memory):
            worker.close()
