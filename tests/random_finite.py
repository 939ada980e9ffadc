"""Random statements from the whole grammar, each with its truth by the oracle.

    python tests/fuzz.py FIRST_SEED COUNT [SOLVERS_EVERY]

Each statement is decided by `auto` and by the sweep. Every SOLVERS_EVERY-th is decided by both solvers too, printed and
parsed again, and has its certificates written, read back and replayed. A failure names its seed, which replays it.
"""

import io
import itertools
import math
import operator
import random
import sys
from collections import Counter
from fractions import Fraction

import oracle
import prover
from oracle import INF, board_text, cell_text
from prover.driver import archive, run, verification
from prover.driver.outcome import Options, certificate_of
from prover.kernel.printer import text
from prover.language import parse

RELATIONS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
BUILT = ["completed(B~)", "completed(N)", "completed(Pbar)", "P~", "promoting(Q, N)", "promoting(N)", "promoting(B~)"]


class Undefined(Exception):
    pass


def finite(*values):
    if INF in map(abs, values):
        raise Undefined
    return values


def checked(function):
    """Python's float arithmetic gives nan exactly where arithmetic with inf has no value."""

    def apply(*values):
        try:
            result = function(*values)
        except ZeroDivisionError:
            raise Undefined from None
        if result != result:
            raise Undefined
        return result if abs(result) == INF else Fraction(result)

    return apply


UNARY = {
    "(-({}))": operator.neg,
    "abs({})": abs,
    "floor({})": lambda a: a if abs(a) == INF else math.floor(a),
    "ceil({})": lambda a: a if abs(a) == INF else math.ceil(a),
    "({})^2": lambda a: a * a,
    "(3({}))": lambda a: 3 * a,
}
BINARY = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / ({}))": lambda a, b: (a if abs(a) == INF else Fraction(a)) / b,
    "({} mod ({}))": lambda a, b: operator.mod(*finite(a, b)),
    "min({}, {})": min,
    "max({}, {})": max,
}
CONNECTIVES = {
    "and": lambda a, b, e: a(e) and b(e),
    "or": lambda a, b, e: a(e) or b(e),
    "implies": lambda a, b, e: not a(e) or b(e),
    "iff": lambda a, b, e: a(e) == b(e),
}


class Generator:
    """Each method returns a text, and a function from the variables' values to its value."""

    def __init__(self, seed):
        self.rng = random.Random(seed)
        self.numbers = []  # variables, whose values are in 1..4
        self.cells = {}  # variable -> its board
        self.letters = iter("abcfghijmnpqstuvwyz" * 9)
        self.may_be_bad = False

    def closed(self, term):
        """A part that has no value is bad input even where a connective would pass over it."""
        try:
            term[1]({})
        except Undefined:
            self.may_be_bad = True
        except KeyError:
            pass
        return term

    def small(self):
        if self.numbers and self.rng.random() < 0.6:
            name = self.rng.choice(self.numbers)
            return name, lambda e: e[name]
        value = self.rng.randint(1, 4)
        return str(value), lambda e: value

    def board(self, most=40, least_dimension=1):
        boards = [board for board in self.cells.values() if len(board) >= least_dimension and math.prod(board) <= most]
        if boards and self.rng.random() < 0.8:
            return self.rng.choice(boards)
        return oracle.random_board(self.rng, most, [k for k in (1, 2, 2, 2, 3, 3, 4) if k >= least_dimension])

    def piece(self, board=None):
        """With a board, perhaps a distance that is built on pieces."""
        if board and len(board) > 1 and self.rng.random() < 0.2:
            return self.rng.choice([piece for piece in BUILT if piece != "P~" or len(set(board)) == 1])
        return self.rng.choice(oracle.RULED)

    def cell(self, board):
        names = [name for name, own in self.cells.items() if own == board]
        if names and self.rng.random() < 0.7:
            name = self.rng.choice(names)
            return name, lambda e: e[name]
        cell = oracle.random_cell(self.rng, board)
        return cell_text(cell), lambda e: cell

    def quantity(self):
        rng, board = self.rng, self.board()
        name = rng.choice([*oracle.QUANTITIES, *["distance", "eccentricity", "radius", "diameter"] * 3])
        if name in ("domination", "independence"):
            board = self.board(12)
        piece = self.piece(board if name in oracle.OF_ANY_DISTANCE else None)
        piece = rng.choice(oracle.TWO_WAY) if name == "components" else piece
        function = getattr(oracle, name)
        if name in ("radius", "diameter") and self.numbers and rng.random() < 0.6:
            (n, side), k = self.small(), rng.randint(2, 3)
            return f"{name[0]}_{n}^{k}({piece})", lambda e: function(piece, (side(e),) * k)
        args = [self.cell(board) for _ in range({"distance": 2, "eccentricity": 1, "power": 1}.get(name, 0))]
        args += [self.small() for _ in range({"pairs_at": 1, "probability": 2}.get(name, 0))]
        written = ", ".join([piece, board_text(board), *(argument for argument, _ in args)])
        return f"{name}({written})", lambda e: function(piece, board, *(value(e) for _, value in args))

    def bound(self, body, depth, over_cells=True):
        """A variable with its range and perhaps a `where`; the body; and the bindings of each case."""
        name = next(self.letters)
        if over_cells and self.rng.random() < 0.3:
            board = self.cells[name] = self.board(9)
            head, values = f"{name} in C({board_text(board)})", lambda e: oracle.cells(board)
        else:
            low, (high, top) = self.rng.randint(1, 2), self.small()
            low = 1 if high == "1" else low
            head, values = f"{name} in {low}..{high}", lambda e: range(low, top(e) + 1)
            self.numbers.append(name)
        where = self.statement(0) if self.rng.random() < 0.2 else None
        inner = body(depth - 1)
        self.cells.pop(name, None)
        self.numbers = [other for other in self.numbers if other != name]

        def cases(e):
            return (case for v in values(e) if (case := {**e, name: v}) and (where is None or where[1](case)))

        return name, head + (f" where {where[0]}" if where else ""), inner, cases

    def number(self, depth):
        return self.closed(self._number(depth))

    def _number(self, depth):
        rng, roll = self.rng, self.rng.random()
        if depth <= 0 or roll < 0.35:
            leaf = rng.random()
            return self.quantity() if leaf < 0.55 else self.small() if leaf < 0.97 else ("inf", lambda e: INF)
        if roll < 0.7:
            table = UNARY if roll < 0.45 else BINARY
            form = rng.choice(list(table))
            args = [self.number(depth - 1) for _ in range(form.count("{}"))]
            return form.format(*(t for t, _ in args)), lambda e: checked(table[form])(*[f(e) for _, f in args])
        if roll < 0.76:
            (c, test), (a, one), (b, other) = self.statement(depth - 1), self.number(depth - 1), self.number(depth - 1)
            return f"(if {c} then {a} else {b})", lambda e: one(e) if test(e) else other(e)
        if roll < 0.8:
            (a, top), (b, chosen) = self.small(), self.small()
            return f"(binomial({a}, {b}) + {b}!)", lambda e: math.comb(top(e), chosen(e)) + math.factorial(chosen(e))
        if roll < 0.85:
            written, members = self.cell_set(self.board(), depth - 1)
            return f"size({written})", lambda e: len(members(e))
        if roll < 0.88:
            board = self.board()
            (written, cell), axis = self.cell(board), rng.randrange(len(board))
            return f"{written}[{axis + 1}]", lambda e: cell(e)[axis]
        if roll < 0.94:
            name, head, (body, test), cases = self.bound(self.statement, depth, over_cells=False)
            return f"(least {head}: {body})", lambda e: next((case[name] for case in cases(e) if test(case)), INF)
        kind = rng.choice(["sum", "min", "max"])
        _, head, (body, term), cases = self.bound(self.number, depth)
        fold = {
            "sum": checked(lambda *v: sum(v)),
            "min": lambda *v: min(INF, INF, *v),
            "max": lambda *v: max(-INF, -INF, *v),
        }
        return f"{kind}({body} for {head})", lambda e: fold[kind](*map(term, cases(e)))

    def cell_set(self, board, depth):
        roll = self.rng.random()
        if depth > 0 and roll < 0.3:
            name, function = self.rng.choice(
                [("union", operator.or_), ("intersect", operator.and_), ("minus", operator.sub)]
            )
            (a, one), (b, other) = self.cell_set(board, depth - 1), self.cell_set(board, depth - 1)
            return f"({a} {name} {b})", lambda e: function(one(e), other(e))
        if roll < 0.45:
            members = [self.cell(board) for _ in range(self.rng.randint(1, 3))]
            return "{" + ", ".join(t for t, _ in members) + "}", lambda e: frozenset(f(e) for _, f in members)
        if roll < 0.55:
            return f"C({board_text(board)})", lambda e: frozenset(oracle.cells(board))
        piece, (x, cell), (t, moves) = self.piece(board), self.cell(board), self.small()
        return f"reach({piece}, {board_text(board)}, {x}, {t} - 1)", lambda e: oracle.reach(
            piece, board, cell(e), moves(e) - 1
        )

    def predicate(self):
        name = self.rng.choice(["metric", "legal", "intercepts", "open_tour", "closed_tour", "in", "subset", "="])
        board = self.board(10 if name.endswith("tour") else 20, 2 if name == "intercepts" else 1)
        piece, frame = self.piece(board if name == "metric" else None), board_text(board)
        (x, one), (y, other) = self.cell(board), self.cell(board)
        if name == "legal":
            return f"legal({piece}, {frame}, [{x}, {y}, {x}])", lambda e: all(
                oracle.joins(piece, *step) for step in itertools.permutations([one(e), other(e)])
            )
        if name == "intercepts":
            return f"intercepts({piece}, {frame}, {x}, {y})", lambda e: oracle.intercepts(
                piece, board, one(e), other(e)
            )
        if name not in ("in", "subset", "="):
            return f"{name}({piece}, {frame})", lambda e: getattr(oracle, name)(piece, board)
        (a, left), (b, right) = self.cell_set(board, 1), self.cell_set(board, 1)
        if name == "in":
            return f"{x} in {b}", lambda e: one(e) in right(e)
        return f"{a} {name} {b}", lambda e: left(e) <= right(e) if name == "subset" else left(e) == right(e)

    def statement(self, depth):
        return self.closed(self._statement(depth))

    def _statement(self, depth):
        rng, roll = self.rng, self.rng.random()
        if roll < 0.12:
            return self.predicate()
        if depth <= 0 or roll < 0.55:
            relation, (a, left), (b, right) = rng.choice(list(RELATIONS)), self.number(depth), self.number(depth - 1)
            if rng.random() < 0.5 and not self.numbers and not self.cells and not self.may_be_bad:
                near = left({}) + rng.choice([-1, 0, 0, 1])  # wrong verdicts hide next to the true value
                b, right = f"({near})", lambda e: near
            return f"{a} {relation} {b}", lambda e: getattr(operator, RELATIONS[relation])(left(e), right(e))
        if roll < 0.6:
            written, inner = self.statement(depth - 1)
            return f"(not {written})", lambda e: not inner(e)
        if roll < 0.75:
            name, (a, left), (b, right) = (
                rng.choice(list(CONNECTIVES)),
                self.statement(depth - 1),
                self.statement(depth - 1),
            )
            return f"({a} {name} {b})", lambda e: CONNECTIVES[name](left, right, e)
        _, head, (body, test), cases = self.bound(self.statement, depth)
        if roll < 0.9:
            return f"({body} for {head})", lambda e: all(map(test, cases(e)))
        return f"(exists {head}: {body})", lambda e: any(map(test, cases(e)))


def sample(seed):
    """A statement, its truth (None if it has none), and whether it may be refused as bad input."""
    generator = Generator(seed)
    statement, truth = generator.statement(generator.rng.choice([0, 1, 1, 2, 2, 3]))
    try:
        return statement, truth({}), generator.may_be_bad
    except Undefined:
        return statement, None, True


def compare(seed, engines):
    """Raises AssertionError on a disagreement. Returns what came of each engine."""
    statement, truth, may_be_bad = sample(seed)
    claim, outcomes = parse(statement), []
    thorough = "sat" in engines
    assert not thorough or parse(text(claim)) == claim, f"seed {seed}: printing changes {statement}"
    for engine in engines:
        where = f"seed {seed}, engine {engine}: {statement}"
        try:
            result = run.check(claim, Options(engine, timeout=60))
        except prover.BadInput as error:
            assert may_be_bad, f"{where}: {error}"
            outcomes.append((engine, "bad input"))
            continue
        outcomes.append((engine, result.verdict))
        if result.verdict == "unknown":
            assert engine == "sweep" and any(word in statement for word in ("tour", "domin", "indep")), where
            continue
        assert (result.verdict == "proved") is truth, where
        if not thorough:
            continue
        archive.write(certificate_of(result), file := io.BytesIO())
        replayed = verification.verify(file)
        assert (replayed.verdict, replayed.statement) == (result.verdict, result.statement), f"{where}: {replayed}"
    return outcomes


def main(first, count, solvers_every=1):
    totals, failures = Counter(), 0
    for seed in range(first, first + count):
        try:
            totals.update(compare(seed, ["auto", "sweep", *["sat", "cpsat"] * (seed % solvers_every == 0)]))
        except Exception as error:
            failures += 1
            print(f"seed {seed}: {type(error).__name__}: {error}", flush=True)
    print(*(f"{engine} {outcome}: {number}" for (engine, outcome), number in sorted(totals.items())), sep="\n")
    print(f"{count} statements, {failures} disagreements")
    return failures > 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
