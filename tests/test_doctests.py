"""The examples in docstrings run, and give what they show."""

import doctest
from importlib import import_module
from pathlib import Path

import pytest

import chess_encodings
import prover


def modules_with_examples():
    for package in (chess_encodings, prover):
        root = Path(package.__file__).parent
        for path in sorted(root.rglob("*.py")):
            if ">>> " in path.read_text():
                yield ".".join(path.relative_to(root.parent).with_suffix("").parts).removesuffix(".__init__")


@pytest.mark.parametrize("name", list(modules_with_examples()))
def test_the_examples_of(name):
    failed, attempted = doctest.testmod(import_module(name))
    assert attempted and not failed
