"""The limits are hard. The jobs are the standard library's own functions, which a worker can import."""

import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from chess_encodings.errors import TooLarge
from prover.backends import process
from prover.backends.process import SolverOutOfMemory, SolverStopped
from prover.batch import jobs
from prover.batch.executor import LocalExecutor, Lost
from prover.search.portfolio.outcome import Options

MB = 2**20


def test_a_job_that_hangs_grows_or_dies_harms_no_later_one():
    with closing(LocalExecutor(1, 300 * MB)) as executor:

        def run(job, *args, timeout=None):
            return executor.run(job, args, timeout, lambda: None)

        assert run(os.getpid) == run(os.getpid) != os.getpid()
        with pytest.raises(TooLarge, match=r"time limit of 0\.1 s"):
            run(time.sleep, 1000, timeout=0.1)
        with pytest.raises(TooLarge, match="memory limit of 300M"):
            run(bytearray, 400 * MB)
        with pytest.raises(Lost, match="aborted"):
            run(os.abort)
        with pytest.raises(Lost, match="signal 9"):
            run(signal.raise_signal, signal.SIGKILL)
        assert run(abs, -1) == 1


def test_the_memory_limit_is_on_the_sum_of_a_job_and_the_processes_that_it_starts():
    # Each of the two is within the limit. They end when the worker's input closes.
    hog = "import os; held = b'x' * 120 * 2**20; os.fork(); os.read(0, 1)"
    with closing(LocalExecutor(1, 200 * MB)) as executor, pytest.raises(TooLarge, match="memory limit of 200M"):
        executor.run(subprocess.call, ([sys.executable, "-c", hog],), 60, lambda: None)


@pytest.mark.parametrize(
    ("stop", "by_accident"), [(SolverStopped("ended with status 1"), True), (SolverOutOfMemory("no memory"), False)]
)
def test_only_a_solvers_lack_of_memory_is_expected_to_recur(monkeypatch, stop, by_accident):
    def stopped(*_):
        raise stop

    monkeypatch.setattr(process, "_messages", stopped)
    finding = jobs.decide("domination(Q, 12, 2) >= 6", Options("sat"))
    assert (finding.verdict, finding.by_accident) == ("unknown", by_accident)
