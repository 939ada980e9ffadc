"""The compiled core. Where it was not built, these check that nothing claims to have used it."""

import time

import pytest

import prover
import random_twins
from chess_encodings import clock, twins
from prover.backends import core

LONG_CHECK = "wiener(N, 60, 2)"


@pytest.mark.parametrize("trial", random_twins.TRIALS)
def test_a_twin_gives_the_answers_of_its_reference(trial):
    assert (random_twins.run(trial, range(40)) >= 8) is core.is_on()


def test_a_result_says_whether_compiled_code_checked_it(tmp_path, monkeypatch):
    expected = ("sweeps",) * core.is_on()
    (result := prover.value(LONG_CHECK)).save(path := tmp_path / "c.zip")
    assert (tuple(result.compiled), prover.verify(path).compiled) == (expected, expected)
    plain, checked = prover.value(LONG_CHECK, compiled=False), prover.verify(path, compiled=False)
    assert (plain.exact, plain.compiled, checked.status, checked.compiled) == (result.exact, [], "accepted", ())
    monkeypatch.setenv(core.SWITCH, "0")
    assert (prover.verify(path).compiled, core.description()[:11]) == ((), "pure Python")


def test_twins_are_off_unless_a_caller_allows_them():
    assert twins.cores() == 0
    with twins.allowed(2), twins.allowed(0):
        assert twins.cores() == 0


@pytest.mark.parametrize("written", ["wiener(N, 3000, 2)", "count_placements(Q, 19, 2, 19)"])
def test_a_compiled_loop_ends_at_the_deadline(written):
    """Each would take hours. The threads have to be gone too."""
    assert prover.value(written, timeout=0.7).verdict == "unknown"
    spent = time.process_time()
    time.sleep(0.3)
    assert time.process_time() - spent < 0.15 and clock.remaining() > 0
