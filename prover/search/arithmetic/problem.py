"""A conjunction that is being solved, and the ways in which a rule may alter it."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from fractions import Fraction

from prover.kernel.polynomials.logic import at_least, both, conjuncts, negate
from prover.kernel.polynomials.polynomial import FALSE, TRUE, Atom, Poly, constant, variable
from prover.kernel.polynomials.terms import floor, substitute
from prover.search.arithmetic import signs
from prover.search.arithmetic.coefficients import linear_in
from prover.search.arithmetic.facts import Facts
from prover.search.arithmetic.proofs import Lemma, Proof, Refutation, axiom, chain, one_of, parts, rewrite, substitution
from prover.search.arithmetic.reasoning import Case, clash, evident


@dataclass(frozen=True)
class Branch:
    """The lemma derives the statement from the problem, the assumption, and the failure of the earlier assumptions.

    Among the branches of one rule, some assumption evidently holds.
    """

    statement: Poly
    lemma: Lemma = field(default_factory=chain)
    assumption: Poly = TRUE
    values: dict[Atom, Poly] = field(default_factory=dict)  # old variables in terms of the branch's own


Branches = Iterable[Branch]


def closed(refutation: Refutation, assumption: Poly = TRUE) -> Branch:
    return Branch(FALSE, lambda _: refutation(), assumption)


class Problem:
    def __init__(self, statement: Poly) -> None:
        self.statement = statement
        self.parts = conjuncts(statement)
        self.variables = [variable(name) for name in sorted(statement.free)]
        self.facts = Facts(self.parts)

    def atoms(self, *kinds: str) -> list[Atom]:
        return [atom for atom in self.facts.atoms if atom.kind in kinds]

    def instead(self, part: Poly, new: Poly) -> Poly:
        return both(*(new if other == part else other for other in self.parts))

    def assuming(self, assumption: Poly) -> Branch:
        return Branch(both(self.statement, assumption), assumption=assumption)

    def changed(self, x: Atom, value: Poly, preimage: Poly, lemma: Lemma, assumption: Poly = TRUE) -> Branch:
        """The lemma derives that x is the value at the preimage."""
        change = substitution(x, value, preimage, self.parts)
        return Branch(substitute(self.statement, {x: value}), chain(lemma, change), assumption, {x: value})

    def each_value(self, x: Atom, values: range) -> Iterator[Branch]:
        """It is known to have one of them."""
        for value in map(constant, values):
            yield self.changed(x, value, x.poly, *pinned(x.poly, value))

    def residues(self, x: Atom, modulus: int) -> Iterator[Branch]:
        for r in range(modulus):
            yield self.changed(x, *residue_class(x, modulus, r))

    def split(self, cases: Iterable[Case]) -> Iterator[Branch]:
        for case in cases:
            if case.condition == FALSE:
                continue
            if (facts := Facts(conjuncts(both(*self.facts.relations, case.condition)))).point() is None:
                yield closed(facts.refutation, case.condition)
            else:
                statement = both(substitute(self.statement, {case.atom: case.value}), case.condition)
                yield Branch(statement, chain(case.lemma, rewrite(case.atom, case.value, self.parts)), case.condition)

    def lines(self, index: Atom) -> Iterator[tuple[Poly, int, Poly]]:
        """(part, a, b) for each part that says a * index + b >= 0 with a constant a."""
        for part in self.facts.relations:
            if part.kind == ">=" and (line := linear_in(part.args[0], index)) and line[0].is_constant:
                yield part, int(line[0].offset), line[1]

    def ends(self, index: Atom) -> tuple[int | None, int | None]:
        """The best constant bounds that are stated."""
        lines = [(a, int(b.offset)) for _, a, b in self.lines(index) if b.is_constant]
        return max((-b for a, b in lines if a == 1), default=None), min((b for a, b in lines if a == -1), default=None)

    def span(self, index: Atom, most: int) -> range | None:
        """The values of a variable that evidently has at most so many."""
        low, _ = self.ends(index)
        if low is None or not self.facts.shows(-index.poly + (low + most - 1)):
            return None
        return range(low, signs.first_after(low, low + most, lambda end: self.facts.shows(-index.poly + (end - 1))))

    def refutation(self, refuted: Sequence[tuple[Branch, Refutation]]) -> Proof:
        """From those of a rule's branches."""

        def of(branch: Branch, refutation: Refutation) -> tuple[Poly, Refutation]:
            return branch.assumption, lambda: branch.lemma(refutation())

        def otherwise() -> Proof:
            failures = [negate(branch.assumption) for branch, _ in refuted]
            if proof := clash([*sorted(parts(*failures), key=lambda fact: fact.key), *self.parts]):
                return proof
            return evident(*failures, *self.facts.relations)

        return self.facts.justified(one_of([of(*pair) for pair in refuted], otherwise))


def pinned(term: Poly, value: Poly) -> tuple[Lemma, Poly]:
    """A lemma that a term which is at least the value equals it, and the assumption that it is at most that."""
    return axiom("antisymmetry", term - value), at_least(value, term)


def residue_class(x: Atom, modulus: int, residue: int) -> tuple[Poly, Poly, Lemma, Poly]:
    """The arguments of `changed`, where the smaller residues have failed."""
    share = x.poly * Fraction(1, modulus)
    lemma, assumption = pinned(x.poly - floor(share) * modulus, constant(residue))
    return x.poly * modulus + residue, floor(share), chain(axiom("floor_bounds", share), lemma), assumption


Rule = Callable[[Problem], Branches | None]
