"""Reasoning about every large value of a variable.

The axiom of the dominant term says that a polynomial is positive from some threshold on. A proof first uses that
freely, and so comes to need that the variable is past some thresholds. Only then is the variable chosen, past them all.
"""

from collections.abc import Callable, Iterable

from prover.kernel.polynomials import terms
from prover.kernel.polynomials.logic import above
from prover.kernel.polynomials.polynomial import ZERO, Atom, Poly, fresh
from prover.kernel.rules.arithmetic import axioms
from prover.search.arithmetic.proofs import Lemma, Proof, absurd, add, axiom, chain, have, instance, parts, witness


class Thresholds:
    def __init__(self, index: Atom, taken: Iterable[str]) -> None:
        self._index, self._taken = index, {*taken, index.name}
        self._lemmas: dict[Poly, Lemma] = {}
        self._preamble: list[Lemma] = []

    def positive(self, poly: Poly) -> Lemma:
        """For one whose dominant term is."""
        if poly not in self._lemmas:
            n, start = self._index.poly, fresh(self._taken)
            self._taken.add(start.name)
            _, exists = axioms.axiom("dominance", [n, poly])
            self._lemmas[poly] = chain()
            if exists.kind == "exists":
                beyond = terms.instance(exists.atoms[0], start.poly)
                self._preamble += [axiom("dominance", n, poly), witness(exists, start)]
                here = have(above(poly, 0), lambda: absurd(terms.instance(beyond.atoms[0], n)))
                self._lemmas[poly] = chain(instance(beyond, n), here)
        return self._lemmas[poly]

    def needed(self, proof: Proof, given: Poly) -> list[Poly]:
        """The thresholds that a proof needs the index to have reached, beside what is given."""
        needs = (fact for fact in proof.needs - parts(given) if self._index.name in fact.free)
        return [self._index.poly - fact.args[0] for fact in sorted(needs, key=lambda fact: fact.key)]

    def discharged(self, proof: Proof, given: Poly, choose: Callable[[Poly], Lemma]) -> Proof:
        """`choose` introduces the index, and derives what is given and that it is at least a certain value."""
        largest, lemma = self._largest(self.needed(proof, given) or [ZERO])
        return chain(*self._preamble, choose(largest), lemma)(proof)

    def _largest(self, thresholds: list[Poly]) -> tuple[Poly, Lemma]:
        if len(thresholds) == 1:
            return thresholds[0], chain()
        (a, first), (b, second) = self._largest(thresholds[::2]), self._largest(thresholds[1::2])
        top, n = terms.maximum(a, b), self._index.poly
        below = [
            chain(axiom("max_bound", x, y), add(">=", (">=", n - top), (">=", top - x))) for x, y in ((a, b), (b, a))
        ]
        return top, chain(*below, first, second)
