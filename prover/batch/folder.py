"""The folder that a batch writes, in format 1. docs/batches.md describes its files.

A certificate is in place before its row is appended, and a row is appended whole or not at all. A run starts by moving
all rows to earlier.jsonl, so results.jsonl never has two for one statement, and ends by putting them in input order.
"""

import errno
import fcntl
import hashlib
import json
import os
import re
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

from chess_encodings.errors import BadInput
from prover.batch import rows
from prover.batch.rows import DECIDED, Row
from prover.files import replacing, write_text
from prover.search.portfolio.checkpoint import Shelf

FORMAT = 1
MANIFEST, RESULTS, EARLIER, CERTIFICATES, LOCK = "batch.json", "results.jsonl", "earlier.jsonl", "certificates", ".lock"
REPORTS = MARKDOWN, PAGE, SHEET, LATEX = ("report.md", "report.html", "report.csv", "report.tex")
CHECKPOINTS = "checkpoints"
SYNC_SECONDS = 0.5  # a result that took less is cheaper to find again after a power cut than to force to the disk
_CERTIFICATE = re.compile(rf"{CERTIFICATES}/[A-Za-z0-9_-]+-[0-9a-f]{{12}}\.zip")
Place = tuple[int, int]  # a line's offset and length


def read_manifest(path: Path) -> dict[str, Any]:
    try:
        manifest = json.loads((path / MANIFEST).read_bytes())
    except FileNotFoundError:
        raise BadInput(f"not a batch's folder: it has no {MANIFEST}") from None
    except (ValueError, RecursionError):
        manifest = None
    match manifest:
        case {"format": int(number)} if number > FORMAT:
            raise BadInput(f"it has format {number}, and this version reads format {FORMAT}; upgrade chess-prover")
        case {"format": 1}:
            return dict(manifest)
    raise BadInput(f"not a batch's folder: its {MANIFEST} is damaged, or is another program's")


def certificate_path(path: Path, row: Row) -> Path | None:
    """None unless the row names a plain file in the folder's own `certificates`."""
    name = row.get("certificate")
    return path / name if isinstance(name, str) and _CERTIFICATE.fullmatch(name) and (path / name).is_file() else None


def sha256_of(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _key(statement: str, engine: str) -> bytes:
    """Indexes the earlier rows in memory, and is never stored. It is a hash only so that the index stays small."""
    return hashlib.sha256(" ".join([engine, *statement.split()]).encode(errors="backslashreplace")).digest()


@contextmanager
def opened(path: Path, header: dict[str, Any]) -> Iterator["Folder"]:
    """The folder, for this run alone. The system lifts the lock however the process ends."""
    if path.exists() and not path.is_dir():
        raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(path))
    path.mkdir(parents=True, exist_ok=True)
    if not (path / LOCK).exists():
        _check_ownership(path)
    with ExitStack() as stack:
        try:
            fcntl.flock(stack.enter_context(open(path / LOCK, "ab")), fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            raise BadInput(f"another batch is running in {path}: wait for it, or choose another folder") from None
        _check_ownership(path)
        yield Folder(path, header, stack)


def _check_ownership(path: Path) -> None:
    taken = [name for name in (MANIFEST, RESULTS, EARLIER, *REPORTS) if (path / name).exists()]
    try:
        if taken:
            read_manifest(path)
    except BadInput as error:
        raise BadInput(f"{path} already has {taken[0]}, so choose another folder ({error})") from None


class Folder:
    def __init__(self, path: Path, header: dict[str, Any], stack: ExitStack) -> None:
        self.path = path
        self._header = {"format": FORMAT, **header}
        self._write_manifest(finished=False)
        (path / CERTIFICATES).mkdir(exist_ok=True)
        for name in REPORTS:
            (path / name).unlink(missing_ok=True)
        self._stored = self._set_aside()
        self._earlier = stack.enter_context((path / EARLIER).open("rb"))
        self._results = stack.enter_context((path / RESULTS).open("a+b", buffering=0))
        self._results.truncate(0)
        self._writing = threading.Lock()
        self._end = 0
        self._places: dict[int, Place] = {}
        self._superseded: set[bytes] = set()
        self._needed: set[str] = set()

    def _write_manifest(self, **more: Any) -> None:
        write_text(self.path / MANIFEST, json.dumps({**self._header, **more}, indent=2) + "\n")

    def _set_aside(self) -> dict[bytes, Place]:
        """Move the last run's rows to the earlier ones. The latest row of a statement counts, or its latest verdict."""
        stored: dict[bytes, Place] = {}
        decided = set()
        with replacing(self.path / EARLIER) as target:
            for name in (EARLIER, RESULTS):
                with suppress(FileNotFoundError), open(self.path / name, "rb") as source:
                    for line in source:
                        row = rows.decode(line)
                        if row is None or (row["verdict"] not in DECIDED and "limits" not in row):
                            continue
                        key = _key(row["input"], row["engine"])
                        if row["verdict"] in DECIDED:
                            decided.add(key)
                        elif key in decided:
                            continue
                        stored[key] = target.tell(), target.write(line.rstrip() + b"\n")
        return stored

    def shelf(self, statement: str) -> Shelf:
        """Where the statement's finished steps are kept until it has a verdict."""
        return Shelf.of(self.path / CHECKPOINTS, statement)

    def stored(self, statement: str, engine: str) -> tuple[Row, bytes | None] | None:
        """What an earlier run found, with its certificate if that is still there. Nothing here is verified."""
        place = self._stored.get(_key(statement, engine)) if self._stored else None
        row = place and rows.decode(os.pread(self._earlier.fileno(), place[1], place[0]))
        if not row:
            return None
        path = certificate_path(self.path, row)
        with suppress(OSError):
            return row, path.read_bytes() if path else None
        return row, None

    def add(self, number: int, row: Row, certificate: bytes | None) -> None:
        """Record the row of the batch's entry with this number."""
        sync = row["seconds"] > SYNC_SECONDS and not row["reused"]
        if certificate is not None:
            digest = hashlib.sha256(certificate).hexdigest()
            stem = re.sub(r"[^A-Za-z0-9]+", "-", row["id"])[:60].strip("-") or "claim"
            row |= {"certificate": f"{CERTIFICATES}/{stem}-{digest[:12]}.zip", "sha256": digest}
            self._save(f"{self.path}/{row['certificate']}", certificate, sync, row["reused"])
        line = rows.encode(row)
        with self._writing:
            self._append(line)
            self._places[number] = self._end - len(line), len(line)
            self._needed.add(row.get("certificate", ""))
            if self._stored and (certificate is not None or "limits" in row):
                self._note_superseded(row)
        if sync:
            os.fsync(self._results.fileno())
        if certificate is not None:
            self.shelf(row["input"]).clear()

    def _note_superseded(self, row: Row) -> None:
        """A verdict gives way only to a verdict: it may have failed to verify for lack of memory alone."""
        key = _key(row["input"], row["engine"])
        if key in self._stored:
            offset, length = self._stored[key]
            if "certificate" in row or "limits" in json.loads(os.pread(self._earlier.fileno(), length, offset)):
                self._superseded.add(key)

    def _save(self, name: str, certificate: bytes, sync: bool, reused: bool) -> None:
        if reused and os.path.isfile(name) and Path(name).read_bytes() == certificate:
            return
        draft = f"{name}.{threading.get_ident()}.part"
        try:
            with open(draft, "wb") as file:
                file.write(certificate)
                if sync:
                    file.flush()
                    os.fsync(file.fileno())
            os.replace(draft, name)
        except OSError as error:
            Path(draft).unlink(missing_ok=True)
            raise OSError(error.errno, error.strerror, name) from None

    def _append(self, line: bytes) -> None:
        try:
            written = 0
            while written < len(line):
                written += self._results.write(line[written:])
        except OSError as error:
            self._results.truncate(self._end)
            raise OSError(error.errno, error.strerror, str(self.path / RESULTS)) from None
        self._end += len(line)

    def put_in_order(self) -> None:
        """Sort the rows. Earlier ones are kept only for statements that this batch does not have."""
        with replacing(self.path / RESULTS) as target:
            for _, (offset, length) in sorted(self._places.items()):
                target.write(os.pread(self._results.fileno(), length, offset))
        kept = [place for key, place in self._stored.items() if key not in self._superseded]
        with replacing(self.path / EARLIER) as target:
            for offset, length in kept:
                target.write(line := os.pread(self._earlier.fileno(), length, offset))
                self._needed.add(json.loads(line).get("certificate", ""))
        if not kept:
            (self.path / EARLIER).unlink()
        for name in (f"{CERTIFICATES}/{name}" for name in os.listdir(self.path / CERTIFICATES)):
            if name not in self._needed and _CERTIFICATE.fullmatch(re.sub(r"\.\d+\.part$", "", name)):
                (self.path / name).unlink()
        for name in (MANIFEST, RESULTS, EARLIER, *REPORTS):
            for draft in self.path.glob(f".{name}.*.part"):
                draft.unlink()
        with suppress(OSError):
            (self.path / CHECKPOINTS).rmdir()

    def seal(self, totals: dict[str, Any]) -> None:
        hashes = {name: sha256_of(self.path / name) for name in (RESULTS, *REPORTS)}
        self._write_manifest(finished=True, totals=totals, sha256=hashes)
