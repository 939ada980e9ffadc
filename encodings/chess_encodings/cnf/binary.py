"""Arithmetic in clauses. A number is a list of literals, least significant first, and wraps around at its width."""

from collections.abc import Hashable, Sequence
from itertools import product

from chess_encodings.cnf.formula import Formula

Bits = Sequence[int]
TRUE, FALSE = 1, -1


def constant(value: int, width: int) -> Bits:
    return [TRUE if value >> place & 1 else FALSE for place in range(width)]


class Arithmetic(Formula):
    """A formula whose first variable is the constant TRUE."""

    def __init__(self) -> None:
        super().__init__()
        self.add([self.fresh()])

    def require(self, *literals: int) -> None:
        """Add the clause, without its constants, unless it always holds."""
        if TRUE not in literals and not any(-literal in literals for literal in literals):
            self.add(literal for literal in literals if literal != FALSE)

    def number(self, width: int, *name: Hashable) -> Bits:
        return [self.variable(*name, place) for place in range(width)]

    def require_equal(self, a: Bits, b: Bits, condition: int) -> None:
        for x, y in zip(a, b, strict=True):
            self.require(-condition, -x, y)
            self.require(-condition, x, -y)

    def require_at_most(self, a: Bits, b: Bits, condition: int = TRUE) -> None:
        """From the top bit down, `tied` is forced while the two numbers agree."""
        tied = condition
        for x, y in zip(reversed(a), reversed(b), strict=True):
            self.require(-tied, -x, y)
            above, tied = tied, self.fresh()
            self.require(-above, -x, tied)
            self.require(-above, y, tied)

    def require_sum(self, a: Bits, b: Bits, total: Bits) -> None:
        """A ripple-carry adder."""
        carry = FALSE
        for x, y, z in zip(a, b, total, strict=True):
            for i, j, k in product((1, -1), repeat=3):
                self.require(i * x, j * y, k * carry, -i * j * k * z)
            out = self.fresh()
            for sign in (1, -1):
                for p, q in ((x, y), (x, carry), (y, carry), (x, -z), (y, -z), (carry, -z)):
                    self.require(-sign * p, -sign * q, sign * out)
            carry = out

    def multiple(self, factor: int, a: Bits) -> Bits:
        """By doubling and adding."""
        if factor in (0, 1):
            return a if factor else constant(0, len(a))
        if factor % 2 == 0:
            return [FALSE, *self.multiple(factor // 2, a)[:-1]]
        result = [self.fresh() for _ in a]
        if factor < 0:
            self.require_sum(result, self.multiple(-factor, a), constant(0, len(a)))
        else:
            self.require_sum(self.multiple(factor - 1, a), a, result)
        return result
