"""Find how many terms of each sequence in oeis.toml are certified within a minute of CPU time, on one core."""

import argparse
import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection
from pathlib import Path

import psutil
import records
import sequences
from sequences import MOST_TERMS, OUT_OF_TIME, SECONDS, Measurement, Sequence

import prover

POLL_SECONDS = 0.1


class Disagreement(Exception):
    """A certified term is not the published one."""


def _answer(questions: list[str], pipe: Connection, scratch: str) -> None:
    os.environ["TMPDIR"] = scratch  # a process that is killed leaves its files behind
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    for question in questions:
        result = prover.value(question)
        pipe.send((result.value if result.evidence == "certified" else None, result.reason))
        pipe.recv()  # the clock is read between terms


def _family(process: psutil.Process) -> list[psutil.Process]:
    with suppress(psutil.NoSuchProcess):
        return [process, *process.children(recursive=True)]
    return []


def _cpu_seconds(process: psutil.Process) -> float:
    """With its solvers: a running one has its own clock, and one that has ended counts among its parent's children."""
    total = 0.0
    for member in _family(process):
        with suppress(psutil.NoSuchProcess):
            total += sum(member.cpu_times()[:4])
    return total


@contextmanager
def _answering(questions: list[str]) -> Iterator[tuple[psutil.Process, Connection]]:
    """A fresh process, so that no sequence gains from what another left in a cache."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with tempfile.TemporaryDirectory() as scratch, ours:
        with theirs:
            (worker := context.Process(target=_answer, args=(questions, theirs, scratch))).start()
        process = psutil.Process(worker.pid)
        try:
            yield process, ours
        finally:
            for member in _family(process):
                with suppress(psutil.NoSuchProcess):
                    member.kill()
            worker.join()


def measure(sequence: Sequence, seconds: float = SECONDS, most: int = MOST_TERMS) -> Measurement:
    """The prover is not told the terms. Its own time limit is on the wall clock, so it gets none, and is killed."""
    terms, used, stop = list[str](), 0.0, ""
    places, published = range(sequence.offset, sequence.offset + most), dict(enumerate(sequence.terms, sequence.offset))
    with _answering([f"{sequence.definition} a({n})" for n in places]) as (process, pipe):
        for n in places:
            while not pipe.poll(POLL_SECONDS) and _cpu_seconds(process) <= seconds:
                pass
            if (now := _cpu_seconds(process)) > seconds:
                stop = OUT_OF_TIME
                break
            try:
                value, reason = pipe.recv()
            except EOFError:
                raise ChildProcessError(f"{sequence.id}: the process ended at a({n}), with no answer") from None
            if value is None:
                stop = reason or "it was not certified"
                break
            if value != published.get(n, value):
                raise Disagreement(f"{sequence.id}: a({n}) is certified as {value}, and published as {published[n]}")
            terms.append(value)
            used = now
            pipe.send(None)
    return Measurement(sequence.id, sequence.definition, " ".join(terms), f"{used:.1f}", stop)


def update(home: Path, ids: list[str], seconds: float = SECONDS, most: int = MOST_TERMS) -> None:
    """Measure these entries, or else all. The file is written after each, so a run may be cut short."""
    listed, known = {sequence.id: sequence for sequence in sequences.read(home)}, sequences.measurements(home)
    if strange := [name for name in ids if name not in listed]:
        raise prover.BadInput(f"{strange[0]} is not in oeis.toml")
    for name in ids or listed:
        known[name] = found = measure(listed[name], seconds, most)
        print(f"{name}: {len(found.terms.split())} terms in {found.seconds} s", flush=True)
        rows = (known[each] for each in listed if each in known)
        records.write_rows(sequences.measurements_path(home), Measurement._fields, rows)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("ids", nargs="*", metavar="NUMBER", help="measure only these entries, such as A000170")
    try:
        update(records.HOME, parser.parse_args().ids)
    except (prover.BadInput, OSError) as error:
        parser.error(str(error))
    except Disagreement as error:
        print(error, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main())
