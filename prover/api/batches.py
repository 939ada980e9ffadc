"""`run_batch`."""

import json
import warnings
from collections.abc import Callable, Iterator
from itertools import islice
from pathlib import Path
from typing import Any

from prover import __version__
from prover.batch import report, rows, run
from prover.batch.folder import PAGE, RESULTS
from prover.files import FilePath

MAX_SHOWN = 200  # rows in a notebook


class BatchResult:
    """The rows of results.jsonl as dictionaries, in input order. Index it by position or by id.

    It is True if every verdict is as expected, and False if some verdict is another, some line was bad, or there was
    a fault. If all that is amiss is an unknown verdict, it raises in an `if`, and so passes for neither.
    """

    def __init__(self, folder: Path, totals: report.Totals) -> None:
        self.folder = folder
        self.counts = {verdict: totals.verdicts[verdict] for verdict in ("proved", "refuted", "unknown", "error")}
        self.exit_status = rows.exit_status(totals.statuses)
        self._summary = str(totals)
        self._lines = (folder / RESULTS).read_bytes().splitlines()  # far smaller than the dictionaries

    def __bool__(self) -> bool:
        if self.exit_status == rows.EXIT_STATUS["unknown"]:
            raise ValueError(f"some verdicts are unknown ({self.counts['unknown']}); look at .exit_status or .counts")
        return self.exit_status == 0

    def __len__(self) -> int:
        return len(self._lines)

    def __iter__(self) -> Iterator[dict[str, Any]]:
        return map(json.loads, self._lines)

    def __getitem__(self, key: int | str) -> dict[str, Any]:
        row = next((row for row in self if row["id"] == key), None) if isinstance(key, str) else self._at(key)
        if row is None:
            raise KeyError(key)
        return row

    def _at(self, position: int) -> dict[str, Any]:
        return dict(json.loads(self._lines[position]))

    def __repr__(self) -> str:
        return f"{self._summary} The report is {self.folder / PAGE}"

    def _repr_html_(self) -> str:
        shown = list(self) if len(self) <= MAX_SHOWN else self._worst_first()
        return report.notebook_table(shown, len(self), self._summary, self.folder / PAGE)

    def _worst_first(self) -> list[dict[str, Any]]:
        ordered = (row for usual in (False, True) for row in self if (row["status"] == "expected") == usual)
        return list(islice(ordered, MAX_SHOWN))


def run_batch(
    statements: run.Statements,
    out: FilePath,
    *,
    jobs: int | None = None,
    timeout: float | None = None,
    memory: int | str | None = None,
    scheduler: str | None = None,
    engine: str = "auto",
    retry: bool = False,
    encoding: str | None = None,
    compiled: bool = True,
    assume: str | None = None,
    on_row: Callable[[dict[str, Any]], None] | None = None,
) -> BatchResult:
    """Decide many statements into the folder `out`, reusing what is already there, as `prover batch` does.

    `statements` is a batch file's path, or an iterable of statements or of dictionaries with a [[claim]] table's keys.
    `on_row` is called with each row as it finishes. A bad statement gives a row; only bad options raise BadInput.
    """
    totals = run.run(
        run.load(statements, encoding, assume),
        Path(out),
        __version__,
        jobs=jobs,
        timeout=timeout,
        memory=memory,
        scheduler=scheduler,
        engine=engine,
        retry=retry,
        compiled=compiled,
        on_row=on_row or (lambda row: None),
        warn=warnings.warn,
    )
    return BatchResult(Path(out), totals)
