"""Small inputs that once made the trusted code allocate or loop without bound, or accept a claim with no value."""

import io

import pytest

import forging
import prover
from chess_encodings import clock
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import Board
from chess_encodings.model.pieces import Piece, meaning, rule_of
from chess_encodings.model.sweep import Sweep
from prover.kernel import evaluate, lrat, sets
from prover.kernel.codec import encode_node
from prover.kernel.quantities import POWER
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.language import parse
from prover.search.lemmas import claims
from prover.search.lemmas.collector import Collector
from prover.search.portfolio.searcher import Searcher


def forged(claim, *proof):
    return {"format": 1, "claim": encode_node(parse(claim)), "verdict": "proved", "proof": list(proof)}


def step(rule, quantity, piece, board, bounds=("0", "inf"), **data):
    subject = {"quantity": quantity, "piece": piece, "board": board, "cells": [], "numbers": []}
    return {"rule": rule, "subject": subject, "bounds": list(bounds), "data": data}


def by_lemmas(claim):
    """Whether the lemmas prove the whole claim, with no witness and no base case."""
    node, context = parse(claim), Searcher("auto", False)
    return claims.prove(node, context, Collector(context), Prefix.of(node).lows)


def refusal(manifest):
    with pytest.raises(prover.BadInput) as caught:
        forging.verification.verify(forging.pack(manifest))
    return str(caught.value)


@pytest.mark.parametrize("piece", [Piece("euclidean", (10**18,)), Piece("leaper", (*range(1, 5000),) * 30)])
def test_a_huge_automaton_is_refused_before_its_first_row(piece):
    with pytest.raises(TooLarge, match="automaton"):
        meaning(piece)


@pytest.mark.parametrize("board", [[10**18], [10**9], [3] * 50_000 + [4] * 50_000, [10**5, 10**5, 7]])
def test_orbits_are_counted_before_they_are_listed(board):
    assert "too many orbits" in refusal(forged("0 = 0", step("axioms", "metric", ["K"], board)))


def test_a_board_of_long_cells_is_not_listed():
    with pytest.raises(TooLarge, match="coordinates"):
        sets.listed(sets.AllCells(Board((2,) * 20 + (1,) * 50_000)))


@pytest.mark.parametrize(
    "claim",
    [
        "size({diag(0, 2000), diag(1, 2000), diag(2, 2000)}) = 3",
        "legal(K, 8, [diag(0, 2000), diag(1, 2000), diag(2, 2000)])",
        "size(unite({diag(x, 2000)} for x in 0..2)) = 3",
    ],
)
def test_the_coordinates_of_sets_and_paths_are_limited(claim, monkeypatch):
    assert forging.status(forged(claim)) == "accepted"
    monkeypatch.setattr(sets, "MAX_COORDINATES", 5000)
    assert "coordinates" in refusal(forged(claim))


@pytest.mark.parametrize("claim", ["1..9000 subset 1..9000", "diag(0, 9000) in {}"])
def test_listing_notices_the_deadline(claim):
    node = parse(claim)
    with clock.until(0), pytest.raises(clock.OutOfTime):
        evaluate.Evaluator().truth(node, {})


def test_components_with_no_move_notice_the_deadline():
    sweep = Sweep(rule_of(Piece("rider", (9,))), (5,))
    with clock.until(0), pytest.raises(clock.OutOfTime):
        list(sweep.components())


def test_a_repeated_hint_is_read_once():
    class Counted(tuple):
        reads = 0

        def __iter__(self):
            Counted.reads += 1
            return super().__iter__()

    lrat.check([Counted([1]), (-1,)], io.BytesIO(b"3 0 " + b"1 " * 1000 + b"2 0\n"))
    assert Counted.reads == 1


def test_the_slow_pairs_of_a_block_are_limited(monkeypatch):
    monkeypatch.setattr("prover.kernel.rules.distance.blocks.MAX_SLOW_PAIRS", 10)
    pigeonhole = step("pigeonhole", "diameter", ["K"], [20, 20], moves=0, times=1, width=1)
    assert "slow pairs" in refusal(forged("0 = 0", pigeonhole))


def test_nested_sums_over_a_cell_are_not_all_written_out(monkeypatch):
    monkeypatch.setattr("prover.kernel.rules.lemmas.unpacking.MAX_NODES", 1000)
    claim = f"sum(x[1] for {', '.join(f'{v} in 1..64' for v in 'abcfghij')}) > d_2^2(K) for x in C(2, 2)"
    assert not by_lemmas(claim)


def test_a_case_with_a_long_denominator_is_left_out_of_a_message():
    with pytest.raises(prover.BadInput, match="division by zero"):
        evaluate.Evaluator().truth(parse("1/(x - x) = 1 for x in {1/10^5000}"), {})


@pytest.mark.parametrize(
    ("claim", "defined", "undefined"),
    [
        ("orbits(slider(j), 2 + {}, 1) = 2 for j >= 1", "1", "(j - 5000)/(j - 5000)"),
        ("orbits(slider(j), 3 + {}, 1) = 2 for j >= 1", "0j", "0 * d_2^{j + 1}(B~)"),
        ("orbits(slider(j + {}), 3, 1) = 2 for j >= 1", "0j", "0/(j - 5000)"),
        ("({}, x[1])[2] + d_n^2(K) >= 0 for n >= 2, x in C(n, 2)", "n", "1/(n - 5000)"),
    ],
)
def test_the_lemmas_do_not_simplify_away_a_part_with_no_value(claim, defined, undefined):
    assert by_lemmas(claim.format(defined))
    assert not by_lemmas(claim.format(undefined))


def test_a_long_diagonal_cell_is_not_spelt_out():
    corner = Quantity(POWER, Piece("K"), (8,) * 100_000, ((0,) * 100_000,))
    assert corner.node() == parse("power(K, 8, diag(0, 100000))")
