"""Reading a certificate file, and replaying it. Nothing in it is run, and nothing is written."""

import io
import json
import os
import zipfile
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import IO, Any

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel.claim import Node
from prover.kernel.codec import decode_bounds, decode_node, decode_subject
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Checker, Ledger
from prover.kernel.limits import MAX_ARCHIVE_BYTES, MAX_JSON_BYTES
from prover.kernel.printer import text
from prover.kernel.step import Rejected, Step, require
from prover.kernel.steps import CHECKERS

FORMAT = 1
MANIFEST = "certificate.json"
MAX_JSON_VALUES = 6_000_000
_DAMAGE = (EOFError, zipfile.BadZipFile, zlib.error)


class NotACertificate(BadInput):
    """The file cannot be read as a certificate of a known format."""


@dataclass(frozen=True)
class Certificate:
    claim: Node
    verdict: str  # "proved" or "refuted"
    steps: tuple[Step, ...]


@contextmanager
def opened(source: str | os.PathLike[str] | IO[bytes]) -> Iterator[Certificate]:
    """The certificate in a zip file. Its LRAT proofs can be read until the block ends."""
    try:
        archive = zipfile.ZipFile(source)
        if sum(member.file_size for member in archive.infolist()) > MAX_ARCHIVE_BYTES:
            raise ValueError(f"it unpacks to more than {MAX_ARCHIVE_BYTES:,} bytes")
        if len(set(archive.namelist())) != len(archive.namelist()):
            raise ValueError("two of its files have the same name")
        if any(m.flag_bits & 0x61 or m.compress_type not in (0, zipfile.ZIP_DEFLATED) for m in archive.infolist()):
            raise ValueError("it is encrypted, or compressed by a method other than deflate")
        with archive.open(MANIFEST) as file:
            raw = file.read(MAX_JSON_BYTES + 1)
        if len(raw) > MAX_JSON_BYTES or sum(map(raw.count, (b",", b"[", b"{"))) > MAX_JSON_VALUES:
            raise ValueError(f"its {MANIFEST} is past the limit on size")
        certificate = _decode(json.loads(raw), archive)
    except (*_DAMAGE, OSError, ValueError, KeyError, RecursionError, NotImplementedError, OverflowError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else str(error).strip('"')
        raise NotACertificate(f"not a certificate: {cause[:300]}") from None
    with archive:
        yield certificate


def _decode(data: Any, archive: zipfile.ZipFile) -> Certificate:
    match data:
        case {"format": int(number)} if number > FORMAT:
            raise BadInput(f"it has format {number}, and this version reads format {FORMAT}; upgrade chess-prover")
        case {"format": 1, "claim": tree, "verdict": "proved" | "refuted" as verdict, "proof": list(steps)}:
            claim = decode_node(tree, "truth")
            require(data.get("statement", text(claim)) == text(claim), "the statement is not the text of the claim")
            return Certificate(claim, verdict, tuple(_decode_step(step, archive) for step in steps))
    raise BadInput(f"its {MANIFEST} lacks a valid format, claim, verdict or proof")


def _decode_step(data: Any, archive: zipfile.ZipFile) -> Step:
    def opener(name: Any) -> Callable[[], IO[bytes]]:
        require(isinstance(name, str) and name in archive.NameToInfo, "an LRAT proof is missing")
        archive.open(name).close()  # a damaged header shows now
        return lambda: io.BufferedReader(archive.open(name))  # type: ignore[type-var]

    match data:
        case {"rule": str(rule), "subject": subject, "bounds": bounds, "data": dict(evidence)}:
            lrat = opener(data["lrat"]) if "lrat" in data else None
            return Step(rule, decode_subject(subject), decode_bounds(bounds), evidence, lrat)
    raise BadInput("a step is malformed")


def verdict_of(claim: Node, ledger: Ledger) -> str:
    """The one place where facts become a verdict."""
    return {True: "proved", False: "refuted", None: "unknown"}[Evaluator(ledger).truth(claim, {})]


def replay(certificate: Certificate, checkers: Mapping[str, Checker] = CHECKERS) -> None:
    """Check each step, and then the verdict. With the default checkers, a return means that it is certified."""
    replay_into(Ledger(checkers), certificate)


def replay_into(ledger: Ledger, certificate: Certificate) -> None:
    place = ""
    try:
        for number, step in enumerate(certificate.steps, 1):
            place = f"step {number} ({step.rule[:40]!r}): "
            ledger.admit(step)
        place = ""
        require(verdict_of(certificate.claim, ledger) == certificate.verdict, "the steps do not give the verdict")
    except PastLimit as error:
        raise TooLarge(f"{place}{error}") from None
    except (Rejected, BadInput) as error:
        raise Rejected(f"{place}{error}") from None
    except _DAMAGE as error:
        raise NotACertificate(f"not a certificate: {error}") from None
