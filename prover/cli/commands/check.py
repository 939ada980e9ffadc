from typing import Annotated

import typer

from prover.cli import deciding
from prover.cli.terminal import read_text
from prover.language.preamble import assuming
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options


def command(
    statement: Annotated[str, typer.Argument(help="The statement, or - for standard input.")],
    assume: deciding.Assume = None,
    engine: deciding.Engine = "auto",
    timeout: deciding.Timeout = None,
    certificate: deciding.CertificateFile = None,
    checkpoint: deciding.Checkpoint = None,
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
      prover check '$d_n^k(K) = n-1$' --assume "n >= 1, k >= 2"
    """
    options = Options(
        engine.lower(),
        timeout,
        trust_solver,
        all_counterexamples=list_all,
        sat_solver=sat_solver,
        compiled=not no_compiled,
    )
    text = assuming(assume, read_text(statement))
    deciding.decide(run.check, text, run.with_checkpoint(options, checkpoint, text), certificate, as_json)
