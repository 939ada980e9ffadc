"""From a quantity's tree to estimates: the general form first, and then the small cases that it leaves out."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Node, Variable, substitute
from prover.search.counts import connectivity, distances, extremes, orbits, powers
from prover.search.counts.question import Answer, Conditions, Question
from prover.search.counts.terms import NoForm, atom, terms_of
from prover.search.estimate import Estimate

MAX_SMALL_VALUES = 16  # of one variable
MAX_SMALL_CASES = 300  # of all variables together
_FAILURES = (NoForm, BadInput, TooLarge, Undecided)
_Lemma = Callable[[Question], Answer]
LEMMAS: dict[str, tuple[_Lemma, ...]] = {
    "power": (powers.power,),
    "mean_power": (powers.mean_power,),
    **dict.fromkeys(["min_power", "max_power"], (extremes.extreme_power,)),
    "orbits": (orbits.orbits,),
    **dict.fromkeys(["mean_distance", "wiener"], (distances.over_pairs, connectivity.unreachable)),
    **dict.fromkeys(["pairs_at", "probability"], (distances.over_pairs,)),
    "components": (connectivity.parity_classes, connectivity.connected),
}


@dataclass(frozen=True)
class _Form:
    answer: Answer
    conditions: Conditions


def closed_forms(quantity: Apply) -> list[Estimate]:
    """What the lemmas say of a quantity whose free variables are integers. The most general estimate comes first.

    Each estimate's `valid` implies that the side, the dimension and the cell make sense. It may be an empty list.
    """
    forms = _forms(quantity, iter(range(MAX_SMALL_CASES)))
    return [Estimate(f.answer.lemma, f.conditions.tree(), f.answer.value, f.answer.value) for f in forms]


def instances(quantity: Apply) -> list[dict[str, Any]]:
    """Data for the kernel's `instance` that is worth trying, the most general first. SCAFFOLD."""
    return [{"lemma": form.lemma, "form": number} for number, form in enumerate(closed_forms(quantity))]


def _forms(quantity: Node, allowance: Iterator[int]) -> list[_Form]:
    assert isinstance(quantity, Apply)
    for lemma in LEMMAS.get(quantity.name, ()):
        with suppress(*_FAILURES):
            question = Question(quantity)
            sensible = question.conditions.thresholds()
            return _with_small_cases(quantity, _Form(lemma(question), question.conditions), sensible, allowance)
    return []


def _with_small_cases(
    quantity: Node, general: _Form, sensible: dict[str, int], allowance: Iterator[int]
) -> list[_Form]:
    """Lower each variable's threshold while the form derived for that value is the same. Keep those that differ."""
    forms, conditions = [general], general.conditions
    for name, least in sensible.items():
        variable, threshold = atom(Variable(name)), conditions.thresholds()[name]
        for value in range(threshold - 1, least - 1, -1)[:MAX_SMALL_VALUES]:
            small = [] if next(allowance, None) is None else _forms(substitute(quantity, {name: value}), allowance)
            if small and conditions.bounds[variable] == value + 1 and _extends(general, small[0], name, value):
                conditions.bounds[variable] -= 1
                del small[0]
            for form in small:
                form.conditions.fixed[variable] = value
                if not any(form.conditions.implies(earlier.conditions) for earlier in forms):
                    forms.append(form)
    return forms


def _extends(general: _Form, small: _Form, name: str, value: int) -> bool:
    with suppress(*_FAILURES):
        there = substitute(general.answer.value, {name: value})
        same = there == small.answer.value or terms_of(there).tree() == small.answer.value
        return same and general.conditions.implies(small.conditions)
    return False
