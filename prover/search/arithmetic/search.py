"""Find integers that satisfy a statement, or show that there are none."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from functools import partial
from itertools import combinations, islice, product

from prover.kernel.polynomials.logic import both, conjuncts, negate
from prover.kernel.polynomials.polynomial import FALSE, ONE, TRUE, ZERO, Atom, Poly, fresh, variable
from prover.kernel.polynomials.terms import floor, instance, substitute
from prover.search.arithmetic import rules
from prover.search.arithmetic.budget import Stuck, allowance
from prover.search.arithmetic.elimination import eliminate
from prover.search.arithmetic.models import Model, at, holds, integer_at
from prover.search.arithmetic.problem import Branch, Branches, Problem, Rule

MAX_GUESSES = 3  # nested inductions and other splits that may lead nowhere
GUESS_WORK = 60_000  # for one of them; each further level has three times as much
ELIMINATION_WORK = 1_000_000
MAX_ENUMERATED = 5000


def solve(statement: Poly, guesses: int | None = None) -> Model | None:
    """None if there is no solution. Raises Stuck if that stays open."""
    if statement.kind == "constant":
        return {} if statement == TRUE else None
    for part in conjuncts(statement):
        if part.kind == "exists":
            opened = instance(part.atoms[0], fresh(statement.free).poly)
            return solve(both(*(opened if other is part else other for other in conjuncts(statement))), guesses)
    problem = Problem(statement)
    if (point := problem.facts.point()) is None:
        return None
    model = {x.name: point.get(((x, 1),), 0) for x in problem.variables}
    failing = [part for part in problem.parts if not holds(part, model)]
    if not failing:
        return model
    if (branches := _first(problem, rules.solve_equation, rules.drop_maximum, _without_quantifier)) is not None:
        return _explore(branches, guesses)
    if choices := [part for part in failing if part.kind == "or"]:
        return _explore(rules.alternatives(problem, min(choices, key=lambda choice: len(choice.args))), guesses)
    if any(part.kind == "for" for part in problem.parts):
        return _by_instances(problem, guesses)
    if (branches := _first(problem, *rules.NORMALISING)) is not None:
        return _explore(branches, guesses)
    return _nonlinear(problem, guesses)


def _first(problem: Problem, *candidates: Rule) -> Branches | None:
    for rule in candidates:
        with suppress(Stuck):
            if (branches := rule(problem)) is not None:
                return branches
    return None


def _nonlinear(problem: Problem, guesses: int | None) -> Model | None:
    if guesses is None:
        with suppress(Stuck):
            return _scan(problem)
    if (branches := _first(problem, rules.refute_by_products, rules.try_each)) is not None:
        return _explore(branches, guesses)
    if guesses is None and problem.atoms("floor") and problem.atoms("sum", "product", "power", "exp"):
        with suppress(Stuck):  # an induction has to see the floors before they get names
            return _some_guess(problem, 0)
    if (branches := _first(problem, rules.name_floor, rules.move_to_origin)) is not None:
        return _explore(branches, guesses)
    return _guess(problem, guesses)


def _explore(branches: Branches, guesses: int | None) -> Model | None:
    """Outside a guess, a branch that stays open does not end the search: a later one may have a solution."""
    is_open = False
    for branch in branches:
        try:
            model = solve(branch.statement, guesses)
        except Stuck:
            if guesses is not None:
                raise
            is_open = True
            continue
        if model is not None:
            return model | {x.name: integer_at(value, model) for x, value in branch.values.items()}
    if is_open:
        raise Stuck
    return None


def _without_quantifier(problem: Problem) -> Branches | None:
    for part in problem.parts:
        if part.kind == "for":
            with allowance(ELIMINATION_WORK):
                if not part.free:
                    return [problem.instead(part, TRUE if solve(negate(part)) is None else FALSE)]
                return [problem.instead(part, eliminate(part.atoms[0], problem.facts.relations))]
    return None


def _by_instances(problem: Problem, guesses: int | None) -> Model | None:
    """Keep only a few instances of a `for` that cannot be eliminated. A solution of those has to be confirmed."""
    part = next(part for part in problem.parts if part.kind == "for")
    others = [variable(name).poly for name in sorted(part.free)]
    terms = [ZERO, ONE, *(term for x in others for term in (x - 1, x, x + 1, floor(x * Fraction(1, 2))))]
    model = solve(problem.instead(part, both(*(instance(part.atoms[0], term) for term in terms))).statement, guesses)
    if model is None:
        return None
    for candidate in [model, *_small_points(problem)] if problem.variables else ():
        if solve(at(problem.statement, candidate), guesses) is not None:
            return {x.name: candidate.get(x.name, 0) for x in problem.variables}
    raise Stuck


def _small_points(problem: Problem) -> Iterator[Model]:
    names = [x.name for x in problem.variables]
    for values in islice(product(range(4), repeat=len(names)), 64):
        yield dict(zip(names, values, strict=True))


def _guess(problem: Problem, guesses: int | None) -> Model | None:
    """No rule applies. The variables start at 0 by now."""
    if guesses is not None:
        if guesses > 0:
            with suppress(Stuck):
                return _some_guess(problem, guesses - 1)
        if (sides := rules.split_unequal(problem, nonlinear=True)) is None:
            raise Stuck
        return _explore(sides, guesses)
    for model in _small_points(problem):
        if holds(problem.statement, model):
            return model
    for attempt in (partial(_some_guess, depth=0), _termwise, _probe, _each_value):
        with suppress(Stuck):
            return attempt(problem)
    for depth in range(1, MAX_GUESSES):
        with suppress(Stuck):
            return _some_guess(problem, depth)
    raise Stuck


def _some_guess(problem: Problem, depth: int) -> Model | None:
    for branches in _guesses(problem):
        with allowance(GUESS_WORK * 3**depth):
            return _explore(branches, depth)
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


def _termwise(problem: Problem) -> None:
    for consequence in rules.termwise(problem):
        with allowance(3 * GUESS_WORK):
            if solve(consequence, 1) is None:
                return
    raise Stuck


def _scan(problem: Problem) -> Model | None:
    """Go through the values of the only variable."""
    if len(problem.variables) != 1 or problem.atoms("sum", "product"):
        raise Stuck
    [x] = problem.variables
    if (span := problem.span(x, MAX_ENUMERATED)) is None:
        raise Stuck
    for value in span:
        if (truth := holds(problem.statement, {x.name: value})) is None:
            raise Stuck
        if truth:
            return {x.name: value}
    return None


def _each_value(problem: Problem) -> Model | None:
    if (branches := rules.try_each(problem, MAX_ENUMERATED)) is None:
        raise Stuck
    return _explore(branches, None)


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
        with allowance(GUESS_WORK):
            if (found := _explore([Branch(substitute(problem.statement, line), line)], 0)) is not None:
                return found
    raise Stuck
