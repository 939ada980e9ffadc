"""The user's own names for the parts of a claim."""

from contextlib import suppress
from dataclasses import replace

from chess_encodings.errors import BadInput
from chess_encodings.model.board import Board
from prover.kernel.boards import board_node
from prover.kernel.claim import Node, Variable, walk
from prover.kernel.trees import plain_value
from prover.language import Reading
from prover.language.definitions import Definition, Use, expanded


def definitions_in(written: Node) -> list[tuple[Use, Node]]:
    """The left and the right side of each definition that is needed, in the order in which they were written."""
    found: dict[Definition, Use] = {}
    pending = [written]
    while pending:
        for part in walk(pending.pop()):
            if isinstance(part, Use) and part.definition not in found:
                found[part.definition] = part
                pending.append(part.body)
    uses = sorted(found.values(), key=lambda use: use.definition.number)
    return [(replace(use, args=tuple(map(Variable, use.definition.parameters))), use.body) for use in uses]


def names_in(reading: Reading) -> dict[Node, Node]:
    """Trees that the kernel has, each with the way in which the user wrote it."""
    names = {reading.claim: reading.written}
    for use in (part for part in walk(reading.written) if isinstance(part, Use)):
        meaning = expanded(use)
        if use.sort != "number" or len([*walk(meaning)]) > 3:  # any other 3 is not the user's 3
            names.setdefault(meaning, use)
        if use.sort == "cells" and isinstance(members := plain_value(meaning), frozenset):
            with suppress(BadInput):  # it need not be a board
                names.setdefault(board_node(Board.of_cells(members)), use)
    return names
