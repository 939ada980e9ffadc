"""Reading a certificate file, and replaying it. Nothing in it is run, and nothing is written."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from typing import IO, Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel.claim import Node
from prover.kernel.codec import decode_bounds, decode_node, decode_subject
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.limits import MAX_ARCHIVE_BYTES, MAX_JSON_BYTES
from prover.kernel.printer import is_text_of
from prover.kernel.rules import CHECKERS
from prover.kernel.step import Opener, Rejected, Step, as_list, require
from prover.kernel.validation import has_a_case, validate

FORMAT = 2
ROW_VALUES = 4  # the most numbers in an item of `rows`
MANIFEST = "certificate.json"
MAX_JSON_VALUES = 6_000_000
MAX_REPEATED = 2**27  # numbers that the runs of a manifest stand for
_DAMAGE = (EOFError, zipfile.BadZipFile, zlib.error)


class NotACertificate(BadInput):
    """The file cannot be read as a certificate of a known format."""


@dataclass(frozen=True)
class Certificate:
    claim: Node
    verdict: str  # "proved" or "refuted"
    steps: tuple[Step, ...]
    source: object = None  # the statement with the user's own names; the kernel neither checks nor prints it


@contextmanager
def opened(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Certificate]:
    """The certificate in a zip file. Its LRAT proofs can be read until the block ends."""
    try:
        archive = zipfile.ZipFile(source)
        check_sizes(archive)
        if len(set(archive.namelist())) != len(archive.namelist()):
            raise ValueError("two of its files have the same name")
        if any(m.flag_bits & 0x61 or m.compress_type not in (0, zipfile.ZIP_DEFLATED) for m in archive.infolist()):
            raise ValueError("it is encrypted, or compressed by a method other than deflate")
        with archive.open(MANIFEST) as file:
            raw = file.read(MAX_JSON_BYTES + 1)
        certificate = decode_manifest(raw, partial(_opener, archive))
    except (*_DAMAGE, OSError, ValueError, KeyError, RecursionError, NotImplementedError, OverflowError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).strip('"')
        raise NotACertificate(f"not a certificate: {cause[:300]}") from None
    with archive:
        yield certificate


def check_sizes(archive: zipfile.ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_ARCHIVE_BYTES:
        raise ValueError(f"it unpacks to more than {MAX_ARCHIVE_BYTES:,} bytes")


def is_too_long(manifest: bytes) -> bool:
    return len(manifest) > MAX_JSON_BYTES or sum(map(manifest.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES


def _opener(archive: zipfile.ZipFile, name: Any) -> Opener:
    tick()
    require(isinstance(name, str) and name in archive.NameToInfo, "an LRAT proof is missing")
    archive.open(name).close()  # a damaged header shows now
    return lambda: io.BufferedReader(archive.open(name))  # type: ignore[type-var]


def is_item(value: Any) -> bool:
    return isinstance(value, list | tuple) and len(value) <= ROW_VALUES and all(type(x) is int for x in value)


class _Runs:
    """Format 2 may write a list of numbers as `{"runs": [[number, times], ...]}`, as for a cube of many axes.

    It may write many lists of a few items as `{"items": [a, b, c], "rows": "0 1;2 0"}`, which is [[a, b], [c, a]].
    """

    def __init__(self) -> None:
        self._left = MAX_REPEATED

    def __call__(self, data: dict[str, Any]) -> Any:
        if list(data) == ["items", "rows"]:
            return self._rows(data["items"], data["rows"])
        if list(data) != ["runs"]:
            return data
        numbers = []
        for run in data["runs"] if isinstance(data["runs"], list) else [None]:
            match run:
                case [int(number), int(times)] if 0 < times <= self._left:
                    numbers += [number] * times
                    self._left -= times
                case _:
                    raise ValueError(f"a run is malformed, or its {MANIFEST} is past the limit on size")
        return numbers

    def _rows(self, items: Any, rows: Any) -> list[tuple[Any, ...]]:
        """An item is a short list of numbers, so what this stands for is in proportion to its text."""
        if not (isinstance(items, list) and isinstance(rows, str)):
            raise ValueError("its rows are malformed")
        self._left -= ROW_VALUES * (4 * (rows.count(";") + 1) + rows.count(" "))
        if self._left < 0 or not all(type(item) is list and is_item(item) for item in items):  # no rows of rows
            raise ValueError(f"an item is malformed, or its {MANIFEST} is past the limit on size")
        named = {str(number): tuple(item) for number, item in enumerate(items)}
        return [tuple(map(named.__getitem__, row.split(" ") if row else ())) for row in rows.split(";")]


def decode_manifest(raw: bytes, opener: Callable[[Any], Opener]) -> Certificate:
    if is_too_long(raw):
        raise ValueError(f"its {MANIFEST} is past the limit on size")
    match data := json.loads(raw, object_hook=_Runs()):
        case {"format": int(number)} if number > FORMAT:
            raise BadInput(
                f"it has format {number}, and this version reads up to format {FORMAT}; upgrade chess-prover"
            )
        case {"format": 1 | 2, "claim": tree, "verdict": "proved" | "refuted" as verdict, "proof": list(steps)}:
            claim = decode_node(tree, "truth")
            is_faithful = "statement" not in data or is_text_of(data["statement"], claim)
            require(is_faithful, "the statement is not the text of the claim")
            return Certificate(claim, verdict, tuple(_decode_step(step, opener) for step in steps), data.get("source"))
    raise BadInput(f"its {MANIFEST} lacks a valid format, claim, verdict or proof")


def _decode_step(data: Any, opener: Callable[[Any], Opener]) -> Step:
    match data:
        case {"rule": str(rule), "subject": subject, "bounds": bounds, "data": dict(evidence)}:
            lrat = opener(data["lrat"]) if "lrat" in data else None
            lrats = tuple(map(opener, as_list(data.get("lrats", ()))))
            return Step(rule, decode_subject(subject), decode_bounds(bounds), evidence, lrat, lrats)
    raise BadInput("a step is malformed")


def verdict_of(claim: Node, evaluator: Evaluator) -> str:
    """The one place where facts become a verdict."""
    return {True: "proved", False: "refuted", None: "unknown"}[evaluator.truth(claim, {})]


def replay(certificate: Certificate) -> bool:
    """Check each step, and then the verdict. A return means that it is certified.

    The result says whether the claim holds only vacuously.
    """
    replay_into(ledger := Ledger(CHECKERS), certificate)
    return not has_a_case(certificate.claim, ledger.view, {})


def replay_into(ledger: Ledger, certificate: Certificate, steps: Iterable[tuple[int, Step]] | None = None) -> None:
    """`steps`, each with its number, may stand in for the certificate's own."""
    place = "the claim is bad input: "
    try:
        validate(certificate.claim)
        for number, step in enumerate(certificate.steps, 1) if steps is None else steps:
            place = f"step {number} ({step.rule[:40]!r}): "
            ledger.admit(step)
        place = ""
        verdict = verdict_of(certificate.claim, evaluator := Evaluator(ledger.view))
        doubt = f", and the claim may have no value: {evaluator.doubt}" if evaluator.doubt else ""
        require(verdict == certificate.verdict, f"the steps do not give the verdict{doubt}")
    except PastLimit as error:
        raise TooLarge(f"{place}{error}") from None
    except (Rejected, BadInput) as error:
        raise Rejected(f"{place}{error}") from None
    except _DAMAGE as error:
        raise NotACertificate(f"not a certificate: {error}") from None
