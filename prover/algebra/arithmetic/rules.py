"""Rules that take a conjunction apart. It has a solution exactly if one of the branches that a rule gives has one."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from itertools import permutations

from prover.algebra.arithmetic import signs, sums
from prover.algebra.arithmetic.cases import (
    Cases,
    binomial_cases,
    cleared,
    period,
    piecewise,
    power_cases,
    without_maximum,
)
from prover.algebra.arithmetic.elimination import is_floor
from prover.algebra.arithmetic.facts import Facts
from prover.algebra.arithmetic.logic import above, at_least, both, conjuncts, either, equal, negate, relation
from prover.algebra.arithmetic.polynomial import FALSE, ONE, TRUE, ZERO, Atom, Poly, constant, fresh, variable
from prover.algebra.arithmetic.terms import MAX_EXPANDED, falling, floor, fold, instance, inverse, power, substitute

MAX_PERIOD = 32


@dataclass(frozen=True)
class Branch:
    statement: Poly
    values: dict[Atom, Poly] = field(default_factory=dict)  # old variables in terms of the branch's own


Branches = Iterable[Branch]


class Problem:
    def __init__(self, statement: Poly) -> None:
        self.statement = statement
        self.parts = conjuncts(statement)
        self.variables = [variable(name) for name in sorted(statement.free)]
        self.facts = Facts(self.parts)

    def atoms(self, *kinds: str) -> list[Atom]:
        return [atom for atom in self.facts.atoms if atom.kind in kinds]

    def instead(self, part: Poly, new: Poly) -> Branch:
        return Branch(both(*(new if other == part else other for other in self.parts)))

    def changed(self, index: Atom, value: Poly, condition: Poly = TRUE) -> Branch:
        return Branch(both(substitute(self.statement, {index: value}), condition), {index: value})

    def split(self, atom: Atom, cases: Cases) -> Iterator[Branch]:
        for condition, value in cases:
            if condition != FALSE and Facts(conjuncts(both(*self.facts.relations, condition))).point() is not None:
                yield Branch(both(substitute(self.statement, {atom: value}), condition))

    def lines(self, index: Atom) -> Iterator[tuple[Poly, int, Poly]]:
        """(part, a, b) for each part that says a * index + b >= 0 with a constant a."""
        for part in self.facts.relations:
            if part.kind == ">=" and (line := part.args[0].linear_in(index)) and line[0].is_constant:
                yield part, int(line[0].offset), line[1]

    def span(self, index: Atom, most: int) -> range | None:
        """The values of a variable that evidently has at most so many."""
        starts = [-int(b.offset) for _, a, b in self.lines(index) if a == 1 and b.is_constant]
        if not starts or not self.facts.shows(-index.poly + (max(starts) + most - 1)):
            return None
        low = max(starts)
        return range(low, signs.first_after(low, low + most, lambda end: self.facts.shows(-index.poly + (end - 1))))


Rule = Callable[[Problem], Branches | None]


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


def split_unequal(problem: Problem) -> Branches | None:
    for part in problem.facts.relations:
        if part.kind == "!=":
            return [problem.instead(part, above(part.args[0] * sign, 0)) for sign in (1, -1)]
    return None


def split_linear_unequal(problem: Problem) -> Branches | None:
    return split_unequal(problem) if problem.facts.is_linear else None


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


def clear_denominator(problem: Problem) -> Branches | None:
    atom = next((a for part in problem.facts.relations for a in part.args[0].atoms if a.kind == "inverse"), None)
    if atom is None:
        return None

    def multiplied(part: Poly, sign: int) -> Poly:
        if part not in problem.facts.relations or atom not in part.args[0].atoms:
            return part
        numerator, degree = cleared(part.args[0], atom)
        return relation(part.kind, numerator * sign**degree)

    def branches() -> Iterator[Branch]:
        for sign in (1, -1):
            yield Branch(both(*(multiplied(part, sign) for part in problem.parts), above(atom.args[0] * sign, 0)))
        yield from problem.split(atom, [(equal(atom.args[0], 0), ZERO)])

    if problem.facts.shows(atom.args[0], strictly=True):
        return [next(branches())]
    return branches()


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


def residue_classes(problem: Problem, most: int = MAX_PERIOD) -> Branches | None:
    for atom in problem.atoms("floor"):
        for x in problem.variables:
            if 1 < (modulus := period(atom, x)) <= most:
                return (problem.changed(x, x.poly * modulus + r) for r in range(modulus))
    return None


def reduce_exponential(problem: Problem) -> Branches | None:
    """Under a floor with denominator d: if b * b = b modulo d, then b^n = b modulo d for every n >= 1."""
    for atom in problem.atoms("floor"):
        [inside] = atom.args
        for factor, degree in (pair for monomial in inside.terms for pair in monomial if pair[0].kind == "exp"):
            x = factor.args[1].atoms[0]
            if x.kind != "variable" or factor.args[1] != x.poly or not problem.facts.shows(x.poly):
                continue
            if not all(
                a.is_whole or (a.kind == "exp" and d > 0 and problem.facts.shows(a.args[1]))
                for m in inside.terms
                for a, d in m
            ):
                continue
            modulus, base = inside.denominator, int(factor.args[0].offset)
            for step in range(1, MAX_EXPANDED + 1):
                residue = pow(base, degree * step, modulus)
                if residue * residue % modulus != residue:
                    continue
                if step > 1:
                    return [problem.changed(x, x.poly * step + r) for r in range(step)]
                parts = inside.by_degree(factor)
                excess = parts[degree] * (factor.poly**degree - residue)
                reduced = problem.split(atom, [(at_least(x.poly, 1), floor(inside - excess) + excess)])
                return [problem.changed(x, ZERO), *reduced]
    return None


def refute_by_products(problem: Problem) -> Branches | None:
    return [] if problem.facts.products_contradict() else None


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


RULES: tuple[Rule, ...] = (
    split_piecewise,
    split_choice,
    split_linear_unequal,
    close_sum,
    align_sums,
    eliminate_sum,
    expand_binomial,
    expand_power,
    clear_denominator,
    align_factorials,
    solve_in_one_variable,
    residue_classes,
    reduce_exponential,
    refute_by_products,
    try_each,
    name_floor,
    move_to_origin,
)
