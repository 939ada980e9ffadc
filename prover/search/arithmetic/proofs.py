"""Proofs as search builds them: trees of the kernel's steps, which know the facts that they need.

A `Proof` refutes any goal that has its `needs`. A `Lemma` derives a statement: it turns a proof that may need the
statement into one that needs the lemma's premises instead. A lemma that is not needed leaves no step, and does no work.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from prover.kernel.arithmetic import to_text
from prover.kernel.polynomials import terms
from prover.kernel.polynomials.logic import both, conjuncts, equal, negate, relation
from prover.kernel.polynomials.polynomial import FALSE, ONE, ZERO, Atom, Poly, Rational, add_up, constant, variable
from prover.kernel.rules.arithmetic import axioms


@dataclass(frozen=True, eq=False)
class Proof:
    step: tuple[Any, ...]  # as in the kernel, but with polynomials for terms
    needs: frozenset[Poly] = frozenset()
    children: tuple["Proof", ...] = ()


Lemma = Callable[[Proof], Proof]
Refutation = Callable[[], Proof]  # put off, since most of what search refutes on its way is in no proof
Factor = tuple[str, Poly]  # a relation to 0, and a polynomial that stands in it
Summand = tuple[Poly | Rational, Sequence[Factor]]  # a multiplier, and the facts that it multiplies


def parts(*statements: Poly) -> frozenset[Poly]:
    return frozenset(part for statement in statements for part in conjuncts(statement))


def absurd(statement: Poly) -> Proof:
    return Proof(("absurd", statement), parts(statement, negate(statement)))


ABSURD = absurd(FALSE)


def chain(*lemmas: Lemma) -> Lemma:
    """Each may use what the earlier ones derive."""

    def lemma(rest: Proof) -> Proof:
        for each in reversed(lemmas):
            rest = each(rest)
        return rest

    return lemma


def split(statement: Poly, if_false: Proof, if_true: Proof) -> Proof:
    """The kernel takes `if_false` first, so in a long run of splits that should be the short one."""
    false, true = parts(negate(statement)), parts(statement)
    if not if_false.needs & false:
        return if_false
    if not if_true.needs & true:
        return if_true
    return Proof(("split", statement), (if_false.needs - false) | (if_true.needs - true), (if_false, if_true))


def one_of(branches: Iterable[tuple[Poly, Refutation]], otherwise: Refutation) -> Proof:
    """Each branch assumes its statement, and that those before it fail. `otherwise` assumes that they all do."""
    proofs, unused = [], None
    for statement, refutation in branches:
        proof = refutation()
        if not proof.needs & parts(statement):
            unused = proof
            break
        proofs.append((statement, proof))
    rest = unused or otherwise()
    for statement, proof in reversed(proofs):
        opposite = negate(statement)
        rest = split(opposite, proof, rest) if negate(opposite) == statement else split(statement, rest, proof)
    return rest


def have(statement: Poly, refutation: Refutation) -> Lemma:
    """From a refutation of its negation."""
    return lambda rest: split(statement, refutation(), rest) if rest.needs & parts(statement) else rest


def _derived(step: tuple[Any, ...], premises: Iterable[Poly], conclusion: Poly, rest: Proof) -> Proof:
    if not rest.needs & (new := parts(conclusion)):
        return rest
    return Proof(step, parts(*premises) | (rest.needs - new), (rest,))


def axiom(name: str, *args: Poly) -> Lemma:
    def lemma(rest: Proof) -> Proof:
        condition, conclusion = axioms.axiom(name, list(args))
        return _derived(("axiom", name, *args), [condition], conclusion, rest)

    return lemma


def combine(kind: str, summands: Iterable[Summand]) -> Lemma:
    """The sum of the products is `kind` 0."""

    def lemma(rest: Proof) -> Proof:
        written, products, premises = [], [], []
        for multiplier, factors in summands:
            product = scale = ONE * multiplier
            for sign, poly in factors:
                product *= poly
                premises.append(relation(sign, poly))
            if product != ZERO or (scale != ZERO and kind == ">"):
                written.append((scale, *factors))
                products.append(product)
        return _derived(("combine", kind, *written), premises, relation(kind, add_up(products)), rest)

    return lemma


def add(kind: str, *facts: Factor) -> Lemma:
    return combine(kind, [(1, [fact]) for fact in facts])


def instance(statement: Poly, value: Poly) -> Lemma:
    """Of a `for`. One whose body lacked the variable is that body already."""
    if statement.kind != "for":
        return chain()
    step = ("instance", statement, value)
    return lambda rest: _derived(step, [statement], terms.instance(statement.atoms[0], value), rest)


def witness(statement: Poly, x: Atom) -> Lemma:
    """Of an `exists`, likewise."""
    if statement.kind != "exists":
        return chain()
    step = ("witness", statement, x.poly)
    return lambda rest: _derived(step, [statement], terms.instance(statement.atoms[0], x.poly), rest)


def let(x: Atom, value: Poly) -> Lemma:
    """A new variable equals a whole polynomial."""
    exists = terms.quantify("exists", x, equal(x.poly, value))
    return chain(have(exists, lambda: instance(negate(exists), value)(ABSURD)), witness(exists, x))


def _sources(facts: Iterable[Poly], atom: Atom, value: Poly, wanted: set[Poly]) -> list[Poly]:
    """The facts whose images are wanted. Those images are taken out of `wanted`."""
    used = []
    for fact in facts:
        if wanted and atom in fact.key and (images := parts(terms.substitute(fact, {atom: value})) & wanted):
            used.append(fact)
            wanted -= images
    return used


def rewrite(atom: Atom, value: Poly, facts: Sequence[Poly]) -> Lemma:
    """The facts with the atom replaced, given that it equals the value."""

    def lemma(rest: Proof) -> Proof:
        wanted = set(rest.needs.difference(facts))
        if not (used := _sources(facts, atom, value, wanted)):
            return rest
        needs = parts(equal(atom.poly, value), *used) | wanted | rest.needs.intersection(facts)
        return Proof(("rewrite", atom.poly, value, *used), needs, (rest,))

    return lemma


def substitution(x: Atom, value: Poly, preimage: Poly, facts: Sequence[Poly]) -> Lemma:
    """The facts with a value for x, given that x is that value at the preimage. Other facts about x are lost."""

    def lemma(rest: Proof) -> Proof:
        kept = {fact for fact in facts if x.name not in fact.free} & rest.needs
        wanted = set(rest.needs - kept)
        if not (used := _sources(facts, x, value, wanted)):
            return rest
        needs = parts(equal(x.poly, terms.substitute(value, {x: preimage})), *used) | wanted | kept
        return Proof(("substitute", x.poly, value, preimage, *used), needs, (rest,))

    return lemma


def hypothesis(x: Atom, earlier: Poly, facts: Sequence[Poly]) -> Poly:
    return negate(terms.substitute(both(*facts), {x: earlier}))


def induction(x: Atom, earlier: Poly, bound: Poly, facts: Sequence[Poly]) -> Lemma:
    """The `hypothesis`. The facts are all that is kept about x, and `bound >= 0` is among them."""
    step = ("induction", x.poly, earlier, bound, *facts)
    return lambda rest: _derived(step, facts, hypothesis(x, earlier, facts), rest)


class _Table:
    """The list of terms, in which each is written once."""

    def __init__(self) -> None:
        self.entries: list[Any] = []
        self._places: dict[Poly, int] = {}

    def written(self, item: Any) -> Any:
        if isinstance(item, tuple | list):
            return [self.written(part) for part in item]
        if not isinstance(item, Poly):
            return item
        if item.is_constant:
            return to_text(item.offset)
        if item not in self._places:
            self.entries.append(self.written(self._entry(item)))
            self._places[item] = len(self.entries) - 1
        return self._places[item]

    @staticmethod
    def _entry(poly: Poly) -> tuple[Any, ...]:
        if poly.is_atom:
            atom = poly.atoms[0]
            if atom.kind == "variable":
                return atom.kind, atom.name
            return atom.kind, *([variable(atom.name).poly] if atom.name else []), *atom.args
        match list(poly.terms.items()):
            case [(((atom, degree),), 1)] if atom.kind == "exp":
                return "power", atom.args[0], atom.args[1] * degree
            case [(((atom, degree),), 1)]:
                return "power", atom.poly, constant(degree)
        products = ([constant(c), *(Poly({(factor,): 1}) for factor in m)] for m, c in sorted(poly.terms.items()))
        return "polynomial", *(product[1:] if product[0] == ONE else product for product in products)


def as_json(proofs: Sequence[Proof]) -> dict[str, Any]:
    table, steps, pending = _Table(), [], list(reversed(proofs))
    while pending:
        proof = pending.pop()
        steps.append(table.written(proof.step))
        pending += reversed(proof.children)
    return {"terms": table.entries, "steps": steps}
