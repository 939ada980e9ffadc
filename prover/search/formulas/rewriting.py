"""An expression with each of its quantities replaced by its closed form."""

from collections.abc import Callable, Iterator
from itertools import islice, product
from typing import Any

from prover.backends import process
from prover.kernel.claim import SIGNATURES, Apply, Binder, Node, literal, sort_of
from prover.kernel.trees import free_variables, is_quantity, replaced
from prover.search import tuning
from prover.search.formulas import jobs
from prover.search.formulas.cases import Case, conjunction
from prover.search.formulas.domains import require_a_value, restricted


def rewritten(expression: Node, constant: Callable[[Node], Any]) -> list[Case]:
    """The general case and then some others, or nothing. `constant` finds a number with no variable, or gives None."""
    options: dict[Node, list[Case]] = {}
    for part in _unknowns(expression):
        if not is_number(part):
            return []
        if not free_variables(part):
            value = constant(part)
            options[part] = [] if value is None else [Case(literal(value), None)]
        else:
            options[part] = process.call(jobs.closed_forms, part) if is_quantity(part) else []
    several = sum(len(forms) > 1 for forms in options.values()) > 1  # their small cases may exclude each other
    cases: list[Case] = []
    for chosen in islice(product(*options.values()), 1 if several else tuning.Formulas.most_cases):
        values = {part: form.formula for part, form in zip(options, chosen, strict=True)}
        valid = conjunction([part for form in chosen for part in form.conditions])
        lemmas = tuple(dict.fromkeys(lemma for form in chosen for lemma in form.lemmas))
        case = Case(replaced(expression, values), valid, lemmas)
        if not cases:
            require_a_value(case)  # it may have come to inf - inf, or to 1/0
        cases.append(restricted(case, expression, values))
    return cases


def _is_arithmetic(node: Node) -> bool:
    sorts = SIGNATURES[node.name][0].split() if isinstance(node, Apply) else []
    return not isinstance(node, Binder) and {sort.rstrip("+") for sort in sorts} <= {"number", "truth"}


def is_number(node: Node) -> bool:
    """With its free variables as numbers. No other name is in scope, as a count up to symmetry must bind a new one."""
    return sort_of(node, dict.fromkeys(free_variables(node), "number")) == "number"


def _unknowns(node: Node) -> Iterator[Node]:
    """The largest parts that are not plain arithmetic."""
    if not _is_arithmetic(node):
        yield node
    elif isinstance(node, Apply):
        for argument in node.args:
            yield from _unknowns(argument)
