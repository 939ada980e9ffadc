"""A quantity's closed forms as `formula` shows them: the general one, and then the small cases that it leaves out."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.pieces import check_board
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Node, Variable, literal, substitute
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.rules.counts.powers import moving_axes
from prover.kernel.rules.question import Hypotheses, Question
from prover.kernel.rules.terms import tree
from prover.kernel.step import Rejected
from prover.kernel.trees import conjuncts
from prover.search import tuning
from prover.search.counts.derivation import instances
from prover.search.formulas import algebra
from prover.search.formulas.cases import Case
from prover.search.formulas.closing import closed
from prover.search.formulas.conditions import Conditions, Unsatisfiable

_FAILURES = (Unsatisfiable, algebra.NotFinite, BadInput, TooLarge, Undecided)


@dataclass(frozen=True)
class _Form:
    lemma: str
    value: Node
    conditions: Conditions


def closed_forms(quantity: Apply) -> list[Case]:
    """The most general comes first. In each one's range the quantity is well formed. It may be an empty list."""
    forms = _forms(quantity, iter(range(tuning.Formulas.small_cases)))
    return [Case(form.value, form.conditions.tree(), (form.lemma,)) for form in forms]


def _forms(quantity: Node, allowance: Iterator[int]) -> list[_Form]:
    assert isinstance(quantity, Apply)
    try:
        question = Hypotheses().question(quantity)
    except (Rejected, BadInput, TooLarge):
        return []
    for data in instances(question):
        with suppress(*_FAILURES):
            conditions = _well_formed(quantity, question)
            sensible = conditions.thresholds()
            hypotheses, value, _ = instance(question, data)
            for part in conjuncts([hypotheses]):
                assert isinstance(part, Apply)
                conditions.relate(part.name, *(closed(side, conditions) for side in part.args))
            general = _Form(data["lemma"], _closed_tree(tree(value), conditions), conditions)
            return _with_small_cases(quantity, general, sensible, allowance)
    return []


def _closed_tree(value: Node, conditions: Conditions) -> Node:
    return value if value == Apply("inf") else algebra.tree(closed(value, conditions))


def _well_formed(quantity: Apply, question: Question) -> Conditions:
    conditions = Conditions()

    def whole(node: Node, least: int) -> algebra.Expr:
        conditions.at_least(value := algebra.expanded(node), least)
        conditions.relate("=", value, algebra.floor(value))
        return value

    kind, dimension = question.kind, question.dimension
    for _, side, coordinates in question.axes:
        conditions.at_least(whole(tree(side), 1) - whole(tree(coordinates[0] if coordinates else 0), 0), 1)
    for part in quantity.args[1 : 2 + kind.cells]:
        if isinstance(part, Apply) and part.name != "side":
            stated = part.args[1] if part.name in ("cube", "diag") else literal(len(part.args))
            conditions.relate("=", whole(stated, 1), algebra.expanded(tree(dimension)))
    for end in quantity.args[2 + kind.cells :]:
        whole(end, 0)
    if moving := moving_axes(question):
        whole(tree(moving), 1)
    else:
        check_board(question.piece, (1,) * (min(dimension, 3) if isinstance(dimension, int) else 3))
    return conditions


def _with_small_cases(
    quantity: Node, general: _Form, sensible: dict[str, int], allowance: Iterator[int]
) -> list[_Form]:
    """Lower each variable's threshold while the form derived for that value is the same. Keep those that differ."""
    forms, conditions = [general], general.conditions
    for name, least in sensible.items():
        variable, threshold = algebra.atom(Variable(name)), conditions.thresholds()[name]
        for value in range(threshold - 1, least - 1, -1)[: tuning.Formulas.small_values]:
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
        there = _closed_tree(substitute(general.value, {name: value}), needed := Conditions())
        return there == small.value and all(map(general.conditions.implies, (small.conditions, needed)))
    return False
