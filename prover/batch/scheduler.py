"""The scheduler of a batch: one thread for each slot, which is a job that can run at the same time as the others.

A thread takes the next entry, reuses a stored result or finds one, and records its row. When no entry is left, it helps
with a statement that is still running, by deciding some of its cases.
"""

import queue
import threading
import time
from collections.abc import Callable, Generator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from prover.backends.pool import WATCH_SECONDS, SolverStopped
from prover.batch import jobs, rows, splitting
from prover.batch.cluster import Cluster, ClusterUnusable
from prover.batch.entries import Entry, seconds_for
from prover.batch.executor import Executor, LocalExecutor, Lost, Watch
from prover.batch.folder import Folder
from prover.batch.jobs import Finding, undecided
from prover.batch.limits import Limits
from prover.batch.rows import DECIDED, Row
from prover.batch.sharing import Share
from prover.faults import Fault
from prover.search import tuning
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.run import Source

BRIEF_SECONDS = 5.0  # for a job that only parses


@dataclass(frozen=True)
class Settings:
    version: str
    engine: str
    timeout: float | None
    retry: bool  # whether stored unknowns are tried again whatever the limits
    compiled: bool = True


class _Abandoned(Exception):
    """The job's answer is no longer wanted."""


class Scheduler:
    """`executor` decides statements. `local` verifies a certificate that comes from a cluster or an earlier run."""

    def __init__(self, folder: Folder, executor: Executor, local: LocalExecutor, settings: Settings) -> None:
        self._folder, self._executor, self._local, self._settings = folder, executor, local, settings
        self._waiting: queue.SimpleQueue[tuple[int, Entry]] = queue.SimpleQueue()
        self._finished: queue.SimpleQueue[Row | BaseException] = queue.SimpleQueue()
        self._shares: dict[int, Share] = {}
        self._stopping = threading.Event()
        self._slots = 0

    def run(self, entries: Sequence[Entry], warn: Callable[[str], None]) -> Generator[Row, None, None]:
        """Each row, once it is in the folder. Closing the iterator kills whatever still runs."""
        for item in enumerate(entries):
            self._waiting.put(item)
        threads: list[threading.Thread] = []
        left, next_count = len(entries), 0.0
        try:
            while left:
                if time.monotonic() >= next_count:  # a cluster's workers come and go
                    before, self._slots, next_count = self._slots, self._executor.slots(), time.monotonic() + 1
                    if not self._slots and (before or not threads):
                        warn("the scheduler has no workers; waiting for some")
                    while len(threads) < max(1, self._slots):
                        thread = threading.Thread(target=self._work, daemon=True)
                        thread.start()
                        threads.append(thread)
                with suppress(queue.Empty):
                    if isinstance(row := self._finished.get(timeout=1), BaseException):
                        raise row
                    left -= 1
                    yield row
        finally:
            self._stopping.set()
            for thread in threads:
                thread.join()

    def _watch(self) -> None:
        if self._stopping.is_set():
            raise _Abandoned

    def _work(self) -> None:
        try:
            with suppress(queue.Empty):
                while not self._stopping.is_set():
                    self._finished.put(self._settle(*self._waiting.get_nowait()))
            while not self._stopping.wait(WATCH_SECONDS):
                for share in list(self._shares.values()):
                    self._help(share)
        except _Abandoned:
            pass
        except BaseException as error:
            self._finished.put(error)

    def _settle(self, number: int, entry: Entry) -> Row:
        engine = entry.engine or self._settings.engine
        limits = Limits(seconds_for(entry, self._settings.timeout), self._executor.memory)
        reused = None if entry.error else self._reuse(entry.statement, engine, limits)
        if reused:
            finding, limits = reused
        elif entry.error:
            finding = undecided(entry.statement, "error", entry.error)
        else:
            share = Share(entry.statement, engine, limits.timeout)
            if not self._folder.shelf(entry.statement).path.exists():  # parts would not go on from its steps
                self._shares[number] = share
            try:
                finding = self._guarded(share, self._decide)
            finally:
                self._shares.pop(number, share).is_over = True
        row = rows.row_of(entry, finding, engine, limits, self._settings.version, bool(reused))
        self._folder.add(number, row, finding.certificate)
        return row

    def _reuse(self, statement: str, engine: str, limits: Limits) -> tuple[Finding, Limits] | None:
        stored = self._folder.stored(statement, engine)
        if stored is None:
            return None
        row, finding = stored[0], rows.finding_of(*stored)
        if finding.verdict in DECIDED:
            with suppress(Fault, TooLarge, Lost):
                return self._confirmed(statement, finding, limits.timeout), limits
            return None
        tried = Limits(row["limits"]["timeout"], row["limits"]["memory"])
        if self._settings.retry or row["version"] != self._settings.version or limits.exceed(tried):
            return None
        return finding, tried

    def _confirmed(self, statement: str, finding: Finding, timeout: float | None) -> Finding:
        """A limit that is lower now, or a slower machine here, should not cost a verdict."""
        allowed = timeout and max(timeout, 10 * finding.fields["seconds"] + BRIEF_SECONDS)
        canonical = self._local.run(jobs.confirm, (statement, finding, self._settings.compiled), allowed, self._watch)
        return replace(finding, fields={**finding.fields, "statement": canonical})

    def _guarded(self, share: Share, find: Callable[..., Finding], *args: Any) -> Finding:
        """Whatever goes wrong with one statement becomes its finding."""
        try:
            return find(share, *args)
        except (_Abandoned, ClusterUnusable):
            raise
        except Exception as error:
            failure, seconds = error, round(share.elapsed(), 4)
        statement = share.statement
        with suppress(BadInput, TooLarge, Lost, OSError, RecursionError):
            statement = self._local.run(jobs.canonical, (statement,), BRIEF_SECONDS, self._watch)
        if isinstance(failure, TooLarge | Lost | SolverStopped | OSError):
            by_accident = not isinstance(failure, TooLarge)
            return undecided(statement, "unknown", str(failure), seconds=seconds, by_accident=by_accident)
        cause = str(failure) if isinstance(failure, Fault) else f"{type(failure).__name__}: {failure}"
        return undecided(statement, "unknown", f"internal fault: {cause}", seconds=seconds, fault=True)

    def _run(self, share: Share, source: Source, timeout: float | None, watch: Watch) -> Finding:
        """The parts of a statement store their steps with those of the whole, and only the whole reads them."""
        shelf = replace(self._folder.shelf(share.statement), is_read=source is share.statement)
        options = Options(
            share.engine, timeout, compiled=self._settings.compiled, checkpoint_after=tuning.Checkpoints.pause
        )
        if not isinstance(self._executor, Cluster):
            options = replace(options, cores=self._slots, checkpoint=shelf)
            return self._executor.run(jobs.decide, (source, options), timeout, watch)
        with self._executor.relaying(shelf, watch) as (mailbox, relay):
            options = replace(options, cores=1, checkpoint=mailbox)  # the cluster lends its other slots
            return self._executor.run(jobs.decide, (source, options), timeout, relay)

    def _decide(self, share: Share) -> Finding:
        def watch() -> None:
            self._watch()
            if share.parts:
                raise _Abandoned

        try:
            finding = self._run(share, share.statement, share.timeout, watch)
        except _Abandoned:
            self._watch()
            return self._decide_in_parts(share)
        share.is_over = True
        if self._executor is not self._local and finding.verdict in DECIDED:
            return self._confirmed(share.statement, finding, share.timeout)
        return finding

    def _decide_in_parts(self, share: Share) -> Finding:
        while (findings := share.findings()) is None:
            if not self._decide_a_part(share):
                time.sleep(WATCH_SECONDS / 5)
            self._watch()
        share.is_over = True
        if findings[0].fault:
            return findings[0]
        allowed = share.timeout and share.timeout * self._slots  # it replays what all the slots found
        joined = self._local.run(
            splitting.join, (share.statement, findings, self._settings.compiled), allowed, self._watch
        )
        return replace(joined, fields={**joined.fields, "seconds": round(share.elapsed(), 4)})

    def _help(self, share: Share) -> None:
        if share.examine(self._slots):
            with suppress(BadInput, TooLarge, Lost):  # the whole statement meets the same trouble, and reports it
                wanted = tuning.Batch.parts_per_slot * self._slots
                parts = self._local.run(splitting.parts_of, (share.statement, wanted), BRIEF_SECONDS, self._watch)
                share.parts = parts if len(parts) > 1 else []
        while not self._stopping.is_set() and self._decide_a_part(share):
            pass

    def _decide_a_part(self, share: Share) -> bool:
        """False if no part is left to take."""
        number = share.take()
        if number is None:
            return False

        def watch() -> None:
            self._watch()
            if not share.needs(number):
                raise _Abandoned

        with suppress(_Abandoned):
            share.record(number, self._guarded(share, self._part, number, watch))
        return True

    def _part(self, share: Share, number: int, watch: Watch) -> Finding:
        """The parts have the statement's deadline, not one each."""
        left = None if share.timeout is None else share.timeout - share.elapsed()
        finding = undecided(share.statement, "unknown", "")
        if left is None or left > 0:
            finding = self._run(share, share.parts[number], left, watch)
        if finding.verdict == "unknown" and share.timeout is not None and share.elapsed() >= share.timeout:
            finding.fields["reason"] = f"the time limit of {share.timeout:g} s was reached"
        return finding
