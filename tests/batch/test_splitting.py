"""Parts of a `for` give what the whole gives."""

import io
import time
from dataclasses import replace

import pytest

import prover
from prover.batch import jobs, splitting
from prover.batch.executor import LocalExecutor
from prover.batch.sharing import Share
from prover.faults import Fault
from prover.search import tuning
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.verification import verify


def findings_of(statement, wanted, spoil=lambda number, finding: finding):
    """The parts finish last to first."""
    share = Share(statement, "auto", None)
    share.parts = splitting.parts_of(statement, wanted)
    assert len(share.parts) > 1
    for number, part in reversed(list(enumerate(share.parts))):
        share.record(number, spoil(number, jobs.decide(part, Options())))
    return share.findings()


@pytest.mark.parametrize("wanted", [2, 5, 16])
@pytest.mark.parametrize(
    "statement",
    [
        "d_n^2(K) = n - 1 for n in 1..7",
        "d_n^2(N) <= 5 for n in 4..10",
        "d_n^k(K) + k < 6 for n in 2..4, k in 1..4 where n != k",
        "d_n^k(R~) = k for n in 2..3, k in 1..n",
        "k < n for n in 1..3, k in 2..n",
        "distance(N, 4, (0, 0), x) <= 3 for x in C(4, 2)",
        "d_4^2(N) = 5 and n != 7 for n in {9, 2, 7, 4}",
        "k + n < 12 for n in 1..3, k >= n",
        "1 / (n - 3) < 5 and n < 5 for n in 1..6",
        "1 / (n - 5) < 5 and n < 3 for n in 1..6",
    ],
)
def test_the_parts_give_the_verdict_and_the_counterexample_of_the_whole(statement, wanted):
    whole, joined = jobs.decide(statement, Options()), splitting.join(statement, findings_of(statement, wanted))
    assert joined.verdict == whole.verdict
    assert joined.fields["statement"] == whole.fields["statement"]
    if whole.verdict == "refuted":
        assert joined.fields["counterexample"]["bindings"] == whole.fields["counterexample"]["bindings"]
        assert joined.fields["counterexample"]["first"]
    if whole.verdict != "error":
        checked = verify(io.BytesIO(joined.certificate))
        assert (checked.statement, checked.verdict) == (whole.fields["statement"], whole.verdict)


@pytest.mark.parametrize(
    "statement", ["1 = 1", "n > 0 for n >= 1", "n > 0 for n in 1..10^7", "exists n in 1..9: n = 3"]
)
def test_what_is_not_a_finite_for_stays_whole(statement):
    assert len(splitting.parts_of(statement, 8)) == 1


def test_an_undecided_part_leaves_the_whole_unknown_or_the_counterexample_not_first():
    def spoil(number, finding):
        return finding if number else jobs.undecided("", "unknown", "too hard")

    true, false = "d_n^2(N) <= 6 for n in 4..8", "d_n^2(N) <= 5 for n in 4..8"
    joined = splitting.join(true, findings_of(true, 5, spoil))
    assert (joined.verdict, joined.fields["reason"], joined.certificate) == ("unknown", "too hard", None)
    example = splitting.join(false, findings_of(false, 5, spoil)).fields["counterexample"]
    assert (example["bindings"], example["first"]) == ({"n": 8}, False)


def test_a_part_that_lies_gives_no_verdict():
    statement, other = "d_n^2(N) <= 5 for n in 6..8", jobs.decide("1 = 1", Options())
    with pytest.raises(Fault, match="rejected"):
        splitting.join(statement, findings_of(statement, 3, lambda n, finding: other if n == 2 else finding))
    bare = findings_of(statement, 3, lambda n, finding: replace(other, certificate=None))
    assert splitting.join(statement, bare).verdict == "unknown"


def test_idle_workers_share_a_wide_statement(bench, monkeypatch):
    monkeypatch.setattr(tuning.Batch, "split_after", 0)
    monkeypatch.setattr(tuning.Batch, "split_within", 1000)
    statement, run = "d_n^2(K) = n - 1 and n != 31 and n != 35 for n in 2..40", LocalExecutor.run

    def stall_the_whole(machine, job, args, timeout, watch):
        stalled = job is jobs.decide and args[0] == statement
        return run(machine, *((time.sleep, (100,)) if stalled else (job, args)), timeout, watch)

    monkeypatch.setattr(LocalExecutor, "run", stall_the_whole)
    (row,) = prover.run_batch([statement], bench.out, jobs=2)
    assert "its cases were shared among the workers" in row["notes"]
    assert (row["counterexample"]["bindings"], row["counterexample"]["first"]) == ({"n": 31}, True)
    assert len(list(bench.out.glob("certificates/*"))) == 1
    assert prover.verify(bench.out)
