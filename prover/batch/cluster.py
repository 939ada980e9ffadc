"""Running jobs on Dask distributed. Each task starts the same killable process as a local run does."""

import threading
import time
import uuid
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import CancelledError
from contextlib import ExitStack, closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any, TypeVar

from chess_encodings.errors import BadInput
from prover.backends import lanes, process
from prover.backends.pool import WATCH_SECONDS
from prover.batch.executor import LocalExecutor, Lost, Watch
from prover.search import tuning
from prover.search.portfolio.checkpoint import Shelf, Store

T = TypeVar("T")
CONNECT_SECONDS = 10


class ClusterUnusable(BadInput):
    """No statement can run there, so the batch stops."""


class Cluster:
    def __init__(self, address: str, memory: int | None) -> None:
        try:
            import distributed
        except ImportError:
            raise BadInput("a scheduler needs Dask: pip install 'chess-prover[cluster]'") from None
        self.memory = memory
        self._address = address
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, RuntimeError) as error:
            raise ClusterUnusable(f"no Dask scheduler answers at {address}: {error}") from None

    def _gone(self) -> ClusterUnusable:
        return ClusterUnusable(f"the scheduler at {self._address} was lost; the same command resumes")

    def slots(self) -> int:
        try:
            if self._client.status == "running":
                return int(sum(self._client.nthreads().values()))
        except (OSError, RuntimeError, CancelledError):
            pass
        raise self._gone()

    def run(self, job: Callable[..., T], args: tuple[Any, ...], timeout: float | None, watch: Watch) -> T:
        """Dask itself runs the task again if its worker is lost."""
        import distributed

        key = f"{getattr(job, '__name__', 'case')}-{uuid.uuid4().hex}"
        if self._client.status != "running":
            raise self._gone()
        future = self._client.submit(_Task(key, job, args, timeout, self.memory), key=key)
        try:
            # Not `result(timeout=...)` in a loop: under load, Dask now and then fails with an error of its own there.
            done = threading.Event()
            future.add_done_callback(lambda _: done.set())
            while not future.done():
                done.wait(WATCH_SECONDS)
                watch()
                if self._client.status != "running":
                    raise self._gone()
            result, error = future.result()
        except distributed.KilledWorker:
            raise Lost("every Dask worker that ran it was lost") from None
        except (CancelledError, OSError):
            raise self._gone() from None
        except (ImportError, RuntimeError, AttributeError) as error:
            raise ClusterUnusable(f"the cluster cannot run it; is this chess-prover installed there? {error}") from None
        finally:
            future.release()
        if error is not None:
            raise error
        return result  # type: ignore[no-any-return]

    @contextmanager
    def relaying(self, shelf: Shelf, watch: Watch) -> Iterator[tuple[Store, Watch]]:
        """A store for a job on a worker, and a watch that moves what it saves to the shelf. No disk is shared."""
        import distributed

        mailbox = _Mailbox(self._address, f"steps-{uuid.uuid4().hex}", list(shelf.load()))
        due = first = time.monotonic() + tuning.Checkpoints.pause
        queue = cache(lambda: distributed.Queue(mailbox.name, client=self._client))

        def collect() -> None:
            with suppress(OSError, RuntimeError, CancelledError):
                for instalment in queue().get(batch=True) if self._client.status == "running" else ():
                    shelf.save(instalment)

        def relay() -> None:
            nonlocal due
            if time.monotonic() >= due:
                collect()
                due = time.monotonic() + tuning.Checkpoints.pause
            watch()

        try:
            yield mailbox, relay
        finally:
            if time.monotonic() >= first:
                collect()

    def close(self) -> None:
        self._client.close()


@dataclass(frozen=True)
class _Mailbox:
    address: str
    name: str
    earlier: list[bytes]

    def load(self) -> Iterable[bytes]:
        return self.earlier

    def save(self, instalment: bytes) -> None:
        import distributed

        with distributed.Client(self.address, timeout=CONNECT_SECONDS, set_as_default=False) as client:
            distributed.Queue(self.name, client=client).put(instalment)


class _Task:
    """An object, so that Dask looks for no keys of its own in the arguments."""

    def __init__(
        self, key: str, job: Callable[..., Any], args: tuple[Any, ...], timeout: float | None, memory: int | None
    ) -> None:
        self.key, self.job, self.args, self.timeout, self.memory = key, job, args, timeout, memory

    def __call__(self) -> tuple[Any, Exception | None]:
        from distributed import get_worker

        state, address = get_worker().state, get_worker().scheduler.address

        def watch() -> None:
            """Dask stops no running task: it only marks one that its client released, or whose client died."""
            task = state.tasks.get(self.key)
            if task is None or task.state == "cancelled":
                raise Lost("the task was cancelled")

        try:
            args = (address, self.memory, self.job, *self.args)
            return _local_executor(state.nthreads, self.memory).run(_with_lanes, args, self.timeout, watch), None
        except Exception as error:  # the client tells these from Dask's own
            return None, error


def _with_lanes(address: str, memory: int | None, job: Callable[..., T], *args: Any) -> T:
    """A job on a worker. If it splits its work, it becomes a client of the scheduler, and borrows the other slots."""
    with ExitStack() as stack:
        cluster = cache(lambda: stack.enter_context(closing(Cluster(address, memory))))

        def lane(call: Callable[..., Any], *arguments: Any, watch: Watch) -> Any:
            return cluster().run(process.as_chosen(call), arguments, None, watch)

        def others() -> list[lanes.Lane]:
            with suppress(ClusterUnusable):
                return [lane] * (cluster().slots() - 1)
            return []

        lanes.lent.set(others)
        return job(*args)


@cache
def _local_executor(slots: int, memory: int | None) -> LocalExecutor:
    """Its processes stay warm for as long as the Dask worker lives."""
    return LocalExecutor(slots, memory)
