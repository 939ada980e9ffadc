"""The evaluator keeps values within one budget, works each part out once, and never overflows the stack."""

import tracemalloc

import pytest

from forging import status
from prover.kernel import closures
from prover.kernel.arithmetic import exactly
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.rules import CHECKERS
from prover.kernel.step import Step
from prover.language import parse


def peak_of(evaluator, written):
    node = parse(written)
    tracemalloc.start()
    try:
        assert evaluator.truth(node, {}) is True
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.long
@pytest.mark.parametrize(
    "written",
    [
        "(x mod 2) + y >= 0 for x in 2^80000..2^80000 + 400, y in 0..0",
        " and ".join(f"x + {i} >= y" for i in range(60)) + " for x in 1..1000, y in 0..0",
        " and ".join(f"(x, 0) in C(40, 2) minus {{({i}, 1)}}" for i in range(30)) + " for x in 0..1",
    ],
    ids=["long keys", "many parts", "many sets"],
)
def test_hoisted_parts_share_a_budget(monkeypatch, written):
    monkeypatch.setattr(closures, "MAX_KEPT_BYTES", 300_000, raising=False)
    assert peak_of(Evaluator(), written) < 1_500_000


def test_rows_do_not_hold_on_to_the_maps_that_the_ledger_drops(monkeypatch):
    monkeypatch.setattr(closures, "MAX_KEPT_BYTES", 30_000, raising=False)
    monkeypatch.setattr("prover.kernel.maps.MAX_CACHE_BYTES", 30_000)
    ledger = Ledger(CHECKERS)
    for x in range(100):
        depth = Evaluator().quantity(parse(f"eccentricity(K, 100x1, ({x}, 0))"), {}).search
        ledger.admit(Step("search", depth, exactly(max(x, 99 - x))))
    written = "distance(K, 100x1, (x, 0), (y, 0)) = abs(x - y) for x in 0..99, y in 0..1"
    assert peak_of(Evaluator(ledger.view), written) < 250_000


def test_a_distance_works_out_its_arguments_once():
    """Twice at each level would be 65,536 times in all."""
    written = "x"
    for _ in range(16):
        written = f"distance(K, 8, (0, 0), ({written}, 0))"
    asked = []

    class Counting(Evaluator):
        def quantity_of(self, kind, args):
            asked.append(kind)
            assert len(asked) <= 16
            return super().quantity_of(kind, args)

    assert Counting().truth(parse(f"{written} = 0 for x in 0..0"), {}) is True


def test_a_claim_that_is_too_deep_for_the_stack_is_refused():
    claim = ["=", 1, 1]
    for _ in range(98):
        claim = {"binder": "for", "variable": "x", "in": ["range", 1, 1], "where": claim, "body": ["=", "x", 1]}
    assert status({"format": 1, "claim": claim, "verdict": "proved", "proof": []}) == "refused"
