"""Each theorem, on small boards and with true and forged witnesses: where its condition holds, so do its bounds.

A term's variables are m and n, from 1 on. In a witness, a and b are the cell's coordinates.
"""

import itertools
import random
from contextlib import suppress
from dataclasses import replace

import pytest

import oracle
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import ENDLESS
from prover.kernel import sets
from prover.kernel.claim import Variable
from prover.kernel.codec import encode_node
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.operations import board_of
from prover.kernel.query import is_over_sets
from prover.kernel.rules.lemmas import conclude
from prover.kernel.rules.lemmas.replay import Replay, applied
from prover.kernel.rules.lemmas.scope import Scope, Span
from prover.kernel.rules.terms import INFINITY, tree
from prover.kernel.rules.theorems import THEOREMS
from prover.kernel.step import TRUE, Rejected, Step, require
from prover.kernel.trees import free_variables, replaced
from prover.language import parse
from prover.search.lemmas.region import proves

ENDLESS_RANGE = 4  # a range without end is cut after so many members
MARGIN = 4  # round two cells of the lattice, within which a shortest path is looked for
RIGHT_UP, LANCE = "moves((1,0),(0,1))", "slides((0,1))"
A, B = Variable("#x1"), Variable("#x2")
STEPS = [step for step in itertools.product(range(-2, 3), repeat=2) if any(step)]


class Exhaustive(Evaluator):
    def measure(self, quantity):
        board, cells = tuple(quantity.board), quantity.cells
        if quantity.board.kind == ENDLESS:
            board = (2 * MARGIN + 9,) * len(board)
            cells = [tuple(x + MARGIN + 4 for x in cell) for cell in cells]
        return getattr(oracle, quantity.name)(str(quantity.piece), board, *cells, *quantity.numbers)

    def at_least(self, quantity, least):
        return self.measure(quantity) >= least

    def _reach(self, piece, board, source, moves):
        return oracle.reach(str(piece), tuple(board_of(board, source)), source, moves)

    def cases(self, node, domain, bindings):
        if isinstance(domain, sets.Range) and domain.high is None:
            domain = sets.Range(domain.low, domain.low + ENDLESS_RANGE)
        return super().cases(node, domain, bindings)

    def binder(self, node, bindings):
        if not is_over_sets(node):
            return super().binder(node, bindings)
        assert node.kind == "exists"
        cases = self.cases(node, self.exact(node.domain, bindings), bindings)
        return any(self.exact(node.instance, case) for case in cases)


def read(text):
    """A number, a set or a statement, with its variables left free."""
    for form, is_inside in [("({}) = 0", True), ("({}) = {{}}", True), ("({})", False)]:
        with suppress(BadInput):
            body = parse(form.format(text) + " for m >= 1, n >= 1, a >= 0, b >= 0").body.body.body.body
            return replaced(body.args[0] if is_inside else body, {Variable("a"): A, Variable("b"): B})
    raise AssertionError(text)


def w(text):
    return encode_node(read(text))


def bounds(name, text, witness, most=3):
    """What the theorem says at each point up to `most`, if anything. That is asserted against brute force."""
    term, needs, truth, found = read(text), [], Exhaustive(), {}
    names = sorted(free_variables(term))
    scope = Scope(lambda _, statement: needs.append(statement), tuple(Span(x, 1, INFINITY) for x in names))
    try:
        if name == "triangle":
            scope = replace(scope, values=((scope.question(read(witness[0])), INFINITY),))
            witness = [0]
        stated = applied(term, name, witness, scope)
    except (Rejected, BadInput):
        return found
    for values in itertools.product(range(1, most + 1), repeat=len(names)):
        point = dict(zip(names, values, strict=True))
        try:
            if not all(truth.exact(statement, point) for statement in [*needs, stated.condition]):
                continue
            low, high = (truth.exact(tree(end), point) for end in stated[1:])
        except BadInput:
            continue
        assert low <= truth.exact(term, point) <= high, (name, text, witness, point)
        found[values] = low, high
    return found


def ring(*cells):
    return [list(divmod(cell, 10)) for cell in cells]


DIAGONAL, INF = "{(i,i) for i in 0..n-1}", oracle.INF
KINGS = w("independence(K, box(2,t)) = ceil(t/2) for t >= 2")
EVEN = w("closed_tour(wazir, box(2,t)) iff t >= 2 for t >= 1")
SQUARE, OBLONG, SWAP = ring(0, 10, 11, 1), ring(0, 10, 11, 12, 2, 1), [[1, -1], [0, -1], [0, 0], [1, 0]]
THIRDS = [[[1], [4]], [[1], [4]], [[1], [4], [6]]]  # for the sides 5, 6 and 7
PACKED = [[[0], [3]], [[0], [3]], [[0], [3], [6]]]
GRID = [[1, 0], [0, 1], [[w("n"), 0, 0]]]

# The theorem, the term, the witness, and the bounds at some point. No point past that one is looked at.
TRUE_CASES = [
    ("listing", "size({(i,j) for i in 1..n, j in 1..n where i < j})", [], (4,), (6, 6)),
    ("listing", "size({x in C(n,2) : x[1] = 0} union (if n > 2 then {(1,0)} else {}))", [], (3,), (4, 4)),
    ("unfolding", f"{DIAGONAL} subset C(n,2)", [], (3,), (1, 1)),
    ("unfolding", f"independent(R~, C(n,2), {DIAGONAL})", [], (3,), (1, 1)),
    ("unfolding", f"dominates({LANCE}, C(n,2), {{(i,0) for i in 0..n-1}})", [], (3,), (1, 1)),
    ("construction", "independence(R~, n, 2)", [w(DIAGONAL)], (3,), (3, INF)),
    ("construction", "domination(R~, n, 2)", [w(DIAGONAL)], (3,), (0, 3)),
    ("construction", "exists A subset C(n,2): size(A) = n", [w(DIAGONAL)], (3,), (1, INF)),
    ("clique", "chromatic_number(B~, n, 2)", [w(DIAGONAL)], (3,), (3, INF)),
    ("one_move", "distance(nightrider, 5, (0,0), (m,n))", [], (2, 4), (1, 1)),
    ("up_to_two", "distance(R~, 4, (1,1), (m,n))", [True], (2, 3), (2, 2)),
    ("up_to_two", "distance(N, lattice(2), (1,1), (m,n))", [False], (2, 2), (2, INF)),
    ("runs", "distance(N, 2n+1, (0,0), (n,2n))", [[[[1, 2], w("n")]]], (3,), (0, 3)),
    ("normal_words", "distance(wazir, lattice(2), (0,0), (m,n))", [w("m + n"), True], (2, 3), (0, 5)),
    ("normal_words", "distance(K, 4, (0,0), (m,n))", [w("max(m, n)"), False], (2, 3), (3, INF)),
    ("potential", "distance(K, 4, (0,0), (m,n))", [w("max(a, b)")], (2, 2), (2, INF)),
    ("potential", "distance(wazir, lattice(2), (0,0), (n,-n))", [w("a - b")], (1,), (2, INF)),
    ("descent", "distance(R~, 3, (0,0), (m,n))", [w("min(a,1) + min(b,1)"), w("a >= 0")], (2, 2), (0, 2)),
    ("reversal", "distance(N, 4, (0,0), (m,n))", [], (1, 1), (0, 4)),
    ("triangle", "distance(Pbar, 4, (0,0), (0,n))", ["distance(K, 4, (0,0), (0,1))"], (3,), (0, 2)),
    ("known", "independence(K, box(2, n+1))", [KINGS, None], (3,), (2, 2)),
    ("known", "closed_tour(wazir, box(2,n))", [EVEN, False], (1,), (0, 0)),
    ("splicing", "closed_tour(wazir, box(2,n))", [2, 2, [SWAP], [SQUARE, OBLONG]], (5,), (1, INF)),
    ("overlapping", "components(ferz, box(m,n))", [[3, 3]], (4, 4), (0, 2)),
    ("rolled_up", "components(dabbaba, box(m,n))", [[2, 2]], (3, 3), (4, INF)),
    ("labels", "independence(R~, n, 2)", [[[w("a"), w("n")]]], (3,), (0, 3)),
    ("labels", "chromatic_number(K, n, 2)", [[[w("a mod 2"), 2], [w("b mod 2"), 2]]], (3,), (0, 4)),
    ("grids", "domination(R~, n, 2)", GRID, (3,), (3, INF)),
    ("grids", "domination(B~, 4, 2)", [[1, 1], [1, -1], [[2, 0, 1], [2, 0, 2]]], (), (4, INF)),
    ("missed_line", "domination(Q, box(2,n))", [1], (4,), (2, INF)),
    ("smaller_box", "independence(K, box(m,n))", [[1, 3]], (2, 3), (2, INF)),
    ("odd_board", "closed_tour(wazir, box(m,n))", [], (3, 3), (0, 0)),
    ("near_pairs", "wiener(R~, n, 2)", [], (3,), (54, 54)),
    ("near_pairs", f"pairs_at({LANCE}, n, 2, 1)", [], (3,), (9, 9)),
    ("near_pairs", "pairs_at(K, 3, 2, n)", [], (3,), (0, 0)),
    ("ball", "size(reach(N, n, (0,0), 1))", [], (3,), (3, 3)),
    ("ball", "size(reach(K, m, (0,0), n))", [], (3, 2), (9, 9)),
    ("tiling", "independence(K, box(2,n))", [1, 2, [[1, 2, 1], [1, 2, 2]]], (5,), (0, 3)),
    ("stretching", "domination(K, n, 1)", [5, 3, 0, THIRDS], (12,), (0, 4)),
    ("packing", "domination(K, n, 1)", [5, 3, 0, PACKED], (12,), (4, INF)),
]

# What is wrong, the theorem, the term and the witness. From 3 on, the theorem has to say nothing.
FORGED = [
    ("a cell is listed twice", "listing", "size({(floor(i/2), 0) for i in 0..n})", []),
    ("two parts overlap", "listing", f"size({DIAGONAL} union {{(0,0)}})", []),
    ("a coordinate is not whole", "listing", "size({(i/2, 0) for i in 0..n})", []),
    ("a condition has no value", "listing", "size(if 1/(n-3) > 0 then {} else {})", []),
    ("a range has no value", "listing", "size({(0,0) for i in 0..n/2, j in 0..1/2})", []),
    ("too many axes", "listing", "size({x in C(n, 10^12) : n > 0})", []),
    ("a cell is past the wall", "unfolding", "{(i,i) for i in 0..n} subset C(n,2)", []),
    ("a cell is before the wall", "unfolding", "{(i,-1) for i in 0..n-1} subset C(n,2)", []),
    ("a cell is short", "unfolding", f"{DIAGONAL} subset C(n,3)", []),
    ("the board wraps", "unfolding", "independent(K, torus(n,2), {(0,0), (0,n-1)})", []),
    ("one attacks the other", "unfolding", f"independent({LANCE}, C(n,2), {{(0,2), (0,0)}})", []),
    ("the attacks go the other way", "unfolding", f"dominates({LANCE}, C(n,2), {{(i,n-1) for i in 0..n-1}})", []),
    ("the slide skips cells", "unfolding", "dominates(rider(2), C(n,1), {cell(0)})", []),
    ("the set fails", "construction", "independence(B~, n, 2)", [w(DIAGONAL)]),
    ("the set is off the board", "construction", "exists A subset C(n-1,2): size(A) = n", [w(DIAGONAL)]),
    ("a count", "construction", "count(size(A) = n for A subset C(n,2))", [w(DIAGONAL)]),
    ("a for", "construction", "size(A) = n for A subset C(n,2)", [w(DIAGONAL)]),
    ("two armies", "construction", "peaceable(N, n, 2)", [w(DIAGONAL)]),
    ("one-way attacks", "clique", "clique_number(slides((1,1)), n, 2)", [w(DIAGONAL)]),
    ("backward", "one_move", f"distance({LANCE}, n+1, (0,n), (0,0))", []),
    ("standing still", "one_move", "distance(R~, n, (0,0), (0,0))", []),
    ("no moves", "one_move", "distance(P~, n, (0,0), (1,1))", []),
    ("a long diameter", "up_to_two", "distance(wazir, n, (0,0), (n-1,n-1))", [True]),
    ("no move", "runs", "distance(N, n+1, (0,0), (n,n))", [[[[1, 1], w("n")]]]),
    ("a backward run", "runs", "distance(Pbar, n+1, (0,n), (0,0))", [[[[0, 1], w("-n")]]]),
    ("half a move", "runs", "distance(dabbaba, n, (0,0), (0,1))", [[[[0, 2], w("1/2")]]]),
    ("off the board", "runs", "distance(ferz, box(n,1), (0,0), (2,0))", [[[[1, 1], 1], [[1, -1], 1]]]),
    ("another target", "runs", "distance(K, n+1, (0,0), (n,n))", [[[[1, 1], w("n - 1")]]]),
    ("one too high", "normal_words", "distance(K, lattice(2), (0,0), (1,n))", [w("n + 1"), False]),
    ("one too low", "normal_words", "distance(K, lattice(2), (0,0), (1,n))", [w("n - 1"), True]),
    ("a box", "normal_words", "distance(ferz, box(n,1), (0,0), (2,0))", [2, True]),
    ("out of reach", "normal_words", "distance(ferz, lattice(2), (0,0), (n,n+1))", [9, True]),
    ("one-way moves", "normal_words", f"distance({RIGHT_UP}, lattice(2), (0,0), (-n,0))", [9, True]),
    ("a slider", "normal_words", "distance(R~, lattice(2), (0,0), (n,0))", [w("n"), False]),
    ("high at the source", "potential", "distance(K, n, (0,0), (2,2))", [w("a + 1")]),
    ("a slide gains more", "potential", "distance(R~, n, (0,0), (2,2))", [w("a")]),
    ("steep in one orthant", "potential", "distance(K, lattice(2), (0,0), (-n,0))", [w("max(a, -2a)")]),
    ("it is inf", "potential", "distance(K, n, (0,0), (2,2))", [w("if a = 0 then 0 else inf")]),
    ("no descent", "descent", "distance(K, n, (0,0), (2,2))", [w("min(1, a + b)"), w("a >= 0")]),
    ("it is negative", "descent", "distance(K, n, (0,0), (2,2))", [w("max(a, b) - 1"), w("a >= 0")]),
    ("the target is outside", "descent", "distance(K, n, (0,0), (2,2))", [0, w("a + b = 0")]),
    ("it leaves the region", "descent", "distance(K, n, (0,0), (2,2))", [w("a - 1"), w("a = 2")]),
    ("it leaves the board", "descent", "distance(ferz, box(n,1), (0,0), (2,0))", [w("a"), w("b = a mod 2 and a < 3")]),
    ("against the moves", "descent", f"distance({LANCE}, n, (0,2), (0,0))", [w("2 - b"), w("a = 0 and b < 3")]),
    ("a pawn", "reversal", "distance(Pbar, n, (0,2), (0,0))", []),
    ("no moves", "triangle", "distance(completed(N), n, (0,0), (2,2))", ["distance(K, n, (0,0), (1,1))"]),
    ("no distance", "triangle", "distance(N, n, (0,0), (2,2))", ["diameter(N, n, 2)"]),
    ("another piece", "known", "independence(N, box(2,n))", [KINGS, None]),
    ("below the range", "known", "independence(K, box(2, min(n,1)))", [KINGS, None]),
    ("a false statement", "known", "independence(K, n, 1)", [w("independence(K, t, 1) = 1 for t >= 1"), None]),
    ("a range with an end", "known", "independence(K, n, 1)", [w("independence(K, t, 1) = 1 for t in 1..2"), None]),
    ("an inequality", "known", "independence(K, n, 1)", [w("independence(K, t, 1) >= 1 for t >= 1"), None]),
    ("one letter for two terms", "known", "n - 1", [w("t - t = 0 for t >= 1"), None]),
    ("not whole", "known", "(n + 1/2) mod 1", [w("t mod 1 = 0 for t >= 1"), None]),
    ("a bound variable", "known", "sum(i for i in 1..2)", [w("sum(t for i in 1..2) = 2t for t >= 1"), None]),
    ("the other truth", "known", "closed_tour(wazir, box(2,n))", [EVEN, False]),
    ("a tile lacks a tour", "splicing", "closed_tour(wazir, box(2,n))", [2, 2, [SWAP], [OBLONG]]),
    ("a port is backward", "splicing", "closed_tour(wazir, box(2,n))", [2, 2, [SWAP], [SQUARE[::-1], OBLONG[::-1]]]),
    ("no moves", "splicing", "closed_tour(ferz, box(2,n))", [2, 2, [SWAP], [SQUARE, OBLONG]]),
    (
        "a swap is no move",
        "splicing",
        "closed_tour(wazir, box(2,n))",
        [2, 2, [SWAP[:2] + ring(10, 11)], [SQUARE, OBLONG]],
    ),
    ("an open tour", "splicing", "closed_tour(wazir, box(1,3))", [3, 1, [], [ring(0, 1, 2)]]),
    ("two cells", "splicing", "closed_tour(wazir, box(1,2))", [3, 1, [], [ring(0, 1)]]),
    ("a cell is missed", "splicing", "open_tour(ferz, box(2,2))", [3, 1, [], [ring(0, 11)]]),
    ("a cell is repeated", "splicing", "open_tour(ferz, box(2,2))", [3, 1, [], [ring(0, 11, 0, 11)]]),
    ("a component is in the last layer", "overlapping", "components(dabbaba, box(1,n))", [[1, 2]]),
    ("the seed is larger", "overlapping", "components(N, box(2,n))", [[4, 4]]),
    ("one-way moves", "overlapping", f"components({RIGHT_UP}, n, 2)", [[2, 2]]),
    ("the torus is larger", "rolled_up", "components(dabbaba, box(1,n))", [[2, 2]]),
    ("too few labels", "labels", "independence(R~, n, 2)", [[[w("a"), w("n - 1")]]]),
    ("a negative label", "labels", "independence(R~, n, 2)", [[[w("a - 1"), w("n - 1")]]]),
    ("a label is not whole", "labels", "independence(R~, n, 2)", [[[w("a/n"), 1]]]),
    ("a class is no clique", "labels", "independence(K, n, 2)", [[[w("a"), w("n")]]]),
    ("a class has a move", "labels", f"chromatic_number({LANCE}, n, 2)", [[[w("a"), w("n")]]]),
    ("a move is off the lines", "grids", "domination(Q, n, 2)", GRID),
    ("a move is a part of a vector", "grids", "domination(R~, 3, 2)", [[2, 0], [0, 2], [[2, 0, 0], [1, 1, 1]]]),
    ("the vectors are parallel", "grids", "domination(slides((1,0)), n, 2)", [[1, 0], [-1, 0], []]),
    ("the grid is too large", "grids", "domination(R~, box(n,n-1))", GRID),
    ("two grids of one class", "grids", "domination(R~, n, 2)", [*GRID[:2], GRID[2] * 2]),
    (
        "too many grids",
        "grids",
        "domination(rider(20), 20, 2)",
        [[20, 0], [0, 20], [[1, *x] for x in ring(*range(300))]],
    ),
    ("three axes", "missed_line", "domination(R~, n, 3)", [0]),
    ("no such axis", "missed_line", "domination(R~, n, 2)", [-1]),
    ("another quantity", "missed_line", "clique_number(wazir, n, 2)", [0]),
    ("the box is larger", "smaller_box", "independence(K, box(2,n))", [[3, 1]]),
    ("domination", "smaller_box", "domination(N, box(2,n))", [[2, 2]]),
    ("a move keeps the colour", "odd_board", "closed_tour(K, 2n+1, 2)", []),
    ("a slide keeps the colour", "odd_board", "closed_tour(R~, 2n+1, 2)", []),
    ("an even side", "odd_board", "closed_tour(wazir, box(3, 2n))", []),
    ("an open tour", "odd_board", "open_tour(wazir, box(1, 2n+1))", []),
    ("a long diameter", "near_pairs", "mean_distance(wazir, n, 2)", []),
    ("a long diameter", "near_pairs", "pairs_at(wazir, n, 2, 2)", []),
    ("the diameter itself", "near_pairs", "pairs_at(K, n+1, 2, n)", []),
    ("no moves", "near_pairs", "pairs_at(completed(N), n, 2, 1)", []),
    ("too few moves", "ball", "size(reach(K, n+1, (0,0), n-1))", []),
    ("a tile holds more", "tiling", "independence(N, box(2,n))", [1, 2, [[1, 2, 1], [1, 2, 2]]]),
    ("a tile is missing", "tiling", "independence(K, box(2,n))", [1, 2, [[1, 2, 1]]]),
    ("no period", "tiling", "independence(K, box(2,n))", [1, 0, []]),
    ("below the start", "tiling", "independence(K, n, 1)", [9, 1, [[5, 9], [1, 1]]]),
    ("a cell fails", "stretching", "domination(dabbaba, n+4, 1)", [7, 1, 0, [[]]]),
    ("it is not periodic", "stretching", "domination(K, n, 1)", [3, 1, 0, [[[1]]]]),
    ("the band is cut off", "stretching", "domination(K, n, 1)", [3, 1, 3, [[[1]]]]),
    ("a cell is listed twice", "stretching", "independence(moves((0,1)), box(n,1))", [3, 1, 0, [ring(0, 10, 20) * 2]]),
    ("a slider", "stretching", "independence(slides((0,1)), box(n,1))", [3, 1, 0, [ring(0, 10, 20)]]),
    ("it has to be connected", "stretching", "connected_domination(K, n+4, 1)", [5, 3, 0, THIRDS]),
    ("a coordinate", "stretching", "exists A subset C(n,1): (x[1] < 2 iff x in A for x in C(n,1))", [1, 1, 0, [[[0]]]]),
    ("a slider", "packing", "domination(R~, n, 1)", [3, 1, 0, [[[0], [1], [2]]]]),
    ("it is not periodic", "packing", "domination(K, n, 1)", [3, 1, 0, [[[0]]]]),
    ("a cell is off the board", "packing", "domination(K, n, 1)", [3, 1, 0, [[[7]]]]),
]


def test_every_theorem_has_a_case():
    assert {case[0] for case in TRUE_CASES} == {case[1] for case in FORGED} == set(THEOREMS)


@pytest.mark.parametrize(("name", "text", "witness", "point", "expected"), TRUE_CASES)
def test_a_theorem_holds_and_applies(name, text, witness, point, expected):
    assert bounds(name, text, witness, max(point, default=1)).get(point) == expected


@pytest.mark.parametrize(("fault", "name", "text", "witness"), FORGED)
def test_a_forged_witness_shows_nothing(fault, name, text, witness):
    assert [point for point in bounds(name, text, witness, 4) if min(point, default=3) >= 3] == [], fault


def random_piece(rng, slides=True):
    steps = set(rng.sample(STEPS, rng.randint(1, 3)))
    steps |= {(-x, -y) for x, y in steps if rng.random() < 0.7}
    return f"{rng.choice(['moves', 'moves', 'slides'][: 2 + slides])}({', '.join(map(str, sorted(steps)))})"


def random_pattern(rng, start, period, rows):
    """The same band all along, on each base board of a strip."""
    band = [[rng.random() < 0.6 for _ in range(rows)] for _ in range(period)]
    boards = (oracle.cells((side, rows)) for side in range(start, start + period))
    return [[[x, y] for x, y in cells if band[x % period][y] != (rng.random() < 0.03)] for cells in boards]


def random_citations(rng):
    piece, leaper = random_piece(rng), random_piece(rng, slides=False)
    dominating = rng.choice(["domination", "total_domination", "independent_domination"])
    trip = f"distance({piece}, box(3,4), {oracle.random_cell(rng, (3, 4))}, (m-1,n-1))"
    linear = w(f"({rng.randint(-1, 1)}a + {rng.randint(-1, 1)}b)/{rng.randint(1, 3)} - {rng.randint(0, 1)}")
    yield "missed_line", f"{dominating}({piece}, box(m,n))", [rng.randrange(2)], 3
    yield "odd_board", f"closed_tour({piece}, box(m,n))", [], 3
    yield "near_pairs", f"pairs_at({piece}, box(m,n), {rng.randrange(4)})", [], 3
    yield "one_move", trip, [], 4
    yield "reversal", trip, [], 4
    yield "potential", trip, [linear], 2
    yield "clique", f"clique_number({piece}, box(m,n))", [w(f"{{(0,0), {oracle.random_cell(rng, (3, 3))}}}")], 3
    yield "unfolding", f"independent({piece}, box(m,n), {{(i, i mod n) for i in 0..m-1}})", [], 3
    for name in ("overlapping", "rolled_up"):
        yield name, f"components({piece}, box(m,n))", [[rng.randint(1, 4), rng.randint(1, 4)]], 5
    start, period = rng.randint(4, 6), rng.randint(1, 2)
    pattern = [start, period, rng.randrange(2), random_pattern(rng, start, period, 1)]
    yield "packing", f"{dominating}({leaper}, box(n,1))", pattern, 8
    yield "stretching", f"{rng.choice([dominating, 'independence'])}({leaper}, box(n,1))", pattern, 8


@pytest.mark.long
def test_the_theorems_hold_of_random_pieces():
    rng = random.Random(0)
    citations = [citation for _ in range(30) for citation in random_citations(rng)]
    assert {citation[0] for citation in citations if bounds(*citation)} == {citation[0] for citation in citations}


@pytest.mark.parametrize(
    ("name", "text", "witness"),
    [
        ("packing", "domination(K, n, 2)", [2**200, 1, 0, [[]]]),
        ("stretching", "exists A subset C(n,1): (x in A for x in C(n,1))", [10**12, 1, 0, [[]]]),
        (
            "stretching",
            "exists A subset C(n,2): " + " and ".join(f"dominates(leaper(1,{j}), C(n,2), A)" for j in range(2, 12)),
            [30, 1, 0, [[]]],
        ),
        ("tiling", "independence(K, box(m, n, m+n))", [1, 30, []]),
        ("rolled_up", "components(K, n, 2)", [[10**18, 10**18]]),
        ("potential", f"distance(wazir, lattice(16), {(0,) * 16}, {(1,) * 16})", [w("a + b")]),
    ],
)
def test_a_huge_witness_is_refused(name, text, witness):
    with pytest.raises(TooLarge):
        bounds(name, text, witness)


class Generous(Replay):
    """Grants all true arithmetic."""

    def discharge(self, scope, statement):
        require(proves(scope, statement), "arithmetic does not show it")


def test_a_theorem_cannot_capture_the_index_of_another():
    """The inner set has n cells. If its j and the outer i got one name, it would have none."""
    claim = parse("{(size({(j,0) for j in 0..n where j != i}), 0) for i in 0..n} subset C(box(1,1)) for n >= 1")
    size, term = [["theorem", "listing", [], ["arithmetic"], ["term"]]] * 2, [["term"]] * 2
    on_board = ["all", ["values", [["exact", size, term]] * 2, term], ["all", *[["values", size, term]] * 2]]
    proof = ["all", ["predicate", ["theorem", "unfolding", [], ["all", on_board], ["term"]]]]
    with pytest.raises(Rejected, match="variable is in scope"):
        conclude(Generous(LedgerView(), iter(())), Step("lemma_proof", claim, TRUE, {"starts": [1], "proof": proof}))
