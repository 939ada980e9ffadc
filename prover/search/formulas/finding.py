"""A formula for an expression with free variables: derived by lemmas if it can be, or else guessed from its terms.

Either way it is called proved only once `check` has proved the equation over its whole range.
"""

import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from string import ascii_letters
from typing import Any

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.backends import process
from prover.kernel.arithmetic import to_text
from prover.kernel.claim import Node
from prover.kernel.printer import SUM
from prover.kernel.trees import free_variables, value_of
from prover.kernel.validation import validate
from prover.language import Reading, parse, pointing_into, read
from prover.search import tuning
from prover.search.formulas import jobs
from prover.search.formulas.cases import Case
from prover.search.formulas.guessing import Guesser
from prover.search.formulas.proving import checked
from prover.search.formulas.rewriting import is_number, rewritten
from prover.search.formulas.runs import Guess
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options

READING_SECONDS = 3


@dataclass(frozen=True)
class Finding:
    """`cases` has the general formula first. A fit has one case, or else a recurrence."""

    expression: Node
    verdict: str  # proved, conjecture or unknown
    evidence: str = "none"
    cases: tuple[Case, ...] = ()
    recurrence: Guess | None = None
    variable: str | None = None  # along which terms were computed
    start: int = 0  # its value at the first of them
    terms: tuple[str, ...] = ()
    agreeing: int = 0  # how many of the last terms
    generating_function: Node | None = None  # of those terms, as the formula or the recurrence goes on
    notes: list[str] = field(default_factory=list)
    seconds: float = 0
    written: str = ""  # the expression with the user's own names


def formula(source: str, timeout: float | None = None, progress: Callable[[str], None] | None = None) -> Finding:
    began, options = time.monotonic(), Options(timeout=timeout, progress=progress)
    with pointing_into(source), clock.until(began + options.seconds):
        with clock.until(began + options.seconds + READING_SECONDS):  # so that there is an expression to report on
            reading = _read(source)
        node = reading.claim
        found = Finding(node, "unknown")
        try:
            validate(node)
            found = _derived(node, options) or _guessed(node, options)
        except clock.OutOfTime:
            found.notes.append(f"the time limit of {timeout:g} s was reached")
        except (TooLarge, process.SolverStopped) as error:
            found.notes.append(str(error))
    return replace(found, written=reading.text(SUM), seconds=round(time.monotonic() - began, 4))


def _read(source: str) -> Reading:
    scope = dict.fromkeys([*ascii_letters, *map(chr, range(ord("α"), ord("ω") + 1))], "number")
    node = (reading := read(source, scope)).claim
    if not is_number(node):
        raise BadInput("a formula is for a number, such as mean_power(N, n, 2); for a statement use 'check'", node.span)
    if not free_variables(node):
        raise BadInput("this has no free variable: use 'value', or put a letter in the place of a number", node.span)
    return reading


def _derived(node: Node, options: Options) -> Finding | None:
    def constant(part: Node) -> Any:
        clock.tick()
        outcome = run.value(part, replace(options, timeout=options.timeout and max(clock.remaining(), 0.01)))
        return None if outcome.value is None else value_of(parse(outcome.value))

    cases = rewritten(node, constant)
    if not cases or not (general := _proved(node, cases[0], options)):
        return None
    proofs = [general]
    with clock.attempt(clock.remaining() * 0.9):  # the general formula is worth having without its small cases
        for case in cases[1:]:
            proofs += filter(None, [_proved(node, case, options)])
    evidence = next((evidence for _, evidence in proofs if evidence != "certified"), "certified")
    return Finding(node, "proved", evidence, tuple(case for case, _ in proofs))


def _proved(node: Node, case: Case, options: Options) -> tuple[Case, str] | None:
    """The case with its evidence, tidied if that can be proved too: a formula is worth more untidy than late."""
    formulas = [case.formula]
    with clock.attempt(min(tuning.Formulas.tidy_time, clock.remaining() / 2)), suppress(process.SolverStopped):
        formulas.insert(0, process.call(jobs.tidy, case.formula))
    for candidate in (replace(case, formula=formula) for formula in dict.fromkeys(formulas)):
        seconds = tuning.Formulas.derived_proof_time if options.timeout is None else max(0.01, clock.remaining() * 0.6)
        with suppress(BadInput):
            if (outcome := checked(node, candidate, replace(options, timeout=seconds))).verdict == "proved":
                return candidate, outcome.evidence
    return None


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
    if len(free_variables(node)) == 1:
        with suppress(clock.OutOfTime, process.SolverStopped, BadInput), clock.attempt(tuning.Formulas.tidy_time):
            found = replace(found, generating_function=process.call(jobs.generating_function, terms, guess))
    if guess.formula is None:
        return replace(found, recurrence=guess, evidence=result.evidence or "none")
    return replace(found, cases=(Case(guess.formula, result.valid),), evidence=result.evidence or "none")
