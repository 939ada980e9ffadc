"""Tactics whose work depends on the quantity alone, so that it is not repeated for each threshold."""

from collections.abc import Callable
from weakref import WeakKeyDictionary

from chess_encodings.errors import TooLarge
from prover.kernel.ledger import LedgerView
from prover.kernel.quantity import Quantity
from prover.search.tactic import Goal, Instance, ProofContext, Style, Tactic


def once(
    name: str,
    engine: str,
    cost: Callable[[Goal, ProofContext], float | None],
    run: Callable[[Goal, ProofContext], None],
    instance: Callable[[Goal, Style], Instance | None] | None = None,
) -> Tactic:
    """A tactic that is not offered again for a quantity while it works on it, or once it has fallen short of a goal.

    The planner asks about each threshold separately. If the potentials cannot show a distance above 5, they cannot show
    it above 6 either, and would only do the same work again.
    """
    closed: WeakKeyDictionary[LedgerView, set[Quantity]] = WeakKeyDictionary()

    def cost_if_open(goal: Goal, context: ProofContext) -> float | None:
        return None if goal.quantity in closed.get(context.ledger, ()) else cost(goal, context)

    def run_and_close(goal: Goal, context: ProofContext) -> None:
        quantities, fell_short = closed.setdefault(context.ledger, set()), False
        quantities.add(goal.quantity)
        try:
            run(goal, context)
            fell_short = not goal.is_met(context.bounds(goal.quantity))
        except TooLarge:
            fell_short = True
            raise
        finally:
            if not fell_short:
                quantities.discard(goal.quantity)

    return Tactic(name, engine, cost_if_open, run_and_close, instance)
