"""Numbers that depend on the unknown sets, and arithmetic that keeps them linear in the circuit's variables."""

import math
from collections.abc import Callable
from fractions import Fraction
from functools import reduce
from typing import Any, NamedTuple

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.rows.circuit import Circuit
from chess_encodings.rows.problem import Objective
from chess_encodings.rows.row import FALSE, TRUE, Linear
from prover.kernel.arithmetic import INF, OPERATIONS, Exact


class NotLinear(TooLarge):
    """The grounder adds the part's text."""


class Extreme(NamedTuple):
    """`sign` times the greatest of the numbers whose literal is true. The greatest of none is -inf."""

    sign: int
    parts: Objective


Number = Linear | Extreme


def negative(number: Number) -> Number:
    return Extreme(-number.sign, number.parts) if isinstance(number, Extreme) else number.times(-1)


def _words(value: Any) -> int:
    """The memory of a number, beyond that of a small one."""
    return 0 if isinstance(value, float) else int(value.numerator.bit_length() + value.denominator.bit_length()) // 256


class Arithmetic(Circuit):
    def held(self, number: Number) -> Number:
        """Counts a number against the limit, where many are kept at once."""
        for part in [number] if isinstance(number, Linear) else (part for _, part in number.parts):
            self.spend(_words(part.constant) + sum(1 + _words(factor) for _, factor in part.terms))
        return number

    def at_most(self, a: Number, b: Number) -> int:
        if isinstance(a, Extreme):
            parts = [*a.parts, (TRUE, Linear(-INF))]
            tests = [(guard, self.at_most(part.times(a.sign), b)) for guard, part in parts]
            return a.sign * self.all_of([self.any_of([-guard, a.sign * test]) for guard, test in tests])
        if isinstance(b, Extreme):
            return self.at_most(negative(b), negative(a))
        if INF in (abs(a.constant), abs(b.constant)):
            return TRUE if a.constant <= b.constant else FALSE
        return self.gate(Linear.total([b, a.times(-1)]).at_least_zero())

    def compare(self, relation: str, a: Number, b: Number) -> int:
        if relation in ("=", "!="):
            return (1 if relation == "=" else -1) * self.all_of([self.at_most(a, b), self.at_most(b, a)])
        test = self.at_most(a, b) if relation in ("<=", ">") else self.at_most(b, a)
        return test if "=" in relation else -test

    def extreme(self, sign: int, parts: list[tuple[int, Number]]) -> Extreme:
        """The greatest of the parts whose literal is true, or with the sign -1 the least."""
        flat: list[tuple[int, Linear]] = []
        for guard, part in parts:
            if isinstance(part, Extreme) and part.sign == sign:
                flat += [(self.all_of([guard, inner]), number) for inner, number in part.parts]
            else:
                flat.append((guard, (part if isinstance(part, Linear) else self.finite(part)).times(sign)))
        return Extreme(sign, tuple(entry for entry in flat if entry[0] != FALSE))

    def finite(self, number: Number) -> Linear:
        if isinstance(number, Linear):
            if abs(number.constant) == INF:
                raise NotLinear("it may be infinite")
            return number
        sure = [self.finite(part) for guard, part in number.parts if guard == TRUE]
        if not sure:
            raise NotLinear("it may be over no case, and so infinite; compare it with a number instead")

        def greater(best: Linear, entry: tuple[int, Linear]) -> Linear:
            gain = self.function(lambda x: max(0, x), Linear.total([self.finite(entry[1]), best.times(-1)]))
            return Linear.total([best, self.product(Linear.tally([entry[0]]), gain)])

        return reduce(greater, number.parts, sure[0]).times(number.sign)

    def product(self, a: Linear, b: Linear) -> Linear:
        self.spend(len(a.terms) * len(b.terms))
        both = (Linear.tally([self.all_of([u, v])]).times(f * g) for u, f in a.terms for v, g in b.terms)
        return Linear.total([a.times(b.constant), Linear(0, b.terms).times(a.constant), *both])

    def function(self, operation: Callable[[Any], Exact], number: Linear) -> Linear:
        """Any function of one number: its first value, and each change of it times a gate for "so far or further"."""
        scale = number.denominator
        step = Fraction(math.gcd(*(int(factor * scale) for _, factor in number.terms)) or 1, scale)
        steps = int(sum(abs(factor) for _, factor in number.terms) / step)
        self.spend(steps * (len(number.terms) + _words(number.least) + _words(step)))
        points: list[Any] = [OPERATIONS["+"](number.least, count * step) for count in range(steps + 1)]
        try:
            values: list[Any] = [self.finite(self.held(Linear(operation(point)))).constant for point in points]
        except BadInput as error:
            raise NotLinear(f"it may have no value ({error.cause})") from None
        changes = [Linear(values[0])]
        for point, value, before in zip(points[1:], values[1:], values, strict=False):
            if value != before:
                changes.append(Linear.tally([self.at_most(Linear(point), number)]).times(value - before))
        return Linear.total(changes)
