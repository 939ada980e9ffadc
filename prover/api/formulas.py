"""`formula`."""

from prover.output.formulas import FormulaReport
from prover.search.formulas import finding


class ClosedForm(FormulaReport):
    """A formula with its range of validity. It is true only if proved: a conjecture is false in an `if`."""

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def _repr_latex_(self) -> str | None:
        if self.latex is None:
            return None
        remark = f" (conjecture: {self.terms_agree} terms agree)" if self.verdict == "conjecture" else ""
        condition = (self.valid or "all integers").replace(">=", "≥").replace("<=", "≤").replace("!=", "≠")
        return rf"$\displaystyle {self.latex} \quad \text{{for {condition}{remark}}}$"


def formula(expression: str, *, timeout: float | None = None) -> ClosedForm:
    """Find a formula for an expression with free variables, such as "mean_distance(K, 8, k)". Raises BadInput or Fault.

    Its `verdict` is "proved", "conjecture" (it was only fitted to computed terms) or "unknown".
    """
    return ClosedForm.of(finding.formula(expression, timeout))
