"""The files of this folder: the statements, and the verdicts that were published for them."""

import csv
import json
import tomllib
from pathlib import Path
from typing import NamedTuple

AUDITS = ("paper", "square", "ndim")
OPEN_PROBLEMS = "open-problems"
FILES = (*AUDITS, OPEN_PROBLEMS)


class OutOfDate(Exception):
    """A file of statements has changed since its verdicts were published."""


class Verdict(NamedTuple):
    id: str
    verdict: str
    evidence: str
    statement: str  # as it was written
    details: str  # the counterexample or witness


def claims(home: Path, name: str) -> list[dict[str, str]]:
    return list(tomllib.loads((home / f"{name}.toml").read_text("utf-8")).get("claim", []))


def verdicts_of_batch(folder: Path) -> list[Verdict]:
    with open(folder / "report.csv", encoding="utf-8-sig", newline="") as file:
        details = [row["details"] for row in csv.DictReader(file)]
    rows = map(json.loads, (folder / "results.jsonl").read_bytes().splitlines())
    return [
        Verdict(row["id"], row["verdict"], row["evidence"], row["input"], text)
        for row, text in zip(rows, details, strict=True)
    ]


def verdicts_path(home: Path, audit: str) -> Path:
    return home / "audits" / f"{audit}.csv"


def write_verdicts(path: Path, verdicts: list[Verdict]) -> None:
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([Verdict._fields, *verdicts])


def published(home: Path, name: str) -> list[Verdict]:
    if name == OPEN_PROBLEMS:
        return verdicts_of_batch(home / name)
    with open(verdicts_path(home, name), encoding="utf-8", newline="") as file:
        return [Verdict(**row) for row in csv.DictReader(file)]
