import json
from contextlib import closing
from itertools import islice
from typing import Annotated, Any

import typer

from prover.cli.terminal import read_text, say, warn
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.solutions import solutions
from prover.search.portfolio.values import plain_json, value_text


def _line(solution: Any) -> str:
    """As a statement would write it."""
    if isinstance(solution, frozenset):
        return value_text(solution)
    parts = map(value_text, solution)
    return "; ".join(parts) if isinstance(solution[0], frozenset) else f"[{', '.join(parts)}]"


def command(
    expression: Annotated[str, typer.Argument(help="A count, or an 'exists' or a 'for' over subsets; or -.")],
    up_to_symmetry: Annotated[bool, typer.Option("--up-to-symmetry", help="List one of each orbit.")] = False,
    limit: Annotated[int | None, typer.Option(metavar="N", min=0, help="Stop after so many.")] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="Stop after this long.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print each line as a JSON list.")] = False,
) -> None:
    """List the sets, paths or tours that a count counts, one on each line, as they are found.

    \b
    Examples:
      prover list "count_placements(Q, 8x8, 8)" --up-to-symmetry
      prover list "count_closed_tours(N, 6x6)" --limit 3
      prover list "exists A subset C(4,2): size(A) = 2 and dominates(Q, C(4,2), A)"

    Exit status: 0 the list is whole or has reached --limit, 2 bad input, 3 out of time, 4 internal fault.
    """
    try:
        with closing(solutions(read_text(expression), up_to_symmetry, Options(timeout=timeout))) as found:
            for solution in islice(found, limit):
                say(json.dumps(plain_json(solution)) if as_json else _line(solution))
    except TimeoutError as error:
        warn(f"prover: the list is not whole: {error}")
        raise typer.Exit(3) from None
