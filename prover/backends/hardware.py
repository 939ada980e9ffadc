"""What the machine offers, and what a process takes of it."""

import math
import os
import resource
from contextlib import suppress
from pathlib import Path


def cores() -> int:
    """Those that this process, and its container, may use."""
    count = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    with suppress(OSError, ValueError):
        quota, period = map(int, Path("/sys/fs/cgroup/cpu.max").read_text().split())
        count = min(count, math.ceil(quota / period))
    return count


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
