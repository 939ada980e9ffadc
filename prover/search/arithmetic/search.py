"""Find integers that satisfy a statement, or a proof that there are none."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, product

from prover.kernel.polynomials.logic import both, conjuncts, equal, negate
from prover.kernel.polynomials.polynomial import FALSE, ONE, TRUE, ZERO, Atom, Poly, constant, fresh, variable
from prover.kernel.polynomials.terms import floor, instance, substitute
from prover.search import tuning
from prover.search.arithmetic import proofs, rules, termwise
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.elimination import eliminate
from prover.search.arithmetic.models import Model, at, holds, integer_at
from prover.search.arithmetic.problem import Branch, Branches, Problem, Rule, closed, pinned
from prover.search.arithmetic.proofs import ABSURD, Proof, Refutation, chain

Answer = Model | Refutation


def solve(statement: Poly) -> Model | None:
    """None if there is no solution. Raises Stuck if that stays open."""
    return found if isinstance(found := answer(statement), dict) else None


def refute(statement: Poly) -> Proof:
    """Raises Stuck if there is a solution, or may be."""
    if isinstance(found := answer(statement), dict):
        raise Stuck
    return found()


def answer(statement: Poly, guesses: int | None = None) -> Answer:
    """A solution, or else a refutation. Raises Stuck if neither is found.

    A guess is an induction or a case split that no rule calls for, tried on an allowance of its own. Inside one,
    `guesses` says how many more may be nested in it.
    """
    if statement.kind == "constant":
        return {} if statement == TRUE else lambda: ABSURD
    for part in conjuncts(statement):
        if part.kind == "exists":
            opened = instance(part.atoms[0], (x := fresh(statement.free)).poly)
            found = answer(both(*(opened if other is part else other for other in conjuncts(statement))), guesses)
            return found if isinstance(found, dict) else partial(_witnessed, part, x, found)
    problem = Problem(statement)
    if (point := problem.facts.point()) is None:
        return problem.facts.refutation
    model = {x.name: point.get(((x, 1),), 0) for x in problem.variables}
    failing = [part for part in problem.parts if not holds(part, model)]
    if not failing:
        return model
    if (branches := _first(problem, rules.solve_equation, rules.drop_maximum, _without_quantifier)) is not None:
        return _explore(problem, branches, guesses)
    if choices := [part for part in failing if part.kind == "or"]:
        return _explore(problem, rules.alternatives(problem, min(choices, key=lambda part: len(part.args))), guesses)
    if any(part.kind == "for" for part in problem.parts):
        return _by_instances(problem, guesses)
    if (branches := _first(problem, *rules.NORMALISING)) is not None:
        return _explore(problem, branches, guesses)
    return _nonlinear(problem, guesses)


def _witnessed(part: Poly, x: Atom, refutation: Refutation) -> Proof:
    return proofs.witness(part, x)(refutation())


def _first(problem: Problem, *candidates: Rule) -> Branches | None:
    for rule in candidates:
        with suppress(Stuck):
            if (branches := rule(problem)) is not None:
                return branches
    return None


def _nonlinear(problem: Problem, guesses: int | None) -> Answer:
    if guesses is None:
        with suppress(Stuck):
            return _scan(problem)
    if (branches := _first(problem, rules.refute_by_products, rules.try_each)) is not None:
        return _explore(problem, branches, guesses)
    if guesses is None and problem.atoms("floor") and problem.atoms("sum", "product", "power", "exp"):
        with suppress(Stuck):  # an induction has to see the floors before they get names
            return _some_guess(problem, 0)
    if (branches := _first(problem, rules.name_floor, rules.move_to_origin)) is not None:
        return _explore(problem, branches, guesses)
    return _guess(problem, guesses)


def _explore(problem: Problem, branches: Branches, guesses: int | None) -> Answer:
    """Outside a guess, a branch that stays open does not end the search: a later one may have a solution."""
    is_open, refuted = False, []
    for branch in branches:
        try:
            found = answer(branch.statement, guesses)
        except Stuck:
            if guesses is not None:
                raise
            is_open = True
            continue
        if isinstance(found, dict):
            return found | {x.name: integer_at(value, found) for x, value in branch.values.items()}
        refuted.append((replace(branch, statement=TRUE), found))
    if is_open:
        raise Stuck
    return partial(problem.refutation, refuted)


def _without_quantifier(problem: Problem) -> Branches | None:
    for part in problem.parts:
        if part.kind == "for":
            with allowance(tuning.Arithmetic.elimination_work):
                if part.free:
                    equivalent, lemma = eliminate(part, problem.facts.relations, refute)
                    return [Branch(problem.instead(part, equivalent), lemma)]
                x = fresh(())
                if (model := solve(negate(instance(part.atoms[0], x.poly)))) is None:
                    return [Branch(problem.instead(part, TRUE))]
                return [closed(partial(_counterexample, part, x, constant(model.get(x.name, 0))))]
    return None


def _counterexample(part: Poly, x: Atom, value: Poly) -> Proof:
    with suppress(Stuck):
        return proofs.instance(part, value)(refute(instance(part.atoms[0], value)))
    case = both(equal(x.poly, value), instance(part.atoms[0], x.poly))  # its numbers are too large to write
    return chain(proofs.let(x, value), proofs.instance(part, x.poly))(refute(case))


def _by_instances(problem: Problem, guesses: int | None) -> Answer:
    """Keep only a few instances of a `for` that cannot be eliminated. A solution of those has to be confirmed."""
    part = next(part for part in problem.parts if part.kind == "for")
    others = [variable(name).poly for name in sorted(part.free)]
    terms = [ZERO, ONE, *(term for x in others for term in (x - 1, x, x + 1, floor(x * Fraction(1, 2))))]
    weaker = problem.instead(part, both(*(instance(part.atoms[0], term) for term in terms)))
    found = _explore(problem, [Branch(weaker, chain(*(proofs.instance(part, term) for term in terms)))], guesses)
    if not isinstance(found, dict):
        return found
    for candidate in [found, *_small_points(problem)] if problem.variables else ():
        if isinstance(answer(at(problem.statement, candidate), guesses), dict):
            return {x.name: candidate.get(x.name, 0) for x in problem.variables}
    raise Stuck


def _small_points(problem: Problem) -> Iterator[Model]:
    names = [x.name for x in problem.variables]
    for values in islice(product(range(4), repeat=len(names)), 64):
        yield dict(zip(names, values, strict=True))


def _guess(problem: Problem, guesses: int | None) -> Answer:
    """No rule applies. The variables start at 0 by now."""
    if guesses is not None:
        if guesses > 0:
            with suppress(Stuck):
                return _some_guess(problem, guesses - 1)
        if (sides := rules.split_unequal(problem, nonlinear=True)) is None:
            raise Stuck
        return _explore(problem, sides, guesses)
    for model in _small_points(problem):
        if holds(problem.statement, model):
            return model
    for attempt in (partial(_some_guess, depth=0), _termwise, _probe, _each_value):
        with suppress(Stuck):
            return attempt(problem)
    for depth in range(1, tuning.Arithmetic.most_guesses):
        with suppress(Stuck):
            return _some_guess(problem, depth)
    raise Stuck


def _some_guess(problem: Problem, depth: int) -> Answer:
    for branches in _guesses(problem):
        with allowance(tuning.Arithmetic.guess_work * 3**depth):
            return _explore(problem, branches, depth)
    raise Stuck


def _guesses(problem: Problem) -> Iterator[Branches]:
    is_polynomial = problem.atoms("variable") == problem.facts.atoms
    summands = frozenset().union(*(atom.args[2].free for atom in problem.atoms("sum", "product")))
    for x in () if is_polynomial else sorted(problem.variables, key=lambda x: x.name in summands):
        if (branches := rules.least_solution(problem, x)) is not None:
            yield branches
    for x, y in combinations(problem.variables, 2):
        yield rules.compare(problem, x.poly, y.poly)
    for x in problem.variables:
        yield rules.compare(problem, ZERO, x.poly)
    if (sides := rules.split_unequal(problem, nonlinear=True)) is not None:
        yield sides


def _termwise(problem: Problem) -> Answer:
    for consequence in termwise.consequences(problem):
        with allowance(3 * tuning.Arithmetic.guess_work):
            if not isinstance(found := _explore(problem, [consequence], 1), dict):
                return found
    raise Stuck


def _scan(problem: Problem) -> Answer:
    """Go through the values of the only variable."""
    if len(problem.variables) != 1 or problem.atoms("sum", "product"):
        raise Stuck
    [x] = problem.variables
    if (span := problem.span(x, tuning.Arithmetic.most_enumerated)) is None:
        raise Stuck
    for value in span:
        if (truth := holds(problem.statement, {x.name: value})) is None:
            raise Stuck
        if truth:
            return {x.name: value}

    def branch(value: int) -> Branch:
        failing = next(part for part in problem.parts if holds(part, {x.name: value}) is False)
        lemma, assumption = pinned(x.poly, constant(value))
        return Branch(FALSE, chain(lemma, proofs.substitution(x, constant(value), x.poly, [failing])), assumption)

    return lambda: problem.refutation([(branch(value), lambda: ABSURD) for value in span])


def _each_value(problem: Problem) -> Answer:
    if (branches := rules.try_each(problem, tuning.Arithmetic.most_enumerated)) is None:
        raise Stuck
    return _explore(problem, branches, None)


def _probe(problem: Problem) -> Model:
    """Look along the axes and the diagonal."""
    variables = problem.variables
    directions = [*([x] for x in variables), *([variables] if len(variables) > 1 else [])]
    for moving in directions:
        for size in range(2, 64):
            if truth := holds(problem.statement, model := {x.name: 2**size for x in moving}):
                return model
            if truth is None:
                break
    for moving, rest in product(directions if len(variables) > 1 else (), (ZERO, ONE)):
        line: dict[Atom, Poly] = {x: moving[0].poly if x in moving else rest for x in variables}
        with allowance(tuning.Arithmetic.guess_work):
            found = _explore(problem, [Branch(substitute(problem.statement, line), values=line)], 0)
            if isinstance(found, dict):
                return found
    raise Stuck
