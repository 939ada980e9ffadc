"""`prover batch` as a process: its statuses, and what survives its being cut short."""

import os
import pty
import resource
import signal
from contextlib import suppress

import pytest

import prover
from prover.batch.rows import exit_status

SMALL = [f"distance(K, 30, (0, 0), ({x}, 1)) = {x}" for x in range(1, 21)]


def test_a_bad_line_is_named_and_the_rest_run(bench):
    status, output, errors = bench.finish(bench.start(["1 = 1", "", "1 + = 2", "1 = 2", "1 + 1"], "--jobs", 2))
    assert status == 2
    expected = [("1", "proved"), ("2", "error"), ("3", "refuted"), ("4", "error")]
    assert [(row["id"], row["verdict"]) for row in bench.rows()] == expected
    assert "claims.txt: line 3: unexpected '='" in errors
    assert "[4/4]" in errors
    assert "1 proved, 1 refuted, 2 with bad input" in output
    status, output, _ = bench.finish(bench.spawn("prover", "verify", bench.out))
    assert (status, "1 proved and 1 refuted" in output) == (0, True)
    (bench.out / "report.md").write_text("")
    assert bench.finish(bench.spawn("prover", "verify", bench.out))[0] == 1


def test_the_first_status_that_applies_is_the_batchs():
    order = ["fault", "error", "unexpected", "unknown", "expected"]
    assert [exit_status(dict.fromkeys(order[first:], 1)) for first in range(5)] == [4, 2, 1, 3, 0]


@pytest.mark.parametrize("options", [{"jobs": 0}, {"timeout": -1}, {"memory": "5"}, {"engine": "z3"}])
def test_bad_options_are_refused_before_anything_is_written(bench, options):
    with pytest.raises(prover.BadInput):
        prover.run_batch(["1 = 1"], bench.out, **options)
    assert not bench.out.exists()


def test_a_terminal_gets_a_bar(bench):
    reader, terminal = pty.openpty()
    process, shown = bench.start(SMALL, "--jobs", 1, stderr=terminal, env={**os.environ, "TERM": "xterm"}), b""
    os.close(terminal)
    with suppress(OSError), open(reader, "rb", buffering=0) as screen:
        while chunk := screen.read(4096):
            shown += chunk
    assert process.wait() == 0
    assert b"20/20" in shown
    assert b"distance" not in shown


@pytest.mark.long
@pytest.mark.parametrize(("ending", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_a_run_that_is_ended_leaves_no_process_and_resumes(bench, ending, status):
    statements = [*SMALL[:10], bench.ENDLESS, *SMALL[10:]]
    process = bench.start(statements, "--jobs", 1, preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL))
    bench.until(lambda: len(bench.rows()) == 10)
    with pytest.raises(prover.BadInput, match="another batch is running"):
        prover.run_batch(["1 = 1"], bench.out)
    workers = bench.descendants(process.pid)
    process.send_signal(ending)
    assert bench.finish(process)[0] == status
    bench.until_gone(workers)
    assert "not finished" in prover.verify(bench.out).reason
    with open(bench.out / "results.jsonl", "a") as results:
        results.write('{"id": "11", "verdict": "pro')  # as a power cut may leave it
    result = prover.run_batch([*SMALL[:10], {"statement": bench.ENDLESS, "timeout": 0.05}, *SMALL[10:]], bench.out)
    assert [(row["id"], row["reused"]) for row in bench.rows()] == [(str(n), n <= 10) for n in range(1, 22)]
    assert result.exit_status == 3
    assert prover.verify(bench.out)


def test_a_full_disk_loses_nothing(bench):
    def fill():
        resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))

    status, _, errors = bench.finish(bench.start(SMALL, "--jobs", 1, preexec_fn=fill))
    assert (status, "the same command resumes" in errors) == (2, True)
    kept = len(bench.rows())
    assert 0 < kept < len(SMALL)
    assert (bench.out / "results.jsonl").read_text().endswith("}\n")
    assert prover.run_batch(SMALL, bench.out, jobs=1)
    assert [row["reused"] for row in bench.rows()] == [number < kept for number in range(len(SMALL))]


def test_a_killed_statement_is_unknown_and_is_tried_again(bench):
    statements = ["1 = 1", bench.ENDLESS, "2 = 2"]
    process = bench.start(statements, "--jobs", 1)
    bench.until(bench.rows)
    (worker, *_) = bench.descendants(process.pid)
    spent = worker.cpu_times().user
    bench.until(lambda: worker.cpu_times().user > spent + 0.05)
    worker.kill()
    assert bench.finish(process)[0] == 3
    assert [row["verdict"] for row in bench.rows()] == ["proved", "unknown", "proved"]
    assert "killed by signal 9" in bench.rows()[1]["reason"]
    assert "time limit" in prover.run_batch(statements, bench.out, jobs=1, timeout=0.05)[1]["reason"]


def test_an_unknown_is_tried_again_only_with_more(bench):
    def run(**options):
        return prover.run_batch([bench.ENDLESS], bench.out, **{"jobs": 1, "memory": "1G", "timeout": 0.05, **options})

    with pytest.raises(ValueError, match="unknown"):
        bool(run())
    assert [run(timeout=0.01)[0]["reused"], run()[0]["reused"]] == [True, True]
    assert not any(run(**more)[0]["reused"] for more in ({"timeout": 0.06}, {"memory": "2G"}, {"retry": True}))
    assert prover.run_batch([{"statement": bench.ENDLESS, "expect": "unknown"}], bench.out, timeout=0.01, memory="1G")
