"""Counts of sets. The rows' solutions are the query's, one for one, since a count's rows have no choices."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.counting import branching, frontier, shapes
from chess_encodings.model.board import FINITE, Board, Cell, cell_at, index
from chess_encodings.model.isometries import Map
from chess_encodings.rows.problem import Problem, parts
from prover.kernel.arithmetic import OPERATIONS, Interval, exactly
from prover.kernel.claim import Apply, Binder, Bindings, Node, Variable, literal
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.lrat import require_refuted
from prover.kernel.quantities.counts import COUNT_PLACEMENTS
from prover.kernel.query import Query
from prover.kernel.rules.sets import folded, shaped, targets
from prover.kernel.rules.sets.group import Group, Permutation, group_of
from prover.kernel.step import Rejected, Step, as_integer, as_list, require


def _rows(ledger: LedgerView, step: Step) -> Problem:
    query = targets.query_of(targets.target_of(step, "sum"))
    require(query.is_count, "the sum is no count")
    return targets.grounded(Evaluator(ledger), query)


def _require_each_once(listed: Iterable[int], problem: Problem) -> None:
    require(sorted(listed) == list(problem.variables), "the variables are not listed once each")


@sound_on(*FINITE)
def frontier_count(ledger: LedgerView, step: Step) -> Interval:
    """Dynamic programming over the variables in this `order`. `counting.frontier` has the argument."""
    problem, order = _rows(ledger, step), [as_integer(variable) for variable in step.items("order")]
    _require_each_once(order, problem)
    return exactly(OPERATIONS["+"](0, frontier.count(problem, order)))


@sound_on(*FINITE)
def branching_count(ledger: LedgerView, step: Step) -> Interval:
    """Split on the first true variable. The `cliques` hold one true variable each at most, which cuts cases short."""
    problem = _rows(ledger, step)
    cliques = tuple(tuple(targets.variables_in(clique, problem)) for clique in step.items("cliques"))
    _require_each_once((variable for clique in cliques for variable in clique), problem)
    for clique in map(set, cliques):
        require(all(clique - problem.conflicts[variable] == {variable} for variable in clique), "a set is not a clique")
    if (ways := branching.count(problem, cliques)) is None:
        raise Rejected("the rule does not apply to such rows")
    return exactly(ways)


@sound_on(*FINITE)
def cluster_count(ledger: LedgerView, step: Step) -> Interval:
    """Inclusion and exclusion over the connected sets of so few cells. `counting.shapes` has the argument."""
    quantity = step.about(COUNT_PLACEMENTS)
    return exactly(shapes.count_placements(quantity.piece, quantity.board, *quantity.numbers))


def sets_of(problem: Problem, query: Query, ones: Iterable[int]) -> Bindings:
    chosen = [problem.names[variable - 1] for variable in ones if variable <= len(problem.names)]
    return {b.variable: frozenset(cell for name, cell in chosen if name == b.variable) for b in query.ranges}


def without(problem: Problem, step: Step, found: Iterable[Iterable[int]]) -> Formula:
    """The formula of the other solutions. No symmetry may be broken in it."""
    formula = shaped(problem, replace(step, data={**step.data, "symmetries": [], "products": [], "depth": 0}))
    for ones in map(set, found):
        formula.add(-variable if variable in ones else variable for variable in range(1, len(problem.names) + 1))
    return formula


@sound_on(*FINITE)
def listed_count(ledger: LedgerView, step: Step) -> Interval:
    """Each of the `solutions` lists its true variables, and meets the rows. So a count is at least what they give.

    If the formula of the other solutions is refuted, they give the value.
    """
    query, evaluator = targets.query_of(targets.target_of(step, "sum", "orbit_count")), Evaluator(ledger)
    problem, lists = targets.grounded(evaluator, query), map(as_list, step.items("solutions"))
    found = dict.fromkeys(frozenset(as_integer(x, 1, len(problem.names)) for x in ones) for ones in lists)
    require(all(problem.holds(problem.completed(ones)) for ones in found), "a listed set is no solution")
    value = folded(evaluator, query, (sets_of(problem, query, ones) for ones in found))
    if step.lrat is None and query.is_count:
        return Interval(value.low)
    require_refuted(without(problem, step, found), step)
    return value


def _image(board: Board, mapping: Map, shift: Cell, name: str) -> Node:
    """The image of the set of this name."""
    cell, coordinates = Variable("y" if name == "x" else "x"), list[Node]()
    for axis, (source, flip), step in zip(board.axes, mapping, shift, strict=True):
        x, low = Apply("coordinate", (cell, literal(source + 1))), board.axes[source].low
        offset = axis.low + step * axis.wraps + (axis.side - 1 + low if flip else -low)
        y = Apply("+", (literal(offset), Apply("neg", (x,)) if flip else x)) if offset or flip else x
        coordinates.append(Apply("mod", (y, literal(axis.side))) if axis.wraps else y)
    return Binder("union", cell.name, Variable(name), None, Apply("set", (Apply("cell", tuple(coordinates)),)))


def fixed_by(query: Query, group: Group, element: Permutation) -> Query:
    """The plain count of the solutions that the element maps to themselves."""
    names, how = [binder.variable for binder in query.ranges], group.elements[element]
    same = [Apply("=", (_image(group.board, *how, name), Variable(name))) for name in names]
    where = query.conditions[0] if element == next(iter(group.elements)) else Apply("and", (*query.conditions, *same))
    last = replace(query.ranges[-1], kind="sum", where=where)
    return Query(reduce(lambda inner, outer: replace(outer, kind="sum", body=inner), query.ranges[-2::-1], last))


def _generators(group: Group) -> list[Permutation]:
    """Each is the first element that the earlier ones do not generate."""
    found, reached = list[Permutation](), {next(iter(group.elements))}
    for element in (element for element in group.elements if element not in reached):
        found.append(element)
        new = set(reached)
        while new := {tuple(map(g.__getitem__, h)) for g in found for h in new} - reached:
            tick()
            reached |= new
    return found


def conjugacy_classes(group: Group) -> dict[Permutation, int]:
    """The first element of each, with the class's size."""
    listed, generators = list(group.elements), _generators(group)
    place, inverses = {g: at for at, g in enumerate(listed)}, [sorted(g, key=g.__getitem__) for g in generators]

    def conjugates(at: int) -> list[int]:
        tick()
        return [place[tuple(h[listed[at][x]] for x in back)] for h, back in zip(generators, inverses, strict=True)]

    return {listed[min(part)]: len(part) for part in sorted(parts(conjugates, set(place.values())), key=min)}


def is_invariant(problem: Problem, group: Group) -> bool:
    """Whether the group maps the rows to themselves."""
    number, board = {name: variable for variable, name in enumerate(problem.names, 1)}, group.board
    for g in _generators(group):
        moved = [number.get((name, cell_at(board, g[index(board, cell)])), 0) for name, cell in problem.names]
        if not (all(moved) and (image := problem.extended(moved)) and problem.is_kept_by(image)):
            return False
    return True


def burnside(ledger: LedgerView, step: Step) -> Interval:
    """If the group maps solutions to solutions, it has as many orbits as an element fixes on average.

    Conjugate elements fix equally many.
    """
    query, evaluator = targets.query_of(targets.target_of(step, "orbit_count")), Evaluator(ledger)
    group = group_of(evaluator, query)
    require(is_invariant(targets.grounded(evaluator, query), group), "the group does not map the rows to themselves")
    fixed = [(ledger.bounds(fixed_by(query, group, g)), size) for g, size in conjugacy_classes(group).items()]
    require(all(bounds.is_point for bounds, _ in fixed), "a count of fixed sets has not been established")
    return exactly(OPERATIONS["/"](sum(bounds.low * size for bounds, size in fixed), len(group.elements)))
