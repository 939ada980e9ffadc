"""Exact arithmetic on rationals and infinity, and on intervals of them."""

import math
import operator
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from decimal import MAX_EMAX, MAX_PREC, Context, Decimal
from fractions import Fraction
from functools import partial, reduce
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, PastLimit
from prover.kernel.limits import MAX_BITS

INF = math.inf
Exact = int | Fraction | float  # the only floats are INF and -INF; a whole number is always an int
_UNROUNDED = Context(prec=MAX_PREC, Emax=MAX_EMAX)


class Undecided(Exception):
    """The facts at hand do not determine a value."""


@dataclass(frozen=True, slots=True)
class Interval:
    """A number is known to lie in here, ends included: INF as the upper end allows the number to be infinite."""

    low: Exact = 0
    high: Exact = INF

    @property
    def is_point(self) -> bool:
        return self.low == self.high

    def __and__(self, other: "Interval") -> "Interval":
        return Interval(max(self.low, other.low), min(self.high, other.high))

    def implies(self, other: "Interval") -> bool:
        return other.low <= self.low and self.high <= other.high


def exactly(value: Exact) -> Interval:
    return Interval(value, value)


def widen(value: Exact | Interval) -> Interval:
    return value if isinstance(value, Interval) else Interval(value, value)


def narrow(bounds: Interval) -> Exact | Interval:
    return bounds.low if bounds.is_point else bounds


def to_text(value: Exact) -> str:
    if isinstance(value, Fraction):
        return f"{to_text(value.numerator)}/{to_text(value.denominator)}"
    return str(value) if isinstance(value, float) else str(_decimal(int(value)))


def _decimal(number: int) -> Decimal:
    """By halves, since `str` refuses 4,300 digits and `Decimal` takes seconds over a million bits."""
    if (half := number.bit_length() // 2) < 2048:
        return Decimal(number)
    return _UNROUNDED.fma(_decimal(number >> half), _UNROUNDED.power(2, half), _decimal(number & (1 << half) - 1))


def from_text(text: str) -> Exact:
    if text in ("inf", "-inf"):
        return float(text)
    if not re.fullmatch(r"-?[0-9]+(/[0-9]+)?", text):
        raise BadInput("not a number")
    parts = text.split("/")
    _check_bits(3 * max(map(len, parts)))
    return _tidy(reduce(_divide, [_digits(part.lstrip("-")) for part in parts]) * (-1 if text[0] == "-" else 1))


def _digits(text: str) -> Exact:
    half = len(text) // 2
    return int(text) if half < 1000 else _digits(text[:-half]) * int(10**half) + _digits(text[-half:])


def _check_bits(bits: Exact) -> None:
    if bits > MAX_BITS:
        raise PastLimit(f"a number would be past the limit of {MAX_BITS:,} binary digits")


def _tidy(value: Exact) -> Exact:
    if isinstance(value, float) or (type(value) is int and value.bit_length() <= 4096):
        return value
    bits = max(value.numerator.bit_length(), value.denominator.bit_length())
    if bits > 4096:
        tick()
        _check_bits(bits)
    return value.numerator if value.denominator == 1 else value


def whole(value: Exact, role: str, least: Exact = -INF, most: Exact = INF) -> int:
    if not isinstance(value, int):
        raise BadInput(f"{role} must be a whole number, not {_brief(value)}")
    if value < least:
        raise BadInput(f"{role} must be at least {least:,}, not {_brief(value)}")
    if value > most:
        raise PastLimit(f"{role} must be at most {most:,}, not {_brief(value)}")
    return value


def is_brief(value: Exact) -> bool:
    """Whether a message can show the number."""
    return isinstance(value, float) or max(abs(value.numerator), value.denominator) < 10**40


def _brief(value: Exact) -> str:
    return to_text(value) if is_brief(value) else "a number of over 40 digits"


def _add(a: Exact, b: Exact) -> Exact:
    if isinstance(a, float) or isinstance(b, float):
        if a == -b:
            raise BadInput("inf - inf has no value")
        return a if isinstance(a, float) else b
    return _tidy(a + b)


def _multiply(a: Exact, b: Exact) -> Exact:
    if isinstance(a, float) or isinstance(b, float):
        if a == 0 or b == 0:
            raise BadInput("0 * inf has no value")
        return INF if (a > 0) == (b > 0) else -INF
    return _tidy(a * b)


def _divide(a: Exact, b: Exact) -> Exact:
    if b == 0:
        raise BadInput("division by zero")
    if isinstance(a, float) and isinstance(b, float):
        raise BadInput("inf / inf has no value")
    return 0 if isinstance(b, float) else _multiply(a, 1 / Fraction(b))


def _modulo(a: Exact, b: Exact) -> Exact:
    if b == 0:
        raise BadInput("division by zero")
    if isinstance(a, float) or isinstance(b, float):
        raise BadInput("mod needs finite numbers")
    return _tidy(a % b)


def _raise(base: Exact, power: Exact) -> Exact:
    exponent = whole(power, "an exponent")
    if exponent < 0:
        return _divide(1, _raise(base, -exponent))
    if isinstance(base, float):
        if exponent == 0:
            raise BadInput("inf ^ 0 has no value")
        return base if exponent % 2 else INF
    _check_bits(exponent * (max(abs(base.numerator), base.denominator).bit_length() - 1))
    return _tidy(base ** (min(exponent, 2 + exponent % 2) if base in (-1, 0, 1) else exponent))


def _factorial(value: Exact) -> Exact:
    number = whole(value, "the argument of factorial", 0)
    _check_bits(number * (number.bit_length() - 3))
    return _tidy(math.factorial(number))


def _double_factorial(value: Exact) -> Exact:
    number = whole(value, "the argument of a double factorial", -1)
    half = (number + 1) // 2
    _check_bits(half * (number.bit_length() - 3))
    return _tidy(math.perm(2 * half, half) >> half if number % 2 else math.factorial(half) << half)


def _binomial(upper: Exact, lower: Exact) -> Exact:
    top, chosen = whole(upper, "an argument of binomial"), whole(lower, "an argument of binomial")
    if chosen < 0 or 0 <= top < chosen:
        return 0
    if top < 0:
        return _multiply(_raise(-1, chosen), _binomial(chosen - top - 1, chosen))
    result: Exact = 1
    chosen = min(chosen, top - chosen)
    _check_bits(chosen * ((top // max(chosen, 1)).bit_length() - 1))
    for done in range(0, chosen, 512):  # in slices, so that the deadline is noticed
        more = min(512, chosen - done)
        result = _tidy(result * math.comb(top - done, more) // math.comb(done + more, more))
    return result


def _on_integers(name: str, a: Exact, b: Exact) -> Exact:
    return _tidy(getattr(math, name)(whole(a, f"an argument of {name}"), whole(b, f"an argument of {name}")))


# Those with more than two arguments fold from the left.
OPERATIONS: dict[str, Callable[..., Exact]] = {
    "+": _add,
    "*": _multiply,
    "/": _divide,
    "mod": _modulo,
    "^": _raise,
    "neg": operator.neg,
    "abs": abs,
    "min": min,
    "max": max,
    "floor": lambda value: value if isinstance(value, float) else math.floor(value),
    "ceil": lambda value: value if isinstance(value, float) else math.ceil(value),
    "factorial": _factorial,
    "double_factorial": _double_factorial,
    "binomial": _binomial,
    "gcd": partial(_on_integers, "gcd"),
    "lcm": partial(_on_integers, "lcm"),
}
ON_INTERVALS = frozenset({"+", "*", "/", "neg", "abs", "min", "max", "floor", "ceil"})
RELATIONS = frozenset({"=", "!=", "<", "<=", ">", ">="})


def calculate(name: str, args: Sequence[Any]) -> Exact | Interval:
    """Apply an operation to numbers or intervals. If it might be undefined inside an interval, it is Undecided."""
    if len(args) == 1 and name in ("+", "*", "min", "max"):
        return narrow(widen(args[0]))
    if len(args) > 2:
        return reduce(lambda a, b: calculate(name, (a, b)), args[2:], calculate(name, args[:2]))
    if not (isinstance(args[0], Interval) or isinstance(args[-1], Interval)):
        return OPERATIONS[name](*args)
    a, b = widen(args[0]), widen(args[-1])
    a_zero, b_zero = a.low <= 0 <= a.high, b.low <= 0 <= b.high
    if name not in ON_INTERVALS or (name == "/" and b_zero):
        raise Undecided
    if name == "*" and ((a_zero and INF in (b.high, -b.low)) or (b_zero and INF in (a.high, -a.low))):
        raise Undecided
    corners = [(x, y)[: len(args)] for x in (a.low, a.high) for y in (b.low, b.high)]
    try:  # each of these operations is monotonic in each argument, but for abs at 0
        values = [OPERATIONS[name](*corner) for corner in corners] + ([0] if name == "abs" and a_zero else [])
    except BadInput:
        raise Undecided from None
    return narrow(Interval(min(values), max(values)))


def compare(relation: str, left: Exact | Interval, right: Exact | Interval) -> bool | None:
    """Whether the relation holds for all values of the two sides (True), or for none (False)."""
    a, b = (widen(right), widen(left)) if relation in (">", ">=") else (widen(left), widen(right))
    if relation in ("<", ">"):
        return True if a.high < b.low else False if a.low >= b.high else None
    if relation in ("<=", ">="):
        return True if a.high <= b.low else False if a.low > b.high else None
    if a.high < b.low or b.high < a.low:
        return relation == "!="
    return relation == "=" if a.is_point and b.is_point else None
