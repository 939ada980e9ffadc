"""Strips, polynomial counts and balls: the user's identity as it stands, or else a formula of our own to cite."""

import math
import random
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from prover.backends import process
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Binder, Node, Variable, sort_of, substitute, walk
from prover.kernel.codec import encode_node
from prover.kernel.rules.lemmas.scope import Span
from prover.kernel.rules.terms import INFINITY, Term, add, apply, both, mul, op, plain, sub, tree
from prover.kernel.rules.theorems.geometry import either
from prover.kernel.rules.theorems.recurrence import Identity
from prover.kernel.rules.theorems.sequences import Sequence, board_in, runs_of, sequence_of, sides_of
from prover.kernel.step import TRUE, Rejected, Step, require
from prover.kernel.trees import free_variables, plain_value, replaced
from prover.search import tuning
from prover.search.formulas import jobs
from prover.search.names import unused_names
from prover.search.recurrences import shortest_recurrence
from prover.search.tactic import ProofContext
from prover.search.theorems.requests import BOTH, Citation, Lack
from prover.search.theorems.residues import linear_by_residues

ENGINE = "algebra"
_MERSENNE = (127, 521, 2281, 4423)  # exponents of primes


@lru_cache(maxsize=8)
def _weights(term: Node) -> list[int]:
    """The recurrence of a count's vectors, from a random form on them. Large weights need a large prime."""
    runs, sign = runs_of(term)
    if sign is not None:
        raise Rejected("the term is no count")
    rng, form, values, vectors = random.Random(0), dict[int, int](), list[int](), runs.vectors()
    while len(values) < 2 * tuning.Theorems.longest_recurrence:
        for vector in islice(vectors, max(24, len(values) // 2)):
            form |= {state: rng.getrandbits(64) for state in vector.keys() - form.keys()}
            values.append(sum(form[state] * ways for state, ways in vector.items()))
        for prime in (2**exponent - 1 for exponent in _MERSENNE):
            found = shortest_recurrence([value % prime for value in values], prime)
            if 2 * len(found) + 4 > len(values):
                break
            if runs.obeying(weights := [w - prime * (2 * w > prime) for w in found] or [0]):
                return weights
    raise TooLarge(f"the strip's recurrence has more than {tuning.Theorems.longest_recurrence} terms")


def prove_identity(claim: Binder, context: ProofContext, weights: Callable[[Node], list[int]] = _weights) -> bool:
    """Admit the claim, or the case that refutes it. True if the claim was admitted.

    `weights` gives the recurrence of each term on a strip, or rejects the term. The default takes only counts.
    """
    recurrences: list[list[int]] = []

    def recorded(term: Node) -> list[int]:
        recurrences.append(weights(term))
        return recurrences[-1]

    try:
        failure = (identity := Identity(claim, recorded)).sequences and identity.first_failure(context.evaluator)
    except (Rejected, BadInput, Undecided):
        return False
    if failure is None:
        context.credit(ENGINE)
        context.admit(Step("recurrence", claim, TRUE, {"recurrences": recurrences}))
    elif failure and context.truth(claim.instance, {claim.variable: (member := failure[claim.variable])}) is False:
        context.decide_by_case(claim, member, first=len(failure) == 1)
    return failure is None


def _with_letters(term: Node) -> tuple[Node, dict[Node, Variable]]:
    """The term with a letter for each size that has a variable, or if it has none for its longest side."""
    bound = {part.variable for part in walk(term) if isinstance(part, Binder)}
    letters = map(Variable, unused_names("nmlkjih", bound))
    match term:
        case Apply("size", (Apply("reach", (*place, moves)),)):
            return op("size", Apply("reach", (*place, letter := next(letters)))), {moves: letter}
    sides, example = sides_of(board := board_in(term))
    varying = list(dict.fromkeys(filter(free_variables, sides))) or [sides[example.index(max(example))]]
    names = dict(zip(varying, letters, strict=False))
    box = next(part for part in walk(board) if isinstance(part, Apply) and part.name in ("box", "cube"))
    count = len(box.args) if box.name == "box" else 1
    general = Apply(box.name, (*(names.get(side, side) for side in box.args[:count]), *box.args[count:]))
    return replaced(term, {board: replaced(board, {box: general})}), names


def _interpolated(letters: list[Variable], start: int, degree: int, value: Callable[[tuple[int, ...]], int]) -> Term:
    """By Newton's forward differences, in each letter up to this degree."""
    terms: list[Term] = []
    for orders in product(range(degree + 1), repeat=len(letters)):
        difference = sum(
            value(tuple(start + i for i in steps))
            * math.prod((-1) ** (j - i) * math.comb(j, i) for i, j in zip(steps, orders, strict=True))
            for steps in product(*(range(j + 1) for j in orders))
        )
        factors = (sub(letter, start + i) for letter, j in zip(letters, orders, strict=True) for i in range(j))
        terms.append(mul(plain(op("/", difference, math.prod(map(math.factorial, orders)))), *factors))
    return add(*terms)


def _eventually_periodic(found: Sequence, n: Variable, is_truth: bool) -> tuple[int, Node]:
    """From where a formula for a strip holds, and that formula. A few early values are listed as exceptions."""
    value, full = found.value, found.growth.period
    assert value
    places = range(found.start, found.start + 2 * full)
    period = next(p for p in range(1, full + 1) if len({value(x + p) - value(x) for x in places}) == 1)
    formula = linear_by_residues(n, period, lambda x: int(value(x)), found.start)
    start, exceptions = found.start, dict[int, int]()
    with suppress(Rejected):
        while start > 1 and len(exceptions) < tuning.Theorems.most_exceptions:
            if value(start - 1) != plain_value(substitute(tree(formula), {n.name: start - 1})):
                exceptions[start - 1] = int(value(start - 1))
            start -= 1
    if is_truth:
        residues = sorted({x % period for x in places if value(x)})
        usual = either(*(op("=", op("mod", n, period), residue) for residue in residues))
        failing = (op("!=", n, x) for x, holds in sorted(exceptions.items()) if not holds)
        return start, either(
            both(usual, *failing), *(op("=", n, x) for x, holds in sorted(exceptions.items()) if holds)
        )
    for x, exception in exceptions.items():
        formula = apply("if", op("=", n, x), exception, formula)
    return start, tree(formula)


def _no_count(strip: Node) -> list[int]:
    """The `weights` that take any term on a strip but a count. The others need no recurrence."""
    require(runs_of(strip)[1] is not None, "a count on a strip may have no formula")
    return []


def _polynomial(context: ProofContext, term: Node, letters: list[Variable], found: Sequence) -> Node:
    def value(sizes: tuple[int, ...]) -> int:
        case = {letter.name: size for letter, size in zip(letters, sizes, strict=True)}
        return found.value(*sizes) if found.value else int(context.evaluator.exact(term, case))

    degree = found.growth.degree * max(map(found.sizes.count, letters))
    return process.call(jobs.tidy, tree(_interpolated(letters, found.start, degree, value)))


def polynomial_of(context: ProofContext, count: Node) -> tuple[Node, list[Node], int]:
    """The polynomial of a count of shapes, the sizes that it is in, and the size from which it should hold."""
    term, names = _with_letters(count)
    found = sequence_of(term, _no_count, {})
    require(found.value is None, "the term is no count of shapes")
    formula = _polynomial(context, term, list(names.values()), found)
    return replaced(formula, {letter: size for size, letter in names.items()}), list(names), found.start


def formula_for(context: ProofContext, lack: Lack) -> Iterator[Citation]:
    """Prove a formula for the term, from its first values."""
    term, names = _with_letters(lack.term)
    letters, found = list(names.values()), sequence_of(term, _no_count, {})
    is_truth = sort_of(term, {letter.name: "number" for letter in letters}) == "truth"
    if found.value and not (isinstance(term, Apply) and term.name == "size"):
        start, formula = _eventually_periodic(found, letters[0], is_truth)
    else:
        start, formula = found.start, _polynomial(context, term, letters, found)
    claim: Any = Apply("iff" if is_truth else "=", (term, formula))
    for letter in reversed(letters):
        claim = Span(letter.name, start, INFINITY).over(claim)
    if context.ledger.fact(claim) or prove_identity(claim, context, _no_count):
        for truth in BOTH if is_truth else [None]:
            yield Citation("known", lack.term, [encode_node(claim), truth], (not truth,) if is_truth else BOTH)
