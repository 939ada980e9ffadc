"""CaDiCaL through python-sat, with LRAT proofs. It cannot be interrupted, so call this in a worker process."""

import gzip
import io
import os
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import count, islice
from typing import IO

import pysolvers
from pysat.solvers import Cadical195

from chess_encodings import twins
from chess_encodings.cnf.formula import Formula
from prover.backends import external, hardware
from prover.backends.answers import Answer, Infeasible, Solution
from prover.faults import Fault


def solution_of(formula: Formula, model: Iterable[int]) -> Solution:
    true = set(model)
    return Solution({name: 1 for name, number in formula.names.items() if number in true})


class OverBudget(Exception):
    """The solver met more conflicts than it was allowed."""


def solve(formula: Formula, with_proof: bool = True, conflicts: int | None = None) -> Answer:
    """The user's own solver is not held to the number of `conflicts`."""
    if () in formula.clauses:  # CaDiCaL writes no proof for this
        line = f"{len(formula.clauses) + 1} 0 {formula.clauses.index(()) + 1} 0\n"
        return Infeasible(gzip.compress(line.encode()))
    with tempfile.TemporaryFile() as trace:
        if own := external.chosen.get():
            if (true := external.solve(own, formula, trace)) is not None:
                return solution_of(formula, true)
            try:
                return Infeasible(_packed_proof(trace, len(formula.clauses)))
            except (KeyError, ValueError):
                raise Fault("the SAT solver's proof is not one by unit propagation from this formula") from None
        solver = Cadical195()
        try:
            if with_proof:
                # The public `with_proof` keeps a DRUP proof in memory. This private call streams LRAT instead.
                solver.configure({"lrat": 1, "binary": 0})
                solver.prfile = trace
                solver.prfp = pysolvers.cadical195_tracepr(solver.cadical, trace)
            for clause in formula.clauses:
                solver.add_clause(clause)
            solver.conf_budget(conflicts or -1)
            if (is_satisfiable := solver.solve_limited()) is None:
                raise OverBudget
            if is_satisfiable:
                return solution_of(formula, solver.get_model())
            if not with_proof:
                return Infeasible()
            pysolvers.flushpr(solver.prfp)
            return Infeasible(_packed_proof(trace, len(formula.clauses)))
        finally:
            solver.delete()


def _packed_proof(trace: IO[bytes], inputs: int) -> bytes:
    """The solver's text, trimmed and compressed. The compiled loop holds all of it in memory."""
    if twins.cores() and trace.seek(0, os.SEEK_END) < hardware.memory_limit() // 4:
        from chess_encodings.compiled import calls

        trace.seek(0)
        with suppress(twins.Declined), _compressing(buffer := io.BytesIO()) as packed:
            calls.run("trim_lrat", calls.packed([inputs]), read=partial(trace.read, 2**20), write=packed.write)
            packed.close()
            return buffer.getvalue()
    with _compressing(buffer := io.BytesIO()) as packed:
        lines = _trimmed(trace, inputs)
        while batch := b"".join(islice(lines, 4096)):
            packed.write(batch)
    return buffer.getvalue()


def _compressing(buffer: IO[bytes]) -> gzip.GzipFile:
    return gzip.GzipFile(fileobj=buffer, mode="wb", compresslevel=1, mtime=0)


def _lemma(trace: IO[bytes], offset: int) -> tuple[bytes, Sequence[int]]:
    """A line's literals with their closing 0, and its hints."""
    trace.seek(offset)
    line = trace.readline()
    end = line.index(b" 0 ") + 2
    return line[line.index(b" ") : end], list(map(int, line[end:].split()[:-1]))


def _trimmed(trace: IO[bytes], inputs: int) -> Iterator[bytes]:
    """The lemmas that the empty clause needs, renumbered, each forgotten after its last use.

    CaDiCaL derives clauses while it loads, so input clause j has the j-th number that no lemma has.
    """
    offsets, offset, last = {}, 0, None
    trace.seek(0)
    for line in trace:
        number, first, _ = (*line.split(b" ", 2), b"", b"")[:3]
        if first != b"d" and line.endswith(b"\n"):
            offsets[int(number)] = offset
            if first == b"0":
                last = int(number)
                break
        offset += len(line)
    if last is None:
        raise OSError(0, "its proof could not be written; is the disk full?")
    last_use = {last: last}
    for lemma in reversed(offsets):
        if lemma in last_use:
            for hint in _lemma(trace, offsets[lemma])[1]:
                if hint not in last_use:
                    last_use[hint] = lemma
    kept = [lemma for lemma in offsets if lemma in last_use]
    order = [*islice((number for number in count(1) if number not in offsets), inputs), *kept]
    names = {old: b"%d" % new for new, old in enumerate(order, 1) if old in last_use}
    for lemma in kept:
        literals, hints = _lemma(trace, offsets[lemma])
        yield b"%s%s %s 0\n" % (names[lemma], literals, b" ".join(map(names.__getitem__, hints)))
        if spent := {names[hint]: None for hint in hints if last_use[hint] == lemma != last and hint in offsets}:
            yield b"%s d %s 0\n" % (names[lemma], b" ".join(spent))
