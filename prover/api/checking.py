"""`check` and `value`."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from prover.files import FilePath, check_writable
from prover.language.preamble import assuming
from prover.output.text import outcome_html, outcome_text
from prover.search.portfolio import archive, run
from prover.search.portfolio.outcome import Options, Outcome, certificate_of


@dataclass(frozen=True, repr=False)
class Result(Outcome):
    """True if proved and False if refuted. An unknown result raises in an `if`, so it passes for neither."""

    def __bool__(self) -> bool:
        if self.verdict == "unknown":
            raise ValueError(f"the verdict is unknown ({self.reason}); look at .verdict")
        return self.verdict == "proved"

    def __repr__(self) -> str:
        return outcome_text(self)

    def _repr_html_(self) -> str:
        return outcome_html(self)

    @property
    def exact(self) -> Any:
        """The value as an int, a Fraction, math.inf, a tuple or a frozenset. None if there is no value."""
        return self._exact

    def save(self, path: FilePath) -> None:
        """Write the certificate."""
        certificate = certificate_of(self)
        if certificate is None:
            raise ValueError(f"a result with the evidence '{self.evidence}' has no certificate")
        archive.save(certificate, path)


def _result(find: Callable[[str, Options], Outcome], text: str, options: Options, path: FilePath | None) -> Result:
    if path is not None:
        check_writable(path)
    result = Result(**vars(find(text, options)))
    if path is not None and certificate_of(result) is not None:
        result.save(path)
    return result


def check(
    statement: str,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    certificate: FilePath | None = None,
    trust_solver: bool = False,
    all_counterexamples: bool = False,
    sat_solver: str | None = None,
    compiled: bool = True,
    assume: str | None = None,
    checkpoint: FilePath | None = None,
) -> Result:
    """Prove or refute a statement, and write its certificate to that path if there is one. Raises BadInput or Fault."""
    options = Options(
        engine, timeout, trust_solver, all_counterexamples=all_counterexamples, sat_solver=sat_solver, compiled=compiled
    )
    text = assuming(assume, statement)
    return _result(run.check, text, run.with_checkpoint(options, checkpoint, text), certificate)


def value(
    expression: str,
    *,
    engine: str = "auto",
    timeout: float | None = None,
    certificate: FilePath | None = None,
    trust_solver: bool = False,
    sat_solver: str | None = None,
    compiled: bool = True,
    checkpoint: FilePath | None = None,
) -> Result:
    """Find an expression's value. The result's `value` is exact text, such as "105/16" or "inf"."""
    options = Options(engine, timeout, trust_solver, sat_solver=sat_solver, compiled=compiled)
    return _result(run.value, expression, run.with_checkpoint(options, checkpoint, expression), certificate)
