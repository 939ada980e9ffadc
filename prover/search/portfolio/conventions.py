"""A refutation may rest on an infinite distance, where the claim's author counts 2^k moves to an unreachable cell."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.claim import Apply, Binder, Node, substitute
from prover.kernel.quantities import KINDS, METRIC, METRICAL, SUMS_OVER_PAIRS
from prover.search import tuning
from prover.search.tactic import ProofContext

_CONVENTION = "if a cell that X cannot reach counts as 2^k moves away: write completed(X) for the piece X"


def _completed(node: Node) -> Node:
    if isinstance(node, Binder):
        return replace(node, where=node.where and _completed(node.where), body=_completed(node.body))
    if not isinstance(node, Apply):
        return node
    args = tuple(map(_completed, node.args))
    if KINDS.get(node.name) in (*METRICAL, *SUMS_OVER_PAIRS, METRIC) and getattr(args[0], "name", "") != "completed":
        args = (Apply("completed", args[:1]), *args[1:])
    return Apply(node.name, args)


def suggest(context: ProofContext, claim: Node, counterexample: Mapping[str, Any]) -> None:
    """`counterexample` has the failing case's `bindings`."""
    variant = case = _completed(claim)
    bindings = counterexample.get("bindings", {})
    while isinstance(case, Binder) and case.kind == "for" and isinstance(bindings.get(case.variable), int):
        case = substitute(case.instance, {case.variable: bindings[case.variable]})
    remark = None
    with suppress(BadInput, TooLarge), clock.attempt(min(tuning.Suggestions.time, clock.remaining() / 2)):
        if context.truth(case, {}):
            remark = f"this case holds {_CONVENTION}"
            if context.truth(variant, {}):
                remark = f"it holds {_CONVENTION}. That is proved"
    if remark:
        context.note(remark)
