"""The steps about sets of cells, and the rows and formulas that they rest on."""

import io
import itertools
import random
import sys
import tracemalloc
from collections import Counter
from dataclasses import replace
from fractions import Fraction

import pytest
from pysat.solvers import Cadical195

import prover
import random_sets
from chess_encodings import clock
from chess_encodings.cnf.rows import formula_of
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.rows import circuit
from chess_encodings.rows.problem import image_of
from chess_encodings.rows.row import Row
from oracle import INF
from prover.backends import sat
from prover.backends.cubes import solve
from prover.kernel import certificate
from prover.kernel.arithmetic import Interval, Undecided, exactly
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import Ledger
from prover.kernel.lrat import cubes_of
from prover.kernel.printer import text
from prover.kernel.query import Query, is_over_sets
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.sets import duals, shaped, targets
from prover.kernel.rules.sets.grounder import Grounder
from prover.kernel.step import Rejected, Step
from prover.language import parse

PLAIN = {
    "solution": {},
    "all_subsets": {},
    "no_solution": {"orders": [], "lines": [], "cuts": [], "symmetries": [], "products": [], "depth": 9},
    "duals": {"tree": [], "cuts": [], "symmetries": [], "products": []},
}
KINGS = "independence(K, 1x3)"  # 2; its variables are 1, 2 and 3, and row 0 is the one that beats the bound
LINKED = "exists A subset C(1x4): connected(K, 1x4, A) and (0, 0) in A and (0, 3) in A and size(A) <= {}"


def subject(written):
    node = parse(written)
    return Query(node) if is_over_sets(node) else Evaluator().quantity(node, {})


def step_of(rule, written, low=-INF, high=INF, lrat=None, **data):
    return Step(rule, subject(written), Interval(low, high), PLAIN[rule] | data, lrat)


def admit(*args, **data):
    Ledger(CHECKERS).admit(step_of(*args, **data))


def refutation(written, low=-INF, high=INF, **data):
    step = step_of("no_solution", written, low, high, **data)
    return sat.solve(shaped(targets.beating(Ledger(CHECKERS).view, step)[0], step)).open


def grounded(written):
    return Grounder(Evaluator()).problem(subject(written), by_cuts=False)


@pytest.mark.parametrize(
    ("written", "bounds", "sets", "complaint"),
    [
        (KINGS, (2, INF), [[[0, 0], [0, 1]]], "do not meet"),
        (KINGS, (3, INF), [[[0, 0], [0, 2], [0, 4]]], "not in its range"),
        (KINGS, (3, INF), [[[0, 0], [0, 2], [0]]], "not in its range"),
        (KINGS, (3, INF), [[[0, 0], [0, 2], [0, 2]]], "stated bounds"),
        (KINGS, (0, 1), [[[0, 1]]], "stated bounds"),
        (KINGS, (1, INF), [], "wrong length"),
        (KINGS, (1, INF), [[[0, True]]], "not whole"),
        ("exists A subset C(2, 2), D subset A: size(D) > size(A)", (1, 1), [[], [[0, 0]]], "not in its range"),
        ("size(A) < 2 for A subset C(2, 2) where independent(K, 2, 2, A)", (0, 0), [[[0, 0], [1, 1]]], "do not meet"),
        ("size(A) < 2 for A subset C(2, 2)", (1, 1), [[[0, 0], [1, 1]]], "stated bounds"),
        ("exists A subset C(2, 2): (D subset A for D subset C(2, 2))", (1, 1), [[]], "not been established"),
        ("chromatic_number(K, 1x2)", (0, 1), [[[0, 0, 1], [0, 1, 2]]], "not in its range"),
        ("chromatic_number(K, 1x2)", (0, 1), [[[0, 0, 1], [0, 1, 1]]], "do not meet"),
        ("chromatic_number(K, 1x2)", (0, 1), [[[0, 0, 1]]], "do not meet"),
        ("count(size(A) = 0 for A subset C(2, 2))", (1, INF), [[]], "does not apply"),
        ("diameter(K, 1x3)", (0, 0), [[]], "does not apply"),
    ],
)
def test_a_false_solution_is_rejected(written, bounds, sets, complaint):
    with pytest.raises(Rejected, match=complaint):
        admit("solution", written, *bounds, sets=sets)


def test_a_true_solution_is_admitted():
    admit("solution", KINGS, 2, sets=[[[0, 0], [0, 2]]])
    admit("solution", "chromatic_number(K, 1x2)", high=2, sets=[[[0, 0, 1], [0, 1, 2]]])


def test_a_solution_does_not_bound_what_has_no_value():
    admit("solution", "max(1/size(A) for A subset C(2, 2) where size(A) > 0)", 1, sets=[[[0, 0]]])
    for written in ["max(1/size(A) for A subset C(2, 2))", "max(1 for A subset C(2, 2) where 1/size(A) > 0)"]:
        with pytest.raises(BadInput, match="division by zero"):
            admit("solution", written, 1, sets=[[[0, 0]]])
    with pytest.raises(BadInput, match="division by zero"):
        prover.check("max(size(A)/(4 - size(A)) for A subset C(2, 2)) >= 1")


@pytest.mark.parametrize("rule", ["no_solution", "duals", "all_subsets"])
def test_no_argument_covers_sets_that_have_no_value(rule):
    with pytest.raises((BadInput, TooLarge), match="division by zero"):
        admit(rule, "1/(4 - size(A)) > 0 for A subset C(2, 2)", 1, tree=[[]])


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("count(independent(K, 1x3, A) for A subset C(1x3))", 5),
        ("sum(size(D) for A subset C(1x2), D subset A)", 6),
        ("min(size(A) for A subset C(1x2) where size(A) > 2)", INF),
        ("max(max(size(A) for A subset A) - size(A) for A subset C(1x2))", None),
        ("connected(K, 1x2, A) for A subset C(1x2)", 0),
    ],
)
def test_all_subsets_gives_one_value(written, value):
    for offered in [0, 1, 4, 5, 6, INF]:
        if offered == value:
            admit("all_subsets", written, offered, offered)
            continue
        with pytest.raises(Rejected):
            admit("all_subsets", written, offered, offered)


@pytest.mark.parametrize(
    ("written", "bounds", "other", "other_bounds"),
    [
        ("domination(K, 1x4)", (2, INF), "domination(K, 1x4)", (3, INF)),
        ("domination(K, 1x4)", (2, INF), "domination(K, 1x4)", (Fraction(5, 2), INF)),
        ("domination(K, 1x4)", (2, INF), "domination(K, 1x4)", (2, 2)),
        ("domination(K, 1x4)", (2, INF), "domination(Q, 1x4)", (2, INF)),
        ("independence(K, torus(1x3))", (-INF, 1), KINGS, (-INF, 1)),
        ("chromatic_number(K, 2x2)", (4, INF), "chromatic_number(K, 2x2)", (5, INF)),
        ("chromatic_number(K, 2x2)", (4, INF), "chromatic_number(K, 2x2)", (INF, INF)),
        ("exists A subset C(2, 2): size(A) > 4", (-INF, 0), "exists A subset C(2, 2): size(A) > 3", (-INF, 0)),
        ("exists A subset C(2, 2): size(A) > 4", (-INF, 0), "exists A subset C(2, 2): size(A) > 4", (1, INF)),
        ("exists A subset C(2, 2): size(A) > 4", (-INF, 0), "size(A) > 4 for A subset C(2, 2)", (1, INF)),
    ],
)
def test_a_refutation_serves_no_other_bound_or_condition(written, bounds, other, other_bounds):
    proof = refutation(written, *bounds)
    admit("no_solution", written, *bounds, lrat=proof)
    with pytest.raises(Rejected):
        admit("no_solution", other, *other_bounds, lrat=proof)


@pytest.mark.parametrize("rule", ["no_solution", "duals"])
@pytest.mark.parametrize(
    ("written", "data", "complaint"),
    [
        (KINGS, {"symmetries": [[2, 1, 3]]}, "does not map"),
        (KINGS, {"symmetries": [[1, 1, 1]]}, "twice"),
        (KINGS, {"symmetries": [[3, -2, 1]]}, "out of range"),
        (KINGS, {"symmetries": [[2, 1]]}, "wrong length"),
        (KINGS, {"symmetries": [[3, 2, 1]], "products": [[0, 1]]}, "out of range"),
        (KINGS, {"symmetries": [[3, 2, 1]], "products": [[-1]]}, "out of range"),
        ("max(sum(x[2] for x in A) for A subset C(1x3))", {"symmetries": [[3, 2, 1]]}, "does not map"),
        ("max(size(A) for A subset C(1x3) where connected(K, 1x3, A))", {"symmetries": [[2, 1, 3]]}, "does not map"),
    ],
)
def test_a_false_symmetry_is_rejected(rule, written, data, complaint):
    with pytest.raises(Rejected, match=complaint):
        admit(rule, written, high=1, **data)


def test_duals_close_every_case():
    good = {"cuts": [[1, 2]], "tree": [[[0, 1], [1, 1]]]}
    admit("duals", KINGS, high=2, **good)
    admit("duals", KINGS, high=2, tree=[2, [[0, 1]], [[0, 1]]])
    for high, data, complaint in [
        (1, good, "left open"),
        (1, good | {"cuts": [[1, 2, 3]]}, "not a clique"),
        (1, good | {"cuts": [[1, 2, 2]]}, "twice"),
        (2, {"tree": []}, "left open"),
        (2, {"tree": [2, [[0, 1]]]}, "left open"),
        (2, {"tree": [2, 2]}, "not open"),
        (2, {"tree": [0]}, "not open"),
        (2, good | {"tree": good["tree"] * 2}, "too long"),
        *((2, {"tree": [[[0, times]]]}, "not whole, or out of range") for times in (-1, 0, 0.5, True, "1")),
        *((2, {"tree": [[[row, 1]]]}, "out of range") for row in (-1, 1)),
    ]:
        with pytest.raises(Rejected, match=complaint):
            admit("duals", KINGS, high=high, **data)


def test_a_cut_has_to_part_its_ends():
    cuts = [{"network": 0, "inside": inside, "other": 4} for inside in ([1], [1, 2])]
    tree = [[[row, 1]] for row in (1, 2, 4, 5, 3)]
    admit("duals", LINKED.format(3), high=0, cuts=cuts, tree=tree)
    for change in [{"other": 1}, {"other": 2}, {"other": -4}, {"inside": [1, 3]}, {"inside": []}, {"network": 1}]:
        with pytest.raises(Rejected, match=r"does not part|is empty|out of range"):
            admit("duals", LINKED.format(3), high=0, cuts=[cuts[0] | change, cuts[1]], tree=tree)
    proof = refutation(LINKED.format(3), high=0, cuts=[[0, [1]], [0, [1, 2]]])
    admit("no_solution", LINKED.format(3), high=0, cuts=[[0, [1]], [0, [1, 2]]], lrat=proof)
    for most, offered in [(4, [[0, [1]], [0, [1, 2]]]), (3, [[0, [1]], [0, [1, 3]]]), (3, [[1, [1]]])]:
        with pytest.raises(Rejected):
            admit("no_solution", LINKED.format(most), high=0, cuts=offered, lrat=proof)


def test_random_duals_prove_nothing_false():
    rng, outcomes = random.Random(0), Counter()
    for written, value in [("independence(K, torus(1x5))", 2), ("domination(K, torus(1x5))", 2)]:
        sign, count = (-1, 1) if written.startswith("independence") else (1, 6)
        for is_false in [0, 1] * 150:
            symmetries = rng.sample([[2, 3, 4, 5, 1], [5, 4, 3, 2, 1], [1, 5, 4, 3, 2]], rng.randint(0, 3))
            sums = [[[row, rng.randint(1, 2)] for row in range(count) if rng.random() < 0.8] for _ in range(3)]
            tree = [rng.choice([-2, -1, 1, 3])] * rng.randint(0, 1) + sums[: rng.randint(1, 3)]
            bounds = {"low" if sign > 0 else "high": value + sign * is_false}
            try:
                admit("duals", written, **bounds, symmetries=symmetries, tree=tree)
                outcomes[is_false] += 1
            except Rejected:
                pass
    assert outcomes[0] > 3 and not outcomes[1]


@pytest.mark.parametrize("rule", ["no_solution", "duals"])
def test_malformed_data_is_rejected(rule):
    junk = [None, 0, -1, 1.5, "1", {}, [], [[]], [0], [None], [1, 1], [0, [9]], {"network": 0, "inside": {}}]
    for key, value, depth in itertools.product(PLAIN[rule], junk, range(3)):
        with pytest.raises(Rejected):
            admit(rule, LINKED.format(4), high=0, lrat=io.BytesIO, **{key: [value, [value], [[value]]][depth]})


@pytest.mark.parametrize("rule", ["case", "arithmetic_proof", "lemma_proof"])
def test_older_rules_refuse_a_range_of_sets(rule):
    node = parse("size(A) < 0 for A subset C(2, 2)")
    data = {"value": 0, "proof": ["arithmetic"], "starts": [], "arithmetic": []}
    for offered, value in itertools.product([node, Query(node)], [0, 1]):
        with pytest.raises(Rejected):
            Ledger(CHECKERS).admit(Step(rule, offered, exactly(value), data))


def random_condition(seed):
    """Its text, its problem, and whether each choice of the named variables is a solution by the oracle."""
    rng = random.Random(seed)
    maker = random_sets.Maker(rng, 5 if seed % 4 else 3)
    maker.sets += "A" if seed % 4 else "AD"
    condition, test = maker.condition(2)
    written = f"exists {', '.join(f'{name} subset {maker.written}' for name in maker.sets)}: {condition}"
    problem, truths = grounded(written), {}
    for choice in itertools.product(*([v, -v] for v in range(1, len(problem.names) + 1))):
        chosen = [problem.names[v - 1] for v in choice if v > 0]
        truths[choice] = bool(test({name: frozenset(x for of, x in chosen if of == name) for name in maker.sets}))
    return written, problem, truths


def random_blocks(rng, variables):
    return [rng.sample(variables, rng.randint(1, len(variables))) for _ in range(rng.randint(0, 3))]


def test_the_rows_and_the_formula_have_the_oracles_solutions():
    mixed = 0
    for seed in range(120):
        try:
            written, problem, truths = random_condition(seed)
        except (TooLarge, Undecided):  # it has a range of sets that cannot be grounded, or needs a fact
            continue
        assert parse(text(parse(written))) == parse(written)
        rng, inner = random.Random(seed), problem.variables[len(problem.names) : -len(problem.gates) or None]
        orders, lines = [random_blocks(rng, problem.variables) for _ in range(2)], random_blocks(rng, problem.variables)
        with Cadical195() as solver:
            for clause in formula_of(problem, orders, lines).clauses:
                solver.add_clause(clause)
            for choice, truth in truths.items():
                assert solver.solve(choice) == truth, (written, choice)
                if len(inner) <= 5:
                    ways = (problem.completed([*choice, *more]) for more in random_sets.subsets(inner))
                    assert any(map(problem.holds, ways)) == truth, (written, choice)
        mixed += len(set(truths.values())) > 1
    assert mixed > 40


def test_breaking_symmetries_keeps_a_solution_of_each_orbit():
    rng, problem = random.Random(0), grounded("exists A subset C(1x5): size(A) >= 0")
    turns = [[(sign * v + shift) % 5 + 1 for v in range(5)] for shift in range(5) for sign in (1, -1)]
    for _ in range(20):
        formula = formula_of(problem, [random_blocks(rng, problem.variables)], [], [], map(image_of, turns), 4)
        with Cadical195(bootstrap_with=formula.clauses) as solver:
            for ones in random_sets.subsets(range(5)):
                orbit = ([turn[v] if v in ones else -turn[v] for v in range(5)] for turn in turns)
                assert any(map(solver.solve, orbit))


def test_counting_and_comparing_lines_keeps_a_solution_of_each_orbit():
    """Under the symmetries of a square, with lines whose images are lines, and with some whose images are not."""
    rng, cells, dropped = random.Random(0), list(itertools.product(range(3), repeat=2)), 0
    turns = [
        [cells.index((abs(a - x), abs(b - y))[::swap]) + 1 for x, y in cells]
        for a, b, swap in itertools.product((0, 2), (0, 2), (1, -1))
    ]
    straight = [[1, 2, 3], [4, 5, 6], [7, 8, 9], [1, 4, 7], [2, 5, 8], [3, 6, 9]]
    for most, total in itertools.product((1, 2, 3), ("size(A)", "size(A) + count(x[1] = 1 = x[2] for x in A)") * 4):
        problem = grounded(f"exists A subset C(3, 2): {total} <= {most}")
        lines = rng.sample(straight, rng.choice([4, 6, 6])) + random_blocks(rng, problem.variables)
        rng.shuffle(lines)
        parallels = [[lines.index(line) for line in family if line in lines] for family in (straight[:3], straight[3:])]
        orders, images = [random_blocks(rng, problem.variables)], map(image_of, turns)
        formula = formula_of(problem, orders, lines, [], images, rng.randint(1, 20), parallels, rng.randint(0, 9))
        with Cadical195(bootstrap_with=formula.clauses) as solver:
            for ones in random_sets.subsets(range(9)):
                orbit = [[turn[v] if v in ones else -turn[v] for v in range(9)] for turn in turns]
                assert any(map(solver.solve, orbit)) == problem.holds(set(orbit[0]))
                dropped += problem.holds(set(orbit[0])) and not solver.solve(orbit[0])
    assert dropped > 100


@pytest.mark.parametrize(
    ("parallels", "complaint"),
    [([[0, 1]], "meet"), ([[0, 0]], "meet"), ([[2]], "out of range"), ([[0], [1], [0]], "more parallel"), (3, "list")],
)
def test_lines_that_meet_are_not_counted(parallels, complaint):
    """One king on the middle cell would be counted twice."""
    with pytest.raises(Rejected, match=complaint):
        admit("no_solution", "domination(K, 1x3)", low=2, lines=[[1, 2], [2, 3]], parallels=parallels)


def in_cubes(written, high, split, cubes):
    step = step_of("no_solution", written, high=high, split=split)
    formula = shaped(targets.beating(Ledger(CHECKERS).view, step)[0], step)
    return replace(step, lrats=tuple(solve(formula, cube, True).open for cube in cubes))


def test_each_cube_needs_its_own_refutation():
    Ledger(CHECKERS).admit(in_cubes(KINGS, 2, [2, 0, 1, 0, 0], [(2,), (-2, 1), (-2, -1)]))
    for split, cubes, complaint in [  # two kings fit, in the one cube (-2, 1)
        ([2, 0, 1, 0, 0], [(2,), (-2, -1)], "one for each case"),
        ([2, 0, 1, 0, 0], [(2,), (-2, -1), (-2, -1)], "LRAT"),
        ([2, 0, -1, 0], [(2,), (-2, -1)], "left open"),
        ([2, 0, 0, 0], [(2,), (2,), (2,)], "too long"),
        ([], [], "left open"),
        ([99, 0, 0], [(2,), (2,)], "out of range"),
        ([True, 0, 0], [(2,), (2,)], "not whole"),
        ([2] * 70 + [0] * 71, [(2,)] * 71, "too deep"),
    ]:
        with pytest.raises(Rejected, match=complaint):
            Ledger(CHECKERS).admit(in_cubes(KINGS, 1, split, cubes))


def test_a_split_has_a_bounded_number_of_cubes():
    split = [0]
    for _ in range(16):
        split = [1, *split, *split]
    with pytest.raises(TooLarge, match="cubes"):
        admit("no_solution", KINGS, high=2, split=[1, 0, *split])


def test_a_line_that_is_named_many_times_is_not_copied_each_time():
    lines = [list(range(1, 901)), *[[1]] * 2000]
    step = step_of("no_solution", "independence(K, 30, 2)", high=225, lines=lines, parallels=[[0] * 2000])
    problem = targets.beating(Ledger(CHECKERS).view, step)[0]
    tracemalloc.start()
    try:
        with pytest.raises(Rejected, match="meet"):
            shaped(problem, step)
        assert tracemalloc.get_traced_memory()[1] < 2**21
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "read",
    [
        lambda problem: cubes_of([0], 3),
        lambda problem: targets.variables_in([1], problem),
        lambda problem: formula_of(problem, lines=[[1, 2]]),
        lambda problem: certificate._opener(None, None),
    ],
)
def test_a_loop_over_a_strangers_list_looks_at_the_clock(read):
    problem = grounded("exists A subset C(1x3): independent(K, 1x3, A)")
    with clock.until(0), pytest.raises(clock.OutOfTime):
        read(problem)


def test_empty_products_count_as_symmetries(monkeypatch):
    monkeypatch.setattr(targets, "MAX_IMAGE_ENTRIES", 100)
    with pytest.raises(Rejected, match="too many symmetries"):
        admit("duals", KINGS, high=2, products=[[]] * 100)


def test_cuts_are_limited_by_their_length(monkeypatch):
    monkeypatch.setattr(duals, "MAX_CUT_LITERALS", 100)
    with pytest.raises(Rejected, match="cuts are too long"):
        admit("duals", LINKED.format(3), high=0, cuts=[{"network": 0, "inside": [1], "other": 4}] * 40)


def test_a_chain_of_gates_may_be_longer_than_the_stack():
    built = circuit.Circuit()
    gate = first = built.variable()
    for _ in range(sys.getrecursionlimit()):
        gate = built.all_of([gate, built.variable()])
    built.require(gate)
    assert Row.clause([first]) in built.problem([], [], ()).rows


@pytest.mark.parametrize(
    "condition",
    [
        "((exists D subset C(10, 2): x in D or x in A) for x in C(10, 2))",
        "(size(A intersect (C(20, 2) minus {x})) >= 0 for x in C(10, 2))",
        "max(size(A) + n for n in 1..500) >= 0",
        "2^(200000 * size(A)) > 0",
        "abs(2^1000000 + size(A)) > 0",
    ],
)
def test_all_that_the_grounder_keeps_is_limited(monkeypatch, condition):
    monkeypatch.setattr(circuit, "MAX_LITERALS", 2000)
    monkeypatch.setattr(circuit, "MAX_VARIABLES", 2000)
    with pytest.raises(TooLarge, match="past the limit"):
        grounded(f"exists A subset C(2, 2): {condition}")


def test_the_cells_of_a_board_with_many_axes_are_limited():
    with pytest.raises(TooLarge, match="coordinates"):
        grounded(f"exists A subset C(box(500, 500{', 1' * 300})): size(A) > 0")
