"""A table of values in several formats, and in a notebook."""

import csv
import html
import io
import re
from collections.abc import Iterator
from itertools import takewhile
from typing import Any

from chess_encodings.errors import BadInput
from chess_encodings.model.pieces import Piece
from prover.kernel.claim import literal
from prover.output.latex import claim_latex, latex
from prover.output.symbols import name_latex
from prover.search.portfolio.outcome import Outcome
from prover.search.portfolio.sequences import check_reading, sequence_of
from prover.search.portfolio.tables import Entries
from prover.search.portfolio.values import value_text

MAX_BFILE_LINE = 1000  # characters, as the OEIS advises
_SORTS = {tuple: "cell", frozenset: "cells", Piece: "piece"}


def entry_text(outcome: Outcome) -> str:
    """The value, or else what is known of it."""
    if outcome.verdict != "unknown":
        return outcome.value or str(outcome.verdict == "proved").lower()
    low, high = outcome.between or ("-inf", "inf")
    return "?" if (low, high) == ("-inf", "inf") else f">={low}" if high == "inf" else f"{low}..{high}"


def _in_order(values: list[Any]) -> list[Any]:
    """Pieces stay as they were written."""
    return list(dict.fromkeys(values if any(isinstance(value, Piece) for value in values) else sorted(values)))


def _axes(entries: Entries) -> list[list[Any]]:
    """For each variable, its values in the order of the rows or of the columns."""
    values = [[key[axis] for key in entries.outcomes] for axis in range(len(entries.variables))]
    return list(map(_in_order, values)) if values[1:] else values


def grid(entries: Entries) -> list[list[str]]:
    """A header and rows. With two variables the first runs down and the second across."""
    texts = {
        key: "error" if key in entries.errors else entry_text(outcome) for key, outcome in entries.outcomes.items()
    }
    if len(entries.variables) == 1:
        return [[*entries.variables, entries.expression], *([value_text(n), entry] for (n,), entry in texts.items())]
    down, across = _axes(entries)
    header = [entries.variables[0], *(f"{entries.variables[1]}={value_text(k)}" for k in across)]
    return [header, *([value_text(n), *(texts.get((n, k), "") for k in across)] for n in down)]


def _aligned(rows: list[list[str]]) -> list[list[str]]:
    widths = [max(3, *map(len, column)) for column in zip(*rows, strict=True)]
    return [[entry.rjust(width) for entry, width in zip(row, widths, strict=True)] for row in rows]


def _text(entries: Entries) -> Iterator[str]:
    yield from [entries.expression][: len(entries.variables) - 1]
    yield from ("  ".join(row).rstrip() for row in _aligned(grid(entries)))


def _markdown(entries: Entries) -> Iterator[str]:
    header, *rows = grid(entries)
    if len(entries.variables) == 1:
        header[1] = f"`{header[1]}`".replace("|", r"\|")
    else:
        yield from (f"`{entries.expression}`", "")
    header, *rows = _aligned([header, *rows])
    for row in [header, ["-" * (len(title) - 1) + ":" for title in header], *rows]:
        yield f"| {' | '.join(row)} |"


def _csv(entries: Entries) -> Iterator[str]:
    header, *rows = grid(entries)
    header = [f"({title})" if title.startswith("-") else title for title in header]  # or a spreadsheet runs it
    csv.writer(buffer := io.StringIO(), lineterminator="\n").writerows([header, *rows])
    yield from buffer.getvalue().splitlines()


def _latex_entry(entry: str) -> str:
    if entry in ("", "true", "false", "error"):
        return entry
    entry = re.sub(r"(\d+)/(\d+)", r"\\frac{\1}{\2}", re.sub("([{}])", r"\\\1", entry))
    return "$" + entry.replace("inf", r"\infty").replace(">=", r"\geq ").replace("..", r" \ldots ") + "$"


def _latex(entries: Entries) -> Iterator[str]:
    scope = {name: _SORTS.get(type(x), "number") for name, x in zip(entries.variables, entries.keys[0], strict=True)}
    title, (_, *rows) = f"${claim_latex(entries.expression, scope)}$", grid(entries)
    names = list(map(name_latex, entries.variables))
    down, *across = ([latex(literal(value)) for value in values] for values in _axes(entries))
    titles = [f"${names[1]} = {value}$" for value in across[0]] if across else [title]
    yield f"% {entries.expression}"
    yield rf"\begin{{tabular}}{{r|{'r' * len(titles)}}}"
    if across and titles:
        yield rf"\multicolumn{{{len(titles) + 1}}}{{c}}{{{title}}} \\[1ex]"
    yield " & ".join([f"${names[0]}$", *titles]) + r" \\ \hline"
    for value, (_, *row) in zip(down, rows, strict=True):
        yield " & ".join([f"${value}$", *map(_latex_entry, row)]) + r" \\"
    yield r"\end{tabular}"


def _terms(entries: Entries, order: str | None) -> tuple[list[str], dict[int, str], BadInput | None]:
    """A sequence's comments and terms, up to the first entry that cannot be a term, and the fault of that one."""
    (keys, order), terms = sequence_of(entries.keys, order), dict[int, str]()
    letter = "T" if order else "a"
    comments = [f"{letter}({', '.join(entries.variables)}) = {entries.expression}"]
    if order:
        first = ", ".join(f"T({n},{k})" for n, k in keys[:3])
        comments.append(f"Read by {order.replace('-', ' ')}: {first}, ...")
    for n, key in enumerate(takewhile(entries.outcomes.__contains__, keys), keys[0][0]):
        outcome, place = entries.outcomes[key], ",".join(map(str, key))
        entry = "bad input" if key in entries.errors else entry_text(outcome)
        if outcome.verdict == "unknown":
            return [*comments, f"The file ends where a term is unknown: {letter}({place}) is {entry}."], terms, None
        term = {"inf": "-1", "true": "1", "false": "0"}.get(entry, entry)
        if not re.fullmatch(r"-?\d+", term):
            cause = f"a b-file holds whole numbers, and the term for {place} is {entry[:40]}"
            return [*comments, f"The file ends here: {cause}."], terms, BadInput(cause)
        if entry == "inf":
            comments.append("-1 stands for infinity.")
        terms[n] = term
    return comments, terms, None


def _bfile(comments: list[str], terms: dict[int, str]) -> Iterator[str]:
    yield from (f"# {comment.encode('ascii', 'backslashreplace').decode()}" for comment in dict.fromkeys(comments))
    yield from (f"{n} {term}" for n, term in terms.items())


def _data_line(comments: list[str], terms: dict[int, str]) -> Iterator[str]:
    yield ", ".join(terms.values())


def misfit(entries: Entries, name: str, order: str | None = None) -> BadInput | None:
    """Why the format cannot hold some entry."""
    return _terms(entries, order)[2] if name in SEQUENCES else None


def caution(table: str, name: str) -> str | None:
    """What a reader of the formatted table may stumble over."""
    long = [line for line in table.splitlines() if len(line) > MAX_BFILE_LINE] if name == "bfile" else []
    advice = f"the OEIS advises at most {MAX_BFILE_LINE:,} characters in a b-file's line"
    return f"{advice}; {len(long):,} are longer, from '{long[0][:20]}...' on" if long else None


_GRIDS = {"text": _text, "markdown": _markdown, "csv": _csv, "latex": _latex}
SEQUENCES = {"bfile": _bfile, "oeis": _data_line}
FORMATS = (*_GRIDS, *SEQUENCES)


def check_format(name: str, order: str | None = None) -> None:
    if name not in FORMATS:
        raise BadInput(f"unknown format {name!r}: choose {', '.join(FORMATS)}")
    check_reading(order)
    if order and name not in SEQUENCES:
        raise BadInput(f"only the formats {' and '.join(SEQUENCES)} read a table by {order}")


def formatted(entries: Entries, name: str, order: str | None = None) -> str:
    check_format(name, order)
    lines = SEQUENCES[name](*_terms(entries, order)[:2]) if name in SEQUENCES else _GRIDS[name](entries)
    return "".join(f"{line}\n" for line in lines)


def as_html(entries: Entries) -> str:
    header, *rows = ([html.escape(entry) for entry in row] for row in grid(entries))
    caption = f"<caption><code>{html.escape(entries.expression)}</code></caption>" * (len(entries.variables) - 1)
    lines = [
        f"<th>{'</th><th>'.join(header)}</th>",
        *(f"<th>{r[0]}</th><td>{'</td><td>'.join(r[1:])}</td>" for r in rows),
    ]
    return f"<table>{caption}{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
