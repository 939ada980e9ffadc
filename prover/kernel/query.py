"""A query asks about all the sets of cells in some ranges: is there one, how good is the best, what is their sum?"""

from dataclasses import dataclass
from functools import cached_property

from prover.kernel.arithmetic import INF, Interval
from prover.kernel.claim import Apply, Binder, Node, Number

_KINDS = ("for", "exists", "min", "max", "sum", "orbit_count")


def is_over_sets(node: Node) -> bool:
    is_binder = isinstance(node, Binder) and node.kind in _KINDS and isinstance(node.domain, Apply)
    return is_binder and node.domain.name == "subsets"  # type: ignore[union-attr]


@dataclass(frozen=True)
class Query:
    """A binder over subsets with no free variable. Like a quantity, it gets its value from the ledger alone."""

    root: Binder

    def __hash__(self) -> int:
        return self._hash

    @cached_property
    def _hash(self) -> int:
        return hash(self.root)

    def __reduce__(self) -> tuple[type, tuple[Binder]]:
        """The hash of a text differs between processes."""
        return Query, (self.root,)

    def node(self) -> Node:
        return self.root

    @property
    def name(self) -> str:
        return self.root.kind

    @property
    def is_predicate(self) -> bool:
        return self.name in ("for", "exists")

    @property
    def at_once(self) -> Interval:
        """What is known with no step."""
        return Interval(0, 1) if self.is_predicate else Interval(0 if self.is_count else -INF, INF)

    @cached_property
    def ranges(self) -> tuple[Binder, ...]:
        """The binders of the unknown sets, outermost first. Only the last may have a `where`."""
        found = [self.root]
        while isinstance(inner := found[-1].body, Binder) and is_over_sets(inner) and inner.kind == self.name:
            if found[-1].where or inner.variable in [binder.variable for binder in found]:
                break
            found.append(inner)
        return tuple(found)

    @property
    def body(self) -> Node:
        return self.ranges[-1].body

    @property
    def is_sum(self) -> bool:
        return self.name in ("sum", "orbit_count")

    @property
    def is_count(self) -> bool:
        return self.is_sum and self.body == Number(1)

    @cached_property
    def conditions(self) -> tuple[Node, ...]:
        """What makes the sets a solution: a witness, a counterexample, or a case that has a say in the value."""
        where, body = self.ranges[-1].where, self.body
        test = {"exists": (body,), "for": (Apply("not", (body,), body.span),)}.get(self.name, ())
        return (where, *test) if where else test
