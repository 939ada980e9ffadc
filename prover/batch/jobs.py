"""The jobs that decide and confirm a statement. A job is a function that runs in a process which can be killed."""

import io
from dataclasses import dataclass
from typing import Any

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.faults import Fault
from prover.kernel.certificate import Certificate
from prover.kernel.printer import text
from prover.language import read
from prover.search.portfolio import archive, run
from prover.search.portfolio.outcome import Options, certificate_of, had_accident
from prover.search.portfolio.verification import CHECKABLE, TooCostly, is_about, verify


@dataclass(frozen=True)
class Finding:
    fields: dict[str, Any]  # those of `check --json`
    certificate: bytes | None = None
    fault: bool = False
    by_accident: bool = False  # it is unknown for a reason that need not recur

    @property
    def verdict(self) -> str:
        return str(self.fields["verdict"])


def undecided(
    statement: str, verdict: str, reason: str, *, seconds: float = 0, fault: bool = False, by_accident: bool = False
) -> Finding:
    fields = {"statement": statement, "verdict": verdict, "evidence": "none", "engines": [], "seconds": seconds}
    return Finding({**fields, "reason": reason}, fault=fault, by_accident=by_accident)


def warm_up() -> None:
    """Build the parser and load the tactics, on no statement's time."""
    run.check("distance(K, 2, a1, b2) = 1", Options())


def canonical(statement: str) -> str:
    return read(statement).text()


def packed(certificate: Certificate) -> bytes:
    file = io.BytesIO()
    try:
        archive.write(certificate, file)
    except PastLimit as error:  # a row's verdict has to come with its certificate
        raise TooLarge(f"it is {certificate.verdict}, but {error}") from None
    return file.getvalue()


def decide(source: run.Source, options: Options) -> Finding:
    try:
        outcome = run.check(source, options)
    except BadInput as error:
        return undecided(source if isinstance(source, str) else text(source), "error", str(error))
    certificate = certificate_of(outcome)
    return Finding(outcome.to_json(), packed(certificate) if certificate else None, by_accident=had_accident(outcome))


def confirm(statement: str, finding: Finding, compiled: bool) -> str:
    """The statement's canonical text, if the finding's certificate verifies and gives it the finding's verdict."""
    try:
        claim, checked = canonical(statement), verify(io.BytesIO(finding.certificate or b""), compiled=compiled)
    except BadInput as error:
        raise (TooLarge if isinstance(error, TooCostly) else Fault)(error.cause) from None
    if checked.status == "unknown":
        raise TooLarge(checked.reason)
    if not checked:
        raise Fault(f"the kernel rejected the certificate: {checked.reason}")
    said, verdict, evidence = (finding.fields.get(key) for key in ("statement", "verdict", "evidence"))
    if verdict != checked.verdict or evidence not in CHECKABLE or not all(is_about(checked, s) for s in (claim, said)):
        raise Fault("the certificate is for another statement or verdict")
    return claim
