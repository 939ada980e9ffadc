"""The parts of a document. Each has a depth, by which it is indented."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from prover.output.documents.notation import Notation
from prover.output.documents.phrases import Phrase, phrase_of, say

MAX_ROWS = 120
MAX_DEPTH = 8


@dataclass(frozen=True)
class Paragraph:
    phrase: Phrase
    depth: int = 0
    label: str = ""  # such as "Step 3."


@dataclass(frozen=True)
class Table:
    header: tuple[Phrase, ...]
    rows: tuple[tuple[Phrase, ...], ...]
    depth: int = 0


@dataclass(frozen=True)
class Diagram:
    """A planar board, with the first axis across and the second upward."""

    marks: tuple[tuple[str, ...], ...]  # by rank, from the top
    files: tuple[int, ...]
    ranks: tuple[int, ...]
    depth: int = 0


Block = Paragraph | Table | Diagram


@dataclass(frozen=True)
class Document:
    head: Sequence[Block]
    sections: dict[str, Sequence[Block]]  # by title
    notation: Notation


def paragraph(template: str, /, **values: Any) -> Paragraph:
    return Paragraph(say(template, **values))


def table(header: Iterable[str], rows: Sequence[Iterable[Any]]) -> list[Block]:
    """The titles are templates. Rows past the limit are only counted."""
    shown = Table(tuple(map(say, header)), tuple(tuple(map(phrase_of, row)) for row in rows[:MAX_ROWS]))
    rest = len(rows) - MAX_ROWS
    return [shown, paragraph("The table goes on for {n} more row(s).", n=rest)] if rest > 0 else [shown]


def indented(blocks: Iterable[Block], by: int = 1) -> list[Block]:
    return [replace(block, depth=min(block.depth + by, MAX_DEPTH)) for block in blocks]


def fitted(widths: Sequence[int], room: int) -> list[int]:
    """The widths of columns, with the widest cut back until all fit."""
    limit = next((limit for limit in range(room, 0, -1) if sum(min(w, limit) for w in widths) <= room), 1)
    return [min(width, limit) for width in widths]
