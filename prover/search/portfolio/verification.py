"""Checking a certificate file, of any release and within a time limit."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import IO

from chess_encodings import clock
from chess_encodings.errors import TooLarge
from prover.backends import core
from prover.backends.process import SolverStopped
from prover.faults import NotElaborated
from prover.files import FilePath
from prover.kernel.certificate import Certificate, NotACertificate, opened
from prover.kernel.claim import Node
from prover.kernel.printer import is_text_of
from prover.kernel.step import Rejected
from prover.kernel.validation import VACUOUS, has_a_case
from prover.language.parser import stands_for
from prover.search.portfolio.elaboration import replay_with
from prover.search.portfolio.naming import reading_of
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.searcher import Searcher

CHECKABLE = ("certified", "symbolic")  # the evidence that a certificate can give; only release 1.0 wrote the second


class TooCostly(NotACertificate):
    """The file may be a valid certificate, but its replay is past a limit."""


@dataclass(frozen=True)
class Verification:
    """True if the certificate is accepted, and False if it is rejected. Out of time, it is neither."""

    status: str  # accepted, rejected or unknown
    statement: str | None = None
    verdict: str | None = None  # only once accepted
    evidence: str | None = None
    reason: str | None = None
    notes: tuple[str, ...] = ()
    compiled: tuple[str, ...] = ()  # the kernel's loops for which a compiled twin stood in
    _claim: Node | None = field(default=None, repr=False, compare=False)

    def __bool__(self) -> bool:
        if self.status == "unknown":
            raise ValueError(f"the certificate is neither accepted nor rejected: {self.reason}")
        return self.status == "accepted"


@contextmanager
def reading(source: FilePath | IO[bytes], timeout: float | None) -> Iterator[Certificate]:
    """A certificate to replay in time. Raises NotACertificate if the file is none, or would cost too much."""
    try:
        with clock.until(time.monotonic() + Options(timeout=timeout).seconds), opened(source) as certificate:
            yield certificate
    except (TooLarge, MemoryError) as error:
        raise TooCostly(f"too costly to replay: {str(error) or 'out of memory'}") from None


def verify(source: FilePath | IO[bytes], timeout: float | None = None, compiled: bool = True) -> Verification:
    statement = None
    try:
        with core.using(compiled) as used, reading(source, timeout) as certificate:
            statement = reading_of(certificate).text()
            replay_with(searcher := Searcher("auto", trust_solver=False), certificate)
            is_vacuous = not has_a_case(certificate.claim, searcher.ledger, {})
    except Rejected as error:
        return Verification("rejected", statement, reason=str(error))
    except clock.OutOfTime:
        return Verification("unknown", statement, reason=f"the time limit of {timeout:g} s was reached")
    except (SolverStopped, NotElaborated) as error:
        return Verification("unknown", statement, reason=str(error))
    notes = (VACUOUS,) * is_vacuous
    return Verification(
        "accepted",
        statement,
        certificate.verdict,
        "certified",
        notes=notes,
        compiled=tuple(sorted(used)),
        _claim=certificate.claim,
    )


def is_about(checked: Verification, statement: object) -> bool:
    """Whether an accepted certificate's claim has this text, in the spelling of any release or with any names."""
    return checked._claim is not None and (
        is_text_of(statement, checked._claim) or stands_for(statement, checked._claim)
    )
