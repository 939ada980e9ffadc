"""The cases of a finite `for`: all its counterexamples, and whether it has any case."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.driver.examples import as_json
from prover.driver.searcher import Searcher
from prover.kernel import sets
from prover.kernel.arithmetic import INF, Undecided
from prover.kernel.claim import Apply, Binder, Bindings, Node
from prover.kernel.evaluate import WIDTH, Evaluator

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


def has_a_case(searcher: Searcher, node: Node, bindings: Bindings) -> bool:
    """False only if the leading `for`s are finite, and their ranges and `where`s leave no case at all."""
    if not isinstance(node, Binder) or node.kind != "for":
        return True
    known = Evaluator(searcher.ledger)
    with suppress(Undecided, BadInput, TooLarge, clock.OutOfTime):
        cases = known.cases(node, known.exact(node.domain, bindings), bindings)
        chosen = (case for case in cases if node.where is None or known.exact(node.where, case))
        return any(has_a_case(searcher, node.body, case) for case in chosen)
    return True
