"""Finding the data with which the kernel gives a quantity's closed form. Search proposes, and `instance` sifts."""

import json
from collections.abc import Callable, Iterator
from contextlib import suppress
from copy import deepcopy
from functools import lru_cache
from typing import Any

from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.pieces import rule_of
from prover.kernel.claim import Apply, Node
from prover.kernel.quantities import KINDS
from prover.kernel.rules.counts.closed_forms import LEMMAS, instance
from prover.kernel.rules.counts.terms import axes_of, cube_of, piece_of
from prover.kernel.rules.counts.words import MAX_AXES, families
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables
from prover.search import tuning
from prover.search.counts import extremes

Data = dict[str, Any]


def instances(quantity: Apply) -> list[Data]:
    """Data that the kernel's `instance` accepts for this quantity, the most general first. It may be an empty list."""
    return deepcopy(_instances(quantity))


@lru_cache(maxsize=1024)
def _instances(quantity: Apply) -> list[Data]:
    for lemma, subjects in LEMMAS.items():
        with suppress(Rejected, BadInput, TooLarge):
            for witness in _WITNESSES.get(lemma, _no_witness)(quantity) if KINDS[quantity.name] in subjects else ():
                if value_by(quantity, data := {"lemma": lemma, **witness}):
                    return _variants(quantity, _lowered(quantity, data))
    return []


def value_by(quantity: Apply, data: Data) -> Node | None:
    """The value of the kernel's instance, or None if it refuses. The latest are kept: a huge board's take seconds."""
    return _value_by(quantity, json.dumps(data))


@lru_cache(maxsize=8)
def _value_by(quantity: Apply, data: str) -> Node | None:
    with suppress(Rejected, TooLarge):
        return instance(quantity, json.loads(data))[1]
    return None


def _lowered(quantity: Apply, data: Data) -> Data:
    """With the least dimension from which the lemma's condition on the rule holds."""
    if "dimension" not in data:
        return data
    lower = ({**data, "dimension": k} for k in range(1, MAX_AXES + 1))
    return next((other for other in lower if value_by(quantity, other)), data)


def _variants(quantity: Apply, data: Data) -> list[Data]:
    """A variable range of distances may also end past the king's diameter."""
    if "past" not in data or not any(map(free_variables, quantity.args[2:])):
        return [data]
    return [other for past in range(3) if value_by(quantity, other := {**data, "past": past})]


def _no_witness(quantity: Apply) -> Iterator[Data]:
    yield {}


def _large_cubes(quantity: Apply) -> Iterator[Data]:
    yield {} if isinstance(axes_of(quantity)[1], int) else {"dimension": MAX_AXES}


def _king_like(quantity: Apply) -> Iterator[Data]:
    for data in _large_cubes(quantity):
        yield from [{**data, "past": past} for past in range(3)] if KINDS[quantity.name].numbers else [data]


def _rook_like(quantity: Apply) -> Iterator[Data]:
    longest = max(family.first for family in families(rule_of(piece_of(quantity))))
    yield from ({**data, "stride": stride} for data in _large_cubes(quantity) for stride in (None, longest))


def _seeds(quantity: Apply) -> Iterator[Data]:
    """The cube of one cell serves itself alone. Others are tried up to the side that gives every step room."""
    rule, (side, dimension) = rule_of(piece_of(quantity)), cube_of(quantity)
    if side == 1:
        yield {"seed": [1, 1]}
    sides = range(2, min(2 * rule.reach + 2, tuning.ClosedForms.seed_cells) + 1)
    for k in range(1, tuning.ClosedForms.seed_axes + 1):
        if rule.ignores_still_axes or k == dimension:
            yield from ({"seed": [n, k]} for n in sides if n**k <= tuning.ClosedForms.seed_cells)


_WITNESSES: dict[str, Callable[[Apply], Iterator[Data]]] = {
    "Extreme power": extremes.witnesses,
    "Orbits": _large_cubes,
    "King-like distances": _king_like,
    "Rook-like distances": _rook_like,
    "Parity classes": _large_cubes,
    "Connected seeds": _seeds,
}
