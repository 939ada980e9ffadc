"""A table read as one sequence, as the OEIS reads triangles and arrays."""

from collections.abc import Collection
from typing import Any, NamedTuple

from chess_encodings.errors import BadInput

Key = tuple[Any, ...]  # the variables' values
READINGS = ("rows", "antidiagonals", "upward-antidiagonals")


class Sequence(NamedTuple):
    keys: list[Key]  # the first one's first value is the offset
    reading: str | None  # of two variables


def check_reading(reading: str | None) -> None:
    if reading not in (None, *READINGS):
        raise BadInput(f"a table cannot be read by {reading!r}: choose {', '.join(READINGS)}")


def sequence_of(keys: Collection[Key], reading: str | None = None) -> Sequence:
    """Unless the user says otherwise, a rectangle is read by antidiagonals, and any other shape by rows.

    >>> sequence_of([(n, k) for n in (1, 2, 3) for k in (0, 1)]).keys  # only the whole antidiagonals
    [(1, 0), (1, 1), (2, 0)]
    """
    check_reading(reading)
    are_whole = all(isinstance(value, int) for key in keys for value in key)
    axes = [sorted(set(values)) for values in zip(*keys, strict=True)] if are_whole else []
    if not axes or axes[0][-1] - axes[0][0] != len(axes[0]) - 1:
        raise BadInput("a sequence needs whole numbers for its variables, and consecutive ones for the first")
    if len(axes) == 1:
        if reading:
            raise BadInput(f"only a table with two variables can be read by {reading}")
        return Sequence(sorted(keys), None)
    (rows, columns), side = axes, min(map(len, axes))
    is_rectangle = len(keys) == len(rows) * len(columns)
    if (reading := reading or ("antidiagonals" if is_rectangle and side > 1 else "rows")) == "rows":
        return Sequence(sorted(keys), reading)
    if not is_rectangle:
        raise BadInput("only a rectangle has antidiagonals: give both variables ranges of their own")
    step = 1 if reading == "antidiagonals" else -1
    return Sequence([(rows[i], columns[d - i]) for d in range(side) for i in range(d + 1)[::step]], reading)
