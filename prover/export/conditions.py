"""A statement as an and-or tree of bounds on quantities."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import pairwise

from chess_encodings.errors import BadInput
from chess_encodings.model.board import has_more_cells, size
from prover.kernel.arithmetic import INF, RELATIONS, Interval, exactly
from prover.kernel.claim import QUANTITIES, Apply, Binder, Node, sort_of
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query, is_over_sets
from prover.search.bounds import counts_moves
from prover.search.portfolio import comparisons
from prover.search.portfolio.comparisons import Pending
from prover.search.portfolio.searcher import Searcher
from prover.search.tactic import Goal, Target

WANTED = (
    "encode takes predicates, statements over subsets, "
    "and comparisons of one quantity with a number such as 'r_8^3(Q~) >= 3'"
)
MOST_CELLS = 2**64  # of a board on which a comparison with inf becomes one with the number of cells


@dataclass(frozen=True)
class Bound:
    """The goal's quantity is at most its threshold, or else above it."""

    goal: Goal[Target]
    at_most: bool


@dataclass(frozen=True)
class Junction:
    """All of the parts hold, or else some of them."""

    every: bool
    parts: tuple["Bound | Junction", ...]


Condition = Bound | Junction


class Idle(Searcher):
    """A proof context in which nothing gets proved: an export must not rest on a search."""

    def __init__(self) -> None:
        super().__init__("auto", trust_solver=False)

    def _work_on(self, goals: Callable[[], list[Goal[Target]]]) -> None:
        if goals():
            raise BadInput(WANTED)


def negation(condition: Condition) -> Condition:
    if isinstance(condition, Bound):
        return Bound(condition.goal, not condition.at_most)
    return Junction(not condition.every, tuple(map(negation, condition.parts)))


def _joined(every: bool, parts: list[Condition]) -> Condition:
    return parts[0] if len(parts) == 1 else Junction(every, tuple(parts))


def _stretches(comparison: Pending, quantity: Target) -> tuple[list[int], list[bool | None]]:
    """The thresholds at which the comparison changes, and its outcome before, between and after them."""
    known = quantity.at_once if isinstance(quantity, Query) else Interval()
    goals = comparisons.goals(comparison, lambda _: known)
    thresholds = sorted(goal.threshold for goal in goals if goal.threshold is not None)
    ranges = [Interval(low + 1, high) for low, high in pairwise([known.low - 1, *thresholds, INF])]
    is_against_infinity = goals and not thresholds
    if (
        is_against_infinity
        and isinstance(quantity, Quantity)
        and not has_more_cells(quantity.board, MOST_CELLS)
        and (counts_moves(quantity) or quantity.kind.definition)
    ):
        thresholds = [size(quantity.board) - counts_moves(quantity)]  # no path, and no set, has a cell twice
        ranges = [Interval(0, thresholds[0]), exactly(INF)]

    def outcome(values: Interval) -> bool | None:
        return comparisons.outcome(comparison, lambda _: values)

    return thresholds, [outcome(values) for values in ranges]


def _comparison(claim: Apply) -> Condition:
    comparison = Pending(claim.name, tuple(Idle().pending(side, {}) for side in claim.args))
    quantities = list(dict.fromkeys(comparisons.quantities(comparison)))
    if len(quantities) != 1:
        raise BadInput(WANTED, claim.span)
    if not comparisons.is_whole(quantity := quantities[0]):
        raise BadInput(f"there is no encoding of {quantity.name}", claim.span)
    thresholds, outcomes = _stretches(comparison, quantity)
    if None in outcomes:
        raise BadInput(f"no finite bound on {quantity.name} decides this comparison here: {WANTED}", claim.span)
    cases = []
    for number in (number for number, outcome in enumerate(outcomes) if outcome):
        ends = [(number - 1, False)] * (number > 0) + [(number, True)] * (number < len(thresholds))
        cases.append(_joined(True, [Bound(Goal(quantity, thresholds[i]), at_most) for i, at_most in ends]))
    return _joined(False, cases)


def condition_of(claim: Node) -> Condition:
    """Raises BadInput for a statement that is more than bounds joined by `not`, `and`, `or` and `implies`."""
    if isinstance(claim, Binder) and is_over_sets(claim) and claim.kind in ("for", "exists"):
        return Bound(Goal(Query(claim), 0), at_most=False)
    if not isinstance(claim, Apply) or sort_of(claim) != "truth":
        raise BadInput(WANTED, claim.span)
    if claim.name in QUANTITIES:
        return Bound(Goal(Idle().quantity(claim, {}), 0), at_most=False)
    if claim.name in RELATIONS:
        return _comparison(claim)
    if claim.name not in ("not", "and", "or", "implies"):
        raise BadInput(WANTED, claim.span)
    parts = [condition_of(part) for part in claim.args]
    if claim.name in ("not", "implies"):
        parts[0] = negation(parts[0])
    return _joined(claim.name == "and", parts)
