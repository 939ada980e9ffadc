"""A formula with the condition under which it holds."""

from dataclasses import dataclass

from prover.kernel.claim import Apply, Node, Variable, literal
from prover.kernel.rules.terms import joined
from prover.kernel.trees import conjuncts, free_variables, value_of


@dataclass(frozen=True)
class Case:
    """For integers at which `valid` holds, the expression's value is the formula's. None is no condition."""

    formula: Node
    valid: Node | None
    lemmas: tuple[str, ...] = ()

    @property
    def conditions(self) -> list[Node]:
        return list(conjuncts([self.valid] if self.valid else []))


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
    return joined("and", parts) if parts else None


def starts_in(valid: Node | None) -> dict[str, int]:
    """The least value of each variable for which the condition states one."""
    starts = {}
    for part in conjuncts([valid] if valid else []):
        match part:
            case Apply(">=", (Variable(name), bound)) if not free_variables(bound):
                starts[name] = value_of(bound)
    return starts
