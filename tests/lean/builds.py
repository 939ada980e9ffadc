"""The checks that need Lean, which .ci/lean runs: python builds.py FOLDER [PART...]

Every export goes into the one folder, so the library is built once.
"""

import os
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import conformance
import samples

import prover
import random_finite

ROOT = Path(__file__).parents[2]
SECONDS = 600
STANDARD_AXIOMS = {"propext", "Classical.choice", "Quot.sound"}
RANDOM_STATEMENTS = 40


def lake(folder, *arguments):
    done = subprocess.run([os.environ["LAKE"], *arguments], cwd=folder, capture_output=True, text=True, timeout=SECONDS)
    return done.returncode == 0, done.stdout + done.stderr


def export(statement, folder):
    with tempfile.TemporaryDirectory() as scratch:
        assert prover.check(statement, certificate=f"{scratch}/c.zip", timeout=SECONDS).verdict != "unknown", statement
        return prover.export_lean(f"{scratch}/c.zip", folder)


def build(project, label):
    """It has to build with no warning, and to use the compiler exactly if it says so."""
    start = time.monotonic()
    is_built, log = lake(project.path, "build")
    assert is_built and "warning" not in log, f"{label}\n{log}"
    printed = re.search(r"'claim' (?:does not depend on any axioms|depends on axioms: \[([^]]*)\])", log)
    others = set(re.findall(r"[^\s,]+", printed[1] or "")) - STANDARD_AXIOMS
    assert all("._native.native_decide." in axiom for axiom in others), f"{label}: {others}"
    assert bool(others) == project.trusts_compiler, label
    print(f"{time.monotonic() - start:6.1f} s  {'compiler' if others else 'kernel  '}  {label}", flush=True)


def library(folder):
    export("1 = 1", folder)
    start = time.monotonic()
    is_built, log = lake(folder, "build", "Chess")
    assert is_built and "warning" not in log, log
    print(f"{time.monotonic() - start:6.1f} s  the whole library", flush=True)


def _elaborates(folder, source):
    (folder / "Test.lean").write_text(source)
    is_accepted, log = lake(folder, "env", "lean", "Test.lean")
    (folder / "Test.lean").unlink()
    assert is_accepted, log[:5000]


def specification(folder):
    """It agrees with the Python model, and the theorems need no other file to be stated."""
    _elaborates(folder, conformance.commands())
    stated = (f"example : Prop := {theorem}" for theorem, _ in samples.HEADLINES.values())
    _elaborates(folder, "\n".join(["import Chess.Spec", "open Chess", *stated]))
    print("the specification agrees with the model", flush=True)


def headlines(folder):
    for statement, (theorem, trusts_compiler) in samples.HEADLINES.items():
        project = export(statement, folder)
        assert (project.theorem, project.trusts_compiler) == (theorem, trusts_compiler), project
        build(project, statement)


def statements(folder):
    for statement in samples.STATEMENTS:
        build(export(statement, folder), statement)


def stored(folder):
    for name in samples.STORED:
        build(prover.export_lean(ROOT / "tests" / "certificates" / f"{name}.zip", folder), name)


def random(folder, seeds=range(10**6)):
    """Statements from the whole grammar. One that exports has to build."""
    built = 0
    for seed in seeds:
        try:
            project = export(statement := random_finite.sample(seed)[0], folder)
        except (prover.BadInput, prover.NotExportable):
            continue
        build(project, f"seed {seed}: {statement[:80]}")
        if (built := built + 1) == RANDOM_STATEMENTS:
            return


# A statement, the files to change, and what to replace in them. Each change leaves a file that Lean can read.
CHANGES = {
    "a changed bound in the theorem": ("r_8^3(Q~) >= 3", "Claim.lean", r"≥ 3", "≥ 4"),
    "a changed bound throughout": ("d_10^60(Q) <= 3", "*.lean", r"≤ (\(?)3", r"≤ \g<1>2"),
    "a changed piece in the theorem": ("r_8^3(Q~) >= 3", "Claim.lean", "Qtilde", "Q"),
    "a changed piece throughout": ("r_8^3(Q~) >= 3", "*.lean", "Qtilde", "Q"),
    "a damaged tour": ("closed_tour(N, 6, 2)", "Steps.lean", r"\[2,\s+2\]", "[3, 3]"),
    "too few landmarks": ("r_8^3(Q~) >= 3", "Steps.lean", r"\[\[[\s\S]*\]\]", "[[3, 3, 3]]"),
    "a damaged template": ("d_10^60(Q) <= 3", "Steps.lean", r"\[\[\[\d+\]", "[[[9]"),
    "a damaged refutation": ("domination(Q, 5, 2) >= 3", "data/1.lrat", r"(?m)^(\d+ 0) .*", r"\1 1 0"),
}


def changes(folder):
    for label, (statement, pattern, old, new) in CHANGES.items():
        project = export(statement, folder)
        assert lake(folder, "build")[0], label
        originals = {path: path.read_text() for path in project.path.glob(pattern)}
        assert any(re.search(old, source) for source in originals.values()), label
        for path, source in originals.items():
            path.write_text(re.sub(old, new, source))
        is_built, log = lake(folder, "build")
        for path, source in originals.items():
            path.write_text(source)
        assert not is_built and re.search(r"is false|[Tt]ype mismatch", log), f"{label}\n{log}"
        print(f"fails to build: {label}", flush=True)


def results(folder):
    """All of the open-problem results."""
    certificates, built = sorted((ROOT / "results" / "open-problems" / "certificates").glob("*.zip")), 0
    for path in certificates:
        try:
            build(prover.export_lean(path, folder), path.stem)
            built += 1
        except prover.NotExportable as error:
            print(f"not exported: {path.stem}: {error}", flush=True)
    print(f"{built} of {len(certificates)} build")
    assert built >= 50


PARTS = {part.__name__: part for part in (specification, headlines, statements, stored, random, changes)}

if __name__ == "__main__":
    library(target := Path(sys.argv[1]).absolute())
    for name in sys.argv[2:] or PARTS:
        (PARTS | {"results": results})[name](target)
