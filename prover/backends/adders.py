"""An integer program as clauses: numbers in binary, and a tree of adders for each side of each constraint."""

from collections import Counter, deque
from collections.abc import Iterable

from chess_encodings.clock import tick
from chess_encodings.cnf.binary import FALSE, TRUE, Arithmetic, Bits, constant
from chess_encodings.cnf.formula import Formula, Name
from chess_encodings.linear import Program
from prover.backends.answers import Solution

Number = tuple[Bits, int]  # with its greatest value, which fits in its bits


def _padded(bits: Bits, width: int) -> Bits:
    return [*bits, *[FALSE] * (width - len(bits))]


def _total(formula: Arithmetic, terms: Iterable[Number]) -> Bits:
    """Each sum is wide enough for its greatest value, so none wraps around."""
    queue = deque(term for term in terms if term[1])
    while len(queue) > 1:
        (a, most_a), (b, most_b) = queue.popleft(), queue.popleft()
        width = (most_a + most_b).bit_length()
        both = [formula.fresh() for _ in range(width)]
        formula.require_sum(_padded(a, width), _padded(b, width), both)
        queue.append((both, most_a + most_b))
    return queue[0][0] if queue else []


def formula_of(program: Program) -> Formula:
    """A formula with the same solutions. Variable (*name, b) is bit b of how far `name` is above its least value."""
    formula = Arithmetic()
    numbers: dict[Name, Number] = {}
    for name, (low, high) in program.variables.items():
        if high < low:
            formula.require()
        span = max(0, high - low)
        numbers[name] = formula.number(span.bit_length(), *name), span
        formula.require_at_most(numbers[name][0], constant(span, span.bit_length()))
    for terms, sense, bound in program.constraints:
        tick()
        offset = sum(factor * program.variables[name][0] for name, factor in terms.items()) - bound
        sides: tuple[list[Number], list[Number]] = [], []
        sides[offset < 0].append((constant(abs(offset), offset.bit_length()), abs(offset)))
        for name, factor in terms.items():
            bits, span = numbers[name]
            shifts = (shift for shift in range(factor.bit_length()) if abs(factor) >> shift & 1)
            sides[factor < 0].extend(([*[FALSE] * shift, *bits], span << shift) for shift in shifts)
        left, right = (_total(formula, side) for side in sides)
        left, right = _padded(left, len(right)), _padded(right, len(left))
        if sense == "=":
            formula.require_equal(left, right, TRUE)
        else:
            formula.require_at_most(*((left, right) if sense == "<=" else (right, left)))
    return formula


def decoded(program: Program, bits: Solution) -> Solution:
    """The program's solution that a solution of its formula stands for."""
    values = Counter({name: low for name, (low, _) in program.variables.items()})
    for *name, place in bits.values:
        assert isinstance(place, int)
        values[tuple(name)] += 1 << place
    return Solution({name: value for name, value in values.items() if value})
