"""Linear recurrences and rational generating functions. This runs in the worker, and proves nothing."""

from fractions import Fraction

import sympy

from prover.kernel.arithmetic import INF
from prover.kernel.claim import Apply, Node, Number, Variable
from prover.kernel.rules.terms import joined
from prover.kernel.trees import value_of
from prover.search import tuning
from prover.search.formulas.algebra import fraction, number, product
from prover.search.formulas.runs import Guess, Run, satisfying
from prover.search.recurrences import shortest_recurrence


def recurrence(values: list[Fraction]) -> tuple[Fraction, ...]:
    """The weights, if enough terms confirm them. The first terms need not obey them."""
    weights = list(map(Fraction, shortest_recurrence(values)))
    while weights and not weights[-1]:
        weights.pop()
    is_confirmed = satisfying(values, weights) >= 2 * len(weights) + tuning.Formulas.least_spare
    return tuple(weights) if is_confirmed else ()


def generating_function(run: Run, guess: Guess) -> Node | None:
    """The sum of a(n) x^n from the first term on, if it is a ratio of polynomials. The guess gives the later terms."""
    values, weights = list(run.values), guess.weights
    if guess.formula is not None:
        later = range(run.stop, run.stop + len(values) + 4 * tuning.Formulas.order)
        values += [value_of(guess.formula, {run.variable: at}) for at in later]
    if INF in map(abs, values):
        return None
    terms = [Fraction(value) for value in values]
    tail = terms[len(run.values) :]
    if not weights and any(tail) and not (weights := recurrence(tail)):
        return None
    below = [Fraction(1), *(-w for w in weights)]
    above = [sum(c * terms[at - lag] for lag, c in enumerate(below[: at + 1])) for at in range(len(terms))]
    name = "z" if run.variable == "x" else "x"
    return _ratio(Variable(name), [Fraction(0)] * run.start + list(map(Fraction, above)), below)


def _ratio(x: Variable, above: list[Fraction], below: list[Fraction]) -> Node:
    """Of two polynomials, factored, each factor in rising powers and with a positive first term."""
    dummy, scale, sides = sympy.Dummy(), Fraction(1), list[list[Node]]()
    if not any(above):
        return Number(0)
    for sign, coefficients in ((1, above), (-1, below)):
        constant, factors = sympy.Poly(list(map(number, coefficients[::-1])), dummy, domain="QQ").factor_list()
        scale *= fraction(constant) ** sign
        sides.append([])
        for factor, times in factors:
            rising = list(map(fraction, factor.all_coeffs()[::-1]))
            flip = 1 if next(filter(None, rising)) > 0 else -1
            scale *= flip**times
            sides[-1].append(_raised(_polynomial(x, [int(flip * c) for c in rising]), times))
    top, bottom = (
        joined("*", side if whole == 1 and side else [Number(whole), *side])
        for whole, side in zip((abs(scale.numerator), scale.denominator), sides, strict=True)
    )
    ratio = top if bottom == Number(1) else Apply("/", (top, bottom))
    return ratio if scale > 0 else Apply("neg", (ratio,))


def _raised(base: Node, times: int) -> Node:
    return base if times == 1 else Apply("^", (base, Number(times)))


def _polynomial(x: Variable, rising: list[int]) -> Node:
    terms = ((c, product({x: e} if e else {}, abs(c))) for e, c in enumerate(rising) if c)
    return joined("+", [term if c > 0 else Apply("neg", (term,)) for c, term in terms])
