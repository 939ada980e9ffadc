"""The findings as a batch in TOML: a table for each claim, and then a comment for each formula that was left out."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import tomlkit

from chess_encodings.errors import BadInput
from prover.language.parser import check_assumption
from prover.papers import document, source
from prover.papers.claims import A_CONDITION, NO_STATEMENT, Claim, Omission, findings

MAX_QUOTED = 160  # characters of a formula in a comment


@dataclass(frozen=True)
class Extraction:
    text: str
    summary: str
    notes: list[str]


def _pair(key: str, value: str) -> str:
    return f"{key} = {tomlkit.string(value, literal=value.isprintable() and chr(39) not in value).as_string()}"


def _comment(text: str) -> str:
    return "# " + "".join(character if character.isprintable() else " " for character in text)


def _tables(claims: Sequence[Claim]) -> Iterator[str]:
    seen = Counter[int]()
    for claim in claims:
        seen[line := claim.formula.place.line] += 1
        yield from ("", "[[claim]]", _pair("id", f"L{line}" + f"-{seen[line]}" * (seen[line] > 1)))
        yield _pair("statement", claim.statement)
        yield _pair("source", f"{claim.heading}, " * bool(claim.heading) + str(claim.formula.place))
        if claim.note:
            yield _pair("note", f"{claim.note[0].upper()}{claim.note[1:]}.")


def _comments(heading: str, omissions: Sequence[Omission]) -> Iterator[str]:
    yield from ("", _comment(heading)) if omissions else ()
    for (place, reason), alike in groupby(omissions, lambda omission: (omission.formula.place, omission.reason)):
        texts = dict.fromkeys(omission.formula.text for omission in alike)
        yield _comment(
            f"{place}: {reason}: " + "  ".join(t if len(t) <= MAX_QUOTED else f"{t[:MAX_QUOTED]} ..." for t in texts)
        )


def extracted(path: Path, assumption: str | None = None, encoding: str | None = None) -> Extraction:
    if assumption:
        check_assumption(assumption)
    found = findings(document.read(paper := source.read(path, encoding)), assumption)
    if not found:
        raise BadInput(f"{path} has no formula: is it the paper's main .tex file?")
    claims = [finding for finding in found if isinstance(finding, Claim)]
    omissions = [finding for finding in found if isinstance(finding, Omission)]
    plain = [omission for omission in omissions if omission.reason in (NO_STATEMENT, A_CONDITION)]
    doubtful = [omission for omission in omissions if omission.reason not in (NO_STATEMENT, A_CONDITION)]
    lines = [
        _comment("Read each statement against the paper before you rely on its verdict."),
        *map(_comment, paper.notes),
    ]
    lines += [_pair("title", path.name), *([_pair("assume", assumption)] if assumption else []), *_tables(claims)]
    lines += [*_comments("Statements that were left out", doubtful), *_comments("Other formulas", plain)]
    summary = (
        f"claims: {len(claims):,}; left out, as comments: {len(doubtful):,} in doubt, {len(plain):,} that state nothing"
    )
    return Extraction("\n".join(lines) + "\n", summary, paper.notes)
