"""Random work for the compiled loops, each against its reference in Python. CI runs this under the sanitizers.

    python tests/random_twins.py FIRST_SEED COUNT

The refutations and covers are damaged at random, since those are what the C code reads from a stranger's certificate.
"""

import io
import random
import sys
import tempfile
from collections import Counter
from contextlib import nullcontext, suppress
from unittest import mock

import prover
import random_boards
import random_counts
from chess_encodings import twins
from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import TooLarge
from chess_encodings.model import sweep, templates
from chess_encodings.model.board import Board, cell_at, size
from chess_encodings.model.pieces import rule_of
from prover.backends import core, sat
from prover.backends.answers import Infeasible
from prover.kernel import lrat
from prover.kernel.evaluate import Evaluator
from prover.kernel.step import Rejected
from prover.language import parse
from prover.search.distance import compiled_covers, cover_search
from prover.search.sets import local_search

CORES = 2 * core.is_on()
NOISE = [b"", b"0", b"-0", b"d", b"-", b"+1", b"1_0", b"007", b"\n", b"\r", b"\t", b"\0", b"\xff", b"0\n1 0", b"9" * 30]
NOISE += [b"%d" % (sign * (2**bits + step)) for sign in (1, -1) for bits in (16, 31, 32, 63) for step in (-1, 0, 1)]


def agreed(work):
    """The answer, which is the same with the twins as without, and whether a twin gave it."""
    with twins.allowed(0):
        expected = work()
    with twins.allowed(CORES) as used:
        assert work() == expected
    return expected, bool(used)


def piece_of(written):
    return Evaluator().quantity(parse(f"diameter({written[0]}, {written[1]})"), {})


def sweeps(rng):
    sides = [rng.randint(1, rng.choice([3, 9, 70])) for _ in range(rng.randint(1, 3))]
    written = rng.choice([random_boards.box_text(sides), random_boards.wrapped_text(sides, [len(sides) - 1])])
    quantity = piece_of((random_boards.random_piece(rng, len(sides)), written))
    if not quantity.has_rule or size(board := quantity.board) > rng.choice([6000, 6000, 60_000]):
        return False
    sources = [rng.randrange(size(board)) for _ in range(3)]
    holes = (
        rng.getrandbits(size(board)) & rng.getrandbits(size(board)) & ~(1 << sources[0]) if rng.random() < 0.3 else 0
    )
    weights, made = (
        {cell_at(board, source): rng.randint(1, 48) for source in sources},
        sweep.Sweep(quantity.rule, board),
    )

    def work():
        found = sweep.distance_map(made, sources[0], holes)
        maps = lambda _: (sweep.distance_map(made, source, 0) for source in dict.fromkeys(sources))  # noqa: E731
        pairs = +sweep.pair_counts(quantity.piece, board, weights, maps)
        return found.counts, found.unreached, [found.at_index(number) for number in range(size(board))], pairs

    return agreed(work)[1]


def covers(rng):
    side, axes, spanning = rng.randint(2, rng.choice([9, 14, 70])), rng.randint(1, 3), rng.random() < 0.3
    rule, moves = rule_of(piece_of(("Q", "8, 2")).piece), rng.randint(1, 3 + (side < 10))
    question = cover_search.Question(rule, templates.axes_of(rule, Board((side,) * axes), None), moves, False, spanning)
    found = []
    with twins.allowed(CORES):
        ending = compiled_covers.search(question, found) if CORES else None
    if isinstance(ending, cover_search.FarPair):
        ends = ", ".join(f"({', '.join(map(str, cell))}, 0)" for cell in zip(*ending.pairs, strict=True))
        board = random_boards.box_text([side] * len(ending.pairs) + [1])
        assert side > 14 or prover.check(f"distance(Q, {board}, {ends}) > {moves}", compiled=False)
    is_whole = isinstance(ending, cover_search.Covered) and rng.random() < 0.4
    for _ in range(0 if is_whole else rng.randint(1, 2)):
        lengths = (rng.choice([rng.randint(1, side), side - 1, 2**40]) for _ in range(rng.randint(1, moves)))
        found[slice(at := rng.randint(0, len(found)), at + 1)] = [tuple((0, length) for length in lengths)]
    is_cover, is_used = agreed(lambda: templates.is_cover(rule, question.axes, found, False, spanning))
    assert is_cover or not is_whole
    assert not (is_cover and isinstance(ending, cover_search.FarPair))
    return is_used


def damaged(rng, text):
    words = text.replace(b"\n", b" \n").split(b" ")
    for _ in range(rng.choice([0, 1, 1, 2, 5])):
        at = rng.randrange(len(words))
        words[at : at + rng.randint(0, 2)] = [rng.choice(rng.choice([NOISE, words]))]
    return b" ".join(words).replace(b" \n", b"\n")[: rng.choice([None] * 9 + [rng.randrange(len(text))])]


def refutations(rng):
    formula, count = Formula(), rng.randint(3, 25)
    for _ in range(7 * count):
        formula.add(rng.choice((-1, 1)) * variable for variable in rng.sample(range(1, count + 1), 3))
    with twins.allowed(CORES):
        if not isinstance(answer := sat.solve(formula), Infeasible):
            return False
    lrat.check(formula.clauses, answer.open())
    whole, is_used = answer.open().read(), False
    for text in (damaged(rng, whole) for _ in range(30)):
        limits = rng.choice([(2**20, 2**20)] * 4 + [(60, 2**20), (2**20, 40)])

        def outcome(text=text, limits=limits):
            try:
                return lrat.check_cases(formula.clauses, [([], lambda: io.BytesIO(text))], *limits)
            except (Rejected, TooLarge) as error:
                return str(error)

        is_used |= agreed(outcome)[1]
        with twins.allowed(CORES), tempfile.TemporaryFile() as trace, suppress(LookupError, ValueError, OSError):
            trace.write(text)  # as from the user's own solver: any error will do, but no crash
            sat._packed_proof(trace, len(formula.clauses))
    return is_used


def counts(rng):
    piece, board = rng.choice(["K", "N", "Q", "wazir", "R~", "B"]), f"{rng.randint(2, 5)}x{rng.randint(2, 6)}"
    written = rng.choice(
        [
            random_counts.expression(rng.getrandbits(30))[0],
            f"count_placements({piece}, {board}, {rng.randint(2, 6)})",
            f"count(size(A) <= {rng.randint(1, 5)} and dominates({piece}, {board}, A) for A subset C({board}))",
            f"count_closed_tours({rng.choice(['N', 'wazir', 'K'])}, {rng.randint(2, 3)}x{rng.randint(3, 12)})",
        ]
    )
    plain, compiled = (prover.value(written, compiled=is_compiled) for is_compiled in (False, True))
    assert plain.verdict == "proved" and (plain.exact, plain.compiled) == (compiled.exact, []), written
    return "counts" in compiled.compiled


def small_covers(rng):
    pieces = rng.randint(1, 30)
    options = [rng.sample(range(pieces), rng.randint(1, min(4, pieces))) for _ in range(rng.randint(1, 40))]
    search = local_search.compiled_cover if CORES else local_search.cover
    with twins.allowed(CORES):
        found = list(search(local_search.Covering.of(options, pieces), list(range(pieces)), 500))
    assert found and all(set(placed).intersection(cell) for placed in found for cell in options)
    return bool(CORES)


TRIALS = [sweeps, covers, refutations, counts, small_covers]


def run(trial, seeds):
    """In how many of them a compiled loop gave an answer. No work is too small for one."""
    with mock.patch("chess_encodings.compiled.calls.LEAST_SECONDS", 0) if CORES else nullcontext():
        return sum(trial(random.Random(seed)) for seed in seeds)


def main(first, count):
    totals = Counter({trial.__name__: run(trial, range(first, first + count)) for trial in TRIALS})
    print(f"{count} seeds and no disagreement; compiled answers: {dict(totals)}")
    return not all(totals.values())


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
