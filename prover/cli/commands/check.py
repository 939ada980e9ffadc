from typing import Annotated

import typer

from prover.cli import deciding
from prover.driver import run


def command(
    statement: Annotated[str, typer.Argument(help="The statement, or - for standard input.")],
    engine: deciding.Engine = "auto",
    timeout: deciding.Timeout = None,
    certificate: deciding.CertificateFile = None,
    trust_solver: deciding.TrustSolver = False,
    as_json: deciding.Json = False,
) -> None:
    """Prove or refute a statement.

    \b
    Examples:
      prover check "r_8^3(Q~) >= 3" --certificate r8.zip
      prover check "d_n^3(Q) = 2 for n in 2..5" --engine sat
    """
    deciding.decide(run.check, statement, engine, timeout, certificate, trust_solver, as_json)
