"""An outcome as lines of text."""

import html
from collections.abc import Iterator, Sequence
from typing import Any

from prover.kernel.claim import Variable
from prover.kernel.printer import text
from prover.language.reading import preamble_of
from prover.search.portfolio.outcome import Outcome

MAX_CELLS = 24
MAX_LINE = 600


def cell_text(cell: Any) -> str:
    """Of a number, a cell, or a set of cells."""
    if isinstance(cell, frozenset) or (isinstance(cell, list) and (not cell or isinstance(cell[0], list))):
        return f"{{{cells_text(sorted(cell))}}}"
    if not isinstance(cell, list | tuple):
        return str(cell)
    return f"diag({cell[0]},{len(cell)})" if len(cell) > 6 and len(set(cell)) == 1 else f"({','.join(map(str, cell))})"


def cells_text(cells: Sequence[Any], joint: str = ", ") -> str:
    more = f"{joint}... ({len(cells):,} in all; --json lists them)" if len(cells) > MAX_CELLS else ""
    return joint.join(map(cell_text, cells[:MAX_CELLS])) + more


def bindings_text(example: dict[str, Any]) -> str:
    return ", ".join(f"{text(Variable(name))} = {cell_text(value)}" for name, value in example["bindings"].items())


def headline(outcome: Outcome) -> str:
    """The first line, with no colour."""
    example = outcome.counterexample or outcome.witness
    place = f" at {bindings_text(example)}" if example and example["bindings"] else ""
    statement = outcome.statement.removeprefix(preamble_of(outcome.definitions))
    if outcome.value is not None:
        return f"{f'({statement})' if ' ' in _outside_brackets(statement) else statement} = {outcome.value}"
    return f"{outcome.verdict.upper()}{place}: {statement}"


def definition_lines(outcome: Outcome) -> list[str]:
    return [f"where {definition}" for definition in outcome.definitions]


def _outside_brackets(statement: str) -> str:
    depth, kept = 0, []
    for character in statement:
        depth += (character in "({[") - (character in ")}]")
        kept.append(character if depth == 0 else "")
    return "".join(kept)


def example_lines(example: dict[str, Any]) -> Iterator[str]:
    """A counterexample or a witness."""
    quantities = example.get("quantities", [])
    if not example["first"]:
        yield "earlier cases stayed undecided, so this may not be the first"
    if example.get("holds") is False and "statement" in example:
        sides = f": the left side is {example['left']}, the right {example['right']}" if "left" in example else ""
        yield f"fails: {example['statement']}{sides if 'missing' not in example else ''}"
    for key, words in (("missing", "missing from the right side"), ("extra", "extra on the right side")):
        if example.get(key):
            yield f"{words}: {cells_text(example[key])}"
    if "illegal_step" in example:
        yield f"step {example['illegal_step']} is not a move: {cells_text(example['cells'], ' -> ')}"
    for entry in quantities:
        value = entry["value"]
        joint = (
            "is "
            if value in ("true", "false", "unknown")
            else "in "
            if ".." in value
            else "= " * (value[0] not in "<>")
        )
        yield f"{entry['quantity']} {joint}{value}"
        yield from (f"  {line}" for line in _witness_lines(entry))


def _listing_lines(example: dict[str, Any]) -> Iterator[str]:
    open_cases = {None: "; the time ran out before the last case", 0: ""}.get(example["undecided"])
    yield f"counterexamples: {example['count']:,}" + (
        f"; undecided: {example['undecided']:,}" if open_cases is None else open_cases
    )
    yield from (f"  {bindings_text({'bindings': case})}" for case in example["all"])


def _witness_lines(entry: dict[str, Any]) -> Iterator[str]:
    if "axiom" in entry:
        distances = (f"{cells_text([d['from'], d['to']], ' to ')} is {d['distance']}" for d in entry["distances"])
        yield f"{entry['axiom']} fails: {'; '.join(distances)}"
    elif "path" in entry:
        yield f"path: {cells_text(entry['path'], ' -> ')}"
    elif "cells" in entry:
        yield f"from {cells_text(entry['cells'], ' to ')}"
    if "time" in entry:
        yield f"the pawn is met after {entry['time']} of its steps"
    if "play" in entry:
        yield "play: " + "; ".join(f"K{cell_text(p['king'])} P{cell_text(p['pawn'])}" for p in entry["play"])
    for key in ("centre", "displacement"):
        if key in entry:
            yield f"{key}: {cell_text(entry[key])}"
    yield from (f"{name}: {cell_text(members)}" for name, members in entry.get("sets", {}).items())
    for key, joint in (("tour", " -> "), ("placement", ", "), ("removed", ", ")):
        if key in entry:
            yield f"{key}: {cells_text(entry[key], joint)}"


def compiled_lines(loops: Sequence[str]) -> list[str]:
    return [f"checked with compiled code: {', '.join(loops)}"] if loops else []


def detail_lines(outcome: Outcome) -> Iterator[str]:
    """All that follows the headline."""
    example = outcome.counterexample or outcome.witness
    lines = [
        *definition_lines(outcome),
        *([outcome.reason] if outcome.reason else []),
        *([f"the value lies in {'..'.join(outcome.between)}"] if outcome.between and not outcome.bounds else []),
        *(f"established: {bound}" for bound in outcome.bounds),
        *(example_lines(example) if example else []),
        *(_listing_lines(example) if example and "all" in example else []),
        *(f"note: {note}" for note in outcome.notes),
        *(f"{piece} {rule}" for piece, rule in outcome.pieces.items()),
        *compiled_lines(outcome.compiled),
        f"evidence: {outcome.evidence}; engines: {', '.join(outcome.engines)}; {outcome.seconds:.2f} s",
    ]
    return (line if len(line) <= MAX_LINE else f"{line[:MAX_LINE]} ... (--json has it all)" for line in lines)


def outcome_text(outcome: Outcome) -> str:
    return "\n  ".join([headline(outcome), *detail_lines(outcome)])


def outcome_html(outcome: Outcome) -> str:
    """For a notebook. The colours are safe for colour-blind readers, and the words say the same."""
    colour = {"proved": "#0072b2", "refuted": "#d55e00", "unknown": "#999999"}[outcome.verdict]
    details = html.escape("\n".join(detail_lines(outcome)))
    return (
        f'<div style="border-left: 4px solid {colour}; padding-left: 0.8em"><code><b>{html.escape(headline(outcome))}'
        f'</b></code><pre style="white-space: pre-wrap">{details}</pre></div>'
    )
