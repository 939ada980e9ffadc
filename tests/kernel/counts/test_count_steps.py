"""The steps that count: with forged data, and with data that search would never choose."""

import io
import itertools
import random
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import pytest

import oracle
import random_boards
import random_counts
from chess_encodings.clock import OutOfTime
from chess_encodings.counting import branching, frontier, layers, moves, shapes, walks
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model import attacks
from chess_encodings.model.board import size
from chess_encodings.rows.problem import Problem
from chess_encodings.rows.row import Row
from oracle import INF
from prover.backends import sat
from prover.kernel.arithmetic import Interval, Undecided, exactly
from prover.kernel.claim import Apply, Binder, Number, Variable, sort_of
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.quantities.counts import COUNT_CYCLES, COUNT_PATHS, FROM_A_CELL
from prover.kernel.query import Query, is_over_sets
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.counts.sets import conjugacy_classes, fixed_by, is_invariant, without
from prover.kernel.rules.sets import targets
from prover.kernel.rules.sets.group import group_of
from prover.kernel.step import Rejected, Step
from prover.language import parse

KINGS = "count_placements(K, 1x4, 2)"  # 3; its variables are 1 to 4
KING_SETS = [[1, 3], [1, 4], [2, 4]]
ORBITS = "count(size(A) = 2 for A subset C(2,2) up to symmetry)"  # 2
SHAPE = {"orders": [], "lines": [], "cuts": []}
HONEST = {  # a subject, its value, and data
    "frontier_count": (KINGS, 3, {"order": [3, 1, 4, 2]}),
    "branching_count": (KINGS, 3, {"cliques": [[3, 2], [4], [1]]}),
    "cluster_count": (KINGS, 3, {}),
    "listed_count": (KINGS, 3, {"solutions": KING_SETS, **SHAPE}),
    "burnside": (ORBITS, 2, {}),
    "walk_count": ("count_walks(K, 2x2, (0,0), 2)", 9, {}),
    "shape_count": ("count_paths(K, 2x2, 2)", 24, {}),
    "cycle_count": ("count_closed_tours(K, 2x2)", 6, {"order": [2, 0, 3, 1]}),
}


def subject(written):
    node = parse(written)
    return Query(node) if is_over_sets(node) else Evaluator().quantity(node, {})


def rows_of(target):
    return targets.grounded(Evaluator(), targets.query_of(target))


def bounds_by(rule, target, ledger=None, lrat=None, **data):
    """What the rule gives, which is then admitted."""
    ledger = ledger or Ledger(CHECKERS)
    bounds = CHECKERS[rule](ledger.view, Step(rule, target, Interval(), data, lrat))
    ledger.admit(Step(rule, target, bounds, data, lrat))
    return bounds


def shuffled(rng, items):
    return rng.sample(list(items), len(items))


def random_cliques(rng, problem):
    cliques = []
    for variable in shuffled(rng, problem.variables):
        rng.choice([*(c for c in cliques if problem.conflicts[variable].issuperset(c)), new := []]).append(variable)
        cliques += [new] if new else []
    return shuffled(rng, cliques)


def refutation(target, found):
    return sat.solve(without(rows_of(target), Step("listed_count", target, Interval(), SHAPE), found)).open


def with_fixed_counts(query, rng):
    """A ledger with what `burnside` rests on."""
    ledger, group = Ledger(CHECKERS), group_of(Evaluator(), query)
    for element in conjugacy_classes(group):
        fixed = fixed_by(query, group, element)
        bounds_by("frontier_count", fixed, ledger, order=some_order(rng, rows_of(fixed)))
    return ledger


def some_order(rng, problem):
    """Many gates before their inputs would make too many states."""
    if problem.variable_count <= 14:
        return shuffled(rng, problem.variables)
    return shuffled(rng, problem.variables[: len(problem.names)]) + list(problem.variables[len(problem.names) :])


def admit(rule, written=None, bounds=None, **changes):
    """The rule's honest step, with some changes."""
    usual, value, data = HONEST[rule]
    ledger = with_fixed_counts(subject(usual), random.Random(0)) if rule == "burnside" else Ledger(CHECKERS)
    lrat = refutation(subject(usual), KING_SETS) if rule == "listed_count" else None
    ledger.admit(Step(rule, subject(written or usual), bounds or exactly(value), data | changes, lrat))


@pytest.mark.parametrize("rule", HONEST)
def test_only_the_true_count_is_admitted(rule):
    admit(rule)
    value = HONEST[rule][1]
    for bounds in (Interval(value + 1, INF), Interval(0, value - 1)):
        with pytest.raises(Rejected, match="stated bounds"):
            admit(rule, bounds=bounds)


@pytest.mark.parametrize("rule", HONEST)
def test_a_count_says_nothing_of_other_subjects(rule):
    others = ["diameter(K, 2x2)", "independence(K, 1x4)", "max(1 for A subset C(1x4))", "exists A subset C(1x4): A = A"]
    for written in others:
        with pytest.raises(Rejected, match="does not apply"):
            admit(rule, written, Interval())
    with pytest.raises(Rejected, match="does not apply"):
        Ledger(CHECKERS).admit(Step(rule, parse("count(n > 1 for n in 1..4)"), Interval(), HONEST[rule][2]))
    if rule != "walk_count":
        with pytest.raises(Rejected, match="such a board"):
            admit(rule, "count_walks(K, lattice(2), (0,0), 2)", Interval())


@pytest.mark.parametrize(
    ("rule", "written", "data", "complaint"),
    [
        ("frontier_count", None, {"order": [1, 2, 3]}, "once each"),
        ("frontier_count", None, {"order": [1, 2, 3, 4, 4]}, "once each"),
        ("frontier_count", None, {"order": [1, 2, 3, -4]}, "once each"),
        ("frontier_count", None, {"order": [0, 1, 2, 3]}, "once each"),
        ("frontier_count", None, {"order": [True, 2, 3, 4]}, "not whole"),
        ("frontier_count", None, {"order": None}, "list is missing"),
        ("frontier_count", ORBITS, {}, "does not apply"),
        ("frontier_count", "sum(2 for A subset C(1x4))", {}, "no count"),
        ("branching_count", None, {"cliques": [[1, 2, 3], [4]]}, "not a clique"),
        ("branching_count", None, {"cliques": [[1, 2], [3]]}, "once each"),
        ("branching_count", None, {"cliques": [[1, 2], [2, 3], [4]]}, "once each"),
        ("branching_count", None, {"cliques": [[1, 2], [3, 4], []]}, "empty"),
        ("branching_count", None, {"cliques": [[1, 2], [3, 4], [5]]}, "out of range"),
        ("branching_count", None, {"cliques": [1, 2, 3, 4]}, "list is missing"),
        ("branching_count", ORBITS, {}, "does not apply"),
        *(
            ("branching_count", f"count({where} for A subset C(1x4))", {"cliques": [[1], [2], [3], [4]]}, "such rows")
            for where in ("connected(K, 1x4, A)", "size(A minus {(0,0)}) = 2", "(0,0) in A implies (0,1) in A")
        ),
        ("cluster_count", "count_paths(K, 1x4, 2)", {}, "does not apply"),
        ("cluster_count", "count(size(A) = 2 for A subset C(1x4))", {}, "does not apply"),
        ("listed_count", None, {"solutions": [*KING_SETS, [1, 2]]}, "no solution"),
        ("listed_count", None, {"solutions": [[1, 1]]}, "no solution"),
        ("listed_count", None, {"solutions": [[1, 5]]}, "out of range"),
        ("listed_count", None, {"solutions": [[1, -2]]}, "out of range"),
        ("listed_count", None, {"solutions": [1, 3]}, "list is missing"),
        ("listed_count", None, {"cuts": [[0, [1]]]}, "out of range"),
        ("burnside", KINGS, {}, "does not apply"),
        ("burnside", ORBITS.replace("= 2", "= 1"), {}, "not been established"),
        ("burnside", "count((0,0) in A for A subset C(2,2) up to symmetry)", {}, "does not map"),
        ("burnside", "count(independent(K, 1x4, A) for A subset torus(1x4) up to symmetry)", {}, "does not map"),
        ("walk_count", "count_paths(K, 2x2, 2)", {}, "does not apply"),
        ("walk_count", "count_shortest_paths(ferz, lattice(2), (0,0), (0,1))", {}, "number is missing"),
        ("shape_count", "count_open_tours(K, 2x2)", {}, "does not apply"),
        ("shape_count", KINGS, {}, "does not apply"),
        ("cycle_count", None, {"order": [0, 1, 2]}, "once each"),
        ("cycle_count", None, {"order": [0, 1, 2, 2]}, "once each"),
        ("cycle_count", None, {"order": [0, 1, 2, -1]}, "once each"),
        ("cycle_count", None, {"order": [0, 1, 2, 3, 4]}, "once each"),
        ("cycle_count", None, {"order": [0, 1, 2, 3.0]}, "not whole"),
        ("cycle_count", "closed_tour(K, 2x2)", {}, "does not apply"),
    ],
)
def test_a_malformed_step_is_rejected(rule, written, data, complaint):
    with pytest.raises(Rejected, match=complaint):
        admit(rule, written, Interval(), **data)


def test_a_list_without_a_refutation_is_only_a_lower_bound():
    assert bounds_by("listed_count", subject(KINGS), solutions=[[1, 3], [3, 1], [1, 4]]) == Interval(2, INF)
    assert bounds_by("listed_count", subject(ORBITS), solutions=[[1, 2], [3, 4], [1, 3]]) == Interval(1, INF)
    with pytest.raises(Rejected, match="LRAT proof is missing"):
        bounds_by("listed_count", subject("sum(1 - size(A) for A subset C(1x2))"), solutions=[[]], **SHAPE)


def test_a_list_that_lacks_a_set_is_not_complete():
    mirror = {"symmetries": [[4, 3, 2, 1]], "products": [], "depth": 9, "orders": [[[1, 2, 3, 4]]]}
    for found in itertools.combinations(KING_SETS, 2):
        for lrat in (refutation(subject(KINGS), KING_SETS), io.BytesIO):
            with pytest.raises(Rejected):
                bounds_by("listed_count", subject(KINGS), lrat=lrat, solutions=found, **SHAPE)
    problem, steps = rows_of(subject(KINGS)), (Step("", subject(KINGS), Interval(), SHAPE | x) for x in ({}, mirror))
    assert len({without(problem, step, []).variable_count for step in steps}) == 1  # no symmetry is broken


def test_burnside_needs_exact_counts():
    query, ledger = subject(ORBITS), Ledger(CHECKERS)
    for element in conjugacy_classes(group := group_of(Evaluator(), query)):
        bounds_by("listed_count", fixed_by(query, group, element), ledger, solutions=[])
    with pytest.raises(Rejected, match="not been established"):
        bounds_by("burnside", query, ledger)


@pytest.mark.parametrize(
    ("written", "board"),
    [
        ("torus(2x2)", oracle.Shape((2, 2), frozenset({0, 1}))),
        ("wrap(2x2, 1)", oracle.Shape((2, 2), frozenset({0}))),
        ("torus(1x4)", oracle.Shape((1, 4), frozenset({0, 1}))),
        ("{(-3,5), (-2,5), (-3,6)}", oracle.Shape((2, 2), members=frozenset({(-3, 5), (-2, 5), (-3, 6)}))),
    ],
)
def test_burnside_with_sets_named_as_its_own_variable(written, board):
    query = subject(f"count(size(x) > size(y) for x subset {written}, y subset x up to symmetry)")
    sets = [set(c) for n in range(5) for c in itertools.combinations(oracle.cells(board), n)]
    value = len({oracle.orbit_of(board, (x, y)) for x in sets for y in sets if y < x})
    assert bounds_by("burnside", query, with_fixed_counts(query, random.Random(0))) == exactly(value)


def test_an_orbit_count_of_another_form_is_no_tree():
    board, test = (part := subject(ORBITS).root).domain, part.where
    elsewhere = Apply("subsets", (Apply("set"),))
    for node in [
        Binder("orbit_count", "A", board, None, Number(1)),
        Binder("orbit_count", "A", board, test, Number(2)),
        Binder("orbit_count", "A", board, None, part),
        Binder("orbit_count", "D", elsewhere, None, part),
        Binder("orbit_count", "D", board, Apply("=", (Variable("D"), Variable("D"))), part),
        Binder("orbit_count", "D", board, None, Binder("sum", "A", board, test, Number(1))),
    ]:
        with pytest.raises(BadInput, match="symmetry"):
            sort_of(node)


def test_a_count_has_no_bound_until_it_has_a_value():
    query = subject("count(1/size(A) > 0 for A subset C(1x2))")
    with pytest.raises(Undecided):
        Evaluator().measure(query)
    with pytest.raises(TooLarge, match="zero"):
        bounds_by("listed_count", query, solutions=[])


def by_each_rule(rng, target):
    """With data of no merit."""
    if isinstance(target, Query) or target.kind.definition:
        problem, query = rows_of(target), targets.query_of(target)
        if problem.variable_count > 24:
            return
        if len(problem.names) <= 6:
            picks = itertools.product(*([[], [variable]] for variable in problem.variables[: len(problem.names)]))
            found = shuffled(rng, [x for p in picks if problem.holds(problem.completed(x := sum(p, [])))])  # noqa: RUF017
            if not problem.networks:
                yield "listed_count", {"lrat": refutation(target, found), "solutions": found, **SHAPE}
        if query.name == "orbit_count":
            if is_invariant(problem, group_of(Evaluator(), query)):
                yield "burnside", {"ledger": with_fixed_counts(query, rng)}
        elif query.is_count:
            yield "frontier_count", {"order": some_order(rng, problem)}
            if branching.masks_of(problem, tuple(map(tuple, cliques := random_cliques(rng, problem)))):
                yield "branching_count", {"cliques": cliques}
            if not isinstance(target, Query):
                yield "cluster_count", {}
    elif target.kind in FROM_A_CELL:
        yield "walk_count", {}
    else:
        yield "cycle_count", {"order": shuffled(rng, range(size(target.board)))}
        if target.kind in (COUNT_PATHS, COUNT_CYCLES):
            yield "shape_count", {}


def compare(seeds):
    used = Counter()
    for seed in seeds:
        written, value = random_counts.expression(seed)
        with suppress(TooLarge, Undecided):  # it has no rows
            for rule, data in by_each_rule(random.Random(seed), target := subject(written)):
                assert bounds_by(rule, target, **data) == exactly(value), (seed, rule, written)
                used[rule] += 1
    return used


@pytest.mark.long
def test_any_data_gives_the_count_of_brute_force():
    assert compare(range(250)).keys() == HONEST.keys()


def random_problem(rng):
    """Rows that no short condition gives: sizes of some of the variables, beside sums, conflicts and networks."""
    variables, is_plain = range(1, rng.randint(1, 9) + 1), rng.random() < 0.5
    some = lambda: rng.sample(variables, rng.randint(1, len(variables)))  # noqa: E731

    def graph(nodes, density):
        edges = [{a, b} for a, b in itertools.combinations(nodes, 2) if rng.random() < density]
        return [tuple(b for b in nodes if {a, b} in edges) for a in nodes]

    tallied = variables if is_plain else some()
    rows = [Row.of({s * x: 1 for x in tallied}, rng.randint(1, len(tallied))) for s in (1, -1) if rng.random() < 0.6]
    for _ in range(rng.randint(0, 3)):
        weights = {rng.choice([x, -x]): rng.randint(1, 3) for x in some()}
        plain = Row.clause(rng.choice([some(), some(), [-some()[0]]]))
        rows.append(plain if is_plain else Row.of(weights, rng.randint(1, 4)))
    conflicts = (frozenset(), *map(frozenset, graph(variables, rng.choice([0, 0.1, 0.4]))))
    nodes = [] if is_plain else [sorted(some()) for _ in range(rng.randint(0, 2))]
    networks = tuple(tuple(zip(part, graph(part, 0.5), strict=True)) for part in nodes)
    return Problem(tuple(variables), len(variables), (), tuple(rows), conflicts, networks)


def compare_rows(seeds):
    for seed in seeds:
        problem = random_problem(rng := random.Random(seed))
        value = sum(problem.holds(set(true)) for true in itertools.product(*((x, -x) for x in problem.variables)))
        assert frontier.count(problem, shuffled(rng, problem.variables)) == value, seed
        assert branching.count(problem, tuple(map(tuple, random_cliques(rng, problem)))) in (value, None), seed


def test_any_rows_are_counted_as_by_brute_force():
    compare_rows(range(300))


def compare_shapes(seeds):
    """On boards that are long enough to be clipped."""
    for seed in seeds:
        rng = random.Random(seed)
        sides = tuple(shuffled(rng, [rng.randint(1, 3), rng.randint(4, 10)]))
        axes = frozenset(rng.sample([0, 1], rng.randint(0, 1)))
        board, piece, t = oracle.Shape(sides, axes), random_boards.random_piece(rng, 2), rng.randint(0, 3)
        arguments = f"({piece}, {random_boards.wrapped_text(sides, axes)}, {t})"
        value = oracle.count_placements(piece, board, t)
        assert bounds_by("cluster_count", subject("count_placements" + arguments)) == exactly(value), seed
        name = rng.choice(["count_paths", "count_cycles"])
        assert bounds_by("shape_count", subject(name + arguments)) == exactly(len(oracle.routes(name, piece, board, t)))


def test_shapes_on_long_boards():
    compare_shapes(range(20))


def compare_slides(seeds):
    """Each slide ends at a wall. The oracle's box is wider than any walk goes."""
    for seed in seeds:
        rng = random.Random(seed)
        steps = rng.sample([(1, -1), (2, -1), (-1, 1), (-1, 0), (0, -1), (-1, -1)], 2)
        piece = f"slides({steps[0]}, {steps[1]}) | moves({rng.choice([(1, 0), (0, 1), (2, 1)])})"
        sides, source, t = (rng.choice([INF, 3]), INF), (rng.randint(0, 2), rng.randint(0, 2)), rng.randint(0, 2)
        vectors = [v for v in itertools.product(range(-20, 21), repeat=2) if oracle.is_move(piece, v)]
        ends = [source]
        for _ in range(t):
            ends = [(x + a, y + b) for x, y in ends for a, b in vectors if 0 <= x + a < sides[0] and y + b >= 0]
        start, end = f"count_walks({piece}, box{sides}, {source}", rng.choice([*ends, (0, 9)])
        assert bounds_by("walk_count", subject(f"{start}, {t})")) == exactly(len(ends)), seed
        assert bounds_by("walk_count", subject(f"{start}, {end}, {t})")) == exactly(ends.count(end)), seed


def test_slides_on_endless_boards():
    compare_slides(range(20))


STRIPS = [
    *(("frontier_count", f"count_placements(K, {n}x2, 2)", 2 * (n - 1) * (n - 2)) for n in (5, 6, 7)),
    *(("cycle_count", f"count_cycles(wazir, {n}x2, 4)", 2 * (n - 1)) for n in (5, 6, 7)),
    *(("walk_count", f"count_walks(K, 2x2, (0,0), {t})", 3**t) for t in (9, 30)),
    ("walk_count", "count_walks(wazir, 2x2, (0,0), 20)", 2**20),
    ("walk_count", "count_walks(wazir, wrap(3x2, 1), (0,0), 20)", 3**20),
    ("walk_count", "count_walks(wazir, 3x2, (0,0), 2)", 5),
    ("branching_count", "count_placements(Q, 6x6, 6)", 4),
]


def count_strips(seed):
    for rule, written, value in random.Random(seed).choices(STRIPS, k=30):
        cells, first = size((target := subject(written)).board), int(rule == "frontier_count")
        data = {"order": list(range(first, first + cells)), "cliques": [[x + 1] for x in range(cells)]}
        with suppress(OutOfTime):
            assert bounds_by(rule, target, **data) == exactly(value), written


def test_kept_work_is_right_after_a_time_out(monkeypatch):
    rng, stops = random.Random(0), []

    def tick():
        if rng.random() < 0.03:
            stops.append(True)
            raise OutOfTime

    branching._finished.cache_clear()
    monkeypatch.setattr(layers, "tick", tick)
    monkeypatch.setattr(branching, "tick", tick)
    for seed in range(5):
        count_strips(seed)
    assert len(stops) > 20


def test_kept_work_is_right_in_threads(monkeypatch):
    monkeypatch.setattr(layers, "KEPT_LAYERS", 5)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(4) as pool:
            list(pool.map(count_strips, range(4)))
    finally:
        sys.setswitchinterval(interval)


def by_thirds(count):
    """An order in which the frontier of a line is as wide as it can be."""
    return [variable for first in (1, 2, 3) for variable in range(first, count + 1, 3)]


@pytest.mark.parametrize(
    "written",
    [
        "count_placements(K, box(3000), 2)",
        "count(connected(K, box(300), A) for A subset box(300))",
        "count((attackers(limited(R~, 2), box(300), A, x) <= 2 for x in box(300)) for A subset box(300))",
    ],
)
def test_the_plan_of_a_bad_order_is_not_held(monkeypatch, written):
    monkeypatch.setattr(layers, "MAX_BYTES", 2**18)
    with pytest.raises(TooLarge, match="plan"):
        bounds_by("frontier_count", subject(written), order=by_thirds(rows_of(subject(written)).variable_count))


def test_long_ways_and_long_states_count_toward_the_limit():
    long = 1 << 80_000
    for states in ({(): {0: 1, 1: long}}, {(): {0: 1, long: 1}}, {((0,) * 2000, ()): {0: 1}}):
        assert layers._measure(states)[1] > 10_000


def test_a_tally_is_as_wide_as_the_other_variables_make_it(monkeypatch):
    written = "count(size(A intersect C(box(4))) = 2 for A subset box(300))"
    assert bounds_by("frontier_count", subject(written), order=list(range(300, 0, -1))) == exactly(6 * 2**296)
    monkeypatch.setattr(layers, "KEPT_BYTES", 50)
    with pytest.raises(TooLarge, match="by sizes"):
        bounds_by("frontier_count", subject(written), order=list(range(1, 301)))


@pytest.mark.parametrize(
    ("rule", "written", "module", "limit"),
    [
        ("walk_count", "count_walks(K, lattice(7), diag(0, 7), 1)", attacks, "MAX_COORDINATES"),
        ("walk_count", "count_walks(wazir, lattice(32), diag(0, 32), 2)", walks, "MAX_CELLS"),
        ("shape_count", "count_paths(K, 3, 7, 1)", attacks, "MAX_COORDINATES"),
        ("shape_count", "count_paths(R~, 99x99, 400)", shapes, "MAX_HELD"),
        ("shape_count", "count_paths(R~, 80x80, 2)", shapes, "MAX_HELD"),
        ("cluster_count", "count_placements(R~, 99x99, 12)", shapes, "MAX_HELD"),
    ],
)
def test_too_many_moves_or_shapes_are_not_listed(monkeypatch, rule, written, module, limit):
    monkeypatch.setattr(module, limit, 3000)
    with pytest.raises(TooLarge):
        bounds_by(rule, subject(written))


def test_only_so_much_is_kept(monkeypatch):
    monkeypatch.setattr(moves, "MAX_KEPT", 100)
    near = moves.remembered(lambda cell: [cell] * 20)
    assert all(near((x,)) == [(x,)] * 20 and near.cache_info().currsize <= 5 for x in range(50))
    assert bounds_by("walk_count", subject("count_walks(R~, 9x9, (0,0), 3)")) == exactly(16**3)
    monkeypatch.setattr(branching, "MAX_FINISHED", 10)
    target, cliques = subject("count_placements(K, box(16), 6)"), tuple((x,) for x in range(1, 17))
    assert bounds_by("branching_count", target, cliques=cliques) == exactly(462)
    assert len(branching._finished(rows_of(target), cliques)) <= 10 + 17
