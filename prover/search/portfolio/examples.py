"""Why a statement is false, or an existence true: the deciding case, both sides' values, and the cells."""

from contextlib import suppress
from itertools import pairwise
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.attacks import attacks
from chess_encodings.model.pieces import rule_of
from prover.kernel import sets
from prover.kernel.arithmetic import RELATIONS, Undecided, compare, narrow
from prover.kernel.claim import Apply, Binder, Bindings, Node, substitute
from prover.kernel.evaluate import Evaluator
from prover.kernel.operations import board_of
from prover.kernel.printer import text
from prover.kernel.quantities import Kind
from prover.kernel.quantity import Quantity
from prover.kernel.query import Query, is_over_sets
from prover.search import tuning
from prover.search.portfolio.coordinates import with_coordinates
from prover.search.portfolio.searcher import Searcher
from prover.search.portfolio.values import MAX_LISTED, as_json, plain_json, quantity_text, value_text
from prover.search.portfolio.witnesses import sets_of, witness
from prover.search.tactic import Target


class _Collector(Evaluator):
    """Notes the quantities that an evaluation meets."""

    def __init__(self, searcher: Searcher) -> None:
        super().__init__(searcher.ledger)
        self.met: dict[Target, None] = {}
        self._outside = searcher.known

    def quantity_of(self, kind: Kind, args: list[Any]) -> Quantity:
        quantity = super().quantity_of(kind, args)
        self.met[quantity] = None
        return quantity

    def binder(self, node: Binder, bindings: Bindings) -> Any:
        if is_over_sets(node):
            self.met[self.query(node, bindings)] = None
        return self._outside.value(node, bindings)


def example(searcher: Searcher, claim: Node, truth: bool) -> dict[str, Any]:
    """The deciding case and its details, as far as the time allows. The verdict stands whatever happens here."""
    found: dict[str, Any] = {"bindings": {}, "first": True}
    with suppress(clock.OutOfTime, TooLarge, Undecided):
        _describe(searcher, _descend(searcher, claim, truth, found), found)
    result: dict[str, Any] = plain_json(found, sets_as_lists=False)
    return result


def _descend(searcher: Searcher, node: Node, truth: bool, found: dict[str, Any]) -> Node:
    """The innermost part that has this truth value on its own, with its variables put in."""
    known = searcher.known
    while True:
        match node:
            case Binder(kind="for" | "exists") if truth == (node.kind == "exists") and is_over_sets(node):
                query = Query(node)
                if not (chosen := sets_of(searcher.trace, query)):
                    return node
                found["bindings"] |= chosen
                found["within"] = text(node.domain.args[0])  # type: ignore[union-attr]
                node = substitute(query.body, chosen)
            case Binder(kind="for" | "exists") if truth == (node.kind == "exists"):
                case = searcher.case_of(node, tuning.Examples.earlier_cases)
                if case is None:
                    return node
                found["bindings"][node.variable] = as_json(case.member)
                found["first"] &= case.first
                node = substitute(node.body, {node.variable: case.member})
            case Apply("and" | "or", parts) if truth == (node.name == "or"):
                node = next(part for part in parts if _truth(known, part) is truth)
            case Apply("implies", (_, conclusion)) if not truth:
                node = conclusion
            case Apply("not", (Binder() | Apply("and" | "or" | "implies" | "not") as operand,)):
                node, truth = operand, not truth
            case _:
                found["holds"] = truth
                return node


def _truth(known: Evaluator, node: Node) -> bool | None:
    try:
        return known.truth(node, {})
    except BadInput:
        return None


def _describe(searcher: Searcher, node: Node, found: dict[str, Any]) -> None:
    if isinstance(node, Binder):
        return
    found["statement"] = text(with_coordinates(node))
    collector = _Collector(searcher)
    collector.truth(node, {})
    quantities = list(collector.met)[: tuning.Examples.most_quantities]
    with suppress(clock.OutOfTime, BadInput), clock.attempt(tuning.Examples.exact_values):
        for quantity in quantities if not found["holds"] else ():
            searcher.measure(quantity)
    match node:
        case Apply("legal", parts):
            piece, frame, path = (collector.exact(part, {}) for part in parts)
            for number, step in enumerate(pairwise(path), 1):
                if not attacks(rule_of(piece), board_of(frame, path[0]), *step):
                    found |= {"illegal_step": number, "cells": step}
                    break
        case Apply(name, (left, right)) if name in RELATIONS or name in ("iff", "subset"):
            sides = collector.value(left, {}), collector.value(right, {})
            found |= {"left": value_text(sides[0]), "right": value_text(sides[1])}
            if isinstance(sides[0], sets.Range | sets.AllCells | frozenset):
                found |= _difference(name, *map(sets.listed, sides))
    found["quantities"] = []
    for quantity in quantities:
        bounds = searcher.bounds(quantity)
        value = compare("=", bounds, 1) if quantity.is_predicate else narrow(bounds)
        entry = {"quantity": quantity_text(quantity), "value": value_text(value)}
        found["quantities"].append(entry)
        entry |= witness(searcher.trace, quantity)
        for key in ("cells", "path"):
            if key in entry:
                found.setdefault(key, entry[key])


def _difference(relation: str, left: frozenset[Any], right: frozenset[Any]) -> dict[str, Any]:
    """`missing`: members of the left side that the right lacks. `extra`: those that only the right has."""
    parts = {"missing": left - right, **({"extra": right - left} if relation != "subset" else {})}
    return {name: [as_json(member) for member in sorted(members)[:MAX_LISTED]] for name, members in parts.items()}
