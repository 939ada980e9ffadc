import itertools
import random
import time
from contextlib import closing

import pytest

from chess_encodings import clock
from chess_encodings.cnf.formula import Formula
from prover.backends import cubes, hardware, lanes
from prover.backends.answers import Solution
from prover.kernel import lrat


@pytest.fixture
def lend():
    yield lambda *lent: lanes.lent.set(lambda: lent)
    lanes.lent.set(tuple)


def test_an_error_or_the_deadline_ends_the_other_calls():
    with pytest.raises(ValueError, match="non-negative"):
        list(lanes.each(time.sleep, [(-1,), (1000,), (1000,)]))
    with pytest.raises(clock.OutOfTime), clock.until(time.monotonic() + 0.3):
        list(lanes.each(time.sleep, [(1000,)] * 3))
    with closing(lanes.each(time.sleep, [(0,), (1000,), (1000,)])) as results:
        assert next(results) == (0, None)


def test_lent_slots_take_calls_and_one_that_hangs_or_is_lost_costs_none(lend):
    def quick(job, *args, watch):
        return "lent"

    def hanging(job, *args, watch):
        while not watch():
            time.sleep(0.01)

    def lost(job, *args, watch):
        raise OSError

    with hardware.on_cores(1):
        lend(hanging, lost)
        assert lanes.count() == 3
        assert dict(lanes.each(abs, [(-n,) for n in range(9)])) == {n: n for n in range(9)}
        lend(quick)
        assert "lent" in dict(lanes.each(time.sleep, [(0.2,)] * 9)).values()


def test_the_cubes_of_random_formulas_have_a_solution_or_each_a_refutation():
    rng, most = random.Random(0), 0
    for _ in range(25):
        formula, count = Formula(), 10
        variables = [formula.variable(v) for v in range(count)]
        for _ in range(rng.randint(30, 70)):
            formula.add(rng.choice((-1, 1)) * v for v in rng.sample(variables, rng.choice([2, 3, 3, 3])))
        choices = map(set, itertools.product(*((v, -v) for v in variables)))
        is_satisfiable = any(all(not choice.isdisjoint(c) for c in formula.clauses) for choice in choices)
        split = cubes.split(formula, variables[: rng.randint(0, 2)], cubes.Effort(1, 5, 10, 4))
        answer = split.conquer(with_proof=True)
        assert isinstance(answer, Solution) == is_satisfiable
        for cube, refutation in zip(lrat.cubes_of(split.tree, count), [] if is_satisfiable else answer, strict=False):
            lrat.check([*formula.clauses, *([literal] for literal in cube)], refutation.open())
            most = max(most, len(answer))
    assert most == 5
