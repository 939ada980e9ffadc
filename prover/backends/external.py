"""The user's own SAT solver, called as `COMMAND FILE.cnf FILE.lrat`. It is believed no more than any other."""

import os
import shlex
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import IO, NamedTuple

from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import BadInput
from prover.backends.pool import SolverStopped
from prover.faults import Fault

_LRAT_HINT = "for CaDiCaL, the command is 'cadical --lrat'"


class Solver(NamedTuple):
    command: list[str]
    folder: str  # for its files


chosen: ContextVar[Solver | None] = ContextVar("sat_solver", default=None)


@contextmanager
def using(command: str | None) -> Iterator[None]:
    """Within the block, formulas go to this solver. With None they go to the built-in one."""
    if command is None:
        yield
        return
    try:
        program, *options = shlex.split(command)
    except ValueError:
        raise BadInput("the SAT solver's command is empty, or has a quote that is not closed") from None
    if (path := shutil.which(program)) is None:
        raise BadInput(f"the SAT solver {program!r} was not found, or may not be run")
    with tempfile.TemporaryDirectory(prefix="chess-prover-") as folder:
        token = chosen.set(Solver([os.path.abspath(path), *options], folder))
        try:
            yield
        finally:
            chosen.reset(token)


def solve(solver: Solver, formula: Formula, trace: IO[bytes]) -> set[int] | None:
    """The true literals of a solution. If there is none, the solver's proof is written to `trace`, as text."""
    cnf, proof = (Path(solver.folder, f"{os.getpid()}.{suffix}") for suffix in ("cnf", "lrat"))
    with cnf.open("w") as file:
        file.write(f"p cnf {formula.variable_count} {len(formula.clauses)}\n")
        file.writelines(" ".join(map(str, (*clause, "0\n"))) for clause in formula.clauses)
    proof.write_bytes(b"")
    done = subprocess.run([*solver.command, cnf, proof], stdin=subprocess.DEVNULL, capture_output=True, check=False)
    lines = [line.split() for line in done.stdout.decode(errors="replace").splitlines()]
    if ["s", "UNSATISFIABLE"] in lines:
        _copy_as_text(proof, trace)
        return None
    if ["s", "SATISFIABLE"] not in lines:
        complaint = " ".join(done.stderr.decode(errors="replace").split())[:200]
        raise SolverStopped(f"the SAT solver gave no answer (status {done.returncode}) {complaint}".strip())
    true = {int(word) for line in lines if line[:1] == ["v"] for word in line[1:] if word.lstrip("-").isdecimal()}
    true = {variable if variable in true else -variable for variable in range(1, formula.variable_count + 1)}
    if any(map(true.isdisjoint, formula.clauses)):
        raise Fault("the SAT solver's solution does not satisfy the formula")
    return true


def _copy_as_text(proof: Path, trace: IO[bytes]) -> None:
    with proof.open("rb") as file:
        is_binary = file.peek(1)[:1] in (b"a", b"d")
        is_complete = False
        for line in _decoded(file) if is_binary else file:
            words = line.split()
            if words[1:2] != [b"d"] and words[:1] not in ([], [b"c"]):
                if words.count(b"0") != 2 or not words[0].isdigit():
                    raise SolverStopped(f"the SAT solver's proof is not in the LRAT format; {_LRAT_HINT}")
                trace.write(b" ".join(words) + b"\n")
                is_complete |= words[1] == b"0"
    if not is_complete:
        raise SolverStopped(f"the SAT solver says that there is no solution, but wrote no whole proof; {_LRAT_HINT}")


def _decoded(file: IO[bytes]) -> Iterator[bytes]:
    """The added clauses of binary LRAT. A number is twice its size, plus 1 if negative, in groups of seven bits."""
    mark, numbers, value, shift = 0, list[int](), 0, 0
    for byte in (byte for block in iter(lambda: file.read(2**20), b"") for byte in block):
        if not mark:
            mark = byte
            continue
        value, shift = value | (byte & 127) << shift, shift + 7
        if byte < 128:
            numbers.append(-(value >> 1) if value & 1 else value >> 1)
            if not value and (mark != ord("a") or numbers.count(0) == 2):
                yield " ".join(map(str, numbers)).encode() if mark == ord("a") else b""
                mark, numbers = 0, []
            value = shift = 0
