"""Mutations of the stored certificates, which between them have every kind of step.

    python tests/mutate.py FIRST_SEED COUNT

One step is changed, and the claim becomes whatever that step now says. If the certificate is then accepted, the
claim has to be true: by the oracle on a small board, and otherwise by a fresh proof. Nothing may crash.
"""

import copy
import math
import random
import sys
from contextlib import suppress
from pathlib import Path

import oracle
import prover
from chess_encodings.errors import PastLimit
from chess_encodings.model.board import BOX, FINITE
from forging import status, unpack
from prover.kernel.claim import Apply, literal, sort_of
from prover.kernel.codec import decode_bounds, decode_subject, encode_node
from prover.kernel.printer import text
from prover.kernel.quantities import ECCENTRICITY
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.rules.arithmetic.axioms import IDENTITIES, IMPLICATIONS
from tally import failures_of

STORED = {path.stem: unpack(path) for path in sorted(Path(__file__).with_name("certificates").glob("*.zip"))}
JUNK = [None, True, -1, 0, 1.5, 10**30, 2**300, "", "inf", "x", [], [[]], {}, [0], [[0, 0]], {"claim": 1}]
WORDS = [
    ["Q", "Q~", "R~", "R", "B", "B~", "BS", "K", "N", "Pbar", "P"],
    ["radius", "diameter", "domination", "independence", "min_power", "max_power", "open_tour", "closed_tour"],
    ["independent", "dominates", "connected"],
    ["total_domination", "independent_domination", "connected_domination", "clique_number", "chromatic_number"],
    ["count_paths", "count_cycles", "count_placements"],
    ["count_open_tours", "count_closed_tours"],
    ["<", "<=", "=", "!=", ">", ">="],
    ["for", "exists"],
    ["+", "*", "min", "max"],
    ["floor", "ceil"],
    ["and", "or"],
    ["sum", "product", "orbit_count"],
    list(IDENTITIES),
    list(IMPLICATIONS),
]


def places(value):
    """Each (container, key) inside a JSON value."""
    for key in range(len(value)) if isinstance(value, list) else value if isinstance(value, dict) else ():
        yield value, key
        yield from places(value[key])


def changed(rng, value):
    if rng.random() < 0.15:
        return copy.deepcopy(rng.choice(JUNK))
    if type(value) is int:
        return rng.choice([value + 1, value - 1, value + 1, value - 1, -value, 2 * value, value + 2, 0])
    if isinstance(value, str) and value.isdigit():
        return str(int(value) + rng.choice([-1, 1]))
    if isinstance(value, str):
        return rng.choice(next((words for words in WORDS if value in words), ["0", "1", "3", "inf"]))
    if isinstance(value, list) and value:
        at = rng.randrange(len(value))
        return rng.choice([value[:at] + value[at + 1 :], [*value, value[at]], value[::-1], value[:at]])
    return value


def rule_of(name):
    """A rule with several stored certificates has RULE.zip, RULE-2.zip, and so on."""
    return name.partition("-")[0]


def mutant(rng, name):
    rule, (manifest, files) = rule_of(name), copy.deepcopy(STORED[name])
    last = max(number for number, step in enumerate(manifest["proof"]) if step["rule"] == rule)
    steps = manifest["proof"][: last + 1]
    for part in rng.sample(
        ["bounds", "bounds", "subject", "subject", "data", "data", "premise", "lrat"], rng.randint(1, 3)
    ):
        if part == "premise" and len(steps) > 1:
            del steps[rng.randrange(len(steps) - 1)]
        elif part == "lrat" and (proofs := steps[-1].get("lrats") or steps[-1].get("lrat")):
            words = files[proof := proofs if isinstance(proofs, str) else rng.choice(proofs)].split(b" ")
            words[rng.randrange(len(words))] = rng.choice([*words, b"0", b"", b"-1", b"d", b"0\n1 0"])
            files[proof] = b" ".join(words)
        elif spots := list(places(steps[-1].get(part))):
            container, key = rng.choice(spots[:12] if rng.random() < 0.5 else spots)
            container[key] = changed(rng, container[key])
    return {**manifest, "proof": steps}, files


def conclusion(subject, bounds):
    """What a step says, as a claim. No statement names a depth, but it bounds the eccentricity."""
    if isinstance(subject, Quantity) and subject.name == "depth":
        subject = subject.sibling(ECCENTRICITY, *subject.cells)
        bounds = type(bounds)(bounds.low)
    node = subject.node() if isinstance(subject, Quantity | Query) else subject
    if sort_of(node) == "truth":
        node = Apply("if", (node, literal(1), literal(0)))
    return Apply("and", (Apply("<=", (literal(bounds.low), node)), Apply("<=", (node, literal(bounds.high)))))


def shape_of(board):
    wraps = frozenset(number for number, axis in enumerate(board.axes) if axis.wraps)
    return (
        tuple(board) if board.kind == BOX else oracle.Shape(tuple(board), wraps, frozenset(getattr(board, "cells", ())))
    )


def is_true(claim, subject, bounds):
    if isinstance(subject, Quantity) and hasattr(oracle, subject.name) and subject.board.kind in FINITE:
        exhaustive = subject.name in (*oracle.OVER_SETS, "count_placements", "open_tour", "closed_tour")
        if math.prod(subject.board) <= (12 if exhaustive else 130):
            value = getattr(oracle, subject.name)(
                str(subject.piece), shape_of(subject.board), *subject.cells, *subject.numbers
            )
            return bounds.low <= value <= bounds.high
    with suppress(PastLimit):
        return {"proved": True, "refuted": False}.get(prover.check(text(claim), timeout=5).verdict)
    return None


def trial(seed):
    rng = random.Random(seed)
    manifest, files = mutant(rng, list(STORED)[seed % len(STORED)])
    try:
        subject, bounds = (
            decode_subject(manifest["proof"][-1]["subject"]),
            decode_bounds(manifest["proof"][-1]["bounds"]),
        )
    except prover.BadInput:
        outcome = status(manifest, files)
        assert outcome in ("refused", "rejected"), "a malformed step was read"
        return outcome
    claim = conclusion(subject, bounds)
    outcome = status(
        {"format": 1, "claim": encode_node(claim), "verdict": "proved", "proof": manifest["proof"]}, files, 3
    )
    if outcome != "accepted":
        return outcome
    truth = is_true(claim, subject, bounds)
    assert truth is not False, f"accepted, and false: {text(claim)}"
    return "accepted, and true" if truth else "accepted, and not decided again"


def main(first, count):
    failures = failures_of(trial, range(first, first + count), lambda seed: list(STORED)[seed % len(STORED)])
    print(f"{count} mutations of {len(set(map(rule_of, STORED)))} kinds of step, {failures} failures")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
