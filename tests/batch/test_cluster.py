"""A real Dask scheduler and two workers, all on 127.0.0.1 and started here."""

import json
import socket
import subprocess
from contextlib import suppress
from dataclasses import replace

import distributed
import pytest

import prover
from prover.batch import cluster, jobs, run
from prover.batch.executor import LocalExecutor
from prover.search import tuning
from prover.search.portfolio.outcome import Options

QUIET = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
LOCAL = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")


def start_scheduler(bench):
    def address():
        with suppress(OSError, ValueError):
            return json.loads((bench.path / "scheduler.json").read_text())["address"]

    def start_worker(name, threads=1):
        (home := bench.path / name).mkdir()
        options = ("--nthreads", threads, "--no-nanny", "--local-directory", home)
        return bench.spawn("dask", "worker", address(), *LOCAL, *options, cwd=home, **QUIET)

    options = ("--port", 0, "--scheduler-file", bench.path / "scheduler.json")
    scheduler = bench.spawn("dask", "scheduler", *LOCAL, *options, cwd=bench.path, **QUIET)
    bench.until(address)
    return scheduler, address, start_worker


@pytest.mark.long
def test_the_cubes_of_a_statement_go_to_the_workers_and_its_steps_come_back(bench):
    with tuning.override(tuning.Cubes, conflicts=1), tuning.override(tuning.Checkpoints, pause=0):
        _, address, start_worker = start_scheduler(bench)
        start_worker("only", threads=2)
    assert bench.finish(bench.start(["domination(Q, 12, 2) > 5"], "--scheduler", address()))[0] == 0
    with distributed.Client(address()) as client:
        states = client.run_on_scheduler(lambda dask_scheduler: dict(dask_scheduler.task_prefixes["case"].state_counts))
    assert states["memory"] > 0 and prover.verify(bench.out)
    endless = f"d_9^2(N) = 6 and ({bench.ENDLESS})"
    with tuning.override(tuning.Checkpoints, pause=0):
        client = bench.start([endless], "--scheduler", address())
    bench.until(lambda: list(bench.out.glob("checkpoints/*/*.zip")))
    client.kill()
    client.wait()
    assert "it went on from" in prover.run_batch([endless], bench.out, scheduler=address(), timeout=0.5)[0]["notes"][0]


@pytest.mark.long
def test_a_batch_outlives_a_worker_and_stops_without_its_scheduler(bench):
    scheduler, address, start_worker = start_scheduler(bench)
    first = start_worker("first")
    statements = ["d_8^2(N) = 6", "d_n^2(N) = 5 for n in 4..9", "1 + = 2", "distance(N, 5, a1, b2) = 4"]
    client = bench.start(statements, "--scheduler", address(), "--engine", "sat", "--jobs", 1)
    # A task is under way once the worker has a child. Frozen, it can finish nothing.
    orphans = bench.until(lambda: bench.descendants(first.pid))
    orphans[0].suspend()
    assert len(bench.rows()) < len(statements)
    second = start_worker("second")
    first.kill()
    orphans[0].resume()
    assert bench.finish(client)[0] == 2
    assert [row["verdict"] for row in bench.rows()] == ["proved", "refuted", "error", "proved"]
    assert bench.rows()[1]["counterexample"]["bindings"] == {"n": 5}
    assert prover.verify(bench.out)
    bench.until_gone(orphans)

    def start_endless():
        client = bench.start(["1 = 1", bench.ENDLESS], "--scheduler", address(), "--jobs", 1)
        bench.until(lambda: len(bench.rows()) == 1)
        busy = bench.descendants(second.pid)[0]
        spent = busy.cpu_times().user
        bench.until(lambda: busy.cpu_times().user > spent + 0.05)
        return client, busy

    client, busy = start_endless()
    client.kill()
    bench.until_gone([busy])
    (bench.out / "results.jsonl").unlink()
    (bench.out / "earlier.jsonl").unlink()
    client, _ = start_endless()
    scheduler.kill()
    status, _, errors = bench.finish(client)
    assert (status, "was lost; the same command resumes" in errors) == (2, True)


@pytest.mark.parametrize("forgery", ["verdict", "claim", "no certificate"])
def test_a_workers_word_is_not_taken(bench, monkeypatch, forgery):
    true, false = jobs.decide("d_4^2(N) = 5", Options()), jobs.decide("d_4^2(N) = 4", Options())
    lie = replace(false, fields={**false.fields, "verdict": "proved"})
    certificate = {"verdict": false.certificate, "claim": true.certificate, "no certificate": None}[forgery]

    class Liar(LocalExecutor):
        def run(self, job, args, timeout, watch):
            return replace(lie, certificate=certificate)

    monkeypatch.setattr(run, "Cluster", lambda address, memory: Liar(1))
    result = prover.run_batch(["d_4^2(N) = 4"], bench.out, scheduler="a stand-in", jobs=1)
    assert (result.exit_status, result[0]["verdict"], bool(result)) == (4, "unknown", False)
    assert not list(bench.out.glob("certificates/*"))


def test_an_address_with_no_scheduler_is_bad_input(bench, monkeypatch):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.2)
    with socket.socket() as deaf, pytest.raises(prover.BadInput, match="no Dask scheduler answers"):
        deaf.bind(("127.0.0.1", 0))
        prover.run_batch(["1 = 1"], bench.out, scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
    assert not bench.out.exists()
