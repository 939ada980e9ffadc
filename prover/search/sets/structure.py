"""What search sees in a problem's rows: a plain covering or packing, lines of cells, and an order to count in."""

import math
from contextlib import suppress
from functools import cached_property, partial
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import Board, Cell, cells, shifted
from chess_encodings.model.graph import Graph, count_moves, move_graph
from chess_encodings.model.pieces import Piece
from chess_encodings.rows.problem import Problem
from chess_encodings.rows.row import TRUE, Linear
from prover.kernel.claim import ABOUT_ATTACKS, Apply, walk
from prover.kernel.operations import board_of
from prover.kernel.query import Query
from prover.kernel.trees import plain_value
from prover.search import tuning
from prover.search.sets import cliques, local_search
from prover.search.sets.symmetries import Table, table_of


class Structure:
    """In `covering` and `graph`, variable v is number v - 1."""

    def __init__(self, query: Query, problem: Problem) -> None:
        self.query, self.problem = query, problem

    @cached_property
    def terms(self) -> int:
        """The size of the problem."""
        rows, conflicts = self.problem.rows, self.problem.conflicts
        return self.problem.variable_count + sum(len(row.literals) for row in rows) + sum(map(len, conflicts))

    @cached_property
    def objective(self) -> Linear | None:
        (guard, part), *others = self.problem.objective or [(0, Linear(0))]
        return part if guard == TRUE and part.terms and not others else None

    @cached_property
    def _factor(self) -> Any:
        """What each variable adds to the cost, if that is the same for all and nothing else is asked. Otherwise 0."""
        problem, terms = self.problem, self.objective.terms if self.objective else ()
        is_even = len({factor for _, factor in terms}) == 1 and len(terms) == problem.variable_count
        return terms[0][1] if is_even and not problem.gates and not problem.networks else 0

    @property
    def unit(self) -> Any:
        return abs(self._factor)

    @cached_property
    def covering(self) -> local_search.Covering | None:
        """If the problem is to meet each of some sets with the fewest variables."""
        rows = self.problem.rows
        if self._factor <= 0 or any(self.problem.conflicts) or not rows:
            return None
        if not all(row.bound == 1 and row.groups and row.literals[0] > 0 for row in rows):
            return None
        return local_search.Covering.of([[v - 1 for v in row.literals] for row in rows], self.problem.variable_count)

    @property
    def is_packing(self) -> bool:
        """Whether the problem is to find the most variables with no conflict."""
        return bool(self._factor < 0 and not self.problem.rows)

    @property
    def is_plain(self) -> bool:
        return self.is_packing or self.covering is not None

    @cached_property
    def graph(self) -> Graph:
        return conflict_graph(self.problem)

    @cached_property
    def greedy(self) -> list[int]:
        """A solution of a plain problem."""
        found = (
            local_search.greedy_cover(self.covering) if self.covering else local_search.greedy_independent(self.graph)
        )
        return [node + 1 for node in found]

    @cached_property
    def symmetries(self) -> Table:
        return table_of(self.problem)

    def _movers(self) -> set[tuple[Piece, Board]]:
        """The pieces and boards that the condition names outright."""
        forms = [part for part in walk(self.query.root) if isinstance(part, Apply) and part.name in ABOUT_ATTACKS]
        values = {tuple(map(plain_value, form.args[:2])) for form in forms}
        first: Cell = self.problem.names[0][1] if self.problem.names else ()
        return {(piece, board_of(frame, first)) for piece, frame in values if piece and frame}

    @cached_property
    def lines(self) -> list[list[int]]:
        """For each set, the variables of each straight line along which a piece slides."""
        number, found = {name: v for v, name in enumerate(self.problem.names, 1)}, set()
        for piece, board in self._movers():
            with suppress(TooLarge, BadInput):
                count_moves(piece, board, tuning.Sets.solver_variables, tuning.Sets.moves_for_lines)
                everywhere = list(cells(board))
                for line in cliques.lines(move_graph(piece, board), board):
                    for binder in self.query.ranges:
                        found.add(tuple(filter(None, (number.get((binder.variable, everywhere[x])) for x in line))))
        return [list(line) for line in sorted(found) if len(line) > 2]

    @cached_property
    def shape(self) -> dict[str, Any]:
        """The data of a `no_solution` step, with no cuts."""
        problem = self.problem
        wants_many = self.query.name != "min" and any(problem.conflicts)
        blocks = [[node + 1 for node in clique] for clique in cliques.partition(self.graph)] if wants_many else []
        if len(self.query.ranges) > 1 or not blocks:
            blocks = [_nearby_order(problem, list(range(1, len(problem.names) + 1)))]
        sets = [*(frozenset(row.literals) for row in problem.rows if row.bound == 1), *problem.conflicts]
        holding: dict[int, list[frozenset[int]]] = {}
        for members in sets if self.lines else ():
            for variable in members:
                holding.setdefault(variable, []).append(members)
        lines = [line for line in self.lines if any(s.issuperset(line) for s in holding.get(line[0], ()))]
        families = _parallel(problem, lines)
        leading = _outside_in(families[: len(problem.names[0][1])]) if families and not wants_many else []
        lines = [*leading, *(line for line in lines if line not in leading)]
        number = {tuple(line): at for at, line in enumerate(lines)}
        parallels = [[number[tuple(line)] for line in family] for family in families]
        broken = self.symmetries.data(tuning.Sets.broken_symmetries)
        depth = tuning.Sets.compared_pairs // max(1, len(broken["symmetries"]) + len(broken["products"]))
        by_lines = {"lines": lines, "parallels": parallels, "leading": len(leading)}
        return {"orders": [blocks] if blocks[0] else [], "cuts": [], "depth": depth, **by_lines, **broken}


def conflict_graph(problem: Problem) -> Graph:
    return Graph([sorted([variable - 1 for variable in near]) for near in problem.conflicts[1:]], two_way=True)


def _parallel(problem: Problem, lines: list[list[int]]) -> list[list[list[int]]]:
    """The lines of each set and direction, but for any that meets an earlier one. Those along an axis come first."""
    families: dict[tuple[int, Cell, str], tuple[list[list[int]], set[int]]] = {}
    for line in lines:
        (owner, first), (_, second) = (problem.names[variable - 1] for variable in line[:2])
        step = shifted(second, first, -1)
        direction = tuple(x // math.gcd(*step) for x in step)
        family, members = families.setdefault((sum(map(abs, direction)), direction, owner), ([], set()))
        if members.isdisjoint(line):
            family.append(line)
            members.update(line)

    def offset(direction: Cell, line: list[int]) -> list[int]:
        cell, axis = problem.names[line[0] - 1][1], next(at for at, x in enumerate(direction) if x)
        return [x * direction[axis] - cell[axis] * along for x, along in zip(cell, direction, strict=True)]

    return [sorted(families[key][0], key=partial(offset, key[1])) for key in sorted(families)]


def _outside_in(families: list[list[list[int]]]) -> list[list[int]]:
    """The outermost line on either side of each family, then the next, and so on."""
    placed = [
        (min(at, len(lines) - 1 - at), n, line) for n, lines in enumerate(families) for at, line in enumerate(lines)
    ]
    return [line for _, _, line in sorted(placed)]


def _nearby_order(problem: Problem, part: list[int]) -> list[int]:
    """The variables in an order in which each half, quarter and so on is a compact region."""
    if len(part) < 2:
        return part
    places = {variable: problem.names[variable - 1][1] for variable in part}
    spans = [max(column) - min(column) for column in zip(*places.values(), strict=False)]
    part = sorted(part, key=lambda variable: places[variable][spans.index(max(spans))])
    return _nearby_order(problem, part[: len(part) // 2]) + _nearby_order(problem, part[len(part) // 2 :])
