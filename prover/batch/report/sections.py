"""The referee's report in its order, with refutations first, and the limits on what it may cost.

Only the claims that are typeset stay in memory. Of the others there is just the place in the file.
"""

import json
import time
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import islice
from typing import IO

from prover.batch import rows
from prover.batch.executor import Executor
from prover.batch.report import illustration
from prover.batch.report.claims import Claim, typeset_claim
from prover.batch.report.illustration import Illustration
from prover.batch.rows import Row

MAX_TYPESET, TYPESETTING_SECONDS = 500, 20.0
MAX_PICTURES, PICTURE_SECONDS = 100, 20.0
_TITLES = {"refuted": "Refuted", "unknown": "Not decided", "error": "Not understood", "proved": "Proved"}


@dataclass
class Section:
    """The claims with one verdict. Those that are not as expected come first."""

    verdict: str
    title: str
    results: IO[bytes]
    places: list[int]
    unexpected: int
    typeset: list[Claim] = field(default_factory=list)  # the first ones; the rest are shown as text

    def __len__(self) -> int:
        return len(self.places)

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
    """Typesetting a claim costs more than deciding an easy one, so a long batch has it only where it counts."""
    deadline = time.thread_time() + TYPESETTING_SECONDS  # not the wall's: a busy machine writes the same report
    is_long = sum(map(len, sections)) > MAX_TYPESET
    in_order = ((section, row) for section in sections for row in section.rows())
    for section, row in islice(in_order, MAX_TYPESET):
        if time.thread_time() > deadline or (is_long and (row["verdict"], row["status"]) == ("proved", "expected")):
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
