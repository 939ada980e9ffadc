"""A tree is compiled to closures, once, and they are run for each case. These are the ones that need no fact."""

import operator
import sys
from collections.abc import Callable, Collection, Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Region, size
from chess_encodings.model.pieces import Piece
from prover.kernel import sets
from prover.kernel.arithmetic import OPERATIONS, Exact, Interval, Undecided, calculate, is_brief
from prover.kernel.claim import Bindings, Node
from prover.kernel.operations import relate

Code = Callable[[Bindings], Any]
WIDTH = "#"  # not a variable: under this key, bindings carry how many cases the enclosing ranges make
MAX_KEPT = 2**16  # values of one hoisted part
MAX_KEPT_BYTES = 2**30  # of all the parts of one evaluator
_ORDER = {"=": operator.eq, "!=": operator.ne, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}


def exact(result: Any) -> Any:
    if result is None or isinstance(result, Interval):
        raise Undecided
    return result


def key_of(variables: Collection[str]) -> Code:
    return operator.itemgetter(*variables) if variables else lambda bindings: ()


def bytes_of(value: Any) -> int:
    """About how much memory a key or a value holds on to."""
    if isinstance(value, int):
        return 32 + value.bit_length() // 7
    if isinstance(value, frozenset):
        return sys.getsizeof(value) + sum(map(sys.getsizeof, value))
    if isinstance(value, Region):
        return size(value) * (100 + 8 * len(value))
    if isinstance(value, tuple | list):
        is_flat = len(value) > 128 and isinstance(value[0], int)  # coordinates or sides: no key has so many variables
        return 64 + (40 * len(value) if is_flat else sum(map(bytes_of, value)))
    if isinstance(value, Fraction):
        return bytes_of(value.as_integer_ratio())
    return bytes_of(tuple(vars(value).values())) if is_dataclass(value) else 64


class Table(dict[Any, Any]):
    """What one part keeps, by the values of its variables."""

    bytes = 0


class Store:
    """What all the parts of one evaluator keep. When that is too much between them, they all start again."""

    def __init__(self) -> None:
        self._tables: dict[int, Table] = {}  # by identity
        self._bytes = 0

    def keep(self, table: Table, case: Any, value: Any, alone: bool = False, held: int = 0) -> None:
        """If `alone`, it replaces the table's other values. It holds on to `held` bytes that do not show."""
        if self._bytes > MAX_KEPT_BYTES:
            for other in self._tables.values():
                other.clear()
                other.bytes = 0
            self._tables, self._bytes = {}, 0
        if alone:
            table.clear()
            table.bytes, self._bytes = 0, self._bytes - table.bytes
        added = 100 + held + bytes_of(case) + bytes_of(value)
        table[case], self._tables[id(table)] = value, table
        table.bytes, self._bytes = table.bytes + added, self._bytes + added

    def hoisted(self, code: Code, variables: Collection[str]) -> Code:
        """Run once for each value of its free variables. What is decided stays so, as facts are only ever added.

        Of values that may be large, such as sets, only the last is kept.
        """
        key, kept = key_of(variables), Table()

        def run(bindings: Bindings) -> Any:
            if (result := kept.get(case := key(bindings))) is not None:
                return result
            if (result := code(bindings)) is not None and not isinstance(result, Interval):
                is_small = isinstance(result, int) and result.bit_length() < 512
                alone = not is_small or len(kept) > MAX_KEPT or frozenset in map(type, bindings.values())
                self.keep(kept, case, result, alone)
            return result

        return run


def three_valued(code: Code) -> Code:
    def run(bindings: Bindings) -> bool | None:
        try:
            truth: bool | None = code(bindings)
        except Undecided:
            return None
        return truth

    return run


def placed(node: Node, code: Code) -> Code:
    def run(bindings: Bindings) -> Any:
        try:
            return code(bindings)
        except BadInput as error:
            raise located(error, node, bindings) from None
        except RecursionError:
            raise TooLarge("the claim is nested too deeply to be evaluated") from None

    return run


def arithmetic(name: str, codes: Sequence[Code]) -> Code:
    if len(codes) != 2:
        return lambda bindings: calculate(name, [code(bindings) for code in codes])
    (left, right), operation = codes, OPERATIONS[name]

    def run(bindings: Bindings) -> Exact | Interval:
        a, b = left(bindings), right(bindings)
        return operation(a, b) if type(a) is type(b) is int else calculate(name, (a, b))

    return run


def comparison(name: str, left: Code, right: Code) -> Code:
    holds = _ORDER[name]

    def run(bindings: Bindings) -> Any:
        a, b = left(bindings), right(bindings)
        return holds(a, b) if type(a) is type(b) is int else relate(name, a, b)

    return run


def arguments(codes: Sequence[Code], bindings: Bindings) -> list[Any]:
    values, coordinates = [], 0
    for code in codes:
        values.append(value := exact(code(bindings)))
        if isinstance(value, tuple) and (coordinates := coordinates + len(value)) > 4096:
            sets.check_size(0, coordinates)
    return values


def located(error: BadInput, node: Node, bindings: Bindings) -> BadInput:
    """The error with its place and its case, which the innermost node supplies."""
    if error.span is not None or node.span is None:
        return error
    plain = {k: v for k, v in bindings.items() if k != WIDTH and isinstance(v, tuple | Piece | Exact)}
    small = {k: v for k, v in plain.items() if isinstance(v, tuple | Piece) or is_brief(v)}
    case = ", ".join(f"{name} = {value}" for name, value in small.items())[:200]
    return type(error)(error.cause + (f" (at {case})" if case else ""), node.span)
