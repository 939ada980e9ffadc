"""What a conjunction of relations says if each monomial is an unknown, with the basic properties of its atoms."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice

from prover.kernel.polynomials.logic import relation
from prover.kernel.polynomials.polynomial import (
    ONE,
    RELATIONS,
    STATEMENTS,
    ZERO,
    Atom,
    Monomial,
    Poly,
    constant,
)
from prover.kernel.polynomials.terms import floor, power
from prover.kernel.rules.arithmetic.axioms import IDENTITIES
from prover.search import tuning
from prover.search.arithmetic import cuts, omega
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.coefficients import divided, nested
from prover.search.arithmetic.proofs import (
    Factor,
    Lemma,
    Proof,
    Summand,
    absurd,
    axiom,
    chain,
    combine,
    have,
    split,
)

Fact = tuple[Poly, bool]  # it is above 0 if True, and at least 0 if False


class Facts:
    def __init__(self, statements: Sequence[Poly]) -> None:
        self.relations = [statement for statement in statements if statement.kind in RELATIONS]
        self.atoms = list(dict.fromkeys(atom for r in self.relations for atom in nested(r.args[0])))
        self.known: dict[Fact, None] = {}
        self.rows: list[omega.Row] = []
        self._natural: set[Atom] = set()  # never negative
        self._counting: list[Atom] = []  # powers with whole values
        self._shown: dict[Fact, bool] = {}
        self.derived: list[tuple[Fact, Lemma]] = []  # each from the relations and the earlier ones
        for statement in self.relations:
            [poly] = statement.args
            if statement.kind == "=":
                for sign in (1, -1):
                    self.learn(poly * sign, combine(">=", [(sign, [("=", poly)])]))
            elif statement.kind != "!=":
                self.learn(poly, None, statement.kind == ">")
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
        with allowance(tuning.Arithmetic.omega_work):
            return omega.solve(self.rows)
        return {}

    def refutation(self) -> Proof:
        """If there is no point."""
        return self.justified(self._by_cuts(len(self.known), len(self._counting)))

    def justified(self, proof: Proof) -> Proof:
        """The proof, with derivations of whatever it needs that was learnt or shown here."""
        if proof.needs.issubset(self.relations):
            return proof
        lemmas: dict[Poly, Lemma | None] = dict.fromkeys(self.relations)
        for fact, lemma in self.derived:
            lemmas.setdefault(relation(*as_factor(fact)), lemma)
        for statement, derivation in reversed(lemmas.items()):
            if derivation and statement in proof.needs:
                proof = derivation(proof)
        return proof

    def shows(self, poly: Poly, strictly: bool = False) -> bool:
        """Whether the polynomial is evidently at least 0, or above it. If so, `justified` can derive that."""
        fact = poly, strictly
        if all(c > 0 and self.is_natural(monomial) for monomial, c in poly.terms.items()) and (
            not strictly or any(map(_is_positive, poly.terms))
        ):
            if not poly.is_constant:
                self.derived.append((fact, partial(_by_signs, fact)))
            return True
        if poly.is_constant:
            return False
        if fact not in self._shown:
            shown = fact in self.known
            if not shown and (shown := (poly, True) in self.known):
                self.derived.append((fact, combine(">=", [(1, [(">", poly)])])))
            if not shown and (opposite := _row((-poly, not strictly), self._counting)) is not None:
                rows = filter(is_plain, self.rows) if is_plain(opposite) else self.rows
                with allowance(tuning.Arithmetic.entailment_work):
                    shown = omega.solve([*rows, opposite]) is None
                if shown:
                    refutation = partial(self._by_cuts, len(self.known), len(self._counting), (-poly, not strictly))
                    self.derived.append((fact, lambda rest: have(relation(*as_factor(fact)), refutation)(rest)))
            self._shown[fact] = shown
        return self._shown[fact]

    def _by_cuts(self, known: int, counting: int, *assumed: Fact) -> Proof:
        """From the first so many facts and whole powers, so that no derivation rests on a later one."""
        powers, lemmas = self._counting[:counting], {}
        is_linear = bool(assumed) and is_plain(assumed[0][0].terms)
        for fact in [*islice(self.known, known), *assumed]:
            if (row := _row(fact, powers)) is not None and (not is_linear or is_plain(row)):
                sign, poly = as_factor(fact)
                rounded, summands, wholeness = with_floors(poly, powers)
                lemma = chain(wholeness, combine(sign, [(1, [(sign, poly)]), *summands])) if summands else chain()
                lemmas[rounded * poly.denominator - fact[1]] = lemma
        return chain(*lemmas.values())(cuts.refutation(lemmas))

    def is_natural(self, monomial: Monomial) -> bool:
        return all(
            degree % 2 == 0 or atom in self._natural or atom.kind in ("exp", "factorial") for atom, degree in monomial
        )

    def learn(self, poly: Poly, lemma: Lemma | None, strict: bool = False) -> None:
        """With no lemma, it is given, shown already, or true in its normal form."""
        if (fact := (poly, strict)) not in self.known:
            self.known[fact] = None
            if lemma:
                self.derived.append((fact, lemma))
            if (row := _row(fact, self._counting)) is not None:
                self.rows.append(row)

    def _learn_about(self, atom: Atom) -> None:
        value, args = atom.poly, atom.args
        if atom.kind == "floor":
            self.learn(args[0] - value, axiom("floor_bounds", *args))
            self.learn(value + 1 - args[0], axiom("floor_bounds", *args), True)
        elif atom.kind == "max":
            self.learn(value - args[0], axiom("max_bound", *args))
            self.learn(value - args[1], axiom("max_bound", *reversed(args)))
        elif atom.kind == "sign" or atom.kind in STATEMENTS:
            for bound in (ONE - value, value + int(atom.kind == "sign")):
                self.learn(bound, partial(_at_both_values, atom, bound))
        elif atom.kind == "factorial":
            self.learn(value - 1, None)
            self.learn(value - args[0], axiom("factorial_bound", *args))
        elif atom.kind == "binomial" and self.shows(args[0]):
            inside = self.shows(args[1]) and self.shows(args[0] - args[1])
            self.learn(value - int(inside), axiom("positive_binomial" if inside else "natural_binomial", *args))
            if inside and self.shows(args[1] - 1) and self.shows(args[0] - args[1] - 1):
                self.learn(value - args[0], axiom("inner_binomial", *args))
            if any(other.kind == "exp" for other in self.atoms):
                with suppress(Stuck):
                    self.learn(power(constant(2), args[0]) - value, axiom("binomial_bound", *args))
        elif atom.kind in ("exp", "power"):
            self._learn_about_power(atom, *args)
        if not self.is_linear and atom.kind != "factorial" and self.shows(value):
            self._natural.add(atom)
            self.learn(value, None)

    def _learn_about_power(self, atom: Atom, base: Poly, exponent: Poly) -> None:
        if base.is_whole and self.shows(exponent):
            self._counting.append(atom)
            self.rows = [row for fact in self.known if (row := _row(fact, self._counting)) is not None]
        if self.shows(base):
            strict = self.shows(base, True)
            self.learn(atom.poly, axiom("positive_power" if strict else "natural_power", base, exponent), strict)
            if self.shows(exponent):
                self.learn(atom.poly - 1 - exponent * (base - 1), axiom("bernoulli", base, exponent))
            if self.shows(exponent) and self.shows(ONE - base):
                self.learn(ONE - atom.poly, axiom("larger_base", ONE, base, exponent))
            elif self.shows(-exponent) and self.shows(base - 1):
                self.learn(ONE - atom.poly, axiom("larger_exponent", base, ZERO, exponent, ZERO))

    def monomials(self) -> list[Monomial]:
        return list(dict.fromkeys(monomial for poly, _ in self.known for monomial in poly.terms if monomial))

    def sign_of(self, monomial: Monomial) -> Fact:
        """Of one that is never negative."""
        self.shows(*(fact := (Poly({monomial: 1}), _is_positive(monomial))))
        return fact

    def _learn_products(self) -> None:
        for monomial in filter(self.is_natural, self.monomials()):
            poly, strict = self.sign_of(monomial)
            self.learn(poly, None, strict)


def _at_both_values(atom: Atom, bound: Poly, rest: Proof) -> Proof:
    """A power of -1 or a statement has two values, and the bound, which is linear in it, is at least 0 at each."""
    is_sign, fact = atom.kind == "sign", relation(">=", bound)
    names, argument = (("odd_power", "even_power"), atom.args[0]) if is_sign else (("false", "true"), atom.poly)
    slope, proofs = bound.terms[((atom, 1),)], []
    for name in names:
        condition, _, value = IDENTITIES[name][1](argument)
        total = combine(">=", [(slope, [("=", atom.poly - value)]), (value * slope + bound.offset, [])])
        proofs.append(chain(axiom(name, argument), total)(absurd(fact)))
    return have(fact, lambda: split(condition, *proofs))(rest)


def is_plain(monomials: Iterable[Monomial], kinds: tuple[str, ...] = ("variable", "floor")) -> bool:
    """Whether each is 1, or a single atom of one of these kinds."""
    return all(len(m) == 1 and m[0][1] == 1 and m[0][0].kind in kinds for m in monomials if m)


def with_floors(poly: Poly, powers: Iterable[Atom]) -> tuple[Poly, list[Summand], Lemma]:
    """The polynomial with each whole power b^n as floor(b^n), what that adds to it, and why that is 0."""
    summands: list[Summand] = []
    lemmas = []
    for atom in powers:
        if atom in poly.atoms:
            quotient, poly = divided(poly, atom, floor(atom.poly))
            summands.append((quotient, [("=", floor(atom.poly) - atom.poly)]))
            lemmas.append(axiom("whole_power", *atom.args))
    return poly, summands, chain(*lemmas)


def as_factor(fact: Fact) -> Factor:
    return ">" if fact[1] else ">=", fact[0]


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
    return chain(*squares, combine(as_factor(fact)[0], summands))(rest)


def _is_positive(monomial: Monomial) -> bool:
    return all(atom.kind in ("exp", "factorial") for atom, _ in monomial)
