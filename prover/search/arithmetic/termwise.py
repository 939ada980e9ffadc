"""Comparing sums term by term."""

from collections.abc import Iterator
from functools import partial
from itertools import islice, product

from prover.kernel.polynomials.logic import both, relation
from prover.kernel.polynomials.polynomial import ONE, ZERO, Atom, Poly, fresh
from prover.kernel.polynomials.terms import fold, instance, substitute
from prover.search import tuning
from prover.search.arithmetic import sums
from prover.search.arithmetic.coefficients import by_degree, linear_in
from prover.search.arithmetic.problem import Branch, Problem
from prover.search.arithmetic.proofs import ABSURD, Proof, Summand, chain, combine, one_of
from prover.search.arithmetic.reasoning import exhausted, follows, identity, sides


def consequences(problem: Problem) -> Iterator[Branch]:
    """If sums of one length are together above a bound, or differ from it, so does some term's share.

    The terms are paired off from either end of each sum. A solution of a consequence says nothing of the problem.
    """
    index = fresh(problem.statement.free)
    for part in problem.facts.relations:
        poly = part.args[0]
        totals = [atom for atom in poly.atoms if atom.kind == "sum"]
        lasts = list(dict.fromkeys(atom.args[1] - atom.args[0] for atom in totals))
        if part.kind == "=" or len(lasts) != 1 or not problem.facts.shows(last := lasts[0]):
            continue
        lines = [linear_in(poly, atom) for atom in totals]
        if any(line is None or any(atom in line[0].key for atom in totals) for line in lines):
            continue
        for backwards in islice(product((False, True), repeat=len(totals)), tuning.Arithmetic.most_pairings):
            directions = dict(zip(totals, backwards, strict=True))
            terms = {
                atom: instance(atom, atom.args[1] - index.poly if back else atom.args[0] + index.poly) * (last + 1)
                for atom, back in directions.items()
            }
            share = substitute(poly, terms)
            term = both(sums.within(index, ZERO, last), relation(part.kind, share))
            yield Branch(problem.instead(part, term), partial(_summed, part, index, last, share, directions))


def _summed(part: Poly, index: Atom, last: Poly, share: Poly, directions: dict[Atom, bool], rest: Proof) -> Proof:
    """No share stands in the relation. So neither does their sum, which is the relation's side times their number."""
    [poly], r, opposite = part.args, index.poly, {">=": ">", ">": ">=", "!=": "="}[part.kind]
    count = identity("telescoping", r, ZERO, last, r).given(relation(">=", last))
    lemmas = [sums.termwise(opposite, index, ZERO, last, -share, lambda: rest), count.lemma]
    equations: list[Summand] = [(substitute(poly, dict.fromkeys(directions, ZERO)), [count.difference])]
    for atom, backwards in directions.items():
        moved = identity("reverse_sum" if backwards else "shift_sum", r, *atom.args[:2], instance(atom, r))
        lemmas.append(moved.lemma)
        equations.append((-by_degree(poly, atom)[1] * (last + 1), [moved.difference]))
    scaled = -poly * (last + 1)
    total = combine(opposite, [(1, [(opposite, fold("sum", index, ZERO, last, -share))]), *equations])
    derived = chain(*lemmas, total, follows(relation(">", last + 1), relation(">=", last)))

    def contradiction(kind: str, sign: int) -> Proof:
        return combine(">", [(sign, [(opposite, scaled)]), (ONE, [(kind, poly * sign), (">", last + 1)])])(ABSURD)

    if part.kind != "!=":
        return derived(contradiction(part.kind, 1))
    branches = [(side, partial(contradiction, ">", sign)) for side, sign in zip(sides(part), (1, -1), strict=True)]
    return derived(one_of(branches, partial(exhausted, part)))
