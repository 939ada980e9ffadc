"""Sets of cells as unknowns: one solution, no better one, and going through them all."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.cnf.formula import Formula
from chess_encodings.cnf.rows import formula_of
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.board import FINITE
from chess_encodings.rows.problem import Problem
from prover.kernel.arithmetic import INF, Exact, Interval, Undecided, calculate, exactly, widen
from prover.kernel.claim import Binder, Bindings
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView, sound_on
from prover.kernel.limits import MAX_SIDE
from prover.kernel.lrat import cubes_of, require_refuted
from prover.kernel.query import Query
from prover.kernel.rules.sets import targets
from prover.kernel.rules.sets.group import group_of
from prover.kernel.step import Step, as_integer, as_list, require


def is_solution(evaluator: Evaluator, query: Query, bindings: Bindings) -> bool:
    return all(evaluator.exact(condition, bindings) for condition in query.conditions)


def worth(evaluator: Evaluator, query: Query, bindings: Bindings) -> Exact:
    """What one solution would make of the query."""
    value: Exact = int(query.name == "exists") if query.is_predicate else evaluator.exact(query.body, bindings)
    return value


@lru_cache(maxsize=4)
def _try_all_sets(query: Query) -> None:
    """Raises BadInput if some sets give the query no value, as far as that shows with no fact."""
    evaluator = Evaluator()
    with suppress(Undecided):
        for case in _cases(evaluator, query.ranges, {}):
            with suppress(Undecided):
                if is_solution(evaluator, query, case):
                    worth(evaluator, query, case)


def _require_a_value(evaluator: Evaluator, query: Query) -> None:
    """If there are rows, all the sets have a value."""
    try:
        targets.grounded(evaluator, query)
    except (BadInput, TooLarge, Undecided):
        _try_all_sets(query)


@sound_on(*FINITE)
def solution(ledger: LedgerView, step: Step) -> Interval:
    """The `sets`, one for each range, are in those ranges and meet the conditions. The best is at least as good.

    As in the rule `case`, they settle a `for` or an `exists` whether or not other sets have a value. A `min` or a `max`
    is over all the sets, so it has to have one.
    """
    target, evaluator, bindings = targets.target_of(step), Evaluator(ledger), dict[str, Any]()
    query = targets.query_of(target, step.bounds.high)
    for binder, cells in zip(query.ranges, step.items("sets", len(query.ranges)), strict=True):
        chosen = frozenset(tuple(as_integer(x, -MAX_SIDE, MAX_SIDE) for x in as_list(cell)) for cell in as_list(cells))
        require(chosen in evaluator.exact(binder.domain, bindings), "a set is not in its range")
        bindings[binder.variable] = chosen
    require(is_solution(evaluator, query, bindings), "the sets do not meet the condition")
    if isinstance(target, Query) and not target.is_predicate:
        _require_a_value(evaluator, query)
    value = step.bounds.high if targets.is_by_threshold(target) else worth(evaluator, query, bindings)
    return Interval(-INF, value) if targets.is_minimum(target) else Interval(value, INF)


def shaped(problem: Problem, step: Step) -> Formula:
    """The formula with `orders`, `lines`, `cuts`, symmetries, `depth`, and any `parallels` and `leading`."""
    orders = [[targets.variables_in(block, problem) for block in as_list(order)] for order in step.items("orders")]
    lines = [targets.variables_in(line, problem) for line in step.items("lines")]
    cuts = [
        (as_integer(network, 0, len(problem.networks) - 1), targets.variables_in(inside, problem))
        for network, inside in (as_list(cut, 2) for cut in step.items("cuts"))
    ]
    families = as_list(step.data.get("parallels", []))
    parallels = [[as_integer(line, 0, len(lines) - 1) for line in as_list(family)] for family in families]
    require(sum(map(len, parallels)) <= len(lines), "there are more parallel lines than lines")
    for family in parallels:
        tick()
        members = set[int]()
        for line in family:
            require(members.isdisjoint(lines[line]), "two parallel lines meet")
            members.update(lines[line])
    images, depth = targets.symmetries_in(step, problem), step.integer("depth", 0, MAX_SIDE)
    return formula_of(
        problem, orders, lines, cuts, images, depth, parallels, as_integer(step.data.get("leading", 0), 0)
    )


@sound_on(*FINITE)
def no_solution(ledger: LedgerView, step: Step) -> Interval:
    """No sets beat the bound, since the formula of that problem's rows is refuted. `formula_of` says why it may be.

    With a `split`, there is a refutation for each of its cubes.
    """
    problem, bounds = targets.beating(ledger, step)
    formula = shaped(problem, step)
    require_refuted(formula, step, cubes_of(step.data.get("split", [0]), formula.variable_count))
    return bounds


def _cases(evaluator: Evaluator, ranges: tuple[Binder, ...], bindings: Bindings) -> Iterator[Bindings]:
    for case in evaluator.cases(ranges[0], evaluator.exact(ranges[0].domain, bindings), bindings):
        yield from _cases(evaluator, ranges[1:], case) if ranges[1:] else [case]


def solutions(evaluator: Evaluator, query: Query) -> Iterator[Bindings]:
    """By going through all the sets. Bad input shows first, so that the rule `solution` takes any of them."""
    if query.name in ("min", "max"):
        _try_all_sets(query)
    return (case for case in _cases(evaluator, query.ranges, {}) if is_solution(evaluator, query, case))


def value_by_cases(evaluator: Evaluator, query: Query) -> Interval:
    if query.is_predicate:
        return exactly(int(any(solutions(evaluator, query)) == (query.name == "exists")))
    return folded(evaluator, query, solutions(evaluator, query))


def folded(evaluator: Evaluator, query: Query, cases: Iterable[Bindings]) -> Interval:
    """The value of a query that is a number, if these are its solutions, each once."""
    if query.name == "orbit_count":
        group = group_of(evaluator, query)
        return exactly(len({group.least_image(case[binder.variable] for binder in query.ranges) for case in cases}))
    operation = "+" if query.name == "sum" else query.name
    total: Exact | Interval = {"+": 0, "min": INF, "max": -INF}[operation]
    for case in cases:
        total = calculate(operation, (total, worth(evaluator, query, case)))
    return widen(total)


def all_subsets(ledger: LedgerView, step: Step) -> Interval:
    """Evaluate the query for all its sets, as for any finite range. This needs no rows, so it takes any condition."""
    require(isinstance(step.subject, Query), "the rule does not apply to this subject")
    assert isinstance(step.subject, Query)
    return value_by_cases(Evaluator(ledger), step.subject)
