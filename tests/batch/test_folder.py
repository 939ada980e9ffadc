"""Reuse, verification and the reports, on copies of one finished folder."""

import csv
import json
import shutil
from html.parser import HTMLParser
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import prover
from prover.batch import audit, rows
from prover.batch.folder import sha256_of

HOSTILE = '=HYPERLINK("x") <script>alert(1)</script> | [a](http://b) ![c](d) `e` *f* &amp; \\'
CLAIMS = [
    {"id": "../../king", "statement": "d_8^2(K) = 7", "source": HOSTILE, "note": f"{HOSTILE}\n# heading"},
    {"id": HOSTILE, "statement": "d_n^2(N) = 5 for n in 4..6", "expect": "refuted"},
    {"id": "/tmp/" + "long" * 100, "statement": "-1 < 2"},
]


@pytest.fixture(scope="module")
def finished(tmp_path_factory):
    return prover.run_batch(CLAIMS, tmp_path_factory.mktemp("batch") / "a" / "out", jobs=1)


@pytest.fixture
def out(finished, tmp_path):
    return Path(shutil.copytree(finished.folder, tmp_path / "out"))


def forge(out, change):
    """Change the rows, and mend every checksum and hash."""
    listed = list(rows.read(out / "results.jsonl"))
    change(listed)
    for row in listed:
        del row["checksum"]
    (out / "results.jsonl").write_bytes(b"".join(map(rows.encode, listed)))
    manifest = json.loads((out / "batch.json").read_text())
    manifest["sha256"]["results.jsonl"] = sha256_of(out / "results.jsonl")
    (out / "batch.json").write_text(json.dumps(manifest))


def borrow(*keys):
    return lambda listed: listed[0].update({key: listed[2][key] for key in keys})


def test_rows_have_what_check_gives(finished):
    assert finished
    assert finished.counts == {"proved": 2, "refuted": 1, "unknown": 0, "error": 0}
    for claim, row in zip(CLAIMS, finished, strict=True):
        assert row.items() >= {**prover.check(claim["statement"]).to_json(), "seconds": row["seconds"]}.items()
        assert finished[claim["id"]] == row
        assert prover.verify(finished.folder / row["certificate"]).statement == row["statement"]
    assert finished[1]["counterexample"]["bindings"] == {"n": 5}
    assert prover.verify(finished.folder)


def test_no_id_leaves_the_folder(finished):
    homes = [path.parent for path in finished.folder.parents[1].rglob("*.zip")]
    assert homes == [finished.folder / "certificates"] * 3


class Page(HTMLParser):
    def __init__(self, text):
        super().__init__()
        self.tags, self.texts, self.links = [], [], []
        self.feed(text)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.texts.append(data)


def test_text_stays_text(finished):
    markdown = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    rendered = markdown.render((finished.folder / "report.md").read_text())
    for text, cells in (
        (rendered, 3 * 7),
        (finished._repr_html_(), 3 * 7),
        ((finished.folder / "report.html").read_text(), 0),
    ):
        page = Page(text)
        assert page.texts.count(HOSTILE) == 2
        assert f"{HOSTILE} # heading" in page.texts
        assert "at n = 5" in page.texts
        assert page.tags.count("td") == cells
        assert not {"script", "img", "em", "link"} & set(page.tags)
        assert set(page.links) <= {"#proved", "#refuted", *(row["certificate"] for row in finished)}
    with open(finished.folder / "report.csv", encoding="utf-8-sig", newline="") as file:
        table = list(csv.DictReader(file))
    assert (table[0]["source"], table[1]["id"], table[2]["statement"]) == (f"'{HOSTILE}", f"'{HOSTILE}", "'-1 < 2")


DAMAGE = {
    "certificate is missing": lambda out: next(out.glob("certificates/king*")).unlink(),
    "hash is not the row's": lambda out: next(out.glob("certificates/king*")).write_bytes(b"PK"),
    "row is damaged": lambda out: (out / "results.jsonl").write_text(
        (out / "results.jsonl").read_text().replace('"proved"', '"refuted"', 1)
    ),
    "its verdict is not": lambda out: forge(out, lambda listed: listed[0].update(verdict="refuted")),
    "its statement is not": lambda out: forge(out, borrow("certificate", "sha256")),
}


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("complaint", DAMAGE)
def test_damage_is_rejected_and_only_that_statement_runs_again(out, complaint):
    DAMAGE[complaint](out)
    checked = prover.verify(out)
    assert not checked
    assert complaint in checked.reason
    again = prover.run_batch(CLAIMS, out, jobs=1)
    assert [(row["verdict"], row["reused"]) for row in again] == [
        ("proved", False),
        ("refuted", True),
        ("proved", True),
    ]
    assert prover.verify(out)
    assert len(list(out.glob("certificates/*"))) == 3


def test_a_sound_result_of_another_claim_is_not_reused(out):
    forge(out, borrow("certificate", "sha256", "statement"))
    row = prover.run_batch(CLAIMS[:1], out, jobs=1)[0]
    assert (row["statement"], row["reused"]) == ("d_8^2(K) = 7", False)


@pytest.mark.parametrize(
    ("complaint", "damage"),
    [
        ("report.html was changed", lambda out: (out / "report.html").write_text("all proved")),
        ("report.tex was changed", lambda out: (out / "report.tex").write_text("all proved")),
        ("report.md is missing", lambda out: (out / "report.md").unlink()),
        ("totals", lambda out: forge(out, lambda listed: listed.append(dict(listed[0])))),
        ("belongs to no row", lambda out: forge(out, list.pop)),
        ("is missing", lambda out: forge(out, lambda listed: listed[0].update(certificate="../out/batch.json"))),
        ("is missing", lambda out: forge(out, lambda listed: listed[0].pop("certificate"))),
    ],
)
def test_verify_covers_the_whole_folder(out, complaint, damage):
    damage(out)
    assert complaint in prover.verify(out).reason


def test_results_follow_their_statements_and_outlive_a_batch_that_lacks_them(out):
    edited = prover.run_batch([{**CLAIMS[0], "statement": "d_8^2(K) = 6"}, "-1 < 2"], out, jobs=1)
    assert [(row["status"], row["reused"]) for row in edited] == [("unexpected", False), ("expected", True)]
    assert (bool(edited), edited.exit_status) == (False, 1)
    assert all(row["reused"] for row in prover.run_batch(CLAIMS, out, jobs=1))
    assert prover.verify(out)


def test_another_programs_files_and_a_later_format_are_left_alone(out, tmp_path):
    (tmp_path / "report.md").write_text("mine")
    (out / "batch.json").write_text('{"format": 2}')
    for folder, complaint in ((tmp_path, "no batch.json"), (out, "upgrade")):
        before = sorted(folder.iterdir())
        with pytest.raises(prover.BadInput, match=complaint):
            prover.run_batch(CLAIMS, folder)
        with pytest.raises(prover.BadInput, match=complaint):
            prover.verify(folder)
        assert sorted(folder.iterdir()) == before
    assert (tmp_path / "report.md").read_text() == "mine"


def test_a_folder_of_format_1_verifies_and_resumes(tmp_path):
    """The folder was written by release 1.0.0. Never write it again."""
    out = shutil.copytree(Path(__file__).with_name("format_1"), tmp_path / "out")
    assert prover.verify(out)
    result = prover.run_batch(out / "claims.toml", out, jobs=1)
    assert [(row["verdict"], row["reused"]) for row in result] == [
        ("proved", True),
        ("refuted", True),
        ("error", False),
    ]
    assert prover.verify(out) and (out / "report.tex").is_file()


def test_rows_that_other_cores_verify_keep_their_own_problems(out, monkeypatch):
    monkeypatch.setattr(audit, "ALONE_SECONDS", 0)
    monkeypatch.setattr(audit.hardware, "cores", lambda: 2)
    assert prover.verify(out)
    (out / list(rows.read(out / "results.jsonl"))[1]["certificate"]).unlink()
    checked = prover.verify(out)
    assert checked.status == "rejected" and checked.reason.count("is missing") == 1 and "line 2 " in checked.reason
