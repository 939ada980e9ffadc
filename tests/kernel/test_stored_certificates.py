"""Certificates for each kind of step. Every release has to accept them: never regenerate one."""

import json
import re
from pathlib import Path

import pytest

import mutate
import prover
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.theorems import THEOREMS

FOLDER = Path(__file__).parents[1] / "certificates"


@pytest.mark.parametrize("name", sorted({*CHECKERS, *mutate.STORED}))
def test_each_kind_of_step_has_a_stored_certificate_that_verifies(name):
    result = prover.verify(FOLDER / f"{name}.zip")
    assert result, result.reason
    assert result.evidence == "certified"
    assert mutate.rule_of(name) in {step["rule"] for step in mutate.STORED[name][0]["proof"]}


def test_each_theorem_has_a_stored_certificate():
    stored = json.dumps([manifest for manifest, _ in mutate.STORED.values()])
    assert set(re.findall(r'\["theorem", "(\w+)"', stored)) == set(THEOREMS)


@pytest.mark.long
@pytest.mark.parametrize("first", [0, 150])
def test_mutations(first):
    assert not mutate.main(first, 150)
