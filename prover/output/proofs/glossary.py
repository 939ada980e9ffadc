"""What the pieces and the quantities of a proof mean."""

import re
from collections.abc import Iterable, Iterator

from chess_encodings.model import catalogue
from prover.kernel.claim import SIGNATURES, Apply, Node, Variable, walk
from prover.kernel.printer import text
from prover.kernel.quantities import DIAMETER, DISTANCE, ECCENTRICITY, KINDS, RADIUS, Kind
from prover.kernel.trees import is_quantity, mentions_pieces
from prover.output.documents.blocks import Block, paragraph
from prover.output.documents.notation import is_long_diagonal
from prover.output.documents.phrases import Strong

_X, _CUBE, _CELLS = Variable("X"), Apply("cube", (Variable("n"), Variable("k"))), (Variable("x"), Variable("y"))
_NEEDS = {DIAMETER: ECCENTRICITY, RADIUS: ECCENTRICITY, ECCENTRICITY: DISTANCE}  # for its meaning


def _kinds(parts: list[Apply]) -> list[Kind]:
    found = list(dict.fromkeys(KINDS[part.name] for part in parts if is_quantity(part)))
    for kind in found:
        found += [_NEEDS[kind]] if kind in _NEEDS and _NEEDS[kind] not in found else []
    return [kind for kind in KINDS.values() if kind in found]


def _meaning(kind: Kind) -> Block:
    words = "{name}: " + re.sub(r"(?<![\w'])([Xxystm]|inf)\b", r"$\1$", kind.meaning) + "."
    words += " For the piece $X$ on $C(n, k)$, it is written {short}." * bool(kind.gap)
    if kind.definition:
        lead = "the least $m$ such that " * (kind.definition.kind == "exists")
        words += f" For the piece $X$ on the board $B$, that is {lead}{{definition}}."
    short = Apply(kind.name, (_X, _CUBE, *_CELLS[: kind.cells]))
    return paragraph(words, name=Strong(kind.name), short=short, definition=kind.definition)


def glossary(nodes: Iterable[Node]) -> Iterator[Block]:
    trees = [node for node in nodes if mentions_pieces(node)]
    parts = [part for node in trees for part in walk(node) if isinstance(part, Apply)]
    if trees:
        yield paragraph(
            "The board $C(n, k)$ has $k$ axes, numbered from 1, with the coordinates $0, ..., n - 1$. Nothing blocks "
            "a move. The gap of two cells on an axis is the absolute difference of their coordinates."
        )
    if any(part.name == "diag" or is_long_diagonal(part) for part in parts):
        yield paragraph("The cell $diag(c, k)$ has $k$ coordinates, and each is $c$.")
    for piece in dict.fromkeys(part for part in parts if SIGNATURES.get(part.name, [""])[0].endswith("piece")):
        yield paragraph("{X} {rule}.", X=piece, rule=catalogue.in_words(piece.name, list(map(text, piece.args))))
    yield from map(_meaning, _kinds(parts))
