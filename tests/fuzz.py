"""Random statements from the whole grammar, decided by every engine and compared with the oracle.

    python tests/fuzz.py FIRST_SEED COUNT [boards|sets|counts|cells] [in-turn]

Each statement is printed and parsed again, and each certificate is written, read back and replayed. A failure names its
seed, which replays it. With `boards`, the statements are about vector pieces, wraps, holes and endless boards; with
`sets`, about unknown sets of cells; with `counts`, about counts; with `cells`, about cells in every dimension. With
`in-turn`, each goes to one engine only.
"""

import io
import re
import sys
from collections import Counter
from contextlib import nullcontext
from unittest import mock

import prover
import random_boards
import random_cells
import random_counts
import random_endless
import random_finite
import random_sets
from prover.backends.cubes import Effort
from prover.language import parse, read
from prover.search.portfolio import archive, run, verification
from prover.search.portfolio.outcome import Options, certificate_of
from prover.search.portfolio.quantifiers import Quantifiers
from prover.search.sets import tactic

ENGINES = ["auto", "sweep", "sat", "cpsat"]
ENDLESS_EVERY = 50
ENDLESS_SECONDS = 0.25  # a search for a deciding case takes all the time that it is given
CELL_SECONDS = 2


def is_endless(seed):
    return seed % ENDLESS_EVERY == 0


def statement_of(seed):
    return random_endless.sample(seed).statement if is_endless(seed) else random_finite.sample(seed)[0]


def decide(statement, engine, seconds):
    reading = read(statement)
    assert parse(reading.text()) == reading.claim, "printing changes the statement"
    assert bool(reading.definitions) == statement.startswith("let"), "the names were lost"
    result = run.check(statement if reading.definitions else reading.claim, Options(engine, timeout=seconds))
    if result.verdict != "unknown":
        archive.write(certificate_of(result), file := io.BytesIO())
        replayed = verification.verify(file)
        assert (replayed.verdict, replayed.statement) == (result.verdict, result.statement), replayed
    return result


def finite_outcome(sample, engine):
    statement, truth, may_be_bad = sample
    try:
        verdict = decide(statement, engine, 60).verdict
    except prover.BadInput:
        if not may_be_bad:
            raise
        return "bad input"
    if verdict == "unknown":
        assert engine == "sweep" and "tour" in statement, verdict
    else:
        assert (verdict == "proved") is truth, verdict
    return verdict


def board_outcome(sample, engine):
    """Whether a cell of an endless board can be reached at all is not always found out."""
    statement, truth, _ = sample
    if "lattice" not in statement and not re.search(r"box\([^)]*inf", statement):
        return finite_outcome(sample, engine)
    verdict = decide(statement, engine, 5).verdict
    assert verdict == "unknown" or (verdict == "proved") is truth, verdict
    return f"{verdict}, endless board"


def endless_outcome(sample, engine, seconds=ENDLESS_SECONDS):
    result = decide(sample.statement, engine, seconds)
    if result.verdict != "unknown" and sample.truth is not None:
        assert (result.verdict == "proved") is sample.truth, result.verdict
    elif result.verdict == "refuted":
        assert min(result.counterexample["bindings"].values()) > sample.holds_up_to, result.counterexample
    return f"{result.verdict}, unbounded"


def cell_outcome(sample, engine):
    """The lemmas go first, since a small counterexample would keep them from a false statement."""
    with mock.patch.object(Quantifiers, "_look", return_value=False):
        return endless_outcome(sample, engine, CELL_SECONDS)


def in_small_parts():
    """Even an easy formula is split into cubes."""
    return mock.patch.object(tactic, "_effort", lambda: Effort(conflicts=1, cubes=4, probed=50, candidates=8))


def set_outcome(sample, engine):
    statement, truth, _ = sample
    with in_small_parts() if len(statement) % 2 else nullcontext():
        verdict = decide(statement, engine, 60).verdict
    assert verdict == ("proved" if truth else "refuted"), verdict
    return verdict


SUBJECTS = {
    "boards": (random_boards, board_outcome),
    "sets": (random_sets, set_outcome),
    "counts": (random_counts, set_outcome),
    "cells": (random_cells, cell_outcome),
}


def main(first, count, *options):
    totals, failures = Counter(), 0
    for seed in range(first, first + count):
        source, outcome = (random_endless, endless_outcome) if is_endless(seed) else (random_finite, finite_outcome)
        source, outcome = next((SUBJECTS[word] for word in options if word in SUBJECTS), (source, outcome))
        sample = source.sample(seed)
        for engine in [ENGINES[seed % len(ENGINES)]] if "in-turn" in options else ENGINES:
            try:
                totals[engine, outcome(sample, engine)] += 1
            except Exception as error:
                failures += 1
                print(f"seed {seed}, {engine}: {sample[0]}: {type(error).__name__}: {error}", flush=True)
    print(*(f"{engine} {outcome}: {number}" for (engine, outcome), number in sorted(totals.items())), sep="\n")
    print(f"{count} statements, {failures} disagreements")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:3]), *sys.argv[3:]))
