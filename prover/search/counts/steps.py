"""The step `counting_formula`, which gives one quantity on a board of any size from its closed form."""

from contextlib import suppress

from chess_encodings.errors import PastLimit, TooLarge
from prover.kernel import sets
from prover.kernel.arithmetic import exactly
from prover.kernel.claim import Binder, walk
from prover.kernel.quantity import Quantity
from prover.kernel.rules.counts.closed_forms import LEMMAS
from prover.kernel.rules.question import Hypotheses
from prover.kernel.step import Step
from prover.kernel.trees import value_of
from prover.search import tuning
from prover.search.counts.derivation import instances, value_by
from prover.search.tactic import ProofContext


def step_for(quantity: Quantity) -> Step | None:
    """None if no lemma applies. Raises TooLarge if the closed form cannot be worked out."""
    if not any(quantity.kind in subjects for subjects in LEMMAS.values()):
        return None
    question = Hypotheses().question(quantity.node())
    if not (found := instances(question)) or not (formula := value_by(question, found[0])):
        return None
    terms = sum(sets.size(value_of(part.domain)) for part in walk(formula) if isinstance(part, Binder))
    if terms * (4096 + sum(2 * side.bit_length() for side in quantity.board)) > tuning.ClosedForms.sum_bits:
        raise TooLarge("the closed form is a sum of too many terms")
    try:
        return Step("counting_formula", quantity, exactly(value_of(formula)), found[0])
    except PastLimit as error:
        raise TooLarge(error.cause) from None


def closed_form(step: Step, context: ProofContext) -> None:
    """Elaborate this step of format 1, which names a quantity and holds no data."""
    with suppress(TooLarge):
        if isinstance(step.subject, Quantity) and (found := step_for(step.subject)):
            context.admit(found)
