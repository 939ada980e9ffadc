"""Counts of sets: along a frontier, by branching, by clusters, by listing, and up to symmetry by Burnside's lemma."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache, partial

from chess_encodings.clock import OutOfTime
from chess_encodings.counting import branching, frontier, layers, shapes
from chess_encodings.errors import TooLarge
from chess_encodings.model.board import FINITE
from chess_encodings.rows.problem import Problem
from prover.backends import process
from prover.backends.answers import Infeasible
from prover.faults import Fault
from prover.kernel.arithmetic import Interval, Undecided, to_text
from prover.kernel.quantities.counts import COUNT_PLACEMENTS
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query
from prover.kernel.rules import CHECKERS
from prover.kernel.rules.counts.sets import conjugacy_classes, fixed_by, is_invariant, sets_of
from prover.kernel.rules.sets import folded, targets
from prover.kernel.rules.sets.group import Group, group_of
from prover.kernel.step import Step
from prover.search import tuning
from prover.search.counts import enumeration, estimates, orders
from prover.search.sets import cliques
from prover.search.sets.structure import Structure, conflict_graph
from prover.search.sets.task import is_sum, structure_of
from prover.search.tactic import QUERIES, Goal, ProofContext, Tactic, Target, on_boards


def admit_count(context: ProofContext, rule: str, target: Target, **data: object) -> None:
    """The checker keeps its last result, so it can be asked for the value first."""
    context.admit(Step(rule, target, CHECKERS[rule](context.ledger, Step(rule, target, Interval(), data)), data))


@contextmanager
def reporting_layers(context: ProofContext, target: Target, method: str) -> Iterator[None]:
    try:
        yield
    except OutOfTime:
        done, total, states = layers.progress()
        context.stopped_at(target, method, f"{done:,} of {total:,} steps, with {states:,} states")
        raise


def _structure(goal: Goal[Target], context: ProofContext) -> Structure:
    return structure_of(context, targets.query_of(goal.quantity))


@lru_cache(maxsize=4)
def _cluster_seconds(target: Target) -> float | None:
    if not isinstance(target, Quantity) or target.kind is not COUNT_PLACEMENTS:
        return None
    if (pieces := target.numbers[0]) > shapes.MAX_CLUSTER:
        return None
    if target.rule.slides and sum(target.board) > tuning.Counts.slider_sides:
        return None
    board = shapes.clipped(target.piece, target.board, max(0, pieces - 1))
    return estimates.of_clusters(shapes.Space(target.piece, board), pieces)


def _by_clusters(goal: Goal[Target], context: ProofContext) -> None:
    admit_count(context, "cluster_count", goal.quantity)


def _on_rows(estimate: Callable[[Problem], float | None], goal: Goal[Target], context: ProofContext) -> float | None:
    target = goal.quantity
    if not is_sum(target) or not (query := targets.query_of(target)).is_count or query.name != "sum":
        return None
    if (seconds := estimates.unless_quicker(_cluster_seconds, target)) is not None:
        return seconds
    return estimate(_structure(goal, context).problem)


_order = lru_cache(maxsize=2)(orders.of_variables)


@lru_cache(maxsize=4)
def _frontier_seconds(problem: Problem) -> float:
    if not problem.variable_count or any(row.slack < 0 for row in problem.rows):
        return 0
    start, steps = frontier.plan(problem, (order := _order(problem)).nodes)
    return estimates.of_layers(frontier.advance, start, steps, order.widths, steps[0].tally)


def _by_frontier(goal: Goal[Target], context: ProofContext) -> None:
    order = _order(_structure(goal, context).problem).nodes
    with reporting_layers(context, goal.quantity, "the frontier"):
        admit_count(context, "frontier_count", goal.quantity, order=list(order))


@lru_cache(maxsize=2)
def _cliques(problem: Problem) -> branching.Cliques:
    return tuple(tuple(node + 1 for node in clique) for clique in cliques.partition(conflict_graph(problem)))


@lru_cache(maxsize=4)
def _branching_seconds(problem: Problem) -> float | None:
    if problem.gates or problem.variable_count > branching.MAX_VARIABLES:
        return None
    with suppress(TooLarge):
        if masks := branching.masks_of(problem, _cliques(problem)):
            return estimates.of_branching(masks) if masks.least <= masks.most else 0
    return None


def _by_branching(goal: Goal[Target], context: ProofContext) -> None:
    problem = _structure(goal, context).problem
    if _branching_seconds(problem) is None:
        return
    try:
        admit_count(context, "branching_count", goal.quantity, cliques=list(map(list, _cliques(problem))))
    except OutOfTime:
        cases, ways = branching.progress(problem, _cliques(problem))
        share = f"; all would take about {_branching_seconds(problem):.0g} s"
        context.stopped_at(goal.quantity, "branching", f"{cases:,} cases, which hold {to_text(ways)} sets{share}")
        raise


def _listing_cost(goal: Goal[Target], context: ProofContext) -> float | None:
    if not is_sum(goal.quantity):
        return None
    reading = estimates.unless_quicker(_cluster_seconds, goal.quantity)
    reading = reading or tuning.Sets.seconds_per_term * _structure(goal, context).terms
    return tuning.start_seconds("sat") + reading


def _by_listing(is_brief: bool, goal: Goal[Target], context: ProofContext) -> None:
    """The sets so far give a lower bound, which is admitted whenever the time spent has doubled."""
    target, structure, found = goal.quantity, _structure(goal, context), list[list[int]]()
    query, problem, began = structure.query, structure.problem, time.monotonic()
    entries = tuning.Counts.briefly_listed if is_brief else tuning.Counts.most_listed
    most, waited = max(1, entries // max(1, len(problem.names))), tuning.Counts.first_admission
    wanted = None if goal.threshold is None or query.name != "sum" or not query.is_count else goal.threshold + 1

    def value() -> Interval:
        if not all(problem.holds(problem.completed(ones)) for ones in found[-1:]):
            raise Fault("sat gave a set that is no solution")
        return folded(context.evaluator, query, (sets_of(problem, query, ones) for ones in found))

    shape = {key: structure.shape[key] for key in ("orders", "lines")}  # the solver and the kernel get the same
    for news in process.stream(enumeration.listed, problem, shape, most, not context.trust_solver):
        if isinstance(news, tuple):
            cuts, proof = news
            assert isinstance(proof, Infeasible)
            if not context.report(target, value(), "sat"):
                data = shape | {"solutions": found, "cuts": cuts}
                context.admit(Step("listed_count", target, value(), data, proof.open))
            return
        found.append(news)
        if query.is_count and (len(found) in (1, wanted, most) or time.monotonic() - began > waited):
            waited = 2 * max(waited, time.monotonic() - began)
            if not context.bounds(target).implies(bounds := Interval(value().low)):
                context.admit(Step("listed_count", target, bounds, {"solutions": found.copy()}))
            if goal.is_met(context.bounds(target)):
                return
    if not is_brief:
        raise TooLarge(f"there are more than {most:,} sets to list")


def _invariant_group(goal: Goal[Query], context: ProofContext) -> Group | None:
    with suppress(Undecided):
        if goal.quantity.name == "orbit_count":
            group = group_of(context.evaluator, goal.quantity)
            return group if is_invariant(_structure(goal, context).problem, group) else None
    return None


def _burnside_cost(goal: Goal[Query], context: ProofContext) -> float | None:
    return tuning.Counts.seconds_for_burnside if goal.quantity.name == "orbit_count" else None


def _by_burnside(goal: Goal[Query], context: ProofContext) -> None:
    if group := _invariant_group(goal, context):
        fixed = (fixed_by(goal.quantity, group, element) for element in conjugacy_classes(group))
        if all(context.settle(Goal(query, None)) for query in fixed):
            admit_count(context, "burnside", goal.quantity)


TACTICS = (
    Tactic("clusters", "counting", lambda goal, _: _cluster_seconds(goal.quantity), _by_clusters, boards=FINITE),
    *on_boards(
        (*FINITE, QUERIES),
        Tactic("frontier", "counting", partial(_on_rows, _frontier_seconds), _by_frontier),
        Tactic("picks", "counting", partial(_on_rows, _branching_seconds), _by_branching),
        Tactic("brief listing", "sat", _listing_cost, partial(_by_listing, True)),
        Tactic("listing", "sat", _listing_cost, partial(_by_listing, False)),
    ),
    Tactic("Burnside", "counting", _burnside_cost, _by_burnside, boards=(QUERIES,)),
)
