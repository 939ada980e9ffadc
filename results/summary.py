"""README.md, made from template.md, the statements and their published verdicts. No statement is decided here."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path
from string import Template

import records
from records import AUDITS, FILES, OPEN_PROBLEMS

# Phrases by which a note sorts its statement.
FINITE, READING, ADDED = "finite range only:", "reading:", "not in the sources"
# The statements that go into grids, by the start of their ids.
GRIDS = {
    "least-": r"\(least n >= 1: (?P<of>[dr])_n\^(?P<column>\d+)\((?P<piece>\S+)\) = (?P=column)\) = (?P<value>\d+)",
    "stays-": r"(?P<of>[dr])_n\^(?P<column>\d+)\((?P<piece>\S+)\) = (?P=column) for n >= (?P<value>\d+)",
    "knight-radius-table-": r"r_(?P<column>\d+)\^(?P<k>\d+)\(N\) = (?P<value>\d+)",
}
_RESTATED_SETS = re.compile(r"fails: .*?; (?=missing from|extra on)")  # the cells that differ say it all


@dataclass(frozen=True)
class Finding:
    id: str
    verdict: str
    evidence: str
    statement: str
    details: str
    source: str
    note: str

    @property
    def claim(self) -> str:
        return self.id.partition(".")[0]

    def says(self, phrase: str) -> bool:
        return phrase in self.note.lower()


def findings(home: Path, name: str) -> list[Finding]:
    claims, verdicts = records.claims(home, name), records.published(home, name)
    if [(claim["id"], claim["statement"]) for claim in claims] != [(row.id, row.statement) for row in verdicts]:
        raise records.OutOfDate(f"the published verdicts are not those of {name}.toml, so run that file too")
    return [
        Finding(*row, claim.get("source", ""), claim.get("note", ""))
        for claim, row in zip(claims, verdicts, strict=True)
    ]


def _prose(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<|~&$]", r"\\\g<0>", text)


def _code(text: str) -> str:
    return "`" + text.replace("|", "\\|") + "`"


def _explained(finding: Finding) -> str:
    return f"{_code(finding.statement)}<br>{_prose(finding.note)}"


def _table(head: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (head, ["---"] * len(head), *rows))


def _finite_claims(found: Iterable[Finding]) -> list[str]:
    return list(dict.fromkeys(finding.claim for finding in found if finding.says(FINITE)))


def _counts(found: list[Finding]) -> list[int]:
    kinds = Counter(kind for finding in found for kind in (finding.verdict, finding.evidence))
    by_kind = [kinds[kind] for kind in ("proved", "refuted", "certified")]
    return [len({finding.claim for finding in found}), len(_finite_claims(found)), len(found), *by_kind]


def totals(found: dict[str, list[Finding]]) -> str:
    reports = {name: f"audits/{name}.md" for name in AUDITS} | {OPEN_PROBLEMS: f"{OPEN_PROBLEMS}/report.md"}
    rows = [[f"[{name}]({reports[name]})", *_counts(found[name])] for name in FILES]
    rows.append(["All", *_counts([finding for name in FILES for finding in found[name]])])
    return _table(["Report", "Claims", "Finite range", "Statements", "Proved", "Refuted", "Certified"], rows)


def errata(found: list[Finding]) -> str:
    """The refuted statements that have a correction, and any other that stands for a whole, unambiguous claim."""
    rows = []
    for wrong in (finding for finding in found if finding.verdict == "refuted"):
        right = [each for each in found if each.id.startswith(f"{wrong.id}.corrected") and each.verdict == "proved"]
        if right or (wrong.id == wrong.claim and not wrong.says(READING)):
            counterexample = (
                _prose(_RESTATED_SETS.sub("", wrong.details)) or "No single case: the note gives the argument."
            )
            correction = "<br>".join(map(_explained, right)) or "None is proposed."
            rows.append([f"{wrong.id}<br>{_prose(wrong.source)}", _explained(wrong), counterexample, correction])
    return _table(["Claim", "As printed", "Counterexample", "Correction, proved"], rows)


def readings(found: list[Finding]) -> str:
    rows = ([each.id, each.verdict, _prose(each.note)] for each in found if each.says(READING))
    return _table(["Statement", "Verdict", "Note"], rows)


def _entries(finding: Finding, prefix: str) -> list[re.Match[str]]:
    """What a statement gives to a grid. That is nothing, unless it is a proved conjunction of such entries."""
    entries = [re.fullmatch(GRIDS[prefix], part) for part in finding.statement.split(" and ")]
    fits = finding.id.startswith(prefix) and finding.verdict == "proved" and all(entries)
    return list(filter(None, entries)) if fits else []


def grid(found: list[Finding], prefix: str, row_name: str, variable: str) -> str:
    rows: dict[str, dict[int, str]] = {}
    for entry in (entry for finding in found for entry in _entries(finding, prefix)):
        rows.setdefault(row_name.format_map(entry.groupdict()), {})[int(entry["column"])] = entry["value"]
    columns = sorted({column for values in rows.values() for column in values})
    head = ["", *(f"{variable} = {column}" for column in columns)]
    return _table(head, ([name, *(rows[name].get(column, "") for column in columns)] for name in sorted(rows)))


def additions(found: Iterable[Finding]) -> str:
    listed = (each for each in found if each.says(ADDED) and not any(_entries(each, prefix) for prefix in GRIDS))
    rows = ([each.id, _explained(each), f"{each.verdict}, {each.evidence}"] for each in listed)
    return _table(["Id", "Statement", "Verdict"], rows)


def page(home: Path) -> str:
    found = {name: findings(home, name) for name in FILES}
    audited, problems = [finding for name in AUDITS for finding in found[name]], found[OPEN_PROBLEMS]
    pawns = [finding for finding in problems if finding.id.startswith("pawn-")]
    slow = ([claim["id"], _code(claim["statement"]), _prose(claim["note"])] for claim in records.claims(home, "long"))
    unstated = [[claim["id"], _prose(claim["reason"])] for claim in records.claims(home, "unstated")]
    return Template((home / "template.md").read_text("utf-8")).substitute(
        totals=totals(found),
        least_sides=grid(problems, "least-", "`{of}_n^k({piece})`", "k"),
        thresholds=grid(problems, "stays-", "`{of}_n^k({piece})`", "k"),
        knight_radius=grid(problems, "knight-radius-table-", "k = {k}", "n"),
        pawns=_table(["Id", "Statement", "Verdict"], ([each.id, _explained(each), each.verdict] for each in pawns)),
        additions=additions(finding for finding in [*problems, *audited] if finding not in pawns),
        slow=_table(["Id", "Statement", "Note"], slow),
        errata="\n\n".join(f"### {name}\n\n{errata(found[name])}" for name in AUDITS),
        readings=readings(audited),
        finite=", ".join(_finite_claims(audited)),
        unstated=_table(["Not a statement", "Reason"], unstated) if unstated else "Every audited claim is a statement.",
    )
