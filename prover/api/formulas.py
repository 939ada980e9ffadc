"""`formula`."""

from typing import Any

from prover.output.formulas import FormulaReport
from prover.search.formulas import finding
from prover.search.formulas.cases import starts_in


class ClosedForm(FormulaReport):
    """A formula with its range of validity. It is true only if proved: a conjecture is false in an `if`."""

    def __bool__(self) -> bool:
        return self.verdict == "proved"

    def sympy(self) -> Any:
        """The formula as a sympy expression in integer symbols, which has its value wherever `valid` holds.

        A recurrence is an `Eq` in the function `a`. With neither, this raises ValueError.
        """
        from prover.output import expressions  # loads sympy

        found = self._found
        if found.cases:
            return expressions.expression(found.cases[0].formula, starts_in(found.cases[0].valid))
        if found.recurrence and found.variable:
            return expressions.recurrence(found.variable, found.recurrence.weights)
        raise ValueError(f"neither a formula nor a recurrence was found for {self.expression}")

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
