"""The things that a count counts, as a stream."""

import time
from collections.abc import Callable, Generator, Hashable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, PastLimit, TooLarge
from chess_encodings.model.board import ENDLESS, index
from prover.backends import process
from prover.faults import Fault
from prover.kernel.arithmetic import INF, Undecided
from prover.kernel.claim import Apply, Binder, Bindings, Node, Number, sort_of
from prover.kernel.quantities import CLOSED_TOUR, DISTANCE, OPEN_TOUR, counts
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query, is_over_sets
from prover.kernel.rules import sets
from prover.kernel.rules.counts.sets import sets_of
from prover.kernel.rules.sets.group import Group, group_of
from prover.kernel.rules.sets.targets import query_of
from prover.kernel.validation import validate
from prover.language import parse, pointing_into
from prover.language.arguments import check_regions
from prover.search.counts import enumeration, routes
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.searcher import Searcher
from prover.search.sets.exhaustion import seconds_for_all
from prover.search.sets.task import structure_of

_COUNTS = {kind.name for kind in (counts.COUNT_PLACEMENTS, *counts.FROM_A_CELL, *counts.PATHS_AND_CYCLES)}
_WHETHER = {counts.COUNT_OPEN_TOURS: OPEN_TOUR, counts.COUNT_CLOSED_TOURS: CLOSED_TOUR}


def _one_of_each(found: Iterable[Any], key: Callable[[Any], Hashable]) -> Iterator[Any]:
    seen = set[Hashable]()
    for solution in found:
        if (image := key(solution)) not in seen:
            seen.add(image)
            yield solution


def _as_orbit_count(query: Query) -> Query:
    """It is checked as if the user had written it."""
    where = Apply("and", query.conditions) if query.conditions[1:] else query.conditions[0]
    node = replace(query.ranges[-1], kind="orbit_count", where=where, body=Number(1))
    for outer in query.ranges[-2::-1]:
        node = replace(outer, kind="orbit_count", body=node)
    sort_of(node)
    check_regions(node)
    return Query(node)


def _cases(searcher: Searcher, query: Query) -> Iterator[Bindings]:
    try:
        structure = structure_of(searcher, query)
    except TooLarge:
        if seconds_for_all(query, searcher) is None:
            raise
        yield from sets.solutions(searcher, query)
        return
    problem = structure.problem
    with closing(process.stream(enumeration.solutions, problem, structure.shape)) as found:
        for ones in found:
            if not sets.is_solution(searcher, query, case := sets_of(problem, query, ones)):
                raise Fault("sat gave a set that is no solution")
            yield case


def _sets(searcher: Searcher, query: Query, up_to_symmetry: bool) -> Iterator[Any]:
    found: Iterator[Any] = (tuple(case[b.variable] for b in query.ranges) for case in _cases(searcher, query))
    if up_to_symmetry or query.name == "orbit_count":
        found = _one_of_each(found, group_of(searcher, _as_orbit_count(query)).least_image)
    return found if query.ranges[1:] else (only for (only,) in found)


def _routes(searcher: Searcher, quantity: Quantity, up_to_symmetry: bool) -> Iterator[routes.Route]:
    if up_to_symmetry and quantity.board.kind == ENDLESS:
        raise BadInput("'up to symmetry' needs a finite board")
    if quantity.kind in counts.FROM_A_CELL:
        moves = (
            quantity.numbers[0] if quantity.numbers else searcher.measure(quantity.sibling(DISTANCE, *quantity.cells))
        )
        if moves != INF and not isinstance(moves, int):
            raise Undecided
        found = routes.walks(quantity, moves) if isinstance(moves, int) else iter(())
    elif quantity.kind in _WHETHER and searcher.at_least(quantity.sibling(_WHETHER[quantity.kind]), 1) is False:
        found = iter(())
    else:
        found = routes.paths(quantity)
    if not up_to_symmetry:
        return found
    group = Group.of(quantity.board)

    def least_image(route: routes.Route) -> tuple[int, ...]:
        indices = [index(group.board, cell) for cell in route]
        images = [[g[at] for at in indices] for g in group.elements]
        starts = (image.index(min(image)) * (quantity.kind in counts.CYCLES) for image in images)
        return tuple(min(image[at:] + image[:at] for image, at in zip(images, starts, strict=True)))

    return _one_of_each(found, least_image)


def _stream(node: Node, up_to_symmetry: bool) -> Generator[Any, None, None]:
    searcher = Searcher("auto", trust_solver=False)
    if isinstance(node, Binder):
        yield from _sets(searcher, Query(node), up_to_symmetry)
        return
    assert isinstance(node, Apply)
    quantity = searcher.quantity(node, {})
    if quantity.kind.definition:
        yield from _sets(searcher, query_of(quantity), up_to_symmetry)
    else:
        yield from _routes(searcher, quantity, up_to_symmetry)


def _timed(source: str, stream: Generator[Any, None, None], options: Options) -> Generator[Any, None, None]:
    """The clock runs only while the next one is sought."""
    left = options.seconds
    with closing(stream):
        while True:
            began = time.monotonic()
            try:
                with pointing_into(source), clock.until(began + left):
                    solution = next(stream, None)
            except clock.OutOfTime:
                raise TimeoutError(f"the time limit of {options.timeout:g} s was reached") from None
            except (TooLarge, Undecided, process.SolverStopped) as error:
                raise PastLimit(str(error) or "a quantity that the list depends on stayed unknown") from None
            if solution is None:
                return
            left -= time.monotonic() - began
            yield solution


def solutions(source: str, up_to_symmetry: bool, options: Options) -> Generator[Any, None, None]:
    """A set is a frozenset, several sets are a tuple of them, and a route is a tuple of cells."""
    with pointing_into(source):
        validate(node := parse(source))
        if isinstance(node, Binder) and is_over_sets(node):
            is_listable = Query(node).is_predicate or (Query(node).is_count and Query(node).conditions)
        else:
            is_listable = isinstance(node, Apply) and node.name in _COUNTS
        if not is_listable:
            what = "a count, such as count_placements(Q, 8x8, 8), or an 'exists' or a 'for' over subsets"
            raise BadInput(f"there is nothing to list: give {what}", node.span)
    return _timed(source, _stream(node, up_to_symmetry), options)
