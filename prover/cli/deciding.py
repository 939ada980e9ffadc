"""Options that commands share, and the output of `check` and `value`."""

import json
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from prover.cli.terminal import progress, say, warn
from prover.files import check_writable
from prover.output.text import outcome_text
from prover.search.portfolio import archive
from prover.search.portfolio.outcome import Options, Outcome, certificate_of


def _writable(path: Path | None) -> Path | None:
    if path is not None:
        check_writable(path)
    return path


OutputFile = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", callback=_writable, help="Write to this file.")
]
Engine = Annotated[str, typer.Option(metavar="auto|sweep|sat|cpsat", help="The engine that does the search.")]
Timeout = Annotated[float | None, typer.Option(metavar="SECONDS", help="Answer unknown after this long.")]
CertificateFile = Annotated[
    Path | None, typer.Option(metavar="FILE", callback=_writable, help="Write the certificate to this zip file.")
]
TrustSolver = Annotated[bool, typer.Option("--trust-solver", help="Take a solver's word, unchecked.")]
SatSolver = Annotated[
    str | None, typer.Option(metavar="COMMAND", help="Your own SAT solver, called as COMMAND FILE.cnf FILE.lrat.")
]
Checkpoint = Annotated[
    Path | None, typer.Option(metavar="DIR", help="Keep finished steps there. The same command goes on from them.")
]
NoCompiled = Annotated[bool, typer.Option("--no-compiled", help="Use only Python, and not the compiled core.")]
Assume = Annotated[
    str | None, typer.Option(metavar="RANGES", help='The ranges of variables that have none, as in "n >= 4, k >= 2".')
]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="Of a file that is not Unicode, such as cp1251 or mac-roman.")
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
EXIT_STATUS = {"proved": 0, "refuted": 1, "unknown": 3}


def decide(
    find: Callable[[str, Options], Outcome], text: str, options: Options, path: Path | None, as_json: bool
) -> None:
    with progress() as show:
        outcome = find(text, replace(options, progress=show))
    certificate = certificate_of(outcome)
    try:
        if path is not None and certificate is not None:
            archive.save(certificate, path)
        elif path is not None:
            warn(f"prover: nothing was written to {path}: the result has no certificate")
    finally:  # neither the result nor the certificate is lost because the other could not be written
        say(json.dumps(outcome.to_json()) if as_json else outcome_text(outcome))
    raise typer.Exit(EXIT_STATUS[outcome.verdict])
