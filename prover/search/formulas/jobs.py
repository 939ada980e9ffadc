"""What the worker does with sympy. The modules that import it are loaded there alone, as that takes half a second."""

from prover.kernel.claim import Apply, Node
from prover.search.formulas.cases import Case
from prover.search.formulas.runs import Guess, Run


def closed_forms(quantity: Apply) -> list[Case]:
    from prover.search.formulas import forms

    return forms.closed_forms(quantity)


def tidy(formula: Node) -> Node:
    from prover.search.formulas import tidying

    return tidying.tidy(formula)


def best_guess(run: Run) -> Guess | None:
    from prover.search.formulas import fitting

    return fitting.best_guess(run)


def generating_function(run: Run, guess: Guess) -> Node | None:
    from prover.search.formulas import series

    return series.generating_function(run, guess)
