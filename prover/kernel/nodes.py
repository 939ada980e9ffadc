"""The four kinds of node in the tree of a statement."""

from dataclasses import dataclass, field
from functools import cached_property

Span = tuple[int, int] | None  # where in the user's text a node came from


@dataclass(frozen=True)
class Number:
    value: int  # never negative
    span: Span = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Variable:
    name: str
    span: Span = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Apply:
    name: str  # a key of `claim.SIGNATURES`
    args: tuple["Node", ...] = ()
    span: Span = field(default=None, compare=False, repr=False)


@dataclass(frozen=True)
class Binder:
    """`body`, taken over each `variable` in `domain` for which `where` holds. Several variables nest."""

    kind: str  # a key of `claim.BINDERS`
    variable: str
    domain: "Node"
    where: "Node | None"
    body: "Node"
    span: Span = field(default=None, compare=False, repr=False)

    @cached_property
    def instance(self) -> "Node":
        """What has to hold of one case of `for`, `exists` or `least`, with the `where` taken in."""
        if self.where is None:
            return self.body
        return Apply("implies" if self.kind == "for" else "and", (self.where, self.body))


Node = Number | Variable | Apply | Binder
