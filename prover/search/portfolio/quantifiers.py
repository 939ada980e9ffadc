"""Limits, and ranges that are unbounded or wide: look for a deciding case, then for an argument, then look again.

A deciding case is a counterexample to a `for`, or a witness to an `exists` or a `least`. A look goes through the first
cases of a range. An argument is a `ClaimTactic`, which treats all cases at once. So `n^2 < 30 for n >= 1` falls to the
first look at n = 6, and `n^2 >= n for n >= 1` survives that look and is proved by arithmetic.
"""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import islice
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import PastLimit, TooLarge
from prover.backends.process import SolverStopped
from prover.kernel import sets
from prover.kernel.arithmetic import INF
from prover.kernel.claim import Binder, Bindings, Node, substitute
from prover.kernel.limits import MAX_CASES
from prover.kernel.printer import text
from prover.search import tuning
from prover.search.portfolio.established import MAX_REMARKS, Established, Place, first_cases
from prover.search.portfolio.registry import claim_tactics
from prover.search.tactic import ProofContext


class Argued(Exception):
    """An argument has settled the finite range whose cases were being gone through."""


@dataclass(frozen=True)
class Case:
    member: Any
    first: bool  # whether every earlier member is known not to decide


class Quantifiers:
    def __init__(self, context: ProofContext, established: Established) -> None:
        self._context = context
        self._established = established
        self._places: dict[Binder, Place | None] = {}
        self._looking: int | None = None  # while a look is on: how many cases an inner range gets
        self._passed: dict[Binder, int] = {}  # how many members from the start are known not to decide
        self._argued: set[Binder] = set()
        self._outer: list[Binder] = []
        self.deciding: dict[Binder, Case] = {}
        self.unsettled: dict[Binder, sets.Range] = {}

    def prepare(self, node: Binder, bindings: Bindings) -> None:
        """Put into the ledger what the evaluator cannot find by going through the cases."""
        domain = self._context.value(node.domain, bindings)
        if not isinstance(domain, sets.Range):
            return
        if domain.high is not None and not tuning.Quantifiers.wide_range < sets.size(domain) <= MAX_CASES:
            return
        closed = substitute(node, bindings)
        assert isinstance(closed, Binder)
        searchable = domain.high is None and node.kind in ("for", "exists", "least")
        if self._is_known(closed) or closed in self._outer:
            return
        self._places[closed] = self._established.place_of(node, bindings)
        if searchable and self._looking is not None and node.kind != "least":
            self._look(closed, domain, self._looking, math.inf)
            return
        self._outer.append(closed)
        self.unsettled[closed] = domain
        try:
            if searchable:
                self._look(closed, domain, tuning.Quantifiers.first_cases, tuning.Quantifiers.first_look)
            self._argue(closed)
            if searchable:
                self._keep_looking(closed, domain)
        finally:
            self._outer.pop()
            if self._is_known(closed):
                del self.unsettled[closed]

    def truths(
        self, node: Binder, domain: sets.Set, bindings: Bindings, cases: Iterator[Bindings]
    ) -> Iterator[bool | None]:
        """The truth of each case of a finite range. If that is slow and an argument settles it, raises Argued."""
        place, test, start = self._established.place_of(node, bindings), node.instance, time.monotonic()
        may_argue = isinstance(domain, sets.Range) and node.kind != "least"
        patience = min(tuning.Quantifiers.pace_after, clock.remaining() * tuning.Quantifiers.pace_share)
        for number, case in enumerate(cases):
            if may_argue and number and (spent := time.monotonic() - start) > patience:
                expected = spent * (sets.size(domain) / number - 1)
                if expected > min(tuning.Quantifiers.slow_range, clock.remaining()):
                    may_argue = False
                    seconds = min(expected, clock.remaining()) * tuning.Quantifiers.argument_share
                    self._argue_instead(substitute(node, bindings), seconds)
            decide = partial(self._context.truth, test, case)
            yield self._established.case(place, domain, number, case[node.variable], decide)

    def _argue_instead(self, node: Node, seconds: float) -> None:
        assert isinstance(node, Binder)
        if node in self._outer:
            return
        self._outer.append(node)
        try:
            with suppress(SolverStopped), clock.attempt(seconds):
                self._argue(node)
        finally:
            self._outer.pop()
        if self._is_known(node):
            raise Argued

    def _is_known(self, node: Binder) -> bool:
        known = self._context.ledger.fact(node)
        return known is not None and known.is_point

    def _argue(self, node: Binder) -> None:
        looking, self._looking = self._looking, None
        try:
            for tactic in claim_tactics():
                if node not in self._argued and not self._is_known(node):
                    self._context.progress(f"{text(node)[:60]}: {tactic.name}")
                    with suppress(TooLarge):
                        tactic.run(node, self._context)
            self._argued.add(node)
        finally:
            self._looking = looking

    def _keep_looking(self, node: Binder, domain: sets.Range) -> None:
        """Double the cases until time is up. A `least` is a request to search, so only the user's limit ends it."""
        seconds = tuning.Quantifiers.long_look if clock.remaining() == math.inf else math.inf
        if len(self._outer) > 1:
            seconds = tuning.Quantifiers.inner_look
        with clock.attempt(math.inf if node.kind == "least" else seconds):
            cases = tuning.Quantifiers.first_cases
            while (
                cases <= tuning.Quantifiers.most_cases
                and not self._is_known(node)
                and self._look(node, domain, cases, math.inf)
            ):
                cases *= 2

    def _look(self, node: Binder, domain: sets.Range, cases: int, seconds: float) -> bool:
        """Try the first cases, and as many of each unbounded range inside. False if looking further is pointless."""
        test, wanted = node.instance, node.kind != "for"
        outer, self._looking = self._looking, None if node.kind == "least" else cases
        before, undecided = len(self._passed), 0
        try:
            with clock.attempt(seconds):
                for number in range(self._passed.setdefault(node, 0), cases):
                    clock.tick()
                    member = domain.low + number
                    decide = partial(self._context.truth, test, {node.variable: member})
                    truth = self._established.case(self._places[node], domain, number, member, decide)
                    if truth is wanted:
                        self._context.decide_by_case(node, member, first=number == self._passed[node])
                        break
                    if truth is None and node.kind == "least":
                        return False
                    self._passed[node] += truth is not None and number == self._passed[node]
                    undecided += truth is None
        except PastLimit:  # the statement is sound, but the search has gone as far as it can
            return False
        finally:
            self._looking = outer
        met_inner_ranges = cases < tuning.Quantifiers.nested_cases and len(self._passed) > before + 1
        return undecided < tuning.Quantifiers.most_undecided or met_inner_ranges

    def first_case(self, node: Binder, known: Case) -> Case:
        """Go through the members before one that is known to decide, in case one of them does too."""
        test, wanted, first = node.instance, node.kind != "for", True
        self._outer.append(node)
        try:
            for member in islice(sets.members(self._context.value(node.domain, {})), self._passed.get(node, 0), None):
                clock.tick()
                if member == known.member or (truth := self._context.truth(test, {node.variable: member})) is wanted:
                    break
                first &= truth is not None
        finally:
            self._outer.pop()
        return Case(member, first)

    def remarks(self) -> list[str]:
        """What is known of the ranges that stayed open."""
        inner = (
            first_cases(node, domain.low, self._passed[node])
            for node, domain in self.unsettled.items()
            if self._passed.get(node) and self._places[node] is None
        )
        return self._established.remarks() or list(islice(inner, MAX_REMARKS))

    def is_open_ended(self) -> bool:
        return any(sets.size(domain) == INF for domain in self.unsettled.values())
