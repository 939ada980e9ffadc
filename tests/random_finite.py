"""Random statements with finite ranges, each with its truth by the oracle."""

import itertools
import math
import operator
import random
from fractions import Fraction

import oracle
from oracle import INF, board_text, cell_text

RELATIONS = {"=": "eq", "!=": "ne", "<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
ON_CELLS = ("distance", "eccentricity", "power")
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
    "({})^3": lambda a: a * a * a,
    "({})^(-1)": lambda a: 0 if abs(a) == INF else 1 / Fraction(a),
    "(3({}))": lambda a: 3 * a,
    "(0.25({}))": lambda a: a * Fraction(1, 4),
    "(150% * {})": lambda a: a * Fraction(3, 2),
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
FOLDS = {
    "sum": checked(lambda *values: sum(values)),
    "product": checked(lambda *values: math.prod(values)),
    "min": lambda *values: min(INF, INF, *values),
    "max": lambda *values: max(-INF, -INF, *values),
}
ON_SETS = {"union": operator.or_, "intersect": operator.and_, "minus": operator.sub}
CONNECTIVES = {
    "and": lambda a, b, e: a(e) and b(e),
    "or": lambda a, b, e: a(e) or b(e),
    "implies": lambda a, b, e: not a(e) or b(e),
    "iff": lambda a, b, e: a(e) == b(e),
}


def bracketed(term):
    return f"({term[0]})", term[1]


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

    def frame(self, board, before_a_cell=True):
        bare = before_a_cell and len(set(board)) == 1 and self.rng.random() < 0.5
        return str(board[0]) if bare else board_text(board)

    def piece(self, board=None):
        """With a board, perhaps a distance that is built on pieces."""
        if board and len(board) > 1 and self.rng.random() < 0.2:
            return self.rng.choice([piece for piece in BUILT if piece != "P~" or len(set(board)) == 1])
        if board and len(board) == 2 and self.rng.random() < 0.05:
            return self.rng.choice(list(oracle.PLANAR))
        return self.rng.choice(oracle.RULED)

    def cell(self, board):
        names = [name for name, own in self.cells.items() if own == board]
        if names and self.rng.random() < 0.7:
            name = self.rng.choice(names)
            return name, lambda e: e[name]
        roll, k = self.rng.random(), len(board)
        if roll < 0.06:
            a, number = self.small()
            return f"diag({a} mod {min(board)}, {k})", lambda e: (number(e) % min(board),) * k
        if roll < 0.12:
            a, number = self.small()
            written = f"cell((α * {a}) mod {min(board)} for α in 1..{k})"
            return written, lambda e: tuple(i * number(e) % min(board) for i in range(1, k + 1))
        if roll < 0.15:
            return self.choice(lambda: self.cell(board))
        cell = oracle.random_cell(self.rng, board)
        return f"{'abcdefgh'[cell[0]]}{cell[1] + 1}" if k == 2 and roll < 0.3 else cell_text(cell), lambda e: cell

    def choice(self, part):
        (c, test), (a, one), (b, other) = self.closed(self.comparison(self.small, self.small)), part(), part()
        return f"(if {c} then {a} else {b})", lambda e: one(e) if test(e) else other(e)

    def comparison(self, *parts):
        terms = [part() for part in parts]
        relations = self.rng.choices(list(RELATIONS) if len(parts) == 2 else ["<", "<=", "="], k=len(parts) - 1)
        links = list(zip(relations, itertools.pairwise(terms), strict=True))
        written = terms[0][0] + "".join(f" {relation} {right}" for relation, (_, (right, _)) in links)
        return written, lambda e: all(getattr(operator, RELATIONS[r])(a(e), b(e)) for r, ((_, a), (_, b)) in links)

    def quantity(self):
        rng, board = self.rng, self.board()
        name = rng.choice([*oracle.QUANTITIES, *["distance", "eccentricity", "radius", "diameter"] * 3])
        if name in ("domination", "independence"):
            board = self.board(12)
        piece = self.piece(board if name in oracle.OF_ANY_DISTANCE else None)
        piece = rng.choice(oracle.TWO_WAY) if name == "components" else piece
        function = getattr(oracle, name)
        if name in ("radius", "diameter") and self.numbers and rng.random() < 0.6:
            (n, side), k = self.small(), 2 if piece in oracle.PLANAR else rng.randint(2, 3)
            if piece in oracle.RULED and rng.random() < 0.4:
                (m, other), family = self.small(), rng.choice(["leaper", "rider"])
                written = f"{name}({family}(1, {m}) | {piece}, box({n}, {m} + 1))"
                return written, lambda e: function(f"{family}(1,{other(e)}) | {piece}", (side(e), other(e) + 1))
            return f"{name[0]}_{n}^{k}({piece})", lambda e: function(piece, (side(e),) * k)
        args = [self.cell(board) for _ in range({"distance": 2, "eccentricity": 1, "power": 1}.get(name, 0))]
        args += [self.small() for _ in range({"pairs_at": 1, "probability": 2}.get(name, 0))]
        parts = [argument for argument, _ in args]
        written = f"{name}({', '.join([piece, self.frame(board, name in ON_CELLS), *parts])})"
        if name == "distance" and len(set(board)) == 1 and rng.random() < 0.3:
            written = f"delta_{board[0]}^{len(board)}({piece})({', '.join(parts)})"
        return written, lambda e: function(piece, board, *(value(e) for _, value in args))

    def bound(self, body, depth, over_cells=True):
        """A variable with its range and perhaps a `where`; the body; and the bindings of each case."""
        name = next(self.letters)
        if over_cells and self.rng.random() < 0.3:
            board = self.board(9)
            written, members = self.cell_set(board, 0)
            self.cells[name] = board
            head, values = f"{name} in {written}", lambda e: sorted(members(e))
        elif over_cells and self.rng.random() < 0.15:
            written, members = self.number_set(0)
            head, values = f"{name} in {written}", lambda e: sorted(members(e))
            self.numbers.append(name)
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
            if roll < 0.705:
                b, other = self.closed(("undefined", lambda e: finite(INF)))
            return f"(if {c} then {a} else {b})", lambda e: one(e) if test(e) else other(e)
        if roll < 0.77:
            (a, one), (b, other) = self.small(), self.small()
            return f"(gcd({a}, {b}) - lcm({a}, {b}))", lambda e: math.gcd(one(e), other(e)) - math.lcm(one(e), other(e))
        if roll < 0.8:
            (a, top), (b, chosen) = self.small(), self.small()
            return (
                f"(binomial({a}, {b}) + {b}! + {a}!!)",
                lambda e: math.comb(top(e), chosen(e)) + math.factorial(chosen(e)) + math.prod(range(top(e), 0, -2)),
            )
        if roll < 0.85:
            written, members = self.cell_set(self.board(), depth - 1) if roll < 0.84 else self.number_set(depth - 1)
            return f"size({written})", lambda e: len(members(e))
        if roll < 0.88:
            board = self.board()
            (written, cell), axis = self.cell(board), rng.randrange(len(board))
            return f"{written}[{axis + 1}]", lambda e: cell(e)[axis]
        if roll < 0.94:
            name, head, (body, test), cases = self.bound(self.statement, depth, over_cells=False)
            return f"(least {head}: {body})", lambda e: next((case[name] for case in cases(e) if test(case)), INF)
        if roll < 0.95:
            _, head, (body, test), cases = self.bound(self.statement, depth)
            return f"count({body} for {head})", lambda e: sum(map(test, cases(e)))
        kind = rng.choice(list(FOLDS))
        _, head, (body, term), cases = self.bound(self.number, depth)
        return f"{kind}({body} for {head})", lambda e: FOLDS[kind](*map(term, cases(e)))

    def set_operation(self, part):
        name, (a, one), (b, other) = self.rng.choice(list(ON_SETS)), part(), part()
        return f"({a} {name} {b})", lambda e: ON_SETS[name](one(e), other(e))

    def number_set(self, depth):
        if depth > 0 and self.rng.random() < 0.5:
            return self.set_operation(lambda: self.number_set(depth - 1))
        if self.rng.random() < 0.4:
            high, top = self.small()
            return f"(1..{high})", lambda e: frozenset(range(1, top(e) + 1))
        members = [self.small() for _ in range(self.rng.randint(1, 3))]
        return "{" + ", ".join(t for t, _ in members) + "}", lambda e: frozenset(f(e) for _, f in members)

    def gathered(self, board, depth):
        if self.rng.random() < 0.5:
            _, head, (body, part), cases = self.bound(lambda _: self.cell_set(board, 0), depth)
            return f"unite({body} for {head})", lambda e: frozenset().union(*map(part, cases(e)))
        name = next(self.letters)
        self.cells[name] = board
        condition, test = self.statement(0)
        del self.cells[name]
        written = f"{{{name} for {name} in C({board_text(board)}) where {condition}}}"
        return written, lambda e: frozenset(x for x in oracle.cells(board) if test({**e, name: x}))

    def cell_set(self, board, depth):
        return self.closed(self._cell_set(board, depth))

    def _cell_set(self, board, depth):
        roll = self.rng.random()
        if depth > 0 and roll < 0.2:
            return self.set_operation(lambda: self.cell_set(board, depth - 1))
        if depth > 0 and roll < 0.27 and math.prod(board) <= 12:
            return self.gathered(board, depth)
        if depth > 0 and roll < 0.3:
            return self.choice(lambda: self.cell_set(board, depth - 1))
        if roll < 0.45:
            members = [self.cell(board) for _ in range(self.rng.randint(1, 3))]
            return "{" + ", ".join(t for t, _ in members) + "}", lambda e: frozenset(f(e) for _, f in members)
        if roll < 0.55:
            return f"C({board_text(board)})", lambda e: frozenset(oracle.cells(board))
        piece, (x, cell), (t, moves) = self.piece(board), self.cell(board), self.small()
        return f"reach({piece}, {board_text(board)}, {x}, {t} - 1)", lambda e: oracle.reach(
            piece, board, cell(e), moves(e) - 1
        )

    def game(self):
        n, first = self.rng.randint(3, 6), self.rng.choice(["king", "pawn"])
        (x, king), file, rank = self.cell((n, n)), self.rng.randrange(n), self.rng.randint(1, n - 2)

        def caught(e):
            if not oracle.is_legal_position((n, n), king(e), (file, rank), first == "king"):
                raise Undefined
            return oracle.catches("K", (n, n), king(e), (file, rank), first == "king")

        return f"catches({n}, {x}, ({file}, {rank}), {first})", caught

    def other_relation(self, depth):
        """The relations that are more than two numbers with a sign between them."""
        roll = self.rng.random()
        if roll < 0.25:
            return self.comparison(*[lambda: self.number(depth - 1)] * 3)
        if roll < 0.35:
            board, equal = self.board(), self.rng.random() < 0.5
            (x, one), (y, other) = self.cell(board), self.cell(board)
            return f"{x} {'=' if equal else '!='} {y}", lambda e: (one(e) == other(e)) == equal
        (a, left), (b, right), (c, third) = self.number(depth - 1), self.small(), self.small()
        if roll < 0.5:
            return (
                f"({a} = {b} (mod {c}))",
                lambda e: checked(BINARY["({} mod ({}))"])(left(e) - right(e), third(e)) == 0,
            )
        if roll < 0.65:
            return f"({a} = {b} within {c}/2)", lambda e: abs(left(e) - right(e)) <= Fraction(third(e), 2)
        (s, one), (t, other) = self.number_set(1), self.number_set(1)
        return self.rng.choice(
            [
                (f"{a} in {s}", lambda e: left(e) in one(e)),
                (f"{a} not in {s}", lambda e: left(e) not in one(e)),
                (f"{s} subset {t}", lambda e: one(e) <= other(e)),
                (f"{s} = {t}", lambda e: one(e) == other(e)),
                (f"{s} != {t}", lambda e: one(e) != other(e)),
            ]
        )

    def predicate(self):
        if self.rng.random() < 0.1:
            return self.game()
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
        if roll < 0.2:
            return self.other_relation(depth)
        if depth <= 0 or roll < 0.55:
            relation, (a, left), (b, right) = rng.choice(list(RELATIONS)), self.number(depth), self.number(depth - 1)
            if rng.random() < 0.5 and not self.numbers and not self.cells and not self.may_be_bad:
                near = left({}) + rng.choice([-1, 0, 0, 1])  # wrong verdicts hide next to the true value
                b, right = f"({near})", lambda e: near
            return f"{a} {relation} {b}", lambda e: getattr(operator, RELATIONS[relation])(left(e), right(e))
        if roll < 0.56:
            return self.choice(lambda: bracketed(self.statement(depth - 1)))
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
