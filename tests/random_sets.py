"""Random conditions on one or two unknown sets of cells, with their truth from going through all the subsets.

Each part is its text and a function of the bindings.
"""

import itertools
import math
import operator
import random
from fractions import Fraction

import oracle
import random_boards
from oracle import INF, cell_text

RELATIONS = {
    "=": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
ON_SETS = {"union": operator.or_, "intersect": operator.and_, "minus": operator.sub}
CONNECTIVES = {"and": operator.and_, "or": operator.or_, "implies": operator.le, "iff": operator.eq}
ARITHMETIC = {
    "({} + {})": operator.add,
    "({} - {})": operator.sub,
    "({} * {})": operator.mul,
    "({} / 2 + 2 * {})": lambda a, b: Fraction(a) / 2 + 2 * b,
    "min({}, {})": min,
    "max({}, {})": max,
    "abs({} - {})": lambda a, b: abs(a - b),
    "(({}) mod 2 + ({})^2)": lambda a, b: a % 2 + b**2,
    "floor(({} + {})/3)": lambda a, b: math.floor(Fraction(a + b) / 3),
}
FOLDS = {
    "for": all,
    "exists": any,
    "min": lambda values: min(values, default=INF),
    "max": lambda values: max(values, default=-INF),
}
FOLDS["sum"] = sum


def subsets(cells):
    return [frozenset(part) for size in range(len(cells) + 1) for part in itertools.combinations(sorted(cells), size)]


class Maker:
    def __init__(self, rng, most_cells):
        self.rng, self.sets, self.cells = rng, [], []
        self.board, self.written = random_boards.random_board(rng, most_cells)
        self.everywhere = oracle.cells(self.board)
        self.pieces = [random_boards.random_piece(rng, len(self.board)), rng.choice(["K", "Q", "R~", "wazir", "N"])]

    def cell(self):
        if self.cells and self.rng.random() < 0.85:
            name = self.rng.choice(self.cells)
            return name, lambda e: e[name]
        cell = self.rng.choice(self.everywhere)
        return cell_text(cell), lambda e: cell

    def cell_set(self, depth):
        roll = self.rng.random()
        if depth <= 0 or roll < 0.7:
            name = self.rng.choice(self.sets)
            return name, lambda e: e[name]
        if roll < 0.77:
            members = frozenset(self.rng.sample(self.everywhere, self.rng.randint(1, len(self.everywhere))))
            return f"{{{', '.join(map(cell_text, members))}}}", lambda e: members
        if roll < 0.9:
            word, (a, left), (b, right) = (
                self.rng.choice(list(ON_SETS)),
                self.cell_set(depth - 1),
                self.cell_set(depth - 1),
            )
            return f"({a} {word} {b})", lambda e: ON_SETS[word](left(e), right(e))
        name, head, (body, test), cases = self.bound(self.truth, depth)
        return f"{{{head} : {body}}}", lambda e: frozenset(case[name] for case in cases(e) if test(case))

    def bound(self, make, depth):
        name = "xyzuvw"[len(self.cells)]
        domain, members = self.cell_set(0) if self.rng.random() < 0.5 else (self.written, lambda e: self.everywhere)
        self.cells.append(name)
        body = make(depth - 1)
        self.cells.pop()
        return name, f"{name} in {domain}", body, lambda e: ({**e, name: x} for x in members(e))

    def form(self, name, depth):
        piece, (written, members) = self.rng.choice(self.pieces), self.cell_set(depth - 1)
        cells = [self.cell()] * (name == "attackers")
        arguments = ", ".join([piece, self.written, written, *(text for text, _ in cells)])
        return f"{name}({arguments})", lambda e: getattr(oracle, name)(
            piece, self.board, members(e), *(f(e) for _, f in cells)
        )

    def number(self, depth):
        roll = self.rng.random()
        if roll < 0.15:
            (written, cell), value = self.cell(), self.rng.randint(0, 4)
            return (
                (f"{written}[1]", lambda e: cell(e)[0]) if self.cells and roll < 0.08 else (str(value), lambda e: value)
            )
        if roll < 0.4 and self.cells:
            return self.form("attackers", depth)
        if roll < 0.65 or depth <= 0:
            written, members = self.cell_set(depth - 1)
            if roll > 0.62:
                return f"size({{extend(t, 2) for t in {written}}})", lambda e: len(members(e))
            return f"size({written})", lambda e: len(members(e))
        if roll < 0.8:
            form, (a, left), (b, right) = (
                self.rng.choice(list(ARITHMETIC)),
                self.number(depth - 1),
                self.number(depth - 1),
            )
            return form.format(a, b), lambda e: ARITHMETIC[form](left(e), right(e))
        if roll < 0.85:
            (c, test), (a, one), (b, other) = self.truth(depth - 1), self.number(depth - 1), self.number(depth - 1)
            return f"(if {c} then {a} else {b})", lambda e: one(e) if test(e) else other(e)
        word = self.rng.choice(["count", "sum"])
        _, head, (body, term), cases = self.bound(self.truth if word == "count" else self.number, depth)
        return f"{word}({body} for {head})", lambda e: sum(map(term, cases(e)))

    def extreme(self, depth):
        """It may be infinite."""
        word, (_, head, (body, term), cases) = self.rng.choice(["min", "max"]), self.bound(self.number, depth)
        return f"{word}({body} for {head})", lambda e: FOLDS[word](map(term, cases(e)))

    def truth(self, depth):
        rng, roll = self.rng, self.rng.random()
        if roll < 0.25:
            return self.form(rng.choice(["independent", "dominates", "connected"]), depth)
        if roll < 0.33:
            (a, cell), (b, members) = self.cell(), self.cell_set(depth - 1)
            return f"{a} in {b}", lambda e: cell(e) in members(e)
        if roll < 0.36 and self.cells:
            piece, (a, x), (b, y) = rng.choice(self.pieces), self.cell(), self.cell()
            return (
                f"attacks({piece}, {self.written}, {a}, {b})",
                lambda e: y(e) in oracle.graph(piece, self.board)[x(e)],
            )
        if roll < 0.4:
            word, (a, left), (b, right) = rng.choice(["subset", "=", "!="]), self.cell_set(depth), self.cell_set(depth)
            return f"{a} {word} {b}", lambda e: RELATIONS.get(word, operator.le)(left(e), right(e))
        if roll < 0.62 or depth <= 0:
            (a, left), value = (
                self.extreme(depth) if depth > 0 and roll < 0.44 else self.number(depth),
                rng.randint(0, 4),
            )
            word, (b, right) = (
                rng.choice(list(RELATIONS)),
                self.number(depth - 1) if roll > 0.57 else (str(value), lambda e: value),
            )
            return f"{a} {word} {b}", lambda e: RELATIONS[word](left(e), right(e))
        if roll < 0.66:
            written, test = self.truth(depth - 1)
            return f"(not {written})", lambda e: not test(e)
        if roll < 0.83:
            word = rng.choice(["and", "and", *CONNECTIVES])
            (a, left), (b, right) = self.truth(depth - 1), self.truth(depth - 1)
            return f"({a} {word} {b})", lambda e: CONNECTIVES[word](bool(left(e)), bool(right(e)))
        word = rng.choice(["for", "for", "exists"])
        if roll > 0.97 and len(self.sets) == 1 and len(self.everywhere) <= 5:
            return self.query(word, "E", depth - 1)
        _, head, (body, test), cases = self.bound(self.truth, depth)
        return f"({word} {head}: {body})", lambda e: FOLDS[word](map(test, cases(e)))

    def condition(self, depth):
        parts = [self.truth(depth) for _ in range(self.rng.randint(1, 3))]
        return " and ".join(written for written, _ in parts), lambda e: all(test(e) for _, test in parts)

    def query(self, word, names, depth=2):
        """The second of two sets may range over the subsets of the first."""
        is_nested, outer = len(names) > 1 and self.rng.random() < 0.3, list(self.sets)
        self.sets += names
        where, test = self.condition(depth)
        make = (
            self.truth
            if word in ("for", "exists")
            else self.rng.choice([self.number] * 4 + [self.extreme] * (word != "sum"))
        )
        body, term = make(depth - 1) if word not in ("count", "orbits") else ("1", lambda e: 1)
        self.sets = outer
        head = ", ".join(
            f"{name} subset {names[0] if at and is_nested else self.written}" for at, name in enumerate(names)
        )

        def cases(e):
            for first in subsets(self.everywhere):
                for rest in itertools.product(subsets(first if is_nested else self.everywhere), repeat=len(names) - 1):
                    if test(case := {**e, **dict(zip(names, (first, *rest), strict=True))}):
                        yield case

        def orbits(e):
            return {oracle.orbit_of(self.board, [case[name] for name in names]) for case in cases(e)}

        if word == "orbits":
            return f"count({where} for {head} up to symmetry)", lambda e: len(orbits(e))
        if word == "count":
            return f"count({where} for {head})", lambda e: sum(map(term, cases(e)))
        written = (
            f"({word} {head} where {where}: {body})"
            if word in ("for", "exists")
            else f"{word}({body} for {head} where {where})"
        )
        return written, lambda e: FOLDS[word](map(term, cases(e)))


def compared(rng, term, value):
    """A statement about a number, its truth, and False: it is never bad input."""
    near = value + rng.choice([-1, 0, 0, 1]) if abs(value) < INF else rng.choice([value, value, 2])
    word = rng.choice(["=", "<=", ">="])
    return f"{term} {word} {near}", RELATIONS[word](value, near), False


def sample(seed):
    rng = random.Random(seed)
    names = "A" if rng.random() < 0.8 else "AD"
    maker = Maker(rng, rng.choice([6, 8, 8, 9, 12]) if names == "A" else 5)
    if rng.random() < 0.15:
        name, piece = rng.choice(oracle.OVER_SETS), rng.choice(maker.pieces)
        return compared(rng, f"{name}({piece}, {maker.written})", getattr(oracle, name)(piece, maker.board))
    word = rng.choice(["for", "exists", "exists", "min", "min", "max", "max"])
    written, meaning = maker.query(word, names, 1 if len(maker.everywhere) > 9 else 2)
    return (written, bool(meaning({})), False) if word in ("for", "exists") else compared(rng, written, meaning({}))
