"""Computing the terms of an expression, guessing a formula for them, and trying to prove the guess."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import islice, product

from chess_encodings import clock
from chess_encodings.errors import BadInput, TooLarge
from prover.backends import process
from prover.kernel.arithmetic import Exact, Undecided
from prover.kernel.claim import Apply, Binder, Node, Variable, literal, substitute, walk
from prover.kernel.printer import text
from prover.kernel.rules.terms import add, joined, mul, op, sub, tree
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables, replaced, value_of
from prover.language import parse
from prover.search import tuning
from prover.search.formulas import jobs
from prover.search.formulas.cases import Case, conjunction
from prover.search.formulas.proving import check_everywhere, checked
from prover.search.formulas.runs import Guess, Run
from prover.search.portfolio import run
from prover.search.portfolio.outcome import Options
from prover.search.portfolio.searcher import Searcher
from prover.search.theorems.sequences import polynomial_of

STAGES = (24, 36, 54, 80, 120, 200)  # how many terms there are at each guess


@dataclass(frozen=True)
class Attempt:
    terms: Run
    guess: Guess | None = None
    valid: Node | None = None
    evidence: str | None = None  # if the guess was proved


def _place(case: dict[str, int]) -> str:
    return ", ".join(f"{name} = {at}" for name, at in case.items())


class Guesser:
    """With several variables, it tries a formula in just one of them, and then those of `_in_several`."""

    def __init__(self, expression: Node, options: Options) -> None:
        self.notes: list[str] = []
        self._expression = expression
        self._options = options
        self._variables = sorted(free_variables(expression))
        self._refuted: set[Case] = set()
        self._term_seconds = tuning.Formulas.term_time if options.timeout is None else clock.remaining() / 2

    def search(self) -> Attempt:
        if len(self._variables) == 1:
            return self._along(self._variables[0], {})
        if len(self._variables) <= tuning.Formulas.most_variables:
            for least, variable in product((1, 2), self._variables):
                attempt = self._along(variable, {other: least for other in self._variables if other != variable})
                if attempt.guess and attempt.guess.formula:
                    return attempt
            with suppress(BadInput):
                for case in self._in_several():
                    if (outcome := checked(self._expression, case, self._proof_options())).verdict == "proved":
                        return Attempt(Run("", 0, ()), Guess(case.formula, (), 0), case.valid, outcome.evidence)
        self.notes.append("no lemma gives a formula, and one is guessed in one variable only: fix the others")
        return Attempt(Run("", 0, ()))

    def _along(self, variable: str, others: dict[str, int]) -> Attempt:
        source, found = self._terms(variable, others), dict[int, Exact]()
        for stage in STAGES:
            found.update(islice(source, stage - len(found)))
            terms = Run(variable, min(found, default=0), tuple(found.values()))
            is_last = len(found) < stage or stage == STAGES[-1]
            guess = process.call(jobs.best_guess, terms) if found else None
            if guess and (is_last or guess.agreeing(terms) >= guess.unknowns + tuning.Formulas.convincing):
                attempt = self._tested(terms, guess, others)
                if attempt.guess:
                    return attempt
            if is_last:
                break
        return Attempt(terms)

    def _terms(self, variable: str, others: dict[str, int]) -> Iterator[tuple[int, Exact]]:
        """Consecutive terms, from the first that makes sense. Each is the same for three values of the others."""
        started, refusal = False, None
        for at in range(1, STAGES[-1] + tuning.Formulas.most_skipped + 1):
            cases = [{variable: at, **{name: v + i for name, v in others.items()}} for i in range(3 if others else 1)]
            try:
                values = {self._value(case) for case in cases}
            except BadInput as error:
                values, refusal = set(), refusal or error
            if len(values) == 1 and (value := values.pop()) is not None:
                started = True
                yield at, value
            elif started or not refusal or at > tuning.Formulas.most_skipped:
                break
        if refusal and not started and not others:
            raise refusal

    def _value(self, case: dict[str, int]) -> Exact | None:
        if self._term_seconds <= 0:
            return None
        if self._options.progress:
            self._options.progress(f"the term at {_place(case)}")
        outcome = run.value(substitute(self._expression, case), Options(timeout=self._term_seconds))
        self._term_seconds -= outcome.seconds
        if outcome.value is None:
            why = "the time for terms ran out" if self._term_seconds <= 0 else outcome.reason
            self.notes.append(f"the term at {_place(case)} is unknown: {why}")
        return None if outcome.value is None else value_of(parse(outcome.value))

    def _tested(self, terms: Run, guess: Guess, others: dict[str, int]) -> Attempt:
        """The guess is dropped if `check` refutes it."""
        starts = {terms.variable: terms.stop - guess.agreeing(terms), **others}
        valid = conjunction([Apply(">=", (Variable(name), literal(at))) for name, at in starts.items()])
        if guess.formula is None:
            return Attempt(terms, guess, valid, self._recurrence_evidence(terms, guess) if not others else None)
        case = Case(process.call(jobs.tidy, guess.formula), valid)
        guess = replace(guess, formula=case.formula)
        if case not in self._refuted:
            outcome = checked(self._expression, case, self._proof_options())
            if outcome.verdict != "refuted":
                self.notes += [bound for bound in outcome.bounds if " for " in bound]
                return Attempt(terms, guess, valid, outcome.evidence if outcome.verdict == "proved" else None)
            place = _place((outcome.counterexample or {})["bindings"])
            self.notes.append(
                f"the guess {text(case.formula)} fits {guess.agreeing(terms)} terms, but fails at {place}"
            )
            self._refuted.add(case)
        return Attempt(terms)

    def _proof_options(self) -> Options:
        has_limit = self._options.timeout is not None
        seconds = max(0.01, 0.8 * clock.remaining() - 1) if has_limit else tuning.Formulas.fitted_proof_time
        return replace(self._options, timeout=seconds)

    def _recurrence_evidence(self, terms: Run, guess: Guess) -> str | None:
        n, first = Variable(terms.variable), terms.stop - guess.agreeing(terms) + len(guess.weights)
        earlier = (replaced(self._expression, {n: tree(sub(n, lag))}) for lag in range(1, len(guess.weights) + 1))
        statement = op("=", self._expression, add(*map(mul, guess.weights, earlier)))
        if n in (Variable(part.variable) for part in walk(self._expression) if isinstance(part, Binder)):
            return None  # the shift would miss a part
        outcome = check_everywhere(statement, [op(">=", n, first)], self._proof_options())
        return outcome.evidence if outcome.verdict == "proved" else None

    def _in_several(self) -> Iterator[Case]:
        """A count's polynomial, from ever later sizes; or else a product of one formula for each variable."""
        with suppress(Rejected, BadInput, Undecided, TooLarge):
            formula, sizes, last = polynomial_of(Searcher("auto", trust_solver=False), self._expression)
            yield from (Case(formula, conjunction([op(">=", x, at) for x in sizes])) for at in range(1, last + 1))
            return
        factors, starts = list[Node](), list[Node]()
        for name in self._variables:
            line = Guesser(substitute(self._expression, dict.fromkeys(set(self._variables) - {name}, 1)), self._options)
            if not (found := line.search()).evidence or not found.guess or not found.guess.formula:
                return
            factors.append(found.guess.formula)
            starts += filter(None, [found.valid])
        yield Case(joined("*", factors), conjunction(starts))
