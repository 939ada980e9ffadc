"""A condition as a circuit of threshold gates, and the rows that say that it holds."""

from collections.abc import Iterable, Mapping, Sequence

from chess_encodings.clock import tick
from chess_encodings.errors import TooLarge
from chess_encodings.rows.problem import Network, Objective, Problem
from chess_encodings.rows.row import FALSE, TRUE, Linear, Row

MAX_LITERALS = 15_000_000
MAX_VARIABLES = 2_000_000  # that are no gates
GATES = 2**32  # gates are numbered from here, until it is known which of them the rows need
SHORT = 40  # up to this length, "at most one" is written as conflicts


class Circuit:
    """A gate is a variable that is true exactly if its row holds. A gate's row has only earlier gates."""

    def __init__(self) -> None:
        self.variable_count = 0
        self._definitions: list[Row] = []
        self._gates: dict[Row, int] = {}
        self._rows: dict[Row, None] = {}
        self._conflicts: dict[int, set[int]] = {}
        self._size = 0

    def spend(self, literals: int) -> None:
        tick()
        self._size += literals
        if self._size > MAX_LITERALS:
            raise TooLarge(f"its rows would be past the limit of {MAX_LITERALS:,} terms")

    def variable(self) -> int:
        self.variable_count += 1
        if self.variable_count > MAX_VARIABLES:
            raise TooLarge(f"its sets would be past the limit of {MAX_VARIABLES:,} cells in all")
        return self.variable_count

    def gate(self, row: Row) -> int:
        """A literal that is true exactly if the row holds."""
        if row.bound <= 0 or row.slack < 0:
            return TRUE if row.bound <= 0 else FALSE
        if len(literals := row.literals) == 1:
            return literals[0]
        self.spend(len(literals))
        if (gate := self._gates.setdefault(row, GATES + len(self._definitions))) == GATES + len(self._definitions):
            self._definitions.append(row)
        return gate

    def any_of(self, literals: Iterable[int]) -> int:
        distinct = set(literals)
        distinct.discard(FALSE)
        return TRUE if TRUE in distinct else self.gate(Row.clause(distinct))

    def all_of(self, literals: Iterable[int]) -> int:
        return -self.any_of([-literal for literal in literals])

    def choose(self, condition: int, then: int, otherwise: int) -> int:
        return self.all_of([self.any_of([-condition, then]), self.any_of([condition, otherwise])])

    def _row_of(self, gate: int) -> Row:
        row = self._definitions[abs(gate) - GATES]
        return row if gate > 0 else row.negated()

    def require(self, literal: int) -> None:
        if literal != TRUE:
            self._add(Row.clause([literal] * (literal != FALSE)), (), inline=True)

    def require_any(self, variables: Sequence[int]) -> None:
        """A shortcut, for distinct variables that are no gates."""
        self.spend(len(variables))
        self._rows[Row.clause(variables)] = None

    def forbid(self, variable: int, others: Sequence[int]) -> None:
        """It cannot be true with any of the others."""
        self.spend(len(others))
        if others:
            self._conflicts.setdefault(variable, set()).update(others)

    def _add(self, row: Row, unless: tuple[int, ...], inline: bool) -> None:
        """The row holds, or one of `unless` does. With `inline`, a gate gives way to its row wherever it can."""
        pending = [(row, unless)]  # a chain of gates can be longer than Python's stack
        while pending:
            pending += reversed(self._add_or_split(*pending.pop(), inline))

    def _add_or_split(self, row: Row, unless: tuple[int, ...], inline: bool) -> list[tuple[Row, tuple[int, ...]]]:
        """What is left to add."""
        tick()
        row = row.given([-literal for literal in unless]) if unless else row
        if row.bound <= 0:
            return []
        literals, slack, least = row.literals, row.slack, row.groups[0][0] if row.groups else 1
        gates = [x for x in literals if abs(x) >= GATES] if inline and _has_gates(row) else []
        if slack < 0:
            self._rows[Row.clause(unless)] = None
        elif slack < least and len(literals) > 1:  # all of them
            if gates or len(unless) != 1 or unless[0] > 0 or max(literals) > 0:
                return [(Row(((1, (literal,)),), 1), unless) for literal in literals]
            self.forbid(-unless[0], [-literal for literal in literals])
        elif row.bound == 1 and len(gates) == 1:
            return [(self._row_of(gates[0]), (*unless, *(x for x in literals if x != gates[0])))]
        else:
            self.spend(len(unless) + 1)
            self._keep(row.unless(unless))
        return []

    def _keep(self, row: Row) -> None:
        literals = row.literals
        if len(row.groups) == 1 and row.slack == 1 and literals[-1] < 0 and 1 < len(literals) <= SHORT:
            for literal in literals:
                self.forbid(-literal, [-other for other in literals if other != literal])
        else:
            self._rows[row] = None

    def problem(self, names: Sequence[object], networks: Iterable[Network], objective: Objective) -> Problem:
        """What was required, with the definition of each gate that it mentions. `names` are the first variables'."""
        used = [x for row in self._rows if _has_gates(row) for x in row.literals]
        used += [x for guard, part in objective for x in (guard, *(variable for variable, _ in part.terms))]
        needed = {abs(x) for x in [*used, *self._conflicts] if GATES <= abs(x) < TRUE}
        needed.update(x for others in self._conflicts.values() if max(others) >= GATES for x in others if x >= GATES)
        for gate in reversed(range(GATES, GATES + len(self._definitions))) if needed else ():
            if gate in needed:
                needed.update(abs(x) for x in self._row_of(gate).literals if abs(x) >= GATES)
                self._add(self._row_of(gate), (-gate,), inline=False)
                self._add(self._row_of(-gate), (gate,), inline=False)
        numbers = {gate: number for number, gate in enumerate(sorted(needed), self.variable_count + 1)}
        numbers |= {-gate: -number for gate, number in numbers.items()}

        def name(literal: int) -> int:
            return numbers.get(literal, literal)

        return Problem(
            tuple(names),
            self.variable_count + len(needed),
            tuple(self._row_of(gate).renamed(name) for gate in sorted(needed)),
            tuple(row.renamed(name) if _has_gates(row) else row for row in self._rows),
            _both_ways(self._conflicts, numbers, self.variable_count + len(needed)),
            tuple(networks),
            tuple((name(g), Linear(x.constant, tuple((name(v), f) for v, f in x.terms))) for g, x in objective),
        )


def _has_gates(row: Row) -> bool:
    return any(part[0] <= -GATES or part[-1] >= GATES for _, part in row.groups)


def _both_ways(conflicts: Mapping[int, set[int]], numbers: Mapping[int, int], count: int) -> tuple[frozenset[int], ...]:
    near: list[set[int]] = [set() for _ in range(count + 1)]
    for key, others in conflicts.items():
        tick()
        variable, renamed = numbers.get(key, key), {numbers.get(x, x) for x in others} if numbers else others
        for other in renamed - near[variable]:
            near[other].add(variable)
        near[variable] |= renamed
    return tuple(map(frozenset, near))
