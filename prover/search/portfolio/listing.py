"""All the counterexamples of a finite `for`."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Undecided
from prover.kernel.claim import Apply, Binder, Bindings, Node
from prover.kernel.closures import WIDTH
from prover.search.portfolio.searcher import Searcher
from prover.search.portfolio.values import as_json

MAX_LISTED = 10_000


def _cases(searcher: Searcher, node: Node, bindings: Bindings) -> Iterator[tuple[Bindings, bool | None]]:
    """Each case of the leading `for`s, with its truth. An unbounded range inside counts as one case."""
    domain = None
    if isinstance(node, Binder) and node.kind == "for":
        with suppress(Undecided):
            domain = searcher.exact(node.domain, bindings)
    if not isinstance(node, Binder) or domain is None or sets.size(domain) == INF:
        yield bindings, searcher.truth(node, bindings)
        return
    for case in searcher.cases(node, domain, bindings):
        applies = True if node.where is None else searcher.truth(node.where, case)
        if applies:
            yield from _cases(searcher, node.body, case)
        elif applies is None and node.where is not None:
            yield case, searcher.truth(Apply("implies", (node.where, node.body)), case)


def check_listable(searcher: Searcher, claim: Node) -> None:
    with suppress(Undecided):
        if isinstance(claim, Binder) and claim.kind == "for" and sets.size(searcher.exact(claim.domain, {})) < INF:
            return
    raise BadInput("only a statement that ends in a finite 'for' has a list of counterexamples", claim.span)


def all_counterexamples(searcher: Searcher, claim: Node) -> dict[str, Any]:
    """`undecided` is None if the time ran out before the last case."""
    found: dict[str, Any] = {"count": 0, "undecided": None, "all": []}
    undecided = 0
    with suppress(clock.OutOfTime):
        for case, truth in _cases(searcher, claim, {}):
            undecided += truth is None
            found["count"] += truth is False
            if truth is False and found["count"] <= MAX_LISTED:
                found["all"].append({name: as_json(value) for name, value in case.items() if name != WIDTH})
        found["undecided"] = undecided
    return found
