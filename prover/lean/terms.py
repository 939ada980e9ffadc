"""Lean terms of the types `Int` and `Extended`, and fractions of them. Brackets are added only where needed."""

from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from prover.kernel.arithmetic import to_text

SUM, PRODUCT, POWER, CALL, ATOM = range(5)


@dataclass(frozen=True)
class Term:
    text: str
    level: int = ATOM
    is_extended: bool = False
    is_typed: bool = True  # False if it has numerals alone, which Lean would read as natural numbers

    def at(self, level: int) -> str:
        return self.text if self.level >= level else f"({self.text})"

    def typed(self) -> "Term":
        return self if self.is_typed else Term(f"({self.text} : Int)")

    def beside_extended(self) -> "Term":
        """Lean converts the leaves of an expression. This makes an integer one leaf, with its own arithmetic."""
        is_leaf = self.is_extended or (self.level == ATOM and (" " not in self.text or self.text.endswith(": Int)")))
        return self if is_leaf else Term(f"({self.text} : Int)")

    def as_extended(self) -> "Term":
        return self if self.is_extended else Term(f"({self.beside_extended().text} : Extended)", is_extended=True)


def numeral(number: int) -> Term:
    return Term(to_text(number), ATOM if number >= 0 else SUM, is_typed=False)


ZERO, ONE, INFINITY = numeral(0), numeral(1), Term("∞", is_extended=True)


def alike(left: Term, right: Term) -> tuple[Term, Term]:
    """The two sides of an operator."""
    is_mixed = left.is_extended or right.is_extended
    return (left.beside_extended(), right.beside_extended()) if is_mixed else (left, right)


def infix(symbol: str, left: Term, right: Term) -> Term:
    left, right = alike(left, right)
    level = SUM if symbol in "+-" else PRODUCT
    text = f"{left.at(level)} {symbol} {right.at(level + 1)}"
    return Term(text, level, left.is_extended or right.is_extended, left.is_typed or right.is_typed)


def times(*factors: Term) -> Term:
    return reduce(lambda a, b: infix("*", a, b), [factor for factor in factors if factor != ONE] or [ONE])


def negative(term: Term) -> Term:
    return Term(f"-{term.at(CALL)}", SUM, is_typed=term.is_typed)


def power(base: Term, exponent: Term) -> Term:
    natural = exponent.text if exponent.text.isdigit() else f"{exponent.typed().at(ATOM)}.toNat"
    return Term(f"{base.at(CALL)} ^ {natural}", POWER, is_typed=base.is_typed)


def call(function: str, *args: Term) -> Term:
    """A function that takes integers and gives one."""
    return Term(" ".join([function, *(argument.at(ATOM) for argument in args)]), CALL)


def of_one_type(first: Term, second: Term) -> tuple[Term, Term]:
    """The arguments of `min`, `max` or `if`, whose type Lean takes from the first."""
    is_mixed = first.is_extended or second.is_extended
    return (first.as_extended(), second.as_extended()) if is_mixed else (first.typed(), second)


class Fraction(NamedTuple):
    """The denominator is a positive integer."""

    above: Term
    below: Term = ONE


def over_one_denominator(fractions: list[Fraction]) -> tuple[list[Term], Term]:
    denominators = list(dict.fromkeys(fraction.below for fraction in fractions))
    numerators = [times(*(d for d in denominators if d != below), above) for above, below in fractions]
    return numerators, times(*denominators)
