"""Symbolic certificates that release 1.0 issued, chosen so that they use all of its arithmetic rules, lemmas and
closed forms that any of its results and tests did. Every release has to accept them: never regenerate one."""

from pathlib import Path

import pytest

import forging
import prover

STORED = sorted((Path(__file__).parents[1] / "certificates" / "format_1").glob("*.zip"))


@pytest.mark.parametrize("path", STORED, ids=lambda path: path.stem)
def test_it_still_verifies(path):
    result = prover.verify(path)
    assert result, result.reason
    assert result.verdict == forging.unpack(path)[0]["verdict"]
