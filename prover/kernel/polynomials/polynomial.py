"""Polynomials with rational coefficients in atoms. Variables range over the integers.

A statement is a polynomial too: 1, 0, or one atom that is 1 where the statement holds and 0 elsewhere.
"""

import math
from collections.abc import Callable, Iterable
from contextvars import ContextVar
from fractions import Fraction
from functools import cached_property

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from prover.kernel.limits import MAX_BITS

MAX_KEY = 200_000  # characters
MAX_DEGREE = 1000
MAX_TERMS = 200_000
MAX_FACTORS = 10_000_000  # in all the terms of a product, where a long degree counts as many
MAX_PRODUCT = 5_000_000  # pairs of terms in one multiplication, where a long coefficient counts as many
RELATIONS = (">=", ">", "=", "!=")  # of one argument with 0
STATEMENTS = (*RELATIONS, "and", "or", "exists", "for")
Rational = int | Fraction
# Search shares this code, and listens here to count its own work. A listener can stop a calculation, never alter it.
LISTENER: ContextVar[Callable[[int], None] | None] = ContextVar("listener", default=None)


def progress(operations: int) -> None:
    tick()
    if listener := LISTENER.get():
        listener(operations)


def require_small(condition: bool) -> None:
    if not condition:
        raise TooLarge("a polynomial is too large")


class Atom(str):
    """A variable, or a function of polynomials. As a string it spells itself out, which makes comparing fast.

    `name` is that of the variable, or of the one that the atom binds in its last argument. Two atoms are spelt alike
    only if they are the same, so long as no name has a bracket in it.
    """

    kind: str
    args: tuple["Poly", ...]
    name: str
    free: frozenset[str]
    height: int  # of nested binders
    is_whole: bool  # False if it is not evident that every value is an integer

    def __new__(cls, kind: str, args: tuple["Poly", ...] = (), name: str = "") -> "Atom":
        self = super().__new__(cls, f"{kind}[{name}]({','.join(arg.key for arg in args)})")
        progress(4 + len(self) // 200)
        require_small(len(self) <= MAX_KEY)
        self.kind, self.args, self.name = kind, args, name
        self.free = frozenset().union(*(arg.free for arg in args)) - {name} if args else frozenset([name])
        self.height = max((arg.height for arg in args), default=0) + bool(name and args)
        self.is_whole = kind not in ("exp", "power", "inverse") and (
            kind not in ("max", "sum", "product") or all(arg.is_whole for arg in args)
        )
        return self

    @property
    def poly(self) -> "Poly":
        return Poly({((self, 1),): 1})


Monomial = tuple[tuple[Atom, int], ...]  # sorted; only an "exp" atom may have a negative degree


def times(left: Monomial, right: Monomial) -> Monomial:
    if not left or not right:
        return left or right
    degrees = dict(left)
    for atom, degree in right:
        degrees[atom] = degrees.get(atom, 0) + degree
        if atom.kind == "sign":
            degrees[atom] %= 2
    return tuple(sorted(factor for factor in degrees.items() if factor[1]))


def reciprocal(monomial: Monomial) -> Monomial:
    return tuple((atom, -degree) for atom, degree in monomial)


def rational_power(base: Rational, exponent: int) -> Rational:
    bits = abs(exponent) * (max(abs(base.numerator), base.denominator).bit_length() - 1)
    require_small(bits <= MAX_BITS)
    progress(bits // 256)
    if not bits and exponent:  # the base is -1, 0 or 1
        exponent = 2 + exponent % 2
    result: Rational = base**exponent if exponent >= 0 else Fraction(base) ** exponent
    return result.numerator if result.denominator == 1 else result


class Poly:
    def __init__(self, terms: dict[Monomial, Rational]) -> None:
        self.terms = {m: c.numerator if c.denominator == 1 else c for m, c in terms.items() if c}
        require_small(len(self.terms) <= MAX_TERMS)

    @cached_property
    def key(self) -> str:
        require_small(sum(len(a) + d.bit_length() // 4 for m in self.terms for a, d in m) <= 100 * MAX_KEY)
        return "+".join(
            f"{c.numerator:x}/{c.denominator:x}" + "".join(f"*{atom}^{degree:x}" for atom, degree in monomial)
            for monomial, c in sorted(self.terms.items())
        )

    @cached_property
    def atoms(self) -> tuple[Atom, ...]:
        return tuple(sorted({atom for monomial in self.terms for atom, _ in monomial}))

    @cached_property
    def free(self) -> frozenset[str]:
        return frozenset().union(*(atom.free for atom in self.atoms))

    @property
    def height(self) -> int:
        return max((atom.height for atom in self.atoms), default=0)

    @property
    def is_whole(self) -> bool:
        return all(atom.is_whole for atom in self.atoms) and all(c.denominator == 1 for c in self.terms.values())

    @property
    def is_constant(self) -> bool:
        return not any(self.terms)

    @property
    def offset(self) -> Rational:
        return self.terms.get((), 0)

    @property
    def denominator(self) -> int:
        return math.lcm(*(c.denominator for c in self.terms.values()))

    @property
    def content(self) -> Fraction:
        """The positive number that leaves coprime whole coefficients."""
        return Fraction(math.gcd(*(c.numerator for c in self.terms.values())), self.denominator)

    @property
    def is_atom(self) -> bool:
        return len(self.terms) == len(self.atoms) == 1 and self.terms.get(((self.atoms[0], 1),)) == 1

    @property
    def is_statement(self) -> bool:
        return self.kind in STATEMENTS if self.is_atom else self in (TRUE, FALSE)

    @property
    def kind(self) -> str:
        """Of a statement."""
        return self.atoms[0].kind if self.atoms else "constant"

    @property
    def args(self) -> tuple["Poly", ...]:
        """Of a statement."""
        return self.atoms[0].args

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Poly) and self.terms == other.terms

    def __hash__(self) -> int:
        return hash(self.key)

    def __repr__(self) -> str:
        return self.key

    def __add__(self, other: "Poly | Rational") -> "Poly":
        return add_up((self, other if isinstance(other, Poly) else constant(other)))

    def __neg__(self) -> "Poly":
        return self * -1

    def __sub__(self, other: "Poly | Rational") -> "Poly":
        return self + -other

    def __mul__(self, other: "Poly | Rational") -> "Poly":
        factor: dict[Monomial, Rational] = other.terms if isinstance(other, Poly) else {(): other}
        progress(1 + (pairs := _weight(self.terms) * _weight(factor)))
        require_small(pairs <= MAX_PRODUCT)
        if (most := min(len(self.terms) * len(factor), MAX_TERMS)) > 16:  # measuring would slow the small ones down
            require_small(most * (_width(self.terms) + _width(factor)) <= MAX_FACTORS)
        terms: dict[Monomial, Rational] = {}
        for left, a in self.terms.items():
            require_small(len(terms) <= MAX_TERMS)
            for right, b in factor.items():
                monomial = times(left, right)
                terms[monomial] = terms[monomial] + a * b if monomial in terms else a * b
        return Poly(terms)

    def __pow__(self, exponent: int) -> "Poly":
        if self.is_constant:
            return constant(rational_power(self.offset, exponent))
        if len(self.terms) == 1 and exponent and all(atom.kind == "exp" for atom in self.atoms):
            [(monomial, c)] = self.terms.items()
            return Poly({tuple((atom, degree * exponent) for atom, degree in monomial): rational_power(c, exponent)})
        require_small(0 <= exponent <= MAX_DEGREE)
        if exponent < 2:
            return self if exponent else ONE
        root = self ** (exponent // 2)
        return root * root * self if exponent % 2 else root * root


def _weight(terms: dict[Monomial, Rational]) -> int:
    weight = 0
    for c in terms.values():
        bits = c.bit_length() if isinstance(c, int) else 2048 + c.numerator.bit_length() + c.denominator.bit_length()
        weight += 1 + bits // 2048
    return weight


def _width(monomials: Iterable[Monomial]) -> int:
    return max((sum(1 + degree.bit_length() // 512 for _, degree in monomial) for monomial in monomials), default=0)


def add_up(parts: Iterable[Poly]) -> Poly:
    terms: dict[Monomial, Rational] = {}
    for part in parts:
        progress(1 + _weight(part.terms))
        for monomial, c in part.terms.items():
            terms[monomial] = terms[monomial] + c if monomial in terms else c
    return Poly(terms)


def constant(value: Rational) -> Poly:
    return Poly({(): value})


def variable(name: str) -> Atom:
    return Atom("variable", (), name)


def fresh(taken: Iterable[str]) -> Atom:
    names = set(taken)
    return variable(next(name for i in range(len(names) + 1) if (name := f"_{i}") not in names))


ZERO = FALSE = constant(0)
ONE = TRUE = constant(1)
