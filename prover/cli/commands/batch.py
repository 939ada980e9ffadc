import errno
import itertools
import logging
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from prover import __version__
from prover.batch import report, rows, run
from prover.batch.folder import PAGE, RESULTS
from prover.batch.rows import Row
from prover.cli.deciding import Assume, Encoding, Engine, NoCompiled
from prover.cli.terminal import say, warn

MAX_LISTED = 30  # rows that are not as expected, at the end


def _row_text(row: Row, file: Path) -> str:
    """A bad line is named as compilers name one, with a mark under the place."""
    if row["status"] == "error":
        return "\n".join(map(report.one_line, f"{file}: line {row['line']}: {row['reason']}".split("\n")))
    statement = row["statement"] if len(row["statement"]) <= 200 else f"{row['statement'][:200]} ..."
    return report.one_line(f"{row['id']}: {report.verdict_text(row)}{', reused' * row['reused']}: {statement}")


@contextmanager
def _progress(total: int, file: Path) -> Iterator[Callable[[Row], None]]:
    """A bar on a terminal, above which only what is amiss is printed. Elsewhere, a line for each row."""
    if not sys.stderr.isatty():
        numbers = itertools.count(1)
        yield lambda row: warn(f"[{next(numbers)}/{total}] {_row_text(row, file)}")
        return
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    columns = BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), TextColumn("{task.description}")
    with Progress(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False) as bar:
        task, totals = bar.add_task("", total=total), report.Totals()

        def advance(row: Row) -> None:
            totals.add(row)
            bar.update(task, advance=1, description=", ".join(f"{n} {name}" for name, n in totals.verdicts.items()))
            if row["status"] != "expected":
                bar.console.out(_row_text(row, file), highlight=False)

        yield advance


def command(
    file: Annotated[Path, typer.Argument(help="Text with one statement a line, TOML with [[claim]] tables, or CSV.")],
    out: Annotated[Path, typer.Option(metavar="DIR", help="The folder for results, certificates and reports.")],
    jobs: Annotated[
        int | None, typer.Option(metavar="J", help="Processes on this machine. By default, one for each core.")
    ] = None,
    timeout: Annotated[float | None, typer.Option(metavar="SECONDS", help="The time limit of each statement.")] = None,
    memory: Annotated[
        str | None, typer.Option(metavar="SIZE", help="The memory limit of each statement, such as 500M or 2G.")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run on the workers of this Dask scheduler.")
    ] = None,
    engine: Engine = "auto",
    retry: Annotated[bool, typer.Option("--retry", help="Try stored unknowns again, even at the same limits.")] = False,
    encoding: Encoding = None,
    assume: Assume = None,
    no_compiled: NoCompiled = False,
) -> None:
    """Decide many statements, and write a report. The same command resumes a run that was cut short.

    \b
    Examples:
      prover batch claims.txt --out audit
      prover batch claims.toml --out audit --jobs 4 --timeout 600 --memory 2G
      prover batch claims.toml --out audit --scheduler tcp://127.0.0.1:8786
      prover verify audit

    Exit status: the first that applies of 4 (internal fault), 2 (a bad line; the others still ran), 1 (a verdict is
    not the expected one) and 3 (a verdict is unknown); otherwise 0.
    """
    batch = run.load(file, encoding, assume)
    logging.getLogger("distributed.client").disabled = True  # it logs a lost scheduler with pages of tracebacks
    try:
        with _progress(len(batch.entries), file) as show:
            totals = run.run(
                batch,
                out,
                __version__,
                jobs=jobs,
                timeout=timeout,
                memory=memory,
                scheduler=scheduler,
                engine=engine,
                retry=retry,
                compiled=not no_compiled,
                on_row=show,
                warn=lambda message: warn(f"prover: {message}"),
            )
    except KeyboardInterrupt:
        warn(f"prover: interrupted. What was finished is kept in {out}, and the same command resumes.")
        raise typer.Exit(130) from None
    except OSError as error:
        if error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            error.strerror = f"{error.strerror}. What was finished is kept; make room, and the same command resumes."
        raise
    status = rows.exit_status(totals.statuses)
    amiss = (row for row in rows.read(out / RESULTS) if row["status"] != "expected") if status else ()
    for row in itertools.islice(amiss, MAX_LISTED):
        heading = report.one_line(f"{row['id']}: {report.verdict_text(row)}: {row['statement'][:200]}")
        say("\n  ".join([heading, *report.details(row)[:3]]))
    say(f"{totals}{f' {totals.reused:,} reused.' * bool(totals.reused)}\nThe report is {out / PAGE}")
    raise typer.Exit(status)
