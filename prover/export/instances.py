"""Choosing the problem to export for a comparison."""

from dataclasses import dataclass

from chess_encodings.cnf.formula import Formula
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.linear import Program
from prover.driver import comparisons
from prover.driver.comparisons import Pending
from prover.driver.searcher import Searcher
from prover.kernel.arithmetic import RELATIONS, Interval
from prover.kernel.claim import QUANTITIES, Apply, Node
from prover.kernel.printer import text
from prover.kernel.quantity import Quantity
from prover.tactics import discover
from prover.tactics.base import Goal

_WANTED = "encode takes one inequality about one quantity, such as 'r_8^3(Q~) >= 3', or one predicate"


@dataclass(frozen=True)
class Export:
    problem: Formula | Program
    comments: list[str]


def _question(claim: Node) -> tuple[Goal, bool]:
    """The goal, and whether the claim is true when the quantity is at most its threshold."""
    searcher = Searcher("auto", trust_solver=False)
    if isinstance(claim, Apply) and claim.name == "not":
        goal, truth = _question(claim.args[0])
        return goal, not truth
    if isinstance(claim, Apply) and claim.name in QUANTITIES:
        return Goal(searcher.quantity(claim, {}), 0), False
    if not isinstance(claim, Apply) or claim.name not in RELATIONS:
        raise BadInput(_WANTED, claim.span)
    comparison = Pending(claim.name, tuple(searcher.pending(side, {}) for side in claim.args))

    def unknown(quantity: Quantity) -> Interval:
        return Interval()

    goals = comparisons.goals(comparison, unknown) if any(comparisons.quantities(comparison)) else []
    if len(goals) != 1 or (threshold := goals[0].threshold) is None:
        raise BadInput(_WANTED, claim.span)
    return goals[0], bool(comparisons.outcome(comparison, lambda _: Interval(0, threshold)))


def export(claim: Node) -> Export:
    goal, true_if_at_most = _question(claim)
    obstacle = f"there is no encoding of {goal.quantity.name} for {goal.quantity.piece}"
    for build in dict.fromkeys(tactic.instance for tactic in discover("TACTICS") if tactic.instance):
        try:
            instance = build(goal)
        except TooLarge as error:
            obstacle = str(error)
            continue
        if instance is not None:
            if_unsatisfiable = instance.unsatisfiable_means_at_most == true_if_at_most
            reading = f"if unsatisfiable the statement is {if_unsatisfiable}".lower()
            if instance.exact:
                reading = f"satisfiable iff the statement is {not if_unsatisfiable}".lower()
            return Export(instance.problem, [f"statement: {text(claim)}", reading, instance.description])
    raise BadInput(obstacle, claim.span)
