"""What results/ publishes is what its statements and certificates say."""

import json
import re
import shutil
from pathlib import Path

import pytest

import prover
from prover.kernel.printer import text
from prover.language import parse

RESULTS = Path(__file__).parents[1] / "results"
with pytest.MonkeyPatch.context() as patch:
    patch.syspath_prepend(RESULTS)
    import findings
    import generate
    import headlines
    import measure
    import pages
    import records
    import sequences

KINGS = "let a(n) = d_n^2(K);"
LEAST_SIDE = {"id": "least-q-3", "statement": "(least n >= 1: d_n^3(Q) = 3) = 6", "note": "Not in the sources."}


def write_claims(path, *claims):
    tables = ("".join(f"{key} = {json.dumps(value)}\n" for key, value in claim.items()) for claim in claims)
    path.write_text("".join(f"[[claim]]\n{table}" for table in tables))


def replace(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def measure_with(home, **limits):
    with pytest.MonkeyPatch.context() as patch:
        patch.syspath_prepend(RESULTS)  # for the process that it starts
        measure.update(home, [], **limits)


@pytest.fixture(scope="module")
def generated(tmp_path_factory):
    """A small folder in the layout of results/, and the folder of its batches."""
    home, work = tmp_path_factory.mktemp("results"), tmp_path_factory.mktemp("work")
    shutil.copytree(RESULTS / "templates", home / "templates")
    write_claims(
        home / "paper.toml",
        {"id": "king", "statement": "d_n^2(K) = 2 for n in 3..4", "expect": "refuted", "source": "Eq. 1"},
        {"id": "king.corrected", "statement": "d_n^2(K) = n - 1 for n in 3..4", "note": "Finite range only: so."},
    )
    for name in ("square", "ndim"):
        write_claims(home / f"{name}.toml", {"id": name, "statement": "d_3^2(K | N) = 2", "note": "Reading: both."})
    write_claims(home / "open-problems.toml", {"id": "least-q", "statement": "(least n >= 1: d_n^2(Q) = 2) = 3"})
    write_claims(
        home / "oeis.toml",
        {"id": "A1", "statement": f"{KINGS} a(1) = 0 and a(2) = 1", "source": "link", "note": "Kings. Later terms: 2."},
        {"id": "A1.formula", "statement": f"{KINGS} a(n) = n - 1 for n >= 1", "source": "link"},
    )
    write_claims(home / "long.toml", LEAST_SIDE)
    write_claims(home / "unstated.toml", {"id": "vague", "reason": "A matter of wording."})
    write_claims(home / "headlines.toml", {"id": "king.corrected", "title": "Kings", "lean": True})
    measure_with(home, most=5)
    assert generate.generate(home, records.FILES, work, 1) == []
    return home, work


@pytest.fixture
def home(generated, tmp_path):
    return shutil.copytree(generated[0], tmp_path / "results")


@pytest.mark.long
def test_the_committed_certificates_verify():
    for path in [RESULTS / "open-problems", *RESULTS.glob("certificates/*/*.zip")]:
        verification = prover.verify(path)
        assert verification.status == "accepted", (path, verification.reason)


@pytest.mark.long
@pytest.mark.parametrize("name", [headline.id for headline in headlines.read(RESULTS) if headline.lean])
def test_a_headline_with_a_lean_command_exports(name, tmp_path):
    (finding,) = (each for found in findings.of_all_files(RESULTS).values() for each in found if each.id == name)
    project = prover.export_lean(RESULTS / finding.certificate, tmp_path / name)
    assert "theorem claim" in (project.path / "Claim.lean").read_text("utf-8")


def test_the_certificates_are_those_of_the_statements():
    """Verifying the folder ties each row to its certificate, and this ties it to the file of statements."""
    rows = records.rows_of_batch(RESULTS / "open-problems")
    assert [(row["id"], row["statement"], row["verdict"]) for row in rows] == [
        (claim.id, text(parse(claim.statement)), claim.expect) for claim in records.claims(RESULTS, "open-problems")
    ]


@pytest.mark.parametrize("name", records.CHECKED)
def test_the_published_verdicts_are_the_expected_ones(name):
    assert [(row.id, row.statement, row.verdict) for row in records.published(RESULTS, name)] == [
        (claim.id, claim.statement, claim.expect) for claim in records.claims(RESULTS, name)
    ]


def test_the_slow_statements_parse():
    trees = [parse(claim.statement) for claim in records.claims(RESULTS, "long")]
    assert trees
    assert [parse(text(tree)) for tree in trees] == trees


def test_the_pages_are_what_the_generator_makes():
    """Making them also ties each kept certificate to its statement."""
    assert pages.stale(RESULTS) == []
    assert set(RESULTS.glob("*.md")) == {RESULTS / path.stem for path in RESULTS.glob("templates/*.md.jinja")}


@pytest.mark.parametrize("page", sorted(RESULTS.glob("*.md")), ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"(?<!\\)\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
        path = RESULTS / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_the_folder_stays_small():
    assert sum(path.stat().st_size for path in RESULTS.rglob("*")) < 25_000_000


def test_what_the_pages_show(home):
    page = {path.stem: path.read_text() for path in home.glob("*.md")}
    assert "| All | 4 | 1 | 5 | 4 | 1 | 5 |" in page["README"]
    assert "### Kings\n\n```\nd_n^2(K) = n - 1 for n in 3..4\n```" in page["README"]
    assert "proved formulas for 1 of them" in page["README"]
    assert "prover lean results/certificates/paper/king.corrected.zip" in page["README"]
    assert re.search(r"\| king<br>Eq. 1 \|.*\| at n = 4;.*\| `d_n\^2\(K\) = n - 1 for n in 3..4`", page["errata"])
    assert "| `d_n^k(Q)` | [3](open-problems/certificates/" in page["open-problems"]
    assert "| ndim | proved | Reading: both. |" in page["readings"]
    assert "| proved | Finite range only: so. |" in page["finite-ranges"]
    assert "| vague | A matter of wording. |" in page["finite-ranges"]
    assert f"| [A1](link) | Kings.<br>`{KINGS}` | 1 | 5 or more | 3 |" in page["oeis"]
    assert "| `a(n) = n - 1 for n >= 1` | [proved](certificates/oeis/A1.formula.zip) |" in page["oeis"]
    assert prover.verify(home / "open-problems")
    assert prover.verify(home / "certificates" / "paper" / "king.corrected.zip")


def test_a_slow_claim_counts_once_its_certificate_is_kept(home):
    assert "k = 3" not in (home / "open-problems.md").read_text().partition("## Sides")[0]
    write_claims(home / "headlines.toml", {"id": "least-q-3", "title": "Queens"})
    with pytest.raises(records.OutOfDate, match="least-q-3 has no kept certificate"):
        pages.write(home)

    (home / "long").mkdir()
    prover.check(LEAST_SIDE["statement"], certificate=home / "long" / "least-q-3.zip")
    assert generate.main(["--pages"], home) == 0
    assert " | [6](long/least-q-3.zip) |" in (home / "open-problems.md").read_text()
    assert "prover verify results/long/least-q-3.zip\n```" in (home / "README.md").read_text()

    replace(home / "long.toml", "= 6", "= 7")
    with pytest.raises(records.OutOfDate, match="not a certificate of least-q-3"):
        pages.write(home)
    replace(home / "long.toml", "least-q-3", "renamed")
    with pytest.raises(records.OutOfDate, match="belongs to no claim"):
        pages.write(home)


def test_a_refuted_slow_claim_is_no_theorem(home):
    replace(home / "long.toml", "= 6", "= 7")
    (home / "long").mkdir()
    prover.check(LEAST_SIDE["statement"].replace("= 6", "= 7"), certificate=home / "long" / "least-q-3.zip")
    page = pages.rendered(home)[home / "open-problems.md"]
    assert "[refuted](long/least-q-3.zip)" in page
    assert "[7]" not in page
    write_claims(home / "headlines.toml", {"id": "least-q-3", "title": "Queens"})
    with pytest.raises(prover.BadInput, match="is refuted"):
        pages.write(home)


@pytest.mark.parametrize(
    ("table", "message"), [({"id": "absent", "title": "A"}, "in no file"), ({"id": "least-q"}, "keys id and title")]
)
def test_a_bad_headline_is_refused(home, table, message):
    write_claims(home / "headlines.toml", table)
    with pytest.raises(prover.BadInput, match=message):
        pages.write(home)


def test_checking_finds_a_stale_page(home, capsys):
    assert generate.main(["--check", "--pages"], home) == 0
    replace(home / "ndim.toml", "both", "either")
    assert generate.main(["--check", "--pages"], home) == 1
    assert capsys.readouterr().err == "readings.md is stale, so run generate.py --pages\n"
    assert generate.main(["--pages"], home) == 0
    assert "Reading: either." in (home / "readings.md").read_text()


def test_checking_finds_a_changed_verdict(home, generated, capsys):
    replace(home / "oeis" / "verdicts.csv", "A1,proved", "A1,refuted")
    assert generate.main(["--check", "--jobs", "1", "--work", str(generated[1])], home) == 1
    (problem,) = capsys.readouterr().err.splitlines()
    assert re.match(r"A1: the report has refuted: .*; this run has proved", problem)


def test_an_unexpected_verdict_is_not_published(home, tmp_path):
    page = (home / "README.md").read_text()
    write_claims(home / "ndim.toml", {"id": "ndim", "statement": "1 = 2"})
    assert generate.generate(home, ["ndim"], tmp_path / "work", 1) == ["ndim: refuted, expected proved"]
    assert (home / "README.md").read_text() == page
    (problem,) = generate.check(home, [], tmp_path / "work", 1)
    assert "not those of ndim.toml" in problem


def test_a_wrong_later_term_is_a_disagreement(home):
    replace(home / "oeis.toml", "Later terms: 2", "Later terms: 5")
    with pytest.raises(records.OutOfDate, match=r"measure\.py A1"):
        pages.write(home)
    with pytest.raises(measure.Disagreement, match=r"a\(3\) is certified as 2, and published as 5"):
        measure_with(home)


def test_a_measurement_stops_when_its_time_is_used(home):
    measure_with(home, seconds=0)
    ((_, found),) = sequences.measured(home)
    assert (found.terms, found.stop) == ("", sequences.OUT_OF_TIME)
