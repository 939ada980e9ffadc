"""The finished steps of a proof in progress, kept so that a run that was killed can go on.

They are stored in instalments, each a certificate of `0 = 0`. None is believed: the kernel checks each step again.
"""

import gzip
import hashlib
import io
import math
import os
import shutil
import time
import zlib
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Protocol
from zipfile import BadZipFile

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.backends.answers import Infeasible
from prover.files import FilePath, replacing
from prover.kernel.certificate import Certificate, opened
from prover.kernel.claim import Apply, Number
from prover.kernel.step import Opener, Rejected, Step
from prover.search import tuning
from prover.search.portfolio import archive
from prover.search.portfolio.trace import REPORTED, ProofTrace

_TRUE = Apply("=", (Number(0), Number(0)))


class Store(Protocol):
    def load(self) -> Iterable[bytes]:
        """In the order in which they were saved."""

    def save(self, instalment: bytes) -> None: ...


@dataclass(frozen=True)
class Shelf:
    """One statement's store on the disk. Several processes may save to it at once."""

    path: Path
    is_read: bool = True

    @staticmethod
    def of(folder: FilePath, statement: str) -> "Shelf":
        name = hashlib.sha256(" ".join(statement.split()).encode(errors="backslashreplace")).hexdigest()[:16]
        return Shelf(Path(folder).absolute() / name)

    def load(self) -> Iterable[bytes]:
        return map(Path.read_bytes, sorted(self.path.glob("*.zip")) if self.is_read else ())

    def save(self, instalment: bytes) -> None:
        self.path.mkdir(parents=True, exist_ok=True)
        with replacing(self.path / f"{time.time_ns():020}-{os.getpid()}.zip") as file:
            file.write(instalment)

    def clear(self) -> None:
        shutil.rmtree(self.path, ignore_errors=True)


def _held(opener: Opener) -> Opener:
    """The proof, which has to outlast its file."""
    with opener() as source, gzip.GzipFile(fileobj=(packed := io.BytesIO()), mode="wb", compresslevel=1) as target:
        shutil.copyfileobj(source, target)
    return Infeasible(packed.getvalue()).open


def _steps(instalment: bytes) -> list[Step]:
    with opened(io.BytesIO(instalment)) as certificate:
        return [replace(s, lrat=s.lrat and _held(s.lrat), lrats=tuple(map(_held, s.lrats))) for s in certificate.steps]


class Checkpoint:
    def __init__(self, store: Store, trace: ProofTrace, notes: dict[str, None], least_seconds: float) -> None:
        """A run that takes less than `least_seconds` stores nothing."""
        self._store, self._trace, self._notes = store, trace, notes
        self._stored, self._is_broken = 0, False  # how many steps the store has; whether a write has failed
        self._worth = time.monotonic() + least_seconds
        self._due = time.monotonic() + tuning.Checkpoints.pause

    def resume(self) -> None:
        lost = 0
        for instalment in self._store.load():
            try:
                for step in (step for step in _steps(instalment) if step.rule != REPORTED):
                    self._trace.admit(step)
            except (OSError, EOFError, BadZipFile, zlib.error, Rejected, BadInput, TooLarge):
                lost += 1
        self._stored = len(self._trace.steps)
        if self._stored:
            self._notes[f"it went on from {self._stored:,} stored steps, which were checked again"] = None
        if lost:
            remark = f"{lost:,} of the checkpoint's files did not pass the check, so their work was done again"
            self._notes[remark] = None

    def keep_if_due(self) -> None:
        """What is not yet stored is thus the work of less than a pause."""
        if time.monotonic() >= self._due:
            self.keep()

    def keep(self) -> None:
        start, steps = time.monotonic(), tuple(self._trace.steps[self._stored :])
        if not steps or self._is_broken or start < self._worth or REPORTED in self._trace.rules_used:
            return
        self._stored += len(steps)
        try:
            with clock.until(math.inf):
                archive.write(Certificate(_TRUE, "proved", steps), file := io.BytesIO())
            self._store.save(file.getvalue())
        except (OSError, BadInput) as error:  # the proof can go on, though later steps would lack their premises
            self._is_broken = True
            self._notes[f"the checkpoint could not be written: {getattr(error, 'strerror', None) or error}"] = None
        spent = time.monotonic() - start
        self._due = start + spent + max(tuning.Checkpoints.pause, spent * tuning.Checkpoints.pause_factor)
