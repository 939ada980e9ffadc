"""Each statement, joined with its published verdict and certificate. No statement is decided here."""

from dataclasses import dataclass
from pathlib import Path

import records
from records import FILES, LONG, OPEN_PROBLEMS, OutOfDate, Verdict

from prover.batch.entries import Entry
from prover.kernel.certificate import opened
from prover.language import parse

# Phrases by which a note sorts its statement.
FINITE, READING, ADDED = "finite range only:", "reading:", "not in the sources"


@dataclass(frozen=True)
class Finding:
    id: str
    verdict: str
    evidence: str
    statement: str
    details: str
    source: str
    note: str
    certificate: str | None  # its path from this folder, if it is kept

    @property
    def claim(self) -> str:
        return self.id.partition(".")[0]

    def says(self, phrase: str) -> bool:
        return phrase in self.note.lower()


def _verdict_in(certificate: Path, claim: Entry) -> str:
    """This reads the certificate and does not replay it, which can take minutes."""
    with opened(certificate) as content:
        if content.claim != parse(claim.statement):
            raise OutOfDate(f"{certificate} is not a certificate of {claim.id} as it is stated")
        return content.verdict


def _slow_verdict(claim: Entry, certificate: Path | None) -> Verdict:
    """No verdicts are published for long.toml, so a kept certificate is the only record."""
    verdict, evidence = (_verdict_in(certificate, claim), "certified") if certificate else ("unknown", "none")
    return Verdict(claim.id, verdict, evidence, claim.statement, "")


def of_file(home: Path, name: str) -> list[Finding]:
    claims, kept = records.claims(home, name), records.certificates(home, name)
    if name == LONG:
        verdicts = [_slow_verdict(claim, kept.get(claim.id)) for claim in claims]
    else:
        verdicts = records.published(home, name)
    if [(claim.id, claim.statement) for claim in claims] != [(row.id, row.statement) for row in verdicts]:
        raise OutOfDate(f"the published verdicts are not those of {name}.toml, so run that file too")
    if strays := sorted(kept.keys() - {claim.id for claim in claims}):
        raise OutOfDate(f"{kept[strays[0]]} belongs to no claim of {name}.toml")
    found = []
    for claim, row in zip(claims, verdicts, strict=True):
        path = kept.get(claim.id)
        # The manifest of a whole batch ties its rows to their certificates already.
        if path and name != OPEN_PROBLEMS and _verdict_in(path, claim) != row.verdict:
            raise OutOfDate(f"{path} does not have the published verdict of {claim.id}")
        link = path.relative_to(home).as_posix() if path else None
        found.append(Finding(*row, claim.source or "", claim.note or "", link))
    return found


def of_all_files(home: Path) -> dict[str, list[Finding]]:
    return {name: of_file(home, name) for name in (*FILES, LONG)}
