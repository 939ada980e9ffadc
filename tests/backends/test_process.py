import os
import time

import psutil
import pytest

from chess_encodings import clock
from prover.backends import pool
from prover.backends.process import SolverStopped, call, stream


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


def test_workers_are_kept_apart_by_their_memory_limits():
    with pool.lease(2**29) as small, pool.lease() as usual:
        pass
    with pool.lease(2**29) as again:
        assert again is small
    pool.close_idle(2**29)
    assert not psutil.pid_exists(small.process.pid)
    assert call(os.getpid) == usual.process.pid


def test_a_worker_that_died_while_idle_is_replaced():
    with pool.lease() as worker:
        worker.process.kill()
        worker.process.wait()
    assert call(os.getpid) != worker.process.pid


def test_closing_a_stream_early_kills_its_process():
    pid = call(os.getpid)
    numbers = stream(eval, "(n for n in range(10**9))")
    assert next(numbers) == 0
    numbers.close()
    assert not psutil.pid_exists(pid)
