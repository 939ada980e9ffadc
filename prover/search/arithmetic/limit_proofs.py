"""The proof of a limit: no late term is far from it. It simplifies an inequality as `limits` does a sequence."""

from contextlib import suppress
from functools import partial

from prover.kernel.polynomials import terms
from prover.kernel.polynomials.logic import above, at_least, both, conjuncts, negate, relation
from prover.kernel.polynomials.polynomial import FALSE, RELATIONS, Atom, Poly, constant, fresh
from prover.search import tuning
from prover.search.arithmetic import limits
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.cases import period
from prover.search.arithmetic.coefficients import linear_in, nested
from prover.search.arithmetic.problem import residue_class
from prover.search.arithmetic.proofs import (
    ABSURD,
    Lemma,
    Proof,
    absurd,
    axiom,
    chain,
    combine,
    have,
    instance,
    one_of,
    rewrite,
    substitution,
    witness,
)
from prover.search.arithmetic.reasoning import by_cases, without_inverse
from prover.search.arithmetic.search import refute, solve
from prover.search.arithmetic.thresholds import Thresholds


def start_of(statement: Poly, index: Atom) -> int | None:
    """A value of the index from which the statement holds, if one is found."""
    start = 0
    for _ in range(tuning.Arithmetic.most_doublings if statement != FALSE else 0):
        if (model := solve(both(at_least(index.poly, start), negate(statement)))) is None:
            return start
        start = 2 * model.get(index.name, 0) + 1
    return None


def refute_divergence(obligation: Poly) -> Proof:
    """It says: for each start, there is an n beyond it at which something is wrong."""
    if obligation == FALSE:
        return ABSURD
    start = fresh(obligation.free)
    n = fresh(obligation.free | start.free)
    late = terms.instance(terms.instance(obligation.atoms[0], start.poly).atoms[0], n.poly)
    wrong = both(*(part for part in conjuncts(late) if start.name not in part.free))

    def choose(value: Poly) -> Lemma:
        return chain(instance(obligation, value), witness(terms.instance(obligation.atoms[0], value), n))

    argument = _Eventually(n, Thresholds(n, obligation.free))
    return argument.thresholds.discharged(argument.refute(wrong, by_search=True), wrong, choose)


class _Eventually:
    """Refutations that may need the index to be past some thresholds."""

    def __init__(self, index: Atom, thresholds: Thresholds) -> None:
        self.index, self.thresholds = index, thresholds

    def refute(self, statement: Poly, by_search: bool = False) -> Proof:
        n = self.index
        if statement == FALSE:
            return ABSURD
        if by_search and statement.free <= {n.name}:
            if (start := start_of(negate(statement), n)) is None:
                raise Stuck
            return refute(both(at_least(n.poly, start), statement))
        if statement.kind == "or":
            options = [(option, partial(self.refute, option, by_search)) for option in statement.args]
            return one_of(options, partial(absurd, statement))
        if statement.kind in RELATIONS:
            return self._relation(statement)
        for part in statement.args if statement.kind == "and" else ():
            with suppress(Stuck):
                return self.refute(part, by_search)
        raise Stuck

    def _holds(self, statement: Poly) -> Lemma:
        return have(statement, partial(self.refute, negate(statement)))

    def _relation(self, part: Poly) -> Proof:
        [poly], n = part.args, self.index
        for atom in poly.atoms:
            if atom.kind == "floor" and part.kind in (">=", ">") and (line := linear_in(poly, atom)):
                with allowance(10 * tuning.Arithmetic.squeeze_work):
                    return self._squeezed(part, atom, line[0])
        for atom in nested(poly):
            if 1 < (modulus := period(atom, n)) <= tuning.Arithmetic.limit_period:
                classes = [residue_class(n, modulus, r) for r in range(modulus)]
                return by_cases([(rest[-1], partial(self._in_class, part, *rest[:-1])) for rest in classes])
            if n.name in atom.free and (case := limits.in_the_end(atom, n)):
                rest = self.refute(terms.substitute(part, {case.atom: case.value}))
                return chain(self._holds(case.condition), case.lemma, rewrite(case.atom, case.value, [part]))(rest)
        for atom in poly.atoms:
            if atom.kind == "inverse":
                new, lemma = without_inverse(part, atom, sign := limits.sign(atom.args[0], n))
                return chain(self._holds(above(atom.args[0] * sign, 0)), lemma)(self.refute(new))
        sign = limits.sign(poly, n)
        if relation(part.kind, constant(sign)) != FALSE or part.kind == "!=" or not sign:
            raise Stuck
        zero = combine(">", [(1, [(">", poly * sign)]), (-sign, [(part.kind, poly)])])
        return chain(self.thresholds.positive(poly * sign), zero)(ABSURD)

    def _in_class(self, part: Poly, value: Poly, preimage: Poly, lemma: Lemma) -> Proof:
        n = self.index
        proof = self.refute(changed := terms.substitute(part, {n: value}))
        later = [at_least(n.poly, terms.substitute(value, {n: t})) for t in self.thresholds.needed(proof, changed)]
        return chain(lemma, substitution(n, value, preimage, [part, *later]))(proof)

    def _squeezed(self, part: Poly, atom: Atom, slope: Poly) -> Proof:
        """Put x or x - 1 for floor(x), whichever makes the side larger."""
        [poly], [x] = part.args, atom.args

        def refutation(sign: int, gap: tuple[str, Poly]) -> Proof:
            larger = combine(
                part.kind, [(1, [(part.kind, poly)]), (1, [(">=" if sign > 0 else ">", slope * sign), gap])]
            )
            rest = self.refute(relation(part.kind, poly + slope * sign * gap[1]))
            return chain(axiom("floor_bounds", x), larger)(rest)

        rising = at_least(slope, 0)
        branches = [
            (rising, partial(refutation, 1, (">=", x - atom.poly))),
            (negate(rising), partial(refutation, -1, (">", atom.poly + 1 - x))),
        ]
        return by_cases([branch for branch in branches if branch[0] != FALSE])
