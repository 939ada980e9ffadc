"""The user's own names for the parts of a claim."""

from dataclasses import replace

from prover.kernel.claim import Node, Variable, walk
from prover.language.definitions import Definition, Use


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
