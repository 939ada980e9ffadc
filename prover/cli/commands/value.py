from typing import Annotated

import typer

from prover.cli import deciding
from prover.cli.terminal import read_text
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options


def command(
    expression: Annotated[str, typer.Argument(help="The expression, or - for standard input.")],
    engine: deciding.Engine = "auto",
    timeout: deciding.Timeout = None,
    certificate: deciding.CertificateFile = None,
    checkpoint: deciding.Checkpoint = None,
    trust_solver: deciding.TrustSolver = False,
    sat_solver: deciding.SatSolver = None,
    no_compiled: deciding.NoCompiled = False,
    as_json: deciding.Json = False,
) -> None:
    """Find the exact value of an expression.

    \b
    Examples:
      prover value "mean_distance(K, 8, 2)"
      prover value "least n >= 1: d_n^3(Q) = 3" --json
    """
    options = Options(engine.lower(), timeout, trust_solver, sat_solver=sat_solver, compiled=not no_compiled)
    text = read_text(expression)
    deciding.decide(run.value, text, run.with_checkpoint(options, checkpoint, text), certificate, as_json)
