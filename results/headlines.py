"""The theorems with which README.md opens, as headlines.toml chooses them."""

from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import records
from findings import Finding

import prover


class Headline(NamedTuple):
    id: str
    title: str
    lean: bool = False


def read(home: Path) -> list[Headline]:
    try:
        return [Headline(**table) for table in records.tables(home, "headlines")]
    except TypeError:
        raise prover.BadInput("a claim of headlines.toml has the keys id and title, and perhaps lean") from None


def _cited(finding: Finding, name: str) -> Finding:
    """The sources in an audit leave out the name of its text."""
    return replace(finding, source=f"{name}, {finding.source}".rstrip(", ")) if name in records.AUDITS else finding


def theorems(home: Path, found: dict[str, list[Finding]]) -> list[tuple[Headline, Finding]]:
    known, pairs = {finding.id: _cited(finding, name) for name in found for finding in found[name]}, []
    for headline in read(home):
        finding = known.get(headline.id)
        if finding is None:
            raise prover.BadInput(f"headlines.toml names {headline.id}, which is in no file of statements")
        if finding.certificate is None:
            advice = "run its file, or for long.toml put the certificate in long/"
            raise records.OutOfDate(f"the headline {headline.id} has no kept certificate: {advice}")
        if finding.verdict != "proved":
            raise prover.BadInput(f"the headline {headline.id} is {finding.verdict}, so it is no theorem")
        pairs.append((headline, finding))
    return pairs
