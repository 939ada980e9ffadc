"""Where a part of a statement stands: the variables around it, and what has to hold for it to have a value."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from prover.kernel import sets
from prover.kernel.claim import MEMBER_SORTS, Apply, Binder, Node, sort_of, substitute
from prover.kernel.rules.terms import ALWAYS
from prover.kernel.trees import free_variables, mentions_pieces, plain_value
from prover.lean.refusal import NotExportable


@dataclass(frozen=True)
class Scope:
    domains: Mapping[str, Node] = field(default_factory=dict)
    values: Mapping[str, Any] = field(default_factory=dict)  # of the variables that stand for one case
    names: Mapping[Node, str] = field(default_factory=dict)  # integers that stand for quantities
    # True where a part is to be proved, False where it is to be refuted, and None where it counts both ways.
    polarity: bool | None = True
    close: Callable[[Node], Node] = lambda condition: condition  # says it of every case that is reached here
    conditions: list[Node] = field(default_factory=list)  # shared by all the scopes of one statement

    def sort(self, node: Node) -> str:
        sorts: dict[str, str] = {}
        for name, domain in self.domains.items():
            sorts[name] = MEMBER_SORTS[sort_of(domain, sorts)]
        return sort_of(node, sorts)

    def entering(self, binder: Binder) -> "Scope":
        name, domain = binder.variable, binder.domain
        if name in self.domains:
            raise NotExportable(f"the variable {name} is bound again within its own scope")

        def close(condition: Node) -> Node:
            may_be_empty = isinstance(domain, Apply) and domain.name == "range" and plain_value(domain) is None
            if name not in free_variables(condition) and not may_be_empty:
                return self.close(condition)
            if self.sort(domain) == "pieces":
                cases = [substitute(condition, {name: piece}) for piece in sets.members(plain_value(domain))]
                return self.close(Apply("and", (ALWAYS, *cases)))
            return self.close(Binder("for", name, domain, None, condition))

        return replace(self, domains={**self.domains, name: domain}, close=close)

    def case(self, binder: Binder, member: Any) -> "Scope":
        return replace(self.entering(binder), values={**self.values, binder.variable: member})

    def assuming(self, guard: Node) -> "Scope":
        """A guard that names a piece is left out, which only asks for more."""
        if mentions_pieces(guard):
            return self
        return replace(self, close=lambda condition: self.close(Apply("implies", (guard, condition))))

    def negated(self) -> "Scope":
        return replace(self, polarity=None if self.polarity is None else not self.polarity)

    def both_ways(self) -> "Scope":
        return replace(self, polarity=None)

    def require(self, relation: str, left: Node, right: Node) -> None:
        """Lean's functions are total. Where this fails, one would have a value that the statement does not give it."""
        if plain_value(condition := Apply(relation, (left, right))) is not True:
            self.conditions.append(self.close(condition))
