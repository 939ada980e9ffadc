"""What results/ publishes is what its statements and certificates say."""

import importlib
import json
import re
import shutil
from pathlib import Path

import pytest

import prover
from prover.kernel.certificate import opened
from prover.kernel.printer import text
from prover.language import parse

RESULTS = Path(__file__).parents[1] / "results"


@pytest.fixture
def generate(monkeypatch):
    monkeypatch.syspath_prepend(RESULTS)
    return importlib.import_module("generate")


def write_claims(path, *claims):
    tables = ("".join(f"{key} = {json.dumps(value)}\n" for key, value in claim.items()) for claim in claims)
    path.write_text("".join(f"[[claim]]\n{table}" for table in tables))


@pytest.fixture
def home(tmp_path):
    """A small folder in the layout of results/."""
    home = tmp_path / "results"
    home.mkdir()
    shutil.copy(RESULTS / "template.md", home)
    write_claims(
        home / "paper.toml",
        {"id": "king", "statement": "d_n^2(K) = 2 for n in 3..4", "expect": "refuted", "source": "Eq. 1"},
        {"id": "king.corrected", "statement": "d_n^2(K) = n - 1 for n in 3..4", "note": "Finite range only: so."},
    )
    for name in ("square", "ndim"):
        write_claims(home / f"{name}.toml", {"id": name, "statement": "d_3^2(K | N) = 2"})
    write_claims(home / "open-problems.toml", {"id": "least-q", "statement": "(least n >= 1: d_n^2(Q) = 2) = 3"})
    write_claims(home / "long.toml")
    write_claims(home / "unstated.toml", {"id": "vague", "reason": "A matter of wording."})
    return home


@pytest.mark.long
def test_the_committed_certificates_verify():
    verification = prover.verify(RESULTS / "open-problems")
    assert verification.status == "accepted", verification.reason


def test_the_certificates_are_those_of_the_statements(generate):
    """Verifying the folder ties each row to its certificate, and this ties it to the file of statements."""
    rows = map(json.loads, (RESULTS / "open-problems" / "results.jsonl").read_bytes().splitlines())
    assert [(row["id"], row["statement"], row["verdict"]) for row in rows] == [
        (claim["id"], text(parse(claim["statement"])), claim.get("expect", "proved"))
        for claim in generate.records.claims(RESULTS, "open-problems")
    ]


@pytest.mark.parametrize("name", ["paper", "square", "ndim"])
def test_an_audit_publishes_the_expected_verdicts(generate, name):
    assert [(row.id, row.statement, row.verdict) for row in generate.records.published(RESULTS, name)] == [
        (claim["id"], claim["statement"], claim.get("expect", "proved"))
        for claim in generate.records.claims(RESULTS, name)
    ]


def test_the_slow_statements_parse(generate):
    trees = [parse(claim["statement"]) for claim in generate.records.claims(RESULTS, "long")]
    assert trees
    assert [parse(text(tree)) for tree in trees] == trees


def test_the_slow_certificates_are_those_of_their_statements(generate):
    """Their replay takes minutes, so this only reads them."""
    claims = {claim["id"]: parse(claim["statement"]) for claim in generate.records.claims(RESULTS, "long")}
    files = list((RESULTS / "long").glob("*.zip"))
    assert files
    for file in files:
        with opened(file) as certificate:
            assert (certificate.claim, certificate.verdict) == (claims[file.stem], "proved")


def test_the_readme_is_what_the_generator_makes(generate):
    page = (RESULTS / "README.md").read_text("utf-8")
    assert page == generate.summary.page(RESULTS)
    assert [link for link in re.findall(r"\]\(([\w./-]+\.md)\)", page) if not (RESULTS / link).exists()] == []


def test_generating_and_then_checking(generate, home, tmp_path):
    work = tmp_path / "work"
    assert generate.generate(home, generate.FILES, work, 1) == []
    page = (home / "README.md").read_text()
    assert "| All | 4 | 1 | 5 | 4 | 1 | " in page
    assert re.search(r"\| king<br>Eq. 1 \|.*\| at n = 4;.*\| `d_n\^2\(K\) = n - 1 for n in 3..4`", page)
    assert "| `d_n^k(Q)` | 3 |" in page
    assert prover.verify(home / "open-problems")
    assert generate.check(home, ["paper"], work, 1) == []

    table = home / "audits" / "paper.csv"
    table.write_text(table.read_text().replace("king,refuted", "king,proved"))
    (problem,) = generate.check(home, ["paper"], work, 1)
    assert re.match(r"king: the report has proved: .*; this run has refuted", problem)

    write_claims(home / "ndim.toml", {"id": "ndim", "statement": "1 = 2"})
    assert generate.generate(home, ["ndim"], work, 1) == ["ndim: refuted, expected proved"]
    assert (home / "README.md").read_text() == page
    with pytest.raises(generate.records.OutOfDate, match=r"ndim\.toml"):
        generate.summary.page(home)
