"""One tree of branch and bound, whose subtrees grow side by side in the lanes."""

import json
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from typing import Any

from chess_encodings.errors import TooLarge
from prover.backends import lanes
from prover.kernel.rules.sets.duals import MAX_HELD
from prover.search import tuning
from prover.search.sets.branching import Entry, Search, advance


@dataclass(eq=False)
class _Subtree:
    search: Search | None  # None once all its cases are closed
    entries: list[Entry] = field(default_factory=list)


class Tree:
    def __init__(self, search: Search) -> None:
        self._parts, self._problem, self._weights = [_Subtree(search)], search.problem, 0  # the parts are in preorder

    @property
    def _open(self) -> list[tuple[_Subtree, Search]]:
        return [(part, part.search) for part in self._parts if part.search]

    @property
    def is_closed(self) -> bool:
        return not self._open

    def _spread(self) -> None:
        """The cases nearest the root, which have decided least, become subtrees of their own."""
        for _ in range(1 + tuning.Branching.subtrees_per_lane * (lanes.count() - 1) - len(self._open)):
            if wide := [entry for entry in self._open if len(entry[1].cases) > 1]:
                part, search = max(wide, key=lambda entry: len(entry[1].cases[0][0].free))
                self._parts.insert(self._parts.index(part) + 1, _Subtree(search.parted()))

    def advance(self) -> set[int] | None:
        """Work for a moment. The result is a solution, if one turns up."""
        held = sum(len(search.cases) for _, search in self._open) * self._problem.variable_count
        if self._weights > tuning.Branching.most_weights or held > MAX_HELD:
            raise TooLarge("the proof by branching grew past its limit")
        if self._parts[0].entries:  # most trees are closed in their first moment
            self._spread()
        working = self._open
        with closing(lanes.each(advance, [(search,) for _, search in working])) as results:
            for at, (search, entries) in results:
                if search.found is not None:
                    return search.found
                working[at][0].search = search if search.cases else None
                working[at][0].entries += entries
                self._weights += sum(len(entry) for entry in entries if isinstance(entry, list))
        return None

    def data(self) -> dict[str, Any]:
        return data_of((entry for part in self._parts for entry in part.entries), len(self._problem.rows))


def data_of(entries: Iterable[Entry], rows: int) -> dict[str, Any]:
    """The `tree` of a `duals` step about so many rows, with each of its `cuts` once."""
    cuts: dict[object, tuple[int, Any]] = {}

    def number(row: Any) -> int:
        if isinstance(row, int):
            return row
        return cuts.setdefault(json.dumps(row) if isinstance(row, dict) else tuple(row), (rows + len(cuts), row))[0]

    tree = [e if isinstance(e, int) else [[number(row), weight] for row, weight in e] for e in entries]
    return {"tree": tree, "cuts": [cut for _, cut in cuts.values()]}
