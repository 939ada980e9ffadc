"""Rules that take a conjunction apart. It has a solution exactly if one of the branches that a rule gives has one."""

from collections.abc import Iterator
from functools import reduce
from itertools import islice, permutations, product

from prover.kernel.polynomials.logic import above, at_least, both, conjuncts, either, equal, negate, relation
from prover.kernel.polynomials.polynomial import ONE, RELATIONS, TRUE, ZERO, Atom, Poly, constant, fresh, variable
from prover.kernel.polynomials.terms import MAX_EXPANDED, falling, floor, fold, instance, inverse, power, substitute
from prover.search.arithmetic import signs, sums
from prover.search.arithmetic.cases import (
    binomial_cases,
    cleared,
    period,
    piecewise,
    power_cases,
    without_maximum,
)
from prover.search.arithmetic.elimination import is_floor
from prover.search.arithmetic.facts import is_plain
from prover.search.arithmetic.problem import Branch, Branches, Problem, Rule

MAX_PERIOD = 32
MAX_LONG_PERIOD = 1000  # for a nonlinear floor in the only variable


def solve_equation(problem: Problem) -> Branches | None:
    inequalities = [part.args[0] for part in problem.facts.relations if part.kind == ">="]
    tight = [poly for poly in inequalities if len(poly.terms) < 9 and -poly in inequalities]
    for poly in [*(part.args[0] for part in problem.facts.relations if part.kind == "="), *tight]:
        lines = [(x, line) for x in reversed(problem.variables) if (line := poly.linear_in(x)) and line[0].is_constant]
        for x, (slope, rest) in sorted(lines, key=lambda entry: abs(int(entry[1][0].offset))):
            if all(atom.kind == "variable" for atom in rest.atoms):
                return [problem.changed(x, floor(-rest * inverse(slope)))]
    return None


def drop_maximum(problem: Problem) -> Branches | None:
    plain = [without_maximum(part) for part in problem.parts]
    if all(new is None for new in plain):
        return None
    return [Branch(both(*(part if new is None else new for part, new in zip(problem.parts, plain, strict=True))))]


def alternatives(problem: Problem, choice: Poly) -> Iterator[Branch]:
    """A later alternative may assume that the earlier inequalities fail."""
    failed: list[Poly] = []
    for option in choice.args:
        yield problem.instead(choice, both(option, *failed))
        if option.kind in (">=", ">", "!="):
            failed.append(negate(option))


def split_choice(problem: Problem) -> Branches | None:
    choices = [part for part in problem.parts if part.kind == "or"]
    return alternatives(problem, min(choices, key=lambda choice: len(choice.args))) if choices else None


def split_piecewise(problem: Problem) -> Branches | None:
    for atom in problem.facts.atoms:
        if (cases := piecewise(atom)) is not None:
            return problem.split(atom, cases)
    return None


def split_unequal(problem: Problem, nonlinear: bool = False) -> Branches | None:
    """A nonlinear `!=` waits, as it may be an identity that a normal form settles at once."""
    for part in problem.facts.relations:
        if part.kind == "!=" and (nonlinear or problem.facts.is_linear or is_plain(part.args[0].terms, ("variable",))):
            return [problem.instead(part, above(part.args[0] * sign, 0)) for sign in (1, -1)]
    return None


def close_sum(problem: Problem) -> Branches | None:
    for atom in problem.atoms("sum", "product"):
        if atom.kind == "sum" and (form := sums.simpler(atom)) is not None:
            return problem.split(atom, [(TRUE, form)])
        if not problem.facts.shows(atom.args[1] - atom.args[0]):
            filled = at_least(atom.args[1], atom.args[0])
            if filled not in (TRUE, *problem.parts):
                return problem.split(
                    atom, [(negate(filled), constant(int(atom.kind == "product"))), (filled, atom.poly)]
                )
    return None


def align_sums(problem: Problem) -> Branches | None:
    """Take one term off a sum or product that goes a little further than another. `close_sum` left none empty."""
    for long, short in permutations(problem.atoms("sum", "product"), 2):
        gaps = [short.args[0] - long.args[0], long.args[1] - short.args[1]]
        if (long.kind, long.args[2]) != (short.kind, short.args[2]):
            continue
        for end, gap in enumerate(gaps):
            if gap.is_constant and 0 < gap.offset <= MAX_EXPANDED:
                index, (low, high, _) = fresh(long.free), long.args
                rest = fold(long.kind, index, low + 1 - end, high - end, instance(long, index.poly))
                term, is_sum = instance(long, long.args[end]), long.kind == "sum"
                cases = [(at_least(high, low), rest + term if is_sum else rest * term)]
                return problem.split(long, [*cases, (above(low, high), ZERO if is_sum else ONE)])
    return None


def eliminate_sum(problem: Problem) -> Branches | None:
    """An equation that is linear in a sum or product, such as an induction's hypothesis, removes it elsewhere."""
    for part in problem.facts.relations:
        atoms = [atom for atom in part.args[0].atoms if atom.kind in ("sum", "product")]
        if part.kind == "=" and atoms and (line := part.args[0].linear_in(atoms[-1])):
            others = both(*(other for other in problem.parts if other != part))
            if atoms[-1] in others.key:
                solved = substitute(others, {atoms[-1]: -line[1] * inverse(line[0])})
                free = both(equal(line[0], 0), equal(line[1], 0))
                return [Branch(both(solved, relation("!=", line[0]), part)), Branch(both(others, free))]
    return None


def expand_binomial(problem: Problem) -> Branches | None:
    for atom in problem.atoms("binomial"):
        if problem.facts.order_contradicts():
            return []
        return problem.split(atom, binomial_cases(*atom.args))
    return None


def expand_power(problem: Problem) -> Branches | None:
    for atom in problem.atoms("power"):
        base, exponent = atom.args
        if (cases := power_cases(base, exponent)) is not None:
            return problem.split(atom, cases)
        if not problem.facts.shows(base) and (natural := at_least(base, 0)) not in (TRUE, *problem.parts):
            mirrored = power(-ONE, exponent) * power(-base, exponent)
            return problem.split(atom, [(natural, atom.poly), (negate(natural), mirrored)])
    return None


def clear_denominators(problem: Problem) -> Branches | None:
    atoms = list(dict.fromkeys(a for r in problem.facts.relations for a in r.args[0].atoms if a.kind == "inverse"))

    def multiplied(statement: Poly, atom: Atom, sign: int) -> Poly:
        def part_of(part: Poly) -> Poly:
            if part.kind not in RELATIONS or atom not in part.args[0].atoms:
                return part
            numerator, degree = cleared(part.args[0], atom)
            return relation(part.kind, numerator * sign**degree)

        return both(*map(part_of, conjuncts(statement)))

    if positive := [atom for atom in atoms if problem.facts.shows(atom.args[0], strictly=True)]:
        statement = both(problem.statement, *(above(atom.args[0], 0) for atom in positive))
        return [Branch(reduce(lambda statement, atom: multiplied(statement, atom, 1), positive, statement))]
    for atom in atoms:
        signed = [both(multiplied(problem.statement, atom, sign), above(atom.args[0] * sign, 0)) for sign in (1, -1)]
        return [*map(Branch, signed), *problem.split(atom, [(equal(atom.args[0], 0), ZERO)])]
    return None


def align_factorials(problem: Problem) -> Branches | None:
    for large, small in permutations(problem.atoms("factorial"), 2):
        gap, natural = large.args[0] - small.args[0], at_least(small.args[0], 0)
        if gap.is_constant and 0 < gap.offset <= MAX_EXPANDED:
            value = small.poly * falling(large.args[0], int(gap.offset))
            return [*problem.split(large, [(natural, value)]), *problem.split(small, [(negate(natural), ONE)])]
    return None


def solve_in_one_variable(problem: Problem) -> Branches | None:
    """A relation in one variable, which is not negative, becomes a choice of intervals."""
    for part in problem.facts.relations:
        if len(part.free) != 1:
            continue
        index, poly = variable(*part.free), part.args[0]
        if poly.linear_in(index) and poly.atoms == (index,):
            continue
        if (series := signs.series(poly, index)) is not None and problem.facts.shows(index.poly):
            runs = signs.runs(series)
            ends = [*(above(constant(start), index.poly) for start, _ in runs[1:]), TRUE]
            spans = [
                both(at_least(index.poly, start), end)
                for (start, sign), end in zip(runs, ends, strict=True)
                if relation(part.kind, constant(sign)) == TRUE
            ]
            return [problem.instead(part, either(*spans))]
    return None


def residue_classes(problem: Problem) -> Branches | None:
    for atom in problem.atoms("floor"):
        for x in problem.variables:
            is_curved = problem.variables == [x] and atom.args[0].linear_in(x) is None
            if 1 < (modulus := period(atom, x)) <= (MAX_LONG_PERIOD if is_curved else MAX_PERIOD):
                return (problem.changed(x, x.poly * modulus + r) for r in range(modulus))
    return None


def reduce_exponential(problem: Problem) -> Branches | None:
    """Under a floor with denominator d: if b * b = b modulo d, then b^n = b modulo d for every n >= 1."""
    for atom in problem.atoms("floor"):
        [inside] = atom.args
        powers = [(factor, degree) for monomial in inside.terms for factor, degree in monomial if not factor.is_whole]
        if not powers or not all(f.kind == "exp" and d > 0 and problem.facts.shows(f.args[1]) for f, d in powers):
            continue
        (factor, degree), modulus = powers[0], inside.denominator
        x = next((x for x in problem.variables if x.poly == factor.args[1]), None)
        residues = [pow(int(factor.args[0].offset), degree * step, modulus) for step in range(1, MAX_EXPANDED + 1)]
        step = next((step for step, b in enumerate(residues, 1) if b * b % modulus == b), None)
        if x is None or step is None:
            continue
        if step > 1:
            return [problem.changed(x, x.poly * step + r) for r in range(step)]
        excess = inside.by_degree(factor)[degree] * (factor.poly**degree - residues[0])
        condition = both(at_least(x.poly, 1), *(at_least(f.args[1], 0) for f, _ in powers))
        return [problem.changed(x, ZERO), *problem.split(atom, [(condition, floor(inside - excess) + excess)])]
    return None


def refute_by_products(problem: Problem) -> Branches | None:
    return [] if problem.facts.order_contradicts() or problem.facts.products_contradict() else None


def try_each(problem: Problem, most: int = 16) -> Branches | None:
    spans = [(x, span) for x in problem.variables if (span := problem.span(x, most)) is not None]
    if not spans:
        return None
    x, span = min(spans, key=lambda entry: len(entry[1]))
    return (problem.changed(x, constant(value)) for value in span)


def name_floor(problem: Problem) -> Branches | None:
    for atom in problem.atoms("floor"):
        name = fresh(problem.statement.free).poly
        return [Branch(both(substitute(problem.statement, {atom: name}), is_floor(name, atom.args[0])))]
    return None


def move_to_origin(problem: Problem) -> Branches | None:
    """Change variables until each starts at 0, so that a sum of positive terms is seen to be positive."""
    loose = [x for x in problem.variables if at_least(x.poly, 0) not in problem.parts]
    for x in loose:
        if starts := [-b.offset for _, a, b in problem.lines(x) if a == 1 and b.is_constant]:
            return [problem.changed(x, x.poly + max(starts))]
    for x in loose:
        natural = at_least(x.poly, 0)
        return [Branch(both(problem.statement, natural)), problem.changed(x, -x.poly - 1, natural)]
    for x in problem.variables:
        for _, slope, rest in problem.lines(x):
            plain = all(atom.kind == "variable" for atom in rest.atoms) and rest.is_whole
            if slope == 1 and plain and rest.terms and all(c < 0 for c in rest.terms.values()):
                others = problem.instead(at_least(x.poly, 0), TRUE).statement  # x >= -rest implies it
                return [Branch(substitute(others, {x: x.poly - rest}), {x: x.poly - rest})]
    return None


def least_solution(problem: Problem, index: Atom) -> Branches | None:
    """Induction. If the index is bounded below, some solution is no solution with the index one less."""
    if not any(slope > 0 for _, slope, _ in problem.lines(index)):
        return None
    parts = sorted((part for part in problem.parts if index.name in part.free), key=lambda part: len(part.key))
    earlier = substitute(both(*parts), {index: index.poly - 1})
    return [Branch(both(problem.statement, negate(earlier)))]


def compare(problem: Problem, left: Poly, right: Poly) -> Branches:
    return [Branch(both(problem.statement, order)) for order in (at_least(left, right), above(right, left))]


def termwise(problem: Problem) -> Iterator[Poly]:
    """Consequences. If sums of one length are together above a bound, or differ from it, so does some term's share.

    The terms are paired off from either end of each sum.
    """
    index = fresh(problem.statement.free).poly
    for part in problem.facts.relations:
        poly = part.args[0]
        totals = [atom for atom in poly.atoms if atom.kind == "sum"]
        lengths = list(dict.fromkeys(atom.args[1] - atom.args[0] + 1 for atom in totals))
        if part.kind == "=" or len(lengths) != 1 or not problem.facts.shows(lengths[0] - 1):
            continue
        lines = [poly.linear_in(atom) for atom in totals]
        if any(line is None or any(atom in line[0].key for atom in totals) for line in lines):
            continue
        for backwards in islice(product((False, True), repeat=len(totals)), 4):
            shares = {
                atom: instance(atom, atom.args[1] - index if back else atom.args[0] + index) * lengths[0]
                for atom, back in zip(totals, backwards, strict=True)
            }
            term = both(at_least(index, 0), above(lengths[0], index), relation(part.kind, substitute(poly, shares)))
            yield problem.instead(part, term).statement


NORMALISING: tuple[Rule, ...] = (
    split_piecewise,
    split_choice,
    split_unequal,
    close_sum,
    align_sums,
    eliminate_sum,
    expand_binomial,
    expand_power,
    clear_denominators,
    align_factorials,
    solve_in_one_variable,
    residue_classes,
    reduce_exponential,
)
