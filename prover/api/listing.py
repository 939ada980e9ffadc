"""`solutions`."""

from collections.abc import Iterator
from typing import Any

from prover.search.portfolio import solutions as search
from prover.search.portfolio.outcome import Options


def solutions(expression: str, *, up_to_symmetry: bool = False, timeout: float | None = None) -> Iterator[Any]:
    """What a count counts, one by one: frozensets of cells, tuples of them for several sets, or tuples of cells.

    An `exists` over subsets gives its witnesses, and a `for` its counterexamples. Raises BadInput, or TimeoutError once
    the search has taken so many seconds.

    >>> list(solutions("count_shortest_paths(N, 4x4, (0,0), (3,3))", up_to_symmetry=True))
    [((0, 0), (1, 2), (3, 3))]
    """
    return search.solutions(expression, up_to_symmetry, Options(timeout=timeout))
