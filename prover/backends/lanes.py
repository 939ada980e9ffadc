"""Many calls of one job at once. A lane makes one call after another: on a core here, or on a slot that is lent.

>>> sorted(each(divmod, [(7, 2), (9, 4)]))
[(0, (3, 1)), (1, (2, 1))]
"""

import queue
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from contextvars import ContextVar, copy_context
from typing import Any, Generic, TypeVar

from chess_encodings import clock
from prover.backends import hardware, process
from prover.backends.pool import WATCH_SECONDS

T = TypeVar("T")
Lane = Callable[..., Any]  # it is called as `process.call` is
lent: ContextVar[Callable[[], Sequence[Lane]]] = ContextVar("lent", default=tuple)


class _Unwanted(Exception):
    """The call's result is in, or nobody waits for it."""


class _Calls(Generic[T]):
    def __init__(self, job: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> None:
        self._job, self._arguments = job, arguments
        self._waiting, self._away = deque(range(len(arguments))), deque[int]()
        self._taking = threading.Lock()
        self.open = set(self._waiting)
        self.results: queue.SimpleQueue[tuple[int, T] | BaseException] = queue.SimpleQueue()

    def _take(self, is_lent: bool) -> int | None:
        """A lent slot may be busy or lost, so a core with nothing else to do makes its call too."""
        with self._taking:
            source = self._waiting or (None if is_lent else self._away)
            number = source.popleft() if source else None
            if is_lent and number is not None:
                self._away.append(number)
            return number

    def _call(self, lane: Lane, number: int) -> None:
        def watch() -> None:
            if number not in self.open:
                raise _Unwanted

        with suppress(_Unwanted):
            watch()
            self.results.put((number, lane(self._job, *self._arguments[number], watch=watch)))

    def work(self, lane: Lane, is_lent: bool) -> None:
        try:
            while (number := self._take(is_lent)) is not None:
                self._call(lane, number)
        except BaseException as error:
            if not is_lent:
                self.results.put(error)


def count() -> int:
    return hardware.cores() + len(lent.get()())


def each(job: Callable[..., T], arguments: Sequence[tuple[Any, ...]]) -> Generator[tuple[int, T], None, None]:
    """Each call's number and result, as it ends. An error, the deadline, or closing the generator ends the rest."""
    calls = _Calls(job, arguments)
    lanes = [(process.call, False)] * min(hardware.cores(), len(arguments))
    lanes += [(lane, True) for lane in lent.get()()] if len(lanes) < len(arguments) else []
    threads = [threading.Thread(target=copy_context().run, args=(calls.work, *lane), daemon=True) for lane in lanes]
    for thread in threads:
        thread.start()
    try:
        while calls.open:
            clock.tick()
            with suppress(queue.Empty):
                if isinstance(result := calls.results.get(timeout=WATCH_SECONDS), BaseException):
                    raise result
                if result[0] in calls.open:
                    calls.open.remove(result[0])
                    yield result
    finally:
        calls.open.clear()
        for thread in threads:
            thread.join()
