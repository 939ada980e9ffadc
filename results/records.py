"""The files of this folder: the statements, and the verdicts and certificates that were published for them."""

import csv
import json
import tomllib
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import prover
from prover.batch import reading
from prover.batch.entries import Entry

HOME = Path(__file__).parent
AUDITS = ("paper", "square", "ndim")
OEIS, OPEN_PROBLEMS, LONG = "oeis", "open-problems", "long"
CHECKED = (*AUDITS, OEIS)
FILES = (*CHECKED, OPEN_PROBLEMS)


class OutOfDate(Exception):
    """A file of statements has changed since its results were published."""


class Verdict(NamedTuple):
    id: str
    verdict: str
    evidence: str
    statement: str  # as it was written, after the definitions that it needs
    details: str  # the counterexample or witness


def claims(home: Path, name: str) -> list[Entry]:
    """As `prover batch` reads them."""
    path = home / f"{name}.toml"
    entries = reading.read(path.read_bytes(), path.name).entries
    if bad := next((entry for entry in entries if entry.error), None):
        raise prover.BadInput(f"{path.name}, line {bad.line}: {bad.error}")
    return entries


def tables(home: Path, name: str) -> list[dict[str, Any]]:
    """Of a file that is not a batch."""
    return list(tomllib.loads((home / f"{name}.toml").read_text("utf-8")).get("claim", []))


def read_rows(path: Path) -> list[dict[str, str]]:
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def write_rows(path: Path, head: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    path.parent.mkdir(exist_ok=True)
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([head, *rows])


def rows_of_batch(folder: Path) -> list[dict[str, Any]]:
    return list(map(json.loads, (folder / "results.jsonl").read_bytes().splitlines()))


def verdicts_of_batch(folder: Path) -> list[Verdict]:
    return [
        Verdict(row["id"], row["verdict"], row["evidence"], row["input"], reported["details"])
        for row, reported in zip(rows_of_batch(folder), read_rows(folder / "report.csv"), strict=True)
    ]


def verdicts_path(home: Path, name: str) -> Path:
    return home / OEIS / "verdicts.csv" if name == OEIS else home / "audits" / f"{name}.csv"


def published(home: Path, name: str) -> list[Verdict]:
    if name == OPEN_PROBLEMS:
        return verdicts_of_batch(home / name)
    return [Verdict(**row) for row in read_rows(verdicts_path(home, name))]


def kept_folder(home: Path, name: str) -> Path:
    """It has ID.zip for some statements of a file whose batch is not published whole."""
    return home / LONG if name == LONG else home / "certificates" / name


def certificates(home: Path, name: str) -> dict[str, Path]:
    if name == OPEN_PROBLEMS:
        rows = rows_of_batch(home / name)
        return {row["id"]: home / name / row["certificate"] for row in rows if "certificate" in row}
    return {path.stem: path for path in kept_folder(home, name).glob("*.zip")}
