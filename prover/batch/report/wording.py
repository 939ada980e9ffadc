"""What every report, and the terminal, says of a batch and its rows."""

import re
from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from prover.batch.folder import RESULTS
from prover.batch.limits import memory_text
from prover.batch.rows import Row
from prover.output.text import MAX_LINE, bindings_text, example_lines

COLUMNS = ("Id", "Claim", "Source", "Verdict", "Evidence", "Counterexample, witness or reason", "Seconds")
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]+")


@dataclass
class Totals:
    verdicts: Counter[str] = field(default_factory=Counter)
    statuses: Counter[str] = field(default_factory=Counter)
    reused: int = 0

    def add(self, row: Row) -> None:
        self.verdicts[row["verdict"]] += 1
        self.statuses[row["status"]] += 1
        self.reused += row["reused"]

    def __str__(self) -> str:
        count, faults = self.verdicts.total(), self.statuses["fault"]
        words = {"proved": "proved", "refuted": "refuted", "unknown": "unknown", "error": "with bad input"}
        found = ", ".join(f"{self.verdicts[key]:,} {word}" for key, word in words.items() if self.verdicts[key])
        others = count - self.statuses["expected"]
        text = f"{count:,} statement{'s' * (count != 1)}: {found}. "
        text += f"{others:,} not as expected." if others else "All as expected."
        return text + f" {faults:,} met an internal fault." * bool(faults)


def one_line(text: str) -> str:
    """With nothing that could move a terminal's cursor, end a table's row, or turn text around."""
    return text if text.isprintable() else _UNPRINTABLE.sub(" ", text)


def verdict_text(row: Row) -> str:
    if row["status"] in ("fault", "error"):
        return str(row["status"])
    expected = f" (expected {row['expect']})" if row["expect"] != "proved" or row["status"] == "unexpected" else ""
    return str(row["verdict"]) + (" (as expected)" if expected and row["status"] == "expected" else expected)


def details(row: Row) -> list[str]:
    """The counterexample, or why there is no verdict."""
    lines = []
    if reason := row.get("reason"):
        lines.append(f"line {row['line']}: " + reason.partition("\n")[0] if row["verdict"] == "error" else reason)
    if example := row.get("counterexample") or row.get("witness"):
        lines += [f"at {bindings_text(example)}"] if example["bindings"] else []
        lines += example_lines(example)
    lines += [f"established: {bound}" for bound in row.get("bounds", ())]
    lines = [line.strip().replace("--json", RESULTS) for line in lines]
    return [one_line(line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]} ...") for line in lines]


@dataclass(frozen=True)
class Heading:
    """What a report says of the whole batch."""

    title: str
    summary: str
    notes: list[str]
    provenance: str


def heading_of(header: dict[str, Any], totals: Totals) -> Heading:
    origin = header["input"]
    title = origin.get("title") or f"Results of {origin['name']}"
    notes = [f"{origin['name']}: {note}" for note in origin.get("notes", ())]
    return Heading(title, str(totals), notes, _provenance(header))


def _provenance(header: dict[str, Any]) -> str:
    timeout, memory = header["limits"]["timeout"], header["limits"]["memory"]
    limits = [f"{timeout:g} s" if timeout else "no time limit", *([memory_text(memory)] if memory else [])]
    versions = ", ".join(f"{name} {version}" for name, version in header["versions"].items())
    return f"Started {header['started']}. Default limits for a statement: {', '.join(limits)}. Versions: {versions}."
