"""The referee's report in its order, with refutations first, and the limits on what it may cost.

Only the claims that are typeset stay in memory. Of the others there is just the place in the file.
"""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import IO

from prover.batch import rows
from prover.batch.executor import Executor
from prover.batch.report import illustration
from prover.batch.report.claims import Claim, typeset_claim, verbatim_claim
from prover.batch.report.illustration import Illustration
from prover.batch.rows import Row

MAX_TYPESET, TYPESETTING_SECONDS = 400, 5.0
MAX_PICTURES, PICTURE_SECONDS = 100, 10.0
_TITLES = {"refuted": "Refuted", "unknown": "Not decided", "error": "Not understood", "proved": "Proved"}


@dataclass
class Section:
    """The claims with one verdict. Those that are not as expected come first."""

    verdict: str
    title: str
    results: IO[bytes]
    places: list[int]
    unexpected: int
    typeset: list[Claim] = field(default_factory=list)  # the first ones

    def __len__(self) -> int:
        return len(self.places)

    def __iter__(self) -> Iterator[Claim]:
        yield from self.typeset
        yield from map(verbatim_claim, self.rows(len(self.typeset)))

    def rows(self, start: int = 0) -> Iterator[Row]:
        for place in self.places[start:]:
            self.results.seek(place)
            yield json.loads(self.results.readline())


def sections_of(results: IO[bytes], executor: Executor) -> list[Section]:
    """They read from the open file."""
    sections = _sorted(results)
    _typeset(sections)
    for section in sections:
        if section.verdict == "refuted":
            section.typeset = list(_illustrated(section.typeset, executor))
    return sections


def _sorted(results: IO[bytes]) -> list[Section]:
    places, place = {verdict: (list[int](), list[int]()) for verdict in _TITLES}, 0
    for line in results:
        if row := rows.decode(line):
            places[row["verdict"]][row["status"] == "expected"].append(place)
        place += len(line)
    listed = (
        Section(verdict, _TITLES[verdict], results, unusual + usual, len(unusual))
        for verdict, (unusual, usual) in places.items()
    )
    return list(filter(len, listed))


def _typeset(sections: list[Section]) -> None:
    deadline = time.monotonic() + TYPESETTING_SECONDS
    in_order = ((section, row) for section in sections for row in section.rows())
    for number, (section, row) in enumerate(in_order):
        if number == MAX_TYPESET or time.monotonic() > deadline:
            return
        section.typeset.append(typeset_claim(row))


def _illustrated(claims: list[Claim], executor: Executor) -> Iterator[Claim]:
    deadline = time.monotonic() + PICTURE_SECONDS
    for number, claim in enumerate(claims):
        is_affordable = number < MAX_PICTURES and time.monotonic() < deadline
        yield replace(claim, picture=_picture(claim.row, executor) if is_affordable else Illustration())


def _picture(row: Row, executor: Executor) -> Illustration | None:
    try:
        return executor.run(illustration.illustrate, (row,), 2 * illustration.SECONDS, lambda: None)
    except Exception:  # whatever goes wrong with a picture, the verdicts are worth more
        return Illustration()
