"""A formula with named variables, and the few gadgets that the encoders share."""

from collections.abc import Hashable, Iterable, Sequence

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge

MAX_LITERALS = 15_000_000
Name = tuple[Hashable, ...]


class Formula:
    """Variables are numbered from 1 in order of first use. A name is a tuple, such as ("source", cell)."""

    def __init__(self) -> None:
        self.clauses: list[tuple[int, ...]] = []
        self.names: dict[Name, int] = {}
        self.variable_count = 0
        self._literal_count = 0

    def fresh(self) -> int:
        self.variable_count += 1
        return self.variable_count

    def variable(self, *name: Hashable) -> int:
        if name not in self.names:
            self.names[name] = self.fresh()
        return self.names[name]

    def add(self, literals: Iterable[int]) -> None:
        clause = tuple(dict.fromkeys(literals))
        self.clauses.append(clause)
        self._literal_count += len(clause) + 1
        if len(self.clauses) % 4096 == 0:
            tick()
        self.reserve(0)

    def reserve(self, literals: int) -> None:
        """Raises TooLarge unless there is room for so many more."""
        if self._literal_count + literals > MAX_LITERALS:
            raise TooLarge(f"the formula would have more than {MAX_LITERALS:,} literals")

    def exactly_one(self, literals: Sequence[int]) -> None:
        self.add(literals)
        self.at_most_one(literals)

    def at_most_one(self, literals: Sequence[int]) -> None:
        """The sequential encoding: each auxiliary variable says that one of the literals so far is true."""
        earlier = literals[0] if literals else 0
        for literal in literals[1:]:
            self.add([-earlier, -literal])
            helper = self.fresh()
            self.add([-earlier, helper])
            self.add([-literal, helper])
            earlier = helper

    def no_less(self, pairs: Iterable[tuple[int, int]]) -> None:
        """Lexicographic order: where the pairs first differ, the first member is true."""
        unless: list[int] = []  # false as long as all pairs agree
        for ours, theirs in pairs:
            differed = self.fresh()
            for clause in ([ours, -theirs], [ours, -differed], [-theirs, -differed]):
                self.add([*unless, *clause])
            unless = [differed]
