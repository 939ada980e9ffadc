"""The user's own SAT solver. `.ci/run` tries a real CaDiCaL too."""

import shlex
import sys
import time

import psutil
import pytest

import prover

HONEST = """
import sys
from pysat.formula import CNF
from chess_encodings.cnf.formula import Formula
from prover.backends import sat
formula, cnf = Formula(), CNF(from_file=sys.argv[1])
formula.clauses, formula.names = list(map(tuple, cnf.clauses)), {(v,): v for v in range(1, cnf.nv + 1)}
answer = sat.solve(formula)
if hasattr(answer, "values"):
    print("s SATISFIABLE\\nv", *(v for (v,) in answer.values), 0)
else:
    open(sys.argv[2], "wb").write(answer.open().read())
    print("s UNSATISFIABLE")
"""
LIES = {
    "a wrong solution": ("s SATISFIABLE\nv 1 2 0", "", "domination(Q, 5, 2) <= 2"),
    "a wrong proof": ("s UNSATISFIABLE", "999999 0 1 2 0\n", "domination(Q, 5, 2) >= 4"),
    "a proof from nowhere": ("s UNSATISFIABLE", "999999 0 888888 0\n", "domination(Q, 5, 2) >= 4"),
}


def solver(folder, program):
    (folder / "my solver.py").write_text(program)
    return shlex.join([sys.executable, str(folder / "my solver.py")])


def answering(folder, output, proof):
    return solver(folder, f"import sys; print({output!r}); open(sys.argv[2], 'w').write({proof!r})")


def test_an_honest_solver_gives_a_certificate(tmp_path):
    options = {"engine": "sat", "sat_solver": solver(tmp_path, HONEST), "certificate": tmp_path / "five.zip"}
    result = prover.check("domination(Q, 5, 2) >= 3 and domination(K, 4, 2) <= 4", **options)
    assert (result.verdict, result.engines[0], result.notes) == ("proved", "sat", [])
    assert prover.verify(tmp_path / "five.zip")


@pytest.mark.parametrize("lie", LIES)
def test_a_lie_is_a_fault(lie, tmp_path):
    output, proof, statement = LIES[lie]
    with pytest.raises(prover.Fault):
        prover.check(statement, engine="sat", sat_solver=answering(tmp_path, output, proof))


@pytest.mark.parametrize(
    ("output", "proof", "note"),
    [
        ("s UNSATISFIABLE", "", "no whole proof"),
        ("s UNSATISFIABLE", "1 2 0\n0\n", "not in the LRAT"),
        ("", "", "no answer"),
    ],
)
def test_without_a_usable_answer_other_methods_go_on(output, proof, note, tmp_path):
    result = prover.check("domination(Q, 5, 2) >= 4", engine="sat", sat_solver=answering(tmp_path, output, proof))
    assert result.verdict == "refuted"
    assert note in result.notes[0]


def test_a_missing_solver_is_bad_input():
    with pytest.raises(prover.BadInput, match="was not found"):
        prover.check("1 = 1", sat_solver="no-such-solver --lrat")


def test_the_time_limit_ends_the_solver(tmp_path):
    program = f"import os, time; open({str(tmp_path / 'pid')!r}, 'w').write(str(os.getpid())); time.sleep(100)"
    for seconds in (1, 4, 16):  # until it has had time to start
        result = prover.check("d_4^2(N) = 5", engine="sat", sat_solver=solver(tmp_path, program), timeout=seconds)
        if (tmp_path / "pid").exists():
            break
    time.sleep(0.2)
    pid = int((tmp_path / "pid").read_text())
    assert result.verdict == "unknown"
    assert not psutil.pid_exists(pid) or psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
