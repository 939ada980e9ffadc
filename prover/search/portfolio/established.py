"""How far an undecided `for` or `exists` has got, in words that are true as they stand."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from prover.kernel import sets
from prover.kernel.claim import Apply, Binder, Bindings, Node, Variable, literal, substitute
from prover.kernel.printer import text
from prover.search.portfolio.values import value_text

MAX_REMARKS = 3
Place = tuple[Any, ...]  # the values of the variables that are quantified further out


class Established:
    """Follows a claim's leading quantifiers. In `S for i >= 3, j >= 0`, the range of j at i = 3 has place (3,)."""

    def __init__(self, claim: Node | None = None) -> None:
        self._chain: list[Binder] = []
        while isinstance(claim, Binder) and claim.kind in ("for", "exists", "least"):
            if self._chain and (claim.kind != self._chain[0].kind or claim.kind == "least"):
                break
            self._chain.append(claim)
            claim = claim.body
        self._current: Place | None = ()  # None inside a quantifier that is not a leading one
        self._passed: dict[Place, tuple[sets.Set, int, Any]] = {}  # the domain, how many of its first members, the last

    def place_of(self, node: Binder, bindings: Bindings) -> Place | None:
        """None unless this is the next leading quantifier. Tactics ask about others that look much like it."""
        place = self._current
        if place is None or len(place) == len(self._chain):
            return None
        leading = self._chain[len(place)]
        outer = {binder.variable: value for binder, value in zip(self._chain, place, strict=False)}
        return place if node is leading or substitute(node, bindings) == substitute(leading, outer) else None

    def case(
        self, place: Place | None, domain: sets.Set, number: int, member: Any, decide: Callable[[], bool | None]
    ) -> bool | None:
        """Decide the case of the domain's member with this number, and note it if it leaves the quantifier open."""
        outer, self._current = self._current, None if place is None else (*place, member)
        try:
            truth = decide()
        finally:
            self._current = outer
        if place is not None and truth is not None:
            self._passed.pop((*place, member), None)
            if truth is (self._chain[0].kind == "for") and number == self._passed.get(place, (domain, 0))[1]:
                self._passed[place] = domain, number + 1, member
        return truth

    def remarks(self) -> list[str]:
        return [self._remark(place) for place in sorted(self._passed, key=len)[:MAX_REMARKS]]

    def _remark(self, place: Place) -> str:
        domain, _, last = self._passed[place]
        *outer, name = (text(Variable(binder.variable)) for binder in self._chain[: len(place) + 1])
        fixed = [f"{variable} = {value_text(value)}" for variable, value in zip(outer, place, strict=True)]
        span = f"{name} up to {value_text(last)}"
        if isinstance(domain, sets.Range):
            span = f"{name} in {value_text(domain.low)}..{value_text(last)}"
        if self._chain[0].kind == "for":
            return f"it holds for {', '.join([*fixed, span])}"
        return f"it holds for no {span}" + f" at {', '.join(fixed)}" * bool(fixed)


def first_cases(node: Binder, low: int, count: int) -> str:
    """The statement that none of so many first members decides a quantifier with no free variable."""
    start = replace(node, domain=Apply("range", (literal(low), literal(low + count - 1))))
    return text(start if node.kind == "for" else Apply("not", (replace(start, kind="exists"),)))
