"""Near misses: a refuted `for` may hold with a variable shifted by one in its formula, or from a later start."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.arithmetic import OPERATIONS, RELATIONS, to_text
from prover.kernel.claim import Apply, Binder, Node, Variable, substitute
from prover.kernel.rules.lemmas.base_cases import Prefix
from prover.kernel.rules.terms import NEVER, op
from prover.kernel.sets import Range
from prover.kernel.trees import free_variables, mentions_pieces, replaced
from prover.search import tuning
from prover.search.tactic import ProofContext


def suggest(context: ProofContext, claim: Node, counterexample: Mapping[str, Any]) -> None:
    """Note the first near miss that is found in the time. `counterexample` has the failing case's `bindings`."""
    if not isinstance(claim, Binder) or claim.kind != "for":
        return
    prefix, bindings = Prefix.of(claim), counterexample.get("bindings", {})
    if not all(isinstance(bindings.get(name), int) for name in prefix.variables):
        return
    failing = {name: bindings[name] for name in prefix.variables}
    with clock.attempt(min(tuning.Suggestions.time, clock.remaining() / 2)):
        for place, change, variant in _variants(prefix, failing):
            with suppress(BadInput, TooLarge):
                known_case = all(x in domain for x, domain in zip(failing.values(), variant.ranges, strict=True))
                if known_case and not context.truth(substitute(variant.body, failing), {}):
                    continue
                if remark := _support(context, variant, place):
                    context.note(remark.format(change))
                    return


def _variants(prefix: Prefix, failing: Mapping[str, int]) -> Iterator[tuple[int, str, Prefix]]:
    """Each with the place of the variable that it is about, and its difference in words."""
    for place, name in enumerate(prefix.variables):
        for sign, shift in (("-", -1), ("+", 1)):
            body = _shifted(prefix.body, Variable(name), op("+", Variable(name), shift))
            if body != prefix.body:
                yield place, f"with {name} {sign} 1 in place of {name} in the formula", replace(prefix, body=body)
    for later in range(1, tuning.Suggestions.later_starts + 1):
        for place, (name, domain) in enumerate(zip(prefix.variables, prefix.ranges, strict=True)):
            start = failing[name] + later
            ranges = (*prefix.ranges[:place], Range(start, domain.high), *prefix.ranges[place + 1 :])
            end = "on" if domain.high is None else f"to {to_text(domain.high)}"
            yield place, f"from {name} = {to_text(start)} {end}", replace(prefix, ranges=ranges)


def _shifted(node: Node, old: Variable, new: Node) -> Node:
    """The formula is what a quantity is compared with, or else the right side. A premise stays as it is."""
    match node:
        case Apply("implies", (premise, conclusion)):
            return Apply("implies", (premise, _shifted(conclusion, old, new)))
        case Apply(name, (left, right)) if name in RELATIONS and not mentions_pieces(node):
            return Apply(name, (left, replaced(right, {old: new})))
        case Apply(name, args) if name in ("and", "or", *RELATIONS):
            return Apply(name, tuple(_shifted(part, old, new) for part in args))
        case Apply(name, args) if name in OPERATIONS and mentions_pieces(node):
            return Apply(name, tuple(_shifted(part, old, new) for part in args))
    return node if mentions_pieces(node) or old.name not in free_variables(node) else replaced(node, {old: new})


def _denied(node: Node) -> Node:
    """True only where a premise fails."""
    if isinstance(node, Apply) and node.name == "implies":
        return Apply("implies", (node.args[0], _denied(node.args[1])))
    return NEVER


def _support(context: ProofContext, variant: Prefix, place: int) -> str | None:
    """What can be said for a variant, with {} for its description. None if it fails, or has too few cases."""
    ends = [
        domain.low + (tuning.Suggestions.cases if at == place else tuning.Suggestions.other_cases) - 1
        for at, domain in enumerate(variant.ranges)
    ]
    ends = [end if d.high is None else min(end, d.high) for end, d in zip(ends, variant.ranges, strict=True)]
    if ends[place] - variant.lows[place] + 1 < tuning.Suggestions.fewest_cases:
        return None
    window = replace(variant, ranges=tuple(map(Range, variant.lows, ends)))
    is_vacuous = replace(window, body=_denied(window.body)).starting(window.lows)
    if context.truth(is_vacuous, {}) is not False or not context.truth(window.starting(window.lows), {}):
        return None
    truth = None
    with clock.attempt(clock.remaining() * 0.9):
        truth = context.truth(variant.starting(variant.lows), {})
    if truth is None:
        spans = zip(variant.variables, variant.lows, ends, strict=True)
        checked = ", ".join(f"{name} in {to_text(low)}..{to_text(end)}" for name, low, end in spans)
        return f"it may hold {{}}: that is checked for {checked}, and not proved"
    return "it holds {}: that is proved" if truth else None
