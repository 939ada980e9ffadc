"""Every bound that a lemma gives for variable n and k has to hold of the oracle's values."""

import itertools
import random
from fractions import Fraction

import pytest

import oracle
from chess_encodings.model.pieces import rule_of
from prover.kernel.claim import Number
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import RADIUS
from prover.kernel.rules.distance.blocks import has_quick_block
from prover.kernel.rules.distance.lower_bounds import projects
from prover.kernel.rules.lemmas import hyperplanes, words
from prover.kernel.rules.lemmas.scope import Span
from prover.kernel.rules.terms import INFINITY
from prover.kernel.trees import value_of
from prover.language import parse
from prover.search.lemmas import displacements
from prover.search.lemmas.claims import enclosure
from prover.search.lemmas.reduction import Reduction
from prover.search.lemmas.region import everywhere
from prover.search.lemmas.witnesses import Witness
from prover.search.portfolio.searcher import Searcher

RULES = ["K", "N", "NE", "R~", "R", "R*", "B~", "Beven", "BS", "Bbar", "B", "Q~", "Qbar", "Q", "P", "Pbar"]
RULES += ["leaper(1)", "leaper(1,3)", "leaper(2,2)", "leaper(1,1,2)", "rider(1,2)", "N | K", "Bbar | leaper(1)"]
BUILT = ["completed(B~)", "completed(B)", "completed(N)", "completed(P)", "P~", "promoting(Q, N)"]
CUBES = [(1, 2), (2, 2), (3, 2), (4, 2), (5, 2), (2, 3), (3, 3), (2, 4)]


def piece_of(name):
    return value_of(parse(f"diameter({name}, 2, 2)").args[0])


def quantity_of(text):
    return Evaluator().quantity(parse(text), {})


def from_lemmas(text, witnesses=(), ledger=None):
    return enclosure(quantity_of(text), Reduction(ledger or LedgerView(), witnesses))[0]


def moves(name, k, longest=4):
    return {v for v in itertools.product(range(-longest, longest + 1), repeat=k) if any(v) and oracle.is_move(name, v)}


@pytest.mark.long(keep=5)
@pytest.mark.parametrize("name", RULES + BUILT)
def test_bounds_on_small_boards(name):
    rng = random.Random(name)
    boxes = [] if name == "P~" else [(1, 4), (4, 1), (2, 5), (3, 2, 2)]
    for board in [(n,) * k for n, k in rng.sample(CUBES, 3)] + boxes[rng.randrange(4) :][:1] + [(3,)] * (name in RULES):
        x, y, frame = oracle.random_cell(rng, board), oracle.random_cell(rng, board), oracle.board_text(board)
        cases = {
            f"distance({name}, {frame}, {oracle.cell_text(x)}, {oracle.cell_text(y)})": oracle.distance(
                name, board, x, y
            ),
            f"eccentricity({name}, {frame}, {oracle.cell_text(x)})": oracle.eccentricity(name, board, x),
        }
        for quantity in ("radius", "diameter", "metric", "mean_distance"):
            cases[f"{quantity}({name}, {frame})"] = getattr(oracle, quantity)(name, board)
        if name in RULES and rule_of(piece_of(name)).sign_symmetric:
            cases[f"components({name}, {frame})"] = oracle.components(name, board)
        for text, value in cases.items():
            bounds = from_lemmas(text)
            assert bounds.low <= value <= bounds.high, text


@pytest.mark.parametrize("name", ["K", "N", "R", "Q~", "Qbar", "Bbar", "P", "leaper(1,1,2)", "completed(B)"])
def test_formulas_in_n_and_k(name):
    scope = everywhere().with_spans(Span(name, Number(2), INFINITY) for name in "nk")
    for quantity in ("radius", "diameter"):
        term = parse(f"{quantity}({name}, n, k)", {"n": "number", "k": "number"})
        lows, highs = (Reduction(LedgerView(), []).library(scope).bounds(term, upper) for upper in (False, True))
        assert list(lows) != [Number(0)]
        for n, k in CUBES[1:]:
            value = getattr(oracle, quantity)(name, (n,) * k)
            assert all(value_of(low, {"n": n, "k": k}) <= value for low in lows)
            assert all(value <= value_of(high, {"n": n, "k": k}) for high in highs)


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("d_7^2(N)", 5),
        ("r_6^3(N)", 4),
        ("distance(N, 8, diag(0,3), diag(7,3))", 7),
        ("distance(N, 8, diag(0,5), diag(1,5))", 5),
        ("d_8^6(Qbar)", 3),
        ("r_3^9(Q~)", 5),
        ("mean_distance(N, 8, 4)", Fraction(7, 2)),
    ],
)
def test_lower_bounds_are_as_strong_as_stated(text, value):
    assert value <= from_lemmas(text).low < oracle.INF


@pytest.mark.parametrize("board", [(2,) * 5, (3,) * 4, (5, 5, 5)])
def test_the_two_queen_keeps_up_with_the_knight(board):
    for x in random.Random(0).sample(oracle.cells(board), 5):
        queen, knight = oracle.distances("Q~", board, x), oracle.distances("N", board, x)
        assert all(2 * queen[y] <= 2 * knight[y] + board[0] - 1 for y in queen)


@pytest.mark.parametrize("name", ["Bbar", "B", "B~", "Beven", "BS", "R", "slider(3)"])
def test_a_slider_needs_at_most_three_moves_for_each_axis(name):
    for n, k in [*CUBES, (9, 1), (9, 2), (5, 3)]:
        board = (n,) * k
        for x in oracle.cells(board)[:: n + 2]:
            assert all(d <= 3 * k or d == oracle.INF for d in oracle.distances(name, board, x).values())


def test_volume_needs_a_wide_board():
    assert from_lemmas("r_729^3(Q)").low == 3
    assert from_lemmas("r_728^3(Q)").low < 3


@pytest.mark.long
@pytest.mark.parametrize("k", [1, 2, 3])
def test_conditions_on_rules_agree_with_their_moves(k):
    listed = {name: moves(name, k) for name in RULES}
    for (first, ours), (second, theirs) in itertools.product(listed.items(), repeat=2):
        rules = rule_of(piece_of(first)), rule_of(piece_of(second))
        assert not words.contains(*rules).include(k) or theirs <= ours
        assert words.share_no_move(*rules).include(k) == ours.isdisjoint(theirs)
        for j in range(1, k):
            images = {move[:j] for move in theirs if any(move[:j])}
            assert not projects(*rules[::-1], None, range(j)) or all(oracle.is_move(first, v) for v in images)
    for name, vectors in listed.items():
        rule = rule_of(piece_of(name))
        for change in (0, 1):
            assert words.colour_change(rule, 0, 2, change).include(k) == all(sum(v) % 2 == change for v in vectors)
        assert all(sum(map(bool, v)) <= words.heaviest(rule, "moving", k) for v in vectors)


@pytest.mark.parametrize("name", ["Q", "Q~", "R", "B", "P | R~", "Q~ | N"])
def test_normals_are_the_cross_products(name):
    lines, expected = moves(name, 3, 2) | {(1, 0, 0), (0, 1, 0), (0, 0, 1)}, set()
    for a, b in itertools.combinations(lines, 2):
        expected.add(tuple(a[i - 2] * b[i - 1] - a[i - 1] * b[i - 2] for i in range(3)))
    assert set(hyperplanes.normals(rule_of(piece_of(name)), 3)) == set(hyperplanes._lines(expected))


@pytest.mark.parametrize(("name", "n", "k"), [("Q", 6, 3), ("Q~", 5, 3), ("R", 4, 3), ("Qbar", 6, 4)])
def test_generic_displacements_need_k_moves(name, n, k):
    ledger, piece = LedgerView(), piece_of(name)
    normals = hyperplanes.normals(rule_of(piece), k)
    generic = [v for v in oracle.cells((n,) * k) if all(sum(map(int.__mul__, v, normal)) for normal in normals)]
    assert generic
    assert all(ledger.distances(piece, (n,) * k, (0,) * k).at(v) == k for v in generic)


@pytest.mark.parametrize(("name", "n", "size", "most"), [("Q~", 4, 2, 1), ("N", 4, 3, 3), ("Q", 3, 2, 1)])
def test_how_many_axes_hold_a_quick_block(name, n, size, most):
    pairs = [(x, y) for x in range((n + 1) // 2) for y in range(n)]

    def has_slow_cells(k):
        return any(
            all(
                oracle.distance(name, (n,) * size, *zip(*block, strict=True)) > most
                for block in itertools.combinations(axes, size)
            )
            for axes in itertools.combinations_with_replacement(pairs, k)
        )

    block = quantity_of(f"diameter({name}, {n}, {size})")
    spare = next(spare for spare in range(9) if has_quick_block(LedgerView(), block, most, spare))
    assert has_slow_cells(size + spare - 1)
    assert not has_slow_cells(size + spare)


@pytest.mark.long(keep=1)
@pytest.mark.parametrize("name", ["N", "leaper(2,3)", "leaper(1,4)", "P", "Bbar", "rider(1,2)", "K | leaper(3)"])
def test_a_small_cube_bounds_the_distance_on_larger_ones(name):
    rng, known, helped = random.Random(name), Searcher("sweep", False), False
    for _ in range(40):
        side = rng.randint(2, 7)
        x, y, wider = oracle.random_cell(rng, (side,) * 2), oracle.random_cell(rng, (side,) * 2), rng.randint(2, 12)
        if max(*x, *y) < wider:
            known.value(parse(f"distance({name}, {side}, {x}, {y})"), {})
            text = f"distance({name}, {wider}, {x}, {y})"
            bounds = from_lemmas(text, [Witness("room", piece_of(name), (side,))], known.ledger)
            assert bounds.low <= oracle.distance(name, (wider,) * 2, x, y) <= bounds.high, (text, side)
            helped |= bounds != from_lemmas(text, [], known.ledger)
    assert helped


WITNESSED = [
    (Witness("margins", piece_of("N"), (1, 2, 4)), [f"{x}_{n}^2(N)" for x in "dr" for n in range(4, 10)], 10, 24, 2),
    (Witness("margins", piece_of("NE"), (1, 2, 4)), [f"d_{n}^3(NE)" for n in range(4, 7)], 7, 11, 3),
    (
        Witness("margins", piece_of("leaper(2,3)"), (2, 3, 8)),
        [f"d_{n}^2(leaper(2,3))" for n in range(8, 13)],
        13,
        24,
        2,
    ),
    (Witness("blocks", piece_of("N"), (3, 3, 2), 4), [f"d_4^{k}(N)" for k in (2, 3, 4)], 4, 4, 6),
    (Witness("blocks", piece_of("N"), (3, 3, 3), 6, RADIUS), [f"e_6^{k}(N; diag(2, {k}))" for k in (3, 4, 5)], 6, 6, 6),
    (Witness("blocks", piece_of("leaper(1) | leaper(1,1)"), (2, 1, 1), 2), [], 2, 2, 6),
    (Witness("templates", piece_of("Qbar"), ([], [1]), 2), [], 2, 2, 7),
    (Witness("templates", piece_of("Qbar"), ([1, 1], [1]), 3), [], 3, 3, 6),
    (Witness("displacement", piece_of("Q~"), ([1, 2, 4],)), [], 4, 9, 3),
    (Witness("projection", piece_of("BS"), (["Q"], 3)), ["d_6^3(Q)", "r_6^3(Q)"], 6, 6, 4),
]


@pytest.mark.long(keep=2)
@pytest.mark.parametrize(("witness", "premises", "first", "last", "k"), WITNESSED)
def test_witnessed_bounds_hold_and_help(witness, premises, first, last, k):
    known, sweep, helped = Searcher("sweep", False), Searcher("sweep", False), False
    for premise in premises:
        known.value(parse(premise), {})
    for letter, n in itertools.product("dr", range(first, last + 1)):
        text = f"{letter}_{n}^{k}({witness.piece})"
        bounds = from_lemmas(text, [witness], known.ledger)
        assert bounds.low <= sweep.value(parse(text), {}) <= bounds.high, text
        helped |= bounds != from_lemmas(text, [], known.ledger)
    assert helped


def test_scaling_finds_a_shorter_displacement_than_chance():
    rule = rule_of(piece_of("Qbar"))
    by_chance, scaled = displacements.generic(rule, 6, 0)
    assert max(scaled) < max(by_chance)
    assert all(sum(map(int.__mul__, scaled, normal)) for normal in hyperplanes.normals(rule, 6))
