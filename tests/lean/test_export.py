"""What an export holds, and the command. .ci/lean has the checks that need Lean."""

import re
import sys
import tomllib
from pathlib import Path
from unittest import mock

import pytest

import prover
from forging import claiming, pack, unpack
from prover.cli import main
from prover.kernel.rules import CHECKERS
from prover.lean import folder
from prover.lean.lemmas import LEMMAS
from prover.lean.steps import EXPORTERS

ROOT = Path(__file__).parents[2]
STORED, PROJECT = ROOT / "tests" / "certificates", ROOT / "prover" / "lean" / "project"
BANNED = re.compile(r"\b(sorry|admit|axiom|unsafe|partial|implemented_by|extern|csimp|opaque)\b")


@pytest.fixture
def export(tmp_path):
    def run(statement):
        prover.check(statement, certificate=tmp_path / "c.zip")
        return prover.export_lean(tmp_path / "c.zip", tmp_path / "out")

    return run


def test_the_library_takes_nothing_on_trust():
    sources = {path.name: path.read_text() for path in PROJECT.glob("Chess/*.lean")}
    assert "import" not in sources["Spec.lean"]
    assert [name for name, text in sources.items() if BANNED.search(text) or "native_decide" in text] == []


def test_the_wheel_holds_the_whole_library():
    data = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["package-data"]
    shipped = {path for pattern in data["prover.lean"] for path in PROJECT.parent.glob(pattern)}
    assert shipped == {path for path in PROJECT.rglob("*") if path.is_file() and ".lake" not in path.parts}


def test_the_manual_lists_what_exports():
    section = (ROOT / "docs" / "trust.md").read_text().partition("## Lean")[2].partition("\n## ")[0]
    assert set(EXPORTERS) <= set(CHECKERS)
    assert [name for name in (*EXPORTERS, *LEMMAS) if f"`{name}`" not in section] == []


def test_a_refuted_statement_gives_its_negation(export):
    project = export("let d(n) = d_n^3(Q); d(n) = 2 for n in 2..5")
    claim = (project.path / "Claim.lean").read_text()
    assert f"theorem claim : {project.theorem} :=" in claim and project.theorem.startswith("¬ (∀ n ∈ range 2 5,")
    assert "-- REFUTED: let d(n)" in claim and claim.endswith("#print axioms claim\n")


def test_only_the_bounds_that_the_claim_needs_are_proved(export):
    steps = (export("r_8^3(Q~) >= 3").path / "Steps.lean").read_text()
    assert re.findall(r"theorem bound_\d+ : (.*) :=", steps) == ["(3 : Int) ≤ radius Qtilde (cube 8 3)"]


@pytest.mark.parametrize(
    ("name", "trusts_compiler"),
    [("tour", False), ("cover", False), ("no_tour", True), ("pigeonhole", True), ("format_1/rule-lemmas", False)],
)
def test_the_file_says_whether_the_compiler_is_trusted(name, trusts_compiler, tmp_path):
    project = prover.export_lean(STORED / f"{name}.zip", tmp_path)
    steps, claim = ((tmp_path / file).read_text() for file in ("Steps.lean", "Claim.lean"))
    assert (project.trusts_compiler, "native_decide" in steps, "compiler is trusted" in claim) == (trusts_compiler,) * 3
    assert not BANNED.search(steps + claim)


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("stranded", "the step 'stranded' for distance"),
        ("lemma_proof-19", "the step 'lemma_proof' .* the theorem"),
        ("arithmetic_proof", "the step 'arithmetic_proof' .* more than linear arithmetic"),
    ],
)
def test_a_step_that_is_not_covered_is_named(name, reason, tmp_path):
    with pytest.raises(prover.NotExportable, match=reason):
        prover.export_lean(STORED / f"{name}.zip", tmp_path / "out")
    assert not (tmp_path / "out").exists()


def test_a_later_export_replaces_its_own_files_only(tmp_path):
    folder.write(tmp_path, {"Claim.lean": b"1", "data/1.lrat": b"2", "data/2.lrat": b"3"})
    (tmp_path / "notes.txt").write_text("mine")
    (tmp_path / "data" / "2.lrat").write_text("changed")
    folder.write(tmp_path, {"Claim.lean": b"4"})
    left = {
        path.name: path.read_text() for path in tmp_path.rglob("*") if path.is_file() and path.name != folder.RECORD
    }
    assert left == {"Claim.lean": "4", "notes.txt": "mine", "2.lrat": "changed"}


def test_a_changed_file_is_never_replaced(tmp_path):
    folder.write(tmp_path, {"Claim.lean": b"1", "Steps.lean": b"2"})
    (tmp_path / "Steps.lean").write_text("mine")
    with pytest.raises(prover.BadInput, match=r"Steps\.lean has been changed"):
        folder.write(tmp_path, {"Claim.lean": b"3", "Steps.lean": b"4"})
    assert [(tmp_path / name).read_text() for name in ("Claim.lean", "Steps.lean")] == ["1", "mine"]


def test_the_command_and_its_statuses(tmp_path, monkeypatch, capsys):
    def run(certificate, output):
        monkeypatch.setattr(sys, "argv", ["prover", "lean", str(certificate), "-o", output])
        with pytest.raises(SystemExit) as ending:
            main()
        return ending.value.code, "".join(capsys.readouterr()).splitlines()[0]

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("prover.cli.gc", mock.Mock())
    (tmp_path / "forged.zip").write_bytes(
        pack(claiming(unpack(STORED / "tour.zip")[0], "closed_tour(N, 3x3)")).getvalue()
    )
    assert run(STORED / "tour.zip", "a/b") == (0, "theorem claim : ClosedTour K (cube 3 2)")
    assert {"lakefile.toml", "lean-toolchain", "Chess"} < {path.name for path in (tmp_path / "a" / "b").iterdir()}
    assert run("forged.zip", "c") == (1, "prover: rejected: the steps do not give the verdict")
    assert run(STORED / "tour.zip", "a") == (
        2,
        "prover: error: a is not empty, and holds no earlier export: choose a new folder",
    )
    assert run(STORED / "census.zip", "c")[0] == 3
    assert not (tmp_path / "c").exists()
