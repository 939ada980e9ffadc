"""Rules that take a conjunction apart. It has a solution exactly if one of the branches that a rule gives has one."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from itertools import permutations

from prover.kernel.polynomials.logic import above, at_least, both, conjuncts, equal, negate
from prover.kernel.polynomials.polynomial import ONE, RELATIONS, TRUE, Atom, Poly, constant, fresh, variable
from prover.kernel.polynomials.terms import MAX_EXPANDED, floor, instance, inverse, substitute
from prover.search import tuning
from prover.search.arithmetic import proofs, sign_proofs, signs, sums
from prover.search.arithmetic.cases import binomial_cases, period, piecewise, power_cases, without_maximum
from prover.search.arithmetic.coefficients import by_degree, linear_in
from prover.search.arithmetic.elimination import is_floor
from prover.search.arithmetic.facts import is_plain, with_floors
from prover.search.arithmetic.problem import Branch, Branches, Problem, Rule, closed
from prover.search.arithmetic.products import refuted_by_order, refuted_by_products
from prover.search.arithmetic.proofs import axiom, chain, combine, let, rewrite, substitution
from prover.search.arithmetic.reasoning import Case, follows, identity, sides, solved, without_inverse


def solve_equation(problem: Problem) -> Branches | None:
    inequalities = [part.args[0] for part in problem.facts.relations if part.kind == ">="]
    tight = [poly for poly in inequalities if len(poly.terms) < 9 and -poly in inequalities]
    for poly in [*(part.args[0] for part in problem.facts.relations if part.kind == "="), *tight]:
        lines = [(x, line) for x in reversed(problem.variables) if (line := linear_in(poly, x)) and line[0].is_constant]
        for x, (slope, rest) in sorted(lines, key=lambda entry: abs(int(entry[1][0].offset))):
            if all(atom.kind == "variable" for atom in rest.atoms):
                value, equation = floor(-rest * inverse(slope)), equal(poly, 0)
                stated = chain() if equation in problem.parts else axiom("antisymmetry", poly)
                return [problem.changed(x, value, x.poly, chain(stated, follows(equal(x.poly, value), equation)))]
    return None


def drop_maximum(problem: Problem) -> Branches | None:
    plain = [without_maximum(part) for part in problem.parts]
    if not any(plain):
        return None
    statement = both(*(new[0] if new else part for part, new in zip(problem.parts, plain, strict=True)))
    return [Branch(statement, chain(*(new[1] for new in plain if new)))]


def alternatives(problem: Problem, choice: Poly) -> Iterator[Branch]:
    """A later alternative may assume that the earlier inequalities fail."""
    failed: list[Poly] = []
    for option in choice.args:
        yield Branch(problem.instead(choice, both(option, *failed)), assumption=option)
        if option.kind in (">=", ">", "!="):
            failed.append(negate(option))


def split_choice(problem: Problem) -> Branches | None:
    choices = [part for part in problem.parts if part.kind == "or"]
    return alternatives(problem, min(choices, key=lambda choice: len(choice.args))) if choices else None


def split_piecewise(problem: Problem) -> Branches | None:
    for atom in problem.facts.atoms:
        if cases := piecewise(atom):
            return problem.split(cases)
    return None


def split_unequal(problem: Problem, nonlinear: bool = False) -> Branches | None:
    """A nonlinear `!=` waits, as it may be an identity that a normal form settles at once."""
    for part in problem.facts.relations:
        if part.kind == "!=" and (nonlinear or problem.facts.is_linear or is_plain(part.args[0].terms, ("variable",))):
            return [Branch(problem.instead(part, side), assumption=side) for side in sides(part)]
    return None


def _about_range(name: str, total: Atom, *more: Poly) -> Case:
    index = fresh(total.free).poly
    return identity(f"{name}_{total.kind}", index, total.args[0], total.args[1], instance(total, index), *more)


def close_sum(problem: Problem) -> Branches | None:
    for atom in problem.atoms("sum", "product"):
        if atom.kind == "sum" and (cases := sums.simpler(atom)):
            return problem.split(cases)
        if not problem.facts.shows(atom.args[1] - atom.args[0]):
            filled = at_least(atom.args[1], atom.args[0])
            if filled not in (TRUE, *problem.parts):
                return [*problem.split([_about_range("empty", atom)]), problem.assuming(filled)]
    return None


def align_sums(problem: Problem) -> Branches | None:
    """Take one term off a sum or product that goes a little further than another. `close_sum` left none empty."""
    for long, short in permutations(problem.atoms("sum", "product"), 2):
        if (long.kind, long.args[2]) != (short.kind, short.args[2]):
            continue
        low, high, _ = long.args
        for gap, middle in ((short.args[0] - low, low), (high - short.args[1], high - 1)):
            if gap.is_constant and 0 < gap.offset <= MAX_EXPANDED:
                return problem.split([_about_range("split", long, middle), _about_range("empty", long)])
    return None


def eliminate_sum(problem: Problem) -> Branches | None:
    """An equation that is linear in a sum or product, such as an induction's hypothesis, removes it elsewhere."""
    for part in problem.facts.relations:
        atoms = [atom for atom in part.args[0].atoms if atom.kind in ("sum", "product")]
        if part.kind == "=" and atoms and (line := linear_in(part.args[0], atoms[-1])):
            others = problem.instead(part, TRUE)
            if (total := atoms[-1]) in others.key:
                case, flat = solved(total, *line), equal(line[0], 0)
                removed = both(substitute(others, {total: case.value}), case.condition, part)
                vanishing = combine("=", [(1, [("=", part.args[0])]), (-total.poly, [("=", line[0])])])
                return [
                    Branch(removed, chain(case.lemma, rewrite(total, case.value, conjuncts(others))), case.condition),
                    Branch(both(others, flat, equal(line[1], 0)), vanishing, flat),
                ]
    return None


def expand_binomial(problem: Problem) -> Branches | None:
    for atom in problem.atoms("binomial"):
        if refutation := refuted_by_order(problem.facts):
            return [closed(refutation)]
        return problem.split(binomial_cases(atom))
    return None


def expand_power(problem: Problem) -> Branches | None:
    for atom in problem.atoms("power"):
        base, exponent = atom.args
        if cases := power_cases(base, exponent):
            return problem.split(cases)
        if not problem.facts.shows(base) and (natural := at_least(base, 0)) not in (TRUE, *problem.parts):
            mirrored = identity("power_of_product", base, exponent, -ONE, -base).given(negate(natural))
            return [problem.assuming(natural), *problem.split([mirrored])]
    return None


def _multiplied(statement: Poly, atoms: Sequence[Atom], sign: int, assumption: Poly = TRUE) -> Branch:
    """Without these inverses. The statement says that their arguments have this sign."""
    lemmas = []
    for atom in atoms:
        parts = []
        for part in conjuncts(statement):
            if part.kind in RELATIONS and atom in part.args[0].atoms:
                part, lemma = without_inverse(part, atom, sign)
                lemmas.append(lemma)
            parts.append(part)
        statement = both(*parts)
    return Branch(statement, chain(*lemmas), assumption)


def clear_denominators(problem: Problem) -> Branches | None:
    atoms = list(dict.fromkeys(a for r in problem.facts.relations for a in r.args[0].atoms if a.kind == "inverse"))
    if positive := [atom for atom in atoms if problem.facts.shows(atom.args[0], strictly=True)]:
        return [_multiplied(both(problem.statement, *(above(atom.args[0], 0) for atom in positive)), positive, 1)]
    for atom in atoms:
        signed = [(sign, above(atom.args[0] * sign, 0)) for sign in (1, -1)]
        branches = [_multiplied(both(problem.statement, side), [atom], sign, side) for sign, side in signed]
        return [*branches, *problem.split([identity("inverse_of_zero", *atom.args)])]
    return None


def align_factorials(problem: Problem) -> Branches | None:
    for large, small in permutations(problem.atoms("factorial"), 2):
        if (gap := large.args[0] - small.args[0]).is_constant and 0 < gap.offset <= MAX_EXPANDED:
            return problem.split(
                [identity("factorial_step", *small.args, gap), identity("factorial_base", *small.args)]
            )
    return None


def solve_in_one_variable(problem: Problem) -> Branches | None:
    """A relation in one variable, which is not negative, becomes a choice of intervals."""
    for part in problem.facts.relations:
        if len(part.free) != 1:
            continue
        index, poly = variable(*part.free), part.args[0]
        if linear_in(poly, index) and poly.atoms == (index,):
            continue
        if signs.series(poly, index) is not None and problem.facts.shows(index.poly):
            low, high = problem.ends(index)
            choice, lemma = sign_proofs.intervals(part, index, max(low or 0, 0), high)
            return [Branch(problem.instead(part, choice), lemma)]
    return None


def residue_classes(problem: Problem) -> Branches | None:
    for atom in problem.atoms("floor"):
        for x in problem.variables:
            is_curved = problem.variables == [x] and linear_in(atom.args[0], x) is None
            longest = tuning.Arithmetic.long_period if is_curved else tuning.Arithmetic.period
            if 1 < (modulus := period(atom, x)) <= longest:
                return problem.residues(x, modulus)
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
            return problem.residues(x, step)
        case = _without_multiple(inside, factor, degree, residues[0], [f for f, _ in powers])
        return [*problem.each_value(x, range(1)), *problem.split([case])]
    return None


def _without_multiple(inside: Poly, power: Atom, degree: int, residue: int, powers: list[Atom]) -> Case:
    """Take the whole number c (b^n - residue) out of a floor, where c b^n is in it and b^n is power^degree."""
    (base, n), modulus, c = power.args, inside.denominator, by_degree(inside, power)[degree]
    share = (power.poly**degree - residue) * Fraction(1, modulus)
    rounded, summands, wholeness = with_floors(c * modulus * floor(share), dict.fromkeys(powers))
    shift = identity("floor_shift", inside, c * modulus * share, rounded)
    lemma = chain(
        axiom("idempotent_power", base**degree, n, constant(Fraction(1, modulus))),
        wholeness,
        combine("=", [(c * modulus, [("=", floor(share) - share)]), *summands]),
        shift.lemma,
    )
    return Case(both(at_least(n, 1), *(at_least(f.args[1], 0) for f in powers)), shift.left, shift.value, lemma)


def refute_by_products(problem: Problem) -> Branches | None:
    refutation = refuted_by_order(problem.facts) or refuted_by_products(problem.facts)
    return [closed(refutation)] if refutation else None


def try_each(problem: Problem, most: int = 16) -> Branches | None:
    spans = [(x, span) for x in problem.variables if (span := problem.span(x, most)) is not None]
    return problem.each_value(*min(spans, key=lambda entry: len(entry[1]))) if spans else None


def name_floor(problem: Problem) -> Branches | None:
    for atom in problem.atoms("floor"):
        name, facts = fresh(problem.statement.free), [*problem.parts, *conjuncts(is_floor(atom.poly, *atom.args))]
        lemma = chain(axiom("floor_bounds", *atom.args), let(name, atom.poly), rewrite(atom, name.poly, facts))
        return [Branch(substitute(both(*facts), {atom: name.poly}), lemma)]
    return None


def move_to_origin(problem: Problem) -> Branches | None:
    """Change variables until each starts at 0, so that a sum of positive terms is seen to be positive."""
    loose = [x for x in problem.variables if at_least(x.poly, 0) not in problem.parts]
    for x in loose:
        if (start := problem.ends(x)[0]) is not None:
            return [problem.changed(x, x.poly + start, x.poly - start, chain())]
    for x in loose:
        natural, mirror = at_least(x.poly, 0), -x.poly - 1
        lemma = substitution(x, mirror, mirror, [*problem.parts, negate(natural)])
        mirrored = both(substitute(problem.statement, {x: mirror}), natural)
        return [problem.assuming(natural), Branch(mirrored, lemma, values={x: mirror})]
    for x in problem.variables:
        for _, slope, rest in problem.lines(x):
            plain = all(atom.kind == "variable" for atom in rest.atoms) and rest.is_whole
            if slope == 1 and plain and rest.terms and all(c < 0 for c in rest.terms.values()):
                others, value = problem.instead(at_least(x.poly, 0), TRUE), x.poly - rest  # x >= -rest implies it
                lemma = substitution(x, value, x.poly + rest, conjuncts(others))
                return [Branch(substitute(others, {x: value}), lemma, values={x: value})]
    return None


def least_solution(problem: Problem, index: Atom) -> Branches | None:
    """Induction. If the index is bounded below, some solution is no solution with the index one less."""
    if not (bounds := [part.args[0] for part, slope, _ in problem.lines(index) if slope > 0]):
        return None
    parts = sorted((part for part in problem.parts if index.name in part.free), key=lambda part: len(part.key))
    statement = both(problem.statement, proofs.hypothesis(index, index.poly - 1, parts))
    return [Branch(statement, proofs.induction(index, index.poly - 1, bounds[0], parts))]


def compare(problem: Problem, left: Poly, right: Poly) -> Branches:
    return [problem.assuming(order) for order in (at_least(left, right), above(right, left))]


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
