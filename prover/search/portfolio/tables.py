"""The values of an expression over one or two ranges."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from chess_encodings.errors import BadInput
from prover.faults import Fault
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Apply, Binder, Bindings, Node, literal, sort_of, substitute
from prover.kernel.closures import WIDTH, located
from prover.kernel.printer import text
from prover.kernel.validation import EmptyRange, validate
from prover.language import parse_table, pointing_into
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options, Outcome
from prover.search.portfolio.searcher import Searcher
from prover.search.portfolio.sequences import Key, sequence_of

MAX_ENTRIES = 100_000
_OVER_ONE_CASE = {"truth": "for", "number": "sum", "cells": "union"}  # binders that then give their body's value


@dataclass(frozen=True)
class Entries:
    expression: str
    variables: tuple[str, ...]
    keys: tuple[Key, ...]  # of all the entries that were asked for
    outcomes: dict[Key, Outcome]  # by the variables' values, the first varying slowest
    errors: dict[Key, Exception]  # BadInput or Fault; such an entry's outcome is unknown
    interruption: KeyboardInterrupt | None  # then the entries that were not reached are missing


def _cases(ranges: list[Binder], bindings: Bindings, searcher: Searcher) -> Iterator[Bindings]:
    if not ranges:
        yield {name: value for name, value in bindings.items() if name != WIDTH}
        return
    binder = ranges[0]
    try:
        domain = searcher.exact(binder.domain, bindings)
        if sets.size(domain) > MAX_ENTRIES:
            raise BadInput(f"a table needs finite ranges, of at most {MAX_ENTRIES:,} entries", binder.domain.span)
        for case in searcher.cases(binder, domain, bindings):
            if binder.where is None or searcher.exact(binder.where, case):
                yield from _cases(ranges[1:], case, searcher)
    except Undecided:
        raise BadInput("this range could not be worked out", binder.domain.span) from None


def _closed(expression: Node, bindings: Bindings) -> Node:
    """With the values put in, unless that leaves an empty range with no variable, as in `1..n` at n = 0."""
    closed = substitute(expression, bindings)
    try:
        validate(closed)
    except EmptyRange:
        if kind := _OVER_ONE_CASE.get(sort_of(closed)):
            closed = expression
            for name, value in reversed(list(bindings.items())):
                closed = Binder(kind, name, Apply("set", (literal(value),)), None, closed)
    return closed


def _entry(expression: Node, bindings: Bindings, options: Options) -> Outcome:
    try:
        closed = _closed(expression, bindings)
        return (run.check if sort_of(closed) == "truth" else run.value)(closed, options)
    except BadInput as error:
        raise BadInput(located(BadInput(error.cause), expression, bindings).cause, error.span) from None


def tabulate(source: str, options: Options, as_sequence: bool = False, order: str | None = None) -> Entries:
    """The time limit is for each entry. A sequence ends at its first term that has no value."""
    ranges, reading = parse_table(source)
    expression = reading.claim
    with pointing_into(source):
        if len(ranges) > 2:
            raise BadInput("a table has one or two variables", ranges[2].domain.span)
        validate(expression)
        cases = list(islice(_cases(ranges, {}, Searcher(options.engine, False)), MAX_ENTRIES + 1))
        if not 0 < len(cases) <= MAX_ENTRIES:
            raise BadInput("the range is empty" if not cases else f"a table has at most {MAX_ENTRIES:,} entries")
    by_key = {tuple(case.values()): case for case in cases}
    entries = Entries(reading.text(), tuple(binder.variable for binder in ranges), tuple(by_key), {}, {}, None)
    if as_sequence:
        by_key = {key: by_key[key] for key in sequence_of(by_key, order).keys}
    try:
        for key, case in by_key.items():
            try:
                with pointing_into(source):
                    entries.outcomes[key] = _entry(expression, case, options)
            except (BadInput, Fault) as error:
                entries.errors[key] = error
                statement, cause = text(substitute(expression, case)), str(error).partition("\n")[0]
                entries.outcomes[key] = Outcome(statement, "unknown", "none", [], 0, reason=cause)
            if as_sequence and entries.outcomes[key].verdict == "unknown":
                break
    except KeyboardInterrupt as interruption:
        return replace(entries, interruption=interruption)
    return entries
