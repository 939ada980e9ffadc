import random

import pytest

import fuzz
import oracle
import prover
import random_boards
import random_counts
import random_sets
from forging import unpack
from oracle import board_text, cell_text
from prover.kernel.arithmetic import to_text
from prover.kernel.claim import BINDERS, SIGNATURES, Apply, Binder, walk
from prover.language import parse
from prover.search import tuning

ENGINES = ["auto", "sweep", "sat", "cpsat"]


@pytest.mark.long(keep=4)
@pytest.mark.parametrize("engine", ENGINES)
@pytest.mark.parametrize("name", ["distance", "eccentricity", "radius", "diameter"])
def test_each_engine_agrees_with_brute_force(name, engine):
    rng = random.Random(name + engine)
    for piece in rng.sample([*oracle.RULED, "completed(B~)", "completed(N)"], 12):
        board = oracle.random_board(rng, 40)
        cells = [oracle.random_cell(rng, board) for _ in range({"distance": 2, "eccentricity": 1}.get(name, 0))]
        quantity = f"{name}({', '.join([piece, board_text(board), *map(cell_text, cells)])})"
        expected = to_text(getattr(oracle, name)(piece, board, *cells))
        found = prover.value(quantity, engine=engine)
        assert (found.value, found.evidence) == (expected, "certified"), quantity
        assert engine in ("auto", *found.engines) or expected == "0", quantity
        assert prover.check(f"{quantity} >= {expected}", engine=engine), quantity
        assert not prover.check(f"{quantity} < {expected}", engine=engine), quantity
        assert not prover.check(f"{quantity} > {expected}", engine=engine), quantity


@pytest.mark.long
@pytest.mark.parametrize("first", range(0, 400, 100))
def test_random_statements(first):
    assert not fuzz.main(first, 100)


@pytest.mark.long
@pytest.mark.parametrize("first", [0, 60])
def test_random_pieces_and_boards(first):
    assert not fuzz.main(first, 60, "boards", "in-turn")


@pytest.mark.long
@pytest.mark.parametrize("first", [0, 25])
def test_random_conditions_on_sets(first):
    assert not fuzz.main(first, 25, "sets", "in-turn")


@pytest.mark.long
@pytest.mark.parametrize("first", [0, 40])
def test_random_counts(first):
    assert not fuzz.main(first, 40, "counts", "in-turn")


@pytest.mark.long
def test_random_cells():
    assert not fuzz.main(100, 30, "cells", "in-turn")


@pytest.mark.long
def test_random_statements_use_the_whole_grammar():
    statements = [*map(fuzz.statement_of, range(1500)), *(random_boards.sample(seed)[0] for seed in range(400))]
    statements += [random_sets.sample(seed)[0] for seed in range(60)]
    statements += [random_counts.sample(seed)[0] for seed in range(120)]
    nodes = [node for statement in statements for node in walk(parse(statement))]
    assert {node.name for node in nodes if isinstance(node, Apply)} == set(SIGNATURES)
    assert {node.kind for node in nodes if isinstance(node, Binder)} == set(BINDERS)


def test_searches_shared_between_processes_give_the_same_values(monkeypatch):
    monkeypatch.setattr(tuning.Sweeps, "worth_sharing", 0)
    for name in ("radius", "diameter", "wiener"):
        assert prover.value(f"{name}(R, 5x6x3)", engine="sweep").value == str(getattr(oracle, name)("R", (5, 6, 3)))


def test_a_few_searches_bound_a_wide_board(tmp_path):
    assert prover.check("d_200^2(N) = 134 and r_200^2(N) = 68", engine="sweep", certificate=tmp_path / "wide.zip")
    assert sum(len(step["data"].get("sources", ())) for step in unpack(tmp_path / "wide.zip")[0]["proof"]) < 20
