from pathlib import Path

import dratify
import pytest

import prover
from forging import claiming, pack, parts
from prover.kernel.rules import CHECKERS
from prover.output.reasons import REASONS

STORED = sorted((Path(__file__).parents[1] / "certificates").glob("*.zip"))


def test_every_kind_of_step_has_its_sentence():
    assert set(REASONS) == set(CHECKERS)


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_each_stored_certificate_reads_as_a_proof_and_another_checker_agrees(path, tmp_path):
    words = prover.explain(path, export=tmp_path)
    assert "  1. " in words and "What must be trusted" in words
    assert len(list(tmp_path.glob("*.cnf"))) == " ".join(words.split()).count("its LRAT refutation")
    for formula in tmp_path.glob("*.cnf"):
        lines = [line.split() for line in formula.with_suffix(".lrat").read_text().splitlines()]
        lemmas = "".join(" ".join(line[1 : line.index("0") + 1]) + "\n" for line in lines if line[1] != "d")
        assert dratify.check_proof(dratify.parse_dimacs(formula.read_text()), lemmas).ok


def test_a_forged_certificate_is_not_explained(tmp_path):
    (tmp_path / "forged.zip").write_bytes(pack(claiming(parts("d_4^2(N) = 5")[0], "d_4^2(N) = 4")).getvalue())
    with pytest.raises(prover.BadInput, match="rejected"):
        prover.explain(tmp_path / "forged.zip")
