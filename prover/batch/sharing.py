"""A statement in progress, whose cases idle threads may take a share of.

It starts whole, so a small one pays nothing. It is split only when a thread has nothing else to do, and only while
little is lost by starting again.
"""

import math
import threading
import time

from prover.batch.jobs import Finding
from prover.kernel.claim import Node
from prover.search import tuning


class Share:
    def __init__(self, statement: str, engine: str, timeout: float | None) -> None:
        self.statement, self.engine, self.timeout = statement, engine, timeout
        self.start = time.monotonic()
        self.parts: list[Node] = []  # none while it runs whole
        self.is_over = False
        self._lock = threading.Lock()
        self._examined = False
        self._taken = 0
        self._findings: dict[int, Finding] = {}
        self._last: float = math.inf  # the first part known to be refuted: later ones do not matter

    def elapsed(self) -> float:
        return time.monotonic() - self.start

    def examine(self, slots: int) -> bool:
        """True for one caller, if this is the time to split."""
        latest = min(tuning.Batch.split_within * (slots - 1), (self.timeout or math.inf) / 3)
        with self._lock:
            wanted = not self._examined and tuning.Batch.split_after <= self.elapsed() <= latest
            self._examined |= wanted
            return wanted

    def take(self) -> int | None:
        """The number of the next part to decide."""
        with self._lock:
            if self._taken == len(self.parts) or not self.needs(self._taken):
                return None
            self._taken += 1
            return self._taken - 1

    def needs(self, number: int) -> bool:
        return not self.is_over and number <= self._last

    def record(self, number: int, finding: Finding) -> None:
        with self._lock:
            self._findings[number] = finding
            if finding.verdict == "refuted":
                self._last = min(self._last, number)

    def findings(self) -> list[Finding] | None:
        """The findings of the parts that matter, once all are in. If a part had a fault, that finding alone."""
        with self._lock:
            if faults := [finding for finding in self._findings.values() if finding.fault]:
                return faults[:1]
            found = []
            for number in filter(self.needs, range(len(self.parts))):
                if number not in self._findings:
                    return None
                found.append(self._findings[number])
                if found[-1].verdict == "error" and all(finding.certificate for finding in found[:-1]):
                    break
            return found
