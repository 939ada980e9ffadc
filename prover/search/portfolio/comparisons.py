"""What has to be found out to decide a comparison: with one open quantity, only which side of a threshold it is on."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from prover.kernel.arithmetic import INF, Interval, Undecided, calculate, compare, narrow
from prover.kernel.claim import Apply, Binder, Node, Number
from prover.kernel.quantity import Quantity
from prover.search.tactic import Goal, Target

Bounds = Callable[[Target], Interval]


@dataclass(frozen=True)
class Pending:
    """An operation that waits for quantities. Each argument is a value, a Quantity or another Pending."""

    name: str
    args: tuple[Any, ...]


def _estimate(term: Any, bounds: Bounds) -> Any:
    if isinstance(term, Pending):
        return calculate(term.name, [_estimate(argument, bounds) for argument in term.args])
    return narrow(bounds(term)) if isinstance(term, Target) else term


def quantities(term: Any) -> Iterator[Target]:
    if isinstance(term, Target):
        yield term
    for argument in term.args if isinstance(term, Pending) else ():
        yield from quantities(argument)


def outcome(comparison: Pending, bounds: Bounds) -> bool | None:
    try:
        return compare(comparison.name, *(_estimate(side, bounds) for side in comparison.args))
    except Undecided:
        return None


def is_whole(target: Target) -> bool:
    """Whether each finite value is plainly a whole number, and not negative."""
    if isinstance(target, Quantity):
        return target.kind.is_whole
    return target.is_predicate or _is_natural(target.body)


def _is_natural(node: Node) -> bool:
    match node:
        case Apply("+" | "*" | "min" | "max", parts):
            return all(map(_is_natural, parts))
        case Binder("sum", _, _, _, body):
            return _is_natural(body)
    return isinstance(node, Number) or (isinstance(node, Apply) and node.name in ("size", "attackers"))


def _last(holds: Callable[[int], bool], low: int, high: int) -> int:
    """The greatest number in low..high up to which `holds` is true, or low - 1."""
    step = 1
    while low + step - 1 <= high and holds(low + step - 1):
        low, step = low + step, 2 * step
    return low - 1 if step == 1 else _last(holds, low, min(high, low + step - 2))


def goals(comparison: Pending, bounds: Bounds) -> list[Goal[Target]]:
    """The goals that would decide the comparison, given the bounds so far. There are none if it is decided.

    >>> from chess_encodings.model.pieces import Piece
    >>> from prover.kernel.quantities import DIAMETER
    >>> d = Quantity(DIAMETER, Piece("N"), (8, 8))
    >>> [goal.threshold for goal in goals(Pending("<", (Pending("*", (2, d)), 13)), lambda _: Interval())]
    [6]
    >>> [goal.threshold for goal in goals(Pending("=", (d, 6)), lambda _: Interval())]
    [5, 6]
    """
    if outcome(comparison, bounds) is not None:
        return []
    pending = [quantity for quantity in dict.fromkeys(quantities(comparison)) if not bounds(quantity).is_point]
    if len(pending) != 1 or not is_whole(pending[0]):
        return [Goal(quantity, None) for quantity in pending]
    quantity, known = pending[0], bounds(pending[0])

    def supposing(low: Any, high: Any) -> bool:
        try:
            return outcome(comparison, lambda q: Interval(low, high) if q == quantity else bounds(q)) is not None
        except ValueError:  # undefined at a value that the quantity may not have
            return False

    low = int(max(-1, known.low))
    top = low + 2**90 if known.high == INF else int(known.high) - 1
    below = _last(lambda t: supposing(known.low, t), low, top)
    above = _last(lambda t: not supposing(t + 1, known.high), low, top) + 1
    thresholds = [t for t in dict.fromkeys([below, above]) if low <= t < top + (known.high < INF)]
    return [Goal(quantity, t) for t in thresholds] if thresholds and above - below <= 1 else [Goal(quantity, None)]
