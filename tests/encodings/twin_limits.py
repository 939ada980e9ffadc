"""Whatever a certificate holds, a compiled loop looks at the clock, and its memory has a bound.

These need the compiled core, which an install may lack. So they run only if the file is named, as CI does.
"""

import io

import pytest

from chess_encodings import clock, twins
from chess_encodings.compiled import calls, counts, covers
from chess_encodings.counting import layers
from chess_encodings.errors import TooLarge
from chess_encodings.model.pieces import Piece, rule_of
from chess_encodings.model.templates import axes_of
from prover.kernel import lrat


@pytest.fixture
def ticks(monkeypatch):
    """A call makes one before its loop starts."""
    made = []
    monkeypatch.setattr(clock, "tick", lambda: made.append(None))
    monkeypatch.setattr(calls, "LEAST_SECONDS", 0)
    return made


def is_checked_by_twin(formula, proof, most_live=10**8):
    with twins.allowed(1) as used:
        lrat.check_cases(formula, [([], lambda: io.BytesIO(proof))], 2**26, most_live)
    return bool(used)


def test_the_hint_that_is_false_counts_as_work(ticks):
    long = b"3 " + b"1 " * 50_000 + b"0 1 0\n"
    proof = long + b"".join(b"%d 1 0 3 0\n" % number for number in range(4, 1500)) + b"1500 0 1 2 0\n"
    assert is_checked_by_twin([(1,), (-1,)], proof) and len(ticks) > 3


def test_forgotten_clauses_do_not_let_the_table_grow_for_ever(ticks):
    proof = b"".join(b"%d 1 0 1 0\n1 d %d 0\n" % (number, number) for number in range(3, 200)) + b"200 0 1 2 0\n"
    assert [is_checked_by_twin([(1,), (-1,)], proof, most_live) for most_live in (1000, 100)] == [True, False]


def test_building_a_band_counts_as_work(ticks):
    """One cell is moved into each band of a large board, and none lands."""
    cells, count = 2**22, 16_000
    program = calls.packed(x for band in range(count) for x in (1, 0, 1, band))
    bands = calls.packed([4095, 5, 6] * count)
    calls.run("sweep", calls.packed([cells, 2, 0]), program, bands, b"", calls.packed([0, 1]))
    assert len(ticks) > 3


def test_each_axis_of_a_leap_counts_as_work(ticks):
    board, still = [10_000, *[1] * 999], [0] * 999
    calls.run("sweep_by_queue", calls.packed([10_000, 0, 1]), calls.packed(board), calls.packed([1, *still]), b"")
    assert len(ticks) > 3


def test_the_clauses_of_a_last_pick_count_as_work(ticks):
    """The last variable is in all the clauses, and the others are in the first alone."""
    count, words = 4096, 64
    clauses = [-1, *[1 << count - 1] * (count - 1)]
    masks = [[-1] * count, [*[~1] * (count - 1), 0], clauses]
    tables = [*(calls.packed_sets(sets, words) for sets in masks), calls.packed([count] * count)]
    header, start = calls.packed([words, words, 0, count, 2]), calls.packed_sets([-1, -1], words)
    calls.run("count_by_branching", header, *tables, start)
    assert len(ticks) > 3


def test_a_layer_whose_ways_grow_too_long_is_not_made(monkeypatch):
    monkeypatch.setattr(layers, "MAX_BYTES", 10**5)
    table = counts._Table(calls.packed(x for state in range(100) for x in (state, 1)), 1)
    with pytest.raises(TooLarge):
        table.advanced("frontier_layer", layers.Tally(10**5, 1), 10**5, calls.packed([0, 10**5]), bytes(48))


def test_many_cores_do_not_each_build_a_large_table(ticks, monkeypatch):
    monkeypatch.setattr(covers, "MOST_BYTES", 2 * 8 * 4 * 300, raising=False)
    queen = rule_of(Piece("Q"))
    with twins.allowed(8):
        assert covers.is_cover(queen, axes_of(queen, (4, 4), None), [((0, 2), (0, 1))] * 300, False, False)
    assert len(ticks) == 2
