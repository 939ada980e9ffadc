"""The symbolic step that gives a quantity on a board of any size from its closed form."""

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel import sets
from prover.kernel.arithmetic import Exact, Interval, exactly
from prover.kernel.claim import Apply, Binder, Node, walk
from prover.kernel.ledger import Checker, LedgerView
from prover.kernel.quantities import KINDS
from prover.kernel.quantity import Quantity
from prover.kernel.step import Step
from prover.kernel.trees import value_of
from prover.search.counts.derivation import LEMMAS, closed_forms

MAX_SUM_BITS = 2**30  # the terms of a sum, times the binary digits of each


def bounds_of(quantity: Quantity) -> Interval:
    """What the lemmas give. It is the whole range from 0 to inf if none applies."""
    node = quantity.node()
    assert isinstance(node, Apply)
    for estimate in closed_forms(node):
        if estimate.valid is None or value_of(estimate.valid):
            assert estimate.low and estimate.low == estimate.high
            return exactly(_evaluated(estimate.low, quantity))
    return Interval()


def _evaluated(formula: Node, quantity: Quantity) -> Exact:
    terms = sum(sets.size(value_of(part.domain)) for part in walk(formula) if isinstance(part, Binder))
    if terms * (4096 + sum(2 * side.bit_length() for side in quantity.board)) > MAX_SUM_BITS:
        raise TooLarge("the closed form is a sum of too many terms")
    try:
        value: Exact = value_of(formula)
    except BadInput as error:
        raise TooLarge(error.cause) from None
    return value


def closed_form(ledger: LedgerView, step: Step) -> Interval:
    """Derive the quantity again from the piece's rule, by the lemmas of docs/lemmas.md. The step has no data."""
    return bounds_of(step.about(*map(KINDS.__getitem__, LEMMAS)))


CHECKERS: dict[str, Checker] = {"closed_form": closed_form}
