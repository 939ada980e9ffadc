"""`table`."""

from typing import Any

from prover.api.checking import Result
from prover.display.tables import as_html, formatted
from prover.driver.outcome import Options
from prover.driver.tables import Entries, tabulate


class Table:
    """`results` maps the variables' values, as a tuple, to the Result for that entry."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries
        self.expression, self.variables = entries.expression, entries.variables
        self.results: dict[tuple[Any, ...], Result] = {key: Result(**vars(o)) for key, o in entries.outcomes.items()}

    def format(self, name: str = "text") -> str:
        """As text, markdown, csv, latex or bfile."""
        return formatted(self._entries, name)

    def __repr__(self) -> str:
        return self.format().rstrip("\n")

    def _repr_html_(self) -> str:
        return as_html(self._entries)


def table(expression: str, *, engine: str = "auto", timeout: float | None = None) -> Table:
    """The values of "EXPRESSION for n in 4..9", over one or two variables. The time limit is for each entry."""
    return Table(tabulate(expression, Options(engine, timeout)))
