"""The Markdown pages of this folder: one for each template, filled with the findings."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

import findings
import grids
import headlines
import jinja2
import records
import sequences
from findings import ADDED, FINITE, READING, Finding
from records import AUDITS, LONG, OEIS, OPEN_PROBLEMS

_RESTATED_SETS = re.compile(r"fails: .*?; (?=missing from|extra on)")  # the cells that differ say it all


class Erratum(NamedTuple):
    wrong: Finding
    counterexample: str
    corrections: list[Finding]


class Formula(NamedTuple):
    text: str
    finding: Finding
    is_direct: bool  # whether it is about the entry's own a(n)


def _prose(text: str) -> str:
    return re.sub(r"[\\`*_\[\]<|~&$]", r"\\\g<0>", text)


def _code(text: str) -> str:
    """For a cell of a table."""
    return "`" + " ".join(text.split()).replace("|", "\\|") + "`"


def _totals(found: list[Finding]) -> list[int]:
    claims, finite = ({each.claim for each in found if each.says(phrase)} for phrase in ("", FINITE))
    kinds = Counter(kind for finding in found for kind in (finding.verdict, finding.evidence))
    return [len(claims), len(finite), len(found), kinds["proved"], kinds["refuted"], kinds["certified"]]


def _errata(found: list[Finding]) -> list[Erratum]:
    """The refuted statements that have a correction, and any other that stands for a whole, unambiguous claim."""
    errata = []
    for wrong in (finding for finding in found if finding.verdict == "refuted"):
        right = [each for each in found if each.id.startswith(f"{wrong.id}.corrected") and each.verdict == "proved"]
        if right or (wrong.id == wrong.claim and not wrong.says(READING)):
            errata.append(Erratum(wrong, _RESTATED_SETS.sub("", wrong.details), right))
    return errata


def _formulas(found: list[Finding]) -> list[Formula]:
    """A formula is shown without its definitions only if they are those of its entry."""
    definitions = {each.id: sequences.divided(each.statement)[0] for each in found}
    formulas = []
    for each in (each for each in found if sequences.is_formula(each.id) and each.verdict == "proved"):
        is_direct = definitions[each.id] == definitions.get(each.claim)
        formulas.append(Formula(sequences.divided(each.statement)[1] if is_direct else each.statement, each, is_direct))
    return formulas


def _context(home: Path) -> dict[str, object]:
    found = findings.of_all_files(home)
    audited = [finding for name in AUDITS for finding in found[name]]
    decided = [*audited, *found[OPEN_PROBLEMS]]
    answers = [*found[OPEN_PROBLEMS], *(finding for finding in found[LONG] if finding.certificate)]
    pawns = [finding for finding in answers if finding.id.startswith("pawn-")]
    others = (each for each in [*answers, *audited] if each not in pawns and not grids.is_in_a_grid(each))
    return {
        "headlines": headlines.theorems(home, found),
        "totals": {name: _totals(found[name]) for name in (*AUDITS, OPEN_PROBLEMS)},
        "grand_totals": _totals(decided),
        "grids": {prefix: grids.grid(answers, prefix) for prefix in grids.FORMS},
        "pawns": pawns,
        "additions": [finding for finding in others if finding.says(ADDED)],
        "slow": [finding for finding in found[LONG] if not finding.certificate],
        "errata": {name: _errata(found[name]) for name in AUDITS},
        "readings": [finding for finding in audited if finding.says(READING)],
        "finite": {name: [each for each in found[name] if each.says(FINITE)] for name in (*AUDITS, OPEN_PROBLEMS)},
        "unstated": records.tables(home, "unstated"),
        "sequences": sequences.measured(home),
        "most_terms": sequences.MOST_TERMS,
        "out_of_time": sequences.OUT_OF_TIME,
        "formulas": _formulas(found[OEIS]),
    }


def rendered(home: Path) -> dict[Path, str]:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(home / "templates"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(prose=_prose, code=_code)
    context = _context(home)
    names = environment.list_templates(filter_func=lambda name: name.endswith(".md.jinja"))
    notice = "<!-- Generated from templates/{}. Edit that, and run generate.py --pages. -->\n"
    return {
        home / name.removesuffix(".jinja"): notice.format(name) + environment.get_template(name).render(context)
        for name in names
    }


def write(home: Path) -> None:
    for path, text in rendered(home).items():
        path.write_text(text, "utf-8")


def stale(home: Path) -> list[Path]:
    return [path for path, text in rendered(home).items() if not path.exists() or path.read_text("utf-8") != text]
