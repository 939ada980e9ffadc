"""What a conjunction of relations says if each monomial is an unknown, with the basic properties of its atoms."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import combinations, islice, permutations

from prover.kernel.polynomials.logic import relation
from prover.kernel.polynomials.polynomial import (
    ONE,
    RELATIONS,
    STATEMENTS,
    ZERO,
    Atom,
    Monomial,
    Poly,
    add_up,
    constant,
    rational_power,
    reciprocal,
    times,
)
from prover.kernel.polynomials.terms import floor, power
from prover.search.arithmetic import cuts, farkas, omega
from prover.search.arithmetic.budget import Stuck, allowance, spend
from prover.search.arithmetic.proofs import (
    ABSURD,
    Factor,
    Lemma,
    Proof,
    Refutation,
    Summand,
    axiom,
    chain,
    combine,
    have,
)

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
        self._counting: list[Atom] = []  # powers with whole values
        self._shown: dict[Fact, bool] = {}
        self._derived: list[tuple[Fact, Lemma]] = []  # each from the relations and the earlier ones
        for statement in self.relations:
            [poly] = statement.args
            if statement.kind == "=":
                for sign in (1, -1):
                    self._learn(poly * sign, combine(">=", [(sign, [("=", poly)])]))
            elif statement.kind != "!=":
                self._learn(poly, None, statement.kind == ">")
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

    def refutation(self) -> Proof:
        """If there is no point."""
        return self.justified(self._by_cuts(len(self._known), len(self._counting)))

    def justified(self, proof: Proof) -> Proof:
        """The proof, with derivations of whatever it needs that was learnt or shown here."""
        if proof.needs.issubset(self.relations):
            return proof
        lemmas: dict[Poly, Lemma | None] = dict.fromkeys(self.relations)
        for fact, lemma in self._derived:
            lemmas.setdefault(relation(*_factor(fact)), lemma)
        for statement, derivation in reversed(lemmas.items()):
            if derivation and statement in proof.needs:
                proof = derivation(proof)
        return proof

    def shows(self, poly: Poly, strictly: bool = False) -> bool:
        """Whether the polynomial is evidently at least 0, or above it. If so, `justified` can derive that."""
        fact = poly, strictly
        if all(c > 0 and self._is_natural(monomial) for monomial, c in poly.terms.items()) and (
            not strictly or any(map(_is_positive, poly.terms))
        ):
            if not poly.is_constant:
                self._derived.append((fact, partial(_by_signs, fact)))
            return True
        if poly.is_constant:
            return False
        if fact not in self._shown:
            shown = fact in self._known
            if not shown and (shown := (poly, True) in self._known):
                self._derived.append((fact, combine(">=", [(1, [(">", poly)])])))
            if not shown and (opposite := _row((-poly, not strictly), self._counting)) is not None:
                rows = filter(is_plain, self._rows) if is_plain(opposite) else self._rows
                with allowance(ENTAILMENT_WORK):
                    shown = omega.solve([*rows, opposite]) is None
                if shown:
                    refutation = partial(self._by_cuts, len(self._known), len(self._counting), (-poly, not strictly))
                    self._derived.append((fact, lambda rest: have(relation(*_factor(fact)), refutation)(rest)))
            self._shown[fact] = shown
        return self._shown[fact]

    def _by_cuts(self, known: int, counting: int, *assumed: Fact) -> Proof:
        """From the first so many facts and whole powers, so that no derivation rests on a later one."""
        powers, lemmas = self._counting[:counting], {}
        is_linear = bool(assumed) and is_plain(assumed[0][0].terms)
        for fact in [*islice(self._known, known), *assumed]:
            if (row := _row(fact, powers)) is not None and (not is_linear or is_plain(row)):
                sign, poly = _factor(fact)
                rounded, summands, wholeness = with_floors(poly, powers)
                lemma = chain(wholeness, combine(sign, [(1, [(sign, poly)]), *summands])) if summands else chain()
                lemmas[rounded * poly.denominator - fact[1]] = lemma
        return chain(*lemmas.values())(cuts.refutation(lemmas))

    def _is_natural(self, monomial: Monomial) -> bool:
        return all(
            degree % 2 == 0 or atom in self._natural or atom.kind in ("exp", "factorial") for atom, degree in monomial
        )

    def _learn(self, poly: Poly, lemma: Lemma | None, strict: bool = False) -> None:
        """With no lemma, it is given, shown already, or true in its normal form."""
        if (fact := (poly, strict)) not in self._known:
            self._known[fact] = None
            if lemma:
                self._derived.append((fact, lemma))
            if (row := _row(fact, self._counting)) is not None:
                self._rows.append(row)

    def _learn_about(self, atom: Atom) -> None:
        value, args = atom.poly, atom.args
        if atom.kind == "floor":
            self._learn(args[0] - value, axiom("floor_bounds", *args))
            self._learn(value + 1 - args[0], axiom("floor_bounds", *args), True)
        elif atom.kind == "max":
            self._learn(value - args[0], axiom("max_bound", *args))
            self._learn(value - args[1], axiom("max_bound", *reversed(args)))
        elif atom.kind == "sign" or atom.kind in STATEMENTS:
            bounds = axiom("sign_bounds", *args) if atom.kind == "sign" else axiom("truth_bounds", value)
            self._learn(ONE - value, bounds)
            self._learn(value + int(atom.kind == "sign"), bounds)
        elif atom.kind == "factorial":
            self._learn(value - 1, None)
            self._learn(value - args[0], axiom("factorial_bound", *args))
        elif atom.kind == "binomial" and self.shows(args[0]):
            inside = self.shows(args[1]) and self.shows(args[0] - args[1])
            self._learn(value - int(inside), axiom("positive_binomial" if inside else "natural_binomial", *args))
            if inside and self.shows(args[1] - 1) and self.shows(args[0] - args[1] - 1):
                self._learn(value - args[0], axiom("inner_binomial", *args))
            if any(other.kind == "exp" for other in self.atoms):
                with suppress(Stuck):
                    self._learn(power(constant(2), args[0]) - value, axiom("binomial_bound", *args))
        elif atom.kind in ("exp", "power"):
            self._learn_about_power(atom, *args)
        if not self.is_linear and atom.kind != "factorial" and self.shows(value):
            self._natural.add(atom)
            self._learn(value, None)

    def _learn_about_power(self, atom: Atom, base: Poly, exponent: Poly) -> None:
        if base.is_whole and self.shows(exponent):
            self._counting.append(atom)
            self._rows = [row for fact in self._known if (row := _row(fact, self._counting)) is not None]
        if self.shows(base):
            strict = self.shows(base, True)
            self._learn(atom.poly, axiom("positive_power" if strict else "natural_power", base, exponent), strict)
            if self.shows(exponent):
                self._learn(atom.poly - 1 - exponent * (base - 1), axiom("bernoulli", base, exponent))
            if self.shows(exponent) and self.shows(ONE - base):
                self._learn(ONE - atom.poly, axiom("larger_base", ONE, base, exponent))
            elif self.shows(-exponent) and self.shows(base - 1):
                self._learn(ONE - atom.poly, axiom("larger_exponent", base, ZERO, exponent, ZERO))

    def _monomials(self) -> list[Monomial]:
        return list(dict.fromkeys(monomial for poly, _ in self._known for monomial in poly.terms if monomial))

    def _sign_of(self, monomial: Monomial) -> Fact:
        """Of one that is never negative."""
        self.shows(*(fact := (Poly({monomial: 1}), _is_positive(monomial))))
        return fact

    def _learn_products(self) -> None:
        for monomial in filter(self._is_natural, self._monomials()):
            poly, strict = self._sign_of(monomial)
            self._learn(poly, None, strict)

    def refuted_by_order(self) -> Refutation | None:
        """Learn that powers, factorials and binomials grow with their arguments."""
        before = len(self._rows)
        for (p, a, m), (q, b, n) in permutations(list(dict.fromkeys(self._powers()))[:MAX_PAIRED], 2):
            if not (self.shows(a - b) and self.shows(m - n) and self.shows(n) and self.shows(b)):
                continue
            if m == n or self.shows(a - 1):
                gap = self.shows(m - n - 1) and self.shows(a - 1)
                strict = self.shows(a - b, True) and self.shows(n - 1)
                self._learn(p - q * a if gap else p - q, partial(_larger_power, a, m, b, n, gap, strict), strict)
        growing = [atom for atom in self.atoms if atom.kind in ("factorial", "binomial")]
        for x, y in permutations(growing[:MAX_PAIRED], 2):
            if x.args[1:] == y.args[1:] and self.shows(x.args[0] - y.args[0]) and self.shows(y.args[0]):
                self._learn(x.poly - y.poly, axiom(f"larger_{x.kind}", x.args[0], *y.args))
        return self.refutation if len(self._rows) > before and self.point() is None else None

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

    def refuted_by_products(self) -> Refutation | None:
        """Multiply facts by monomials where that gives a term already there, then by each other, and add them up."""
        facts: dict[Fact, Summand] = {fact: (1, [_factor(fact)]) for fact in self._known}
        stated, targets = [fact for fact in self._known if len(fact[0].terms) > 1], self._monomials()
        equations = [(r.args[0] * sign, False) for r in self.relations if r.kind == "=" for sign in (1, -1)]
        for stage in range(3):
            for fact, summand in self._pairwise(stated) if stage == 1 else self._multiples(stated, equations, targets):
                facts.setdefault(fact, summand)
            if len(facts) > MAX_PRODUCTS:
                return None
            targets = list(dict.fromkeys(monomial for poly, _ in facts for monomial in poly.terms if monomial))
            signs = [self._sign_of(monomial) for monomial in targets if self._is_natural(monomial)]
            every = facts | {fact: (1, [_factor(fact)]) for fact in signs}
            if weights := farkas.multipliers(list(every)):
                summands = [every.get(fact, (1, [])) for fact in weights]
                weighted = [(m * w, factors) for (m, factors), w in zip(summands, weights.values(), strict=True)]
                return lambda: self.justified(combine(">", weighted)(ABSURD))
        return None

    def _multiples(
        self, stated: list[Fact], equations: list[Fact], targets: list[Monomial]
    ) -> Iterator[tuple[Fact, Summand]]:
        for poly, strict in stated:
            for monomial in _cofactors(poly, targets):
                if (poly, strict) in equations:
                    yield (poly * Poly({monomial: 1}), False), (Poly({monomial: 1}), [("=", poly)])
                elif self._is_natural(monomial):
                    yield _product((poly, strict), self._sign_of(monomial))

    def _pairwise(self, stated: list[Fact]) -> Iterator[tuple[Fact, Summand]]:
        short = [fact for fact in stated if len(fact[0].terms) <= 4][:MAX_PAIRED]
        for first, second in combinations(short, 2):
            yield _product(first, second)
        for monomial in self._monomials():
            if len(monomial) == 2 and all(degree == 1 for _, degree in monomial):
                x, y = (atom.poly for atom, _ in monomial)
                for root in (x + y, x - y):
                    self._derived.append((square := (root * root, False), axiom("square", root)))
                    yield square, (1, [_factor(square)])


def is_plain(monomials: Iterable[Monomial], kinds: tuple[str, ...] = ("variable", "floor")) -> bool:
    """Whether each is 1, or a single atom of one of these kinds."""
    return all(len(m) == 1 and m[0][1] == 1 and m[0][0].kind in kinds for m in monomials if m)


def replacing(poly: Poly, atom: Atom, value: Poly) -> tuple[Poly, Poly]:
    """The quotient and the remainder of a division by `atom - value`, by Horner's rule. No degree is negative."""
    coefficients, quotient, remainder = poly.by_degree(atom), ZERO, ZERO
    for degree in range(max(coefficients, default=0), -1, -1):
        quotient, remainder = quotient * atom.poly + remainder, remainder * value + coefficients.get(degree, ZERO)
    return quotient, remainder


def with_floors(poly: Poly, powers: Iterable[Atom]) -> tuple[Poly, list[Summand], Lemma]:
    """The polynomial with each whole power b^n as floor(b^n), what that adds to it, and why that is 0."""
    summands: list[Summand] = []
    lemmas = []
    for atom in powers:
        if atom in poly.atoms:
            quotient, poly = replacing(poly, atom, floor(atom.poly))
            summands.append((quotient, [("=", floor(atom.poly) - atom.poly)]))
            lemmas.append(axiom("whole_power", *atom.args))
    return poly, summands, chain(*lemmas)


def _factor(fact: Fact) -> Factor:
    return ">" if fact[1] else ">=", fact[0]


def _product(first: Fact, second: Fact) -> tuple[Fact, Summand]:
    return (first[0] * second[0], first[1] and second[1]), (1, [_factor(first), _factor(second)])


def _row(fact: Fact, counting: Sequence[Atom]) -> omega.Row | None:
    poly, strict = fact
    if not all(atom.is_whole or (d > 0 and atom in counting) for m in poly.terms for atom, d in m):
        return None
    scale = poly.denominator
    row = {monomial: int(c * scale) for monomial, c in poly.terms.items()}
    return row | {(): row.get((), 0) - 1} if strict else row


def _by_signs(fact: Fact, rest: Proof) -> Proof:
    """Each term is a product of squares, positive atoms, and atoms that were shown not to be negative."""
    summands, squares = [], []
    for monomial, c in fact[0].terms.items():
        factors: list[Factor] = []
        for atom, degree in monomial:
            if _is_positive(((atom, degree),)):
                factors.append((">", Poly({((atom, degree),): 1})))
                continue
            if degree > 1:
                squares.append(axiom("square", root := atom.poly ** (degree // 2)))
                factors.append((">=", root * root))
            if degree % 2:
                factors.append((">=", atom.poly))
        summands.append((c, factors))
    return chain(*squares, combine(_factor(fact)[0], summands))(rest)


def _larger_power(a: Poly, m: Poly, b: Poly, n: Poly, gap: bool, strict: bool, rest: Proof) -> Proof:
    """a^m >= f a^n >= f b^n, where f is a if there is a gap between the exponents, and otherwise 1."""
    sign, f, between = ">" if strict else ">=", a if gap else ONE, power(a, n)
    return chain(
        axiom("larger_exponent", a, m, n, constant(int(gap))),
        axiom("strictly_larger_base" if strict else "larger_base", a, b, n),
        combine(">", [(1, [(">=", f - 1)]), (1, [])]),
        combine(sign, [(1, [(">=", power(a, m) - f * between)]), (1, [(">", f), (sign, between - power(b, n))])]),
    )(rest)


def _is_positive(monomial: Monomial) -> bool:
    return all(atom.kind in ("exp", "factorial") for atom, _ in monomial)


def _cofactors(poly: Poly, targets: list[Monomial]) -> list[Monomial]:
    """The monomials that take some term of the polynomial to a target."""
    spend(len(poly.terms) * len(targets) // 2)
    quotients = (times(target, reciprocal(monomial)) for monomial in poly.terms if monomial for target in targets)
    return list(dict.fromkeys(q for q in quotients if q and all(degree > 0 for _, degree in q)))
