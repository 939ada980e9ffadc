"""Exact formulas under construction: rational combinations of products of opaque trees.

Only the ring's laws are used, so a `Terms` and its tree have the same value wherever its atoms have one.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from functools import reduce
from itertools import count, pairwise

from chess_encodings.clock import tick
from prover.kernel.arithmetic import OPERATIONS
from prover.kernel.claim import Apply, Binder, Node, Number, Variable, literal, walk
from prover.kernel.printer import text
from prover.kernel.trees import free_variables, value_of

MAX_EXPANSION = 64  # the longest sum, and the highest power of a sum, that is written out
Monomial = frozenset[tuple[Node, int]]  # atoms with their exponents, which are not zero


class NoForm(Exception):
    """No lemma covers this case."""


class Terms:
    def __init__(self, parts: Iterable[tuple[Monomial, Fraction]] = ()) -> None:
        gathered: dict[Monomial, Fraction] = {}
        for monomial, coefficient in parts:
            tick()
            gathered[monomial] = gathered[monomial] + coefficient if monomial in gathered else coefficient
        self.parts: Mapping[Monomial, Fraction] = {monomial: c for monomial, c in gathered.items() if c}

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Terms | int) and self.parts == lift(other).parts

    def __hash__(self) -> int:
        return hash(frozenset(self.parts.items()))

    def __add__(self, other: "Operand") -> "Terms":
        return Terms([*self.parts.items(), *lift(other).parts.items()])

    def __sub__(self, other: "Operand") -> "Terms":
        return self + lift(other) * -1

    def __mul__(self, other: "Operand") -> "Terms":
        return Terms((_times(a, b), x * y) for b, y in lift(other).parts.items() for a, x in self.parts.items())

    def __truediv__(self, other: "Operand") -> "Terms":
        return self * lift(other) ** -1

    def __pow__(self, power: "Operand") -> "Terms":
        """If the exponent is not a number, then the caller sees to it that it is positive where the base is 0."""
        exponent = lift(power)
        if exponent.is_constant and len(self.parts) <= 1:
            times = exponent.whole
            [(monomial, coefficient)] = self.parts.items() or [(frozenset(), Fraction(0))]
            raised = frozenset((part, e * times) for part, e in monomial if times)
            return Terms([(raised, Fraction(OPERATIONS["^"](coefficient, times)))])
        if exponent.is_constant and exponent.whole < 0:
            return atom(self.tree()) ** exponent
        if exponent.is_constant and exponent.whole <= MAX_EXPANSION:
            return product([self] * exponent.whole)
        if self in (0, 1):
            return self
        shift = math.floor(exponent.constant) if self.is_constant else 0
        return atom(Apply("^", (self.tree(), (exponent - shift).tree()))) * self**shift

    @property
    def constant(self) -> Fraction:
        return self.parts.get(frozenset(), Fraction(0))

    @property
    def is_constant(self) -> bool:
        return not any(self.parts)

    @property
    def whole(self) -> int:
        if not self.is_constant or self.constant.denominator != 1:
            raise NoForm
        return self.constant.numerator

    @property
    def atoms(self) -> set[Node]:
        return {part for monomial in self.parts for part, _ in monomial}

    @property
    def is_integer(self) -> bool:
        """Whether it plainly is an integer when its variables are."""
        return all(
            c.denominator == 1 and all(e > 0 and _is_integer(part) for part, e in monomial)
            for monomial, c in self.parts.items()
        )

    def tree(self) -> Node:
        """As one fraction, with the terms of highest degree first, but for a positive one in the lead."""
        if self.is_constant:
            return literal(self.constant if self.constant.denominator > 1 else self.constant.numerator)
        below: Counter[Node] = Counter()
        for monomial in self.parts:
            below |= Counter({part: -e for part, e in monomial})
        scale, divisor = math.lcm(*(c.denominator for c in self.parts.values())), frozenset(below.items())
        terms = [(_times(monomial, divisor), int(c * scale)) for monomial, c in self.parts.items()]
        terms.sort(key=lambda term: (-_degree(term[0]), -_growth(term[0]), _by_text(_term(term[0], 1))))
        terms.insert(0, terms.pop(next((i for i, (_, c) in enumerate(terms) if c > 0), 0)))
        signed = [_term(m, c) if c > 0 else Apply("neg", (_term(m, -c),)) for m, c in terms]
        above = signed[0] if len(signed) == 1 else Apply("+", tuple(signed))
        return Apply("/", (above, _term(divisor, scale))) if divisor or scale > 1 else above


Operand = Terms | int | Fraction


def _times(a: Monomial, b: Monomial) -> Monomial:
    if not a or not b:
        return a or b
    exponents = dict(a)
    for part, e in b:
        exponents[part] = exponents.get(part, 0) + e
    return frozenset(item for item in exponents.items() if item[1])


def _by_text(node: Node) -> tuple[int, str]:
    return len(words := text(node)), words


def _degree(monomial: Monomial) -> int:
    """A long sum counts as less than a number, so that it is written last."""
    return sum(-1 if isinstance(part, Binder) else e for part, e in monomial)


def _growth(monomial: Monomial) -> Fraction:
    """The product of the bases of its exponentials."""
    bases = (part.args[0] for part, _ in monomial if isinstance(part, Apply) and part.name == "^")
    return math.prod((value_of(base) for base in bases if not free_variables(base)), start=Fraction(1))


def _term(monomial: Monomial, coefficient: int) -> Node:
    ordered = sorted(monomial, key=lambda item: _by_text(item[0]))
    factors = [part if e == 1 else Apply("^", (part, Number(e))) for part, e in ordered]
    if coefficient != 1 or not factors:
        factors.insert(0, Number(coefficient))
    return factors[0] if len(factors) == 1 else Apply("*", tuple(factors))


def _is_integer(node: Node) -> bool:
    match node:
        case Apply("min" | "max" | "mod" | "abs", args):
            return all(terms_of(argument).is_integer for argument in args)
    return isinstance(node, Variable) or (isinstance(node, Apply) and node.name in ("floor", "ceil", "binomial"))


def lift(value: Operand) -> Terms:
    return value if isinstance(value, Terms) else Terms([(frozenset(), Fraction(value))])


def atom(node: Node) -> Terms:
    return Terms([(frozenset({(node, 1)}), Fraction(1))])


def total(values: Iterable[Operand]) -> Terms:
    return Terms(part for value in values for part in lift(value).parts.items())


def product(values: Iterable[Operand]) -> Terms:
    return reduce(Terms.__mul__, values, lift(1))


def terms_of(node: Node) -> Terms:
    if not free_variables(node):
        value = value_of(node)
        if isinstance(value, float):
            raise NoForm
        return lift(value)
    match node:
        case Apply("+", args):
            return total(map(terms_of, args))
        case Apply("*", args):
            return product(map(terms_of, args))
        case Apply("neg", (operand,)):
            return terms_of(operand) * -1
        case Apply("/", (above, below)):
            return terms_of(above) / terms_of(below)
        case Apply("^", (base, exponent)) if not free_variables(exponent) or terms_of(base) != 0:
            return terms_of(base) ** terms_of(exponent)
    return atom(node)


def floor(value: Terms) -> Terms:
    if value.is_constant:
        return lift(math.floor(value.constant))
    return value if value.is_integer else atom(Apply("floor", (value.tree(),)))


def least(values: Iterable[Terms]) -> Terms:
    """The minimum. Of two values that differ by a number, only the smaller is kept."""
    offsets: dict[Terms, Fraction] = {}
    for value in values:
        varying = value - value.constant
        offsets[varying] = min(offsets.get(varying, value.constant), value.constant)
    kept = [varying + offset for varying, offset in offsets.items()]
    return kept[0] if len(kept) == 1 else atom(Apply("min", tuple(sorted((v.tree() for v in kept), key=_by_text))))


def binomial(top: Terms, chosen: Operand) -> Terms:
    """For `top` >= 0."""
    chosen = lift(chosen)
    if top.is_constant and chosen.is_constant:
        return lift(Fraction(OPERATIONS["binomial"](top.whole, chosen.whole)))
    for few in (chosen, top - chosen):
        if few.is_constant and 0 <= few.whole <= MAX_EXPANSION:
            return product(top - i for i in range(few.whole)) / math.factorial(few.whole)
    return atom(Apply("binomial", (top.tree(), chosen.tree())))


def series(term: Callable[[Terms], Terms], first: Operand, last: Terms) -> Terms:
    """term(first) + ... + term(last), for last >= first - 1. A polynomial is summed by Newton's forward differences."""
    start, length = lift(first), last - first + 1
    if length.is_constant and length.whole <= MAX_EXPANSION:
        return total(term(start + i) for i in range(length.whole))
    nameless = Variable("")
    general = term(atom(nameless))
    exponents = [dict(monomial).get(nameless, 0) for monomial in general.parts]
    if min(exponents, default=0) >= 0 and not any("" in free_variables(part) for part in general.atoms - {nameless}):
        row, found = [term(start + i) for i in range(max(exponents, default=0) + 1)], lift(0)
        ways = lift(1)
        for order in range(len(row)):
            ways = ways * (length - order) / (order + 1)
            found, row = found + row[0] * ways, [b - a for a, b in pairwise(row)]
        return found
    taken = {part.name for whole in (general, start, last) for part in walk(whole.tree()) if isinstance(part, Variable)}
    name = next(name for primes in count() for letter in "ijtuvw" if (name := letter * (primes + 1)) not in taken)
    return atom(
        Binder("sum", name, Apply("range", (start.tree(), last.tree())), None, term(atom(Variable(name))).tree())
    )
