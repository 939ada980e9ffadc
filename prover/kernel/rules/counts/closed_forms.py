"""Closed forms of counts and of sums over pairs. docs/closed-forms.md has each lemma's proof, under its name."""

from collections.abc import Callable, Mapping
from typing import Any

from chess_encodings.errors import BadInput, PastLimit, TooLarge
from prover.kernel import quantities as kinds
from prover.kernel.arithmetic import Interval, exactly
from prover.kernel.ledger import LedgerView
from prover.kernel.rules.counts import extremes, large_cubes, pairs, powers
from prover.kernel.rules.question import Bound, Hypotheses, Question
from prover.kernel.rules.terms import Term, both, tree
from prover.kernel.step import Rejected, Step, require
from prover.kernel.trees import value_of

LEMMAS: Mapping[str, Mapping[kinds.Kind, Callable[[Question, Mapping[str, Any], Hypotheses], Term]]] = {
    "Counting moves": {kinds.POWER: powers.power, kinds.MEAN_POWER: powers.mean_power},
    "Extreme power": dict.fromkeys([kinds.MIN_POWER, kinds.MAX_POWER], extremes.extreme_power),
    "Orbits": {kinds.ORBITS: large_cubes.orbits},
    "King-like distances": dict.fromkeys(kinds.SUMS_OVER_PAIRS, pairs.king_like),
    "Rook-like distances": dict.fromkeys(kinds.SUMS_OVER_PAIRS, pairs.rook_like),
    "Parity classes": dict.fromkeys([kinds.COMPONENTS, kinds.MEAN_DISTANCE, kinds.WIENER], large_cubes.parity_classes),
    "Connected seeds": {kinds.COMPONENTS: large_cubes.connected_seeds},
}


def instance(question: Question, data: Any) -> Bound:
    """Both ends are the quantity's value, which may be `inf`. `data["lemma"]` names the lemma, beside its witnesses."""
    require(isinstance(data, Mapping) and isinstance(data.get("lemma"), str), "the lemma is malformed")
    lemma, needs = LEMMAS.get(data["lemma"], {}).get(question.kind), Hypotheses()
    if lemma is None:
        raise Rejected("there is no such lemma about this quantity")
    try:
        value = lemma(question, data, needs)
    except BadInput as error:  # a number is too long, or the piece has no moves
        raise (TooLarge if isinstance(error, PastLimit) else Rejected)(error.cause) from None
    return Bound(both(*needs), value, value)


def counting_formula(ledger: LedgerView, step: Step) -> Interval:
    """The `instance` of a lemma for one quantity. Its condition and its value have no variable, and are worked out."""
    quantity, needs = step.about(*(kind for lemma in LEMMAS.values() for kind in lemma)), Hypotheses()
    condition, value, _ = instance(needs.question(quantity.node()), step.data)
    require(value_of(both(*needs, condition)), "a hypothesis of the lemma fails")
    try:
        return exactly(value_of(tree(value)))
    except PastLimit as error:
        raise TooLarge(error.cause) from None
