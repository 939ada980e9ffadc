"""Certificates of format 1, one for each kind of step. Every release has to accept them: never regenerate one."""

from pathlib import Path

import pytest

import mutate
import prover
from prover.kernel.rules import CHECKERS
from prover.search.portfolio.symbolic import CHECKERS as SYMBOLIC

FOLDER = Path(__file__).parents[1] / "certificates"


@pytest.mark.parametrize("rule", [*CHECKERS, *SYMBOLIC])
def test_each_kind_of_step_has_a_stored_certificate_that_verifies(rule):
    result = prover.verify(FOLDER / f"{rule}.zip")
    assert result, result.reason
    assert result.evidence == ("certified" if rule in CHECKERS else "symbolic")
    assert rule in {step["rule"] for step in mutate.STORED[rule][0]["proof"]}


@pytest.mark.parametrize("first", [0, 500])
def test_mutations(first):
    assert not mutate.main(first, 500)
