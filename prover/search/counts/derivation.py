"""Finding the data with which the kernel gives a quantity's closed form. Search proposes, and `instance` sifts."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from prover.kernel.claim import Node
from prover.kernel.rules.counts.closed_forms import LEMMAS, instance
from prover.kernel.rules.counts.words import MAX_AXES, families
from prover.kernel.rules.question import Question
from prover.kernel.rules.terms import tree
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables
from prover.search import tuning
from prover.search.counts import extremes

Data = dict[str, Any]


def instances(question: Question) -> list[Data]:
    """Data that the kernel's `instance` accepts for this quantity, the most general first. It may be an empty list."""
    return deepcopy(_instances(question))


@lru_cache(maxsize=1024)
def _instances(question: Question) -> list[Data]:
    for lemma, subjects in LEMMAS.items():
        with suppress(Rejected, BadInput, TooLarge):
            for witness in _WITNESSES.get(lemma, _no_witness)(question) if question.kind in subjects else ():
                if value_by(question, data := {"lemma": lemma, **witness}):
                    return _variants(question, _lowered(question, data))
    return []


def value_by(question: Question, data: Data) -> Node | None:
    """The value of the kernel's instance, or None if it refuses. The latest are kept: a huge board's take seconds."""
    return _value_by(question, json.dumps(data))


@lru_cache(maxsize=8)
def _value_by(question: Question, data: str) -> Node | None:
    with suppress(Rejected, TooLarge):
        return tree(instance(question, json.loads(data)).low)
    return None


def _lowered(question: Question, data: Data) -> Data:
    """With the least dimension from which the lemma's condition on the rule holds."""
    if "dimension" not in data:
        return data
    lower = ({**data, "dimension": k} for k in range(1, MAX_AXES + 1))
    return next((other for other in lower if value_by(question, other)), data)


def _variants(question: Question, data: Data) -> list[Data]:
    """A variable range of distances may also end past the king's diameter."""
    if "past" not in data or not any(map(free_variables, question.rest)):
        return [data]
    return [other for past in range(3) if value_by(question, other := {**data, "past": past})]


def _no_witness(question: Question) -> Iterator[Data]:
    yield {}


def _large_cubes(question: Question) -> Iterator[Data]:
    yield {} if isinstance(question.dimension, int) else {"dimension": MAX_AXES}


def _king_like(question: Question) -> Iterator[Data]:
    for data in _large_cubes(question):
        yield from [{**data, "past": past} for past in range(3)] if question.kind.numbers else [data]


def _rook_like(question: Question) -> Iterator[Data]:
    longest = max(family.first for family in families(question.rule))
    yield from ({**data, "stride": stride} for data in _large_cubes(question) for stride in (None, longest))


def _seeds(question: Question) -> Iterator[Data]:
    """The cube of one cell serves itself alone. Others are tried up to the side that gives every step room."""
    rule, side, dimension = question.rule, question.side, question.dimension
    if side == 1:
        yield {"seed": [1, 1]}
    sides = range(2, min(2 * rule.reach + 2, tuning.ClosedForms.seed_cells) + 1)
    for k in range(1, tuning.ClosedForms.seed_axes + 1):
        if rule.ignores_still_axes or k == dimension:
            yield from ({"seed": [n, k]} for n in sides if n**k <= tuning.ClosedForms.seed_cells)


_WITNESSES: dict[str, Callable[[Question], Iterator[Data]]] = {
    "Extreme power": extremes.witnesses,
    "Orbits": _large_cubes,
    "King-like distances": _king_like,
    "Rook-like distances": _rook_like,
    "Parity classes": _large_cubes,
    "Connected seeds": _seeds,
}
