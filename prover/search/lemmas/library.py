"""All that the lemmas, the witnesses and the ledger together say of a quantity, all over one scope."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import Any

from chess_encodings.clock import tick
from chess_encodings.errors import BadInput, TooLarge
from chess_encodings.model.automata import Rule
from chess_encodings.model.pieces import meaning
from prover.kernel.arithmetic import Undecided, to_text
from prover.kernel.claim import Apply, Node, literal, walk
from prover.kernel.evaluate import Evaluator
from prover.kernel.ledger import LedgerView
from prover.kernel.quantities import DISTANCE, METRICAL, POWER
from prover.kernel.quantity import Quantity
from prover.kernel.rules.lemmas.coordinates import SLIDERS
from prover.kernel.rules.lemmas.gaps import MEASURES
from prover.kernel.rules.lemmas.registry import LEMMAS
from prover.kernel.rules.lemmas.replay import applied, cited
from prover.kernel.rules.lemmas.scope import Scope
from prover.kernel.rules.question import Question
from prover.kernel.rules.terms import INFINITY, NEVER, ONE, ZERO, Term, add, mul, op, quotient, sub, tree
from prover.kernel.step import Rejected
from prover.kernel.trees import free_variables, has_binder, is_quantity, mentions_pieces
from prover.search import tuning
from prover.search.counts.derivation import instances
from prover.search.lemmas.bounds import Bounder, Bounds, Proof, Proved, tidied
from prover.search.lemmas.region import likely_best, proves, simplified, whole_constant
from prover.search.lemmas.witnesses import Witness
from prover.search.theorems.requests import Citation, by_definition

Lemma = tuple[str, list[Any]]  # its name, and its witness
Shows = Callable[[Node, Scope], Proof | None]
# The lemmas to try on any quantity that they are about, with the witnesses to try. Earlier ones give shorter proofs.
PLAIN: dict[str, list[list[Any]]] = {
    "same_cell": [[]],
    "counting": [[measure] for measure in ("moving", "widest", "total", "odd")],
    "axiswise": [[measure] for measure in MEASURES],
    **{name: [[]] for name in ("other_cell", "parity", "halved_steps", "pairing", "minority", "missing_step")},
    "bishops": [[0], [2]],
    **{name: [[]] for name in ("completed_finite", "completed_penalty", "completed_apart")},
    "completed_bishops": [[0], [2]],
    **{name: [[]] for name in ("detour_above", "detour_below", "promotion", "one_cell", "connected")},
    "completed_metric": [["slides"], ["connected"], ["short"]],
    "detour_metric": [["pairing"], ["short"]],
    "slide": [[model] for model in SLIDERS],
    **{name: [[]] for name in ("two_lengths", "one_parity", "two_parities", "pairing_by_size", "gray_code")},
    **{name: [[]] for name in ("interior", "corner", "promoted", "advance")},
}


def quantity_of(question: Question) -> Quantity | None:
    """The question as the ledger knows it, if it has no variable."""
    if not free_variables(node := question.node()):
        with suppress(BadInput, Undecided):
            return Evaluator().quantity(node, {})
    return None


def has_rule(question: Question) -> bool:
    return not free_variables(question.mover) and isinstance(meaning(question.piece), Rule)


class Library(Bounder):
    def __init__(self, ledger: LedgerView, witnesses: Sequence[Witness | Citation], scope: Scope, shows: Shows) -> None:
        super().__init__(scope)
        self._ledger, self._shows = ledger, shows
        self._witnesses = [witness for witness in witnesses if isinstance(witness, Witness)]
        self._theorems = [witness for witness in witnesses if isinstance(witness, Citation)]
        self._by_theorems: dict[tuple[Node, bool], list[Proved]] = {}
        self._known: dict[tuple[Question, bool], Bounds] = {}

    def bounds(self, term: Node, upper: bool) -> Bounds:
        if (term, upper) not in self._by_theorems:
            found = self._by_theorems[term, upper] = []
            cited_here = (each for each in self._theorems if upper in each.sides and each.term == term)
            for citation in (*by_definition(term), *cited_here):
                with suppress(Rejected, BadInput, TooLarge):
                    found += self._by_theorem(citation, upper)
            if len(found) > 1 and not any(has_binder(bound) for bound, _ in found):
                found[:] = [(bound, dict(found)[bound]) for bound in likely_best(self.scope, list(dict(found)), upper)]
        if not (found := self._by_theorems[term, upper]):
            return super().bounds(term, upper)
        with suppress(Rejected, BadInput):
            found = [*super().bounds(term, upper).items(), *found]
        return tidied(found, upper)

    def _by_theorem(self, citation: Citation, upper: bool) -> list[Proved]:
        stated = applied(citation.term, citation.theorem, citation.witness, self.scope)
        term, step = tree(stated.high if upper else stated.low), ["theorem", citation.theorem, citation.witness]
        if (upper and term == INFINITY) or not (condition := self._part_by_part(stated.condition)):
            return []
        return [(bound, [*step, condition, inner]) for bound, inner in self.bounds(term, upper).items()]

    def _part_by_part(self, condition: Node) -> Proof | None:
        if isinstance(condition, Apply) and condition.name == "and":
            return _all(self._part_by_part, condition.args)
        return self._shows(condition, self.scope)

    def of_question(self, question: Question, upper: bool) -> Bounds:
        """Lemmas may refer back to this question. They then see the bounds that have been found so far."""
        key = question, upper
        if key not in self._known:
            tick()
            quantity = quantity_of(question)
            known = self._known[key] = tidied(self._given(question, quantity, upper), upper)
            is_settled = quantity is not None and self._ledger.bounds(quantity).is_point
            for name, witness in () if is_settled else self._citations(question, upper):
                if INFINITY in known if not upper else ZERO in known:
                    break
                with suppress(Rejected, BadInput, TooLarge):
                    found = list(self._by_lemma(question, name, witness, upper))
                    known = self._known[key] = tidied([*known.items(), *found], upper)
                if question.kind.is_predicate and ONE in known and not upper:
                    break
        return self._known[key]

    def _given(self, question: Question, quantity: Quantity | None, upper: bool) -> Iterator[Proved]:
        yield (ONE if question.kind.is_predicate else INFINITY) if upper else ZERO, ["trivial"]
        for place, (named, value) in enumerate(self.scope.values):
            if named == question:
                yield value, ["named", place]
        if quantity is not None:
            known = self._ledger.bounds(quantity)
            end = known.high if upper else known.low
            yield literal(end), ["fact", to_text(end)]

    def _citations(self, question: Question, upper: bool) -> Iterator[Lemma]:
        kind = question.kind
        if kind not in METRICAL:
            yield from (("closed_form", [data]) for data in instances(question))
        if free_variables(question.mover):
            return
        if has_rule(question) and kind in METRICAL and not upper:
            yield from _separations(question)
        if kind is POWER:
            steps = sorted({0, *map(abs, question.rule.letters)})[: tuning.Lemmas.most_leaps]
            yield from (("near_wall" if upper else "off_corner", [step]) for step in steps)
        for name, witnesses in PLAIN.items():
            if kind in LEMMAS[name][1] and (name, upper) != ("parity", True):
                yield from ((name, witness) for witness in witnesses)
        for witness in self._witnesses:
            if witness.piece == question.piece and witness.applies(question, upper):
                yield from self._with_offset(question, witness)
        if upper and kind in METRICAL:
            yield from (("comparison", [at]) for at, (other, _) in enumerate(self.scope.values) if other != question)
        yield from ((name, []) for name in ("order", "disconnected") if kind in LEMMAS[name][1])
        if upper and kind is DISTANCE:
            yield "parity", []

    def _with_offset(self, question: Question, witness: Witness) -> Iterator[Lemma]:
        """An induction's bound is far easier to reason about if it is one quotient."""
        if witness.lemma not in ("blocks", "margins"):
            yield witness.lemma, list(witness.arguments)
            return
        offset = None
        with suppress(Rejected, BadInput, TooLarge):
            high = tree(cited(question, witness.lemma, [*witness.arguments, None], self.scope).high)
            bases = [self.best(self.bounds(base, True), True)[0] for base in walk(high) if is_quantity(base)]
            if len(bases) > 1 and INFINITY not in bases:
                increase = question.dimension if witness.lemma == "margins" else witness.arguments[1]
                offset = self._offset(witness.window(question.kind), bases, increase)
        yield witness.lemma, [*witness.arguments, offset]

    def _offset(self, window: range, bases: list[Node], increase: Term) -> int | None:
        for offset in range(-len(window) * tuning.Lemmas.most_offset, len(window) * tuning.Lemmas.most_offset):
            values = (quotient(add(mul(increase, sub(y, 1)), offset), len(window)) for y in window)
            if all(proves(self.scope, op("=", base, value)) for base, value in zip(bases, values, strict=True)):
                return offset
        return None

    def _by_lemma(self, question: Question, name: str, witness: list[Any], upper: bool) -> Iterator[Proved]:
        stated = cited(question, name, witness, self.scope)
        term = tree(stated.high if upper else stated.low)
        if term == (INFINITY if upper else ZERO) or not (condition := self._condition(stated.condition)):
            return
        for bound, inner in self.bounds(term, upper).items():
            simple, picks = (bound, []) if name == "closed_form" else simplified(self.scope, bound)
            yield simple, ["lemma", name, witness, condition, ["simplify", inner, *picks] if picks else inner]

    def _condition(self, condition: Node) -> Proof | None:
        """A lemma's condition is a conjunction of arithmetic, facts, and comparisons of quantities."""
        if not mentions_pieces(condition):
            return ["arithmetic"] if condition != NEVER and proves(self.scope, condition) else None
        match condition:
            case Apply("and", parts):
                return _all(self._condition, parts)
            case Apply("<" | "<=" as relation, (left, right)):
                return self.below(left, relation, right)
        return ["fact"] if Evaluator(self._ledger).truth(condition, {}) else None


def _all(prove: Callable[[Node], Proof | None], parts: Sequence[Node]) -> Proof | None:
    """The proof of a conjunction. It stops at the first part that has none."""
    proofs = list(takewhile(bool, map(prove, parts)))
    return ["all", *proofs] if len(proofs) == len(parts) else None


def _separations(question: Question) -> Iterator[Lemma]:
    """The lemmas whose witnesses depend on the rule's letters."""
    rule = question.rule
    yield from (("colours", [axes, m]) for axes, m in [(0, 2), (2, 2), (1, max(2, math.gcd(*rule.letters)))])
    lengths = sorted({abs(m) for m in rule.letters})
    step = next((m for m in lengths if any(automaton.has_move_within(m) for automaton in rule.automata)), 1)
    yield "stranded", [step]
    if (whole_constant(question.dimension) or 0) <= tuning.Lemmas.volume_axes:
        yield "volume", []
