"""What the machine offers, and what a process takes of it."""

import math
import os
import resource
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path

_most_cores: ContextVar[int | None] = ContextVar("most_cores", default=None)


@contextmanager
def on_cores(most: int | None) -> Iterator[None]:
    token = _most_cores.set(most)
    try:
        yield
    finally:
        _most_cores.reset(token)


def cores() -> int:
    """Those that this process, and its container, may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        count = min(count, math.ceil(quota / period))
    return min(count, _most_cores.get() or count)


def memory_limit() -> int:
    """Half of the machine's memory or of the container's, and no more than this process may take."""
    total = os.sysconf("SC_PAGE_SIZE") * os.sysconf("SC_PHYS_PAGES")
    with suppress(OSError, ValueError):
        total = min(total, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    own = resource.getrlimit(resource.RLIMIT_DATA)[0]
    return total // 2 if own == resource.RLIM_INFINITY else min(total // 2, own)


def resident_bytes(pid: int) -> int:
    """Of a process and all its descendants. It is 0 where there is no /proc."""
    total = 0
    with suppress(OSError):  # any of them may end meanwhile
        total = int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * resource.getpagesize()
        for thread in os.listdir(f"/proc/{pid}/task"):
            children = Path(f"/proc/{pid}/task/{thread}/children").read_text().split()
            total += sum(resident_bytes(int(child)) for child in children)
    return total
