import os
import time

import psutil
import pytest

from chess_encodings import clock
from prover.backends.process import SolverStopped, call


def test_the_process_stays_warm_and_passes_on_a_jobs_exception():
    pid = call(os.getpid)
    with pytest.raises(ZeroDivisionError):
        call(divmod, 1, 0)
    assert call(os.getpid) == pid != os.getpid()


def test_the_deadline_kills_the_process():
    pid = call(os.getpid)
    with pytest.raises(clock.OutOfTime), clock.until(time.monotonic() + 0.05):
        call(time.sleep, 1000)
    assert not psutil.pid_exists(pid)


def test_an_abort_or_a_lack_of_memory_stops_only_that_job():
    with pytest.raises(SolverStopped, match="aborted"):
        call(os.abort)
    with pytest.raises(SolverStopped, match="out of memory"):
        call(bytearray, 2**50)
    assert call(abs, -1) == 1
