"""The values of an expression over one or two ranges."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from chess_encodings.errors import BadInput
from prover.driver import run
from prover.driver.outcome import Options, Outcome
from prover.driver.searcher import Searcher
from prover.driver.validation import validate
from prover.kernel import sets
from prover.kernel.arithmetic import Undecided
from prover.kernel.claim import Binder, Bindings, Node, sort_of, substitute
from prover.kernel.evaluate import WIDTH, located
from prover.kernel.printer import text
from prover.language import parse_table, pointing_into

MAX_ENTRIES = 100_000


@dataclass(frozen=True)
class Entries:
    expression: str
    variables: tuple[str, ...]
    outcomes: dict[tuple[Any, ...], Outcome]  # by the variables' values, the first varying slowest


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


def _entry(expression: Node, bindings: Bindings, options: Options) -> Outcome:
    closed = substitute(expression, bindings)
    try:
        return (run.check if sort_of(closed) == "truth" else run.value)(closed, options)
    except BadInput as error:
        raise BadInput(located(BadInput(error.cause), expression, bindings).cause, error.span) from None


def tabulate(source: str, options: Options, until_unknown: bool = False) -> Entries:
    """The time limit is for each entry."""
    ranges, expression = parse_table(source)
    with pointing_into(source):
        if len(ranges) > 2:
            raise BadInput("a table has one or two variables", ranges[2].domain.span)
        validate(expression)
        cases = list(islice(_cases(ranges, {}, Searcher(options.engine, False)), MAX_ENTRIES + 1))
        if not 0 < len(cases) <= MAX_ENTRIES:
            raise BadInput("the range is empty" if not cases else f"a table has at most {MAX_ENTRIES:,} entries")
        outcomes = {}
        for case in cases:
            outcomes[tuple(case.values())] = outcome = _entry(expression, case, options)
            if until_unknown and outcome.verdict == "unknown":
                break
    return Entries(text(expression), tuple(binder.variable for binder in ranges), outcomes)
