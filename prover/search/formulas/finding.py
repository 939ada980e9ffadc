"""A formula for an expression with free variables: derived by lemmas if it can be, or else guessed from its terms."""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.backends import process
from prover.kernel.arithmetic import to_text
from prover.kernel.claim import Node, sort_of
from prover.kernel.trees import free_variables, value_of
from prover.kernel.validation import validate
from prover.language import parse, pointing_into
from prover.search.formulas.domains import require_a_value, restricted
from prover.search.formulas.fitting import Guess
from prover.search.formulas.guessing import Guesser
from prover.search.formulas.rewriting import Case, rewritten
from prover.search.formulas.tidying import tidy
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options


@dataclass(frozen=True)
class Finding:
    """`cases` has the general formula first. A conjecture has one case, or else a recurrence."""

    expression: Node
    verdict: str  # proved, conjecture or unknown
    evidence: str = "none"
    cases: tuple[Case, ...] = ()
    recurrence: Guess | None = None
    variable: str | None = None  # along which terms were computed
    start: int = 0  # its value at the first of them
    terms: tuple[str, ...] = ()
    agreeing: int = 0  # how many of the last terms
    notes: list[str] = field(default_factory=list)
    seconds: float = 0


def formula(source: str, timeout: float | None = None, progress: Callable[[str], None] | None = None) -> Finding:
    began, options = time.monotonic(), Options(timeout=timeout, progress=progress)
    with pointing_into(source), clock.until(began + options.seconds):
        node = _parsed(source)
        found = Finding(node, "unknown")
        try:
            validate(node)
            found = _derived(node, options) or _guessed(node, options)
            found = _tidied(found)
        except clock.OutOfTime:
            found.notes.append(f"the time limit of {timeout:g} s was reached")
        except (TooLarge, process.SolverStopped) as error:
            found.notes.append(str(error))
    return replace(found, seconds=round(time.monotonic() - began, 4))


def _parsed(source: str) -> Node:
    scope = dict.fromkeys(map(chr, [*range(65, 91), *range(97, 123), *range(ord("α"), ord("ω") + 1)]), "number")
    node = parse(source, scope)
    if sort_of(node, scope) != "number":
        raise BadInput("a formula is for a number, such as mean_power(N, n, 2); for a statement use 'check'", node.span)
    if not free_variables(node):
        raise BadInput("this has no free variable: use 'value', or put a letter in the place of a number", node.span)
    return node


def _derived(node: Node, options: Options) -> Finding | None:
    def constant(part: Node) -> Any:
        clock.tick()
        outcome = run.value(part, replace(options, timeout=options.timeout and max(clock.remaining(), 0.01)))
        return None if outcome.value is None else value_of(parse(outcome.value))

    cases = rewritten(node, constant)
    for case in cases[:1]:
        require_a_value(case)  # it may have come to inf - inf, or to 1/0
    cases = [restricted(case, node) for case in cases]
    return Finding(node, "proved", "symbolic", tuple(cases)) if cases else None


def _guessed(node: Node, options: Options) -> Finding:
    guesser = Guesser(node, options)
    result = guesser.search()
    terms, guess = result.terms, result.guess
    found = Finding(node, "unknown", notes=guesser.notes)
    if terms.values:
        found = replace(found, variable=terms.variable, start=terms.start, terms=tuple(map(to_text, terms.values)))
    if guess is None:
        return found
    found = replace(found, agreeing=guess.agreeing(terms), verdict="proved" if result.evidence else "conjecture")
    if guess.formula is None:
        return replace(found, recurrence=guess)
    return replace(found, cases=(Case(guess.formula, result.valid),), evidence=result.evidence or "none")


def _tidied(found: Finding) -> Finding:
    """A formula is worth more untidy than late."""
    cases = list(found.cases)
    with clock.attempt(min(10, clock.remaining() * 0.8)), suppress(process.SolverStopped):
        for number, case in enumerate(cases):
            cases[number] = replace(case, formula=process.call(tidy, case.formula))
    return replace(found, cases=tuple(cases))
