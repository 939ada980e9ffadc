"""What a conjunction of relations says if each monomial is an unknown, with the basic properties of its atoms."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from itertools import combinations, permutations

from prover.kernel.polynomials.polynomial import (
    ONE,
    RELATIONS,
    STATEMENTS,
    Atom,
    Monomial,
    Poly,
    add_up,
    constant,
    rational_power,
    reciprocal,
    times,
)
from prover.kernel.polynomials.terms import power
from prover.search.arithmetic import farkas, omega
from prover.search.arithmetic.budget import Stuck, allowance, spend

Fact = tuple[Poly, bool]  # it is above 0 if True, and at least 0 if False
OMEGA_WORK = 300_000
ENTAILMENT_WORK = 20_000
MAX_PAIRED = 12  # atoms that are compared two by two, or facts that are multiplied so
MAX_PRODUCTS = 500


class Facts:
    def __init__(self, statements: Sequence[Poly]) -> None:
        self.relations = [statement for statement in statements if statement.kind in RELATIONS]
        self.atoms = list(dict.fromkeys(atom for r in self.relations for atom in r.args[0].nested()))
        self._known: dict[Fact, None] = {}
        self._rows: list[omega.Row] = []
        self._natural: set[Atom] = set()  # never negative
        self._counting: set[Atom] = set()  # powers with whole values
        self._shown: dict[Fact, bool] = {}
        for statement in self.relations:
            if statement.kind != "!=":
                self._learn(statement.args[0], statement.kind == ">")
            if statement.kind == "=":
                self._learn(-statement.args[0])
        for atom in self.atoms:
            self._learn_about(atom)
        if not self.is_linear:
            self._learn_products()

    @cached_property
    def is_linear(self) -> bool:
        """If so, and there is no `!=`, the integer points of these facts are the solutions."""
        polys = [*(r.args[0] for r in self.relations), *(arg for atom in self.atoms for arg in atom.args)]
        return all(is_plain(poly.terms) for poly in polys)

    def point(self) -> omega.Point | None:
        """None if the facts are contradictory. Otherwise a guess at a solution."""
        with allowance(OMEGA_WORK):
            return omega.solve(self._rows)
        return {}

    def shows(self, poly: Poly, strictly: bool = False) -> bool:
        """Whether the polynomial is evidently at least 0, or above it."""
        if all(c > 0 and self._is_natural(monomial) for monomial, c in poly.terms.items()) and (
            not strictly or any(map(_is_positive, poly.terms))
        ):
            return True
        if poly.is_constant:
            return False
        if (poly, strictly) not in self._shown:
            shown = (poly, True) in self._known or (poly, strictly) in self._known
            if not shown and (opposite := self._row(-poly, not strictly)) is not None:
                rows = filter(is_plain, self._rows) if is_plain(opposite) else self._rows
                with allowance(ENTAILMENT_WORK):
                    shown = omega.solve([*rows, opposite]) is None
            self._shown[poly, strictly] = shown
        return self._shown[poly, strictly]

    def _is_natural(self, monomial: Monomial) -> bool:
        return all(
            degree % 2 == 0 or atom in self._natural or atom.kind in ("exp", "factorial") for atom, degree in monomial
        )

    def _row(self, poly: Poly, strict: bool) -> omega.Row | None:
        if not all(atom.is_whole or (atom in self._counting and d > 0) for m in poly.terms for atom, d in m):
            return None
        scale = poly.denominator
        row = {monomial: int(c * scale) for monomial, c in poly.terms.items()}
        return row | {(): row.get((), 0) - 1} if strict else row

    def _learn(self, poly: Poly, strict: bool = False) -> None:
        if (poly, strict) not in self._known:
            self._known[poly, strict] = None
            if (row := self._row(poly, strict)) is not None:
                self._rows.append(row)

    def _learn_about(self, atom: Atom) -> None:
        value, args = atom.poly, atom.args
        if atom.kind == "floor":
            self._learn(args[0] - value)
            self._learn(value + 1 - args[0], True)
        elif atom.kind == "max":
            self._learn(value - args[0])
            self._learn(value - args[1])
        elif atom.kind == "sign" or atom.kind in STATEMENTS:
            self._learn(ONE - value)
            self._learn(value + int(atom.kind == "sign"))
        elif atom.kind == "factorial":
            self._learn(value - 1)
            self._learn(value - args[0])
        elif atom.kind == "binomial" and self.shows(args[0]):
            inside = self.shows(args[1]) and self.shows(args[0] - args[1])
            self._learn(value - int(inside))
            if inside and self.shows(args[1] - 1) and self.shows(args[0] - args[1] - 1):
                self._learn(value - args[0])
            if any(other.kind == "exp" for other in self.atoms):
                with suppress(Stuck):
                    self._learn(power(constant(2), args[0]) - value)
        elif atom.kind in ("exp", "power"):
            self._learn_about_power(atom, *args)
        if not self.is_linear and atom.kind != "factorial" and self.shows(value):
            self._natural.add(atom)
            self._learn(value)

    def _learn_about_power(self, atom: Atom, base: Poly, exponent: Poly) -> None:
        if base.is_whole and self.shows(exponent):
            self._counting.add(atom)
            self._rows = [row for fact in self._known if (row := self._row(*fact)) is not None]
        if self.shows(base):
            self._learn(atom.poly, self.shows(base, True))
            if self.shows(exponent):
                self._learn(atom.poly - 1 - exponent * (base - 1))  # Bernoulli's inequality
            if (self.shows(exponent) and self.shows(ONE - base)) or (self.shows(-exponent) and self.shows(base - 1)):
                self._learn(ONE - atom.poly)

    def _monomials(self) -> list[Monomial]:
        return list(dict.fromkeys(monomial for poly, _ in self._known for monomial in poly.terms if monomial))

    def _learn_products(self) -> None:
        for monomial in self._monomials():
            if self._is_natural(monomial):
                self._learn(Poly({monomial: 1}), _is_positive(monomial))

    def order_contradicts(self) -> bool:
        """Learn that powers, factorials and binomials grow with their arguments."""
        before = len(self._rows)
        for (p, a, m), (q, b, n) in permutations(list(dict.fromkeys(self._powers()))[:MAX_PAIRED], 2):
            if not (self.shows(a - b) and self.shows(m - n) and self.shows(n) and self.shows(b)):
                continue
            if m == n or self.shows(a - 1):
                factor = a if self.shows(m - n - 1) and self.shows(a - 1) else ONE
                self._learn(p - q * factor, self.shows(a - b, True) and self.shows(n - 1))
        growing = [atom for atom in self.atoms if atom.kind in ("factorial", "binomial")]
        for x, y in permutations(growing[:MAX_PAIRED], 2):
            if x.args[1:] == y.args[1:] and self.shows(x.args[0] - y.args[0]) and self.shows(y.args[0]):
                self._learn(x.poly - y.poly)
        return len(self._rows) > before and self.point() is None

    def _powers(self) -> Iterator[tuple[Poly, Poly, Poly]]:
        """(b^e, b, e). Factors with a constant base are gathered by their exponent, and by their base."""
        for monomial in self._monomials():
            factors = [(atom, degree) for atom, degree in monomial if atom.kind == "exp"]
            for first, _ in factors:
                alike = tuple((atom, degree) for atom, degree in factors if atom.args[1] == first.args[1])
                base = math.prod(rational_power(atom.args[0].offset, degree) for atom, degree in alike)
                yield Poly({alike: 1}), constant(base), first.args[1]
                alike = tuple((atom, degree) for atom, degree in factors if atom.args[0] == first.args[0])
                yield Poly({alike: 1}), first.args[0], add_up(atom.args[1] * degree for atom, degree in alike)
        yield from ((atom.poly, atom.args[0], atom.args[1]) for atom in self.atoms if atom.kind == "power")

    def products_contradict(self) -> bool:
        """Multiply facts by monomials where that gives a term already there, then by each other, and add them up."""
        facts, targets = dict(self._known), self._monomials()
        stated = [fact for fact in self._known if len(fact[0].terms) > 1]
        equations = [(r.args[0] * sign, False) for r in self.relations if r.kind == "=" for sign in (1, -1)]
        for stage in range(3):
            if stage == 1:
                facts |= dict.fromkeys(self._pairwise(stated))
            else:
                for poly, strict in stated:
                    for factor in _cofactors(poly, targets):
                        if self._is_natural(factor) or (poly, strict) in equations:
                            facts[poly * Poly({factor: 1}), strict and _is_positive(factor)] = None
            if len(facts) > MAX_PRODUCTS:
                return False
            targets = list(dict.fromkeys(monomial for poly, _ in facts for monomial in poly.terms if monomial))
            signs = [(Poly({m: 1}), _is_positive(m)) for m in targets if self._is_natural(m)]
            every = list(facts | dict.fromkeys(signs))
            if farkas.contradictory([p for p, strict in every if strict], [p for p, strict in every if not strict]):
                return True
        return False

    def _pairwise(self, stated: list[Fact]) -> Iterator[Fact]:
        short = [fact for fact in stated if len(fact[0].terms) <= 4][:MAX_PAIRED]
        for (p, p_strict), (q, q_strict) in combinations(short, 2):
            yield p * q, p_strict and q_strict
        for monomial in self._monomials():
            if len(monomial) == 2 and all(degree == 1 for _, degree in monomial):
                x, y = (atom.poly for atom, _ in monomial)
                yield from (((x + y * sign) ** 2, False) for sign in (1, -1))


def is_plain(monomials: Iterable[Monomial], kinds: tuple[str, ...] = ("variable", "floor")) -> bool:
    """Whether each is 1, or a single atom of one of these kinds."""
    return all(len(m) == 1 and m[0][1] == 1 and m[0][0].kind in kinds for m in monomials if m)


def _is_positive(monomial: Monomial) -> bool:
    return all(atom.kind in ("exp", "factorial") for atom, _ in monomial)


def _cofactors(poly: Poly, targets: list[Monomial]) -> list[Monomial]:
    """The monomials that take some term of the polynomial to a target."""
    spend(len(poly.terms) * len(targets) // 2)
    quotients = (times(target, reciprocal(monomial)) for monomial in poly.terms if monomial for target in targets)
    return list(dict.fromkeys(q for q in quotients if q and all(degree > 0 for _, degree in q)))
