"""`table`."""

import warnings
from typing import Any

from chess_encodings.model.pieces import Piece
from prover.api.checking import Result
from prover.output.tables import as_html, caution, formatted, misfit
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.tables import Entries, tabulate
from prover.search.portfolio.values import value_text


class Table:
    """`results` maps the variables' values, as a tuple, to the Result for that entry. A piece is its text."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.expression, self.variables = entries.expression, entries.variables
        self.results: dict[tuple[Any, ...], Result] = {
            tuple(value_text(x) if isinstance(x, Piece) else x for x in key): Result(**vars(outcome))
            for key, outcome in entries.outcomes.items()
        }

    def format(self, name: str = "text", *, by: str | None = None) -> str:
        """As text, markdown, csv, latex, bfile or oeis. The last two read two variables `by` rows or antidiagonals."""
        if error := misfit(self._entries, name, by):
            raise error
        if warning := caution(text := formatted(self._entries, name, by), name):
            warnings.warn(warning, stacklevel=2)
        return text

    def __repr__(self) -> str:
        return self.format().rstrip("\n")

    def _repr_html_(self) -> str:
        return as_html(self._entries)


def table(expression: str, *, engine: str = "auto", timeout: float | None = None) -> Table:
    """The values of "EXPRESSION for n in 4..9", over one or two variables. The time limit is for each entry.

    After a bad entry or Ctrl-C, the exception's attribute `table` holds all the entries that were found.
    """
    entries = tabulate(expression, Options(engine, timeout))
    found = Table(entries)
    if error := entries.interruption or next(iter(entries.errors.values()), None):
        vars(error)["table"] = found
        raise error
    return found
