"""The sequences of oeis.toml, and how far measure.py got with each."""

import operator
import re
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import records
from records import OEIS

import prover
from prover.batch.entries import Entry

SECONDS, MOST_TERMS = 60, 100  # where a measurement stops
OUT_OF_TIME = "the time ran out"
_TERM = re.compile(r"a\((\d+)\) = (\d+|inf)")
_LATER = " Later terms: "


@dataclass(frozen=True)
class Sequence:
    id: str
    link: str
    description: str
    definition: str  # `let a(n) = ...;`
    offset: int
    terms: tuple[str, ...]  # as published


class Measurement(NamedTuple):
    id: str
    definition: str
    terms: str  # those that were certified, from the offset on
    seconds: str  # of CPU, up to the last of them
    stop: str  # why there are no more; empty if no more were asked for


def divided(statement: str) -> tuple[str, str]:
    """The definitions, and what is said about them."""
    definitions, end, body = " ".join(statement.split()).rpartition(";")
    return definitions + end, body.strip()


def _sequence(claim: Entry) -> Sequence:
    definition, body = divided(claim.statement)
    parts = body.split(" and ")
    terms = list(filter(None, map(_TERM.fullmatch, parts)))
    places = [int(term[1]) for term in terms]
    if not terms or places != list(range(places[0], places[0] + len(parts))):
        raise prover.BadInput(f"{claim.id} does not state consecutive terms, as in 'a(1) = 0 and a(2) = 6'")
    description, _, later = (claim.note or "").partition(_LATER)
    published = (*(term[2] for term in terms), *re.findall(r"\d+|inf", later))
    return Sequence(claim.id, claim.source or "", description, definition, places[0], published)


def read(home: Path) -> list[Sequence]:
    return [_sequence(claim) for claim in records.claims(home, OEIS) if not is_formula(claim.id)]


def is_formula(name: str) -> bool:
    """Any claim beside an entry's terms is one."""
    return "." in name


def measurements_path(home: Path) -> Path:
    return home / OEIS / "measured.csv"


def measurements(home: Path) -> dict[str, Measurement]:
    path = measurements_path(home)
    return {row["id"]: Measurement(**row) for row in records.read_rows(path)} if path.exists() else {}


def _is_of(found: Measurement, sequence: Sequence) -> bool:
    return found.definition == sequence.definition and all(map(operator.eq, found.terms.split(), sequence.terms))


def measured(home: Path) -> list[tuple[Sequence, Measurement]]:
    """Raises OutOfDate unless each measurement is of the sequence as it is now stated."""
    known, pairs = measurements(home), []
    for sequence in read(home):
        found = known.get(sequence.id)
        if found is None or not _is_of(found, sequence):
            raise records.OutOfDate(f"{sequence.id} is not measured as it stands, so run measure.py {sequence.id}")
        pairs.append((sequence, found))
    return pairs
