"""Values and bounds as text and as JSON."""

from typing import Any

from prover.kernel import sets
from prover.kernel.arithmetic import INF, Interval, to_text
from prover.kernel.claim import literal
from prover.kernel.printer import text

MAX_LISTED = 1000


def value_text(value: Any) -> str:
    match value:
        case bool() | None:
            return {True: "true", False: "false", None: "unknown"}[value]
        case Interval(low, high):
            return f">= {to_text(low)}" if high == INF else f"{to_text(low)}..{to_text(high)}"
        case sets.Range() | sets.AllCells() if sets.size(value) > MAX_LISTED:
            return f"a set of {to_text(sets.size(value))} members"
        case sets.Range() | sets.AllCells():
            return text(literal(sets.listed(value)))
        case tuple() | frozenset():
            return text(literal(value))
    return to_text(value)


def bounds_text(name: str, bounds: Interval) -> str:
    if bounds.is_point:
        return f"{name} = {to_text(bounds.low)}"
    if bounds.high == INF:
        return f"{name} >= {to_text(bounds.low)}"
    if bounds.low == 0:
        return f"{name} <= {to_text(bounds.high)}"
    return f"{to_text(bounds.low)} <= {name} <= {to_text(bounds.high)}"


def as_json(value: Any) -> Any:
    if isinstance(value, tuple):
        return list(value)
    return value if isinstance(value, int) and abs(value) < 10**100 else to_text(value)
