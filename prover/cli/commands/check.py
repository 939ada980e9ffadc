from typing import Annotated

import typer

from prover.cli import deciding
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options


def command(
    statement: Annotated[str, typer.Argument(help="The statement, or - for standard input.")],
    engine: deciding.Engine = "auto",
    timeout: deciding.Timeout = None,
    certificate: deciding.CertificateFile = None,
    trust_solver: deciding.TrustSolver = False,
    sat_solver: deciding.SatSolver = None,
    no_compiled: deciding.NoCompiled = False,
    list_all: Annotated[
        bool, typer.Option("--all", help="Count and list all counterexamples of a finite for.")
    ] = False,
    as_json: deciding.Json = False,
) -> None:
    """Prove or refute a statement.

    \b
    Examples:
      prover check "r_8^3(Q~) >= 3" --certificate r8.zip
      prover check "d_n^3(Q) = 2 for n in 2..5" --engine sat
    """
    options = Options(
        engine.lower(),
        timeout,
        trust_solver,
        all_counterexamples=list_all,
        sat_solver=sat_solver,
        compiled=not no_compiled,
    )
    deciding.decide(run.check, statement, options, certificate, as_json)
