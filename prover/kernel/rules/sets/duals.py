"""No solution, by exact LP duals and cases, over the orbits of the symmetries that a case keeps."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any, NamedTuple

from chess_encodings.clock import tick
from chess_encodings.model.board import FINITE
from chess_encodings.rows.problem import Image, Problem, parts
from chess_encodings.rows.row import Row
from prover.kernel.arithmetic import Interval
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.rules.sets import targets
from prover.kernel.step import Step, as_integer, as_list, require

MAX_HELD = 8_000_000  # open cases times variables
MAX_CUT_LITERALS = 15_000_000  # a short entry can stand for a long border


class Case(NamedTuple):
    """Its `symmetries` map its solutions to its solutions. A literal is decided only together with its whole orbit."""

    true: frozenset[int]
    free: frozenset[int]  # both literals of each variable that is open
    symmetries: Sequence[Image]
    orbits: dict[int, tuple[int, ...]]  # of the open variables, and empty if there is no symmetry

    @staticmethod
    def first(problem: Problem, symmetries: Sequence[Image]) -> "Case":
        free = frozenset(problem.variables).union(range(-problem.variable_count, 0))
        return Case(frozenset(), free, (), {}).keeping(symmetries)

    def keeping(self, symmetries: Sequence[Image]) -> "Case":
        variables = {literal for literal in self.free if literal > 0} if symmetries else set()
        found = (tuple(sorted(part)) for part in parts(lambda v: [image[v] for image in symmetries], variables))
        return Case(self.true, self.free, symmetries, {v: orbit for orbit in found for v in orbit})

    def orbit(self, literal: int) -> Sequence[int]:
        orbit = self.orbits.get(abs(literal)) or (abs(literal),)
        return orbit if literal > 0 else [-variable for variable in orbit]

    def given(self, problem: Problem, literals: Collection[int]) -> "Case | None":
        """With these true, and those in conflict with them false. None if that cannot be."""
        barred = {-literal for literal in literals}.union(*(problem.conflicts[x] for x in literals if x > 0))
        if not (barred.isdisjoint(self.true) and barred.isdisjoint(literals)):
            return None
        known = [-literal for literal in barred & self.free]
        return self._replace(true=self.true.union(known), free=self.free.difference(barred, known))

    def split(self, problem: Problem, literal: int) -> list["Case"]:
        """None of the literal's orbit is true, or else it is: a symmetry would take any other of them there."""
        none = self.given(problem, self.orbit(-literal))
        if (this := self.given(problem, [literal])) and self.symmetries:
            this = this.keeping([image for image in self.symmetries if image[literal] == literal])
        return [case for case in (none, this) if case]

    def forced(self, rows: Iterable[tuple[Row, int]]) -> list[int] | None:
        """The open literals that the sum of the rows, each times a positive number, forces. None if it cannot hold.

        Its images hold too, and so does their mean, in which the variables of an orbit share their total factor.
        """
        needed, loads = 0, defaultdict[int, int](int)
        for row, times in rows:
            needed += times * row.lack(self.true)
            for weight, part in row.groups:
                for literal in self.free.intersection(part):
                    loads[literal] += times * weight
        tick()
        totals = defaultdict[tuple[int, ...], int](int)
        for literal, load in loads.items():
            needed -= load * (literal < 0)
            totals[self.orbits.get(abs(literal)) or (abs(literal),)] += load if literal > 0 else -load
        if (slack := sum(total for total in totals.values() if total > 0) - needed) < 0:
            return None
        tight = (entry for entry in totals.items() if abs(entry[1]) > slack * len(entry[0]))
        return [variable if total > 0 else -variable for orbit, total in tight for variable in orbit]


def clique_row(clique: Collection[int]) -> Row:
    return Row(((1, tuple(sorted([-variable for variable in clique]))),), len(clique) - 1)


def cut_row(problem: Problem, network: int, inside: Sequence[int], other: int) -> Row:
    """If the first variable `inside` and the `other` are true, so is one on the border."""
    within, border, outside = problem.cut(network, inside)
    require(inside[0] in within and other in outside, "a cut does not part its two ends")
    return Row.clause([-inside[0], -other, *border])


def _further_row(problem: Problem, entry: Any) -> Row:
    tick()
    if isinstance(entry, dict):
        network, inside = as_integer(entry.get("network"), 0, len(problem.networks) - 1), entry.get("inside")
        return cut_row(problem, network, targets.variables_in(inside, problem), as_integer(entry.get("other")))
    clique = set(targets.variables_in(entry, problem))
    require(all(clique - problem.conflicts[variable] == {variable} for variable in clique), "a set is not a clique")
    return clique_row(clique)


@sound_on(*FINITE)
def duals(ledger: LedgerView, step: Step) -> Interval:
    """No sets beat the bound, since every case of that problem is closed. The `tree` lists its nodes in preorder.

    A literal splits a case. A list of [row, times] decides what it has `forced`, or closes the case. The rows are the
    problem's, and then the `cuts`: each a clique of conflicts, of which at most one is true, or a cut of a network.
    """
    problem, bounds = targets.beating(ledger, step)
    rows, held = list(problem.rows), 0
    for entry in step.items("cuts"):
        rows.append(_further_row(problem, entry))
        require((held := held + len(rows[-1].literals)) <= MAX_CUT_LITERALS, "the cuts are too long")
    cases = [Case.first(problem, targets.symmetries_in(step, problem))]
    for entry in step.items("tree"):
        require(cases and len(cases) * problem.variable_count <= MAX_HELD, "the tree is too long, or too deep")
        case = cases.pop()
        if type(entry) is int:
            require(entry in case.free, "a case is split at a literal that is not open")
            cases += case.split(problem, entry)
            continue
        pairs = (as_list(pair, 2) for pair in as_list(entry))
        forced = case.forced((rows[as_integer(row, 0, len(rows) - 1)], as_integer(times, 1)) for row, times in pairs)
        if forced is not None and (narrowed := case.given(problem, forced)):
            cases.append(narrowed)
    require(not cases, "a case is left open")
    return bounds
