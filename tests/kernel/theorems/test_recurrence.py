"""The rule `recurrence`: its sequences against brute force, and identities that fail just past the first cases."""

import itertools
import random
from contextlib import suppress

import pytest

import oracle
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.normal_words import cones
from chess_encodings.model.pieces import Piece
from chess_encodings.strips import machine, sets
from prover.kernel.arithmetic import exactly
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.theorems.recurrence import Identity
from prover.kernel.rules.theorems.sequences import runs_of, sequence_of
from prover.kernel.step import TRUE, Rejected, Step
from prover.language import parse

STEPS = [step for step in itertools.product(range(-2, 3), repeat=2) if any(step)]
OPTIMA = ["domination", "independence", "total_domination", "independent_domination", "connected_domination"]
PATH_SETS = "count(independent(K, C(n,1), A) for A subset C(n,1))"  # 2, 3, 5, 8, ...
KING_SETS = "count(independent(K, box(2,n), A) for A subset box(2,n))"
JACOBSTHAL = f"{KING_SETS} = (2^(n+2) - (-1)^n)/3 for n >= 1"


def holds(statement, *recurrences, ledger=None):
    with suppress(Rejected):
        step = Step("recurrence", parse(statement), TRUE, {"recurrences": list(recurrences)})
        (ledger or Ledger(CHECKERS)).admit(step)
        return True
    return False


def term_of(text, is_truth=False):
    body = parse(f"{text}{'' if is_truth else ' = 0'} for n >= 1").body
    return body if is_truth else body.args[0]


def random_piece(rng, is_reversible=False, names=("moves", "moves", "slides")):
    steps, name = set(rng.sample(STEPS, rng.randint(1, 3))), rng.choice(names)
    steps |= {(-x, -y) for x, y in steps if is_reversible or rng.random() < 0.5}
    return f"{name}({', '.join(map(str, sorted(steps)))})"


def random_strip(rng):
    """Its text, and its boards of up to 8 cells by their length."""
    rows, along, wraps = rng.choice([1, 2, 2, 3]), rng.randrange(2), rng.random() < 0.3
    text = f"box(n,{rows})" if along == 0 else f"box({rows},n)"
    shapes = {n: (n, rows) if along == 0 else (rows, n) for n in range(1, 8 // rows + 1)}
    if wraps:
        return f"wrap({text}, {2 - along})", {n: oracle.Shape(s, frozenset([1 - along])) for n, s in shapes.items()}
    return text, shapes


def counts(text, lengths):
    runs, _ = runs_of(term_of(text))
    return [sum(ways for ways, _ in runs._ends(vector)) for vector in itertools.islice(runs.vectors(), lengths)]


def compare_optimum(rng, name):
    (board, shapes), is_truth = random_strip(rng), name.endswith("tour")
    piece = random_piece(rng, is_reversible=name not in OPTIMA)
    try:
        found = sequence_of(term_of(f"{name}({piece}, {board})", is_truth), lambda _: [], {})
        values = {n: found.value(n) for n in shapes}
    except (Rejected, BadInput, TooLarge):  # it slides along the strip, or some strip has no such set
        return False
    assert values == {n: getattr(oracle, name)(piece, shape) for n, shape in shapes.items()}, (piece, board)
    return True


@pytest.mark.parametrize("name", [*OPTIMA, "components", "open_tour", "closed_tour"])
def test_a_strip_has_the_values_of_brute_force(name, monkeypatch):
    monkeypatch.setattr(machine, "MAX_ENTRIES", 100_000)
    rng = random.Random(name)
    assert sum(compare_optimum(rng, name) for _ in range(20)) > 0


def compare_count(rng, name):
    (board, shapes), piece = random_strip(rng), random_piece(rng, is_reversible=name.endswith("tours"))
    if name.endswith("tours"):
        text, expected = f"{name}({piece}, {board})", [len(oracle.routes(name, piece, s)) for s in shapes.values()]
    else:
        text = f"count({name}({piece}, {board}, A) for A subset C({board}))"
        expected = [sum(getattr(oracle, name)(piece, s, c) for c in oracle._subsets(s)) for s in shapes.values()]
    try:
        found = counts(text, len(shapes))
    except BadInput:
        return False
    assert found == expected, text
    return any(found)


@pytest.mark.parametrize("name", ["independent", "dominates", "connected", "count_open_tours", "count_closed_tours"])
def test_a_strip_has_the_counts_of_brute_force(name):
    rng = random.Random(name)
    assert sum(compare_count(rng, name) for _ in range(20)) > 0


def test_a_test_may_name_attackers_and_the_row():
    text = "count((attackers(Pbar, box(2,n), A, x) = x[1] for x in A) for A subset box(2,n))"
    expected = [
        sum(all(oracle.attackers("Pbar", (2, n), c, x) == x[0] for x in c) for c in oracle._subsets((2, n)))
        for n in range(1, 5)
    ]
    assert counts(text, 4) == expected


def compare_ball(piece, radius=7):
    found = sequence_of(term_of(f"size(reach({piece}, lattice(2), (0,0), n))"), lambda _: [], {})
    steps, ball, sizes = [step for step in STEPS if oracle.is_move(piece, step)], {(0, 0)}, [1]
    for _ in range(found.start + radius):
        ball |= {(x + a, y + b) for x, y in ball for a, b in steps}
        sizes.append(len(ball))
    assert list(map(found.value, range(len(sizes)))) == sizes, piece
    assert_polynomial(sizes[found.start :], found.growth.degree)


def assert_polynomial(values, degree):
    for _ in range(degree + 1):
        values = [b - a for a, b in itertools.pairwise(values)]
    assert set(values) == {0}


@pytest.mark.parametrize("seed", range(8))
def test_a_ball_has_the_size_of_brute_force(seed):
    compare_ball(random_piece(random.Random(seed), True, ["moves"]) if seed else "N")


def compare_shapes(rng, name, number):
    piece, wraps = random_piece(rng, names=["moves"]), frozenset(rng.sample([0, 1], rng.randrange(2)))
    found = sequence_of(term_of(f"{name}({piece}, box(n,2), {number})"), lambda _: [], {})
    boards = [oracle.Shape((found.start + more, 2), wraps) for more in range(found.growth.order + 1)]
    if name in ("count_paths", "count_cycles"):
        assert_polynomial([len(oracle.routes(name, piece, board, number)) for board in boards], found.growth.degree)
    else:
        assert_polynomial([getattr(oracle, name)(piece, board, number) for board in boards], found.growth.degree)


@pytest.mark.parametrize(
    ("name", "number"), [("count_placements", 2), ("count_paths", 3), ("count_cycles", 4), ("pairs_at", 2)]
)
def test_a_count_of_shapes_is_a_polynomial_from_its_start(name, number):
    rng = random.Random(name)
    for _ in range(4):
        compare_shapes(rng, name, number)


@pytest.mark.parametrize(
    ("statement", "recurrences"),
    [
        ("floor(n/3) + ceil(2n/3) = n for n >= -5", []),
        ("(m + n)^2 = m^2 + 2m n + n^2 for m >= 0, n >= 0", []),
        ("(if n < 7 then 1 else 2^n) = 2^n for n >= 0 where n > 6", []),
        ("domination(K, box(2, 3n + m)) = n + ceil(m/3) for m >= 1, n >= 0", [[]]),
        ("closed_tour(wazir, box(3,n)) iff n mod 2 = 0 for n >= 1", [[]]),
        ("size(reach(K, lattice(3), (0,0,0), n)) = (2n+1)^3 for n >= 0", []),
        (JACOBSTHAL, [[1, 2, 0]]),
    ],
)
def test_a_true_identity_is_accepted(statement, recurrences):
    assert holds(statement, *recurrences)


@pytest.mark.parametrize(
    "statement",
    [
        "n (n-1) (n-2) = 0 for n >= 0",
        "m (m-1) n (n-1) = 0 for m >= 0, n >= 0",
        "floor(n/9) = 0 for n >= 0",
        "floor(n/9) floor(n/8) (floor(n/9) - 1) = 0 for n >= 0",
        "n mod 5 + n mod 7 < 10 for n >= 0",
        "n (if n mod 5 = 0 then 1 else 0) = 0 for n >= 0",
        "2^n = 1 + n + n(n-1)/2 + n(n-1)(n-2)/6 for n >= 0",
        "(2^n - 1) (2^n - 2) (2^n - 4) = 0 for n >= 0",
        "(if n <= 50 then 0 else n - 51) = 0 for n >= 0",
        "n = 0 for n >= 0 where n > 50",
        "n != 50 for n >= 0",
        "50 > n for n >= 0",
        "2n < 50 for n >= 0",
        "n < m + 50 for m >= 0, n >= 0",
        "min(n, 50) = n for n >= 0",
        "abs(n - 50) = 50 - n for n >= 0",
        "floor((n/9)/9) = 0 for n >= 0",
        "2^(n(n-1)(n-2)(n-3)) = 1 for n >= 0",
        "0^(50 - n) = 0 for n >= 0",
        "(n - 50)/(n - 50) = 1 for n >= 0",
        "(n/(n mod 5 - 3))^0 = 1 for n >= 0",
        "(n + (if n mod 5 = 3 then inf else 0))^0 = 1 for n >= 0",
        "(n + 1) inf = inf (50 - n) for n >= 0",
        "exists n >= 0: n < 0",
        "domination(K, box(1,n)) = 1 for n >= 1",
        "domination(K, box(1,n)) < 50 for n >= 1",
        "floor(domination(K, box(1,n))/50) = 0 for n >= 1",
        "domination(K, box(1, 50 - n)) = ceil((50 - n)/3) for n >= 1",
        "domination(K, box(1, n)) = ceil(n/3) for n >= 0",
        "domination(K, box(1, 1 + n(n-1)(n-2)(n-3))) = 1 for n >= 0",
        "not closed_tour(wazir | leaper(5), box(1,n)) for n >= 1",
        "size(reach(N, lattice(2), (0,0), n)) = 14n^2 - 6n + 5 for n >= 3",
    ],
)
def test_a_false_identity_is_rejected(statement):
    assert not holds(statement, [])


@pytest.mark.parametrize(
    "term",
    [
        "domination(R~, box(2,n))",
        "domination(B~, wrap(box(3,n), 1))",
        "domination(K, wrap(box(2,n), 2))",
        "domination(K, box(inf,n))",
        "domination(K, n, 2)",
        "domination(leaper(n), box(2,n))",
        "domination(queen, box(1,1,n))",
        "components(Pbar, box(2,n))",
        "count_open_tours(Pbar, box(1,n))",
        "total_domination(Pbar, box(1,n))",
        "clique_number(K, box(2,n))",
        "diameter(K, box(2,n))",
        "count_placements(K, box(2,n), n)",
        "count_placements(R~, n, 2, 2)",
        "pairs_at(completed(N), n, 2, 4)",
        "count((x[2] < 9 for x in A) for A subset box(2,n))",
        "count((n < 9 for x in A) for A subset box(2,n))",
        "count((size(C(box(2,n))) < 9 for x in A) for A subset box(2,n))",
        "count((1/attackers(K, box(2,n), A, x) > 0 for x in A) for A subset box(2,n))",
        "count(independent(K, box(3,n), A) for A subset box(2,n))",
        "count(size(A) < 9 for A subset box(2,n))",
        "size(reach(K, lattice(n), (0,0), n))",
        "size(reach(K, lattice(2), (0,0,0), n))",
        "size(reach(R~, lattice(2), (0,0), n))",
        "size(reach(Pbar, lattice(2), (0,0), n))",
    ],
)
def test_a_term_outside_the_theorems_is_rejected(term):
    with pytest.raises((Rejected, BadInput)) as caught:
        sequence_of(term_of(term), lambda _: [1], {})
    assert "obey" not in str(caught.value)


@pytest.mark.parametrize("weights", [[], [2], [1, 2, 1], [0, 0, 0], [1, 2.0, 0], [True, 2, 0], [2**9000], None, "12"])
def test_forged_weights_are_rejected(weights):
    assert not holds(JACOBSTHAL, weights)


def test_weights_that_fit_only_the_first_counts_are_rejected():
    assert not holds(f"{PATH_SETS} = 2^(n-1) + 1 for n >= 1", [3, -2])


def test_a_count_of_shapes_needs_each_case_as_a_fact():
    def ledger_up_to(last):
        ledger = Ledger({**CHECKERS, "given": lambda _, step: step.bounds})
        for n in range(1, last + 1):
            quantity = Evaluator().quantity(parse(f"count_placements(K, {n}, 1, 2)"), {})
            ledger.admit(Step("given", quantity, exactly(oracle.count_placements("K", (n,), 2))))
        return ledger

    statement = "count_placements(K, n, 1, 2) = (n-1)(n-2)/2 for n >= 1"
    assert [holds(statement, ledger=ledger_up_to(last)) for last in (6, 7)] == [False, True]


def test_a_variable_in_two_sides_doubles_the_degree():
    identity = Identity(parse("count_placements(K, n, 2, 2) = 0 for n >= 1"), lambda _: [])
    assert [case["n"] for case in identity.cases()] == list(range(1, 10))


@pytest.mark.parametrize(
    ("statement", "weights"),
    [
        ("n mod 10000000 = 0 for n >= 0", []),
        ("(" * 9 + "2^n" + ")^64" * 9 + " = 0 for n >= 0", []),
        (f"{KING_SETS} = 0 for n >= 10^15", [1, 2, 0]),
        ("domination(K, box(10^6, n)) = 0 for n >= 1", []),
        ("domination(leaper(10^9), box(1, n)) = 0 for n >= 1", []),
        ("components(slides((0,1), (0,-1)), wrap(box(n, 10000), 2)) = n for n >= 1", []),
    ],
)
def test_a_huge_identity_is_refused(statement, weights):
    with pytest.raises(TooLarge):
        holds(statement, weights)


def test_the_outcomes_that_are_kept_have_a_limit(monkeypatch):
    monkeypatch.setattr(sets, "MAX_KEPT", 50)
    with pytest.raises(TooLarge, match="outcomes"):
        holds("domination(N, box(2,n)) = 0 for n >= 1", [])


def test_a_piece_with_many_obstructions_is_refused():
    with pytest.raises(TooLarge):
        cones(Piece("limited", (Piece("R~"), 60)), 1)
