"""A row of results.jsonl: a finding, with what its entry said and how it compares with that."""

import hashlib
import json
from collections.abc import Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from typing import Any

from prover.batch.entries import Entry
from prover.batch.jobs import Finding
from prover.batch.limits import Limits

Row = dict[str, Any]
DECIDED = ("proved", "refuted")
# Each status with its exit status. The first that any row has is the batch's.
EXIT_STATUS = {"fault": 4, "error": 2, "unexpected": 1, "unknown": 3, "expected": 0}
_OF_THE_BATCH = {"id", "line", "input", "source", "note", "expect", "status", "engine", "limits", "version", "reused"}
_OF_THE_FOLDER = {"certificate", "sha256", "checksum"}


def row_of(entry: Entry, finding: Finding, engine: str, limits: Limits, version: str, reused: bool) -> Row:
    if finding.fault or finding.verdict == "error":
        status = "fault" if finding.fault else "error"
    elif finding.verdict == entry.expect:
        status = "expected"
    else:
        status = "unexpected" if finding.verdict in DECIDED else "unknown"
    row = {"id": entry.id, **finding.fields, "expect": entry.expect, "status": status, "line": entry.line}
    row |= {key: text for key, text in (("source", entry.source), ("note", entry.note)) if text}
    row |= {"input": entry.statement, "engine": engine, "reused": reused}
    if finding.verdict == "unknown" and not finding.fault and not finding.by_accident:
        row |= {"limits": asdict(limits), "version": version}  # the same ones would only give unknown again
    return row


def finding_of(row: Row, certificate: bytes | None) -> Finding:
    return Finding({key: row[key] for key in row if key not in _OF_THE_BATCH | _OF_THE_FOLDER}, certificate)


def exit_status(statuses: Mapping[str, int]) -> int:
    return next((code for status, code in EXIT_STATUS.items() if statuses.get(status)), 0)


def _sealed(body: bytes) -> bytes:
    return b'%s, "checksum": "%s"}\n' % (body, hashlib.sha256(body).hexdigest()[:16].encode())


def encode(row: Row) -> bytes:
    """One line, whose last key is a checksum of all that stands before its comma."""
    return _sealed(json.dumps(row).encode()[:-1])


def decode(line: bytes) -> Row | None:
    """None if the line is torn or was changed."""
    if _sealed(line.rpartition(b', "checksum": "')[0]).rstrip() != line.rstrip():
        return None
    try:
        row: Row = json.loads(line)
    except (ValueError, RecursionError):
        return None
    texts = ("id", "statement", "verdict", "evidence", "expect", "status", "input", "engine")
    return row if all(isinstance(row.get(key), str) for key in texts) else None


def read(path: Path) -> Iterator[Row]:
    """The sound rows of a file."""
    with open(path, "rb") as file:
        yield from filter(None, map(decode, file))
