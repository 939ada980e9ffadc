"""A whole batch, from its entries to a finished folder."""

import math
import os
import platform
import time
from collections.abc import Callable, Iterable, Mapping
from contextlib import ExitStack, closing, suppress
from importlib import metadata
from pathlib import Path
from typing import Any

from chess_encodings.errors import BadInput
from prover.backends.hardware import cores
from prover.batch import folder
from prover.batch.cluster import Cluster
from prover.batch.executor import Executor, LocalExecutor
from prover.batch.limits import parse_memory
from prover.batch.reading import Batch, collect, read
from prover.batch.report import Totals, write_reports
from prover.batch.rows import Row
from prover.batch.scheduler import Scheduler, Settings
from prover.files import FilePath
from prover.search.portfolio.outcome import Options

MAX_JOBS = 1024
Statements = FilePath | Iterable[str | Mapping[str, Any]]


def load(statements: Statements, encoding: str | None = None, assumption: str | None = None) -> Batch:
    if not isinstance(statements, str | os.PathLike):
        return Batch(collect(statements, assumption), {"name": "a list of statements"})
    return read(Path(statements).read_bytes(), str(statements), encoding, assumption)


def _versions(own: str) -> dict[str, str]:
    versions = {"chess-prover": own, "python": platform.python_version()}
    for name in ("python-sat", "ortools", "sympy"):
        with suppress(metadata.PackageNotFoundError):
            versions[name] = metadata.version(name)
    return versions


def run(
    batch: Batch,
    out: Path,
    version: str,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    scheduler: str | None = None,
    engine: str = "auto",
    retry: bool = False,
    compiled: bool = True,
    on_row: Callable[[Row], None] = lambda row: None,
    warn: Callable[[str], None] = lambda message: None,
) -> Totals:
    options = Options(engine.lower(), None if timeout == math.inf else timeout)
    if jobs is not None and not 1 <= jobs <= MAX_JOBS:
        raise BadInput(f"the number of jobs must be from 1 to {MAX_JOBS}")
    size = None if memory is None else parse_memory(memory)
    totals = Totals()
    for note in batch.origin.get("notes", ()):
        warn(f"{batch.origin['name']}: {note}")
    with ExitStack() as stack:
        local = stack.enter_context(closing(LocalExecutor(jobs or cores(), size)))
        executor: Executor = local if scheduler is None else stack.enter_context(closing(Cluster(scheduler, size)))
        header = {
            "versions": _versions(version),
            "started": time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime()),
            "input": batch.origin,
            "limits": {"timeout": options.timeout, "memory": executor.memory},
        }
        opened = stack.enter_context(folder.opened(out, header))
        settings = Settings(version, options.engine, options.timeout, retry, compiled)
        finishing = Scheduler(opened, executor, local, settings).run(batch.entries, warn)
        for row in stack.enter_context(closing(finishing)):
            totals.add(row)
            on_row(row)
        opened.put_in_order()
        write_reports(out, header, totals, local)
        opened.seal({"statements": len(batch.entries), "verdicts": totals.verdicts, "statuses": totals.statuses})
    return totals
