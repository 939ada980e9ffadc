"""Branch and bound over orbits, with LP duals, written down as the kernel's `duals` step.

A case has some literals decided. The duals of its LP weigh the rows, which closes the case or decides more. If it stays
open, it is split: some variable is true, or none of its orbit is. For example, 4 rooks on 3x3 cannot be independent:
add up "at most one" for each rank and "at least 4" for the board, and 0 >= 1 is left.

Any weights make a sound argument, and the kernel's own `Case` says what they show. The functions are jobs for a worker.
"""

import copy
import math
import time
from collections.abc import Sequence
from functools import cached_property
from typing import Any

from chess_encodings.model.graph import Graph
from chess_encodings.rows.problem import Image, Problem
from chess_encodings.rows.row import Row
from prover.kernel.rules.sets.duals import Case, clique_row, cut_row
from prover.search import tuning
from prover.search.sets import cliques, models
from prover.search.sets.relaxation import Program, Relaxed, Shares, Weights
from prover.search.sets.structure import conflict_graph

Entry = int | list[tuple[Any, int]]  # a literal to split at, or weights, each of a row's number or of a cut itself


class Search:
    """It pickles, so it can be put aside and taken up again. It is over once it has `found` or has no `cases`."""

    def __init__(self, problem: Problem, goal_rows: int, images: Sequence[Image], lines: list[list[int]]) -> None:
        """The last `goal_rows` of the rows bound the objective. With none, the longest row stands in."""
        self.problem, self.rows, self.cuts = problem, list(problem.rows), list[Any]()
        sums = [(len(row.literals), row.literals[0] < 0, at) for at, row in enumerate(self.rows) if row.bound > 1]
        wants_many = any(problem.conflicts) and not any(row.bound == 1 for row in self.rows)
        sums = [(length, is_upper != wants_many, at) for length, is_upper, at in sums]
        self.goals = [*range(len(self.rows) - goal_rows, len(self.rows))] or [at for _, _, at in sorted(sums)[-1:]]
        if any(problem.conflicts):
            grown = (cliques.grown(self.graph, part[0], part) for part in cliques.partition(self.graph))
            whole = (line for line in lines if all(set(line) - problem.conflicts[v] == {v} for v in line))
            self._add_cliques([*grown, *(tuple(v - 1 for v in line) for line in whole)])
        self.lasting = len(self.rows)  # these rows stay in every LP
        self.cases = [(Case.first(problem, images), list(range(self.lasting)))]  # each with the rows of its LP
        self.tree: list[int | Weights] = []
        self.found: set[int] | None = None
        self._program: Program | None = None

    def __getstate__(self) -> dict[str, Any]:
        return {**self.__dict__, "_program": None}

    @cached_property
    def graph(self) -> Graph:
        return conflict_graph(self.problem)

    def _add_cliques(self, found: Sequence[Sequence[int]]) -> range:
        new = [[node + 1 for node in clique] for clique in dict.fromkeys(found) if len(clique) > 1]
        self.cuts += new
        self.rows += map(clique_row, new)
        return range(len(self.rows) - len(new), len(self.rows))

    def _cuts_against(self, case: Case, shares: Shares) -> Sequence[int]:
        """New rows that this fractional solution breaks."""
        ones = {v for v in case.true if v > 0} | {v for v, share in shares.items() if share > 0.999}
        if self.problem.networks and ones.issuperset(shares) and (parts := models.broken_cuts(self.problem, ones)):
            (network, inside), (_, others) = parts[:2]
            self.cuts.append({"network": network, "inside": inside, "other": others[0]})
            self.rows.append(cut_row(self.problem, network, inside, others[0]))
            return [len(self.rows) - 1]
        seeds = sorted(v - 1 for v in shares if self.problem.conflicts[v] and case.orbit(v)[0] == v)
        by_node = {v - 1: share for v, share in shares.items()}
        return self._add_cliques(list(cliques.overfull(self.graph, by_node, seeds))) if seeds else []

    def relaxed(self, case: Case, lacks: dict[int, int], is_thorough: bool = False) -> Relaxed:
        """Solve the case's LP, and add cuts to `lacks` for as long as that pays."""
        if not (self._program and self._program.serves(case, lacks)):
            self._program = Program(self.rows, self.goals, case)
        previous = math.inf
        for _ in range(tuning.Branching.cut_rounds):
            result = self._program.solve(case, lacks)
            stalled = case.true and previous - result.margin < tuning.Branching.least_progress * result.margin
            if (result.margin < -1e-4 and not is_thorough) or stalled:
                break
            if not (new := self._cuts_against(case, result.shares)):
                break
            lacks |= {row: self.rows[row].lack(case.true) for row in new}
            previous = result.margin
        return result

    def _narrowed(self, case: Case, weights: Weights) -> Case | None:
        forced = case.forced((self.rows[row], weight) for row, weight in weights.items())
        if forced != []:
            self.tree.append(weights)
        return None if forced is None else case.given(self.problem, forced) if forced else case

    def _options(self, case: Case, lacks: dict[int, int]) -> dict[int, frozenset[int]]:
        """For each clause that is not yet true, its open literals."""
        return {row: case.free.intersection(self.rows[row].literals) for row in lacks if self.rows[row].bound == 1}

    def _last_choice(self, case: Case, lacks: dict[int, int], options: dict[int, frozenset[int]]) -> Weights | None:
        """If a goal row lets at most one more variable be true, it has to meet every clause. That needs no LP."""
        goal = self.rows[self.goals[0]] if self.goals else Row((), 0)
        if len(goal.groups) != 1 or goal.literals[-1] > 0 or self.goals[0] not in lacks:
            return None
        counted = {-literal for literal in case.free.intersection(goal.literals)}
        clauses = [row for row, literals in options.items() if literals <= counted and row not in self.goals]
        if len(counted) - lacks[self.goals[0]] > 1 or not clauses:
            return None
        is_met = bool(frozenset.intersection(*(options[row] for row in clauses)))
        return dict.fromkeys(clauses, 1) | {self.goals[0]: len(clauses) - (not is_met)}

    def _branch_on(self, case: Case, options: dict[int, frozenset[int]], shares: Shares) -> int:
        """Of the clause with the fewest options, the literal that the LP favours; else one that rules out much."""
        if wanting := [literals for literals in options.values() if literals and min(literals) > 0]:
            fewest = min(wanting, key=len)
            return max(sorted(fewest), key=lambda v: shares.get(v, 0))
        variables = sorted(v for v in shares if v in case.free) or sorted(v for v in case.free if v > 0)

        def promise(v: int) -> float:
            return shares.get(v, 0) * len(case.orbit(v)) * (len(case.free & self.problem.conflicts[v]) + 1)

        return max((v for v in variables if case.orbit(v)[0] == v), key=promise, default=variables[0])

    def _is_solution(self, ones: set[int]) -> bool:
        if self.problem.holds({v if v in ones else -v for v in self.problem.variables}):
            self.found = ones
        return self.found is not None

    def step(self) -> None:
        """Work on one case."""
        case, active = self.cases.pop()
        lacks = {row: lack for row in active if (lack := self.rows[row].lack(case.true)) > 0}
        options, shares, ones = self._options(case, lacks), Shares(), {v for v in case.true if v > 0}
        if (weights := next(({row: 1} for row in options if not options[row]), None)) is None:
            weights = self._last_choice(case, lacks, options)
        if weights is None:
            _, shares, weights = self.relaxed(case, lacks)
            if min(shares.values(), default=1) > 0.999 and self._is_solution(ones.union(shares)):
                return
        if (narrowed := self._narrowed(case, weights)) is None:
            return
        by_node = {v - 1: share for v, share in shares.items()}
        active = [row for row in lacks if row < self.lasting or self._is_tight(row, by_node)]
        if not narrowed.free:
            if narrowed is not case:
                self.cases.append((narrowed, [*lacks]))
            else:
                self.tree.append({max(lacks, key=lacks.__getitem__): 1})
            return
        options = {
            row: literals & narrowed.free for row, literals in options.items() if narrowed.true.isdisjoint(literals)
        }
        if not all(options.values()):
            self.tree.append({next(row for row in options if not options[row]): 1})
            return
        self.tree.append(literal := self._branch_on(narrowed, options, shares))
        self.cases += [(part, active) for part in narrowed.split(self.problem, literal)]

    def _is_tight(self, row: int, by_node: Shares) -> bool:
        cut = self.cuts[row - len(self.problem.rows)]
        return isinstance(cut, dict) or cliques.fill([v - 1 for v in cut], by_node) > tuning.Branching.tight

    def parted(self) -> "Search":
        """It takes over the case that would come last."""
        other = copy.copy(self)
        other.rows, other.cuts, other.cases, other.tree = [*self.rows], [*self.cuts], [self.cases.pop(0)], []
        return other

    def written(self) -> list[Entry]:
        """The nodes since the last call."""
        own, tree, self.tree = len(self.problem.rows), self.tree, []
        return [
            e if isinstance(e, int) else [(row if row < own else self.cuts[row - own], e[row]) for row in e]
            for e in tree
        ]


def first_bound(problem: Problem, images: Sequence[Image], lines: list[list[int]]) -> tuple[float, list[Entry]]:
    """For a problem whose last row bounds the objective: that row's margin in the LP, and the one node."""
    search = Search(problem, 1, images, lines)
    case, active = search.cases[0]
    margin, _, weights = search.relaxed(case, {row: search.rows[row].bound for row in active}, is_thorough=True)
    search.tree.append(weights)
    return margin, search.written()


def advance(search: Search) -> tuple[Search, list[Entry]]:
    """Carry the search on for a moment."""
    pause = time.monotonic() + tuning.Branching.pause + len(search.rows) * tuning.Branching.pause_per_row
    while search.cases and search.found is None:
        search.step()
        if time.monotonic() > pause:
            break
    return search, search.written()
