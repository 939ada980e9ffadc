"""The symbolic step for claims and numbers that name no chess quantity."""

from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.claim import Binder
from prover.kernel.ledger import Checker, LedgerView
from prover.kernel.step import Rejected, Step
from prover.search.arithmetic import decide


def arithmetic(ledger: LedgerView, step: Step) -> Interval:
    """A binder has the value that exact arithmetic gives it, by the reductions in docs/arithmetic.md.

    The step has no data: the procedure is deterministic and counts its work, so it is simply run again.
    """
    node = step.claim()
    if not isinstance(node, Binder):
        raise Rejected("the rule is about quantifiers, sums and limits")
    found = decide.decide(node, locate=False).truth if node.kind in ("for", "exists") else decide.value(node)
    if found is None:
        raise Rejected("exact arithmetic does not decide the claim")
    return exactly(int(found) if isinstance(found, bool) else found)


CHECKERS: dict[str, Checker] = {"arithmetic": arithmetic}
