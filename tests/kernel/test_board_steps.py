"""The steps for tori and endless boards, and the older ones with pieces that have no move."""

import itertools
import random
from collections import Counter
from functools import cache, wraps

import pytest

import oracle
import prover
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import ENDLESS, LINE
from forging import claiming, parts, status
from oracle import INF, Shape, cell_text
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.codec import encode_subject
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger, LedgerView
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.rules.question import Hypotheses
from prover.kernel.rules.terms import tree
from prover.kernel.step import Rejected, Step
from prover.kernel.trees import value_of
from prover.language import parse
from random_boards import searched, wrapped_text

ROOM = 14  # of the part of an endless board that stands for it: more than these pieces need between these cells
LEAPERS = [
    "N",
    "K",
    "ferz",
    "Pbar",
    "limited(N, 1)",
    "moves((3, 0), (-2, 0), (0, 1))",
    "moves((1, 2), (0, -1), (-2, 1))",
]
SLIDERS = ["B~", "slides((1, 2), (-1, -1))", "slides((2, -1)) | moves((0, 3), (-1, 0))"]
COMPLETED = ["completed(moves((3, 0), (0, 1)))", "completed(Pbar)", "completed(ferz)"]
ENDLESS_BOARDS = ["lattice(2)", "box(inf, inf)", "box(3, inf)", "wrap(box(3, inf), 1)"]
WRAPPED_BOARDS = [
    wrapped_text(*shape) for shape in [((6, 6), {0, 1}), ((1, 9), {0, 1}), ((4, 5), {0, 1}), ((6, 3), {0})]
]


def asked(text):
    return Evaluator().quantity(parse(text), {})


def wrapping(board):
    return frozenset(number for number, axis in enumerate(board.axes) if axis.wraps)


@cache
def levels(piece, board, source):
    spans = [range(-ROOM * (axis == LINE), ROOM if axis.is_endless else axis.side) for axis in board.axes]
    return {cell: t for t, level in enumerate(searched(piece, spans, wrapping(board), source)) for cell in level}


def true_value(quantity):
    piece, board = str(quantity.piece), quantity.board
    if board.kind != ENDLESS:
        return getattr(oracle, quantity.name)(piece, Shape(tuple(board), wrapping(board)), *quantity.cells)
    source, target = quantity.cells
    if not quantity.has_rule:
        return levels(piece.removeprefix("completed(")[:-1], board, source).get(target, 2 ** len(board))
    return levels(piece, board, source).get(target, INF)


class Truthful(LedgerView):
    def bounds(self, quantity):
        return exactly(true_value(quantity))


def justified(rule, quantity, **data):
    """The bounds that the step gives on true premises, or None if it is refused."""
    try:
        return CHECKERS[rule](Truthful(), Step(rule, quantity, Interval(), data))
    except (Rejected, BadInput, TooLarge):
        return None


def near_cell(rng, board):
    return tuple(rng.randrange(min(axis.side, 4)) for axis in board.axes)


def random_step(rng, rule):
    """A subject, and data that are well formed but often wrong."""
    boards = {"rolling": ENDLESS_BOARDS + WRAPPED_BOARDS, "lifting": WRAPPED_BOARDS, "shifting": WRAPPED_BOARDS}
    piece, board = rng.choice(LEAPERS + SLIDERS + COMPLETED), rng.choice(boards.get(rule, ENDLESS_BOARDS))
    start = f"{piece}, {board}, (0, 1)"
    shape = asked(f"distance({start}, (0, 0))").board
    if rule == "shifting":
        text = rng.choice([f"eccentricity({start})", f"radius({piece}, {board})", f"diameter({piece}, {board})"])
        return asked(text), {"far": near_cell(rng, shape)}
    distance = asked(f"distance({start}, {cell_text(near_cell(rng, shape))})")
    if rule == "pocket":
        backward, share = rng.randint(0, 1), rng.choice([0, 0.5, 1])
        others = [x for x in itertools.product(range(3), repeat=2) if x not in distance.cells and rng.random() < share]
        return distance, {"backward": backward, "cells": [distance.cells[backward], *others]}
    key, most = {"window": ("margin", 2), "rolling": ("period", 7), "lifting": ("moves", 3)}[rule]
    return distance, {key: rng.randint(0, most)}


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("rule", ["window", "rolling", "pocket", "lifting", "shifting"])
def test_no_random_step_gives_a_false_bound(rule):
    rng, outcomes = random.Random(rule), Counter()
    for _ in range(70):
        quantity, data = random_step(rng, rule)
        if bounds := justified(rule, quantity, **data):
            assert bounds.low <= true_value(quantity) <= bounds.high, (quantity, data)
            outcomes["tight"] += bounds.low == true_value(quantity) > 1
        outcomes["refused"] += bounds is None
    assert outcomes["tight"] and outcomes["refused"]


ROUNDABOUT = "distance(moves((3, 0), (-2, 0)), lattice(2), (0, 0), (1, 0))"  # 2 moves, by way of (-2, 0) or (3, 0)
WALLED = "distance(moves((-1, -1)), box(inf, inf), (1, 1), (2, 2))"
FORGED = [
    ("window", ROUNDABOUT, Interval(3), {"margin": 1}),
    ("window", ROUNDABOUT, Interval(0, 1), {"margin": 2}),
    ("window", ROUNDABOUT, exactly(2), {"margin": -1}),
    ("window", "distance(slides((3, 1), (-3, 1)), lattice(2), (0, 0), (0, 8))", Interval(3), {"margin": 3}),
    ("window", "distance(completed(N), lattice(2), (0, 0), (1, 1))", Interval(2), {"margin": 8}),
    ("window", "distance(N, torus(4, 2), (0, 0), (1, 1))", Interval(1), {"margin": 8}),
    ("rolling", "distance(K, torus(8, 2), (0, 0), (0, 7))", Interval(7), {"period": 0}),
    ("rolling", "distance(K, torus(8, 2), (0, 0), (0, 7))", Interval(2), {"period": 14}),
    ("rolling", "distance(K, wrap(box(8, inf), 1), (0, 0), (7, 0))", Interval(7), {"period": 0}),
    ("rolling", "distance(K, lattice(2), (0, 0), (0, 7))", Interval(0, 1), {"period": 8}),
    ("rolling", "distance(completed(moves((1, 0))), lattice(2), (1, 0), (0, 0))", Interval(8), {"period": 9}),
    ("rolling", "distance(completed(moves((1, 0))), box(inf, 3), (1, 0), (0, 0))", Interval(8), {"period": 9}),
    ("pocket", WALLED, exactly(INF), {"backward": 0, "cells": [[1, 1]]}),
    ("pocket", WALLED, exactly(INF), {"backward": 0, "cells": [[0, 0]]}),
    ("pocket", WALLED, exactly(INF), {"backward": 0, "cells": [[0, 0], [1, 1], [2, 2]]}),
    ("pocket", WALLED, exactly(INF), {"backward": 1, "cells": [[2, 2]]}),
    ("pocket", WALLED, exactly(INF), {"backward": 0, "cells": [[0, 0], [1, 1], [-1, -1]]}),
    (
        "pocket",
        "distance(completed(Pbar), box(inf, 2), (0, 1), (1, 1))",
        exactly(INF),
        {"backward": 0, "cells": [[0, 1]]},
    ),
    ("lifting", "distance(K, torus(8, 2), (0, 0), (0, 7))", Interval(2), {"moves": 0}),
    ("lifting", "distance(K, torus(8, 2), (0, 0), (0, 4))", Interval(0, 3), {"moves": 2}),
    ("lifting", "distance(K, wrap(box(8, 8), 1), (0, 0), (0, 7))", Interval(0, 1), {"moves": 2}),
    ("lifting", "distance(R~, torus(8, 2), (0, 0), (0, 4))", Interval(2), {"moves": 1}),
    ("lifting", "distance(completed(ferz), torus(8, 2), (0, 0), (0, 1))", Interval(5), {"moves": 4}),
    ("shifting", "diameter(K, wrap(box(3, 7), 1))", Interval(0, 3), {"far": [0, 0]}),
    ("shifting", "radius(K, wrap(box(3, 7), 1))", Interval(6), {"far": [0, 6]}),
    ("shifting", "diameter(K, torus(8, 2))", Interval(5), {"far": [7, 7]}),
    ("shifting", "diameter(K, torus(8, 2))", Interval(5), {"far": [8, 8]}),
    ("shifting", "diameter(completed(moves((2, 0), (0, 1))), torus(box(5, 3)))", Interval(0, 4), {"far": [0, 0]}),
]


@pytest.mark.parametrize(("rule", "text", "bounds", "data"), FORGED)
def test_a_forged_step_is_rejected(rule, text, bounds, data):
    ledger = Ledger({rule: wraps(CHECKERS[rule])(lambda _, step: CHECKERS[rule](Truthful(), step))})
    with pytest.raises((Rejected, BadInput)):
        ledger.admit(Step(rule, asked(text), bounds, data))


def test_a_completed_distance_cannot_be_rolled_up():
    """The way round the torus is longer than the 4 that stands for no way at all."""
    manifest, _ = parts("distance(completed(moves((1, 0))), torus(9, 2), (1, 0), (0, 0)) = 8", "sweep")
    text = "distance(completed(moves((1, 0))), lattice(2), (1, 0), (0, 0))"
    step = {"rule": "rolling", "subject": encode_subject(asked(text)), "bounds": ["8", "inf"], "data": {"period": 9}}
    manifest["proof"].append(step)
    assert status(claiming(manifest, f"{text} >= 8")) == "rejected"


def test_lifting_lists_nothing_when_one_axis_is_out_of_reach():
    far = asked("distance(K, torus(box(1, 10^18)), (0, 0), (0, 5 * 10^17))")
    assert justified("lifting", far, moves=10**17) == Interval(10**17 + 1)


@pytest.mark.parametrize("slider", ["R~", "Q", "rider(1,2)", "slides((1, 0), (0, 1))"])
def test_a_part_with_no_move_does_not_cut_slides_short(slider):
    for name, lemma in [("mean_power", "Counting moves"), ("max_power", "Extreme power")]:
        question = Hypotheses().question(parse(f"{name}(limited(N, 1) | {slider}, n, 2)", {"n": "number"}))
        condition, value, _ = instance(question, {"lemma": lemma})
        assert value_of(condition, {"n": 9})
        assert value_of(tree(value), {"n": 9}) == getattr(oracle, name)(slider, (9, 9))


def test_a_rook_with_an_idle_part_has_no_bound_on_its_power():
    assert prover.check("power(limited(N, 1) | R~, n, (0, 0)) <= 20 for n >= 3").verdict == "refuted"
