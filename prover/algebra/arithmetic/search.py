"""Find integers that satisfy a statement, or show that there are none."""

from collections.abc import Iterator
from itertools import combinations, islice, product

from prover.algebra.arithmetic import rules, sums
from prover.algebra.arithmetic.budget import Stuck, allowance
from prover.algebra.arithmetic.elimination import eliminate
from prover.algebra.arithmetic.logic import both, conjuncts, negate
from prover.algebra.arithmetic.polynomial import FALSE, ONE, TRUE, ZERO, Atom, Poly, constant, fresh, variable
from prover.algebra.arithmetic.rules import Branch, Branches, Problem
from prover.algebra.arithmetic.terms import instance, substitute

Model = dict[str, int]  # a variable that is left out is 0
MAX_GUESSES = 3  # nested inductions and other splits that may lead nowhere
GUESS_WORK = 60_000  # for one of them; each further level has four times as much
EVALUATION_WORK = 20_000
ELIMINATION_WORK = 1_500_000
MAX_ENUMERATED = 5000


def at(poly: Poly, model: Model) -> Poly:
    return substitute(poly, {variable(name): constant(model.get(name, 0)) for name in sorted(poly.free)})


def integer_at(poly: Poly, model: Model) -> int:
    if not (number := sums.evaluated(at(poly, model))).is_constant:
        raise Stuck
    return int(number.offset)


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
    failing = [part for part in problem.parts if _value(part, model) != TRUE]
    if not failing:
        return model
    for rule in (rules.solve_equation, rules.drop_maximum, _without_quantifier):
        if (branches := rule(problem)) is not None:
            return _explore(branches, guesses)
    if choices := [part for part in failing if part.kind == "or"]:
        return _explore(rules.alternatives(problem, min(choices, key=lambda choice: len(choice.args))), guesses)
    if any(part.kind == "for" for part in problem.parts):
        return _by_instances(problem, guesses)
    for next_rule in rules.RULES:
        try:
            branches = next_rule(problem)
        except Stuck:
            continue
        if branches is not None:
            return _explore(branches, guesses)
    return _guess(problem, guesses)


def _value(statement: Poly, model: Model) -> Poly | None:
    with allowance(EVALUATION_WORK):
        return at(statement, model)
    return None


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
    terms = [ZERO, ONE, *(variable(name).poly + shift for name in sorted(part.free) for shift in (0, 1))]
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
    if guesses is None and (model := _probe(problem)) is not None:
        return model
    for depth in range(MAX_GUESSES) if guesses is None else range(guesses)[-1:]:
        for branches in _guesses(problem):
            with allowance(GUESS_WORK * 4**depth):
                return _explore(branches, depth)
        if guesses is None and depth == 0 and (each := rules.try_each(problem, MAX_ENUMERATED)) is not None:
            return _explore(each, guesses)
    if guesses is not None and (sides := rules.split_unequal(problem)) is not None:
        return _explore(sides, guesses)
    raise Stuck


def _guesses(problem: Problem) -> Iterator[Branches]:
    for x in problem.variables:
        if (branches := rules.least_solution(problem, x)) is not None:
            yield branches
    if (sides := rules.split_unequal(problem)) is not None:
        yield sides
    for x, y in combinations(problem.variables, 2):
        yield rules.compare(problem, x, y)


def _probe(problem: Problem) -> Model | None:
    """Look near the origin, and then along the axes and the diagonal."""
    variables = problem.variables
    directions = [*([x] for x in variables), *([variables] if len(variables) > 1 else [])]
    far = ({x.name: 2**size for x in moving} for size in range(2, 14) for moving in directions)
    for model in (*_small_points(problem), *far):
        if _value(problem.statement, model) == TRUE:
            return model
    for moving, rest in product(directions if len(variables) > 1 else (), (ZERO, ONE)):
        line: dict[Atom, Poly] = {x: moving[0].poly if x in moving else rest for x in variables}
        with allowance(GUESS_WORK):
            if (found := _explore([Branch(substitute(problem.statement, line), line)], 0)) is not None:
                return found
    return None
