"""The step `counting_formula` in words."""

from collections.abc import Mapping
from typing import Any

from prover.kernel.claim import Binder, Node, walk
from prover.kernel.printer import text
from prover.kernel.quantities import COMPONENTS, MAX_POWER, POWER, Kind
from prover.kernel.quantity import Quantity
from prover.kernel.rules.counts.closed_forms import instance
from prover.kernel.rules.question import Hypotheses
from prover.kernel.rules.terms import tree
from prover.kernel.step import Step

MAX_FORMULA_TEXT = 200


def describe(step: Step) -> list[str]:
    """The lines of a checked step's proof. Leading spaces show its structure."""
    assert isinstance(step.subject, Quantity)
    question = Hypotheses().question(step.subject.node())
    lines = [f'By the lemma "{step.data["lemma"]}" of docs/closed-forms.md: {reason(question.kind, step.data)}']
    if _is_worth_showing(formula := tree(instance(question, step.data).low)):
        lines.append(f"  That gives {text(formula)}.")
    return lines


def _is_worth_showing(formula: Node) -> bool:
    """A number is the step's value, which is shown already."""
    return any(isinstance(part, Binder) for part in walk(formula)) and len(text(formula)) <= MAX_FORMULA_TEXT


def reason(kind: Kind, data: Mapping[str, Any]) -> str:
    """Why a closed form holds, with its witnesses, for data that the kernel has accepted."""
    match data["lemma"]:
        case "Counting moves" if kind is POWER:
            return "each word of the move rule counts once for each length at which it fits from the cell."
        case "Counting moves":
            return "a step s fits from n - |s| of an axis's n coordinates, and the axes are independent."
        case "Extreme power":
            return _extreme(data, kind is MAX_POWER)
        case "Orbits":
            return "an orbit is a multiset of coordinates, or of mirror pairs, for each class of axes."
        case "King-like distances":
            return "the piece has the king's moves here, so a distance is the widest gap on any axis."
        case "Rook-like distances":
            size = f"up to {data['stride']}" if data.get("stride") else "any size"
            return f"a move is a step of {size} on one axis, so the distances on the axes add up."
        case "Parity classes" if kind is COMPONENTS:
            return "no move leaves a coset of the moves' span modulo 2, and unit steps connect each coset."
        case "Parity classes":
            return "no move leaves a coset of the moves' span modulo 2, and there are two or more."
    side, dimension = data["seed"]
    return f"C({side}, {dimension}) is connected, and any two neighbouring cells lie in a common copy of it."


def _extreme(data: Mapping[str, Any], greatest: bool) -> str:
    if "coordinates" not in data:
        best = "no cell has more moves than the centre, or than the origin if the piece moves one way."
        return best if greatest else "no cell has fewer moves than a corner."
    first, listed = data["coordinates"][0], ", ".join(map(str, data["coordinates"]))
    if data["by"] == "no move":
        return f"the cell ({first}, ..., {first}) has no move."
    compared = (
        f"each coordinate can be changed to one of {{{listed}}} with no {'loss' if greatest else 'gain'} of moves"
    )
    if data["by"] == "cells":
        return f"{compared}, and every cell of those coordinates is counted."
    return f"{compared}, and of such cells ({first}, ..., {first}) is the extreme one."
