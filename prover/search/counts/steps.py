"""The step `counting_formula`, which gives one quantity on a board of any size from its closed form."""

from contextlib import suppress

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel import sets
from prover.kernel.arithmetic import Exact, exactly
from prover.kernel.claim import Apply, Binder, Node, literal, walk
from prover.kernel.quantity import Quantity
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.step import Step
from prover.kernel.trees import replaced, value_of
from prover.search.arithmetic import decide
from prover.search.counts.derivation import instances
from prover.search.tactic import ProofContext

FEW_TERMS = 3000  # these are added up faster than arithmetic proves what they come to
MAX_CLOSED_AXES = 64  # a term is a polynomial in the index, of up to twice this degree
MAX_SUM_BITS = 2**30  # the terms of a sum that is added up, times the binary digits of each


def step_for(quantity: Quantity) -> Step | None:
    """None if no lemma applies. Raises TooLarge if the closed form cannot be worked out."""
    node = quantity.node()
    assert isinstance(node, Apply)
    for data in instances(node):
        formula = instance(node, data)[1]
        sums = [part for part in walk(formula) if isinstance(part, Binder)]
        terms = sum(sets.size(value_of(part.domain)) for part in sums)
        if terms > FEW_TERMS and (closed := _closed(formula, sums, len(quantity.board))):
            return Step("counting_formula", quantity, exactly(closed[0]), {**data, "proof": closed[1]})
        if terms * (4096 + sum(2 * side.bit_length() for side in quantity.board)) > MAX_SUM_BITS:
            raise TooLarge("the closed form is a sum of too many terms")
        return Step("counting_formula", quantity, exactly(_evaluated(formula)), data)
    return None


def _closed(formula: Node, sums: list[Binder], dimension: int) -> tuple[Exact, object] | None:
    """The formula's value with its proof, if arithmetic closes the sums."""
    has_powers = any(isinstance(part, Apply) and part.name == "^" for whole in sums for part in walk(whole))
    totals: dict[Node, Node] = {}
    for part in sums:
        if (has_powers and dimension > MAX_CLOSED_AXES) or (total := decide.value(part)) is None:
            return None
        totals[part] = literal(total)
    value = _evaluated(replaced(formula, totals))
    proof = decide.prove(Apply("=", (formula, literal(value))))
    return None if proof is None else (value, proof)


def _evaluated(formula: Node) -> Exact:
    try:
        value: Exact = value_of(formula)
    except BadInput as error:
        raise TooLarge(error.cause) from None
    return value


def closed_form(step: Step, context: ProofContext) -> None:
    """Elaborate this step of format 1, which names a quantity and holds no data."""
    with suppress(TooLarge):
        if isinstance(step.subject, Quantity) and (found := step_for(step.subject)):
            context.admit(found)
