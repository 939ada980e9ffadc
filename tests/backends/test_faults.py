import json
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

import prover
from prover.backends import pool

HARD = [sys.executable, "-m", "prover", "check", "domination(Q, 16, 2) <= 8", "--engine", "sat", "--json"]


@pytest.fixture
def solving(tmp_path):
    """A command, and its solver's process once that is at work."""
    environment = {**os.environ, "TMPDIR": str(tmp_path)}
    with subprocess.Popen(HARD, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment) as command:
        try:
            while not (busy := [c for c in psutil.Process(command.pid).children() if c.cpu_times().user > 0.5]):
                assert command.poll() is None
                time.sleep(0.05)
            yield command, busy[0]
        finally:
            command.kill()


def has_ended(child):
    for _ in range(200):
        try:
            if child.status() == psutil.STATUS_ZOMBIE:
                return True
        except psutil.NoSuchProcess:
            return True
        time.sleep(0.05)
    return False


@pytest.mark.long
@pytest.mark.parametrize(("number", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, -15), (signal.SIGKILL, -9)])
def test_no_child_or_file_outlives_the_command(solving, tmp_path, number, status):
    command, solver = solving
    command.send_signal(number)
    output, errors = command.communicate(timeout=30)
    assert (command.returncode, output) == (status, "")
    assert "Traceback" not in errors
    assert has_ended(solver)
    assert not list(tmp_path.iterdir())


def test_a_killed_solver_gives_unknown_with_the_reason(solving):
    command, _ = solving
    while command.poll() is None:
        for child in psutil.Process(command.pid).children():
            child.kill()
        time.sleep(0.1)
    assert command.returncode == 3
    assert "killed by signal 9" in json.loads(command.stdout.read())["reason"]


@pytest.mark.parametrize(
    ("statement", "engine"),
    [
        ("mean_distance(Q~, 8, 8) < 4", "sweep"),
        ("domination(Q, 16, 2) <= 8", "sat"),
        ("domination(Q, 16, 2) <= 8", "cpsat"),
        ("wiener(N, n, 2) != 7 for n >= 2", "auto"),
    ],
)
def test_the_time_limit_ends_every_engine(statement, engine):
    result = prover.check(statement, engine=engine, timeout=0.5)
    assert (result.verdict, result.reason) == ("unknown", "the time limit of 0.5 s was reached")


def test_the_api_works_from_threads():
    statements = [(f"d_{n}^2(K) = 3", engine) for n in (3, 4, 5) for engine in ("sat", "sweep")]
    with ThreadPoolExecutor(4) as pool:
        results = pool.map(lambda job: bool(prover.check(job[0], engine=job[1], timeout=100)), statements)
    assert list(results) == [False, False, True, True, False, False]


def test_the_api_works_from_a_script_with_no_main_guard(tmp_path):
    script = tmp_path / "script.py"
    script.write_text("import prover\nprint(prover.check('d_4^2(N) = 5', engine='sat').verdict)\n")
    assert subprocess.run([sys.executable, script], capture_output=True, text=True, cwd=tmp_path).stdout == "proved\n"


# Each is run at start-up in the solver's process, through sitecustomize.
LIES = {
    "sat drops every fifth clause": """
import itertools, pysat.solvers as s
add, turn = s.Cadical195.add_clause, itertools.count()
s.Cadical195.add_clause = lambda self, clause, *a, **k: add(self, clause, *a, **k) if next(turn) % 5 else None
""",
    "sat adds a contradiction": """
import pysat.solvers as s
solve = s.Cadical195.solve
s.Cadical195.solve = lambda self, *a, **k: (self.add_clause([1]), self.add_clause([-1]), solve(self, *a, **k))[2]
""",
    "sat calls everything satisfiable": """
import pysat.solvers as s
s.Cadical195.solve = lambda self, *a, **k: True
s.Cadical195.get_model = lambda self: list(range(1, self.nof_vars() + 1))
""",
    "cpsat calls everything infeasible": """
from ortools.sat.python import cp_model as c
solve = c.CpSolver.solve
c.CpSolver.solve = lambda self, model, *a: (model.add_bool_or([]), solve(self, model, *a))[1]
""",
    "cpsat drops the constraints": """
from ortools.sat.python import cp_model as c
solve = c.CpSolver.solve
c.CpSolver.solve = lambda self, model, *a: (model.proto.constraints.clear(), solve(self, model, *a))[1]
""",
}
FALSE = [
    "d_6^3(Q) <= 2",
    "r_6^3(Q) >= 3",
    "d_4^2(N) > 5",
    "d_5^2(N) = inf",
    "distance(Q, 1000, (0,0,0), (261,120,507)) <= 2",
    "distance(Q, 1000, (0,0,0), (261,120,381)) > 2",
    "d_8^100(Q) <= 2",
    "d_8^100(Q) > 3",
    "open_tour(N, 4, 2)",
    "not closed_tour(N, 6, 2)",
    "domination(Q, 5, 2) != 3",
    "mean_distance(K, 3, 2) = 1",
]


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("lie", LIES)
def test_a_lying_solver_never_gives_a_wrong_verdict(lie, tmp_path, monkeypatch):
    (tmp_path / "sitecustomize.py").write_text(LIES[lie])
    monkeypatch.syspath_prepend(tmp_path)
    pool.close_idle()
    outcomes = []
    try:
        for statement in FALSE:
            try:
                seconds = 1 if "fault" in outcomes else 20  # a search that is lied to may never end
                outcomes.append(prover.check(statement, engine=lie.split()[0], timeout=seconds).verdict)
            except prover.Fault:
                outcomes.append("fault")
    finally:
        pool.close_idle()
    assert "proved" not in outcomes
    assert "fault" in outcomes
