"""The range of a formula: the lemma's hypotheses and what makes the quantity well formed, in a normal form."""

import math
from dataclasses import dataclass, field
from fractions import Fraction

from prover.kernel.claim import Apply, Node, Variable, literal
from prover.kernel.rules.terms import joined
from prover.search.formulas.algebra import Expr, expanded, fraction, is_integer, number, offset, terms, tree


class Unsatisfiable(Exception):
    """A condition never holds."""


@dataclass
class Conditions:
    bounds: dict[Expr, Fraction] = field(default_factory=dict)  # each formula is at least its number
    fixed: dict[Expr, int] = field(default_factory=dict)  # each variable is its number
    others: list[Node] = field(default_factory=list)

    def at_least(self, value: Expr, bound: int | Fraction) -> None:
        value, bound = value - offset(value), bound - fraction(offset(value))
        if value == 0:
            if bound > 0:
                raise Unsatisfiable
            return
        if len(parts := terms(value)) == 1:
            value, bound = value / number(abs(parts[0][1])), bound / abs(parts[0][1])
        match tree(value):
            case Apply("floor", (inner,)):
                return self.at_least(expanded(inner), math.ceil(bound))
        bound = Fraction(math.ceil(bound) if is_integer(value) else bound)
        self.bounds[value] = max(self.bounds.get(value, bound), bound)

    def relate(self, relation: str, left: Expr, right: Expr) -> None:
        if relation in (">=", "<="):
            self.at_least(left - right if relation == ">=" else right - left, 0)
        elif not (left - right).is_number:
            self.others.append(Apply(relation, (tree(left), tree(right))))
        elif (left == right) != (relation == "="):
            raise Unsatisfiable

    def thresholds(self) -> dict[str, int]:
        """The least value of each variable that has one."""
        trees = {tree(value): int(bound) for value, bound in self.bounds.items()}
        return {node.name: bound for node, bound in trees.items() if isinstance(node, Variable)}

    def implies(self, other: "Conditions") -> bool:
        known: dict[Expr, int | Fraction] = {**self.bounds, **self.fixed}
        met = all(value in known and known[value] >= bound for value, bound in other.bounds.items())
        return met and other.fixed.items() <= self.fixed.items() and set(other.others) <= set(self.others)

    def tree(self) -> Node | None:
        parts: list[Node] = [Apply("=", (tree(value), literal(at))) for value, at in self.fixed.items()]
        for value, bound in self.bounds.items():
            if max(c for _, c in terms(value)) < 0:
                parts.append(Apply("<=", (tree(-value), tree(number(-bound)))))
            else:
                parts.append(Apply(">=", (tree(value), tree(number(bound)))))
        parts += dict.fromkeys(self.others)
        return joined("and", parts) if parts else None
