from pathlib import Path
from typing import Annotated

import typer

from prover.cli import deciding
from prover.cli.terminal import progress, read_text, say, warn
from prover.faults import Fault
from prover.files import write_text
from prover.output.tables import FORMATS, SEQUENCES, caution, check_format, formatted, misfit
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.sequences import READINGS
from prover.search.portfolio.tables import Entries, tabulate


def _write(entries: Entries, name: str, by: str | None, output: Path | None) -> None:
    table = formatted(entries, name, by)
    if output is None:
        say(table, end="")
    else:
        write_text(output, table)
    if warning := caution(table, name):
        warn(f"prover: {warning}")


def command(
    expression: Annotated[str, typer.Argument(help="EXPRESSION for RANGES, or - for standard input.")],
    format: Annotated[str, typer.Option(metavar="|".join(FORMATS), help="The table's format.")] = "text",
    by: Annotated[
        str | None, typer.Option(metavar="|".join(READINGS), help="How bfile and oeis read two variables.")
    ] = None,
    engine: deciding.Engine = "auto",
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time limit for each entry.")] = None,
    output: deciding.OutputFile = None,
) -> None:
    """Tabulate an expression over one or two variables.

    An unknown entry shows its bounds, ends a b-file, and makes the exit status 3. After a bad entry or Ctrl-C, the
    entries that were found are still written.

    \b
    Examples:
      prover table "d_n^k(N) for n in 4..9, k in 2..4" --format markdown
      prover table "wiener(K, n, 2) for n in 1..50" --format bfile -o b292053.txt
      prover table "count_placements(K, n, 2, k) for n in 1..5, k in 0..n" --format oeis
    """
    check_format(name := format.lower(), by)
    with progress() as show:
        options = Options(engine.lower(), timeout, progress=show)
        entries = tabulate(read_text(expression), options, name in SEQUENCES, by)
    if len(entries.errors) < len(entries.outcomes):
        _write(entries, name, by, output)
    errors = [*entries.errors.values(), *filter(None, [misfit(entries, name, by)])]
    errors.sort(key=lambda error: not isinstance(error, Fault))
    if len(errors) > 1:
        warn(f"prover: {len(errors):,} entries have an error")
    if entries.interruption or errors:
        raise entries.interruption or errors[0]
    raise typer.Exit(3 if any(outcome.verdict == "unknown" for outcome in entries.outcomes.values()) else 0)
