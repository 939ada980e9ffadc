import itertools
import random
from collections import Counter

import pytest

import oracle
import prover
import random_counts
from chess_encodings.errors import TooLarge
from prover.kernel.arithmetic import exactly
from prover.kernel.query import is_over_sets
from prover.language import parse
from prover.search.counts import paths, sets
from prover.search.lemmas import tactic as lemmas
from prover.search.portfolio.searcher import Searcher
from prover.search.sets import exhaustion
from prover.search.tactic import Goal

METHODS = [*sets.TACTICS, *paths.TACTICS, *exhaustion.TACTICS]
QUEENS = "size(A) = n and independent(Q, C(n,2), A)"


def by_each_method(expression):
    node = parse(expression)
    for method in METHODS:
        searcher = Searcher("auto", trust_solver=False)
        target = searcher.query(node, {}) if is_over_sets(node) else searcher.quantity(node, {})
        try:
            if method.takes(target) and method.cost(goal := Goal(target, None), searcher) is not None:
                method.run(goal, searcher)
        except TooLarge:
            continue
        if searcher.ledger.fact(target) and searcher.bounds(target).is_point:
            yield searcher.trace.steps[-1].rule, searcher.bounds(target)


@pytest.mark.long
def test_every_method_agrees_with_brute_force():
    used = Counter()
    for seed in range(1000, 1100):
        expression, value = random_counts.expression(seed)
        found = dict(by_each_method(expression))
        assert set(found.values()) == {exactly(value)}, (expression, found)
        used.update(found.keys())
    assert len(used) == 9 and min(used.values()) > 2, used


# From the On-Line Encyclopedia of Integer Sequences, https://oeis.org, by entry.
@pytest.mark.parametrize(
    ("expression", "terms"),
    [
        pytest.param("count_placements(Q, n, 2, n)", "1 0 0 2 10 4 40 92 352", id="A000170"),
        pytest.param(f"count({QUEENS} for A subset C(n,2) up to symmetry)", "1 0 0 1 2 1 6 12", id="A002562"),
        pytest.param("count_placements(K, box(4, 2n), 2n)", "12 79 408 1847 7698", id="A061593"),
        pytest.param("count_closed_tours(N, box(3, 2n))/2", "0 0 0 0 16 176 1536", id="A070030"),
        pytest.param("count_walks(N, lattice(2), (0,0), (0,0), 2n)", "8 168 5840", id="A254129"),
    ],
)
def test_published_counts(expression, terms):
    table = prover.table(f"{expression} for n in 1..{len(terms.split())}")
    assert table.format("oeis") == ", ".join(terms.split()) + "\n"


def test_few_pieces_on_a_huge_board_list_no_cell():
    n = 10**9
    assert prover.value(f"count_placements(K, {n}, 2, 2)").exact == (n - 1) * (n - 2) * (n * n + 3 * n - 2) // 2
    assert prover.value(f"count_cycles(wazir, {n}, 2, 4)").exact == 2 * (n - 1) ** 2


def test_shortest_paths_on_endless_boards():
    assert prover.value("count_shortest_paths(wazir, lattice(2), (0,0), (5,-7))").exact == 792
    assert prover.value("count_shortest_paths(ferz, lattice(2), (0,0), (0,1))").exact == 0
    with pytest.raises(prover.BadInput, match="endless"):
        prover.value("count_walks(rook, lattice(2), (0,0), 2)")


def test_a_count_that_runs_out_of_time_has_a_bound_and_says_how_far_it_got():
    result = prover.value("count_placements(Q, 16, 2, 16)", timeout=3)
    assert result.verdict == "unknown" and int(result.between[0]) > 0
    result = prover.value("count_closed_tours(N, 6, 2)", timeout=0.2, compiled=False)
    assert any("steps, with" in note for note in result.notes), result


def test_a_frontier_that_cannot_fit_is_not_started():
    result = prover.value("count_closed_tours(N, 20, 2)", timeout=30)
    assert "memory" in result.reason and result.seconds < 10


def test_a_few_sets_show_that_a_large_count_is_positive():
    assert prover.check("count_placements(Q, 20, 2, 20) >= 3", timeout=60)


@pytest.mark.parametrize(
    "statement", ["count(1/size(A) > 0 for A subset C(2,2)) >= 0", "min(1/size(A) for A subset C(2,2)) <= inf"]
)
def test_a_bound_that_holds_of_any_value_needs_a_value(statement):
    with pytest.raises(prover.BadInput, match="zero"):
        prover.check(statement)


@pytest.mark.parametrize(
    "expression",
    [
        "sum(size(A) for A subset C(2,2) up to symmetry)",
        "count(x[1] = 0 for x in C(2,2) up to symmetry)",
        "count(A = D for A subset C(2,2), D subset C(3,2) up to symmetry)",
        "count(size(A) = 1 for A subset torus(4,2) minus {a1} up to symmetry)",
    ],
)
def test_up_to_symmetry_needs_the_subsets_of_one_board(expression):
    with pytest.raises(prover.BadInput, match=r"symmetry|wrap"):
        prover.value(expression)


def test_the_listed_routes_are_those_of_brute_force():
    for seed in range(80):
        expression, board, routes = random_counts.routes(random.Random(seed))
        assert sorted(prover.solutions(expression)) == sorted(routes), expression

        def orbit(route, expression=expression, board=board):
            turns = range(len(route) if "cycles" in expression or "closed" in expression else 1)
            return min(tuple(map(g.get, route[t:] + route[:t])) for g in oracle.symmetries(board) for t in turns)

        if len(routes) < 100:
            listed = prover.solutions(expression, up_to_symmetry=True)
            assert sorted(map(orbit, listed)) == sorted(set(map(orbit, routes))), expression


def test_as_many_sets_are_listed_as_are_counted():
    for seed in range(30):
        expression, value = random_counts.sets(random.Random(seed))
        if expression.startswith("count"):
            listed = list(prover.solutions(expression))
            assert len(listed) == len(set(listed)) == value, expression


def test_a_list_is_a_stream():
    (first,) = itertools.islice(prover.solutions("count_placements(Q, 20, 2, 20)"), 1)
    assert len(first) == 20 and oracle.independent("Q", (20, 20), first)
    assert len(list(prover.solutions("count_placements(Q, 8x8, 8)", up_to_symmetry=True))) == 12
    assert list(prover.solutions("size(A) < 2 for A subset 1x2")) == [{(0, 0), (0, 1)}]
    with pytest.raises(TimeoutError):
        list(prover.solutions("count_closed_tours(N, 8x8)", timeout=0.3))
    with pytest.raises(prover.BadInput, match="nothing to list"):
        prover.solutions("d_8^2(N)")


@pytest.mark.long
def test_a_fitted_count_has_its_generating_function():
    found = prover.formula("count_placements(K, box(4, 2n), 2n)")
    assert found.recurrence == "a(n) = 9 * a(n-1) - 28 * a(n-2) + 33 * a(n-3) - 9 * a(n-4)"
    assert found.generating_function == "x * (12 - 29 * x + 33 * x^2 - 9 * x^3)/((1 - 3 * x)^2 * (1 - 3 * x + x^2))"
    found = prover.formula("count_placements(K, box(1, n), 2)", timeout=3)
    assert found.generating_function == "x^3/(1 - x)^3"


def test_a_listing_by_sat_is_certified_where_the_board_has_parallel_lines():
    result = prover.value("count_placements(B | R, wrap(box(6, 3), 2), 3)", engine="sat")
    expected = prover.value("count_placements(B | R, wrap(box(6, 3), 2), 3)", engine="sweep").value
    assert (result.value, result.evidence) == (expected, "certified")


def test_placements_on_a_large_board_are_counted_without_their_polynomial():
    searcher = Searcher("auto", trust_solver=False)
    goal = Goal(searcher.quantity(parse("count_placements(K, 10^6, 2, 9)"), {}), None)
    assert [method.name for method in (*lemmas.TACTICS, *sets.TACTICS[:1]) if method.cost(goal, searcher)] == [
        "clusters"
    ]
