"""An expression with each of its quantities replaced by its closed form."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import islice, product
from typing import Any

from prover.kernel.claim import QUANTITIES, SIGNATURES, Apply, Binder, Node, Variable, literal, sort_of
from prover.kernel.trees import free_variables, replaced, value_of
from prover.search.counts.derivation import closed_forms
from prover.search.estimate import Estimate

MAX_CASES = 8


@dataclass(frozen=True)
class Case:
    """For integers at which `valid` holds and the expression has a value, that value is the formula's."""

    formula: Node
    valid: Node | None
    lemmas: tuple[str, ...] = ()


def rewritten(expression: Node, constant: Callable[[Node], Any]) -> list[Case]:
    """The general case and then some others, or nothing. `constant` finds a number with no variable, or gives None."""
    options: dict[Node, list[Estimate]] = {}
    for part in _unknowns(expression):
        if not _is_number(part):
            return []
        if not free_variables(part):
            value = constant(part)
            options[part] = [] if value is None else [Estimate("", None, literal(value), literal(value))]
        else:
            options[part] = closed_forms(part) if isinstance(part, Apply) and part.name in QUANTITIES else []
    several = sum(len(estimates) > 1 for estimates in options.values()) > 1  # their small cases may exclude each other
    cases = []
    for chosen in islice(product(*options.values()), 1 if several else MAX_CASES):
        formula = replaced(expression, {part: e.low for part, e in zip(options, chosen, strict=True) if e.low})
        conditions = [part for estimate in chosen if estimate.valid for part in conjuncts(estimate.valid)]
        lemmas = tuple(dict.fromkeys(estimate.lemma for estimate in chosen if estimate.lemma))
        cases.append(Case(formula, conjunction(conditions), lemmas))
    return cases


def _is_arithmetic(node: Node) -> bool:
    sorts = SIGNATURES[node.name][0].split() if isinstance(node, Apply) else []
    return not isinstance(node, Binder) and {sort.rstrip("+") for sort in sorts} <= {"number", "truth"}


def _is_number(node: Node) -> bool:
    return sort_of(node, dict.fromkeys(free_variables(node), "number")) == "number"


def _unknowns(node: Node) -> Iterator[Node]:
    """The largest parts that are not plain arithmetic."""
    if not _is_arithmetic(node):
        yield node
    elif isinstance(node, Apply):
        for argument in node.args:
            yield from _unknowns(argument)


def conjuncts(condition: Node) -> tuple[Node, ...]:
    return condition.args if isinstance(condition, Apply) and condition.name == "and" else (condition,)


def conjunction(conditions: list[Node]) -> Node | None:
    """With only the greatest lower bound of each variable."""
    bounds: dict[Node, int] = {}
    others = []
    for condition in dict.fromkeys(conditions):
        match condition:
            case Apply(">=", (Variable() as variable, bound)) if not free_variables(bound):
                bounds[variable] = max(value_of(bound), bounds.get(variable, value_of(bound)))
            case _:
                others.append(condition)
    parts = [*(Apply(">=", (variable, literal(bound))) for variable, bound in bounds.items()), *others]
    return Apply("and", tuple(parts)) if len(parts) > 1 else next(iter(parts), None)
