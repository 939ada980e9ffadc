"""Tactics whose work depends on the quantity alone, so that it is not repeated for each threshold."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from chess_encodings.errors import TooLarge
from prover.kernel.ledger import Ledger
from prover.kernel.quantity import Quantity
from prover.tactics.base import Bench, Goal, Instance, Tactic


def once(
    name: str,
    engine: str,
    cost: Callable[[Goal, Bench], float | None],
    run: Callable[[Goal, Bench], None],
    instance: Callable[[Goal], Instance | None] | None = None,
) -> Tactic:
    """A tactic that leaves a quantity alone while it works on it, and after it has fallen short of a goal about it."""
    closed: WeakKeyDictionary[Ledger, set[Quantity]] = WeakKeyDictionary()

    def cost_if_open(goal: Goal, bench: Bench) -> float | None:
        return None if goal.quantity in closed.get(bench.ledger, ()) else cost(goal, bench)

    def run_and_close(goal: Goal, bench: Bench) -> None:
        quantities, fell_short = closed.setdefault(bench.ledger, set()), False
        quantities.add(goal.quantity)
        try:
            run(goal, bench)
            fell_short = not goal.is_met(bench.bounds(goal.quantity))
        except TooLarge:
            fell_short = True
            raise
        finally:
            if not fell_short:
                quantities.discard(goal.quantity)

    return Tactic(name, engine, cost_if_open, run_and_close, instance)
