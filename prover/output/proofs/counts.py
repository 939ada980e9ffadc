"""Closed forms in words. docs/closed-forms.md has the proofs."""

from collections.abc import Mapping
from typing import Any

from prover.kernel.quantities import COMPONENTS, MAX_POWER, POWER, Kind
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.rules.question import Hypotheses
from prover.kernel.rules.terms import op, tree
from prover.kernel.trees import has_binder
from prover.output.proofs.reason import Checked, Reason, because
from prover.output.proofs.terms import neat, symbol_count

MAX_SYMBOLS = 120


def counting_formula(step: Checked) -> Reason:
    question = Hypotheses().question(step.quantity.node())
    reason = because('By the closed form "{L}".', L=step["lemma"]) + closed_form(question.kind, step.step.data)
    formula = tree(instance(question, step.step.data).low)
    is_worth_showing = has_binder(formula) and symbol_count(formula) <= MAX_SYMBOLS  # a number is the value
    return reason + because("That gives {f}.", f=neat(formula)) if is_worth_showing else reason


def closed_form(kind: Kind, data: Mapping[str, Any]) -> Reason:
    """Why it holds, with its witnesses."""
    match data["lemma"]:
        case "Counting moves" if kind is POWER:
            return because("Each word of the move rule counts once for each length at which it fits from the cell.")
        case "Counting moves":
            return because("A step $s$ fits from $n - |s|$ of an axis's $n$ coordinates, and the axes are independent.")
        case "Extreme power":
            return _extreme(data, kind is MAX_POWER)
        case "Orbits":
            return because("An orbit is a multiset of coordinates, or of mirror pairs, for each class of axes.")
        case "King-like distances":
            return because("The piece has the king's moves here, so a distance is the widest gap on any axis.")
        case "Rook-like distances":
            size = "up to {s}" if data.get("stride") else "any size"
            words = f"A move is a step of {size} on one axis, so the distances on the axes add up."
            return because(words, s=data.get("stride"))
        case "Parity classes" if kind is COMPONENTS:
            return because("No move leaves a coset of the moves' span modulo 2, and unit steps connect each coset.")
        case "Parity classes":
            return because("No move leaves a coset of the moves' span modulo 2, and there are two or more.")
    words = "The board {B} is connected, and any two neighbouring cells lie in a common copy of it."
    return because(words, B=op("C", op("cube", *data["seed"])))


def _extreme(data: Mapping[str, Any], greatest: bool) -> Reason:
    if "coordinates" not in data:
        best = "No cell has more moves than the centre, or than the origin if the piece moves one way."
        return because(best if greatest else "No cell has fewer moves than a corner.")
    words = f"Each coordinate can be changed to one of {{S}} with no {'loss' if greatest else 'gain'} of moves, and "
    if data["by"] == "no move":
        words = "The cell $({c}, ..., {c})$ has no move."
    elif data["by"] == "cells":
        words += "every cell of those coordinates is counted."
    else:
        words += "of such cells $({c}, ..., {c})$ is the extreme one."
    return because(words, c=data["coordinates"][0], S=frozenset(data["coordinates"]))
