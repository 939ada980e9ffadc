"""Covers and templates: never against the oracle, exact where they claim to be, and not to be forged."""

import itertools
import random
from contextlib import suppress

import pytest

import oracle
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model import template_enumeration
from chess_encodings.model.templates import Cover, axes_of
from prover.kernel.arithmetic import Interval
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.distance.covers import smaller_cube
from prover.kernel.step import TRUE, Rejected, Step
from prover.language import parse

BINARY = [[0, 4], [0, 2], [0, 1]]


def quantity(text):
    return Evaluator().quantity(parse(f"{text} = 0").args[0], {})


def rule_named(piece):
    return quantity(f"d_2^3({piece})").rule


def admit(rule, subject, bounds, **data):
    Ledger(CHECKERS).admit(Step(rule, subject, bounds, data))


def random_templates(rng, rule, side, moves, count):
    options = [(g, length) for g, automaton in enumerate(rule.automata) for length in automaton.lengths((side,)) or [1]]
    return [tuple(rng.choices(options, k=moves)) for _ in range(count)]


def cover_of(rule, axes, templates):
    cover = Cover(rule, axes)
    for template in templates:
        cover.add(template)
    return cover


def served_by(rule, board, template, source):
    """The cells that a template leads to, word by word."""
    cells = {source}
    for number, length in template:
        automaton = rule.automata[number]
        words = [
            w
            for w in itertools.product(automaton.letters, repeat=len(board))
            if automaton.read(0, w) in automaton.accepting
        ]
        moved = (tuple(x + m * length for x, m in zip(cell, word, strict=True)) for cell in cells for word in words)
        cells = {cell for cell in moved if all(0 <= x < side for x, side in zip(cell, board, strict=True))}
    return cells


def check_escapes(piece, board, source, templates):
    """There is an escape exactly if some pair is unserved, each escape is one, and served pairs are near."""
    rule = rule_named(piece)
    served = {
        x: set().union(*(served_by(rule, board, template, x) for template in templates))
        for x in ([source] if source else oracle.cells(board))
    }
    axes = axes_of(rule, board, source)
    escapes = list(itertools.islice(cover_of(rule, axes, templates).escapes(axes), 20))
    assert bool(escapes) == any(len(cells) < len(list(oracle.cells(board))) for cells in served.values())
    for pairs in escapes:
        x, y = zip(*pairs, strict=True)
        assert y not in served[x]
    assert all(oracle.distance(piece, board, x, y) <= len(templates[0]) for x in served for y in served[x])
    return bool(escapes)


@pytest.mark.parametrize("piece", oracle.RULED)
def test_escapes_are_the_unserved_pairs(piece):
    rng = random.Random(piece)
    for _ in range(5):
        board = oracle.random_board(rng, 24, (1, 2, 2, 3))
        templates = random_templates(rng, rule_named(piece), max(board), rng.randint(0, 3), rng.randint(1, 5))
        check_escapes(piece, board, rng.choice([None, oracle.random_cell(rng, board)]), templates)


@pytest.mark.parametrize("board", [(5, 5), (6, 4), (7, 7), (6, 2, 2), (4, 3, 3), (4, 4, 4), (7, 4)])
def test_branching_finds_the_last_unserved_pair(board):
    rule, templates = rule_named("Q"), [((0, a), (0, b)) for a, b in itertools.product(range(1, max(board)), repeat=2)]
    random.Random(1).shuffle(templates)
    axes = axes_of(rule, board, None)
    enough = next(n for n in range(len(templates) + 1) if not any(cover_of(rule, axes, templates[:n]).escapes(axes)))
    assert check_escapes("Q", board, None, templates[: enough - 1])
    assert not check_escapes("Q", board, None, templates[:enough])


@pytest.mark.parametrize("piece", ["Q", "BS", "Qeven", "Beven", "R*", "R", "Qbar", "slider(1..3)", "P | BS"])
def test_every_dimension_agrees_with_each_dimension(piece):
    rng, rule = random.Random(piece), rule_named(piece)
    for _ in range(12):
        side, first = rng.randint(1, 4), rng.randint(1, 4)
        (axis,) = axes_of(rule, (side,), rng.choice([None, (side // 2,)]))
        cover = cover_of(rule, [axis], random_templates(rng, rule, side, rng.randint(1, 3), 4))
        fails = any(next(cover.escapes([axis] * k), None) for k in range(first, 16))
        assert fails == (next(cover.escapes([axis] * first, endless=True), None) is not None)


def test_a_cover_gives_its_longest_template_and_no_less():
    admit("cover", quantity("d_8^100(Q)"), Interval(0, 3), plans=[[[0, 1]], BINARY])
    with pytest.raises(Rejected, match="stated bounds"):
        admit("cover", quantity("d_8^100(Q)"), Interval(0, 2), plans=[[[0, 1]], BINARY])


@pytest.mark.parametrize(
    ("subject", "templates"),
    [
        ("d_9^2(Q)", [BINARY]),
        ("diameter(Q, 8x8x9)", [BINARY]),
        ("d_8^4(Q~)", [BINARY]),
        ("d_8^3(BS)", [BINARY]),
        ("d_8^2(K)", [BINARY]),
        ("d_2^2(P)", [[[0, 1]] * 3]),
        ("eccentricity(Q, 9, (4, 0))", [BINARY]),
        ("r_8^2(Q)", [BINARY]),
        ("mean_distance(Q, 8, 2)", [BINARY]),
        ("d_8^2(completed(Q))", [BINARY]),
        ("d_1000000000^2(Q)", [BINARY]),
        ("d_8^2(BS)", [BINARY * 20]),
        *(
            ("d_8^2(Q)", templates)
            for templates in ([], None, [3], [[3]], [[[0]]], [[[1, 1]]], [[[-1, 1]]], [[[0, True]]])
        ),
        ("d_8^2(Q)", [[[0, 4], [0, 2], [0, -1]]]),
    ],
)
def test_forged_covers_are_refused(subject, templates):
    with pytest.raises((Rejected, BadInput, TooLarge)):
        admit("cover", quantity(subject), Interval(0, 99), plans=templates)


def spanning_bound(subject, templates, inside):
    ledger = Ledger({**CHECKERS, "given": lambda ledger, step: step.bounds})
    ledger.admit(Step("given", smaller_cube(subject), Interval(0, inside)))
    return CHECKERS["spanning_cover"](
        ledger.view, Step("spanning_cover", subject, Interval(), {"plans": templates})
    ).high


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("piece", ["Q", "K", "Q | N", "Q~", "Pbar | K"])
def test_a_spanning_cover_is_never_below_the_diameter(piece):
    rng, rule, accepted = random.Random(piece), rule_named(piece), 0
    for _ in range(150):
        side, k = rng.choice([(2, 3), (3, 2), (3, 3), (4, 3), (5, 2), (6, 3)])
        templates = [
            [list(move) for move in template] for template in random_templates(rng, rule, side, rng.randint(1, 4), 3)
        ]
        with suppress(Rejected):
            inside = oracle.diameter(piece, (side - 1,) * k)
            bound = spanning_bound(quantity(f"d_{side}^{k}({piece})"), templates, inside)
            assert bound >= max(inside, oracle.diameter(piece, (side,) * k))
            accepted += 1
    assert bool(accepted) == (piece in ("Q", "K", "Q | N"))


def test_a_spanning_cover_needs_the_smaller_cube_and_templates_that_span():
    assert spanning_bound(quantity("d_8^3(Q)"), [BINARY], 5) == 5
    one_move = [[[0, length]] for length in range(1, 3)]  # they cover one axis, but the first does not span another
    for subject, templates in [("d_3^2(Q)", one_move), ("diameter(Q, 8x8x7)", [BINARY]), ("d_8^1(Q)", [BINARY])]:
        with pytest.raises(Rejected):
            spanning_bound(quantity(subject), templates, 1)


@pytest.mark.parametrize(
    "claim", ["d_8^k(Q) <= 3 for k >= 1", "d_(2^3)^j(Q) < 2 + 2 for j >= 100000", "r_15^k(Q) <= 3 for k >= 2"]
)
def test_one_template_serves_every_dimension(claim):
    admit("cover_every_dimension", parse(claim), TRUE, plans=[BINARY], centre=7)


@pytest.mark.parametrize(
    "claim",
    [
        "d_8^k(Q) <= 2 for k >= 1",
        "d_8^k(Q) < 3 for k >= 1",
        "d_8^k(Q) = 3 for k >= 1",
        "d_8^k(Q) >= 3 for k >= 1",
        "d_9^k(Q) <= 3 for k >= 1",
        "d_8^k(Q) <= 3 for k >= 0",
        "d_8^k(Q) <= 4 - k for k >= 1",
        "d_k^k(Q) <= 3 for k >= 1",
        "d_k^8(Q) <= 3 for k >= 1",
        "d_8^k(queen) <= 3 for k >= 2",
        "d_8^k(slider(1..k)) <= 3 for k >= 2",
        "d_8^k(slider(1..5)) <= 3 for k >= 1",
        "d_8^k(Qeven) <= 3 for k >= 1",
        "r_16^k(Q) <= 3 for k >= 1",
        "r_7^k(Q) <= 3 for k >= 1",
        "mean_distance(Q, 8, k) <= 3 for k >= 1",
        "exists k >= 1: d_8^k(Q) <= 3",
    ],
)
def test_forged_claims_for_every_dimension_are_refused(claim):
    with pytest.raises((Rejected, BadInput, TooLarge)):
        admit("cover_every_dimension", parse(claim), TRUE, plans=[BINARY], centre=7)


@pytest.mark.parametrize("piece", oracle.RULED)
def test_no_plan_only_between_far_cells(piece, monkeypatch):
    rng, rule = random.Random(piece), rule_named(piece)
    for _ in range(30 if piece in ("Q", "K") else 5):
        monkeypatch.setattr(template_enumeration, "MAX_SET_BITS", rng.choice([20, 2**18]))
        board, moves = oracle.random_board(rng, 150), rng.randint(0, 3)
        x, y = oracle.random_cell(rng, board), oracle.random_cell(rng, board)
        near = oracle.distance(piece, board, x, y) <= moves
        may_join = template_enumeration.AllTemplates(rule, board, moves).may_join(x, y)
        assert may_join == near if piece in ("Q", "K") else may_join >= near


def test_no_plan_minds_the_edges():
    far, near = (quantity(f"distance(Q, {n}, (0,0,1,5), (17,16,15,11))") for n in (18, 30))
    admit("no_plan", far, Interval(4), moves=3)
    for subject, least, moves in [(near, 4, 3), (far, 5, 3), (far, 5, 4), (far, 1, -1), (quantity("r_8^3(Q)"), 1, 0)]:
        with pytest.raises(Rejected):
            admit("no_plan", subject, Interval(least), moves=moves)
    with pytest.raises(TooLarge):
        admit("no_plan", far, Interval(5), moves=10**30)
