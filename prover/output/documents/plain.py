"""A document as text, with formulas in the language of statements."""

import textwrap
from collections.abc import Iterator
from itertools import zip_longest

from prover.kernel.printer import ATOM, BINDER, IFF
from prover.language import Reading
from prover.output.documents.blocks import Block, Diagram, Document, Paragraph, Table, fitted
from prover.output.documents.notation import Notation
from prover.output.documents.phrases import Code, Math, Part, Phrase, Steps, Strong

WIDTH = 110
MAX_UNBROKEN = 40  # characters of a formula
_TIE = "\N{NO-BREAK SPACE}"


def _formula(math: Math, notation: Notation) -> str:
    words = ""
    for part in math.parts:
        needed = ATOM if words.endswith(("^", "_")) else IFF if math.parts[1:] else BINDER
        words += part if isinstance(part, str) else Reading.plain(notation.shown(part)).text(needed)
    return words.replace(" ", _TIE) if len(words) <= MAX_UNBROKEN else words


def _part(part: Part, notation: Notation) -> str:
    match part:
        case Math():
            return _formula(part, notation)
        case Code(words) | Strong(words):
            return words
        case Steps():
            return notation.reference(part, "-")
    return part


def _words(phrase: Phrase, notation: Notation) -> str:
    return "".join(_part(part, notation) for part in phrase.parts)


def words_of(phrase: Phrase, notation: Notation) -> str:
    """On one line."""
    return _words(phrase, notation).replace(_TIE, " ")


def _wrapped(words: str, width: int, later: str = "") -> list[str]:
    return textwrap.wrap(words, width, subsequent_indent=later, break_on_hyphens=False, break_long_words=False)


def _table(table: Table, notation: Notation, room: int) -> Iterator[str]:
    rows = [[_words(entry, notation) for entry in row] for row in (table.header, *table.rows)]
    limits = fitted([max(1, *map(len, column)) for column in zip(*rows, strict=True)], room - 2 * len(table.header))
    entries = [[_wrapped(entry, limit) for entry, limit in zip(row, limits, strict=True)] for row in rows]
    widths = [max((len(x) for entry in column for x in entry), default=0) for column in zip(*entries, strict=True)]
    entries.insert(1, [["-" * width] for width in widths])
    for line in (line for row in entries for line in zip_longest(*row, fillvalue="")):
        yield "  ".join(map(str.ljust, line, widths))


def _diagram(diagram: Diagram) -> Iterator[str]:
    rows = [[f"{rank} |", *marks] for rank, marks in zip(diagram.ranks, diagram.marks, strict=True)]
    files = ["", *map(str, diagram.files)]
    margin, width = max(len(row[0]) for row in rows), max(len(mark) for row in (*rows, files) for mark in row[1:])
    lines = [" ".join([row[0].rjust(margin), *(mark.rjust(width) for mark in row[1:])]) for row in (*rows, files)]
    yield from (*lines[:-1], "+".rjust(margin).ljust(len(lines[0]), "-"), lines[-1])


def _lines(block: Block, notation: Notation, margin: int) -> list[str]:
    indent = " " * (margin + 2 * block.depth)
    match block:
        case Paragraph(phrase, _, label):
            words = f"{label} {_words(phrase, notation)}".lstrip()
            lines = [""] * bool(label) + _wrapped(words, WIDTH - len(indent), " " * 4)
        case Table():
            lines = list(_table(block, notation, WIDTH - len(indent)))
        case Diagram():
            lines = list(_diagram(block))
    return [(indent + line).replace(_TIE, " ").rstrip() for line in lines]


def as_text(document: Document) -> str:
    parts = [[line for block in document.head for line in _lines(block, document.notation, 0)]]
    for title, blocks in document.sections.items():
        lines = [line for block in blocks for line in _lines(block, document.notation, 2)]
        parts.append([title, *lines[lines[0] == "" :]])
    return "\n\n".join(map("\n".join, parts))
