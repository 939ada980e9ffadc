import itertools
import operator
import random

from pysat.solvers import Cadical195

from chess_encodings.linear import Program
from prover.backends.adders import decoded, formula_of
from prover.backends.sat import solution_of

SENSES = {"<=": operator.le, "=": operator.eq, ">=": operator.ge}


def random_program(rng):
    program = Program()
    names = [program.variable(low := rng.randint(-3, 3), low + rng.randint(0, 5), "x", i) for i in range(3)]
    for _ in range(rng.randint(0, 2)):
        terms = {name: rng.randint(-5, 5) for name in rng.sample(names, rng.randint(0, 3))}
        program.require(terms, rng.choice(list(SENSES)), rng.randint(-9, 9))
    return program


def solutions_by_trial(program):
    for values in itertools.product(*(range(low, high + 1) for low, high in program.variables.values())):
        value = dict(zip(program.variables, values, strict=True))
        if all(SENSES[sense](sum(c * value[x] for x, c in row.items()), b) for row, sense, b in program.constraints):
            yield values


def solutions_by_sat(program):
    formula = formula_of(program)
    with Cadical195() as solver:
        for clause in formula.clauses:
            solver.add_clause(clause)
        while solver.solve():
            values = decoded(program, solution_of(formula, model := solver.get_model())).values
            yield tuple(values.get(name, 0) for name in program.variables)
            solver.add_clause([-model[number - 1] for number in formula.names.values()])


def test_the_formula_has_exactly_the_programs_solutions():
    rng = random.Random(1)
    for _ in range(100):
        program = random_program(rng)
        assert sorted(solutions_by_sat(program)) == list(solutions_by_trial(program)), program
