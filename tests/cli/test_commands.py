import json
import os
import resource
import subprocess
import sys

import pytest

import prover
from forging import claiming, pack, unpack
from prover.backends import core
from prover.cli.app import COMMANDS

PROVER = [sys.executable, "-m", "prover"]


@pytest.fixture
def run(tmp_path):
    def invoke(*arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
        return subprocess.run([*PROVER, *arguments], cwd=tmp_path, timeout=120, **options)

    return invoke


def test_check_then_verify(run, tmp_path):
    checked = run("check", "r_8^3(Q~) >= 3", "--certificate", "r8.zip")
    assert (checked.returncode, checked.stdout.splitlines()[0]) == (0, "PROVED: r_8^3(Q~) >= 3")
    assert "one or two axes" in checked.stdout
    (tmp_path / "forged.zip").write_bytes(pack(claiming(unpack(tmp_path / "r8.zip")[0], "r_8^3(Q) >= 3")).getvalue())
    (tmp_path / "text.zip").write_text("not a zip")
    assert [run("verify", "r8.zip", name).returncode for name in ("r8.zip", "forged.zip", "text.zip")] == [0, 1, 2]


def test_json_and_exit_statuses(run):
    refuted = run("check", "d_n^3(Q) = 2 for n in 2..5", "--json")
    result = json.loads(refuted.stdout)
    assert (refuted.returncode, result["verdict"], result["counterexample"]["bindings"]) == (1, "refuted", {"n": 2})
    assert {"statement", "evidence", "engines", "seconds"} <= set(result)
    assert json.loads(run("value", "-7/2 + 1", "--json").stdout)["value"] == "-5/2"
    assert run("check", "mean_distance(N, 8, 100) > 88").returncode == 3


@pytest.mark.parametrize("options", [["--timeout", "-1"], ["--timeout", "nan"], ["--engine", "z3"], ["--no-such"]])
def test_bad_options(run, options):
    done = run("check", "1 = 1", *options)
    assert (done.returncode, done.stdout) == (2, "")
    assert done.stderr and "Traceback" not in done.stderr


def test_an_error_points_at_its_place(run):
    assert run("check", "r_8^3(Z) >= 3").stderr.splitlines()[1:] == ["  r_8^3(Z) >= 3", "        ^"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_standard_input(run, encoding):
    assert run("check", "-", input="r₈³(Q̃)\r\n ≥ 3\r\n".encode(encoding), text=False).returncode == 0


def test_the_first_example_loads_no_heavy_package(run):
    loaded = run("check", "r_8^3(Q~) >= 3", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    modules = {line.rpartition("|")[2].strip() for line in loaded.splitlines()}
    assert "lark" in modules
    assert not modules & {"sympy", "ortools", "numpy", "pysat", "matplotlib", "rich"}


@pytest.mark.long
def test_help_version_pieces_and_completion(run):
    assert run("--version").stdout.startswith("chess-prover 1.")
    assert all(name in run("pieces").stdout for name in ("Qeven", "promoting"))
    for command in COMMANDS:
        assert f"  prover {command}" in run(command, "--help").stdout
    completing = {
        **os.environ,
        "_PROVER_COMPLETE": "complete_bash",
        "COMP_WORDS": "prover check --en",
        "COMP_CWORD": "2",
    }
    assert run(env=completing).stdout.split() == ["--engine"]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(run, no_color, coloured):
    reader, terminal = os.openpty()
    run("check", "1 = 1", stdout=terminal, env={**os.environ, "NO_COLOR": no_color, "TERM": "xterm"})
    assert (b"\x1b[" in os.read(reader, 4096)) is coloured
    os.close(reader)
    os.close(terminal)


def one_line(done, status, words):
    return done.returncode == status and len(done.stderr.splitlines()) == 1 and words in done.stderr


def test_an_unwritable_path_is_reported_before_the_work(run):
    assert one_line(run("check", "domination(Q, 16, 2) <= 8", "--certificate", "no/such.zip"), 2, "no/such.zip")


def test_a_full_disk_keeps_the_old_file_and_the_verdict(run, tmp_path):
    (tmp_path / "old.zip").write_text("precious")
    done = run(
        *["check", "d_4^2(N) = 5", "--certificate", "old.zip"],
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100)),
    )
    assert one_line(done, 2, "old.zip") and done.stdout.startswith("PROVED")
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("old.zip", "precious")]


def test_a_closed_pipe_is_silent_and_costs_no_certificate(run, tmp_path):
    reader, writer = os.pipe()
    os.close(reader)
    done = run("check", "1 = 1", "--certificate", "one.zip", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, "")
    assert prover.verify(tmp_path / "one.zip")


def test_a_full_standard_output_is_an_error(run):
    with open("/dev/full", "w") as full:
        assert one_line(run("check", "1 = 1", stdout=full), 2, "standard output")


@pytest.mark.parametrize(
    "arguments",
    [
        ["-n for n in 1..3", "--format", "bfile", "-o", "-b.txt"],
        ["-o-b.txt", "--format=bfile", "-orbits(K, 2n, 1) for n in 1..3"],
        ["--output", "-b.txt", "--format", "bfile", "--", "---n for n in 1..3"],
    ],
)
def test_an_argument_that_starts_with_a_minus_is_read_whole(run, tmp_path, arguments):
    assert run("table", *arguments).returncode == 0
    assert (tmp_path / "-b.txt").read_text().splitlines()[1:] == ["1 -1", "2 -2", "3 -3"]


def test_encode_reads_a_statement_that_starts_with_a_minus(run, tmp_path):
    done = run("encode", "-d_4^2(N) >= -4 or d_4^2(K) > 7")
    assert "statement: -d_4^2(N) >= -4 or d_4^2(K) > 7" in done.stdout
    assert not list(tmp_path.iterdir())


def test_a_table_keeps_its_good_entries(run):
    done = run("table", "6/(n - 2) for n in 1..3", "--format", "csv")
    assert (done.returncode, done.stdout.splitlines()[1:]) == (2, ["1,-6", "2,error", "3,6"])
    assert "division by zero (at n = 2)" in done.stderr
    done = run("table", "2/n for n in 1..3", "--format", "bfile")
    assert (done.returncode, done.stdout.splitlines()[-2:]) == (2, ["1 2", "2 1"])


def test_standard_input_that_is_not_unicode(run):
    done = run("check", "-", input="d_8²(K) = 7".encode("cp1252"), text=False)
    assert (done.returncode, b"Windows-1252" in done.stderr) == (0, True)
    done = run("check", "-", input="3<n≤k for n in 4..4, k in 1..1".encode("mac-roman"), text=False)
    assert (done.returncode, b"Mac-Roman" in done.stderr) == (2, True)


def test_the_compiled_core_is_named_and_can_be_turned_off(run):
    assert run("--version").stdout == f"chess-prover {prover.__version__} ({core.description()})\n"
    compiled, plain = (run("value", "wiener(N, 60, 2)", *option).stdout for option in ([], ["--no-compiled"]))
    assert ("checked with compiled code" in compiled, "compiled" in plain) == (core.is_on(), False)
