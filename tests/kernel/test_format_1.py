"""Symbolic certificates that release 1.0 issued, chosen so that they use all of its arithmetic rules, lemmas and
closed forms that any of its results and tests did. Every release has to accept them: never regenerate one."""

import subprocess
import sys
from pathlib import Path

import pytest

import forging
import prover
from prover.search.portfolio.elaboration import ELABORATORS

FOLDER = Path(__file__).parents[1] / "certificates" / "format_1"
STORED = sorted(FOLDER.glob("*.zip"))


@pytest.mark.long(keep=15)
@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_it_still_verifies(path):
    result = prover.verify(path)
    assert result, result.reason
    assert result.verdict == forging.unpack(path)[0]["verdict"]
    assert result.evidence == "certified"


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("rule", ELABORATORS)
def test_it_is_explained_by_the_proof_that_is_found(rule):
    words = " ".join(prover.explain(FOLDER / f"rule-{rule}.zip").split())
    assert any(sign in words for sign in ("By the lemma", "normal form", "Suppose that", "By the closed form"))


@pytest.mark.parametrize("command", [["verify"], ["explain"], ["show"]])
def test_a_step_with_no_proof_is_neither_accepted_nor_rejected(command, tmp_path):
    manifest, _ = forging.unpack(FOLDER / "rule-arithmetic.zip")
    false = forging.claiming(manifest, "n^2 != 10^12 for n >= 1")
    false["proof"] = [{"rule": "arithmetic", "subject": {"claim": false["claim"]}, "bounds": ["1", "1"], "data": {}}]
    false["verdict"] = "proved"
    (tmp_path / "old.zip").write_bytes(forging.pack(false).getvalue())
    done = subprocess.run(
        [sys.executable, "-m", "prover", *command, tmp_path / "old.zip"], capture_output=True, text=True
    )
    assert done.returncode == 3
    assert "holds no proof" in done.stdout + done.stderr
