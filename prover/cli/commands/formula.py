import json
from typing import Annotated

import typer

from prover.cli import deciding
from prover.cli.terminal import progress, read_text, say
from prover.output.formulas import FormulaReport
from prover.search.formulas import finding


def command(
    expression: Annotated[str, typer.Argument(help="The expression, with free variables, or - for standard input.")],
    timeout: Annotated[
        float | None,
        typer.Option(metavar="SECONDS", help="Answer after this long. Half of it may go to computing terms."),
    ] = None,
    as_json: deciding.Json = False,
) -> None:
    """Find a formula for an expression, with its range of validity and its LaTeX.

    It is derived from the piece's rule where a lemma applies. Otherwise it is fitted to computed terms, and is
    called a conjecture unless it can then be proved.

    \b
    Examples:
      prover formula "mean_distance(K, 8, k)"
      prover formula "n^2 * mean_power(N, n, 2)" --json
      prover formula "d_n^2(N)" --timeout 10

    Exit status: 0 proved, 2 bad input, 3 conjecture or unknown, 4 internal fault.
    """
    with progress() as show:
        report = FormulaReport.of(finding.formula(read_text(expression), timeout, show))
    say(json.dumps(report.to_json()) if as_json else repr(report))
    raise typer.Exit(deciding.EXIT_STATUS.get(report.verdict, deciding.EXIT_STATUS["unknown"]))
